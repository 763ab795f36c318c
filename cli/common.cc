#include "cli/common.h"

#include <fmt/core.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "harness/process/files.h"
#include "shader/text.h"

namespace wavediff::cli {
namespace {

void Write(std::FILE* stream, std::string_view bytes) {
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
                       std::fflush(stream) == 0;
  if (!written && stream == stdout)
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

// libFuzzer gives its files no extension.
bool LooksLikeCase(std::string_view path) {
  if (shader::StageOfPath(path)) return true;
  if (harness::BaseName(path).find('.') != std::string_view::npos) return false;
  try {
    return shader::ReadTextFile(std::string(path)).starts_with("// wavediff case");
  } catch (const shader::BadInput&) {
    return false;
  }
}

}  // namespace

harness::Selection SelectionOf(const Arguments& arguments) {
  harness::Selection selection{
      .llc = arguments.llc,
      .overrides = {arguments.seed, arguments.parts, arguments.register_limit}};
  std::string chips;
  for (const std::string& names : arguments.chips) chips += (chips.empty() ? "" : ",") + names;
  if (!arguments.chips.empty()) selection.chips = harness::ChipsNamed(chips);
  if (!arguments.compiler.empty()) selection.compiler = harness::CompilerNamed(arguments.compiler);
  if (!arguments.llc.empty() || !arguments.llc_args.empty()) {
    if (selection.compiler == harness::CompilerKind::kBuiltin) {
      throw shader::BadInput(0, "--llc and --llc-arg cannot go with --compiler builtin");
    }
    selection.compiler = harness::CompilerKind::kLlvm;
  }
  if (!arguments.llc_args.empty()) selection.llc_args = arguments.llc_args;
  if (!arguments.fault.empty()) selection.faults = harness::FaultsNamed(arguments.fault);
  const backend::Faults faults = selection.faults.value_or(backend::Faults());
  if (selection.compiler == harness::CompilerKind::kLlvm && faults.Any() &&
      !faults.Has(backend::Fault::kPrologNoWqm)) {
    throw shader::BadInput(
        0, fmt::format(
               "the fault '{}' is in the builtin compiler; with llvm there is only prolog-no-wqm",
               arguments.fault));
  }
  return selection;
}

std::optional<shader::Stage> StageOf(const Arguments& arguments) {
  const std::optional<shader::Stage> stage = shader::StageNamed(arguments.stage);
  if (!stage && !arguments.stage.empty()) {
    throw shader::BadInput(
        0, fmt::format("unknown stage '{}'; the stages are frag, vert and comp", arguments.stage));
  }
  return stage;
}

int JobsOf(const Arguments& arguments) {
  cpu_set_t processors;
  return arguments.jobs.value_or(
      sched_getaffinity(0, sizeof(processors), &processors) == 0 ? CPU_COUNT(&processors) : 1);
}

std::vector<harness::KnownFinding> KnownFindingsOf(const Arguments& arguments) {
  if (arguments.known.empty()) return {};
  return InFile(arguments.known,
                [&] { return harness::ParseKnownFindings(shader::ReadTextFile(arguments.known)); });
}

std::vector<std::string> CaseFilesOf(const Arguments& arguments) {
  return harness::ExpandPaths(arguments.paths, LooksLikeCase);
}

std::string ReadCase(const std::string& path) {
  if (harness::IsFolder(path))
    throw shader::BadInput(0, "expected a .frag, .vert or .comp file, and this folder gave none");
  return shader::ReadTextFile(path);
}

void WriteOutput(const Arguments& arguments, std::string_view bytes) {
  if (arguments.out.empty() || arguments.out == "-") {
    Write(stdout, bytes);
  } else {
    harness::WriteAtomically(arguments.out, bytes);
  }
}

void PrintLine(std::string_view text) { Write(stdout, fmt::format("{}\n", text)); }
void PrintError(std::string_view text) { Write(stderr, fmt::format("{}\n", text)); }

StatusLine::StatusLine() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void StatusLine::Show(std::string_view text) {
  if (!is_terminal_) return;
  // A line that wrapped could not be rewritten.
  winsize window{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1)
    text = text.substr(0, window.ws_col - 1);
  Write(stderr, fmt::format("\r{}\x1b[K", text));
  is_shown_ = true;
}

void StatusLine::Clear() {
  if (std::exchange(is_shown_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace wavediff::cli
