#include "oracle/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>

namespace wavediff::oracle {
namespace {

// Far more than a step of the reference can cost: a waterfall loop repeats its body for each lane,
// and unoptimised code spills around everything.
uint64_t StepLimit(const Trial& trial) {
  constexpr uint64_t kStepsPerSourceStep = 1000;
  return kStepsPerSourceStep * trial.expected.steps +
         trial.inputs.wave_size * trial.program.code.size() + 200'000;
}

// The checks that lie nearer to a cause come first.
std::optional<Mismatch> FindMismatch(const Trial& trial, const Observation& actual) {
  const Sides sides{trial.module, trial.program, trial.inputs, trial.expected, actual};
  for (const auto find : {FindDerivativeMismatch, FindSideEffectMismatch, FindHelperStore,
                          FindSurvivorMismatch, FindOutputMismatch}) {
    for (uint32_t wave = 0; wave < trial.expected.waves.size(); ++wave) {
      if (std::optional<Mismatch> mismatch = find(sides, wave)) return mismatch;
    }
  }
  return FindMemoryMismatch(sides);
}

// The row of up to four quads that holds `lane`.
std::string MaskRows(int wave_size, LaneMask exec, LaneMask needed, int lane) {
  const int width = std::min(wave_size, 16);
  const int first = std::min(lane, wave_size - 1) / width * width;
  const auto row = [&](LaneMask mask) {
    std::string text;
    for (int i = first; i < first + width; ++i) {
      if (i > first && i % shader::kQuadSize == 0) text += "  ";
      text += mask.Has(i) ? 'X' : '.';
    }
    return text;
  };
  return fmt::format("\n  exec   {}   (lanes {} to {})\n  needed {}", row(exec), first,
                     first + width - 1, row(needed));
}

std::string Quoted(const Trial& trial, isa::ByteOffset address) {
  return fmt::format("{:#06x} `{}`", isa::Bytes(address), trial.quote(address));
}

void ExplainByClue(const Trial& trial, const Clue& clue, Judgement& judgement) {
  judgement.suspect = clue.suspect;
  judgement.rule = clue.rule;
  judgement.culprit = clue.address;
  if (clue.through_quad_neighbour && judgement.verdict == Verdict::kOutputMismatch) {
    judgement.verdict = Verdict::kDerivativeMismatch;
  }
  judgement.detail += "\n" + clue.text;
  if (const uint32_t line = LineAt(trial.program, clue.address);
      line != 0 && line != judgement.line) {
    judgement.detail += fmt::format(" (line {})", line);
  }
  if (clue.needed.Any()) {
    const LaneMask differing = clue.exec ^ clue.needed;
    const LaneMask nearby =
        differing &
        LaneMask::Lane(judgement.lanes.wrong.First() % shader::kMaxWaveSize).WholeQuads();
    judgement.detail += MaskRows(trial.inputs.wave_size, clue.exec, clue.needed,
                                 (nearby.Any() ? nearby : differing).First());
  }
}

// A store that never ran leaves no provenance, but what decided its lane's path does. For a word
// that several lanes write, that may be any lane.
std::optional<uint32_t> ClueOfPaths(const ActualWave& wave, const Mismatch& mismatch) {
  if (mismatch.verdict != Verdict::kExecMaskMismatch && !mismatch.is_in_memory) return std::nullopt;
  const auto own = ProvenanceOf(wave.survivor_provenance, mismatch.wrong.First());
  if (own && own->clue) return own->clue;
  for (const Provenance& other : wave.survivor_provenance) {
    if (other.clue && mismatch.is_in_memory) return other.clue;
  }
  return std::nullopt;
}

// `steps` is what the unchanged code took.
std::optional<Clue> ClueOfRepair(const Trial& trial, Machine& machine, RunOptions options,
                                 uint64_t steps) {
  constexpr uint64_t kMostSteps = 5'000'000;  // For all the repairs together.
  uint64_t spent = 0;
  options.explain = nullptr;
  options.max_steps = 2 * steps;
  return machine.TryRepairs([&](Machine& repaired) {
    if (spent > kMostSteps) return false;
    const Observation seen = repaired.Run(trial.inputs, options);
    spent += seen.steps;
    return !seen.alarm && !FindMismatch(trial, seen);
  });
}

Judgement JudgeMismatch(const Trial& trial, const Observation& actual, Mismatch mismatch,
                        const std::function<std::optional<Clue>()>& repair) {
  Judgement judgement{
      .verdict = mismatch.verdict,
      .suspect = mismatch.suspect,
      .rule = mismatch.rule,
      .line = mismatch.line != 0 ? mismatch.line : LineAt(trial.program, mismatch.address),
      .detail = mismatch.text,
      .culprit = mismatch.address,
      .symptom = mismatch.address,
      .lanes = {trial.expected.waves[mismatch.wave].launched, mismatch.wrong,
                std::move(mismatch.lanes), trial.inputs.wave_size}};
  if (trial.expected.waves.size() > 1) judgement.detail += fmt::format(" (wave {})", mismatch.wave);
  Provenance provenance = mismatch.provenance.value_or(Provenance());
  if (!provenance.clue) provenance.clue = ClueOfPaths(actual.waves[mismatch.wave], mismatch);
  const std::optional<Clue> clue = provenance.clue ? actual.clues[*provenance.clue] : repair();
  judgement.is_unexplained = !clue;
  // A clue about the same instruction shows its masks already.
  if (mismatch.exec && (!clue || clue->address != mismatch.address)) {
    if (mismatch.address) judgement.detail += "\nat " + Quoted(trial, *mismatch.address);
    judgement.detail +=
        MaskRows(trial.inputs.wave_size, *mismatch.exec, *mismatch.needed, mismatch.wrong.First());
  }
  if (clue) {
    ExplainByClue(trial, *clue, judgement);
  } else if (provenance.writer) {
    judgement.culprit = provenance.writer;
    judgement.detail +=
        fmt::format("\n{} was last written by {}", mismatch.exec ? "the mask" : "the value",
                    Quoted(trial, *provenance.writer));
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
  return {.verdict = Verdict::kInconclusive,
          .detail = fmt::format(
              "nothing was compared: with these inputs the shader {}; a case header can supply "
              "other inputs (docs/case-format.md)",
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
    return {.verdict = Verdict::kInconclusive, .detail = expected.inconclusive};

  options.max_steps = StepLimit(trial);
  Observation first = machine.Run(trial.inputs, options);
  if (waste != nullptr) *waste = first.waste;
  options.checks_alu_hazards = false;
  if (first.alarm && first.alarm->let_run_finish) {
    if (!FindMismatch(trial, first)) return JudgeAlarm(trial, *first.alarm);
    first.alarm.reset();
  }
  if (first.alarm) {
    const Verdict verdict = first.alarm->verdict;
    if (verdict == Verdict::kUnsupported) return JudgeAlarm(trial, *first.alarm);
    if (expected.may_misbehave && (verdict == Verdict::kBadAccess || verdict == Verdict::kHang)) {
      return Undecided(expected, "the shader may fault or never end");
    }
  } else if (!FindMismatch(trial, first)) {
    return JudgeLikeness(expected);
  }

  options.explain = &expected;
  options.trace = nullptr;
  const Observation explained = machine.Run(trial.inputs, options);
  if (first.alarm) return JudgeAlarm(trial, explained.alarm.value_or(*first.alarm));
  std::optional<Mismatch> mismatch =
      explained.alarm ? std::nullopt : FindMismatch(trial, explained);
  if (mismatch) {
    return JudgeMismatch(trial, explained, *std::move(mismatch),
                         [&] { return ClueOfRepair(trial, machine, options, first.steps); });
  }
  return {.verdict = Verdict::kUnsupported,
          .detail = "a bug in wavediff: two runs of its machine gave different values"};
}

}  // namespace wavediff::oracle
