#include "check/checker.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "base/errors.h"
#include "base/message.h"

namespace wavediff::check {
namespace {

using oracle::Verdict;

// One result for a chip, from those of its pipelines: a new finding before a known one, and
// agreement only if nothing failed.
ChipResult Merged(const std::vector<ChipResult>& results) {
  ChipResult merged = std::ranges::max(results, {}, [](const ChipResult& result) {
    const Verdict verdict = result.judgement.verdict;
    return std::tuple(result.Fails(), oracle::IsFinding(verdict), result.known.empty(),
                      oracle::IsDecided(verdict));
  });
  if (results.size() == 1) return merged;
  merged.tally = {};
  std::vector<std::string> others;
  for (const ChipResult& result : results) {
    merged.tally += result.tally;
    if (merged.baseline && result.baseline)
      merged.baseline->is_changed |= result.baseline->is_changed;
    if (result.judgement.verdict == Verdict::kAgree || result.pipeline == merged.pipeline) continue;
    others.push_back(fmt::format("{} with {}", Name(result.judgement.verdict), result.pipeline));
  }
  if (!oracle::IsFinding(merged.judgement.verdict)) merged.pipeline = kAllPipelines;
  if (!others.empty() && oracle::IsDecided(merged.judgement.verdict))
    merged.judgement.detail += fmt::format("\nother pipelines: {}", fmt::join(others, ", "));
  return merged;
}

}  // namespace

Task Narrowed(Task task, const ChipResult& result) {
  task.request.AimAt(result.target());
  if (task.request.overrides.pipeline == kAllPipelines)
    task.request.overrides.pipeline = result.pipeline;
  return task;
}

Refusal RefusalAfter(const base::Death& death) {
  return {.line = 1,
          .cause = Describe(death) + "; look for runaway macros, constants or expressions"};
}

oracle::Judgement JudgeDeath(const base::Death& death) {
  if (death.cause == base::DeathCause::kKilled)
    return {.verdict = Verdict::kError, .detail = Describe(death)};
  if (death.phase != base::Phase::kCompiler) {
    return {.verdict = Verdict::kError,
            .detail = Describe(death) + "; this is a limit or a bug of wavediff"};
  }
  if (death.cause == base::DeathCause::kTime)
    return {.verdict = Verdict::kHang, .rule = "compiler-never-ends", .detail = Describe(death)};
  return {
      .verdict = Verdict::kCompilerCrash,
      .rule = death.cause == base::DeathCause::kMemory ? "compiler-out-of-memory" : "compiler-died",
      .detail = Describe(death)};
}

Compiler& Checker::CompilerFor(const CompilerChoice& choice) {
  for (const auto& [made_for, compiler] : compilers_) {
    if (made_for == choice) return *compiler;
  }
  return *compilers_.emplace_back(choice, backend::MakeCompiler(choice)).second;
}

Compiler* Checker::BaseFor(const CompilerChoice& choice) {
  return choice.base_path.empty() ? nullptr : &CompilerFor(choice.Base());
}

bool Checker::Covers(const KnownFinding& known, Task task, const ChipResult& result,
                     base::Watchdog& watchdog) {
  task.request.AimAt(result.target());
  task.request.extras = {.listing = true, .second_opinion = false};
  const auto rerun = [&] {
    watchdog.Enter(base::Phase::kDriver);
    CaseReport report =
        CheckCases({&task.request, 1}, CompilerFor(task.compiler), watchdog).front();
    Sign(task.compiler, report);
    return report.results;
  };
  if (!known.in_ir.empty()) {
    watchdog.Enter(base::Phase::kDriver);
    const shader::CaseHeader header = ResolveHeader(task.request);
    const shader::Module module = Load(SourceOf(task.request, header));
    const CompileJob job = JobFor(task.request, header, module, result.target());
    try {
      if (!AllOccur(known.in_ir, CompilerFor(task.compiler).PrintIr(job))) return false;
    } catch (const std::exception&) {
      return false;  // The finding is a failure to get as far as the IR.
    }
  }
  if (QuotesVerifier(known)) {
    const bool has_opinion = AllOccur(known.in_message, result.judgement.detail);
    task.request.extras.second_opinion = true;
    const std::vector<ChipResult> again = has_opinion ? std::vector{result} : rerun();
    if (again.empty() || !AllOccur(known.in_message, again.front().judgement.detail)) return false;
    task.request.extras.second_opinion = false;
  }
  if (!known.in_assembly.empty()) {
    const std::vector<ChipResult> again = rerun();
    if (again.empty() || !AssemblyMatches(known, again.front().listing)) return false;
  }
  if (known.cured_by.empty()) return true;
  if (LiftRegisterLimit(known, task.compiler, task.request)) {
    const std::vector<ChipResult> unlimited = rerun();
    if (unlimited.empty() || !oracle::IsFinding(unlimited.front().judgement.verdict)) return false;
  }
  if (!ApplyCures(known, task.compiler, task.request)) return false;
  try {
    const std::vector<ChipResult> cured = rerun();
    if (cured.empty()) return false;
    const oracle::Judgement& now = cured.front().judgement;
    if (!oracle::IsFinding(now.verdict)) return now.verdict == Verdict::kAgree;
    // One shader can meet two known bugs, and curing the first then uncovers the second.
    return now.rule != result.judgement.rule && EntryFor(task, cured.front(), watchdog) != nullptr;
  } catch (const base::BadInput&) {
    return false;  // This build does not have the option.
  }
}

const KnownFinding* Checker::EntryFor(const Task& task, const ChipResult& result,
                                      base::Watchdog& watchdog) {
  const auto entry = std::ranges::find_if(known_, [&](const KnownFinding& known) {
    return MayCover(known, task.request.text, result) && Covers(known, task, result, watchdog);
  });
  return entry != known_.end() ? &*entry : nullptr;
}

std::vector<CaseReport> Checker::Check(const CompilerChoice& choice,
                                       std::span<const CheckRequest> requests,
                                       base::Watchdog& watchdog) {
  Compiler* compiler = nullptr;
  Compiler* base_compiler = nullptr;
  try {
    watchdog.Enter(base::Phase::kDriver);
    compiler = &CompilerFor(choice);
    base_compiler = BaseFor(choice);
  } catch (const base::BadInput& error) {
    return {requests.size(), {.refusal = Refusal{.cause = error.what(), .blames_compiler = true}}};
  }
  std::vector<CaseReport> reports = CheckCases(requests, *compiler, watchdog, base_compiler);
  for (size_t i = 0; i < reports.size(); ++i) {
    Sign(choice, reports[i]);
    for (ChipResult& result : reports[i].results) {
      if (!result.Fails()) continue;
      const KnownFinding* entry = EntryFor({choice, requests[i]}, result, watchdog);
      if (entry != nullptr) result.known = entry->name;
    }
  }
  return reports;
}

void Checker::Sign(const CompilerChoice& choice, CaseReport& report) {
  for (ChipResult& result : report.results) {
    result.compiler = choice.name;
    result.version = CompilerFor(choice).version();
  }
}

CaseReport Checker::CheckEveryPipeline(const Task& task, base::Watchdog& watchdog) {
  CaseReport whole;
  for (const isa::Target target : task.request.Targets()) {
    std::vector<CheckRequest> requests;
    for (const std::string& pipeline : CompilerFor(task.compiler).Pipelines(*target.chip))
      requests.push_back(
          Narrowed(task, {.chip = target.chip, .wave_size = target.wave_size, .pipeline = pipeline})
              .request);
    std::vector<ChipResult> results;
    for (CaseReport& report : Check(task.compiler, requests, watchdog)) {
      if (report.refusal) return std::move(report);
      whole.definedness = report.definedness;
      results.push_back(std::move(report.results.front()));
    }
    whole.results.push_back(Merged(results));
  }
  return whole;
}

CaseReport Checker::Check(const Task& task, base::Watchdog& watchdog) {
  if (task.request.overrides.pipeline == kAllPipelines) return CheckEveryPipeline(task, watchdog);
  return std::move(Check(task.compiler, {&task.request, 1}, watchdog).front());
}

IsolatedChecker::IsolatedChecker(Checker& checker, const base::Patience& patience)
    : checker_(checker),
      patience_(patience),
      worker_(
          [&checker](std::string_view task, base::Watchdog& watchdog) {
            return base::Pack(checker.Check(base::Unpack<Task>(task), watchdog));
          },
          patience) {}

CaseReport IsolatedChecker::AfterDeath(const Task& task, const base::Death& death) {
  if (death.phase == base::Phase::kFrontend && death.cause != base::DeathCause::kKilled) {
    return {.refusal = RefusalAfter(death)};
  }
  CaseReport report;
  if (death.phase == base::Phase::kCompiler && !task.request.chips.empty()) {
    Task reference_only = task;
    reference_only.request.chips.clear();
    report = Check(reference_only);
  }
  for (const isa::Target target : task.request.Targets()) {
    if (task.request.Targets().size() == 1 || death.phase == base::Phase::kReference) {
      report.results.push_back(UnrunResult(target, ResolveHeader(task.request), JudgeDeath(death)));
      continue;
    }
    Task alone = task;
    alone.request.AimAt(target);
    CaseReport part = Check(alone);
    if (part.refusal) return part;
    report.results.push_back(std::move(part.results.front()));
  }
  checker_.Sign(task.compiler, report);
  return report;
}

CaseReport IsolatedChecker::Check(const Task& task) {
  const base::Reply reply = worker_.Call(base::Pack(task));
  if (const auto* death = std::get_if<base::Death>(&reply)) return AfterDeath(task, *death);
  return base::Unpack<CaseReport>(std::get<std::string>(reply));
}

void IsolatedChecker::CheckAll(size_t count, int jobs, const std::function<Task(size_t)>& task,
                               const std::function<void(size_t, const CaseReport&)>& done) {
  base::RunInWorkers(
      count, jobs,
      [&](size_t index, base::Watchdog& watchdog) {
        try {
          return base::Pack(checker_.Check(task(index), watchdog));
        } catch (const base::BadInput& error) {
          return base::Pack(
              CaseReport{.refusal = Refusal{.line = error.line(), .cause = error.what()}});
        }
      },
      [&](size_t index, const base::Reply& reply) {
        const auto* death = std::get_if<base::Death>(&reply);
        done(index, death != nullptr ? AfterDeath(task(index), *death)
                                     : base::Unpack<CaseReport>(std::get<std::string>(reply)));
      },
      patience_);
}

}  // namespace wavediff::check
