#include "oracle/amdgpu/code.h"

#include <fmt/format.h>

#include <algorithm>

#include "isa/gcn/print.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::gcn::DecodeStatus;

Unit UnitOf(Format format) {
  switch (format) {
    case Format::kSop1:
    case Format::kSop2:
    case Format::kSopk:
    case Format::kSopc: return Unit::kScalarAlu;
    case Format::kSopp: return Unit::kControl;
    case Format::kSmem: return Unit::kScalarMemory;
    case Format::kValu:
    case Format::kVop3p: return Unit::kVectorAlu;
    case Format::kVintrp: return Unit::kInterpolator;
    case Format::kDs: return Unit::kLds;
    case Format::kMubuf:
    case Format::kMtbuf:
    case Format::kFlat:
    case Format::kGlobal: return Unit::kBuffer;
    case Format::kMimg: return Unit::kImage;
    case Format::kExp: return Unit::kExport;
  }
  return Unit::kNone;
}

bool IsRegister(Operand operand) {
  return operand.IsVgpr() || (operand.IsSgpr() && operand.value < kScalarRegisters);
}

Registers RegistersOf(Operand operand, int count) {
  return {static_cast<uint16_t>(operand.value), static_cast<uint8_t>(count), operand.IsVgpr()};
}

bool IsRelative(Opcode opcode) {
  return (opcode >= Opcode::s_movrels_b32 && opcode <= Opcode::s_movreld_b64) ||
         (opcode >= Opcode::v_movreld_b32 && opcode <= Opcode::v_movrelsd_b32);
}

bool IsPermutation(Opcode opcode) {
  return opcode >= Opcode::ds_swizzle_b32 && opcode <= Opcode::ds_bpermute_b32;
}

}  // namespace

void FindRegisters(const isa::Chip& chip, Step& step) {
  const Instruction& in = step.instruction;
  step.footprint = 0;
  const auto set = [&step](Registers& slot, Registers registers) {
    slot = registers;
    step.footprint |= registers.Footprint();
  };
  for (int slot = 0; slot < 4; ++slot) {
    if (!IsRegister(in.src[slot])) continue;
    set(step.reads[slot], RegistersOf(in.src[slot], SrcRegisterCount(in, slot)));
  }
  if (IsRegister(in.dst)) set(step.writes[kDstSlot], RegistersOf(in.dst, DstRegisterCount(in)));
  if (IsRegister(in.carry)) set(step.writes[kCarrySlot], RegistersOf(in.carry, 2));
  if (in.opcode == Opcode::v_swap_b32) step.writes[kCarrySlot] = step.reads[0];
  if (step.Has(Trait::kReadsDst) ||
      (in.form == Form::kSdwa && in.sdwa.unused == isa::gcn::Unused::kPreserve)) {
    step.reads[kOldDstSlot] = step.writes[kDstSlot];
  }
  if (step.Has(Trait::kReadsVcc)) set(step.reads[kImpliedSlot], kVccRegisters);
  if (step.Has(Trait::kReadsM0) ||
      (step.unit == Unit::kLds && chip.lds_limited_by_m0 && !IsPermutation(in.opcode))) {
    set(step.reads[kImpliedSlot], kM0Register);
  }
  if (step.Has(Trait::kWritesExec)) set(step.writes[kSideSlot], kExecRegisters);
  if (in.opcode == Opcode::s_set_gpr_idx_on || in.opcode == Opcode::s_set_gpr_idx_idx) {
    set(step.writes[kSideSlot], kM0Register);
  }
}

bool HasImplicitDerivatives(const Step& step) {
  constexpr uint32_t kExplicit = Trait::kGradients | Trait::kLod | Trait::kLodZero;
  return step.Has(Trait::kSampler) && (step.info->traits & kExplicit) == 0;
}

bool InvalidatesCache(const Step& step) {
  if (step.unit == Unit::kBuffer) return step.info->src[isa::gcn::kAddressSlot] == Type::kNone;
  return step.opcode() == Opcode::s_dcache_inv || step.opcode() == Opcode::s_dcache_inv_vol;
}

ImageAddress ImageAddressOf(const Step& step) {
  ImageAddress address;
  if (step.opcode() == Opcode::image_get_resinfo) return address;
  address.bias = step.Has(Trait::kTexelOffset) ? 1 : 0;
  address.gradients = address.bias + step.Has(Trait::kBias) + step.Has(Trait::kDepthCompare);
  address.coordinates = address.gradients + (step.Has(Trait::kGradients) ? 4 : 0);
  address.lod = address.coordinates + (step.instruction.da ? 3 : 2);
  return address;
}

Code::Code(const isa::Program& program) : program_(program) {
  const std::span<const uint32_t> words = program.code;
  steps_.reserve(words.size() + 1);
  const auto add_step = [this](size_t dword) -> Step& {
    Step& step = steps_.emplace_back();
    step.address = isa::ByteOffset(dword * 4);
    step.index = steps_.size() - 1;
    step.info = &Info(step.opcode());
    return step;
  };
  for (size_t dword = 0; dword < words.size();) {
    const isa::gcn::Decoded decoded = isa::gcn::Decode(chip(), words.subspan(dword));
    Step& step = add_step(dword);
    dword += decoded.dwords;
    step.status = decoded.status;
    step.problem = decoded.problem;
    if (decoded.status != DecodeStatus::kOk) continue;
    step.instruction = decoded.instruction;
    step.info = &Info(step.opcode());
    step.unit = UnitOf(step.info->format);
    step.is_relative = IsRelative(step.opcode());
    FindRegisters(chip(), step);
  }
  add_step(words.size()).problem = "the end of the code, with no s_endpgm before it";

  LinkBranches();
  for (const isa::ByteOffset start : program.part_starts) {
    if (const auto step = StepAt(Bytes(start))) steps_[*step].starts_part = true;
  }
  for (const isa::Probe& probe : program.probes) {
    const auto step = StepAt(Bytes(probe.address));
    if (!step || !steps_[*step].probes.empty()) continue;
    steps_[*step].probes =
        std::ranges::equal_range(program.probes, probe.address, {}, &isa::Probe::address);
  }
}

void Code::LinkBranches() {
  for (Step& step : steps_) {
    if (!step.Has(Trait::kBranch)) continue;
    if (const auto target = StepAt(Bytes(step.address) + 4 + step.instruction.immediate * 4)) {
      step.target = *target;
      steps_[*target].is_branch_target = true;
    } else {
      step.unit = Unit::kNone;
      step.status = DecodeStatus::kInvalid;
      step.problem = "a branch to where no instruction starts";
    }
  }
}

std::optional<uint32_t> Code::StepAt(uint64_t address) const {
  const auto step = std::ranges::lower_bound(
      steps_, address, {}, [](const Step& each) -> uint64_t { return Bytes(each.address); });
  if (step == steps_.end() || Bytes(step->address) != address) return std::nullopt;
  return step->index;
}

std::vector<bool> Code::ReachableFrom(uint32_t first) const {
  std::vector<bool> reached(steps_.size());
  std::vector<uint32_t> starts = {first};
  while (!starts.empty()) {
    uint32_t index = starts.back();
    starts.pop_back();
    for (; !reached[index]; ++index) {
      reached[index] = true;
      const Step& step = steps_[index];
      if (step.unit == Unit::kNone) break;
      if (step.Has(Trait::kBranch)) starts.push_back(step.target);
      if (step.opcode() == Opcode::s_branch || step.opcode() == Opcode::s_endpgm ||
          step.opcode() == Opcode::s_setpc_b64) {
        break;
      }
    }
  }
  return reached;
}

std::string Code::Quote(uint32_t step) const {
  const uint32_t address = Bytes(steps_[step].address);
  if (step + 1 == steps_.size()) return fmt::format("{:#06x}", address);
  if (steps_[step].unit == Unit::kNone) {
    return fmt::format("{:#06x} `.long {:#010x}`", address, program_.code[address / 4]);
  }
  return fmt::format("{:#06x} `{}`", address, Print(chip(), steps_[step].instruction));
}

std::string Code::Name(Registers registers) const {
  const Operand first =
      registers.is_vector ? isa::gcn::V(registers.first) : isa::gcn::S(registers.first);
  return PrintRegisters(chip(), first, registers.count);
}

}  // namespace wavediff::oracle::amdgpu
