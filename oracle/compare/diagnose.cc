#include "oracle/compare/diagnose.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "oracle/explain/cures.h"

namespace wavediff::oracle {
namespace {

constexpr size_t kMostSources = 4;

// What is expected of one lane, with all else left open.
Expectation OfOneLane(Expectation expected, uint32_t wave, int lane) {
  for (uint32_t i = 0; i < expected.waves.size(); ++i)
    expected.waves[i].undecided |= i == wave ? ~LaneMask::Lane(lane) : ~LaneMask();
  for (std::vector<ExpectedMemoryWord>& buffer : expected.buffers) {
    for (ExpectedMemoryWord& word : buffer) {
      if (!word.written || word.wave != wave || word.lane != lane) word.value = {};
    }
  }
  return expected;
}

// Any run that ends is less wrong than one that an alarm stops, and that the less, the later.
uint64_t Wrongness(const Sides& sides) {
  if (sides.actual.alarm) {
    const bool is_endless = sides.actual.alarm->verdict == Verdict::kHang;
    return (uint64_t{1} << 62) - (is_endless ? 0 : sides.actual.steps);
  }
  const uint64_t count = CountWrongResults(sides);
  return count != 0 ? count + 1 : FindMismatch(sides) ? 1 : 0;
}

// A cure takes about as many steps as correct code. Most attempts at an endless loop do not end.
uint64_t StepLimit(const Expectation& expected, uint64_t steps) {
  return std::max(3 * steps, 30 * expected.steps) + 5000;
}

class Controls {
 public:
  Controls(const Trial& trial, Machine& machine, RunOptions options)
      : trial_(trial), machine_(machine), options_(std::move(options)) {
    options_.records_history = false;
    if (trial.make_controls) controls_ = trial.make_controls();
    std::erase_if(controls_, [](const Control& control) {
      return !control.expected.inconclusive.empty() || control.expected.may_misbehave;
    });
    plain_.reserve(controls_.size());
    for (const Control& control : controls_) plain_.push_back(Run(control, nullptr).value_or(0));
  }

  // It must spoil no run that was right, and help some of those that were not.
  bool Bear(const Experiment& experiment) {
    int helped = 0;
    int failed = 0;
    for (size_t i = 0; i < controls_.size(); ++i) {
      const std::optional<uint64_t> now = Run(controls_[i], &experiment);
      if (!now) continue;
      if (plain_[i] == 0 && *now != 0) return false;
      if (plain_[i] != 0) ++(*now < plain_[i] ? helped : failed);
    }
    return failed <= 2 * helped + 1;
  }

 private:
  // Nothing if only one lane's results count.
  std::optional<uint64_t> Run(const Control& control, const Experiment* experiment) {
    options_.explain = experiment != nullptr ? &control.expected : nullptr;
    options_.experiment = experiment;
    options_.max_steps = std::max(options_.max_steps, StepLimit(control.expected, 0));
    const Observation seen = machine_.Run(control.inputs, options_);
    if (seen.followed_one_lane) return std::nullopt;
    return Wrongness({trial_.module, trial_.program, control.inputs, control.expected, seen});
  }

  const Trial& trial_;
  Machine& machine_;
  RunOptions options_;
  std::vector<Control> controls_;
  std::vector<uint64_t> plain_;  // How wrong each is with no experiment.
};

void DescribeCure(const Trial& trial, const Cure& cure, Judgement& judgement) {
  const ExperimentKind& kind = *cure.experiment.kind;
  const isa::ByteOffset site = cure.experiment.sites.front();
  judgement.suspect = kind.suspect;
  judgement.rule = kind.rule;
  judgement.culprit = site;
  judgement.witness = cure.witness;
  if (kind.blames_witness && cure.witness) std::swap(judgement.culprit, judgement.witness);
  if (cure.came_through_quad && kind.AddsLanes() && judgement.verdict == Verdict::kOutputMismatch)
    judgement.verdict = Verdict::kDerivativeMismatch;

  const LaneMask nearby = cure.lanes & LaneMask::Lane(cure.experiment.lane).WholeQuads();
  const int lane = cure.lanes.Has(cure.experiment.lane)
                       ? cure.experiment.lane
                       : (nearby.Any() ? nearby : cure.lanes).First();
  std::string& detail = judgement.detail;
  detail += "\n" + fmt::format(fmt::runtime(kind.story), lane, Quoted(trial, site),
                               cure.witness ? Quoted(trial, *cure.witness) : "the launch");
  if (const uint32_t line = LineAt(trial.program, judgement.culprit);
      line != 0 && line != judgement.line)
    detail += fmt::format(" (line {})", line);
  if (kind.change <= ExperimentKind::kDropsLanes) {
    detail += MaskRows(trial.inputs.wave_size, cure.exec, cure.exec ^ cure.lanes, lane);
    if (cure.witness) {
      detail += fmt::format("\nit was turned {} by {}", cure.exec.Has(lane) ? "on" : "off",
                            Quoted(trial, *cure.witness));
    }
  }
  judgement.cured_sites = cure.experiment.sites.size();
  const size_t others = judgement.cured_sites - 1;
  judgement.has_second_cause = cure.wrongness_left != 0;
  detail += fmt::format(
      "\nconfirmed: {}{}, {}", kind.remedy,
      others == 0 ? "" : fmt::format(" (and so at {})", base::Counted(others, "other instruction")),
      cure.is_for_one_lane ? fmt::format("the results of lane {} are right", cure.experiment.lane)
      : judgement.has_second_cause
          ? "half or more of the wrong results become right; the rest have another cause"
          : "every result is right");
}

void DescribeSources(const Trial& trial, const History& history, const Symptom& symptom,
                     Judgement& judgement) {
  judgement.is_unexplained = true;
  judgement.suspect = Suspect::kOther;
  const bool is_value = judgement.verdict != Verdict::kExecMaskMismatch;
  std::vector<isa::ByteOffset>& sources = judgement.sources;
  for (const auto& [event, lanes, is_whole] :
       Ancestors(history, symptom, {.follows_paths = !is_value})) {
    const bool wrote = !event->is_masked || (event->exec & lanes).Any();
    if (wrote && !event->carries && !event->writes.empty() && sources.size() < kMostSources &&
        std::ranges::count(sources, event->address) == 0)
      sources.push_back(event->address);
  }
  if (!sources.empty()) {
    judgement.culprit = sources.front();
    judgement.detail += fmt::format("\nthe last to compute something for {} was {}",
                                    is_value ? "it" : "its path", Quoted(trial, sources.front()));
  }
  if (trial.seeks_cause) judgement.detail += "\nno experiment on the machine cures it";
}

}  // namespace

std::string Quoted(const Trial& trial, isa::ByteOffset address) {
  return fmt::format("{:#06x} `{}`", isa::Bytes(address), trial.quote(address));
}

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

void Diagnose(const Trial& trial, Machine& machine, RunOptions options, Observation failure,
              const Symptom& symptom, Judgement& judgement) {
  const bool was_endless = failure.alarm && failure.alarm->verdict == Verdict::kHang;
  options.max_steps = StepLimit(trial.expected, was_endless ? 0 : failure.steps);
  std::optional<Expectation> of_lane;
  const auto attempt = [&](const Experiment& experiment, bool records_history) {
    options.experiment = &experiment;
    options.records_history = records_history;
    Observation seen = machine.Run(trial.inputs, options);
    History history = std::exchange(seen.history, {});
    uint64_t wrongness = Wrongness(SidesOf(trial, seen));
    if (seen.followed_one_lane && !seen.alarm && wrongness != 0) {
      if (!of_lane) of_lane = OfOneLane(trial.expected, experiment.wave, experiment.lane);
      const auto is_right = [&](const Observation& run) {
        return Wrongness({trial.module, trial.program, trial.inputs, *of_lane, run}) == 0;
      };
      if (is_right(seen) && !is_right(failure))
        return Attempt{0, seen.steps, true, std::move(history)};
    }
    return Attempt{wrongness, seen.steps, false, std::move(history)};
  };
  std::optional<Controls> controls;
  const auto holds_elsewhere = [&](const Experiment& experiment) {
    if (!controls) controls.emplace(trial, machine, options);
    return controls->Bear(experiment);
  };
  Attempt first = {.history = std::exchange(failure.history, {}),
                   .was_stopped = failure.alarm.has_value()};
  first.wrongness = Wrongness(SidesOf(trial, failure));
  if (const auto cure =
          trial.seeks_cause ? SeekCure(first, symptom, attempt, holds_elsewhere) : std::nullopt) {
    DescribeCure(trial, *cure, judgement);
  } else {
    DescribeSources(trial, first.history, symptom, judgement);
  }
}

}  // namespace wavediff::oracle
