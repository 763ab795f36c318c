// What several subcommands do alike.
#pragma once

#include <csignal>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "check/finding.h"
#include "check/known.h"
#include "cli/arguments.h"
#include "cli/files.h"

namespace wavediff::cli {

// Throws BadInput for an unknown name, or for options that contradict each other.
check::Selection SelectionOf(const Arguments& arguments);

// Selects the compiler that `option` needs. Throws BadInput if another was asked for.
void RequireCompiler(const std::string& name, const std::string& option,
                     check::Selection& selection);

std::optional<shader::Stage> StageOf(const Arguments& arguments);

// --jobs, or else the number of processors.
int JobsOf(const Arguments& arguments);

std::vector<check::KnownFinding> KnownFindingsOf(const Arguments& arguments);

// Throws BadInput if writing to `output` would destroy something that the command reads.
void RequireNotAnInput(const std::string& output, const Arguments& arguments,
                       const std::vector<std::string>& files);

// Says so if the file is a finding, and `task` does not run the build that found it.
void NoteOtherCompiler(const std::string& path, const check::Task& task, check::Checker& checker);

// As `compile` takes a file: a finding as it was found, and anything else on one chip.
check::Task CompileTask(std::string text, std::string_view path, const check::Selection& selection);

// Calls `action`, and puts the path and line in front of any BadInput.
template <typename Action>
auto InFile(std::string_view path, const Action& action) {
  try {
    return action();
  } catch (const base::BadInput& error) {
    throw base::BadInput(0, check::Located(path, error.line(), error.what()));
  }
}

// To the file of -o, or else to standard output.
void WriteOutput(const Arguments& arguments, std::string_view bytes);

// With a line end, and flushed.
void PrintLine(std::string_view text);
void PrintError(std::string_view text);

// Holds back Ctrl-C and SIGTERM, so that a command can save what it has and print its summary.
class Interruption {
 public:
  Interruption();
  bool Arrived();

 private:
  sigset_t signals_{};
  bool has_arrived_ = false;
};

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
