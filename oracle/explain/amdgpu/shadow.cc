#include "oracle/explain/amdgpu/shadow.h"

#include <utility>

#include "oracle/amdgpu/descriptors.h"
#include "oracle/explain/amdgpu/late_copies.h"

namespace wavediff::oracle::amdgpu {
namespace {

bool IsAboutHelper(Sign sign) {
  return sign == Sign::kExactOperand || sign == Sign::kExactCopy ||
         sign == Sign::kExactPartOutput || sign == Sign::kExactSpill ||
         sign == Sign::kRestoreLeavesWqm;
}

// The slip, if any, by which the lane was on or off as the sign complains.
std::pair<Sign, EventId> SlipBehind(Sign sign, const Slips& slips, int lane) {
  if (sign == Sign::kHelperStores || sign == Sign::kHelperExports) {
    return {Sign::kRestoreEntersWqm, slips.into_whole_quads};
  }
  const bool was_missed = IsAboutHelper(sign) || sign == Sign::kExactQuadOperation ||
                          sign == Sign::kSplitQuad || sign == Sign::kNeighbourElsewhere;
  return {Sign::kRestoreLeavesWqm,
          was_missed && slips.lost.Has(lane) ? slips.into_exact : EventId::kNone};
}

}  // namespace

bool IsToScratch(const Wave& wave, const Step& step) {
  return step.info->format == Format::kMubuf &&
         !step.instruction.src[isa::gcn::kResourceSlot].IsNone() &&
         AddsLane(&wave.sgprs[step.reads[isa::gcn::kResourceSlot].first]);
}

bool IsSpill(const Wave& wave, const Step& step) {
  return MayBeSpill(step) && IsToScratch(wave, step);
}

Shadow::Shadow(const Code& code, Casebook& casebook, const Wave& wave, const ExpectedWave* expected)
    : vgprs(wave.vgprs.size()),
      scratch(wave.scratch.size() / wave.size),
      sgprs(kScalarRegisters),
      code_(code),
      casebook_(casebook),
      events_(1),
      ran_(code.steps().size()),
      launched_quads_(wave.launched),
      survivors_(wave.launched) {
  if (expected != nullptr) {
    survivors_ = expected->survivors & ~expected->undecided;
    demoted_ = expected->demoted & ~expected->undecided;
    killed_in_reference_ = expected->launched & ~expected->survivors & ~expected->undecided;
    broadcasts_ = expected->broadcasts;
  }
  if (code.program().stage == isa::HardwareStage::kPixel) {
    launched_quads_ = wave.launched.WholeQuads();
    helpers_ = launched_quads_ & ~wave.launched;
  }
}

void Shadow::Begin(const Wave& wave, const Step& step) {
  if (events_.size() == 1 || step.starts_part) {
    part_ += step.starts_part ? 1 : 0;
    for (const Sgpr half : {Sgpr::kExec, Sgpr::kExecHi}) {
      if (slips_.into_whole_quads != EventId::kNone) break;
      sgprs[Number(half)].is_high_half = half == Sgpr::kExecHi;
      sgprs[Number(half)].content = Content::kExact;
      sgprs[Number(half)].is_live_mask = true;
    }
  }
  // Copies at the end of a block are those of phis. At its top, or to or from scratch, they are
  // not.
  const bool follows_loop =
      step.index > 0 && code_.steps()[step.index - 1].opcode() == Opcode::s_cbranch_execnz;
  if (step.is_branch_target || follows_loop || (IsSpill(wave, step) && !copies_before_restore_)) {
    copies_before_restore_ = RestoresExecLate(code_, step.index);
  }
  if (MayBeSpill(step) ? !IsSpill(wave, step) : !IsFiller(step)) copies_before_restore_ = false;
  events_.push_back(
      {step.index, mode(), part_, wave.exec(), helpers_, ran_[step.index], left_loop_, slips_});
  ran_[step.index] |= wave.exec();
  old_sgprs_ = wave.sgprs;
}

Blame Shadow::Accuse(Sign sign, EventId culprit, int lane, bool through_quad_neighbour) {
  const Event& event = (*this)[culprit];
  if (const auto [restated, slip] = SlipBehind(sign, event.slips, lane); slip != EventId::kNone) {
    return casebook_.Add({restated, (*this)[slip].step, event.step, lane, event.exec.bits(),
                          through_quad_neighbour});
  }
  // Most texts do not name the witness, and one piece of evidence then serves for all.
  if (IsAboutHelper(sign) && event.part != part_) sign = Sign::kExactPartOutput;
  const uint32_t witness = IsAboutHelper(sign) ? event.step : now().step;
  return casebook_.Add(
      {sign, event.step, witness, lane, event.exec.bits(), through_quad_neighbour});
}

Blame Shadow::Restate(Blame blame, Sign from, Sign to) {
  if (!casebook_.Is(blame, from)) return blame;
  Evidence evidence = casebook_[blame];
  evidence.sign = to;
  evidence.witness = now().step;
  return casebook_.Add(evidence);
}

Blames Shadow::RestateAsDecision(Blames blames) {
  for (Blame& blame : blames) {
    blame = Restate(blame, Sign::kExactOperand, Sign::kExactBranch);
    blame = Restate(blame, Sign::kExactCopy, Sign::kExactBranch);
    blame = Restate(blame, Sign::kMaskBitSet, Sign::kMaskBitSet);
  }
  return blames;
}

Blame Shadow::ReadCell(const Cell& cell, int lane) {
  if (cell.doubtful == EventId::kNone) return cell.blame;
  if (cell.doubt == Sign::kWholeWaveWrite && mode() == Content::kWholeWave) return cell.blame;
  const Blame own = Accuse(cell.doubt, cell.doubtful, lane);
  // What a reload failed to replace is some other value, whose past says nothing.
  const bool is_other = cell.doubt == Sign::kExactSpill || cell.doubt == Sign::kReloadMissesLane;
  return is_other ? own : std::max(cell.blame, own);
}

Blame Shadow::ReadAcross(const Cell& cell, int lane, bool within_quad) {
  const Blame data =
      cell.doubt == Sign::kWholeWaveWrite && !within_quad ? cell.blame : ReadCell(cell, lane);
  const Blame blame = std::max(data, Weakened(paths[lane]));
  if (!within_quad || blame == Blame::kNone) return blame;
  if (!IsAboutHelper(casebook_[blame].sign) && !casebook_.Is(blame, Sign::kReloadMissesLane))
    return blame;
  return blame == data ? Crossed(blame) : Weakened(Weakened(Crossed(blame)));
}

Blame Shadow::Crossed(Blame blame) {
  Evidence evidence = casebook_[blame];
  evidence.through_quad_neighbour = true;
  return casebook_.Add(evidence);
}

bool Shadow::HasStaleHelperPath(int lane) const {
  return paths[lane] != Blame::kNone && IsAboutHelper(casebook_[paths[lane]].sign);
}

void Shadow::WriteCell(Cell& cell, int lane, Blame blame) {
  cell = {.writer = now_id(), .blame = blame};
  if (now().mode == Content::kWholeWave && !outer_exec_.Has(lane)) {
    cell.doubtful = now_id();
    cell.doubt = Sign::kWholeWaveWrite;
  }
}

bool Shadow::IsLeftOutAsHelper(int lane) const {
  const Event& event = now();
  if ((event.slips.lost & event.exec.WholeQuads()).Has(lane)) return true;
  return event.mode == Content::kExact &&
         (event.helpers & (event.exec.WholeQuads() | dropped_)).Has(lane);
}

void Shadow::SkipSpill(const Cell& from, Cell& to, int lane) {
  const bool is_helper = IsLeftOutAsHelper(lane);
  // A lane whose value was bad already loses nothing here.
  if (from.doubtful != EventId::kNone) {
    if (!is_helper) return;
    to.doubtful = from.doubtful;
    to.doubt = from.doubt;
    return;
  }
  const bool is_reload = StepOf(now_id()).writes[kDstSlot].count != 0;
  if (!is_helper && (!is_reload || to.doubt == Sign::kWholeWaveWrite || copies_before_restore_ ||
                     EndsArm(code_, now().step)))
    return;
  to.doubtful = now_id();
  to.doubt = is_helper ? Sign::kExactSpill : Sign::kReloadMissesLane;
}

void Shadow::SkipCell(Cell& cell, int lane) {
  if (now().exec.Has(lane)) return;
  if (cell.doubt == Sign::kWholeWaveWrite && !IsLeftOutAsHelper(lane)) return;
  if (IsLeftOutAsHelper(lane)) {
    cell.doubtful = now_id();
    cell.doubt = IsVectorCopy(StepOf(now_id())) ? Sign::kExactCopy : Sign::kExactOperand;
  } else if (copies_before_restore_) {
    cell.doubtful = now_id();
    cell.doubt = Sign::kCopyBeforeRestore;
  } else if (cell.doubt == Sign::kReloadMissesLane) {
    cell.doubtful = EventId::kNone;  // No reader wants the reloaded value any more.
  }
}

void Shadow::WriteCells(Cells& cells, LaneMask lanes, const Blames& blames) {
  for (const int lane : lanes) WriteCell(cells[lane], lane, blames[lane]);
  for (const int lane : ~lanes) SkipCell(cells[lane], lane);
}

Blame Shadow::AccuseUnset(EventId compare, int lane, bool bit) {
  const Event& event = (*this)[compare];
  if (event.mode == Content::kExact && event.helpers.Has(lane) && now().exec.Has(lane)) {
    return Accuse(Sign::kExactOperand, compare, lane);
  }
  if (!now().exec.Has(lane)) return Accuse(Sign::kMaskBitSet, compare, lane);
  if (event.ran_before.Has(lane)) return Accuse(Sign::kMaskOfLastIteration, compare, lane);
  return Accuse(bit ? Sign::kMaskBitSet : Sign::kMaskBitUnset, compare, lane);
}

Blames Shadow::ReadNumber(const ScalarShadow& scalar, uint64_t bits, LaneMask held) {
  Blames blames = scalar.blames;
  const LaneMask readers = now().mode == Content::kWholeWave ? outer_exec_ : now().exec;
  if (scalar.IsMask()) {
    // As a number, every bit of a mask matters to every lane.
    Blame any = Blame::kNone;
    for (const int lane : held) {
      Merge(any, scalar.blames[lane]);
      // A constant that looked like a uniform bool was a number all along.
      const EventId compare = scalar.unset_by[lane];
      if (compare != EventId::kNone && LaneMask(bits).Has(lane) && StepOf(compare).IsVectorAlu()) {
        Merge(any, AccuseUnset(compare, lane, true));
      }
    }
    blames.fill(any);
  }
  for (const int lane : readers & ~scalar.meant_for) {
    const Event& write = (*this)[scalar.writer];
    const bool looped = (write.ran_before | write.left_loop).Has(lane);
    Merge(blames[lane],
          Accuse(looped ? Sign::kScalarAfterLoop : Sign::kScalarAfterJoin, scalar.writer, lane));
  }
  return blames;
}

Blames Shadow::ReadNumber(const Wave& wave, Registers registers) {
  Blames blames = {};
  for (uint32_t number = registers.first; number < registers.end(); ++number) {
    const int shift = sgprs[number].is_high_half ? kHalfWave : 0;
    Merge(blames, ReadNumber(sgprs[number], uint64_t{wave.sgprs[number]} << shift,
                             LaneMask(uint64_t{~0U} << shift)));
  }
  return blames;
}

ScalarShadow Shadow::PairOf(Operand operand) const {
  if (!operand.IsSgpr() || operand.value >= kScalarRegisters) return {};
  ScalarShadow pair = sgprs[operand.value];
  if (code_.program().target().mask_registers() == 1) return pair;
  const ScalarShadow& high = sgprs[operand.value + 1];
  if (!pair.IsMask()) {
    Merge(pair.blames, high.blames);
    pair.meant_for &= high.meant_for;
    return pair;
  }
  std::copy_n(&high.blames[kHalfWave], kHalfWave, &pair.blames[kHalfWave]);
  std::copy_n(&high.unset_by[kHalfWave], kHalfWave, &pair.unset_by[kHalfWave]);
  return pair;
}

Blames Shadow::ReadMask(const Wave& wave, Operand operand) {
  const ScalarShadow mask = PairOf(operand);
  if (!mask.IsMask()) return ReadNumber(mask, 0, {});
  const LaneMask bits = wave.Mask(operand);
  Blames blames = mask.blames;
  if (now().mode == Content::kWholeWave) return blames;
  for (const int lane : now().exec) {
    if (mask.unset_by[lane] == EventId::kNone) continue;
    Merge(blames[lane], AccuseUnset(mask.unset_by[lane], lane, bits.Has(lane)));
  }
  for (const int lane : now().exec & demoted_ & (mask.is_live_mask ? bits : mask.says_live)) {
    Merge(blames[lane], Accuse(Sign::kOldHelperQuery, now_id(), lane));
  }
  return blames;
}

LaneMask Shadow::Audience() const {
  // A scalar made in exact mode serves helpers as well.
  const LaneMask on = now().mode == Content::kWholeWave ? outer_exec_ : now().exec;
  const bool is_exact =
      (now().mode == Content::kWholeWave ? outer_mode_ : now().mode) == Content::kExact;
  return on | ~launched_quads_ | (is_exact ? ~survivors_ : LaneMask());
}

LaneMask Shadow::LanesMeantToGet(uint32_t value) const {
  LaneMask lanes;
  for (const ExpectedBroadcast& broadcast : broadcasts_) {
    if (broadcast.value == value) lanes |= broadcast.replaced;
  }
  return lanes;
}

ScalarShadow Shadow::UniformBool(const Blames& blames) const {
  ScalarShadow mask = {.content = Content::kCondition, .blames = blames};
  const LaneMask waiting = left_loop_ & now().ran_before;
  for (const int lane : waiting) mask.unset_by[lane] = now_id();
  return mask;
}

ScalarShadow Shadow::Condition(const Blames& blames) const {
  ScalarShadow mask = {.content = Content::kCondition, .meant_for = Audience()};
  for (const int lane : now().exec) mask.blames[lane] = blames[lane];
  for (const int lane : ~now().exec) mask.unset_by[lane] = now_id();
  return mask;
}

void Shadow::BlamePaths(const Blames& blames) { Merge(paths, blames); }

void Shadow::WriteScalars(const Wave& wave, Registers registers, ScalarShadow value) {
  if (registers.Overlaps(kExecRegisters)) {
    NoteExecWrite(wave, value);
  } else if (value.content >= Content::kExact && !value.is_live_mask) {
    value.meant_for &= Audience();  // It may be a ballot, and so be read as a number.
  }
  const bool is_reload = value.writer != EventId::kNone;
  if (!is_reload) value.writer = now_id();
  for (uint32_t number = registers.first; number < registers.end(); ++number) {
    ScalarShadow& scalar = sgprs[number];
    // Writing the same value again takes it from nobody.
    const bool is_same = wave.sgprs[number] == old_sgprs_[number] && !scalar.IsMask();
    const LaneMask kept = is_same && !is_reload ? scalar.meant_for : LaneMask();
    scalar = value;
    if (registers.count == 2) scalar.is_high_half = number != registers.first;
    scalar.meant_for |= kept;
  }
}

}  // namespace wavediff::oracle::amdgpu
