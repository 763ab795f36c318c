#include "oracle/explain/amdgpu/vector_flow.h"

#include "oracle/amdgpu/cross_lane.h"
#include "oracle/explain/amdgpu/late_copies.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

// The slot that a lane reads from another lane.
std::optional<int> PermutedSlot(const Step& step) {
  if (step.instruction.form == Form::kDpp || step.opcode() == ds_swizzle_b32) return 0;
  if (step.opcode() == ds_bpermute_b32) return 1;
  return std::nullopt;
}

bool IsStoreData(const Step& step, int slot) {
  if (step.unit == Unit::kExport) return true;
  if (step.Has(Trait::kAtomic) || step.info->dst != Type::kNone) return false;
  return step.unit == Unit::kLds ? slot == 1 || slot == 2 : slot == isa::gcn::kDataSlot;
}

// A waterfall loop finds the lanes that share the first one's value by comparing for equality.
bool IsWaterfallTest(const Shadow& shadow, const Step& step, Registers scalar) {
  const uint64_t relation =
      step.info->traits & (Trait::kLess | Trait::kEqual | Trait::kGreater | Trait::kUnordered);
  const bool is_unequal =
      relation == (Trait::kLess | Trait::kGreater) && !IsFloat(step.info->src[0]);
  return step.info->dst == Type::kMask && shadow.sgprs[scalar.first].is_first_lane &&
         (relation == Trait::kEqual || is_unequal);
}

Blames ReadScalarOperand(Shadow& shadow, const Wave& wave, const Step& step, int slot) {
  const Registers registers = step.reads[slot];
  if (slot == kImpliedSlot ? registers.Overlaps(kVccRegisters)
                           : slot < kOldDstSlot && step.info->src[slot] == Type::kMask) {
    return shadow.ReadMask(wave, isa::gcn::S(registers.first));
  }
  if (IsWaterfallTest(shadow, step, registers)) return {};
  Blames blames = shadow.ReadNumber(wave, registers);
  if (step.IsVectorAlu()) return blames;
  for (Blame& blame : blames) {
    blame = shadow.Restate(blame, Sign::kOneLaneValue, Sign::kOneLaneAddress);
    if (registers.count >= 4) {
      blame = shadow.Restate(blame, Sign::kOneLaneAddress, Sign::kOneLaneDescriptor);
    }
  }
  return blames;
}

Sign SignOfSplitQuad(const Shadow& shadow, int lane) {
  const bool is_dead = (LaneMask::Lane(lane).WholeQuads() & ~shadow.now().helpers).None();
  return is_dead ? Sign::kPartOfDeadQuad : Sign::kSplitQuad;
}

Blame AccuseOffSource(Shadow& shadow, int source, bool within_quad) {
  const Event& now = shadow.now();
  if (!within_quad) return shadow.Accuse(Sign::kSourceLaneOff, shadow.now_id(), source);
  const bool by_mode = now.mode == Content::kExact && now.helpers.Has(source);
  // Whatever sent the lane another way is more to blame than the branch.
  if (!by_mode && shadow.HasStaleHelperPath(source)) return shadow.Crossed(shadow.paths[source]);
  return shadow.Accuse(by_mode ? Sign::kExactQuadOperation : SignOfSplitQuad(shadow, source),
                       shadow.now_id(), source, true);
}

void ReadPermuted(Shadow& shadow, const Wave& wave, const Step& step, int slot, Blames& blames) {
  const LaneMask exec = wave.exec();
  const bool within_quad = IsQuadPermutation(step);
  const Cells& cells = shadow.vgprs[step.reads[slot].first];
  for (const int lane : exec) {
    const int source = SourceLane(wave, step, lane);
    if (source == kNoLane) continue;
    Merge(blames[lane], !exec.Has(source) ? AccuseOffSource(shadow, source, within_quad)
                        : source == lane  ? shadow.ReadCell(cells[lane], lane)
                                          : shadow.ReadAcross(cells[source], source, within_quad));
  }
}

// A sample reads its neighbours' coordinates whether they are on or not. That is sound if they were
// on when the coordinates were made.
Blame ReadNeighbour(Shadow& shadow, const Cells& cells, int lane, int neighbour) {
  const Event& now = shadow.now();
  Blame blame = shadow.ReadAcross(cells[neighbour], neighbour, true);
  if (now.exec.Has(neighbour) || cells[neighbour].writer == cells[lane].writer) return blame;
  if (now.mode != Content::kExact || shadow.survivors().Has(neighbour)) {
    if (shadow.HasStaleHelperPath(neighbour)) return shadow.Crossed(shadow.paths[neighbour]);
    // What the neighbour's register still holds was never meant for this sample.
    if (cells[neighbour].doubt != Sign::kReloadMissesLane) blame = Blame::kNone;
    const Blame split =
        shadow.Accuse(SignOfSplitQuad(shadow, neighbour), shadow.now_id(), neighbour, true);
    // After a reload the neighbour may still have the value, and another coordinate is to blame.
    const bool reloaded =
        cells[lane].writer != EventId::kNone && MayBeSpill(shadow.StepOf(cells[lane].writer));
    Merge(blame, reloaded ? Weakened(split) : split);
  } else if (cells[neighbour].writer < cells[lane].writer) {
    Merge(blame, shadow.Accuse(Sign::kNeighbourElsewhere, cells[lane].writer, neighbour, true));
  }
  return blame;
}

void ReadQuadCoordinates(Shadow& shadow, const Step& step, Blames& blames) {
  for (const int lane : shadow.now().exec) {
    const int corner = lane & -shader::kQuadSize;
    for (int neighbour = corner; neighbour < corner + 3; ++neighbour) {
      if (neighbour == lane) continue;
      for (const uint32_t number : {CoordinateVgpr(step, 0), CoordinateVgpr(step, 1)}) {
        Merge(blames[lane], ReadNeighbour(shadow, shadow.vgprs[number], lane, neighbour));
      }
    }
  }
}

}  // namespace

Blames ReadOperands(Shadow& shadow, const Wave& wave, const Step& step) {
  Blames blames = {};
  const LaneMask exec = wave.exec();
  for (int slot = 0; slot < std::ssize(step.reads); ++slot) {
    const Registers registers = step.reads[slot];
    if (registers.count == 0 || IsStoreData(step, slot)) continue;
    if (!registers.is_vector) {
      Merge(blames, ReadScalarOperand(shadow, wave, step, slot));
    } else if (slot == PermutedSlot(step)) {
      ReadPermuted(shadow, wave, step, slot, blames);
    } else {
      // v_cndmask_b32 depends only on the operand that it picks.
      LaneMask lanes = exec;
      if (step.opcode() == v_cndmask_b32) {
        const LaneMask second = wave.Mask(step.instruction.src[2]);
        lanes &= slot == 1 ? second : ~second;
      }
      for (uint32_t number = registers.first; number < registers.end(); ++number) {
        for (const int lane : lanes)
          Merge(blames[lane], shadow.ReadCell(shadow.vgprs[number][lane], lane));
      }
    }
  }
  if (HasImplicitDerivatives(step)) ReadQuadCoordinates(shadow, step, blames);
  if (step.instruction.omod != isa::gcn::OutputModifier::kNone &&
      wave.mode.Has(Mode::kKeepsOutputDenormals)) {
    blames.fill(shadow.Accuse(Sign::kOutputModifierIgnored, shadow.now_id(), 0));
  }
  if (step.unit == Unit::kInterpolator && (wave.m0() ^ wave.primitive_mask) << 1 != 0) {
    blames.fill(shadow.Accuse(Sign::kWrongPrimitiveMask, shadow.now_id(), 0));
  }
  return blames;
}

ScalarShadow ReadOneLane(Shadow& shadow, const Wave& wave, const Step& step) {
  const int source = SelectedLane(wave, step);
  const uint32_t number = step.reads[0].first;
  const Cell& cell = shadow.vgprs[number][source];
  if (step.opcode() == v_readlane_b32 && cell.spilled_scalar != 0)
    return shadow.spilled[cell.spilled_scalar - 1];

  ScalarShadow result = {.blames = shadow.ReadNumber(wave, step.reads[1]),
                         .meant_for = shadow.Audience()};
  Blame inherited = shadow.ReadAcross(cell, source, false);
  if (step.opcode() == v_readfirstlane_b32) {
    result.is_first_lane = true;
    for (const Sign sign : {Sign::kExactOperand, Sign::kExactCopy, Sign::kExactPartOutput}) {
      inherited = shadow.Restate(inherited, sign, Sign::kExactFirstLane);
    }
    if (wave.exec().None()) inherited = shadow.AccuseEmptyExec(0);
    const LaneMask meant = shadow.LanesMeantToGet(wave.vgprs[number][source]);
    for (const int lane : wave.exec()) {
      // A lane that wrongly agrees with the first has its own value to blame.
      const Cell& own = shadow.vgprs[number][lane];
      Merge(result.blames[lane], own.blame);
      if (own.doubt == Sign::kWholeWaveWrite) Merge(inherited, shadow.ReadCell(own, lane));
      if (wave.vgprs[number][lane] == wave.vgprs[number][source] || meant.Has(lane)) continue;
      Merge(result.blames[lane], shadow.Accuse(Sign::kOneLaneValue, shadow.now_id(), lane));
    }
  }
  for (Blame& blame : result.blames) Merge(blame, inherited);
  return result;
}

void WriteOneLane(Shadow& shadow, const Wave& wave, const Step& step) {
  const int lane = SelectedLane(wave, step);
  shadow.spilled.push_back(step.reads[0].count != 0 ? shadow.sgprs[step.reads[0].first]
                                                    : ScalarShadow());
  ScalarShadow& scalar = shadow.spilled.back();
  const uint64_t changed =
      wave.Scalar(step.instruction.src[0]) ^ wave.vgprs[step.writes[kDstSlot].first][lane];
  // As with a move, the lanes that are off lose the number that was there.
  if (scalar.content <= Content::kCondition && changed != 0 &&
      (scalar.meant_for & ~shadow.Audience()).Any()) {
    scalar.meant_for &= shadow.Audience();
    scalar.writer = shadow.now_id();
  }
  if (scalar.content == Content::kCondition) {
    for (const int waiting : shadow.left_loop() & shadow.now().ran_before &
                                 LaneMask(changed << (scalar.is_high_half ? kHalfWave : 0))) {
      Merge(scalar.blames[waiting],
            shadow.Accuse(Sign::kMaskChangedAfterExit, shadow.now_id(), waiting));
    }
  }
  shadow.vgprs[step.writes[kDstSlot].first][lane] = {
      .writer = shadow.now_id(),
      .blame = shadow.spilled.back().blames[lane],
      .spilled_scalar = static_cast<uint32_t>(shadow.spilled.size())};
}

}  // namespace wavediff::oracle::amdgpu
