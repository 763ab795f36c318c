#include "check/checker.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "base/errors.h"
#include "base/message.h"
#include "check/finding.h"
#include "check/likeness.h"

namespace wavediff::check {
namespace {

using oracle::Verdict;

struct Batch {
  CompilerChoice compiler;
  std::vector<CheckRequest> requests;
  void Fields(auto& visit) { visit(compiler, requests); }
};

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

// Runs the case again, on the targets whose failures are neither explained nor known.
void SeekCauses(CheckRequest request, CaseReport& report, Compiler& compiler,
                Compiler* base_compiler, base::Watchdog& watchdog) {
  const auto lacks_cause = [](const ChipResult& result) {
    return result.judgement.is_unexplained && result.known.empty();
  };
  std::erase_if(request.chips, [&](const isa::Chip* chip) {
    return std::ranges::none_of(report.results, [&](const ChipResult& result) {
      return result.chip == chip && lacks_cause(result);
    });
  });
  if (request.chips.empty()) return;
  std::vector<ChipResult> again =
      std::move(CheckCases({&request, 1}, compiler, watchdog, base_compiler).front().results);
  auto next = again.begin();
  for (ChipResult& result : report.results) {
    if (next == again.end() || std::ranges::count(request.chips, result.chip) == 0) continue;
    if (lacks_cause(result)) result = std::move(*next);
    ++next;
  }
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

Chips Checker::ChipsKnownTo(const CompilerChoice& choice, Chips chips,
                            const std::function<void(const std::string&)>& warn) {
  for (Compiler* compiler : {&CompilerFor(choice), BaseFor(choice)}) {
    if (compiler == nullptr) continue;
    for (const std::string& shortcoming : compiler->Shortcomings()) warn(shortcoming);
    std::erase_if(chips, [&](const isa::Chip* chip) {
      if (compiler->Knows(*chip)) return false;
      warn(fmt::format("{} is left out: the compiler does not know it", chip->name));
      return true;
    });
  }
  if (chips.empty()) throw base::BadInput(0, "the compiler knows none of the chosen chips");
  return chips;
}

const std::optional<ChipResult>& Checker::OwnFailure(const KnownFinding& known, const Task& task,
                                                     base::Watchdog& watchdog) {
  const CompilerChoice build = {.name = task.compiler.name,
                                .path = task.compiler.path,
                                .optimiser_path = task.compiler.optimiser_path};
  const auto [entry, is_new] =
      own_failures_.try_emplace(known.case_path + base::Pack(known.rules) + base::Pack(build) +
                                base::Pack(task.request.faults));
  if (!is_new) return entry->second;
  Task own = ReplayTask(known.case_text, known.case_path,
                        {.compiler = build, .faults = task.request.faults});
  own.request.extras.second_opinion = false;
  own.request.verify = task.request.verify;
  const CaseReport report =
      CheckCases({&own.request, 1}, CompilerFor(own.compiler), watchdog).front();
  for (const ChipResult& result : report.results) {
    if (FailsAsStated(known, result)) entry->second = result;
  }
  return entry->second;
}

// A shader may meet two bugs, and then no proof cures it alone.
const KnownFinding* Checker::OneOfSeveral(const Task& task, const ChipResult& result,
                                          const std::function<Investigation&()>& finding,
                                          base::Watchdog& watchdog) {
  std::vector<const KnownFinding*> entries;
  std::vector<std::string> proofs;
  try {
    for (const KnownFinding& known : known_) {
      if (known.proof.empty() || known.case_path.empty() ||
          !MayBeLike(known, task.compiler, task.request.text, result))
        continue;
      const std::optional<ChipResult>& own = OwnFailure(known, task, watchdog);
      if (!own || !FailsAlike(known, *own, result)) continue;
      entries.push_back(&known);
      proofs.push_back(known.proof);
    }
    if (proofs.size() < 2 || !finding().IsCuredBy(proofs)) return nullptr;
    for (const KnownFinding* entry : entries) {
      std::vector<std::string> others = proofs;
      std::erase(others, entry->proof);
      if (!finding().IsCuredBy(others)) return entry;
    }
  } catch (const std::exception&) {
    return nullptr;  // As in Recognise.
  }
  return nullptr;
}

// Such a bug is among the findings already, so a failure that has its cures is not worth the twenty
// further compilations that might show it to be a known one for sure.
bool Checker::IsLikeACommonBug(const Task& task, ChipResult& result,
                               const std::function<Investigation&()>& finding) {
  constexpr int kCommon = 3;
  if (!task.request.extras.spares_common_bugs || !result.judgement.is_unexplained) return false;
  try {
    for (const KnownFinding& known : known_) {
      if (probable_counts_[known.name] < kCommon ||
          !MayBeLike(known, task.compiler, task.request.text, result) ||
          !HasCures(known, finding()))
        continue;
      result.probably_known = known.name;
      return true;
    }
  } catch (const std::exception&) {
    return false;  // As in Recognise.
  }
  return false;
}

void Checker::Recognise(const Task& task, ChipResult& result, Entries entries,
                        base::Watchdog& watchdog) {
  std::optional<Investigation> investigation;
  const auto finding = [&]() -> Investigation& {
    if (investigation) return *investigation;
    return investigation.emplace(DriverOf(task.compiler), CompilerFor(task.compiler), task.request,
                                 result, watchdog);
  };
  if (entries != Entries::kWithProof && IsLikeACommonBug(task, result, finding)) return;
  const KnownFinding* sure = nullptr;
  int nearest = -1;
  for (const KnownFinding& known : known_) {
    if (entries == (known.proof.empty() ? Entries::kWithProof : Entries::kWithoutProof) ||
        (sure != nullptr && !HaveSameEvidence(known, *sure)) ||
        !MayBeLike(known, task.compiler, task.request.text, result) ||
        (!task.request.extras.tries_compiler && NeedsCompiler(known, result)))
      continue;
    try {
      watchdog.Enter(base::Phase::kDriver);
      const Likeness likeness = Compare(known, result, finding);
      const bool is_news = likeness == Likeness::kSure ||
                           (likeness == Likeness::kProbable && result.probably_known.empty());
      if (!is_news) continue;
      const std::optional<ChipResult> own =
          known.case_path.empty() ? std::nullopt : OwnFailure(known, task, watchdog);
      if (!own && !known.case_path.empty()) continue;
      if (likeness == Likeness::kProbable || (own && !FailsAlike(known, *own, result))) {
        if (likeness == Likeness::kSure || result.probably_known.empty())
          result.probably_known = known.name;
        continue;
      }
      const int nearness = own ? Nearness(*own, result) : 0;
      if (nearness <= nearest) continue;
      nearest = nearness;
      sure = &known;
    } catch (const std::exception&) {
      continue;  // This build cannot get as far as the entry asks, or cannot run its case.
    }
  }
  if (sure == nullptr && task.request.extras.tries_compiler && entries != Entries::kWithoutProof)
    sure = OneOfSeveral(task, result, finding, watchdog);
  if (sure == nullptr) {
    if (entries != Entries::kWithProof && result.judgement.is_unexplained)
      ++probable_counts_[result.probably_known];
    return;
  }
  result.known = sure->name;
  result.probably_known.clear();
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
  // One more compilation for a proof costs far less than the machine's search for a cause, so that
  // comes second.
  const bool has_proofs = std::ranges::any_of(known_, [&](const KnownFinding& known) {
    return std::ranges::count(DriverOf(choice).Experiments(), known.proof,
                              &backend::Experiment::name) != 0;
  });
  std::vector<CheckRequest> hasty;
  if (has_proofs) hasty.assign(requests.begin(), requests.end());
  for (CheckRequest& request : hasty) request.extras.seeks_cause = false;
  std::vector<CaseReport> reports =
      CheckCases(has_proofs ? hasty : requests, *compiler, watchdog, base_compiler);
  for (size_t i = 0; i < reports.size(); ++i) {
    const auto recognise = [&](Entries entries) {
      Sign(choice, reports[i]);
      for (ChipResult& result : reports[i].results) {
        if (result.Fails() && result.known.empty() && requests[i].tweaks == backend::Tweaks())
          Recognise({choice, requests[i]}, result, entries, watchdog);
      }
    };
    if (!has_proofs || !requests[i].extras.seeks_cause) {
      recognise(Entries::kAll);
      continue;
    }
    recognise(Entries::kWithProof);
    SeekCauses(requests[i], reports[i], *compiler, base_compiler, watchdog);
    recognise(Entries::kWithoutProof);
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
            const auto [choice, requests] = base::Unpack<Batch>(task);
            return base::Pack(requests.size() == 1
                                  ? std::vector{checker.Check({choice, requests[0]}, watchdog)}
                                  : checker.Check(choice, requests, watchdog));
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
  const base::Reply reply = worker_.Call(base::Pack(Batch{task.compiler, {task.request}}));
  if (const auto* death = std::get_if<base::Death>(&reply)) return AfterDeath(task, *death);
  return std::move(base::Unpack<std::vector<CaseReport>>(std::get<std::string>(reply)).front());
}

std::vector<CaseReport> IsolatedChecker::CheckTogether(const CompilerChoice& choice,
                                                       std::vector<CheckRequest> requests) {
  const base::Reply reply = worker_.Call(base::Pack(Batch{choice, std::move(requests)}));
  const auto* bytes = std::get_if<std::string>(&reply);
  return bytes != nullptr ? base::Unpack<std::vector<CaseReport>>(*bytes)
                          : std::vector<CaseReport>();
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
