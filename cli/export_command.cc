#include <fmt/format.h>

#include "check/emit.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/kernel_files.h"
#include "conform/export/amber_export.h"
#include "triage/issue.h"
#include "triage/kernels.h"
#include "triage/reduce_case.h"

namespace wavediff::cli {
namespace {

constexpr double kSecondsForIssue = 60;

std::string ExportKernel(const std::string& path, const Arguments& arguments) {
  if (arguments.format != "issue")
    throw base::BadInput(0, "a kernel can only be exported with --format issue");
  KernelFile file(path, arguments);
  const check::KernelResult reduced =
      triage::ReduceKernel(file.FirstFinding(), kSecondsForIssue).finding;
  return triage::KernelIssueText(file.driver(), reduced);
}

// A regression keeps what `check` uses, and says in a comment what went wrong.
std::string AsRegression(const check::Task& task) {
  shader::CaseHeader header = check::ResolveHeader(task.request);
  const shader::FindingRecord found = std::exchange(header.finding, {});
  if (!DriverOf(task.compiler).traits.has_spellings) header.spelling.reset();
  std::string note;
  if (oracle::VerdictNamed(found.verdict) && oracle::SuspectNamed(found.suspect)) {
    note = fmt::format("// Regression for: {} on {} (suspect: {}), with the {} compiler.\n",
                       found.verdict, check::NameOf(task.request.chips), found.suspect,
                       task.compiler.name);
  }
  return shader::WithHeader(header, note + shader::WithoutHeader(task.request.text));
}

// Gives no script for a finding that it would not show.
conform::AmberExport AsAmber(check::Checker& checker, check::Task task) {
  constexpr double kSecondsToReduce = 30;
  const check::CaseReport report = check::IsolatedChecker(checker).Check(task);
  const check::ChipResult* found = triage::FirstFinding(report);
  if (found != nullptr) task.request.AimAt(found->target());
  conform::AmberExport whole = conform::ExportAmber(checker, task);
  if (found == nullptr || whole.shows_finding || whole.refusal) return whole;

  // What keeps a finding out of Amber, such as a cube texture, is seldom what causes it.
  if (const auto reduction = triage::ReduceCase(checker, task, {.seconds = kSecondsToReduce})) {
    task.request.text = reduction->text;
    task.request.overrides = {};
    conform::AmberExport reduced = conform::ExportAmber(checker, task);
    if (reduced.shows_finding) {
      reduced.notes.push_back("the shader has been reduced, since for the whole one " +
                              whole.notes.back());
      return reduced;
    }
  }
  if (whole.script.empty()) return whole;
  whole.script.clear();
  whole.notes.back() = fmt::format(
      "on {}, the {} shows in no script that was tried. If this is a "
      "reduced case, export the finding that it came from",
      found->chip->name, Name(found->judgement.verdict));
  return whole;
}

ExitCode WriteAmber(const Arguments& arguments, const std::string& path,
                    const conform::AmberExport& exported) {
  if (exported.refusal) {
    throw base::BadInput(0, check::Located(path, exported.refusal->line, exported.refusal->cause));
  }
  const bool is_written = !exported.script.empty();
  if (is_written) WriteOutput(arguments, exported.script);
  for (const std::string& note : exported.notes) {
    const bool is_cause = !is_written && &note == &exported.notes.back();
    PrintError(
        check::Located(path, 0, (is_cause ? "cannot be expressed in Amber: " : "note: ") + note));
  }
  return is_written ? ExitCode::kClean : ExitCode::kUndecided;
}

}  // namespace

ExitCode RunExport(const Arguments& arguments) {
  const std::string& path = arguments.paths.front();
  RequireNotAnInput(arguments.out, arguments, {path});
  if (IsKernel(path)) {
    WriteOutput(arguments, InFile(path, [&] { return ExportKernel(path, arguments); }));
    return ExitCode::kClean;
  }
  check::Selection selection = SelectionOf(arguments);
  if (arguments.format == "llvm-ir") RequireCompiler("llvm", "--format llvm-ir", selection);
  check::Task task = InFile(path, [&] {
    return check::ReplayTask(ReadCase(path, FileOptionsOf(arguments)), path, selection);
  });
  check::Checker checker;
  if (arguments.format == "issue") {
    WriteOutput(arguments, InFile(path, [&] {
                  NoteOtherCompiler(path, task, checker);
                  std::optional<std::string> text =
                      triage::IssueText(checker, task, kSecondsForIssue);
                  if (!text) throw base::BadInput(0, "it gives no finding with these options");
                  return *std::move(text);
                }));
    return ExitCode::kClean;
  }
  if (arguments.format == "amber") {
    return WriteAmber(arguments, path, InFile(path, [&] { return AsAmber(checker, task); }));
  }
  // Compiling also shows that a regression is a valid shader.
  const check::Emitted emitted = check::Emit(checker, task, check::Form::kIr);
  if (emitted.refusal)
    throw base::BadInput(0, check::Located(path, task.request.text, *emitted.refusal));
  if (arguments.format == "corpus") {
    WriteOutput(arguments, AsRegression(task));
    return ExitCode::kClean;
  }
  if (emitted.failure) {
    PrintError(check::Located(path, emitted.failure->line,
                              "cannot be exported: " + emitted.failure->detail));
    return Outcome{.own_failure = emitted.failure->verdict == oracle::Verdict::kError,
                   .undecided = true}
        .Code();
  }
  WriteOutput(arguments, emitted.bytes);
  return ExitCode::kClean;
}

}  // namespace wavediff::cli
