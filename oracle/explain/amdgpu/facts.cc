#include "oracle/explain/amdgpu/facts.h"

#include <algorithm>

#include "oracle/amdgpu/cross_lane.h"
#include "oracle/amdgpu/descriptors.h"
#include "oracle/amdgpu/memory_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

bool IsScalarCopy(const Step& step) {
  return step.opcode() == s_mov_b32 || step.opcode() == s_mov_b64;
}

bool IsToScratch(const Wave& wave, const Step& step) {
  const Registers descriptor = step.reads[isa::gcn::kResourceSlot];
  return step.info->format == Format::kScratch ||
         (step.unit == Unit::kBuffer && descriptor.count == 4 &&
          AddsLane(&wave.sgprs[descriptor.first]));
}

bool RemovesLanes(const Step& step) {
  return step.Does(Action::kBitAnd) && step.Has(Trait::kNegatesSecond) &&
         !step.Has(Trait::kWritesExec);
}

}  // namespace

bool IsMasked(const Step& step) {
  return step.unit != Unit::kScalarAlu && step.unit != Unit::kControl &&
         step.unit != Unit::kScalarMemory && !step.Has(Trait::kOneLane);
}

bool IsVectorCopy(const Step& step) {
  return step.opcode() == v_swap_b32 || step.Has(Trait::kFromAgpr) || step.Has(Trait::kToAgpr) ||
         (step.opcode() == v_mov_b32 && step.instruction.form != Form::kDpp &&
          (step.second_half == nullptr || IsVectorCopy(*step.second_half)));
}

bool IsSpill(const Wave& wave, const Step& step) {
  return step.unit == Unit::kBuffer && step.reads[isa::gcn::kAddressSlot].count == 0 &&
         IsToScratch(wave, step);
}

bool HasSideEffect(const Wave& wave, const Step& step) {
  if (!step.IsVectorMemory() && step.unit != Unit::kLds) return step.unit == Unit::kExport;
  return MemoryOpOf(step.opcode()).Writes() && !IsToScratch(wave, step);
}

std::optional<BitLogic> MaskLogicOf(const Wave& wave, const Step& step) {
  if (step.unit != Unit::kScalarAlu || 32 * step.writes[kDstSlot].count != wave.size)
    return std::nullopt;
  return BitLogic::Of(*step.info);
}

bool IsWholeQuadMode(const Step& step) {
  return step.opcode() == s_wqm_b32 || step.opcode() == s_wqm_b64;
}

bool IsBitwise(const Step& step) {
  return step.unit == Unit::kScalarAlu &&
         (BitLogic::Of(*step.info) || IsScalarCopy(step) || IsWholeQuadMode(step) ||
          step.opcode() == s_cselect_b32 || step.opcode() == s_cselect_b64);
}

// In a small wave, a plain 0 is more often a number.
bool IsBoolConstant(const Wave& wave, const Step& step) {
  const auto& src = step.instruction.src;
  const auto is_flat = [](Operand operand) {
    return operand.IsConstant() && operand.value + 1 <= 1;
  };
  if (!IsBitwise(step) || 32 * step.writes[kDstSlot].count != wave.size || !is_flat(src[0]))
    return false;
  return step.Has(Trait::kReadsScc) ? is_flat(src[1]) : IsScalarCopy(step) && wave.size > 32;
}

bool ReadsExec(const Step& step) {
  return step.Has(Trait::kWritesExec) || std::ranges::any_of(step.reads, [](Registers read) {
           return read.Overlaps(kExecRegisters);
         });
}

Facts::Facts(const Code& code, const Wave& wave, LaneMask killed)
    : quads_(code.program().stage == isa::HardwareStage::kPixel ? wave.launched.WholeQuads()
                                                                : LaneMask()),
      killed_(killed),
      live_(wave.launched),
      last_numbers_(wave.sgprs),
      stale_(wave.vgprs.size()),
      ran_(code.steps().size()) {}

const ScalarFacts& Facts::Of(Operand operand) const {
  static const ScalarFacts nothing;
  return operand.IsSgpr() && operand.value < kScalarRegisters ? sgprs_[operand.value] : nothing;
}

const ScalarFacts& Facts::Spilled(const Wave& wave, const Step& reload) const {
  const int lane = SelectedLane(wave, reload);
  if (!reload.reads[0].is_vector) return last_spilled_[lane];
  const auto found = spilled_[lane].find(wave.vgprs[reload.reads[0].first][lane]);
  return found != spilled_[lane].end() ? found->second : last_spilled_[lane];
}

bool Facts::ReadsMask(const Step& step) const {
  return step.Has(Trait::kWritesExec) || std::ranges::any_of(step.reads, [this](Registers read) {
           return read.IsScalar() && Of(read).is_mask;
         });
}

LaneMask Facts::Stale(Registers registers) const {
  LaneMask lanes;
  for (uint32_t number = registers.first; registers.is_vector && number < registers.end(); ++number)
    lanes |= stale_[number];
  return lanes;
}

void Facts::Before(const Wave& wave, const Step& step) {
  exec_ = wave.exec();
  if (step.index == 0 || step.starts_part) {
    live_ &= exec_ | ~killed_;
    sgprs_[Number(Sgpr::kExec)] =
        sgprs_[Number(Sgpr::kExecHi)] = {.is_mask = true, .is_live_mask = true};
  }
  const bool is_exact = !Of(kExecRegisters).has_helpers && !outer_exec_;
  const LaneMask near = exec_.WholeQuads() | (exec_ == exact_exec_ ? dropped_ : LaneMask());
  left_out_ = is_exact ? helpers() & near & ~exec_ & ~elsewhere_ : LaneMask();
  // A kill may take its lanes out of exec, and out of saved masks, just before the live mask.
  const Operand removed = RemovesLanes(step) ? step.instruction.src[1] : Operand();
  if (removed.IsNone() || removed != last_removed_) lanes_of_kill_ = exec_;
  last_removed_ = removed;
  if (!removed.IsNone()) old_first_operand_ = wave.Mask(step.instruction.src[0]);
}

ScalarFacts Facts::ResultOf(const Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  if (step.opcode() == v_readlane_b32) return Spilled(wave, step);
  if (!IsBitwise(step)) return {.writer = step.address, .is_mask = IsMasked(step)};
  const ScalarFacts& a = Of(in.src[0]);
  const ScalarFacts& b = step.Has(Trait::kWritesExec) ? Of(kExecRegisters) : Of(in.src[1]);
  if (IsScalarCopy(step) && in.src[0].IsSgpr()) {
    ScalarFacts copy = a;
    copy.writer = a.writer.value_or(step.address);
    return copy;
  }
  const bool negates = step.Has(Trait::kNegatesSecond) || step.Has(Trait::kNegatesResult);
  const bool to_live = step.Does(Action::kBitAnd) && !negates &&
                       ((a.is_live_mask && !in.src[0].Is(Sgpr::kExec)) || b.is_live_mask);
  const auto says_live = [&](const ScalarFacts& facts) {
    return facts.is_live_mask ? live_ : facts.says_live;
  };
  ScalarFacts result = {
      .writer = step.address,
      .is_mask = a.is_mask || b.is_mask || IsBoolConstant(wave, step),
      .has_helpers = IsWholeQuadMode(step) || ((a.has_helpers || b.has_helpers) && !to_live),
      .involves_exec = ReadsExec(step),
      .says_live = says_live(a) | says_live(b)};
  if (RemovesLanes(step) && a.is_live_mask && !in.src[0].Is(Sgpr::kExec) &&
      !step.Writes(kExecRegisters)) {
    live_ &= ~(old_first_operand_ & ~wave.Mask(in.dst) & killed_);
    result = {.writer = step.address, .is_mask = true, .is_live_mask = true};
  }
  return result;
}

void Facts::NoteExecWrite(const Wave& wave, const Step& step) {
  const Operand source = step.instruction.src[0];
  const bool inverts = step.Has(Trait::kNegatesResult) && source.Is(Sgpr::kExec);
  // Compilers turn all lanes on with a constant, or turn on just the others by inverting exec.
  const bool enters =
      inverts ? !outer_exec_ : !IsMasked(step) && source.IsConstant() && source.value != 0;
  // A scan then sets exec by halves.
  if (outer_exec_ && IsScalarCopy(step) && (source.IsConstant() || ReadsExec(step))) return;
  outer_exec_ = enters ? outer_exec_.value_or(exec_) : std::optional<LaneMask>();
  if (enters) return;
  const LaneMask exec = wave.exec();
  if (step.Does(Action::kBitAnd) && (exec_ & ~exec & helpers()).Any() &&
      !Of(kExecRegisters).has_helpers) {
    exact_exec_ = exec;
    dropped_ = exec_ & ~exec;
    elsewhere_ = helpers() & ~exec_;
  } else if ((exec & ~exact_exec_).Any()) {
    elsewhere_ = {};
  }
}

void Facts::After(const Wave& wave, const Step& step) {
  ran_[step.index] |= exec_;
  has_stored_ |= step.IsVectorMemory() && HasSideEffect(wave, step);
  if (step.Has(Trait::kReadsScc) && !is_scc_lost_) unread_compare_.reset();
  if (step.Has(Trait::kWritesScc)) {
    is_scc_lost_ = step.info->dst != Type::kNone;
    if (!is_scc_lost_) unread_compare_ = wave.scc;
    scc_writer_ = step.address;
  }
  if (step.opcode() == v_writelane_b32) {
    const int lane = SelectedLane(wave, step);
    const uint32_t value = wave.vgprs[step.writes[kDstSlot].first][lane];
    last_spilled_[lane] = spilled_[lane][value] = Of(step.instruction.src[0]);
    return;
  }
  LaneMask stale_operands;
  for (const Registers read : step.reads) stale_operands |= Stale(read);
  const ScalarFacts old_exec = Of(kExecRegisters);
  const ScalarFacts result = ResultOf(wave, step);
  for (const Registers& written : step.writes) {
    const bool saves_exec = step.Has(Trait::kWritesExec) && !written.Overlaps(kExecRegisters) &&
                            step.unit == Unit::kScalarAlu;
    for (uint32_t number = written.first; number < written.end(); ++number) {
      if (written.is_vector) {
        stale_[number] = (stale_[number] & ~exec_) | (stale_operands & exec_) | left_out_;
      } else {
        sgprs_[number] = saves_exec ? old_exec : result;
        sgprs_[number].is_live_mask &= !saves_exec && !written.Overlaps(kExecRegisters);
        if (!sgprs_[number].is_mask) last_numbers_[number] = wave.sgprs[number];
      }
    }
  }
  if (!step.Writes(kExecRegisters)) return;
  for (const Sgpr half : {Sgpr::kExec, Sgpr::kExecHi}) {
    ScalarFacts& exec = sgprs_[Number(half)];
    exec.is_mask = true;
    exec.says_live = {};
    if (IsMasked(step)) exec.has_helpers = old_exec.has_helpers;
  }
  exec_writer_ = step.address;
  added_by_wqm_ = IsWholeQuadMode(step) ? wave.exec() & ~exec_ : LaneMask();
  NoteExecWrite(wave, step);
}

}  // namespace wavediff::oracle::amdgpu
