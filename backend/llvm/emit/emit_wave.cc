// Derivatives, kills and subgroup operations.
//
// LLVM's `convergent` does not stop it from merging equal calls that different lanes run. So, as
// drivers do, each operation that depends on the active lanes takes its operand through Opaque.

#include "backend/llvm/emit/function_emitter.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::llvm {
namespace {

using ir::Op;
using isa::gcn::BitSwizzle;
using isa::gcn::kSwizzleLanes;
using isa::gcn::QuadPermutation;

constexpr uint32_t kRow = 16;

}  // namespace

// LLVM may run a subgroup operation with the helpers on, so they need the operand if there are any.
Term FunctionEmitter::ForOtherLanes(const Term& word) {
  Term fixed = w_.Opaque(word, 'v');
  if (f_.stage != shader::Stage::kFragment) return fixed;
  return w_.Call(kI32, "amdgcn.softwqm.i32", {fixed});
}

// Nor does `convergent` keep an operation from sinking below a kill, which takes lanes out of it.
Term FunctionEmitter::BeforeKills(const Term& result) {
  if (!kills_) return result;
  return w_.Pinned(result, result.type == kI64 ? 's' : 'v');
}

Term FunctionEmitter::CountBelow(const Term& mask) {
  if (mask.type == kI32) return w_.Call(kI32, "amdgcn.mbcnt.lo", {mask, Int(0)});
  const Term halves = w_.As(mask, VectorType(kI32, 2));
  const Term low = w_.Call(kI32, "amdgcn.mbcnt.lo", {w_.Element(halves, 0), Int(0)});
  return w_.Call(kI32, "amdgcn.mbcnt.hi", {w_.Element(halves, 1), low});
}

Term FunctionEmitter::LaneIndex() { return CountBelow({MaskType(), "-1"}); }

Term FunctionEmitter::Ballot(const Term& condition) {
  constexpr uint32_t kNotEqual = 33;
  const Term word = ForOtherLanes(w_.Cast("zext", condition, kI32));
  const std::string type(MaskType());
  if (spelling_.ballot_by_compare) {
    return BeforeKills(
        w_.Call(MaskType(), "amdgcn.icmp." + type + ".i32", {word, Int(0), Int(kNotEqual)}));
  }
  return BeforeKills(
      w_.Call(MaskType(), "amdgcn.ballot." + type, {w_.Compare("ne", word, Int(0))}));
}

Term FunctionEmitter::Swizzle(const Term& word, uint32_t pattern) {
  return w_.Call(kI32, "amdgcn.ds.swizzle", {word, Int(pattern)});
}

Term FunctionEmitter::QuadSwizzle(const Term& word, uint32_t pattern) {
  if (!UsesDpp()) return Swizzle(word, isa::gcn::kSwizzleQuadMode | pattern);
  return w_.Call(kI32, "amdgcn.mov.dpp.i32", {word, Int(pattern), Int(0xf), Int(0xf), Flag(true)});
}

Term FunctionEmitter::Dpp(const Term& old, const Term& word, uint32_t control, uint32_t rows) {
  return w_.Call(kI32, "amdgcn.update.dpp.i32",
                 {old, word, Int(control), Int(rows), Int(0xf), Flag(false)});
}

Term FunctionEmitter::ReadLane(const Term& word, const Term& lane) {
  return w_.Call(kI32, "amdgcn.readlane", {word, lane});
}

// The last lane of the other row of the same 32 lanes.
Term FunctionEmitter::FromOtherRow(const Term& word) {
  return w_.Call(kI32, "amdgcn.permlanex16",
                 {word, word, Int(~0U), Int(~0U), Flag(false), Flag(false)});
}

// Each lane gets the word of the lane below it.
Term FunctionEmitter::ShiftUp(const Term& word, const Term& identity) {
  if (context_.chip.has_dpp_across_rows) return Dpp(identity, word, isa::gcn::kDppWaveShr);
  Term shifted = Dpp(identity, word, isa::gcn::kDppRowShr + 1);
  for (uint32_t lane = kRow; lane < context_.wave_size; lane += kRow) {
    shifted =
        w_.Call(kI32, "amdgcn.writelane", {ReadLane(word, Int(lane - 1)), Int(lane), shifted});
  }
  return shifted;
}

Term FunctionEmitter::Combine(const Term& x, const Term& y) {
  const Op combine = f_[value_].combine;
  const std::string_view type = Info(combine).result == 'f' ? kFloat : kI32;
  const Term first = w_.As(x, type);
  return w_.As(Arithmetic(combine, first, w_.As(y, type)), kI32);
}

Term FunctionEmitter::Reduce(Term word, const Term& identity) {
  const uint32_t cluster = f_[value_].literal;
  for (uint32_t step = 1; step < cluster && step < kSwizzleLanes; step *= 2) {
    Term other;
    if (step <= 2) {
      other =
          QuadSwizzle(word, step == 1 ? QuadPermutation(1, 0, 3, 2) : QuadPermutation(2, 3, 0, 1));
    } else if (step <= 8 && UsesDpp()) {
      other =
          Dpp(identity, word, step == 4 ? isa::gcn::kDppRowHalfMirror : isa::gcn::kDppRowMirror);
    } else if (UsesDpp() && !context_.chip.has_dpp_across_rows) {
      other = FromOtherRow(word);
    } else {
      other = Swizzle(word, BitSwizzle(31, 0, step));
    }
    word = Combine(word, other);
  }
  if (cluster <= kSwizzleLanes) return word;
  const Term low = ReadLane(word, Int(0));
  return Combine(low, ReadLane(word, Int(kSwizzleLanes)));
}

Term FunctionEmitter::ScanWithDpp(Term word, const Term& identity) {
  if (f_[value_].op == Op::kExclusiveScan) word = ShiftUp(word, identity);
  for (const uint32_t distance : {1, 2, 4, 8}) {
    word = Combine(word, Dpp(identity, word, isa::gcn::kDppRowShr + distance));
  }
  // The odd rows take in the total of the row before, and then the upper half that of the lower.
  constexpr uint32_t kInPlace = QuadPermutation(0, 1, 2, 3);
  const bool broadcasts = context_.chip.has_dpp_across_rows;
  word = Combine(word, broadcasts ? Dpp(identity, word, isa::gcn::kDppRowBcast15, 0xa)
                                  : Dpp(identity, FromOtherRow(word), kInPlace, 0xa));
  if (context_.wave_size <= kSwizzleLanes) return word;
  return Combine(word, broadcasts
                           ? Dpp(identity, word, isa::gcn::kDppRowBcast31, 0xc)
                           : Dpp(identity, ReadLane(word, Int(2 * kRow - 1)), kInPlace, 0xc));
}

// At each step, the upper half of each group of lanes takes in the total of the lower half.
Term FunctionEmitter::ScanWithSwizzles(Term word, const Term& identity) {
  const bool exclusive = f_[value_].op == Op::kExclusiveScan;
  // What LLVM knows of the lane index inside a branch does not hold in whole-wave mode.
  const Term lane = CountBelow(w_.Opaque({MaskType(), "-1"}, 's'));
  Term below = identity;
  for (uint32_t half = 1; half < context_.wave_size; half *= 2) {
    const Term total = half == kSwizzleLanes
                           ? ReadLane(word, Int(kSwizzleLanes - 1))
                           : Swizzle(word, BitSwizzle(~(2 * half - 1), half - 1, 0));
    const Term is_upper = w_.Compare("ne", w_.Binary("and", lane, Int(half)), Int(0));
    const Term taken = w_.Select(is_upper, total, identity);
    word = Combine(word, taken);
    if (exclusive) below = half == 1 ? taken : Combine(below, taken);
  }
  return exclusive ? below : word;
}

Term FunctionEmitter::EmitWholeWave() {
  const Term identity = Int(ir::ReductionIdentity(f_[value_].combine));
  Term word = w_.Call(kI32, "amdgcn.set.inactive.i32", {ForOtherLanes(Operand(0)), identity});
  if (f_[value_].op == Op::kReduce) {
    word = Reduce(word, identity);
  } else {
    word = UsesDpp() ? ScanWithDpp(word, identity) : ScanWithSwizzles(word, identity);
  }
  return BeforeKills(w_.Call(kI32, "amdgcn.strict.wwm.i32", {word}));
}

// Where a permute stays within each half of the wave, LLVM does not make up for that. A second one
// reads the halves exchanged, with all lanes on, since the lane opposite a source may be off.
Term FunctionEmitter::EmitShuffle() {
  const auto permute = [&](const Term& address, const Term& word) {
    return w_.Call(kI32, "amdgcn.ds.bpermute", {address, word});
  };
  const Term word = ForOtherLanes(Operand(0));
  const Term lane = Operand(1);
  const Term address = w_.Binary("shl", lane, Int(2));
  const Term near = permute(address, word);
  const uint32_t half = context_.chip.permute_lanes;
  if (half >= context_.wave_size) return BeforeKills(near);
  const auto in_all_lanes = [&](const Term& term) {
    return w_.Call(kI32, "amdgcn.set.inactive.i32", {term, Int(0)});
  };
  const Term exchanged = w_.Call(kI32, "amdgcn.permlane64", {in_all_lanes(word)});
  const Term far = w_.Call(kI32, "amdgcn.strict.wwm.i32",
                           {permute(in_all_lanes(ForOtherLanes(address)), exchanged)});
  const Term crossing = w_.Binary("and", w_.Binary("xor", lane, LaneIndex()), Int(half));
  return BeforeKills(w_.Select(w_.Compare("ne", crossing, Int(0)), far, near));
}

Term FunctionEmitter::EmitDerivative() {
  uint32_t from = QuadPermutation(0, 0, 0, 0);
  uint32_t to = QuadPermutation(1, 1, 1, 1);
  if (f_[value_].op == Op::kDdyCoarse) {
    to = QuadPermutation(2, 2, 2, 2);
  } else if (f_[value_].op == Op::kDdxFine) {
    from = QuadPermutation(0, 0, 2, 2);
    to = QuadPermutation(1, 1, 3, 3);
  } else if (f_[value_].op == Op::kDdyFine) {
    from = QuadPermutation(0, 1, 0, 1);
    to = QuadPermutation(2, 3, 2, 3);
  }
  const Term word = Operand(0, kI32);
  const Term start = w_.As(QuadSwizzle(word, from), kFloat);
  const Term difference = w_.Binary("fsub", w_.As(QuadSwizzle(word, to), kFloat), start);
  return BeforeKills(w_.Call(kFloat, "amdgcn.wqm.f32", {difference}));
}

Term FunctionEmitter::EmitWave() {
  const Op op = f_[value_].op;
  if (IsDerivative(op)) return EmitDerivative();
  switch (op) {
    case Op::kDiscard:
    case Op::kDemote:
      return w_.Call(
          kVoid, op == Op::kDiscard ? "amdgcn.kill" : "amdgcn.wqm.demote",
          {f_.constant(f_.operand(value_, 0)) == 1U ? Flag(false)
                                                    : w_.Binary("xor", Operand(0), Flag(true))});
    case Op::kIsHelper: return w_.Binary("xor", w_.Call(kI1, "amdgcn.live.mask", {}), Flag(true));
    case Op::kLaneIndex: return LaneIndex();
    case Op::kBallot:
      DefineWords(w_.As(Ballot(Operand(0)), VectorType(kI32, f_[value_].words)), 0,
                  f_[value_].words);
      return {};
    case Op::kVoteAny: return w_.Compare("ne", Ballot(Operand(0)), Int(0));
    case Op::kElect: return w_.Compare("eq", CountBelow(Ballot(Flag(true))), Int(0));
    case Op::kReadFirstLane:
      return BeforeKills(w_.Call(kI32, "amdgcn.readfirstlane", {ForOtherLanes(Operand(0))}));
    case Op::kReadLane: {
      const Term word = ForOtherLanes(Operand(0));
      return BeforeKills(ReadLane(word, w_.Binary("and", Operand(1), Int(context_.wave_size - 1))));
    }
    case Op::kShuffle: return EmitShuffle();
    case Op::kQuadSwizzle: {
      Term word = QuadSwizzle(Operand(0), f_[value_].literal);
      if (f_.stage != shader::Stage::kFragment) return word;
      return BeforeKills(w_.Call(kI32, "amdgcn.wqm.i32", {word}));
    }
    default: return EmitWholeWave();
  }
}

}  // namespace wavediff::backend::llvm
