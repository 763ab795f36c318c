#include "oracle/reference/reference.h"

#include <xmmintrin.h>

#include <algorithm>
#include <vector>

#include "oracle/reference/translator.h"
#include "oracle/reference/wave.h"

namespace wavediff::oracle {
namespace {

using reference::Progress;
using reference::Wave;
using reference::World;

constexpr int kMaxRuns = 8;
// Waves that meet at barriers advance together, so they share this many step limits.
constexpr uint64_t kStepLimitsPerGroup = 4;
constexpr uint64_t kMaxWaves = 1 << 20;
constexpr uint64_t kMaxRegisterBytes = 256 << 20;

// While it lasts, the host can be made to flush denormal results to zero, as the chips do.
class FlushMode {
 public:
  explicit FlushMode(bool flush) : saved_(_MM_GET_FLUSH_ZERO_MODE()) {
    _MM_SET_FLUSH_ZERO_MODE(flush ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
  }
  FlushMode(const FlushMode&) = delete;
  FlushMode& operator=(const FlushMode&) = delete;
  ~FlushMode() { _MM_SET_FLUSH_ZERO_MODE(saved_); }

 private:
  uint32_t saved_;
};

// Always false.
bool Abandon(const World& world, std::string_view why) {
  world.expectation.inconclusive = why;
  world.expectation.may_misbehave = true;
  return false;
}

// Runs each wave up to the next barrier, again and again. False if the run is abandoned.
bool RunTogether(const World& world, std::vector<Wave>& waves) {
  std::vector<Wave*> running;
  running.reserve(waves.size());
  for (Wave& wave : waves) running.push_back(&wave);
  while (!running.empty()) {
    std::vector<Wave*> waiting;
    for (Wave* wave : running) {
      const Progress progress = wave->Run();
      if (progress == Progress::kAbandoned) return false;
      if (progress == Progress::kAtBarrier) waiting.push_back(wave);
    }
    const bool all_arrived =
        waiting.size() == waves.size() && std::ranges::all_of(waiting, [&](const Wave* wave) {
          return wave->position() == waves[0].position();
        });
    if (!waiting.empty() && !all_arrived && !world.options.best_guess) {
      return Abandon(world, "not every wave of the workgroup reaches the same barrier");
    }
    uint64_t steps = 0;
    for (const Wave& wave : waves) steps += wave.steps();
    if (steps / kStepLimitsPerGroup > world.options.max_steps) {
      return Abandon(world, "the workgroup runs too many steps");
    }
    const bool fenced = std::ranges::none_of(waves, &Wave::HasUnfencedWrites);
    for (Wave* wave : waiting) wave->PassBarrier(fenced);
    running = std::move(waiting);
  }
  return true;
}

// `waves` has a whole workgroup's if there are barriers, and otherwise one that serves for all.
void RunWaves(const World& world, std::vector<Wave>& waves) {
  const uint32_t per_group =
      reference::WavesPerGroup(world.program.module->interface(), world.inputs.wave_size);
  for (uint32_t index = 0; index < world.expectation.waves.size();) {
    if (index % per_group == 0) world.memory.StartWorkgroup();
    for (Wave& wave : waves) {
      wave.Start(index / per_group, index);
      ++index;
    }
    if (world.program.has_barrier ? !RunTogether(world, waves)
                                  : waves[0].Run() == Progress::kAbandoned) {
      return;
    }
  }
}

}  // namespace

Reference::Reference(const shader::Module& module)
    : program_(std::make_unique<reference::Program>(reference::Translate(module))) {}
Reference::Reference(Reference&&) noexcept = default;
Reference& Reference::operator=(Reference&&) noexcept = default;
Reference::~Reference() = default;

Expectation Reference::Run(const shader::Inputs& inputs, const ReferenceOptions& options) const {
  const shader::Interface& interface = program_->module->interface();
  const uint64_t wave_count = reference::WaveCount(interface, inputs);
  const uint64_t at_once =
      program_->has_barrier ? reference::WavesPerGroup(interface, inputs.wave_size) : 1;
  Expectation expectation;
  if (wave_count > kMaxWaves ||
      at_once * program_->registers * sizeof(reference::Value) > kMaxRegisterBytes) {
    expectation.inconclusive = "the run is too large for the reference";
    return expectation;
  }
  const FlushMode flush_mode(options.best_guess);
  reference::Memory memory(*program_, inputs.resources, !options.best_guess);
  const reference::Textures textures(*program_, inputs.resources);
  const World world{*program_, inputs, options, memory, textures, expectation};
  std::vector<Wave> waves;
  waves.reserve(at_once);
  for (uint64_t n = 0; n < at_once; ++n) waves.emplace_back(world);

  int runs = 0;
  do {
    expectation = {};
    expectation.waves.resize(wave_count);
    memory.Restart();
    RunWaves(world, waves);
    if (memory.NeedsRerun() && ++runs == kMaxRuns)
      expectation.inconclusive = "the shader has data races";
  } while (memory.NeedsRerun() && expectation.inconclusive.empty());
  memory.Finish(expectation);
  return expectation;
}

}  // namespace wavediff::oracle
