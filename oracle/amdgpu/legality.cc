#include "oracle/amdgpu/legality.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/launch.h"

namespace wavediff::oracle::amdgpu {
namespace {

constexpr uint32_t kComputeUserSgprs = 16;
constexpr uint32_t kMaxWorkgroupSize = 1024;

constexpr Registers kTtmps = Registers::Of(Sgpr::kTtmp0, 16);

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

// What the setup asks for that the chip cannot do, or nothing.
std::string_view MissingMode(const isa::Program& program) {
  const isa::Chip& chip = *program.chip;
  const isa::GcnSetup& setup = program.gcn;
  if (chip.is_compute_only && program.stage != isa::HardwareStage::kCompute) return "graphics";
  if (setup.wgp_mode && !chip.has_wgp_mode) return "WGP mode";
  if (setup.shared_vgprs != 0 && (!chip.has_shared_vgprs || program.target().mask_registers() == 1))
    return "shared VGPRs in waves of this size";
  if (program.stage != isa::HardwareStage::kVertex) return {};
  if (setup.vertex_mode == isa::VertexMode::kLegacy)
    return chip.has_attribute_ring ? "vertex stage but NGG" : "";
  return chip.has_ngg ? "" : "NGG";
}

Finding CheckSetup(const isa::Program& program) {
  const isa::Chip& chip = *program.chip;
  const isa::GcnSetup& setup = program.gcn;
  if (!program.target().Exists()) {
    return Violation{"wave-size",
                     fmt::format("the chip has no waves of {} lanes", program.wave_size)};
  }
  if (const std::string_view mode = MissingMode(program); !mode.empty()) {
    return Violation{"launch-mode", fmt::format("the chip has no {}", mode)};
  }
  const bool is_compute = program.stage == isa::HardwareStage::kCompute;
  const auto [x, y, z] = program.workgroup_size;
  const struct {
    uint64_t wanted;
    uint64_t most;
    std::string_view what;
  } limits[] = {
      {uint64_t{setup.vgprs} + setup.shared_vgprs, static_cast<uint64_t>(chip.vgpr_count), "VGPRs"},
      {setup.agprs, static_cast<uint64_t>(chip.agpr_count), "AGPRs"},
      // A count that is rounded up to the allocation unit may pass the last nameable SGPR.
      {setup.sgprs, kScalarRegisters, "SGPRs"},
      {setup.lds_bytes, static_cast<uint64_t>(chip.lds_bytes), "bytes of LDS"},
      {setup.scratch_bytes_per_lane,
       static_cast<uint64_t>(chip.max_scratch_bytes_per_wave / program.wave_size),
       "bytes of scratch for each lane"},
      {CountOf(setup.user_sgprs), is_compute ? kComputeUserSgprs : chip.graphics_user_sgprs,
       "user SGPRs"},
      {setup.ngg_pointer.count, 2, "SGPRs for the pointer of an NGG shader"},
      {setup.ring_parameters, 64, "parameters"},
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
  // Where every SGPR is allocated, vcc follows the last one, and ACO lets a range run into it.
  if (chip.allocates_all_sgprs && registers.end() <= kVccRegisters.end()) return true;
  return within(kVccRegisters) || within(kExecRegisters) || within(kM0Register) ||
         (chip.has_flat && within(flat_scratch)) || (chip.has_null_sgpr && within(kTtmps));
}

Finding CheckRegisters(const Code& code, Registers registers) {
  const isa::GcnSetup& setup = code.program().gcn;
  const bool is_agpr = registers.is_vector && registers.first >= isa::gcn::kFirstAgpr;
  const uint32_t allocated = is_agpr               ? setup.agprs
                             : registers.is_vector ? setup.vgprs + setup.shared_vgprs
                                                   : code.SgprCount();
  if (registers.end() - (is_agpr ? isa::gcn::kFirstAgpr : 0) > allocated &&
      (registers.is_vector || !IsSpecial(code.chip(), registers))) {
    return Violation{
        "register-not-allocated",
        fmt::format("uses {}, but only {} {}GPRs are allocated", code.Name(registers), allocated,
                    is_agpr               ? 'A'
                    : registers.is_vector ? 'V'
                                          : 'S')};
  }
  if (registers.is_vector && code.chip().aligns_vgpr_tuples && registers.count > 1 &&
      registers.first % 2 != 0)
    return Violation{"vgpr-alignment", fmt::format("uses {}, which must start at an even number",
                                                   code.Name(registers))};
  const int alignment = std::min<int>(std::bit_ceil(registers.count), 4);
  if (!registers.is_vector && (registers.first & (alignment - 1)) != 0) {
    return Violation{"sgpr-alignment", fmt::format("uses {}, which must start at a multiple of {}",
                                                   code.Name(registers), alignment)};
  }
  return std::nullopt;
}

// A vector instruction has one bus for SGPRs and literals.
Finding CheckConstantBus(const isa::Chip& chip, const Step& step) {
  const Instruction& in = step.instruction;
  std::array<Operand, 8> on_bus;
  int count = 0;
  const Registers implied = step.reads[kImpliedSlot];
  if (implied.count != 0) on_bus[count++] = isa::gcn::S(implied.first);
  const auto add = [&](const Operand& source) {
    if ((!source.IsSgpr() && !source.IsLiteral()) || source.Is(Sgpr::kNull)) return;
    if (in.opcode == Opcode::v_writelane_b32 && source.Is(Sgpr::kM0)) return;
    const Operand value(source.kind, source.value);
    if (std::count(on_bus.begin(), on_bus.begin() + count, value) == 0) on_bus[count++] = value;
  };
  std::ranges::for_each(in.src, add);
  if (in.form == Form::kDual) std::ranges::for_each(in.second.src, add);
  const bool is_wide_shift = step.info->dst == Type::kB64 && !step.Has(Trait::kCarryOut);
  const int most = is_wide_shift ? 1 : chip.constant_bus_values;
  if (count <= most) return std::nullopt;
  constexpr std::string_view kWords[] = {"none", "one", "two", "three", "four", "five", "six"};
  return Violation{"constant-bus",
                   fmt::format("reads {} scalar values, but the constant bus carries only {}",
                               kWords[count], kWords[most])};
}

// The halves of a VOPD read each of their three operands together, and so from different banks.
Finding CheckDual(isa::Target target, const Step& step) {
  if (target.mask_registers() > 1)
    return Violation{"dual-issue-wave-size", "is a VOPD, which only waves of 32 lanes have"};
  const Step& other = *step.second_half;
  const bool is_lenient = target.chip->vopd_moves_share_banks;
  if (is_lenient && step.opcode() == Opcode::v_mov_b32 && other.opcode() == Opcode::v_mov_b32)
    return std::nullopt;
  for (int slot = 0; slot < 3; ++slot) {
    const auto operand = [slot](const Step& half) {
      return half.reads[slot == 2 && half.Has(Trait::kReadsDst) ? kOldDstSlot : slot];
    };
    const Registers x = operand(step);
    const Registers y = operand(other);
    const int banks = slot == 2 ? 2 : 4;
    if (!x.is_vector || !y.is_vector || x.first % banks != y.first % banks ||
        (is_lenient && x == y))
      continue;
    return Violation{"dual-issue-banks",
                     fmt::format("reads v{} and v{} at once, from one bank", x.first, y.first)};
  }
  return std::nullopt;
}

Finding CheckVectorOperands(const isa::Chip& chip, const Step& step) {
  const Instruction& in = step.instruction;
  for (int slot = 0; slot < 3; ++slot) {
    const Type type = step.info->src[slot];
    if ((type == Type::kSgpr || type == Type::kMask || step.Has(Trait::kScalarResult)) &&
        in.src[slot].IsVgpr()) {
      return Violation{"operand-kind", "has a VGPR where a scalar must be"};
    }
  }
  const bool needs_vgpr = in.opcode == Opcode::v_swap_b32 || in.opcode == Opcode::v_swap_b16 ||
                          step.Does(Action::kPermute) || in.opcode == Opcode::v_movrels_b32 ||
                          in.opcode == Opcode::v_movrelsd_b32 || step.Has(Trait::kFromAgpr) ||
                          step.info->dst == Type::kSgpr ||
                          (step.unit == Unit::kInterpolator && !in.src[0].IsNone());
  if (needs_vgpr && !in.src[0].IsVgpr()) {
    return Violation{"operand-kind", "has a scalar where a VGPR must be"};
  }
  if (in.form == Form::kDpp && !in.src[1].IsNone() && !in.src[1].IsVgpr() &&
      !chip.has_dpp_scalar_src1) {
    return Violation{"dpp-with-scalar-source",
                     "has DPP and a second source that is no VGPR, which this chip does not allow"};
  }
  return CheckConstantBus(chip, step);
}

Finding CheckExportTarget(const isa::Program& program, uint8_t target) {
  using namespace isa::gcn;
  const isa::Chip& chip = *program.chip;
  const bool is_dual_source = target == kTargetPrimitive + 1 || target == kTargetPrimitive + 2;
  const bool is_pixel_target =
      target <= kTargetDepth || (chip.has_export_flags ? target == kTargetNull : is_dual_source);
  const bool is_vertex_target =
      (target >= kTargetParameter && !chip.has_attribute_ring) ||
      (target >= kTargetPosition && target < kTargetPosition + (chip.has_ngg ? 5 : 4)) ||
      (target == kTargetPrimitive && program.gcn.vertex_mode != isa::VertexMode::kLegacy);
  if (program.stage == isa::HardwareStage::kPixel && is_pixel_target) return std::nullopt;
  if (program.stage == isa::HardwareStage::kVertex && is_vertex_target) return std::nullopt;
  return Violation{"export-target", "exports to a target that this stage does not have"};
}

Finding CheckStep(const Code& code, const Step& step) {
  if (step.status == isa::gcn::DecodeStatus::kInvalid) {
    return Violation{"encoding", fmt::format("is {}", step.problem)};
  }
  Reads reads = step.reads;
  // Only its descriptor says how long the address is.
  if (step.unit == Unit::kImage && !code.chip().has_image_dim)
    reads[isa::gcn::kAddressSlot].count = 1;
  for (const std::span<const Registers> list :
       {std::span<const Registers>(reads), std::span<const Registers>(step.writes)}) {
    for (const Registers registers : list) {
      if (registers.count == 0) continue;
      if (Finding finding = CheckRegisters(code, registers)) return finding;
    }
  }
  const Instruction& in = step.instruction;
  if ((in.dst.IsSgpr() && in.dst.value >= kScalarRegisters && !in.dst.Is(Sgpr::kNull)) ||
      step.Writes(kTtmps)) {
    return Violation{"operand-kind", "writes what is not a register of the shader"};
  }
  for (int slot = 0; slot < 3 && (step.IsVectorMemory() || step.unit == Unit::kScalarMemory);
       ++slot) {
    if (in.src[slot].Is(Sgpr::kNull) && step.info->src[slot] != Type::kB32) {
      return Violation{"operand-kind", "has null for a descriptor or a base"};
    }
  }
  if (in.form == Form::kDual) {
    if (Finding finding = CheckDual(code.program().target(), step)) return finding;
  }
  if ((step.unit == Unit::kInterpolator || step.unit == Unit::kParameterLoader) &&
      code.program().stage != isa::HardwareStage::kPixel) {
    return Violation{"interpolation-stage", "interpolates outside a pixel shader"};
  }
  if ((step.unit == Unit::kInterpolator || step.unit == Unit::kParameterLoader) &&
      code.program().inputs[in.attribute] == UINT8_MAX) {
    return Violation{"attribute-not-set-up", "reads an attribute that the launch does not supply"};
  }
  if (step.unit == Unit::kScalarMemory &&
      (step.Writes(kM0Register) || step.Writes(kExecRegisters))) {
    return Violation{"operand-kind", "loads into m0 or exec"};
  }
  if (step.unit == Unit::kExport) return CheckExportTarget(code.program(), in.target);
  return step.IsVectorAlu() ? CheckVectorOperands(code.chip(), step) : std::nullopt;
}

}  // namespace

std::optional<Alarm> FindInvalidCode(const Code& code) {
  if (const Finding finding = CheckSetup(code.program())) {
    return Alarm{.rule = std::string(finding->rule), .text = finding->text};
  }
  return FindInvalidCodeFrom(code, code.entry());
}

std::optional<Alarm> FindInvalidCodeFrom(const Code& code, uint32_t first) {
  std::vector<bool> reachable;
  for (const Step& step : code.steps()) {
    const Finding finding = CheckStep(code, step);
    if (!finding) continue;
    if (reachable.empty()) reachable = code.ReachableFrom(first);
    if (reachable[step.index]) {
      return MakeAlarm(code, step, Verdict::kInvalidCode, finding->rule, finding->text);
    }
  }
  return std::nullopt;
}

}  // namespace wavediff::oracle::amdgpu
