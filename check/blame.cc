#include "check/blame.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "check/lineage.h"

namespace wavediff::check {
namespace {

using oracle::Suspect;
using oracle::Verdict;

std::string_view DutyFor(const backend::Duties& duties, const oracle::Judgement& judgement) {
  // No mode mends a quad that a branch has split, nor an address that is wrong for every lane.
  constexpr std::string_view kNobodysDuty[] = {
      "derivative-in-divergent-flow", "gradient-of-inactive-lane", "scalar-load-from-wrong-offset",
      "scalar-offset-too-large-for-field"};
  if (std::ranges::count(kNobodysDuty, judgement.rule) != 0) return {};
  switch (judgement.suspect) {
    case Suspect::kWqm: return duties.whole_quad_mode;
    case Suspect::kWaitcnt: return duties.waits;
    case Suspect::kHazard: return duties.hazards;
    case Suspect::kUniformLoad: return duties.uniformity;
    case Suspect::kControlFlow:
    case Suspect::kOther: break;
  }
  return {};
}

bool LacksGuard(Verdict verdict) {
  return verdict == Verdict::kMissingWait || verdict == Verdict::kHazard;
}

std::string ReasonOf(Lineage::Start start) {
  switch (start) {
    case Lineage::Start::kSelection:
      return "the bad instruction is in its output already, so it or an IR pass before it is at "
             "fault";
    case Lineage::Start::kAdded:
      return "the bad instruction, or the one that it clashes with, first appears in its output";
    case Lineage::Start::kReordered: return "the bad order first appears in its output";
    case Lineage::Start::kCloser:
      return "it removes an instruction from between the two that clash";
  }
  return {};
}

CheckRequest OnItsInputs(CheckRequest request, const ChipResult& found) {
  if (request.overrides.pipeline == kAllPipelines) request.overrides.pipeline = found.pipeline;
  shader::CaseHeader header = ResolveHeader(request);
  header.inputs.sets = {found.inputs};
  request.text = shader::WithHeader(header, request.text);
  request.overrides = {};
  request.AimAt(found.target());
  return request;
}

}  // namespace

bool BreaksRule(Verdict verdict) { return LacksGuard(verdict) || verdict == Verdict::kInvalidCode; }

std::string_view Name(How how) {
  constexpr std::array<std::string_view, 7> kNames = {"not-found", "crash",  "verifier", "dump",
                                                      "duty",      "bisect", "switch"};
  return kNames[static_cast<size_t>(how)];
}

std::string Describe(const Blame& blame) {
  std::string text =
      blame.pass.empty() ? "no pass was found"
      : blame.how >= How::kBisect
          ? fmt::format("needs the pass {}, which may be the culprit or only a trigger: {}",
                        blame.pass, blame.reason)
          : fmt::format("pass {}: {}", blame.pass, blame.reason);
  if (!blame.trigger.empty())
    text += fmt::format("\nit also needs {}, which is probably only a trigger", blame.trigger);
  if (!blame.side.empty()) text += "\n" + blame.side;
  return text + (blame.cures.empty() ? "\nno experiment cures it"
                                     : fmt::format("\ncured by: {}", fmt::join(blame.cures, ", ")));
}

Investigation::Investigation(const backend::Driver& driver, Compiler& compiler,
                             CheckRequest request, ChipResult found, base::Watchdog& watchdog)
    : driver_(driver),
      compiler_(compiler),
      request_(OnItsInputs(std::move(request), found)),
      found_(std::move(found)),
      watchdog_(watchdog),
      header_(ResolveHeader(request_)),
      module_(Load(SourceOf(request_, header_))),
      job_(JobFor(request_, header_, module_, found_.target())) {}

std::optional<ChipResult> Investigation::Run(const backend::Tweaks& tweaks, bool with_listing) {
  CheckRequest request = request_;
  request.tweaks = tweaks;
  request.extras = {.listing = with_listing, .second_opinion = false, .seeks_cause = false};
  if (std::erase(request.tweaks.experiments, kNoRegisterLimit) != 0)
    request.overrides.register_limit = 0;
  if (std::erase(request.tweaks.experiments, kNoParts) != 0) request.overrides.parts = false;
  CaseReport report = std::move(CheckCases({&request, 1}, compiler_, watchdog_).front());
  watchdog_.Enter(driver_.phase());
  if (report.results.empty()) return std::nullopt;
  return std::move(report.results.front());
}

const ChipResult& Investigation::Rerun() {
  if (found_.listing.empty() && !IsCrash()) {
    if (std::optional<ChipResult> again = Run({}, true)) found_.listing = std::move(again->listing);
  }
  return found_;
}

bool Investigation::IsCuredBy(const std::vector<std::string>& experiments) {
  const auto [entry, is_new] = cures_.try_emplace(experiments);
  if (is_new) {
    const std::optional<ChipResult> result = Run({.experiments = experiments});
    const Verdict now = result ? result->judgement.verdict : Verdict::kError;
    // RDNA's hazards are only reported for a run whose results are all right.
    const bool leaves_other_bug = now == Verdict::kHazard && !found_.chip->needs_wait_states &&
                                  found_.judgement.verdict != Verdict::kHazard;
    entry->second = now == Verdict::kAgree || leaves_other_bug;
  }
  return entry->second;
}

// Some limits leave code that the compiler cannot finish, which says nothing either way.
const std::string& Investigation::Bisect() {
  if (bisected_) return *bisected_;
  bisected_.emplace();
  const std::vector<std::string> passes = compiler_.OptionalPasses(job_);
  const auto verdict = [&](uint32_t limit) {
    const std::optional<ChipResult> result = Run({.pass_limit = limit});
    return result ? result->judgement.verdict : Verdict::kError;
  };
  const auto fails = [&](Verdict now) {
    return oracle::IsFinding(now) && (now == Verdict::kCompilerCrash) == IsCrash();
  };
  uint32_t low = 0;
  uint32_t high = passes.size();
  std::optional<Verdict> at_low;
  while (high - low > 1) {
    const uint32_t middle = (low + high) / 2;
    const Verdict now = verdict(middle);
    (fails(now) ? high : low) = middle;
    if (!fails(now)) at_low = now;
  }
  if (high != 0 && (at_low ? *at_low : verdict(low)) == Verdict::kAgree) bisected_ = passes[low];
  return *bisected_;
}

std::optional<Blame> Investigation::FromDumps() {
  const oracle::Judgement& judgement = found_.judgement;
  if (judgement.is_unexplained || !judgement.culprit) return std::nullopt;
  const backend::Duties duties = driver_.DutiesOn(*found_.chip);
  const bool lacks_guard = LacksGuard(judgement.verdict);
  // A value that is wrongly taken for uniform is so from the start, whichever pass spells it out.
  const std::optional<Lineage> lineage =
      judgement.suspect == Suspect::kUniformLoad
          ? std::nullopt
          : TraceBack(compiler_.Dumps(job_), Rerun().listing, *judgement.culprit, judgement.witness,
                      lacks_guard ? duties.waits : "");
  if (lineage && lineage->start != Lineage::Start::kSelection)
    return Blame{lineage->pass, How::kDump, ReasonOf(lineage->start)};
  if (const std::string_view duty = DutyFor(duties, judgement); !duty.empty()) {
    return Blame{std::string(duty), How::kDuty,
                 "its job is to prevent this, and no later pass was seen to bring it about"};
  }
  // What instruction selection gets may be wrong already, and then an earlier pass is needed.
  if (!lineage || !Bisect().empty()) return std::nullopt;
  return Blame{lineage->pass, How::kDump, ReasonOf(lineage->start)};
}

Blame Investigation::FindPass() {
  watchdog_.Enter(driver_.phase());
  const bool is_hang = IsCrash() && found_.judgement.verdict == Verdict::kHang;
  if (std::optional<Blame> blame = FromDumps()) return *std::move(blame);
  if (std::string pass = is_hang ? "" : compiler_.PassThatVerifierBlames(job_); !pass.empty())
    return {std::move(pass), How::kVerifier, "the compiler's verifier first objects after it"};
  if (IsCrash()) {
    std::string pass = compiler_.PassOfCrash(job_, found_.judgement.detail);
    if (!pass.empty()) return {std::move(pass), How::kCrash, "the compiler stops in it"};
    if (is_hang) return {};
  }
  if (!Bisect().empty())
    return {Bisect(), How::kBisect, "the case agrees until the optional passes reach it"};
  for (const backend::Experiment& experiment : driver_.Experiments()) {
    if (!experiment.pass.empty() && IsCuredBy({std::string(experiment.name)})) {
      return {std::string(experiment.pass), How::kSwitch,
              fmt::format("the case agrees with {}", experiment.name)};
    }
  }
  return {};
}

std::string Investigation::FindSide() {
  const auto [experiment, front_end, back_end] = driver_.swap();
  if (experiment.empty()) return {};
  const std::optional<ChipResult> other = Run({.experiments = {std::string(experiment)}});
  const Verdict verdict = other ? other->judgement.verdict : Verdict::kError;
  if (verdict == Verdict::kAgree)
    return fmt::format("it agrees with {}, so the fault is likely in {}", experiment, back_end);
  if (verdict == found_.judgement.verdict && !IsCrash())
    return fmt::format("it fails with {} too, so the fault is likely in {}", experiment, front_end);
  return fmt::format("with {} the verdict is {}, which does not tell {} from {}", experiment,
                     Name(verdict), front_end, back_end);
}

const Blame& Investigation::Pass() {
  if (!pass_) pass_ = FindPass();
  return *pass_;
}

Blame Investigation::ForEntry() {
  if (found_.judgement.is_unexplained) return Everything();
  const bool is_hang = IsCrash() && found_.judgement.verdict == Verdict::kHang;
  Blame blame;
  if (!is_hang && found_.pipeline.ends_with(kUnoptimised) && IsCuredBy({std::string(kOptimised)}))
    blame.cures.emplace_back(kOptimised);
  for (const backend::Experiment& each : driver_.Experiments()) {
    if (each.is_proof && !IsCrash() && !BreaksRule(found_.judgement.verdict) &&
        IsCuredBy({std::string(each.name)}))
      blame.cures.emplace_back(each.name);
  }
  return blame;
}

Blame Investigation::Everything() {
  Blame blame = Pass();
  const oracle::Judgement& judgement = found_.judgement;
  // Each attempt at a compiler that never ends would take its whole time limit.
  if (IsCrash() && judgement.verdict == Verdict::kHang) return blame;
  blame.side = FindSide();
  if (!IsCrash() && Bisect() != blame.pass) blame.trigger = Bisect();
  if (!judgement.is_unexplained && !IsCrash() && !BreaksRule(judgement.verdict))
    blame.cures.push_back("machine:" + judgement.rule);
  std::vector<std::string_view> names;
  if (header_.register_limit != 0) names.push_back(kNoRegisterLimit);
  if (header_.parts) names.push_back(kNoParts);
  for (const backend::Experiment& experiment : driver_.Experiments())
    names.push_back(experiment.name);
  for (const std::string_view name : names) {
    if (IsCuredBy({std::string(name)})) blame.cures.emplace_back(name);
  }
  return blame;
}

}  // namespace wavediff::check
