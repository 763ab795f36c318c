#include "oracle/r600/machine.h"

#include <optional>
#include <utility>

#include "oracle/r600/rules.h"
#include "oracle/r600/watcher.h"

namespace wavediff::oracle::r600 {
namespace {

bool IsRegisterCopy(const hw::AluInstruction& alu) {
  const hw::AluSource& source = alu.src[0];
  return alu.op == AluOp::kMov && alu.write && !alu.clamp && !alu.dst_rel &&
         alu.omod == hw::OutputModifier::kNone && !source.neg && !source.abs && !source.rel &&
         (source.sel < hw::kGprCount || source.sel == hw::kSelPv || source.sel == hw::kSelPs);
}

Waste CountWaste(const hw::Code& code) {
  Waste waste;
  bool has_gradients = false;
  for (const hw::Step& step : code) {
    if (!step.bundles.empty() || !step.fetches.empty()) {
      waste.needless_wqm += step.cf.whole_quad_mode ? 1 : 0;
    }
    for (const hw::FetchInstruction& fetch : step.fetches) {
      has_gradients = has_gradients || ReadsNeighbours(fetch.op);
      waste.needless_wqm += fetch.whole_quad ? 1 : 0;
    }
    for (const hw::Bundle& bundle : step.bundles) {
      for (const hw::AluInstruction& alu : bundle.Instructions()) {
        if (!IsRegisterCopy(alu)) continue;
        const bool self = alu.src[0].sel == alu.dst_gpr && alu.src[0].chan == alu.dst_chan;
        ++(self ? waste.self_moves : waste.vector_copies);
      }
    }
  }
  if (has_gradients) waste.needless_wqm = 0;
  return waste;
}

Alarm AlarmOf(const hw::DecodeError& error) {
  return {.verdict = error.unknown ? Verdict::kUnsupported : Verdict::kInvalidCode,
          .rule = error.rule,
          .address = error.address,
          .text = error.text};
}

class R600Machine final : public Machine {
 public:
  R600Machine(const isa::Program& program, hw::Decoded decoded, WatcherMaker make_watcher)
      : program_(program, std::move(decoded.code)), make_watcher_(std::move(make_watcher)) {
    if (decoded.error) {
      alarm_ = AlarmOf(*decoded.error);
      return;
    }
    try {
      CheckProgram(program_);
    } catch (const Stop& stop) {
      alarm_ = stop.alarm;
    }
  }

  Observation Run(const shader::Inputs& inputs, const RunOptions& options) override {
    Observation observation{.alarm = alarm_, .buffers = inputs.resources.buffers};
    if (alarm_) return observation;
    if (options.count_waste) observation.waste = CountWaste(program_.code);
    const auto watcher =
        options.explain != nullptr && make_watcher_ ? make_watcher_(observation) : nullptr;
    Wave wave{program_, inputs, options, watcher.get()};
    for (uint32_t bank = 0; bank < wave.constant_banks.size(); ++bank) {
      wave.constant_banks[bank] =
          WordsOf(inputs.resources, BoundAt(program_.setup.constant_banks, bank));
    }
    const bool pixels = program_.program.stage == isa::HardwareStage::kPixel;
    observation.waves.resize(pixels ? inputs.fragment_waves.size() : inputs.vertex_waves.size());
    // Waves share nothing that they can write, so their order cannot matter.
    for (uint32_t index = 0; index < observation.waves.size() && !observation.alarm; ++index) {
      wave.result = &observation.waves[index];
      observation.alarm = RunWave(wave, index);
      observation.steps += wave.steps;
    }
    return observation;
  }

 private:
  std::optional<Alarm> RunWave(Wave& wave, uint32_t index) const {
    Launch(wave, index);
    if (wave.launched.None()) return std::nullopt;
    if (wave.watcher != nullptr) wave.watcher->OnLaunch(wave);
    try {
      RunControlFlow(wave);
    } catch (Stop& stop) {
      stop.alarm.wave = index;
      return std::move(stop.alarm);
    }
    return std::nullopt;
  }

  LoadedProgram program_;
  WatcherMaker make_watcher_;
  std::optional<Alarm> alarm_;
};

}  // namespace

std::unique_ptr<Machine> MakeMachine(const isa::Program& program, WatcherMaker make_watcher) {
  return std::make_unique<R600Machine>(program, hw::Decode(program.code, *program.chip),
                                       std::move(make_watcher));
}

}  // namespace wavediff::oracle::r600
