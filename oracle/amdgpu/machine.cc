#include "oracle/amdgpu/machine.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/random.h"
#include "oracle/amdgpu/barriers.h"
#include "oracle/amdgpu/caches.h"
#include "oracle/amdgpu/launch.h"
#include "oracle/amdgpu/legality.h"
#include "oracle/amdgpu/liberties.h"
#include "oracle/amdgpu/sequencer.h"
#include "oracle/amdgpu/tracer.h"
#include "oracle/amdgpu/waste.h"

namespace wavediff::oracle::amdgpu {
namespace {

using Watchers = std::vector<std::unique_ptr<Watcher>>;

constexpr uint64_t kMaxWaves = 1 << 20;

// 0 to count - 1 in a seeded order.
void Shuffle(std::vector<uint32_t>& order, uint32_t count, base::Random& random) {
  order.resize(count);
  std::iota(order.begin(), order.end(), 0);
  for (uint32_t i = count; i > 1; --i) std::swap(order[i - 1], order[random.Below(i)]);
}

Alarm NotModelled(std::string_view feature) {
  return {.verdict = Verdict::kUnsupported,
          .rule = "not-modelled",
          .text = "the GCN machine does not model " + std::string(feature)};
}

Watchers MakeWatchers(Context& context) {
  Watchers watchers;
  // Those that raise alarms come first, so that the others see no step that raised one.
  const bool has_barrier =
      std::ranges::count(
          context.code.steps(),
          context.chip().has_split_barrier ? Opcode::s_barrier_wait : Opcode::s_barrier,
          &Step::opcode) != 0;
  if (has_barrier && WavesPerGroup(context.code.program()) > 1) {
    watchers.push_back(MakeBarrierChecker(context));
  }
  if (!context.inputs.memory_order.ranges.empty()) watchers.push_back(MakeCacheChecker(context));
  if (context.options.seeks_liberties) watchers.push_back(MakeLibertyFinder(context));
  if (context.options.trace) watchers.push_back(MakeTracer(context));
  if (context.options.count_waste) watchers.push_back(MakeWasteCounter(context));
  context.keeps_touches = !watchers.empty() || context.options.explain != nullptr;
  return watchers;
}

class GcnMachine : public Machine {
 public:
  GcnMachine(const isa::Program& program, ExperimenterMaker make_experimenter, Rules rules)
      : program_(program),
        make_experimenter_(make_experimenter),
        code_(program, std::move(rules)),
        refusal_(FindInvalidCode(code_)) {
    if (!refusal_ && !Mode{program.gcn.float_mode}.IsModelled())
      refusal_ = NotModelled("this rounding mode");
    if (!refusal_) waves_.resize(WavesPerGroup(program));
  }

  Observation Run(const shader::Inputs& inputs, const RunOptions& options) override {
    Observation observation;
    Context context = {code_,
                       inputs,
                       options,
                       observation,
                       AddressSpace(program_, inputs, observation.buffers, options.garbage_seed),
                       {},
                       {}};
    const uint64_t groups = GroupCount(program_, inputs);
    observation.alarm =
        groups * waves_.size() > kMaxWaves ? NotModelled("so many waves") : refusal_;
    if (observation.alarm) return observation;

    observation.waves.resize(groups * waves_.size());
    const Watchers watchers = MakeWatchers(context);
    const bool explains = options.explain != nullptr && make_experimenter_ != nullptr;
    const auto experimenter = explains ? make_experimenter_(context) : nullptr;
    context.experimenter = experimenter.get();
    base::Random random(options.garbage_seed);
    std::vector<uint32_t> order;
    Shuffle(order, groups, random);
    try {
      for (const uint32_t group : order) RunGroup(context, group, watchers, random);
    } catch (Alarm& alarm) {
      alarm.wave = running_->index;
      observation.steps += running_->steps;
      observation.alarm = std::move(alarm);
    }
    for (const auto& watcher : watchers) watcher->Finish();
    const bool finished = !observation.alarm;
    if (context.broken_guard && (finished || observation.alarm->verdict == Verdict::kUnsupported)) {
      observation.alarm = AlarmOf(code_, *context.broken_guard);
      observation.alarm->let_run_finish = finished;
    }
    return observation;
  }

 private:
  // Each wave in turn runs as far as it can, so one that passes a missing barrier gets far ahead.
  void RunGroup(Context& context, uint32_t group, const Watchers& watchers, base::Random& random) {
    context.lds.resize((program_.gcn.lds_bytes + 3) / 4);
    FillWithGarbage(context.lds.data(), context.lds.size(), random.Next());
    for (uint32_t slot = 0; slot < waves_.size(); ++slot) {
      Wave& wave = waves_[slot];
      wave.slot = slot;
      wave.index = group * waves_.size() + slot;
      Launch(context, wave);
      context.observation.waves[wave.index].survivors = wave.launched;
      for (const auto& watcher : watchers) watcher->Launched(wave);
      if (context.experimenter != nullptr) context.experimenter->Launched(wave);
    }
    const auto has_ended = [](const Wave& wave) { return wave.status == WaveStatus::kEnded; };
    while (!std::ranges::all_of(waves_, has_ended)) {
      Shuffle(slot_order_, waves_.size(), random);
      for (const uint32_t slot : slot_order_) {
        running_ = &waves_[slot];
        if (has_ended(*running_)) continue;
        running_->status = WaveStatus::kRunning;
        running_->has_signalled = false;
        RunWave(context, *running_, watchers);
        if (has_ended(*running_)) context.observation.steps += running_->steps;
      }
      for (const auto& watcher : watchers) watcher->BarrierReleased(waves_);
    }
  }

  const isa::Program& program_;
  ExperimenterMaker make_experimenter_;
  Code code_;
  std::optional<Alarm> refusal_;  // Why no wave can be started.
  std::vector<Wave> waves_;
  std::vector<uint32_t> slot_order_;
  Wave* running_ = nullptr;
};

}  // namespace

std::unique_ptr<Machine> MakeMachine(const isa::Program& program,
                                     ExperimenterMaker make_experimenter,
                                     Rules (*rules_of)(const isa::Chip&)) {
  return std::make_unique<GcnMachine>(program, make_experimenter, rules_of(*program.chip));
}

}  // namespace wavediff::oracle::amdgpu
