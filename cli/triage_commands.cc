// `reduce` and `triage`.
#include <fmt/format.h>

#include <chrono>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/json.h"
#include "cli/kernel_files.h"
#include "triage/kernels.h"
#include "triage/reduce_case.h"
#include "triage/triage.h"

namespace wavediff::cli {
namespace {

constexpr std::chrono::seconds kTimeBetweenLogLines(2);

Json BugJson(const triage::Bug& bug) {
  const oracle::Judgement& judgement = bug.result.judgement;
  Json line = {{"path", bug.path},
               {"verdict", Name(judgement.verdict)},
               {"suspect", Name(judgement.suspect)},
               {"rule", judgement.rule},
               {"other_rules", bug.other_rules},
               {"count", bug.hits},
               {"chips", bug.affected},
               {"lines", triage::CountCodeLines(bug.text)},
               {"message", check::Describe(bug.path, bug.text, bug.result)},
               {"findings", bug.findings}};
  if (!bug.result.known.empty()) line["known"] = bug.result.known;
  if (!bug.result.probably_known.empty()) line["probably_known"] = bug.result.probably_known;
  line["pass"] = bug.dossier.blame.pass.empty() ? Json() : Json(bug.dossier.blame.pass);
  line["how"] = Name(bug.dossier.blame.how);
  return line;
}

triage::Reduction ReduceShader(const Arguments& arguments, double seconds, size_t& lines_before) {
  const std::string& path = arguments.paths.front();
  const check::Selection selection = SelectionOf(arguments);
  check::Checker checker;
  return InFile(path, [&] {
    const check::Task task =
        check::ReplayTask(ReadCase(path, FileOptionsOf(arguments)), path, selection);
    NoteOtherCompiler(path, task, checker);
    lines_before = triage::CountCodeLines(task.request.text);
    std::optional<triage::Reduction> result =
        triage::ReduceCase(checker, task, {.seconds = seconds});
    if (!result)
      throw base::BadInput(0,
                           "it gives no finding with these options, so there is nothing to reduce");
    return *std::move(result);
  });
}

triage::Reduction ReduceKernel(const Arguments& arguments, double seconds, size_t& lines_before) {
  return InFile(arguments.paths.front(), [&] {
    KernelFile file(arguments.paths.front(), arguments);
    lines_before = triage::CountCodeLines(file.text());
    const auto [finding, attempts] = triage::ReduceKernel(file.FirstFinding(), seconds);
    return triage::Reduction{finding.result.judgement.CompilerFailed()
                                 ? finding.ir
                                 : WithKernelHeader(finding.launch, finding.ir),
                             finding.result, attempts};
  });
}

}  // namespace

ExitCode RunReduce(const Arguments& arguments) {
  const std::string& path = arguments.paths.front();
  RequireNotAnInput(arguments.out, arguments, {path});
  size_t lines_before = 0;
  const double seconds = arguments.seconds.value_or(600);
  const triage::Reduction reduction =
      (IsKernel(path) ? ReduceKernel : ReduceShader)(arguments, seconds, lines_before);
  const size_t lines = triage::CountCodeLines(reduction.text);
  if (!arguments.json || !arguments.out.empty()) WriteOutput(arguments, reduction.text);
  if (arguments.json) {
    PrintLine(Dump(Json{{"file", path},
                        {"lines_before", lines_before},
                        {"lines", lines},
                        {"attempts", reduction.attempts},
                        {"case", reduction.text}}));
  } else {
    PrintError(fmt::format("{}: from {} to {}, in {}", path, base::Counted(lines_before, "line"),
                           lines, base::Counted(reduction.attempts, "attempt")));
  }
  return ExitCode::kClean;
}

ExitCode RunTriage(const Arguments& arguments) {
  triage::TriageOptions options{
      .harvest = triage::Gather(arguments.paths, !arguments.known.empty()),
      .out = arguments.out.empty() ? "wavediff-report" : arguments.out,
      .selection = SelectionOf(arguments),
      .known = KnownFindingsOf(arguments),
      .jobs = JobsOf(arguments),
      .seconds_per_bug = arguments.seconds.value_or(60)};
  if (arguments.total_seconds) options.seconds_in_all = *arguments.total_seconds;
  NotePassedOver(options.harvest.passed_over);
  StatusLine status;
  Interruption interruption;
  auto last_logged = std::chrono::steady_clock::now();
  const auto progress = [&](std::string_view text) {
    status.Show(text);
    const auto now = std::chrono::steady_clock::now();
    if (status.is_terminal() || now < last_logged + kTimeBetweenLogLines) return;
    last_logged = now;
    PrintError(text);
  };
  const triage::TriageResult result =
      triage::Triage(options, progress, [&] { return !interruption.Arrived(); });
  status.Clear();

  Outcome outcome{.bad_input = !result.errors.empty(),
                  .own_failure = result.has_own_failure,
                  .undecided = !result.undecided.empty() || !result.is_finished};
  for (const std::string& error : result.errors) PrintError(error);
  if (!result.is_written) return outcome.Code();
  for (const std::string& note : result.not_reproduced)
    PrintError((arguments.base.empty() ? "no longer fails: " : "no regression: ") + note);
  for (const std::string& note : result.undecided) PrintError("not decided: " + note);
  if (!result.is_finished)
    PrintError(fmt::format("wavediff: {}; the report has what was done so far",
                           interruption.Arrived() ? "interrupted" : "--total-time is up"));
  for (const triage::Bug& bug : result.bugs) {
    outcome.finding |= bug.result.IsNew();
    PrintLine(arguments.json ? Dump(BugJson(bug))
                             : check::Describe(bug.path, bug.text, bug.result) + "\n");
  }
  (arguments.json ? PrintError : PrintLine)(
      fmt::format("{} from {}; the report is {}/index.html", triage::CountBugs(result.bugs),
                  base::Counted(result.findings, "finding"), options.out));
  return outcome.Code();
}

}  // namespace wavediff::cli
