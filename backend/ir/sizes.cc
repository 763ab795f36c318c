#include "backend/ir/sizes.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/errors.h"

namespace wavediff::backend::ir {
namespace {

constexpr OpSet kOnlyForWords = {Op::kCube,         Op::kUBitField,  Op::kSBitField,
                                 Op::kBitCount,     Op::kBitReverse, Op::kTrailingZeros,
                                 Op::kLeadingZeros, Op::kFToHalf,    Op::kHalfToF};

}  // namespace

Value SizedBuilder::Make(const Number& number) {
  if (number.bits == 32) return number.low;
  return Append(
      {.op = Op::kNumber,
       .type = Type::kWord,
       .component = number.is_float,
       .bits = static_cast<uint8_t>(number.bits)},
      std::span<const Value>(std::array{number.low, number.high}).first(number.bits == 64 ? 2 : 1));
}

Number SizedBuilder::Open(Value x) {
  const Instruction& number = function()[x];
  if (number.op != Op::kNumber) return {.low = x};
  const std::span<const Value> words = function().operands(x);
  return {number.bits, words.front(), words.back(), number.component != 0};
}

Value SizedBuilder::Whole(Op op, std::span<const Value> operands, uint32_t result_bits) {
  std::vector<Value> words;
  for (const Value operand : operands) {
    const Number number = Open(operand);
    words.push_back(number.low);
    if (number.bits == 64) words.push_back(number.high);
  }
  const bool tests = Info(op).result == 'b';
  const Value result = Builder::Emit({.op = tests ? Op::kSizedTest : Op::kSized,
                                      .words = static_cast<uint8_t>(result_bits == 64 ? 2 : 1),
                                      .bits = static_cast<uint8_t>(Open(operands[0]).bits),
                                      .combine = op,
                                      .literal = result_bits},
                                     words);
  if (tests) return result;
  const Value low = Extract(result, 0);
  return Make(
      {result_bits, low, result_bits == 64 ? Extract(result, 1) : low, Info(op).result == 'f'});
}

Value SizedBuilder::Convert(Op op, Value x, uint32_t bits) {
  const uint32_t from = Open(x).bits;
  if (op >= Op::kFResize && from == bits) return x;
  if (from == 32 && bits == 32) return Builder::Emit({.op = op}, std::array{x});
  return keeps_sizes_ ? Whole(op, {&x, 1}, bits) : ExpandConversion(*this, op, x, bits);
}

Value SizedBuilder::Emit(Instruction instruction, std::span<const Value> operands) {
  const Op op = instruction.op;
  const auto model =
      std::ranges::find(operands, Op::kNumber, [&](Value x) { return function()[x].op; });
  if (model == operands.end()) return Builder::Emit(instruction, operands);
  const bool has_count = IsShift(op) || op == Op::kLdexp;
  const Number widest = Open(has_count ? operands[0] : *model);
  if (!IsAlu(op) || kOnlyForWords.Has(op)) {
    throw base::Unsupported(fmt::format("{} at {} bits", Info(op).name, Open(*model).bits));
  }
  std::vector<Value> like(operands.begin(), operands.end());
  for (size_t i = op == Op::kSelect ? 1 : 0; i < like.size(); ++i) {
    const bool is_float = op == Op::kSelect ? widest.is_float : OperandKind(op, i) == 'f';
    like[i] = Resize(like[i], has_count && i == 1 ? 32 : widest.bits, is_float);
  }
  if (widest.bits == 32) return Builder::Emit(instruction, like);
  if (op == Op::kDot) {
    Value sum = (*this)(Op::kFMul, like[0], like[1]);
    for (size_t i = 2; i < like.size(); i += 2)
      sum = (*this)(Op::kFAdd, sum, (*this)(Op::kFMul, like[i], like[i + 1]));
    return sum;
  }
  if (op != Op::kSelect) {
    return keeps_sizes_ ? Whole(op, like, op == Op::kFrexpExponent ? 32 : widest.bits)
                        : ExpandSized(*this, op, like);
  }
  Number chosen = widest;
  chosen.low = (*this)(op, like[0], Open(like[1]).low, Open(like[2]).low);
  if (widest.bits == 64) chosen.high = (*this)(op, like[0], Open(like[1]).high, Open(like[2]).high);
  return Make(chosen);
}

}  // namespace wavediff::backend::ir
