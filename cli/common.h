// What several subcommands do alike.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"
#include "harness/finding.h"
#include "harness/known.h"
#include "shader/errors.h"

namespace wavediff::cli {

// Throws BadInput for an unknown name, or for options that contradict each other.
harness::Selection SelectionOf(const Arguments& arguments);

std::optional<shader::Stage> StageOf(const Arguments& arguments);

// --jobs, or else the number of processors.
int JobsOf(const Arguments& arguments);

std::vector<harness::KnownFinding> KnownFindingsOf(const Arguments& arguments);

// The files among the paths, and the cases below the folders.
std::vector<std::string> CaseFilesOf(const Arguments& arguments);

// The cleaned text of a file; for a folder, an error that says that it holds no case.
std::string ReadCase(const std::string& path);

// Calls `action`, and puts the path and line in front of any BadInput.
template <typename Action>
auto InFile(std::string_view path, const Action& action) {
  try {
    return action();
  } catch (const shader::BadInput& error) {
    throw shader::BadInput(0, harness::Located(path, error.line(), error.what()));
  }
}

// To the file of -o, or else to standard output.
void WriteOutput(const Arguments& arguments, std::string_view bytes);

// With a line end, and flushed.
void PrintLine(std::string_view text);
void PrintError(std::string_view text);

// A line at the bottom of a terminal that is rewritten in place. Elsewhere it prints nothing.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { Clear(); }

  bool is_terminal() const { return is_terminal_; }
  void Show(std::string_view text);
  // Call it before printing anything else.
  void Clear();

 private:
  bool is_terminal_;
  bool is_shown_ = false;
};

}  // namespace wavediff::cli
