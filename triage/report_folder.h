// The folder of a triage report: index.html, and a bug-NN file for each bug.
#pragma once

#include <map>
#include <span>
#include <string>

#include "triage/triage.h"

namespace wavediff::triage {

class ReportFolder {
 public:
  // Throws BadInput if the folder has a file of such a name that is among `inputs`, or that is not
  // just as an earlier report left it.
  ReportFolder(std::string path, std::span<const FindingFile> inputs);

  std::string PathOf(size_t bug_number, shader::Stage stage) const;

  // Replaces the report that was there. Throws std::system_error.
  void Write(const TriageResult& result);

 private:
  std::string path_;
  std::map<std::string, std::string> bugs_;  // The text of each file that is there now.
};

}  // namespace wavediff::triage
