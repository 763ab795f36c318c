#include "oracle/amdgpu/code.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "isa/gcn/print.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::gcn::DecodeStatus;

bool IsRegister(Operand operand) {
  return operand.IsVgpr() || (operand.IsSgpr() && operand.value < kScalarRegisters);
}

Registers RegistersOf(Operand operand, int count) {
  return {static_cast<uint16_t>(operand.value), static_cast<uint8_t>(count), operand.IsVgpr()};
}

// The footprint of the registers by which the step takes this side of a hazard.
uint64_t FootprintOn(const Hazard::Side& side, const Step& step) {
  if (!side.units.Has(step.unit)) return 0;
  uint64_t footprint = 0;
  for (const Registers registers : side.operands(step)) footprint |= registers.Footprint();
  return footprint;
}

}  // namespace

void FindRegisters(isa::Target target, Step& step) {
  const uint8_t mask = target.mask_registers();
  const Instruction& in = step.instruction;
  step.footprint = 0;
  step.reads = {};
  const auto set = [&step](Registers& slot, Registers registers) {
    slot = registers;
    step.footprint |= registers.Footprint();
  };
  for (int slot = 0; slot < 4; ++slot) {
    if (!IsRegister(in.src[slot])) continue;
    set(step.reads[slot], RegistersOf(in.src[slot], SrcRegisterCount(target, in, slot)));
  }
  if (IsRegister(in.dst))
    set(step.writes[kDstSlot], RegistersOf(in.dst, DstRegisterCount(target, in)));
  if (IsRegister(in.carry)) set(step.writes[kCarrySlot], RegistersOf(in.carry, mask));
  if (in.opcode == Opcode::v_swap_b32 || in.opcode == Opcode::v_swap_b16)
    step.writes[kCarrySlot] = step.reads[0];
  if (step.Has(Trait::kReadsDst) ||
      (in.form == Form::kSdwa && in.sdwa.unused == isa::gcn::Unused::kPreserve)) {
    step.reads[kOldDstSlot] = step.writes[kDstSlot];
  }
  if (step.Has(Trait::kReadsVcc)) set(step.reads[kImpliedSlot], Registers::Of(Sgpr::kVcc, mask));
  if (step.Has(Trait::kReadsM0) ||
      (step.unit == Unit::kLds && target.chip->lds_limited_by_m0 && !step.Does(Action::kPermute))) {
    set(step.reads[kImpliedSlot], kM0Register);
  }
  if (step.Has(Trait::kWritesExec)) {
    set(step.writes[kSideSlot], Registers::Of(Sgpr::kExec, RegisterCount(target, step.info->dst)));
  }
  if (in.opcode == Opcode::s_set_gpr_idx_on || in.opcode == Opcode::s_set_gpr_idx_idx) {
    set(step.writes[kSideSlot], kM0Register);
  }
  for (int dword = 1; in.nsa && dword < ImageAddressCount(*target.chip, in); ++dword) {
    set(step.reads.Add(), RegistersOf(isa::gcn::V(ImageAddressVgpr(in, dword)), 1));
  }
  if (step.second_half == nullptr) return;
  set(step.writes[kCarrySlot], step.second_half->writes[kDstSlot]);
  for (const Registers read : step.second_half->reads) {
    if (read.count != 0) set(step.reads.Add(), read);
  }
}

bool FreesVgprs(const isa::Chip& chip, const Step& step) {
  return step.opcode() == Opcode::s_sendmsg && chip.can_free_vgprs &&
         step.instruction.immediate == isa::gcn::kMessageFreeVgprs;
}

isa::gcn::DimInfo DimOf(const Step& step) {
  return Info(step.instruction.da ? isa::gcn::Dim::kCube : step.instruction.dim);
}

uint32_t CoordinateVgpr(const Step& step, int component) {
  const Instruction& in = step.instruction;
  return ImageAddressVgpr(in,
                          ImageAddressOf(step).coordinates + (in.a16 ? component / 2 : component));
}

bool HasImplicitDerivatives(const Step& step) {
  constexpr uint64_t kExplicit = Trait::kGradients | Trait::kLod | Trait::kLodZero;
  return step.Has(Trait::kSampler) && (step.info->traits & kExplicit) == 0;
}

ImageAddress ImageAddressOf(const Step& step) {
  ImageAddress address;
  if (step.opcode() == Opcode::image_get_resinfo) return address;
  address.bias = step.Has(Trait::kTexelOffset) ? 1 : 0;
  address.gradients = address.bias + step.Has(Trait::kBias) + step.Has(Trait::kDepthCompare);
  address.coordinates =
      address.gradients + (step.Has(Trait::kGradients) ? 2 * DimOf(step).axes : 0);
  address.lod = address.coordinates + DimOf(step).coordinates();
  return address;
}

Code::Code(const isa::Program& program, Rules rules) : program_(program), rules_(std::move(rules)) {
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
    if (decoded.status == DecodeStatus::kOk) Fill(step, decoded.instruction);
  }
  add_step(words.size()).problem = "the end of the code, with no s_endpgm before it";

  LinkBranches();
  MatchRules();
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

void Code::Fill(Step& step, const Instruction& instruction) {
  step.instruction = instruction;
  step.info = &Info(step.opcode());
  step.unit = step.info->unit;
  step.is_relative = step.Has(Trait::kIndexesSource) || step.Has(Trait::kIndexesDst);
  if (instruction.form == Form::kDual) {
    Step& half = second_halves_.emplace_front(Step{.address = step.address, .index = step.index});
    Fill(half, SecondHalfOf(instruction));
    step.second_half = &half;
  }
  // Such a channel gets junk, which matters only if the shader gives it a value.
  for (isa::gcn::Operand& source : step.instruction.src) {
    if (step.unit == Unit::kExport && source.value >= program_.gcn.vgprs) source = {};
  }
  FindRegisters(program_.target(), step);
  const Registers dst = step.writes[kDstSlot];
  step.writes_shared_vgprs =
      program_.gcn.shared_vgprs != 0 && dst.is_vector && dst.end() > program_.gcn.vgprs;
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

void Code::MatchRules() {
  if (rules_.queues.size() > kMaxQueues || rules_.hazards.size() > kMaxHazards) {
    throw std::logic_error("a chip has more rules than a Step has bits for");
  }
  std::array<uint64_t, kMaxHazards> at_risk = {};
  for (Step& step : steps_) {
    for (size_t row = 0; row < rules_.queues.size(); ++row) {
      const Queue& queue = rules_.queues[row];
      if (queue.units.Has(step.unit) && queue.if_mem_ordered != !program_.gcn.mem_ordered &&
          (!queue.takes || queue.takes(step)))
        step.queues |= 1 << row;
    }
    for (size_t row = 0; row < rules_.hazards.size(); ++row) {
      const uint64_t footprint = FootprintOn(rules_.hazards[row].second, step);
      at_risk[row] |= footprint;
      if (footprint != 0) step.second_of |= 1U << row;
    }
  }
  // A hazard that nothing in the code could complete is never opened.
  for (size_t row = 0; row < rules_.hazards.size(); ++row) {
    if (at_risk[row] == 0) continue;
    for (Step& step : steps_) {
      if ((FootprintOn(rules_.hazards[row].first, step) & at_risk[row]) != 0)
        step.first_of |= 1U << row;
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
  return fmt::format("{:#06x} `{}`", address, Print(program_.target(), steps_[step].instruction));
}

std::string Code::Name(Registers registers) const {
  const Operand first =
      registers.is_vector ? isa::gcn::V(registers.first) : isa::gcn::S(registers.first);
  return PrintRegisters(chip(), first, registers.count);
}

}  // namespace wavediff::oracle::amdgpu
