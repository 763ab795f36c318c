#include "oracle/explain/amdgpu/scalar_flow.h"

#include <optional>
#include <utility>

#include "oracle/amdgpu/bit_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

struct MaskOperand {
  ScalarShadow shadow;
  LaneMask bits;
  bool is_exec = false;

  bool IsTheLiveMask() const { return shadow.is_live_mask && !is_exec; }
  bool IsAllOnes() const { return shadow.content <= Content::kCondition && (~bits).None(); }
  LaneMask SaysLive() const { return IsTheLiveMask() ? bits : shadow.says_live; }
};

Content CombineContents(BitLogic op, Content a, Content b) {
  if (op.negates_a || a < Content::kExact) a = Content::kCondition;
  if (op.negates_b || b < Content::kExact) b = Content::kCondition;
  if (op.negates_result) return Content::kCondition;
  const bool narrows = op.action == Action::kBitAnd && std::min(a, b) != Content::kCondition;
  return narrows ? std::min(a, b) : std::max(a, b);
}

class MaskFlow {
 public:
  MaskFlow(Shadow& shadow, BitLogic op, const MaskOperand& a, const MaskOperand& b)
      : shadow_(shadow), op_(op), a_(a), b_(b), bits_(op(a.bits.bits(), b.bits.bits())) {
    a_decides_ = bits_ ^ LaneMask(op(~a.bits.bits(), b.bits.bits()));
    b_decides_ = bits_ ^ LaneMask(op(a.bits.bits(), ~b.bits.bits()));
  }

  ScalarShadow Result() {
    // The opposite of the live mask is a helper query, and no mask of exact mode.
    const bool negates = op_.action == Action::kBitXor && ((a_.IsTheLiveMask() && b_.IsAllOnes()) ||
                                                           (b_.IsTheLiveMask() && a_.IsAllOnes()));
    result_.content =
        negates ? Content::kCondition : CombineContents(op_, a_.shadow.content, b_.shadow.content);
    Take(a_, a_decides_);
    Take(b_, b_decides_);
    // Where either operand would have done alone, only both together are to blame.
    for (const int lane : ~a_decides_ & ~b_decides_) {
      result_.blames[lane] = std::min(a_.shadow.blames[lane], b_.shadow.blames[lane]);
      result_.unset_by[lane] = std::min(a_.shadow.unset_by[lane], b_.shadow.unset_by[lane]);
    }
    // Compilers count on the zeros of the lanes that are off to leave another mask as it is.
    for (const int lane : ~shadow_.now().exec & a_decides_ & b_decides_) {
      if (op_.action == Action::kBitOr && !op_.negates_b) {
        result_.unset_by[lane] = std::min(a_.shadow.unset_by[lane], b_.shadow.unset_by[lane]);
      } else if (op_.action == Action::kBitAnd && op_.negates_b &&
                 a_.shadow.content >= Content::kExact) {
        result_.unset_by[lane] = a_.shadow.unset_by[lane];
      }
    }
    if (op_.action == Action::kBitAnd && !op_.negates_a && !op_.negates_result &&
        a_.IsTheLiveMask() && (op_.negates_b || b_.shadow.content <= Content::kCondition)) {
      NoteKill();
    }
    return result_;
  }

 private:
  void Take(const MaskOperand& operand, LaneMask lanes) {
    const LaneMask on = shadow_.now().exec;
    result_.says_live |= operand.SaysLive() & lanes;
    for (const int lane : lanes) {
      Merge(result_.blames[lane], operand.shadow.blames[lane]);
      const EventId compare = operand.shadow.unset_by[lane];
      if (compare == EventId::kNone) continue;
      if (on.Has(lane)) {
        Merge(result_.blames[lane], shadow_.AccuseUnset(compare, lane, operand.bits.Has(lane)));
      } else {
        result_.unset_by[lane] = compare;
      }
    }
  }

  // A compiler may take the lanes out of exec, and out of saved masks, just before the live mask.
  LaneMask LanesOfKill() const {
    const Instruction& kill = shadow_.StepOf(shadow_.now_id()).instruction;
    LaneMask lanes = shadow_.now().exec;
    for (auto index = static_cast<uint32_t>(shadow_.now_id()) - 1; index > 0; --index) {
      const Instruction& earlier = shadow_.StepOf(EventId{index}).instruction;
      if (earlier.opcode != kill.opcode || earlier.src[1] != kill.src[1]) break;
      lanes |= shadow_[EventId{index}].exec;
    }
    return lanes;
  }

  // Only a lane that is running can discard or demote itself.
  void NoteKill() {
    result_.is_live_mask = true;
    result_.says_live = {};
    const LaneMask killed = a_.bits & ~bits_;
    shadow_.NoteKilled(killed);

    // A mask that stems from exec was meant to be confined to it; any other was taken on trust.
    const bool was_confined = b_.shadow.content >= Content::kExact;
    // A result that goes elsewhere may be no new live mask, but a test of the old one.
    const Instruction& in = shadow_.StepOf(shadow_.now_id()).instruction;
    if (killed.Any() || in.dst == in.src[0])
      shadow_.NoteLiveMaskUpdate(in.dst == in.src[0] ? killed : LaneMask());
    const LaneMask wronged = in.dst == in.src[0] ? killed : killed & shadow_.survivors();
    for (const int lane : wronged & ~LanesOfKill()) {
      const EventId compare = std::exchange(result_.unset_by[lane], EventId::kNone);
      const Blame blame = compare != EventId::kNone && !was_confined
                              ? shadow_.Accuse(Sign::kKillMaskBitSet, compare, lane)
                              : shadow_.Accuse(Sign::kInactiveLaneKilled, shadow_.now_id(), lane);
      Merge(result_.blames[lane], in.dst == in.src[0] ? blame : Weakened(Weakened(blame)));
    }
  }

  Shadow& shadow_;
  BitLogic op_;
  const MaskOperand& a_;
  const MaskOperand& b_;
  LaneMask bits_;
  LaneMask a_decides_;
  LaneMask b_decides_;
  ScalarShadow result_;
};

MaskOperand MaskOperandOf(Shadow& shadow, const Wave& wave, Operand operand) {
  MaskOperand mask = {shadow.PairOf(operand), wave.Mask(operand), operand.Is(Sgpr::kExec)};
  if (!mask.shadow.IsMask()) mask.shadow.blames = shadow.ReadNumber(mask.shadow, 0, {});
  return mask;
}

ScalarShadow WholeQuadsOf(const MaskOperand& source) {
  ScalarShadow result = {.content = Content::kWholeQuads, .blames = source.shadow.blames};
  for (const int lane : source.bits) {
    for (const int neighbour : LaneMask::Lane(lane).WholeQuads() & ~source.bits) {
      Merge(result.blames[neighbour], source.shadow.blames[lane]);
    }
  }
  return result;
}

// Compilers turn all lanes on with a constant, or turn on just the others by inverting exec.
std::optional<Content> WholeWaveSwitch(const Shadow& shadow, const Step& step) {
  if (!step.Writes(kExecRegisters)) return std::nullopt;
  const Operand source = step.instruction.src[0];
  if (step.opcode() == s_not_b64 && source.Is(Sgpr::kExec)) {
    return shadow.mode() == Content::kWholeWave ? shadow.outer_mode() : Content::kWholeWave;
  }
  const bool sets = step.opcode() == s_mov_b64 || step.opcode() == s_or_saveexec_b64 ||
                    step.opcode() == s_xor_saveexec_b64;
  if (sets && source.IsConstant() && source.value != 0) return Content::kWholeWave;
  return std::nullopt;
}

ScalarShadow NumberResult(Shadow& shadow, const Wave& wave, const Step& step) {
  ScalarShadow result = {.meant_for = shadow.Audience()};
  // A select depends only on the operand that it picks.
  const bool selects = step.opcode() == s_cselect_b32 || step.opcode() == s_cselect_b64;
  for (int slot = 0; slot < std::ssize(step.reads); ++slot) {
    if (selects && slot != (wave.scc ? 0 : 1)) continue;
    Merge(result.blames, shadow.ReadNumber(wave, step.reads[slot]));
  }
  if (step.Has(Trait::kReadsScc)) Merge(result.blames, ReadScc(shadow));
  result.is_first_lane = (step.opcode() == s_mov_b32 || step.opcode() == s_mov_b64) &&
                         step.reads[0].count != 0 &&
                         shadow.sgprs[step.reads[0].first].is_first_lane;
  return result;
}

ScalarShadow ResultOf(Shadow& shadow, const Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  if (const std::optional<Content> mode = WholeWaveSwitch(shadow, step)) return {.content = *mode};
  if (in.opcode == s_wqm_b64) return WholeQuadsOf(MaskOperandOf(shadow, wave, in.src[0]));
  if (const auto op = BitLogic::Of(*step.info);
      op && 32 * step.writes[kDstSlot].count == wave.size) {
    const Operand second = step.Has(Trait::kWritesExec) ? Sgpr::kExec : in.src[1];
    const MaskOperand a = MaskOperandOf(shadow, wave, in.src[0]);
    const MaskOperand b = MaskOperandOf(shadow, wave, second);
    if (a.shadow.IsMask() || b.shadow.IsMask()) return MaskFlow(shadow, *op, a, b).Result();
  }
  if (in.opcode == s_mov_b64 || in.opcode == s_mov_b32) {
    // A 64-bit 0 or -1 is most likely a bool.
    if (in.opcode == s_mov_b64 && in.src[0].IsConstant() && in.src[0].value + 1 <= 1) {
      return shadow.UniformBool({});
    }
    if (step.reads[0].count != 0 && shadow.sgprs[in.src[0].value].IsMask()) {
      ScalarShadow copy =
          in.opcode == s_mov_b64 ? shadow.PairOf(in.src[0]) : shadow.sgprs[in.src[0].value];
      if (copy.content == Content::kCondition) copy.meant_for &= shadow.Audience();
      return copy;
    }
  }
  if (in.opcode == s_cselect_b64 && in.src[1].IsConstant() && in.src[1].value + 1 <= 1 &&
      (in.src[0].Is(Sgpr::kExec) || (in.src[0].IsConstant() && in.src[0].value + 1 <= 1))) {
    return shadow.UniformBool(ReadScc(shadow));
  }
  if (in.opcode == s_cselect_b64) {
    ScalarShadow picked = shadow.PairOf(in.src[wave.scc ? 0 : 1]);
    if (picked.content == Content::kCondition) {
      Merge(picked.blames, ReadScc(shadow));
      return picked;
    }
  }
  return NumberResult(shadow, wave, step);
}

}  // namespace

Blames ReadScc(Shadow& shadow) {
  Blames blames = shadow.RestateAsDecision(shadow.scc.blames);
  const EventId writer = shadow.scc.writer;
  // Nobody wants the SCC that the end of a waterfall loop leaves.
  if (writer != EventId::kNone &&
      (shadow.has_unread_compare ? shadow.StepOf(writer).info->dst != Type::kNone
                                 : shadow.StepOf(writer).opcode() == s_xor_b64 &&
                                       shadow.StepOf(writer).Writes(kExecRegisters))) {
    const Blame clobbered = shadow.Accuse(Sign::kSccClobbered, writer, 0);
    for (Blame& blame : blames) Merge(blame, clobbered);
  }
  shadow.has_unread_compare = false;
  return blames;
}

ScalarOutcome ForeseeScalarAlu(Shadow& shadow, const Wave& wave, const Step& step) {
  ScalarOutcome outcome = {.result = ResultOf(shadow, wave, step)};
  if (step.Has(Trait::kWritesExec)) {
    outcome.saved = shadow.PairOf(Sgpr::kExec);
    outcome.saved.is_live_mask = false;
  }
  return outcome;
}

void CommitScalarAlu(Shadow& shadow, const Wave& wave, const Step& step,
                     const ScalarOutcome& outcome) {
  const bool saves_exec = step.Has(Trait::kWritesExec);
  if (step.Has(Trait::kWritesScc)) {
    const Operand result = saves_exec ? Sgpr::kExec : step.instruction.dst;
    shadow.scc.writer = shadow.now_id();
    shadow.scc.blames =
        outcome.result.IsMask()
            ? shadow.ReadNumber(outcome.result, wave.Mask(result).bits(), ~LaneMask())
            : outcome.result.blames;
    shadow.has_unread_compare |= step.info->dst == Type::kNone;
  }
  shadow.WriteScalars(wave, step.writes[kDstSlot], saves_exec ? outcome.saved : outcome.result);
  shadow.WriteScalars(wave, step.writes[kSideSlot], outcome.result);
}

}  // namespace wavediff::oracle::amdgpu
