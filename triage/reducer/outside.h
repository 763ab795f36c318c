// Lets a reducer that is another program try its candidates on a predicate of ours.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace wavediff::triage {

struct OutsideReducer {
  std::string path;
  std::string ending;  // Of its input.
  // Its arguments. It may keep files in the folder, and runs the script on each candidate's file.
  std::function<std::vector<std::string>(const std::string& input, const std::string& script,
                                         const std::string& folder)>
      arguments;
};

// The predicate gets the bytes of each candidate, and keeps what it needs of those that it accepts.
// Throws BadInput if the program cannot be started.
void ReduceWith(const OutsideReducer& reducer, const std::string& bytes,
                const std::function<bool(const std::string&)>& still_fails,
                const std::function<bool()>& should_stop);

}  // namespace wavediff::triage
