#include "cli/common.h"

#include <fmt/ranges.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <system_error>

#include "base/files.h"
#include "base/text.h"

namespace wavediff::cli {
namespace {

void Write(std::FILE* stream, std::string_view bytes) {
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
                       std::fflush(stream) == 0;
  if (!written && stream == stdout)
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

check::Selection SelectionOf(const Arguments& arguments) {
  check::Selection selection{.overrides = {.seed = arguments.seed,
                                           .parts = arguments.parts,
                                           .register_limit = arguments.register_limit},
                             .wave_size = arguments.wave};
  if (!arguments.pipelines.empty()) selection.overrides.pipeline = arguments.pipelines;
  if (!arguments.chips.empty())
    selection.chips = check::ChipsNamed(fmt::to_string(fmt::join(arguments.chips, ",")));
  if (!arguments.fault.empty()) selection.faults = check::FaultsNamed(arguments.fault);
  if (!arguments.compiler.empty())
    selection.compiler = {.name = std::string(backend::DriverNamed(arguments.compiler).name)};
  if (!arguments.llc.empty() || !arguments.opt.empty() || !arguments.llc_args.empty()) {
    if (selection.compiler && selection.compiler->name != "llvm") {
      throw base::BadInput(
          0, "--llc, --opt and --llc-arg cannot go with --compiler " + arguments.compiler);
    }
    selection.compiler = {.name = "llvm",
                          .path = arguments.llc,
                          .optimiser_path = arguments.opt,
                          .arguments = arguments.llc_args};
  }
  if (!arguments.radv.empty() || !arguments.radv_env.empty()) {
    if (selection.compiler && selection.compiler->name != "aco") {
      throw base::BadInput(0, fmt::format("--radv and --radv-env cannot go with the {} compiler",
                                          selection.compiler->name));
    }
    selection.compiler = {.name = "aco", .path = arguments.radv, .arguments = arguments.radv_env};
  }
  if (DriverOf(selection.Choice()).traits.takes_spirv &&
      (arguments.parts.value_or(false) || arguments.register_limit.value_or(0) != 0)) {
    throw base::BadInput(0, fmt::format("the {} compiler has no --parts and no --register-limit",
                                        selection.Choice().name));
  }
  if (!arguments.base.empty()) {
    if (DriverOf(selection.Choice()).traits.is_linked_in)
      throw base::BadInput(
          0, "--base needs the build from after the change too; name it with --llc or --radv");
    selection.compiler->base_path = arguments.base;
  }
  const auto is_level = [](const std::string& argument) { return argument.starts_with("-O"); };
  if (!arguments.pipelines.empty() && std::ranges::any_of(arguments.llc_args, is_level))
    throw base::BadInput(0, "--pipelines all cannot go with an -O level in --llc-arg");
  if (const uint32_t limit = arguments.register_limit.value_or(0);
      limit != 0 && limit < backend::kMinRegisterLimit) {
    throw base::BadInput(
        0, fmt::format("the register limit must be at least {}", backend::kMinRegisterLimit));
  }
  selection.RequireFaultFits();
  if (selection.chips) selection.chips = selection.ChipsToRun();
  return selection;
}

void RequireCompiler(const std::string& name, const std::string& option,
                     check::Selection& selection) {
  if (!selection.compiler) selection.compiler = {.name = name};
  if (selection.compiler->name != name)
    throw base::BadInput(0, fmt::format("{} needs --compiler {}", option, name));
}

std::optional<shader::Stage> StageOf(const Arguments& arguments) {
  const std::optional<shader::Stage> stage = shader::StageNamed(arguments.stage);
  if (!stage && !arguments.stage.empty()) {
    throw base::BadInput(
        0, fmt::format("unknown stage '{}'; the stages are frag, vert and comp", arguments.stage));
  }
  return stage;
}

int JobsOf(const Arguments& arguments) {
  cpu_set_t processors;
  return arguments.jobs.value_or(
      sched_getaffinity(0, sizeof(processors), &processors) == 0 ? CPU_COUNT(&processors) : 1);
}

std::vector<check::KnownFinding> KnownFindingsOf(const Arguments& arguments) {
  std::vector<check::KnownFinding> all;
  for (const std::string& path : arguments.known)
    std::ranges::move(check::ReadKnownFindings(path), std::back_inserter(all));
  return all;
}

void RequireNotAnInput(const std::string& output, const Arguments& arguments,
                       const std::vector<std::string>& files) {
  const auto is_it = [&](const std::string& input) { return base::IsSameFile(input, output); };
  const std::array options = {arguments.expectations, arguments.llc, arguments.opt, arguments.base,
                              arguments.radv};
  if (std::ranges::any_of(files, is_it) || std::ranges::any_of(options, is_it) ||
      std::ranges::any_of(arguments.known, is_it)) {
    throw base::BadInput(
        0, fmt::format("{}: it is an input of this command; write the output elsewhere", output));
  }
}

void NoteOtherCompiler(const std::string& path, const check::Task& task, check::Checker& checker) {
  const shader::FindingRecord found =
      check::ReadCaseHeader(task.request.text, task.request.stage).finding;
  check::Compiler& compiler = checker.CompilerFor(task.compiler);
  const std::string_view tool = DriverOf(task.compiler).tool;
  std::string note;
  if (!found.compiler.empty() && found.compiler != task.compiler.name) {
    note = fmt::format(
        "found with the {} compiler, and now run with the {} one; 'wavediff replay' "
        "with no options runs it as it was found",
        found.compiler, task.compiler.name);
  } else if (found.tool_version.empty() || found.tool != tool) {
    return;
  } else if (found.tool_version != compiler.version()) {
    note = fmt::format("found with {} {}, and now run with {}", tool, found.tool_version,
                       compiler.version());
  } else if (found.tool_build.empty()) {
    note = fmt::format("it does not say which build of {} {} found it, so this may be another",
                       tool, found.tool_version);
  } else if (found.tool_build != compiler.BuildDigest()) {
    note = fmt::format(
        "found with another build of {0} {1}, not the binary that runs now; name that "
        "one with --{0}",
        tool, found.tool_version);
  }
  if (!note.empty()) PrintError(fmt::format("{}: note: {}", path, note));
}

check::Task CompileTask(std::string text, std::string_view path,
                        const check::Selection& selection) {
  if (!shader::ReadHeader(text, shader::StageOfPath(path)).finding.compiler.empty())
    return check::ReplayTask(std::move(text), path, selection);
  check::Selection on_one = selection;
  if (!on_one.chips)
    on_one.chips = check::ChipsNamed(selection.wave_size == 32 ? "gfx1030" : "gfx900");
  on_one.RequireFaultFits();
  return check::CheckTask(std::move(text), path, on_one);
}

void WriteOutput(const Arguments& arguments, std::string_view bytes) {
  if (arguments.out.empty() || arguments.out == "-") {
    Write(stdout, bytes);
  } else {
    base::WriteAtomically(arguments.out, bytes);
  }
}

void PrintLine(std::string_view text) { Write(stdout, fmt::format("{}\n", text)); }
void PrintError(std::string_view text) { Write(stderr, fmt::format("{}\n", text)); }

Interruption::Interruption() {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals_, nullptr);
}

bool Interruption::Arrived() {
  const timespec now{};
  return has_arrived_ |= sigtimedwait(&signals_, nullptr, &now) > 0;
}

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
