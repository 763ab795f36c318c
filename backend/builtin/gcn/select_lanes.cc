// Instruction selection: derivatives and subgroup operations.
#include "backend/builtin/gcn/reduction.h"
#include "backend/builtin/gcn/selector.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Op;
using isa::gcn::QuadPermutation;
using enum isa::gcn::Opcode;

struct Difference {
  uint16_t from;
  uint16_t to;
  isa::Axis axis;
};
// From kDdxCoarse on.
constexpr Difference kDifferences[] = {
    {QuadPermutation(0, 0, 0, 0), QuadPermutation(1, 1, 1, 1), isa::Axis::kX},
    {QuadPermutation(0, 0, 0, 0), QuadPermutation(2, 2, 2, 2), isa::Axis::kY},
    {QuadPermutation(0, 0, 2, 2), QuadPermutation(1, 1, 3, 3), isa::Axis::kX},
    {QuadPermutation(0, 1, 0, 1), QuadPermutation(2, 3, 2, 3), isa::Axis::kY},
};

Operand PermuteFirstSource(Instruction& instruction, uint32_t permutation) {
  instruction.immediate = static_cast<int32_t>(permutation);
  instruction.mask = 0xf;
  return instruction.With(kDpp | kBoundControl | kNeedsQuads).dst;
}

}  // namespace

Operand Selector::PermuteQuad(Operand source, uint32_t permutation) {
  const Operand result = out_.Vgpr();
  if (chip_.has_dpp) return PermuteFirstSource(out_.Emit(v_mov_b32, result, source), permutation);
  out_.Emit(ds_swizzle_b32, result, source).With(kNeedsQuads).immediate =
      static_cast<int32_t>(isa::gcn::kSwizzleQuadMode | permutation);
  return result;
}

Operand Selector::Derivative(Value value) {
  const Difference& difference =
      kDifferences[static_cast<int>(source_[value].op) - static_cast<int>(Op::kDdxCoarse)];
  const Operand source = out_.ToVgpr(Source(value, 0));
  const Operand from = PermuteQuad(source, difference.from);
  const Operand to = chip_.has_dpp ? source : PermuteQuad(source, difference.to);
  Instruction& subtraction = out_.Emit(v_sub_f32, out_.Vgpr(), to, from);
  if (chip_.has_dpp) PermuteFirstSource(subtraction, difference.to);
  Probe(value, isa::ProbeKind::kDerivative, difference.axis);
  return subtraction.dst;
}

// With no lane given, the first active one.
Operand Selector::ReadLane(Operand source, Operand lane) {
  if (!source.IsVgpr()) return source;
  lane = out_.ToScalar(lane);
  if (lane.IsConstant()) lane.id %= function_.wave_size;
  const Opcode opcode = lane.IsNone() ? v_readfirstlane_b32 : v_readlane_b32;
  return out_.Emit(opcode, out_.Sgpr(), source, lane).With(kSoftQuads).dst;
}

Operand Selector::LaneIndex() {
  const Operand low = out_.Valu(v_mbcnt_lo_u32_b32, kAllLanes, Constant(0));
  return function_.target().mask_registers() == 1 ? low
                                                  : out_.Valu(v_mbcnt_hi_u32_b32, kAllLanes, low);
}

Operand Selector::Shuffle(Value value) {
  const Operand address = out_.Valu(v_lshlrev_b32, Constant(2), Source(value, 1));
  const Operand source = out_.ToVgpr(Source(value, 0));
  const Operand near =
      out_.Emit(ds_bpermute_b32, out_.Vgpr(), address, source).With(kSoftQuads).dst;
  if (chip_.permute_lanes >= function_.wave_size || faults_.Has(Fault::kShuffleWithinHalves))
    return near;
  const Operand far = EmitPermuteOfOtherHalf(function_, out_, address, source);
  const Operand flips = out_.Valu(v_xor_b32, Source(value, 1), LaneIndex());
  const Operand crossing = out_.Valu(v_and_b32, Constant(chip_.permute_lanes), flips);
  return out_.Valu(v_cndmask_b32, near, far, out_.Valu(v_cmp_ne_u32, Constant(0), crossing));
}

Operand Selector::Subgroup(Value value) {
  const ir::Instruction& operation = source_[value];
  const auto ballot = [&] {
    return out_.Emit(s_and_b64, out_.Mask(), Source(value, 0), kExec).With(kSoftQuads).dst;
  };
  switch (operation.op) {
    case Op::kLaneIndex: return LaneIndex();
    case Op::kBallot: return ballot();
    case Op::kVoteAny: ballot(); return out_.Salu(s_cselect_b64, kAllLanes, kNoLanes);
    case Op::kElect: {
      const Operand first = out_.Emit(s_ff1_i32_b64, out_.Sgpr(), kExec).With(kSoftQuads).dst;
      return out_.Salu(s_lshl_b64, Constant(1), first);
    }
    case Op::kReadFirstLane: return ReadLane(Source(value, 0), {});
    case Op::kReadLane: return ReadLane(Source(value, 0), Source(value, 1));
    case Op::kShuffle: return Shuffle(value);
    case Op::kQuadSwizzle: return PermuteQuad(out_.ToVgpr(Source(value, 0)), operation.literal);
    default: return EmitReduction(function_, out_, operation, Source(value, 0));
  }
}

}  // namespace wavediff::backend::gcn
