#include "oracle/explain/amdgpu/explainer.h"

#include <deque>

#include "oracle/amdgpu/machine.h"
#include "oracle/explain/amdgpu/events.h"
#include "oracle/explain/amdgpu/experiments.h"

namespace wavediff::oracle::amdgpu {
namespace {

class Explainer final : public Experimenter {
 public:
  explicit Explainer(Context& context)
      : context_(context),
        experiment_(context.options.experiment),
        is_site_(context.code.steps().size()) {
    if (experiment_ == nullptr) return;
    for (const isa::ByteOffset site : experiment_->sites)
      is_site_[context.code.StepAt(isa::Bytes(site)).value_or(0)] = true;
  }

  void Launched(const Wave& wave) override {
    const std::vector<ExpectedWave>& expected = context_.options.explain->waves;
    LaneMask killed;
    if (wave.index < expected.size()) {
      const ExpectedWave& known = expected[wave.index];
      killed = (known.launched & ~known.survivors) | known.undecided;
    }
    if (wave.slot == 0) waves_.clear();
    waves_.emplace_back(Facts(context_.code, wave, killed), Workbench{.exec = wave.exec()});
  }

  void Run(Wave& wave, const Step& step, const StepRunner& plain) override {
    auto& [facts, bench] = waves_[wave.slot];
    facts.Before(wave, step);
    const StepRunner by_lanes = [&](const Step& changed) { RunByLanes(wave, changed, plain); };
    const Scene scene = {context_, context_.code, facts, wave, step, bench, by_lanes};
    History& history = context_.observation.history;
    const bool records = context_.options.records_history && history.size() < kMostEvents;
    if (records) history.push_back(Record(scene));
    if (experiment_ != nullptr) {
      RunExperiment(scene);
    } else {
      plain(step);
    }
    if (records) AddTouches(context_, wave, step, history.back());
    const bool was_in_whole_wave = facts.outer_exec().has_value();
    facts.After(wave, step);
    if (records && (was_in_whole_wave || facts.outer_exec())) history.back().steers = false;
    if (experiment_ != nullptr && step.Writes(kExecRegisters) && !facts.outer_exec())
      NoteNewExec(scene);
  }

 private:
  struct WaveState {
    Facts facts;
    Workbench bench;
  };

  static Event Record(const Scene& scene) {
    Event event = EventOf(scene.code, scene.facts, scene.wave, scene.step);
    for (const ExperimentRow& row : AllExperiments()) {
      if (const LaneMask lanes = row.offer(scene); lanes.Any())
        event.offers.push_back({&row, lanes, row.witness ? row.witness(scene) : std::nullopt});
    }
    return event;
  }

  void RunByLanes(Wave& wave, const Step& step, const StepRunner& plain) {
    auto& [facts, bench] = waves_[wave.slot];
    // A step may run once for each lane, and the search for a cure pays for all of those.
    const auto counted = [&](const Step& view) {
      ++context_.observation.steps;
      plain(view);
    };
    context_.observation.followed_one_lane |=
        bench.scalars.Run(wave, step, facts, experiment_->lane, std::cref(counted));
  }

  void RunExperiment(const Scene& scene) {
    PrepareStep(scene);
    const auto& row = static_cast<const ExperimentRow&>(*experiment_->kind);
    const LaneMask lanes = is_site_[scene.step.index] ? row.offer(scene) : LaneMask();
    if (lanes.Any()) return row.run(scene, lanes);
    scene.run(scene.step);
  }

  Context& context_;
  const Experiment* experiment_;
  std::vector<bool> is_site_;
  std::deque<WaveState> waves_;  // By slot.
};

std::unique_ptr<Experimenter> MakeExplainer(Context& context) {
  return std::make_unique<Explainer>(context);
}

}  // namespace

std::unique_ptr<Machine> MakeExplainingMachine(const isa::Program& program) {
  return MakeMachine(program, MakeExplainer);
}

}  // namespace wavediff::oracle::amdgpu
