// Instruction selection: arithmetic. A bool is all ones or all zeros.
#include <bit>
#include <numbers>
#include <string>
#include <utility>

#include "backend/builtin/r600/selector.h"
#include "backend/common/options.h"

namespace wavediff::backend::r600 {
namespace {

using hw::OutputModifier;
using ir::Op;
using enum AluOp;

constexpr Operand kZero = Operand::Immediate(0);
constexpr Operand kHalf = Operand::Immediate(kFloatHalf);

// clang-format off
constexpr TestOpcodes kFloatEqual     {kSeteDx10,  kSete,  kPredSete,      kKille,     kCnde,  true};
constexpr TestOpcodes kFloatUnequal   {kSetneDx10, kSetne, kPredSetne,     kKillne,    kNop,   true};
constexpr TestOpcodes kFloatGreater   {kSetgtDx10, kSetgt, kPredSetgt,     kKillgt,    kCndgt, true};
constexpr TestOpcodes kFloatAtLeast   {kSetgeDx10, kSetge, kPredSetge,     kKillge,    kCndge, true};
constexpr TestOpcodes kEqual          {kSeteInt,   kNop,   kPredSeteInt,   kKilleInt,  kCndeInt};
constexpr TestOpcodes kUnequal        {kSetneInt,  kNop,   kPredSetneInt,  kKillneInt, kNop};
constexpr TestOpcodes kSignedGreater  {kSetgtInt,  kNop,   kPredSetgtInt,  kKillgtInt, kCndgtInt};
constexpr TestOpcodes kSignedAtLeast  {kSetgeInt,  kNop,   kPredSetgeInt,  kKillgeInt, kCndgeInt};
constexpr TestOpcodes kUnsignedGreater{kSetgtUint, kNop,   kPredSetgtUint, kNop,       kNop};
constexpr TestOpcodes kUnsignedAtLeast{kSetgeUint, kNop,   kPredSetgeUint, kNop,       kNop};
// clang-format on

// Null if `op` is no comparison. The chip has no less-than, so those swap their operands.
const TestOpcodes* TestOf(Op op) {
  switch (op) {
    case Op::kFEq: return &kFloatEqual;
    case Op::kFNe: return &kFloatUnequal;
    case Op::kFLt: return &kFloatGreater;
    case Op::kFGe: return &kFloatAtLeast;
    case Op::kIEq: return &kEqual;
    case Op::kINe: return &kUnequal;
    case Op::kSLt: return &kSignedGreater;
    case Op::kSGe: return &kSignedAtLeast;
    case Op::kULt: return &kUnsignedGreater;
    case Op::kUGe: return &kUnsignedAtLeast;
    default: return nullptr;
  }
}

// The opcode of an operation that is one instruction with the same operands, or kNop.
AluOp DirectOpcode(Op op) {
  switch (op) {
    case Op::kFMin: return kMinDx10;
    case Op::kFMax: return kMaxDx10;
    case Op::kFloor: return kFloor;
    case Op::kCeil: return kCeil;
    case Op::kTrunc: return kTrunc;
    case Op::kRoundEven: return kRndne;
    case Op::kFract: return kFract;
    case Op::kRcp: return kRecipIeee;
    case Op::kSqrt: return kSqrtIeee;
    case Op::kRsq: return kRecipsqrtIeee;
    case Op::kExp2: return kExpIeee;
    case Op::kLog2: return kLogIeee;
    case Op::kSToF: return kIntToFlt;
    case Op::kUToF: return kUintToFlt;
    case Op::kFToHalf: return kFlt32ToFlt16;
    case Op::kHalfToF: return kFlt16ToFlt32;
    case Op::kIAdd: return kAddInt;
    case Op::kISub: return kSubInt;
    case Op::kIMul: return kMulloInt;
    case Op::kUMulHigh: return kMulhiUint;
    case Op::kSMulHigh: return kMulhiInt;
    case Op::kSMin: return kMinInt;
    case Op::kSMax: return kMaxInt;
    case Op::kUMin: return kMinUint;
    case Op::kUMax: return kMaxUint;
    case Op::kAnd:
    case Op::kBoolAnd: return kAndInt;
    case Op::kOr:
    case Op::kBoolOr: return kOrInt;
    case Op::kXor:
    case Op::kBoolXor: return kXorInt;
    case Op::kNot: return kNotInt;
    case Op::kUBitField: return kBfeUint;
    case Op::kSBitField: return kBfeInt;
    case Op::kBitCount: return kBcntInt;
    case Op::kBitReverse: return kBfrevInt;
    case Op::kTrailingZeros: return kFfblInt;
    case Op::kLeadingZeros: return kFfbhUint;
    default: return kNop;
  }
}

OutputModifier ModifierForFactor(uint32_t bits) {
  if (bits == std::bit_cast<uint32_t>(2.0F)) return OutputModifier::kTimes2;
  if (bits == std::bit_cast<uint32_t>(4.0F)) return OutputModifier::kTimes4;
  return bits == kFloatHalf ? OutputModifier::kHalf : OutputModifier::kNone;
}

}  // namespace

Operand Selector::Float(Value value) const {
  bool neg = false;
  bool abs = false;
  for (;; value = source_.operand(value, 0)) {
    if (source_[value].op == Op::kFAbs) {
      abs = true;
    } else if (source_[value].op != Op::kFNeg) {
      break;
    } else if (!abs) {
      neg = !neg;
    }
  }
  Operand operand = Word(value);
  // -1.0 and -0.5 need no literal either.
  if (operand.IsImmediate(kSignBit | kFloatOne) || operand.IsImmediate(kSignBit | kFloatHalf)) {
    operand.value &= ~kSignBit;
    if (!abs) neg = !neg;
  }
  operand.neg = neg;
  operand.abs = abs;
  return operand;
}

Comparison Selector::IsTrue(const Operand& flag) const { return {&kUnequal, flag, kZero}; }

Comparison Selector::Compare(Value condition, bool inverted) const {
  for (; source_[condition].op == Op::kBoolNot; inverted = !inverted) {
    condition = source_.operand(condition, 0);
  }
  const Op op = inverted ? ir::Negation(source_[condition].op) : source_[condition].op;
  const TestOpcodes* test = TestOf(op);
  if (test == nullptr) return {inverted ? &kEqual : &kUnequal, Word(condition), kZero};
  Comparison comparison = {test, test->is_float ? Float(condition, 0) : Word(condition, 0),
                           test->is_float ? Float(condition, 1) : Word(condition, 1)};
  if (op == Op::kFLt || op == Op::kSLt || op == Op::kULt) {
    std::swap(comparison.left, comparison.right);
  }
  return comparison;
}

// Computes the first operand of `user` again, with an output modifier or a clamp, if it is made
// nearby and nothing else needs it as it is.
std::optional<Operand> Selector::FoldIntoDefinition(Value user, OutputModifier omod, bool clamp) {
  const Value value = source_.operand(user, 0);
  if (uses_[value] != 1 || source_[value].block != source_[user].block ||
      ir::Info(source_[value].op).result != 'f') {
    return std::nullopt;
  }
  const Instruction* definition = build_.DefinitionOf(Word(value));
  if (definition == nullptr) return std::nullopt;
  Instruction folded = *definition;
  if (omod != OutputModifier::kNone) {
    // The clamp comes after the output modifier, and OP3 has no output modifier.
    const bool has_room = !folded.clamp && folded.omod == OutputModifier::kNone;
    if (!has_room || hw::SourceCount(folded.op) == 3) return std::nullopt;
    folded.omod = omod;
  }
  folded.clamp = folded.clamp || clamp;
  folded.results[0] = build_.NewTemp();
  build_.Append(folded);
  return Operand::Of(folded.results[0]);
}

Operand Selector::SelectAdd(Value value) {
  for (size_t side = 0; side < 2 && !source_[value].precise; ++side) {
    Value product = source_.operand(value, side);
    const bool negated = source_[product].op == Op::kFNeg && uses_[product] == 1;
    if (negated) product = source_.operand(product, 0);
    const ir::Instruction& multiply = source_[product];
    if (multiply.op != Op::kFMul || multiply.precise || uses_[product] != 1 ||
        multiply.block != source_[value].block) {
      continue;
    }
    const Operand a = Float(product, 0);
    const Operand b = Float(product, 1);
    const Operand c = Float(value, 1 - side);
    if (!a.abs && !b.abs && !c.abs) return build_.Alu(kMuladdIeee, {negated ? -a : a, b, c});
  }
  return build_.Alu(kAdd, {Float(value, 0), Float(value, 1)});
}

Operand Selector::SelectMultiply(Value value) {
  const OutputModifier omod =
      ModifierForFactor(source_.constant(source_.operand(value, 1)).value_or(0));
  if (omod != OutputModifier::kNone && !source_[value].precise) {
    if (const auto folded = FoldIntoDefinition(value, omod, /*clamp=*/false)) return *folded;
  }
  return build_.Alu(kMulIeee, {Float(value, 0), Float(value, 1)});
}

Operand Selector::SelectSaturate(Value value) {
  if (const auto folded = FoldIntoDefinition(value, OutputModifier::kNone, /*clamp=*/true)) {
    return *folded;
  }
  const Temp result = build_.NewTemp();
  build_.Append({.op = kMov,
                 .source_count = 1,
                 .clamp = true,
                 .results = {result},
                 .sources = {Float(value, 0)}});
  return Operand::Of(result);
}

Operand Selector::SelectChoice(Value value) {
  const Value condition = source_.operand(value, 0);
  const Operand if_true = Word(value, 1);
  const Operand if_false = Word(value, 2);
  for (const bool inverted : {false, true}) {
    auto [test, left, right] = Compare(condition, inverted);
    const Operand& taken = inverted ? if_false : if_true;
    const Operand& other = inverted ? if_true : if_false;
    if (test->set_float != kNop && taken.IsImmediate(kFloatOne) && other.IsImmediate(0)) {
      return build_.Alu(test->set_float, {left, right});
    }
    // 0 > x is -x > 0.
    if (test->is_float && left.IsImmediate(0)) left = -std::exchange(right, kZero);
    if (test->choose != kNop && right.IsImmediate(0) && !left.abs) {
      return build_.Alu(test->choose, {left, taken, other});
    }
  }
  return build_.Alu(kCndeInt, {Word(condition), if_false, if_true});
}

Operand Selector::SelectDot(Value value) {
  Instruction dot = {.form = Form::kReduction,
                     .op = kDot4Ieee,
                     .source_count = kMaxSources,
                     .results = {build_.NewTemp()}};
  dot.sources.fill(kZero);
  for (uint32_t i = 0; i < source_[value].operand_count; ++i) {
    dot.sources[i] = Float(value, i);
    // Each channel has three read ports, so operands in the channels of their slots always fit.
    if (dot.sources[i].IsTemp()) function_.temps[dot.sources[i].value].preferred_channel = i / 2;
  }
  build_.Append(dot);
  return Operand::Of(dot.results[0]);
}

Words Selector::SelectCube(Value value) {
  ConstantBudget budget;
  std::array<Operand, 3> direction;
  for (size_t i = 0; i < direction.size(); ++i) {
    direction[i] = Float(value, i);
    if (!budget.Take(direction[i])) direction[i] = build_.Move(direction[i]);
  }
  const auto [x, y, z] = direction;
  Instruction cube = {.form = Form::kVector,
                      .op = kCube,
                      .source_count = kMaxSources,
                      .sources = {z, y, z, x, x, z, y, z}};
  for (uint8_t slot = 0; slot < kChannels; ++slot) cube.results[slot] = build_.NewTemp(slot);
  build_.Append(cube);
  const auto [tc, sc, major, face] = cube.results;
  return {Operand::Of(sc), Operand::Of(tc), Operand::Of(major), Operand::Of(face)};
}

// The chip is not known to ignore the high bits of a count, as the IR does.
Operand Selector::SelectShift(Value value, AluOp op) {
  constexpr uint32_t kCountMask = 31;
  const Value amount = source_.operand(value, 1);
  Operand count = Word(amount);
  if (count.kind == Operand::Kind::kImmediate) {
    count.value &= kCountMask;
  } else if (source_[amount].op != Op::kAnd ||
             source_.constant(source_.operand(amount, 1)).value_or(kTrue) > kCountMask) {
    count = build_.Alu(kAndInt, {count, Operand::Immediate(kCountMask)});
  }
  return build_.Alu(op, {Word(value, 0), count});
}

// SIN and COS take turns, from -0.5 to 0.5.
Operand Selector::SelectTrigonometry(Value value, AluOp op) {
  constexpr auto kTurnsPerRadian = std::bit_cast<uint32_t>(std::numbers::inv_pi_v<float> / 2);
  const Operand turns =
      build_.Alu(kMuladdIeee, {Float(value, 0), Operand::Immediate(kTurnsPerRadian), kHalf});
  return build_.Alu(op, {build_.Alu(kAdd, {build_.Alu(kFract, {turns}), -kHalf})});
}

Operand Selector::SelectFloatToInteger(Value value, AluOp op) {
  const Op producer = source_[source_.operand(value, 0)].op;
  const bool is_whole = producer == Op::kFloor || producer == Op::kCeil || producer == Op::kTrunc ||
                        producer == Op::kRoundEven;
  Operand source = Float(value, 0);
  if (chip_.float_to_int_rounds && !is_whole) source = build_.Alu(kTrunc, {source});
  return build_.Alu(op, {source});
}

Operand Selector::SelectAlu(Value value) {
  const ir::Instruction& instruction = source_[value];
  if (TestOf(instruction.op) != nullptr || instruction.op == Op::kBoolNot) {
    const auto [test, left, right] = Compare(value);
    return build_.Alu(test->set_bool, {left, right});
  }
  switch (instruction.op) {
    case Op::kSelect: return SelectChoice(value);
    case Op::kFAdd: return SelectAdd(value);
    case Op::kFMul: return SelectMultiply(value);
    case Op::kFMad:
      return build_.Alu(chip_.has_fma ? kFma : kMuladdIeee,
                        {Float(value, 0), Float(value, 1), Float(value, 2)});
    case Op::kDot: return SelectDot(value);
    case Op::kFNeg:
    case Op::kFAbs: return build_.Move(Float(value));
    case Op::kFSaturate: return SelectSaturate(value);
    case Op::kSin: return SelectTrigonometry(value, kSin);
    case Op::kCos: return SelectTrigonometry(value, kCos);
    case Op::kFToS: return SelectFloatToInteger(value, kFltToInt);
    case Op::kFToU: return SelectFloatToInteger(value, kFltToUint);
    case Op::kShl: return SelectShift(value, kLshlInt);
    case Op::kUShr: return SelectShift(value, kLshrInt);
    case Op::kSShr: return SelectShift(value, kAshrInt);
    default: break;
  }

  Instruction direct = {.op = DirectOpcode(instruction.op),
                        .source_count = static_cast<uint8_t>(instruction.operand_count),
                        .results = {build_.NewTemp()}};
  if (direct.op == kNop) {
    throw InternalError(std::string(ir::Info(instruction.op).name) + " was not expanded for R600");
  }
  const bool takes_floats = ir::OperandKind(instruction.op, 0) == 'f';
  for (size_t i = 0; i < direct.source_count; ++i) {
    direct.sources[i] = takes_floats ? Float(value, i) : Word(value, i);
  }
  build_.Append(direct);
  return Operand::Of(direct.results[0]);
}

}  // namespace wavediff::backend::r600
