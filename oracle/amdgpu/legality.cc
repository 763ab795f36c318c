#include "oracle/amdgpu/legality.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/launch.h"

namespace wavediff::oracle::amdgpu {
namespace {

constexpr uint32_t kMaxUserSgprs = 16;
constexpr uint32_t kMaxWorkgroupSize = 1024;

struct Violation {
  std::string_view rule;
  std::string text;
};
using Finding = std::optional<Violation>;

Finding CheckPixelInputs(const isa::GcnSetup& setup) {
  constexpr uint32_t kBarycentrics = 0x7f;
  constexpr uint32_t kPerspective = 0xf;
  constexpr uint32_t kPositionW = 1 << 11;
  const uint32_t enabled = setup.ps_input_ena;
  if ((enabled & kBarycentrics) == 0) {
    return Violation{"pixel-inputs", "SPI_PS_INPUT_ENA enables no barycentrics: the chip hangs"};
  }
  if ((enabled & kPositionW) != 0 && (enabled & kPerspective) == 0) {
    return Violation{"pixel-inputs",
                     "SPI_PS_INPUT_ENA enables w without perspective barycentrics: the chip hangs"};
  }
  return std::nullopt;
}

Finding CheckSetup(const isa::Program& program) {
  const isa::Chip& chip = *program.chip;
  const isa::GcnSetup& setup = program.gcn;
  if (!program.target().Exists()) {
    return Violation{"wave-size",
                     fmt::format("the chip has no waves of {} lanes", program.wave_size)};
  }
  const auto [x, y, z] = program.workgroup_size;
  const struct {
    uint64_t wanted;
    uint64_t most;
    std::string_view what;
  } limits[] = {
      {setup.vgprs, static_cast<uint64_t>(chip.vgpr_count), "VGPRs"},
      // A count that is rounded up to the allocation unit may pass the last nameable SGPR.
      {setup.sgprs, kScalarRegisters, "SGPRs"},
      {setup.lds_bytes, static_cast<uint64_t>(chip.lds_bytes), "bytes of LDS"},
      {setup.scratch_bytes_per_lane,
       static_cast<uint64_t>(chip.max_scratch_bytes_per_wave / program.wave_size),
       "bytes of scratch for each lane"},
      {CountOf(setup.user_sgprs), kMaxUserSgprs, "user SGPRs"},
      {uint64_t{x} * y * z, kMaxWorkgroupSize, "invocations in a workgroup"},
      {setup.vgprs, VgprShare(program), "VGPRs for each wave of so large a workgroup"},
  };
  for (const auto& [wanted, most, what] : limits) {
    if (wanted <= most) continue;
    return Violation{
        "resource-count",
        fmt::format("the program asks for {} {}, and the chip has {}", wanted, what, most)};
  }
  return program.stage == isa::HardwareStage::kPixel ? CheckPixelInputs(setup) : std::nullopt;
}

bool IsSpecial(const isa::Chip& chip, Registers registers) {
  const auto within = [registers](Registers special) {
    return registers.first >= special.first && registers.end() <= special.end();
  };
  const Registers flat_scratch = {static_cast<uint16_t>(chip.sgpr_count), 2, false};
  return within(kVccRegisters) || within(kExecRegisters) || within(kM0Register) ||
         (chip.has_flat && within(flat_scratch));
}

Finding CheckRegisters(const Code& code, Registers registers) {
  const isa::GcnSetup& setup = code.program().gcn;
  const uint32_t allocated =
      registers.is_vector ? setup.vgprs : std::min<uint32_t>(setup.sgprs, code.chip().sgpr_count);
  if (registers.end() > allocated && (registers.is_vector || !IsSpecial(code.chip(), registers))) {
    return Violation{"register-not-allocated",
                     fmt::format("uses {}, but only {} {}GPRs are allocated", code.Name(registers),
                                 allocated, registers.is_vector ? 'V' : 'S')};
  }
  const int alignment = std::min<int>(registers.count, 4);
  if (!registers.is_vector && (registers.first & (alignment - 1)) != 0) {
    return Violation{"sgpr-alignment", fmt::format("uses {}, which must start at a multiple of {}",
                                                   code.Name(registers), alignment)};
  }
  return std::nullopt;
}

// A vector instruction has one bus for SGPRs and literals.
Finding CheckConstantBus(const isa::Chip& chip, const Step& step) {
  const Instruction& in = step.instruction;
  std::array<Operand, 5> on_bus;
  int count = 0;
  const Registers implied = step.reads[kImpliedSlot];
  if (implied.count != 0) on_bus[count++] = isa::gcn::S(implied.first);
  for (const Operand& source : in.src) {
    if (!source.IsSgpr() && !source.IsLiteral()) continue;
    if (in.opcode == Opcode::v_writelane_b32 && source.Is(Sgpr::kM0)) continue;
    const Operand value(source.kind, source.value);
    if (std::count(on_bus.begin(), on_bus.begin() + count, value) == 0) on_bus[count++] = value;
  }
  if (count <= chip.constant_bus_values) return std::nullopt;
  constexpr std::string_view kWords[] = {"none", "one", "two", "three", "four", "five"};
  return Violation{"constant-bus",
                   fmt::format("reads {} scalar values, but the constant bus carries only {}",
                               kWords[count], kWords[chip.constant_bus_values])};
}

Finding CheckVectorOperands(const isa::Chip& chip, const Step& step) {
  const Instruction& in = step.instruction;
  for (int slot = 0; slot < 3; ++slot) {
    const Type type = step.info->src[slot];
    if ((type == Type::kSgpr || type == Type::kMask) && in.src[slot].IsVgpr()) {
      return Violation{"operand-kind", "has a VGPR where a scalar must be"};
    }
  }
  const bool needs_vgpr = in.opcode == Opcode::v_swap_b32 || in.opcode == Opcode::v_movrels_b32 ||
                          in.opcode == Opcode::v_movrelsd_b32 || step.info->dst == Type::kSgpr ||
                          (step.unit == Unit::kInterpolator && !in.src[0].IsNone());
  if (needs_vgpr && !in.src[0].IsVgpr()) {
    return Violation{"operand-kind", "has a scalar where a VGPR must be"};
  }
  return CheckConstantBus(chip, step);
}

Finding CheckExportTarget(isa::HardwareStage stage, uint8_t target) {
  using namespace isa::gcn;
  const bool is_vertex_target =
      target >= kTargetParameter || (target >= kTargetPosition && target < kTargetPosition + 4);
  if (stage == isa::HardwareStage::kPixel && target <= kTargetNull) return std::nullopt;
  if (stage == isa::HardwareStage::kVertex && is_vertex_target) return std::nullopt;
  return Violation{"export-target", "exports to a target that this stage does not have"};
}

Finding CheckStep(const Code& code, const Step& step) {
  if (step.status == isa::gcn::DecodeStatus::kInvalid) {
    return Violation{"encoding", fmt::format("is {}", step.problem)};
  }
  for (const std::span<const Registers> list :
       {std::span<const Registers>(step.reads), std::span<const Registers>(step.writes)}) {
    for (const Registers registers : list) {
      if (registers.count == 0) continue;
      if (Finding finding = CheckRegisters(code, registers)) return finding;
    }
  }
  const Instruction& in = step.instruction;
  if (in.dst.IsSgpr() && in.dst.value >= kScalarRegisters) {
    return Violation{"operand-kind", "writes what is not a register"};
  }
  if (step.unit == Unit::kInterpolator && code.program().stage != isa::HardwareStage::kPixel) {
    return Violation{"interpolation-stage", "interpolates outside a pixel shader"};
  }
  if (step.unit == Unit::kScalarMemory &&
      (step.Writes(kM0Register) || step.Writes(kExecRegisters))) {
    return Violation{"operand-kind", "loads into m0 or exec"};
  }
  if (step.unit == Unit::kExport) return CheckExportTarget(code.program().stage, in.target);
  return step.IsVectorAlu() ? CheckVectorOperands(code.chip(), step) : std::nullopt;
}

}  // namespace

std::optional<Alarm> FindInvalidCode(const Code& code) {
  if (const Finding finding = CheckSetup(code.program())) {
    return Alarm{.rule = std::string(finding->rule), .text = finding->text};
  }
  std::vector<bool> reachable;
  for (const Step& step : code.steps()) {
    const Finding finding = CheckStep(code, step);
    if (!finding) continue;
    if (reachable.empty()) reachable = code.ReachableFrom(0);
    if (reachable[step.index]) {
      return MakeAlarm(code, step, Verdict::kInvalidCode, finding->rule, finding->text);
    }
  }
  return std::nullopt;
}

}  // namespace wavediff::oracle::amdgpu
