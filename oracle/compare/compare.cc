#include "oracle/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/compare/diagnose.h"

namespace wavediff::oracle {
namespace {

// Far more than a step of the reference can cost: a waterfall loop repeats its body for each lane,
// and unoptimised code spills around everything.
uint64_t StepLimit(const Trial& trial) {
  constexpr uint64_t kStepsPerSourceStep = 1000;
  return kStepsPerSourceStep * trial.expected.steps +
         trial.inputs.wave_size * trial.program.code.size() + 200'000;
}

Judgement JudgeMismatch(const Trial& trial, Mismatch mismatch,
                        const std::function<void(const Symptom&, Judgement&)>& explain) {
  Judgement judgement{
      .verdict = mismatch.verdict,
      .rule = mismatch.rule,
      .line = mismatch.line != 0 ? mismatch.line : LineAt(trial.program, mismatch.address),
      .detail = mismatch.text,
      .culprit = mismatch.address,
      .symptom = mismatch.address,
      .lanes = {trial.expected.waves[mismatch.wave].launched, mismatch.wrong,
                std::move(mismatch.lanes), trial.inputs.wave_size}};
  if (trial.expected.waves.size() > 1) judgement.detail += fmt::format(" (wave {})", mismatch.wave);
  const size_t end_of_symptom = judgement.detail.size();
  explain(
      {mismatch.wave, LaneMask::Lane(mismatch.wrong.First()), mismatch.address, mismatch.output},
      judgement);
  // A cure at the same instruction shows its masks already.
  if (mismatch.exec && (judgement.is_unexplained || judgement.culprit != mismatch.address)) {
    judgement.detail.insert(end_of_symptom,
                            (mismatch.address ? "\nat " + Quoted(trial, *mismatch.address) : "") +
                                MaskRows(trial.inputs.wave_size, *mismatch.exec, *mismatch.needed,
                                         mismatch.wrong.First()));
  }
  if (judgement.line == 0) judgement.line = LineAt(trial.program, judgement.culprit);
  if (mismatch.in_divergent_derivative) {
    judgement.detail +=
        "\nnote: this rests on derivatives in quad-uniform flow, which AMD's compilers promise "
        "beyond core Vulkan";
  } else if (trial.expected.rests_on_reconvergence) {
    judgement.detail +=
        "\nnote: the shader relies on lanes running together in or after divergent flow, which "
        "AMD's compilers promise beyond core Vulkan";
  }
  return judgement;
}

Judgement Undecided(const Expectation& expected, std::string_view consequence) {
  Judgement judgement{.verdict = Verdict::kInconclusive,
                      .line = expected.first_undefined_line,
                      .detail = std::string(consequence)};
  if (!expected.first_undefined.empty()) judgement.detail += ": " + expected.first_undefined;
  return judgement;
}

// The sides do not differ, but agreement on nothing is no agreement.
Judgement JudgeLikeness(const Expectation& expected) {
  const WordCount words = CountWords(expected);
  if (words.pinned > 0) return {};
  const auto any_lane = [&](LaneMask ExpectedWave::* lanes) {
    return std::ranges::any_of(expected.waves,
                               [&](const ExpectedWave& wave) { return (wave.*lanes).Any(); });
  };
  if (words.written > 0 || any_lane(&ExpectedWave::undecided)) {
    return Undecided(expected, "no result is defined closely enough to compare");
  }
  return {
      .verdict = Verdict::kInconclusive,
      .detail = fmt::format(
          "nothing was compared: with these inputs the shader {}; --buffer or a case header can "
          "supply other inputs (docs/case-format.md)",
          any_lane(&ExpectedWave::survivors) ? "writes no output and no buffer"
                                             : "discards every pixel and writes no buffer")};
}

Judgement JudgeAlarm(const Trial& trial, const Alarm& alarm) {
  const std::vector<ExpectedWave>& waves = trial.expected.waves;
  const uint32_t line = LineAt(trial.program, alarm.address);
  return {.verdict = alarm.verdict,
          .suspect = alarm.suspect,
          .rule = alarm.rule,
          .line = line != 0 ? line : LineAt(trial.program, alarm.cause),
          .detail = alarm.text,
          .culprit = alarm.cause.value_or(alarm.address),
          .witness = alarm.cause ? std::optional(alarm.address) : std::nullopt,
          .symptom = alarm.address,
          .lanes = {.live = alarm.wave < waves.size() ? waves[alarm.wave].launched : LaneMask(),
                    .wrong = alarm.lanes,
                    .wave_size = trial.inputs.wave_size}};
}

}  // namespace

Definedness DefinednessOf(const Expectation& expected) {
  const WordCount words = CountWords(expected);
  const bool pins_anything =
      words.written > 0 ? words.pinned > 0
                        : std::ranges::any_of(expected.waves, [](const ExpectedWave& wave) {
                            return (wave.launched & ~wave.undecided).Any();
                          });
  if (!expected.inconclusive.empty() || !pins_anything) return Definedness::kNone;
  if (expected.may_misbehave) return Definedness::kMayMisbehave;
  return expected.first_undefined.empty() ? Definedness::kWhole : Definedness::kSomeValuesUndefined;
}

uint32_t LineAt(const isa::Program& program, std::optional<isa::ByteOffset> address) {
  if (!address) return 0;
  const auto after =
      std::ranges::upper_bound(program.lines, *address, {}, &isa::LineEntry::address);
  return after == program.lines.begin() ? 0 : std::prev(after)->line;
}

Judgement Compare(const Trial& trial, Machine& machine, RunOptions options, Waste* waste) {
  const Expectation& expected = trial.expected;
  if (!expected.inconclusive.empty())
    return {.verdict = Verdict::kInconclusive,
            .line = expected.inconclusive_line,
            .detail = expected.inconclusive};

  options.max_steps = StepLimit(trial);
  Observation first = machine.Run(trial.inputs, options);
  if (waste != nullptr) *waste = first.waste;
  options.checks_alu_hazards = false;
  if (first.alarm && first.alarm->let_run_finish) {
    if (!FindMismatch(SidesOf(trial, first))) return JudgeAlarm(trial, *first.alarm);
    first.alarm.reset();
  }
  if (first.alarm) {
    const Verdict verdict = first.alarm->verdict;
    // A wild access or an endless loop is only a symptom. Any other alarm names a broken rule.
    if (verdict != Verdict::kBadAccess && verdict != Verdict::kHang)
      return JudgeAlarm(trial, *first.alarm);
    if (expected.may_misbehave) {
      return Undecided(expected, "the shader may fault or never end");
    }
  } else if (!FindMismatch(SidesOf(trial, first))) {
    return JudgeLikeness(expected);
  }

  options.explain = &expected;
  options.records_history = true;
  options.count_waste = false;
  options.trace = nullptr;
  Observation recorded = machine.Run(trial.inputs, options);
  const auto explain = [&](const Symptom& symptom, Judgement& judgement) {
    Diagnose(trial, machine, options, std::move(recorded), symptom, judgement);
  };
  if (const std::optional<Alarm>& alarm = first.alarm) {
    Judgement judgement = JudgeAlarm(trial, *alarm);
    const LaneMask lanes = alarm->lanes.Any() ? alarm->lanes : judgement.lanes.live;
    explain({alarm->wave, lanes, alarm->address}, judgement);
    return judgement;
  }
  if (std::optional<Mismatch> mismatch =
          recorded.alarm ? std::nullopt : FindMismatch(SidesOf(trial, recorded)))
    return JudgeMismatch(trial, *std::move(mismatch), explain);
  return {.verdict = Verdict::kUnsupported,
          .detail = "a bug in wavediff: two runs of its machine gave different values"};
}

}  // namespace wavediff::oracle
