// Subgroup and quad instructions.
#include "base/errors.h"
#include "oracle/reference/translator.h"

namespace wavediff::oracle::reference {
namespace {

using enum Opcode;
using enum spv::Op;

std::optional<Opcode> Combination(spv::Op op) {
  switch (op) {
    case OpGroupNonUniformIAdd: return kIAdd;
    case OpGroupNonUniformFAdd: return kAdd;
    case OpGroupNonUniformIMul: return kIMultiply;
    case OpGroupNonUniformFMul: return kMultiply;
    case OpGroupNonUniformSMin: return kSMin;
    case OpGroupNonUniformUMin: return kUMin;
    case OpGroupNonUniformFMin: return kMin;
    case OpGroupNonUniformSMax: return kSMax;
    case OpGroupNonUniformUMax: return kUMax;
    case OpGroupNonUniformFMax: return kMax;
    case OpGroupNonUniformBitwiseAnd: return kAnd;
    case OpGroupNonUniformLogicalAnd:  // Of the negated operands.
    case OpGroupNonUniformBitwiseOr:
    case OpGroupNonUniformLogicalOr: return kOr;
    case OpGroupNonUniformBitwiseXor:
    case OpGroupNonUniformLogicalXor: return kXor;
    default: return std::nullopt;
  }
}

// The `b` of kReduce. The lanes that a small wave lacks take no part in it.
uint32_t ExtentOf(const shader::Module& module, const Instruction& instruction) {
  switch (static_cast<spv::GroupOperation>(instruction.operands[1])) {
    case spv::GroupOperation::Reduce: return shader::kMaxWaveSize;
    case spv::GroupOperation::InclusiveScan: return static_cast<uint32_t>(Scan::kInclusive);
    case spv::GroupOperation::ExclusiveScan: return static_cast<uint32_t>(Scan::kExclusive);
    case spv::GroupOperation::ClusteredReduce: {
      const uint32_t size = module.constant(instruction.operands[3])[0];
      if (std::has_single_bit(size) && size <= shader::kMaxWaveSize) return size;
      throw base::Unsupported("a cluster larger than a wave", instruction.line);
    }
    default: throw base::Unsupported("partitioned subgroup operations", instruction.line);
  }
}

Reg LaneBuiltIn(Builder& builder, spv::BuiltIn built_in, uint32_t component = 0) {
  return builder.Emit(kBuiltIn, {}, {static_cast<uint32_t>(built_in), component});
}

// The instructions from before Vulkan 1.1 have no scope operand.
bool HasScope(spv::Op op) { return op < OpSubgroupBallotKHR; }

}  // namespace

Reg Translator::AllEqual(Regs value, const std::vector<bool>& floats) {
  Reg same = builder_.Int(1);
  for (size_t n = 0; n < value.size(); ++n) {
    const Reg word = value[n];
    const bool is_float = floats[n];
    const Reg first = builder_.Emit(kFirstLive, {word}, {.flag = is_float});
    same = math_.LogicalAnd(same, math_.Apply(is_float ? kEqual : kIEqual, word, first));
  }
  return math_.Not(math_.Apply(kAny, math_.Not(same)));
}

// These look only at each lane's own copy of a ballot, and only at the bits that have a lane.
Regs Translator::TranslateBallotQuery(const Instruction& instruction) {
  using enum spv::BuiltIn;
  const Regs ballot =
      Operand(instruction, instruction.op == OpGroupNonUniformBallotBitCount ? 2 : 1);
  const auto bit = [&](Reg index) {
    const Reg word =
        math_.Select(math_.Apply(kULess, index, builder_.Int(32)), ballot[0], ballot[1], false);
    const Reg shifted = math_.Apply(kShiftRight, word, math_.Apply(kAnd, index, builder_.Int(31)));
    return math_.Require(math_.Apply(kAnd, shifted, builder_.Int(1)),
                         math_.Apply(kULess, index, LaneBuiltIn(builder_, SubgroupSize)));
  };
  const auto under = [&](spv::BuiltIn mask, uint32_t n) {
    return math_.Apply(kAnd, ballot[n], LaneBuiltIn(builder_, mask, n));
  };
  const auto in_wave = [&](uint32_t n) {
    const Reg low = under(SubgroupLtMask, n);
    return math_.Apply(kOr, low, under(SubgroupGeMask, n));
  };
  // Looks in `preferred` first.
  const auto find = [&](Opcode code, size_t preferred) {
    const std::array words = {in_wave(0), in_wave(1)};
    const auto in_word = [&](size_t n) {
      return math_.Apply(kIAdd, math_.Apply(code, words[n]), builder_.Int(32 * n));
    };
    const Reg first = in_word(preferred);
    const Reg found = math_.Select(words[preferred], first, in_word(1 - preferred), false);
    return math_.Require(found, math_.LogicalOr(words[preferred], words[1 - preferred]));
  };
  const auto count = [&](uint32_t n) {
    const uint32_t extent = ExtentOf(module_, instruction);
    if (extent == shader::kMaxWaveSize) return math_.Apply(kBitCount, in_wave(n));
    const bool is_inclusive = extent == static_cast<uint32_t>(Scan::kInclusive);
    return math_.Apply(kBitCount, under(is_inclusive ? SubgroupLeMask : SubgroupLtMask, n));
  };
  switch (instruction.op) {
    case OpGroupNonUniformInverseBallot: {
      const Reg own = bit(LaneBuiltIn(builder_, SubgroupLocalInvocationId));
      // The ballot must be the same in every lane, as one that has just been taken is.
      if (module_.definition(instruction.operands[1]).op == OpGroupNonUniformBallot)
        return math_.One(own);
      const Reg low = math_.Apply(kIsUniform, ballot[0]);
      const Reg both = math_.Apply(kXor, low, math_.Apply(kIsUniform, ballot[1]));
      return math_.One(math_.Require(own, math_.Apply(kIEqual, both, both)));
    }
    case OpGroupNonUniformBallotBitExtract: return math_.One(bit(Operand(instruction, 2)[0]));
    case OpGroupNonUniformBallotFindLSB: return math_.One(find(kLowestBit, 0));
    case OpGroupNonUniformBallotFindMSB: return math_.One(find(kHighestBit, 1));
    default: {
      const Reg low = count(0);
      return math_.One(math_.Apply(kIAdd, low, count(1)));
    }
  }
}

Regs Translator::TranslateSubgroup(const Instruction& instruction) {
  const shader::Type& type = module_.type(instruction.type);
  const bool is_float = type.scalar == shader::Scalar::kFloat;
  const size_t first = HasScope(instruction.op) ? 1 : 0;
  const auto in = [&](size_t n) { return Operand(instruction, first + n); };
  const auto read = [&](Opcode code, Reg lane) {
    return math_.Each(type.words, [&](size_t n) { return math_.Apply(code, in(0)[n], lane); });
  };
  const auto lane_with = [&](Opcode code, Reg operand) {
    return math_.Apply(code, LaneBuiltIn(builder_, spv::BuiltIn::SubgroupLocalInvocationId),
                       operand);
  };
  // A distance so large that the lane number would wrap around is out of range too.
  const auto distance = [&] {
    return math_.Apply(kUMin, in(1)[0], builder_.Int(shader::kMaxWaveSize));
  };
  if (const std::optional<Opcode> code = Combination(instruction.op)) {
    const Immediates how = {static_cast<uint32_t>(*code), ExtentOf(module_, instruction), is_float};
    const bool is_clustered = instruction.operands.size() > 3;
    const auto own_bit = [&](uint32_t word) {
      return LaneBuiltIn(builder_, spv::BuiltIn::SubgroupEqMask, word);
    };
    const Regs values = ScalarsOf(instruction, first + 1);
    const Regs results = math_.Each(values.size(), [&](size_t n) {
      const Reg result = instruction.op == OpGroupNonUniformLogicalAnd
                             ? math_.Not(builder_.Emit(kReduce, {math_.Not(values[n])}, how))
                             : sizes_.Reduce(values[n], how, own_bit);
      if (!is_clustered) return result;
      const Reg size = LaneBuiltIn(builder_, spv::BuiltIn::SubgroupSize);
      return math_.Require(result, math_.Apply(kULess, builder_.Int(how.b - 1), size));
    });
    return sizes_.Words(results, type);
  }
  switch (instruction.op) {
    case OpGroupNonUniformElect: return math_.One(builder_.Emit(kElect, {}));
    case OpGroupNonUniformAny:
    case OpSubgroupAnyKHR: return math_.One(math_.Apply(kAny, in(0)[0]));
    case OpGroupNonUniformAll:
    case OpSubgroupAllKHR: return math_.One(math_.Not(math_.Apply(kAny, math_.Not(in(0)[0]))));
    case OpGroupNonUniformAllEqual:
    case OpSubgroupAllEqualKHR:
      return math_.One(
          AllEqual(in(0), FloatWords(module_.definition(instruction.operands[first]).type)));
    case OpGroupNonUniformBroadcastFirst:
    case OpSubgroupFirstInvocationKHR:
      return math_.Each(type.words, [&](size_t n) {
        return builder_.Emit(kFirst, {in(0)[n]}, {.flag = FloatWords(instruction.type)[n]});
      });
    case OpGroupNonUniformBroadcast:
    case OpSubgroupReadInvocationKHR: {
      const Reg lane = in(1)[0];
      return read(kShuffle, builder_.IsConstant(lane) ? lane : math_.Apply(kIsUniform, lane));
    }
    case OpGroupNonUniformShuffle: return read(kShuffle, in(1)[0]);
    case OpGroupNonUniformShuffleXor: return read(kShuffle, lane_with(kXor, in(1)[0]));
    case OpGroupNonUniformShuffleUp: return read(kShuffle, lane_with(kISubtract, distance()));
    case OpGroupNonUniformShuffleDown: return read(kShuffle, lane_with(kIAdd, distance()));
    case OpGroupNonUniformQuadBroadcast: {
      const Reg lane = in(1)[0];
      return read(kQuadRead, builder_.IsConstant(lane) ? lane : math_.Apply(kIsUniform, lane));
    }
    case OpGroupNonUniformQuadSwap: {
      const Reg partner = lane_with(kXor, math_.Apply(kIAdd, in(1)[0], builder_.Int(1)));
      return read(kQuadRead, math_.Apply(kAnd, partner, builder_.Int(shader::kQuadSize - 1)));
    }
    case OpGroupNonUniformBallot:
    case OpSubgroupBallotKHR: {
      const std::array rest = {builder_.Int(0), builder_.Int(0)};
      return math_.Concatenate(builder_.EmitMany(kBallot, 2, in(0)), rest);
    }
    case OpGroupNonUniformInverseBallot:
    case OpGroupNonUniformBallotBitExtract:
    case OpGroupNonUniformBallotBitCount:
    case OpGroupNonUniformBallotFindLSB:
    case OpGroupNonUniformBallotFindMSB: return TranslateBallotQuery(instruction);
    default: return {};
  }
}

}  // namespace wavediff::oracle::reference
