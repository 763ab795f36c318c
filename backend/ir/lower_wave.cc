// Operations that involve other lanes: derivatives, helpers and subgroups.
#include <algorithm>

#include "backend/ir/lowering.h"

namespace wavediff::backend::ir {
namespace {

using Spv = spv::Op;

constexpr uint32_t kBroadcastPattern = 0x55;  // Times the lane.
constexpr std::array<uint32_t, 3> kSwapPatterns = {0xb1, 0x4e, 0x1b};

Value Derivative(Lowering& l, const Spirv& instruction, Op op, uint32_t component) {
  if (l.module.stage() != shader::Stage::kFragment) {
    ThrowUnsupported(instruction, "derivatives outside fragment shaders");
  }
  return l.b.Emit({.op = op,
                   .component = static_cast<uint8_t>(component),
                   .probed = l.module.type(instruction.type).bits == 32,
                   .site = l.Site(instruction)},
                  {l.b.Resize(l.Scalars(instruction.operands[0])[component], 32, true)});
}

bool LowerDerivative(Lowering& l, const Spirv& instruction) {
  Builder& b = l.b;
  const auto along = [&](Op op) {
    l.DefineScalars(instruction, [&](uint32_t i) { return Derivative(l, instruction, op, i); });
  };
  const auto width = [&](Op x, Op y) {
    l.DefineScalars(instruction, [&](uint32_t i) {
      const Value across = b(Op::kFAbs, Derivative(l, instruction, x, i));
      return b(Op::kFAdd, across, b(Op::kFAbs, Derivative(l, instruction, y, i)));
    });
  };
  switch (instruction.op) {
    case Spv::OpDPdx:
    case Spv::OpDPdxCoarse: along(Op::kDdxCoarse); return true;
    case Spv::OpDPdy:
    case Spv::OpDPdyCoarse: along(Op::kDdyCoarse); return true;
    case Spv::OpDPdxFine: along(Op::kDdxFine); return true;
    case Spv::OpDPdyFine: along(Op::kDdyFine); return true;
    case Spv::OpFwidth:
    case Spv::OpFwidthCoarse: width(Op::kDdxCoarse, Op::kDdyCoarse); return true;
    case Spv::OpFwidthFine: width(Op::kDdxFine, Op::kDdyFine); return true;
    default: return false;
  }
}

Op CombinerOf(Spv op) {
  switch (op) {
    case Spv::OpGroupNonUniformIAdd: return Op::kIAdd;
    case Spv::OpGroupNonUniformFAdd: return Op::kFAdd;
    case Spv::OpGroupNonUniformIMul: return Op::kIMul;
    case Spv::OpGroupNonUniformFMul: return Op::kFMul;
    case Spv::OpGroupNonUniformSMin: return Op::kSMin;
    case Spv::OpGroupNonUniformUMin: return Op::kUMin;
    case Spv::OpGroupNonUniformFMin: return Op::kFMin;
    case Spv::OpGroupNonUniformSMax: return Op::kSMax;
    case Spv::OpGroupNonUniformUMax: return Op::kUMax;
    case Spv::OpGroupNonUniformFMax: return Op::kFMax;
    case Spv::OpGroupNonUniformBitwiseAnd:
    case Spv::OpGroupNonUniformLogicalAnd: return Op::kAnd;
    case Spv::OpGroupNonUniformBitwiseOr:
    case Spv::OpGroupNonUniformLogicalOr: return Op::kOr;
    case Spv::OpGroupNonUniformBitwiseXor:
    case Spv::OpGroupNonUniformLogicalXor: return Op::kXor;
    default: return Op::kNone;
  }
}

// GL_ARB_shader_ballot and GL_ARB_shader_group_vote have opcodes of their own, with no scope.
Spv WithScope(Spv op) {
  switch (op) {
    case Spv::OpSubgroupBallotKHR: return Spv::OpGroupNonUniformBallot;
    case Spv::OpSubgroupFirstInvocationKHR: return Spv::OpGroupNonUniformBroadcastFirst;
    case Spv::OpSubgroupReadInvocationKHR: return Spv::OpGroupNonUniformBroadcast;
    case Spv::OpSubgroupAllKHR: return Spv::OpGroupNonUniformAll;
    case Spv::OpSubgroupAnyKHR: return Spv::OpGroupNonUniformAny;
    case Spv::OpSubgroupAllEqualKHR: return Spv::OpGroupNonUniformAllEqual;
    default: return op;
  }
}

// Operand 0 of each of these instructions is the scope, which is always the subgroup.
class SubgroupLowering {
 public:
  SubgroupLowering(Lowering& lowering, const Spirv& source)
      : l_(lowering), b_(lowering.b), source_(source) {}

  bool Lower() {
    if (const Op combine = CombinerOf(source_.op); combine != Op::kNone) {
      Combine(combine);
      return true;
    }
    if (LowerMove()) return true;
    if (source_.op == Spv::OpGroupNonUniformBallot) {
      const uint8_t words = l_.options.wave_size / 32;
      const Value mask = b_.Emit({.op = Op::kBallot, .words = words}, {Operand(1)[0]});
      l_.DefineEach(source_,
                    [&](uint32_t i) { return i < words ? b_.Extract(mask, i) : b_.Word(0); });
      return true;
    }
    const Value result = Query();
    if (result != kNoValue) l_.Define(source_)[0] = result;
    return result != kNoValue;
  }

 private:
  Words Operand(size_t index) { return l_.Get(source_.operands[index]); }
  uint32_t Literal(size_t index) { return l_.module.constant(source_.operands[index])[0]; }
  Value All(Value x) { return b_(Op::kBoolNot, b_(Op::kVoteAny, b_(Op::kBoolNot, x))); }
  Words MaskOperand(size_t index) { return Operand(index).first(l_.options.wave_size / 32); }

  // Lanes exchange words only, so a bool travels as 0 or 1.
  template <typename F>
  Value AsWord(Value x, F f) {
    if (b_.function()[x].type != Type::kBool) return f(x);
    return b_(Op::kINe, f(b_(Op::kSelect, x, b_.Word(1), b_.Word(0))), b_.Word(0));
  }

  template <typename F>
  void EachWord(size_t operand, F f) {
    l_.DefineEach(source_, [&](uint32_t i) { return AsWord(Operand(operand)[i], f); });
  }

  void Combine(Op combine) {
    Instruction instruction{.op = Op::kReduce, .combine = combine};
    switch (static_cast<spv::GroupOperation>(source_.operands[1])) {
      case spv::GroupOperation::Reduce: instruction.literal = l_.options.wave_size; break;
      case spv::GroupOperation::ClusteredReduce:
        instruction.literal = std::bit_floor(std::clamp(Literal(3), 1U, l_.options.wave_size));
        break;
      case spv::GroupOperation::InclusiveScan: instruction.op = Op::kInclusiveScan; break;
      case spv::GroupOperation::ExclusiveScan: instruction.op = Op::kExclusiveScan; break;
      default: ThrowUnsupported(source_, "partitioned subgroup operations");
    }
    const uint32_t bits = l_.module.type(source_.type).bits;
    if (bits == 32 || instruction.literal == 1 || (bits == 64 && combine >= Op::kAnd)) {
      return EachWord(
          2, [&](Value x) { return instruction.literal == 1 ? x : b_.Emit(instruction, {x}); });
    }
    const Words x = l_.Scalars(source_.operands[2]);
    l_.DefineScalars(source_, [&](uint32_t i) {
      return bits == 64 ? CombineWide(instruction, x[i]) : CombineNarrow(instruction, x[i], bits);
    });
  }

  // At the top of a word, a narrow integer has the order and the identities of the word.
  Value CombineNarrow(const Instruction& how, Value x, uint32_t bits) {
    if (b_.Open(x).is_float) return b_.Emit(how, {b_.Resize(x, 32, true)});
    const Value shift = b_.Word(how.combine == Op::kIMul ? 0 : 32 - bits);
    return b_(Op::kUShr, b_.Emit(how, {b_(Op::kShl, b_.Open(x).low, shift)}), shift);
  }

  // Every lane reads each of the others in turn.
  Value CombineWide(const Instruction& how, Value x) {
    const uint32_t identity = ReductionIdentity(how.combine);
    const Number own = b_.Open(x);
    Number result = b_.Open(b_.Resize(b_.Word(identity), 64, own.is_float));
    if (how.combine == Op::kSMin || how.combine == Op::kSMax)
      result = {64, b_.Word(how.combine == Op::kSMin ? ~0U : 0), b_.Word(identity)};
    const Value lane = b_(Op::kLaneIndex);
    const std::vector<Value> last =
        b_.Repeat({result.low, result.high, b_.Word(0)}, [&](std::span<Value> state) {
          const Value turn = state[2];
          const Value counts = how.op == Op::kReduce
                                   ? b_(Op::kULt, b_(Op::kXor, lane, turn), b_.Word(how.literal))
                               : how.op == Op::kInclusiveScan ? b_(Op::kUGe, lane, turn)
                                                              : b_(Op::kULt, turn, lane);
          const Value is_on = b_(Op::kVoteAny, b_(Op::kIEq, lane, turn));
          const Value low = b_(Op::kReadLane, own.low, turn);
          const Value other = b_.Make({64, low, b_(Op::kReadLane, own.high, turn), own.is_float});
          const Value before = b_.Make({64, state[0], state[1], own.is_float});
          const Number after = b_.Open(b_(Op::kSelect, b_(Op::kBoolAnd, is_on, counts),
                                          b_(how.combine, before, other), before));
          std::ranges::copy(std::array{after.low, after.high, b_(Op::kIAdd, turn, b_.Word(1))},
                            state.begin());
          return b_(Op::kIEq, state[2], b_.Word(l_.options.wave_size));
        });
    return b_.Make({64, last[0], last[1], own.is_float});
  }

  void Shuffle(Value lane) {
    EachWord(1, [&](Value x) { return b_(Op::kShuffle, x, lane); });
  }
  void ShuffleRelative(Op op) { Shuffle(b_(op, b_(Op::kLaneIndex), Operand(2)[0])); }
  Value Swizzle(Value x, uint32_t pattern) {
    return b_.Emit({.op = Op::kQuadSwizzle, .literal = pattern}, {x});
  }

  void QuadBroadcast() {
    const Value lane = Operand(2)[0];
    const std::optional<uint32_t> known = b_.function().constant(lane);
    const Pointer choice = known ? Pointer{.offset = *known & 3}
                                 : Pointer{.index = lane, .stride = 1, .last_index = 3};
    EachWord(1, [&](Value x) {
      return SelectWord(b_, choice, 0,
                        [&](uint32_t i) { return Swizzle(x, i * kBroadcastPattern); });
    });
  }

  bool LowerMove() {
    switch (source_.op) {
      case Spv::OpGroupNonUniformBroadcastFirst:
        EachWord(1, [&](Value x) { return b_(Op::kReadFirstLane, x); });
        return true;
      case Spv::OpGroupNonUniformBroadcast:
        EachWord(1, [&](Value x) { return b_(Op::kReadLane, x, Operand(2)[0]); });
        return true;
      case Spv::OpGroupNonUniformShuffle: Shuffle(Operand(2)[0]); return true;
      case Spv::OpGroupNonUniformShuffleXor: ShuffleRelative(Op::kXor); return true;
      case Spv::OpGroupNonUniformShuffleUp: ShuffleRelative(Op::kISub); return true;
      case Spv::OpGroupNonUniformShuffleDown: ShuffleRelative(Op::kIAdd); return true;
      case Spv::OpGroupNonUniformQuadBroadcast: QuadBroadcast(); return true;
      case Spv::OpGroupNonUniformQuadSwap:
        EachWord(1, [&](Value x) { return Swizzle(x, kSwapPatterns[Literal(2) % 3]); });
        return true;
      default: return false;
    }
  }

  Value AllEqual() {
    const bool is_float = l_.module.type_of(source_.operands[1]).scalar == shader::Scalar::kFloat;
    Value differs = b_.Bool(false);
    for (const Value x : l_.Scalars(source_.operands[1])) {
      Number read = b_.Open(x);
      read.low = AsWord(read.low, [&](Value word) { return b_(Op::kReadFirstLane, word); });
      if (read.bits == 64) read.high = b_(Op::kReadFirstLane, read.high);
      const Value first = b_.Make(read);
      const bool is_bool = b_.function()[x].type == Type::kBool;
      const Op compare = is_bool ? Op::kBoolXor : is_float ? Op::kFNe : Op::kINe;
      differs = b_(Op::kBoolOr, differs, b_(compare, x, first));
    }
    return b_(Op::kBoolNot, b_(Op::kVoteAny, differs));
  }

  Value BitOf(Words mask, Value lane) {
    const Value word = b_(Op::kSelect, b_(Op::kULt, lane, b_.Word(32)), mask.front(), mask.back());
    return b_(Op::kINe, b_(Op::kAnd, b_(Op::kUShr, word, lane), b_.Word(1)), b_.Word(0));
  }

  Value CountBits() {
    const auto operation = static_cast<spv::GroupOperation>(source_.operands[1]);
    const Words mask = MaskOperand(2);
    Value end = b_(Op::kLaneIndex);
    if (operation == spv::GroupOperation::InclusiveScan) end = b_(Op::kIAdd, end, b_.Word(1));
    Value count = b_.Word(0);
    for (uint32_t i = 0; i < mask.size(); ++i) {
      const bool whole = operation == spv::GroupOperation::Reduce;
      const Value bits = whole ? mask[i] : b_(Op::kAnd, mask[i], LanesBelow(b_, end, i));
      count = b_(Op::kIAdd, count, b_(Op::kBitCount, bits));
    }
    return count;
  }

  Value FindBit(bool lowest) {
    const Words mask = MaskOperand(1);
    Value found = b_.Word(~0U);
    for (uint32_t step = 0; step < mask.size(); ++step) {
      const uint32_t i = lowest ? mask.size() - 1 - step : step;
      const Value bit = lowest
                            ? b_(Op::kIAdd, b_(Op::kTrailingZeros, mask[i]), b_.Word(32 * i))
                            : b_(Op::kISub, b_.Word(32 * i + 31), b_(Op::kLeadingZeros, mask[i]));
      found = b_(Op::kSelect, b_(Op::kINe, mask[i], b_.Word(0)), bit, found);
    }
    return found;
  }

  // The operations with a scalar result.
  Value Query() {
    switch (source_.op) {
      case Spv::OpGroupNonUniformElect: return b_(Op::kElect);
      case Spv::OpGroupNonUniformAny: return b_(Op::kVoteAny, Operand(1)[0]);
      case Spv::OpGroupNonUniformAll: return All(Operand(1)[0]);
      case Spv::OpGroupNonUniformAllEqual: return AllEqual();
      case Spv::OpGroupNonUniformInverseBallot: return BitOf(MaskOperand(1), b_(Op::kLaneIndex));
      case Spv::OpGroupNonUniformBallotBitExtract: return BitOf(MaskOperand(1), Operand(2)[0]);
      case Spv::OpGroupNonUniformBallotBitCount: return CountBits();
      case Spv::OpGroupNonUniformBallotFindLSB: return FindBit(true);
      case Spv::OpGroupNonUniformBallotFindMSB: return FindBit(false);
      default: return kNoValue;
    }
  }

  Lowering& l_;
  SizedBuilder& b_;
  const Spirv& source_;
};

}  // namespace

Value LanesBelow(Builder& b, Value lane, uint32_t word) {
  const Value partial = b(Op::kISub, b(Op::kShl, b.Word(1), lane), b.Word(1));
  const Value mask =
      b(Op::kSelect, b(Op::kUGe, lane, b.Word(32 * word + 32)), b.Word(~0U), partial);
  if (word == 0) return mask;
  return b(Op::kSelect, b(Op::kULt, lane, b.Word(32 * word)), b.Word(0), mask);
}

bool LowerWaveOperation(Lowering& l, const Spirv& instruction) {
  if (instruction.op == Spv::OpDemoteToHelperInvocation) {
    l.b(Op::kDemote, l.b.Bool(true));
    return true;
  }
  if (instruction.op == Spv::OpIsHelperInvocationEXT) {
    l.Define(instruction)[0] = l.b(Op::kIsHelper);
    return true;
  }
  Spirv scoped = instruction;
  std::array<uint32_t, 3> operands = {};
  scoped.op = WithScope(instruction.op);
  if (scoped.op != instruction.op) {
    std::ranges::copy(instruction.operands, operands.begin() + 1);
    scoped.operands = operands;
  }
  return LowerDerivative(l, instruction) || SubgroupLowering(l, scoped).Lower();
}

}  // namespace wavediff::backend::ir
