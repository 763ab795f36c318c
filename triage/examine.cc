#include "triage/examine.h"

#include <algorithm>

#include "triage/reduce_case.h"

namespace wavediff::triage {
namespace {

// A cause counts as met on the way if one failing attempt in so many had it.
constexpr ptrdiff_t kAttemptsPerCause = 4;
// A cause that this share of the failing attempts had, and the last few lost, was lost by accident.
constexpr double kShareThatHolds = 0.75;

Diagnosis DiagnosisOf(const oracle::Judgement& judgement) {
  return {judgement.suspect, judgement.rule, !judgement.is_unexplained};
}

Diagnosis SeekCause(check::IsolatedChecker& checker, check::Task task,
                    const check::ChipResult& found) {
  shader::CaseHeader header = check::ResolveHeader(task.request);
  header.inputs.sets.clear();
  for (uint64_t seed = 0; seed < shader::kMaxInputSets; ++seed)
    header.inputs.sets.push_back({shader::Pattern::kMixed, seed});
  task.request.text = shader::WithHeader(header, task.request.text);
  task.request.overrides = {};
  task.request.AimAt(found.target());
  const check::CaseReport report = checker.Check(task);
  const check::ChipResult* other = FirstFinding(report);
  return DiagnosisOf(
      (other != nullptr && !other->judgement.is_unexplained ? *other : found).judgement);
}

bool NeedsParts(check::IsolatedChecker& checker, check::Task task, const check::ChipResult& found) {
  if (!found.known.empty() || !check::ResolveHeader(task.request).parts) return false;
  task.request.overrides.parts = false;
  task.request.extras = {.second_opinion = false, .seeks_cause = false};
  task.request.AimAt(found.target());
  const check::CaseReport report = checker.Check(task);
  return FirstFinding(report) == nullptr;
}

std::vector<Diagnosis> CommonCauses(const std::vector<Diagnosis>& failures) {
  std::vector<Diagnosis> causes;
  for (auto failure = failures.rbegin(); failure != failures.rend(); ++failure) {
    if (failure->has_cause && std::ranges::count(causes, *failure) == 0 &&
        std::ranges::count(failures, *failure) * kAttemptsPerCause >= std::ssize(failures))
      causes.push_back(*failure);
  }
  return causes;
}

}  // namespace

Evidence EvidenceOf(check::IsolatedChecker& checker, const check::Task& task,
                    const check::ChipResult& found, uint64_t hits) {
  const bool seeks_cause = found.judgement.is_unexplained && found.known.empty();
  return {.compiler = task.compiler.name,
          .family = found.chip->family,
          .verdict = found.judgement.verdict,
          .diagnosis = seeks_cause ? SeekCause(checker, task, found) : DiagnosisOf(found.judgement),
          .known = found.known,
          .needs_parts = NeedsParts(checker, task, found),
          .hits = hits,
          .size = shader::WithoutHeader(task.request.text).size()};
}

Examination Examine(check::Checker& checker, const check::Task& task, const Evidence& finding,
                    double seconds, base::Watchdog& watchdog) {
  std::vector<Diagnosis> failures;
  const auto observe = [&](const check::ChipResult& failure) {
    failures.push_back(DiagnosisOf(failure.judgement));
  };
  const bool is_new = finding.known.empty();
  try {
    std::optional<Reduction> reduction = ReduceCase(
        checker, task, {.seconds = seconds, .may_change_rule = is_new, .observe = observe});
    const auto held = static_cast<double>(std::ranges::count(failures, finding.diagnosis));
    if (reduction && finding.diagnosis.has_cause &&
        DiagnosisOf(reduction->result.judgement) != finding.diagnosis &&
        reduction->result.judgement.verdict != oracle::Verdict::kInvalidCode &&
        held > kShareThatHolds * static_cast<double>(failures.size())) {
      reduction = ReduceCase(checker, task, {.seconds = seconds});
    }
    if (!reduction) return {.evidence = {.diagnosis = finding.diagnosis}};
    Dossier dossier =
        MakeDossier(checker, WithCase(task, reduction->text), reduction->result, watchdog);
    return {reduction->text,
            {DiagnosisOf(reduction->result.judgement), CommonCauses(failures), dossier.blame.pass,
             reduction->result.sources},
            std::move(dossier)};
  } catch (const std::runtime_error&) {
    return {.evidence = {.diagnosis = finding.diagnosis}};
  }
}

}  // namespace wavediff::triage
