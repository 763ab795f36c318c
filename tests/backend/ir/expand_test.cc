// Each expansion against the host's arithmetic.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <vector>

#include "backend/ir/folding.h"
#include "base/random.h"

namespace wavediff::backend::ir {
namespace {

// Runs an expansion as it is emitted. Its values are not constants to the expansion, except those
// made with Word.
class Evaluator : public Builder {
 public:
  using Builder::Builder;
  using Builder::Emit;

  Value Emit(Instruction instruction, std::span<const Value> operands) override {
    std::vector<uint32_t> bits;
    bits.reserve(operands.size());
    for (const Value operand : operands) bits.push_back(function()[operand].literal);
    if (instruction.op == Op::kSelect) return operands[bits[0] != 0 ? 1 : 2];
    // Folding declines floats that are not ordinary, which only unselected values are.
    return Variable(FoldConstants(instruction.op, bits).value_or(0xdeadbeef));
  }

  Value Variable(uint32_t bits) {
    return Builder::Emit({.op = Op::kArgument, .literal = bits}, std::span<const Value>());
  }
};

uint32_t Expanded(Op op, const std::vector<uint32_t>& operands, bool last_is_constant = false) {
  Function function;
  Evaluator b(function);
  std::vector<Value> values;
  values.reserve(operands.size());
  for (const uint32_t bits : operands) values.push_back(b.Variable(bits));
  if (last_is_constant) values.back() = b.Word(operands.back());
  const Value result = Expand(b, op, values);
  return function[result].literal;
}

std::vector<uint32_t> Samples() {
  std::vector<uint32_t> words = {0, 1, 2, 3, 5, 7, 10, 641, 0x7fffffff, 0x80000000, 0x80000001};
  words.insert(words.end(), {0xfffffff9, 0xfffffffe, 0xffffffff});
  base::Random random(1);
  for (int i = 0; i < 32; ++i) words.push_back(static_cast<uint32_t>(random.Next()) >> i);
  return words;
}

uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

TEST(Expand, Division) {
  for (const uint32_t x : Samples()) {
    for (const uint32_t y : Samples()) {
      if (y == 0) continue;
      for (const bool constant : {false, true}) {
        // Simplify takes powers of two first.
        if (constant && std::has_single_bit(y)) continue;
        ASSERT_EQ(Expanded(Op::kUDiv, {x, y}, constant), x / y) << x << " / " << y;
        ASSERT_EQ(Expanded(Op::kURem, {x, y}, constant), x % y) << x << " % " << y;
      }
      const int64_t dividend = static_cast<int32_t>(x);
      const int64_t divisor = static_cast<int32_t>(y);
      ASSERT_EQ(Expanded(Op::kSDiv, {x, y}), static_cast<uint32_t>(dividend / divisor));
      ASSERT_EQ(Expanded(Op::kSRem, {x, y}), static_cast<uint32_t>(dividend % divisor));
      ASSERT_EQ(Expanded(Op::kSMulHigh, {x, y}), static_cast<uint32_t>(dividend * divisor >> 32));
    }
  }
}

TEST(Expand, Bits) {
  for (const uint32_t x : Samples()) {
    EXPECT_EQ(Expanded(Op::kBitCount, {x}), std::popcount(x));
    EXPECT_EQ(Expanded(Op::kBitReverse, {x}), __builtin_bitreverse32(x));
    EXPECT_EQ(Expanded(Op::kTrailingZeros, {x}), x == 0 ? ~0U : std::countr_zero(x));
    EXPECT_EQ(Expanded(Op::kLeadingZeros, {x}), x == 0 ? ~0U : std::countl_zero(x));
  }
  EXPECT_EQ(Expanded(Op::kUBitField, {0xabcd1234, 16, 8}), 0xcd);
  EXPECT_EQ(Expanded(Op::kSBitField, {0xabcd1234, 16, 8}), 0xffffffcd);
  EXPECT_EQ(Expanded(Op::kSBitField, {0xabcd1234, 28, 4}), 0xfffffffa);
  EXPECT_EQ(Expanded(Op::kSBitField, {0xabcd1234, 4, 0}), 0);
}

TEST(Expand, Halves) {
  for (uint32_t half = 0; half < 0x7bff; half += 7) {
    const auto value_of = [](uint32_t bits) {
      return bits < 0x400 ? std::ldexp(static_cast<float>(bits), -24)
                          : std::ldexp(static_cast<float>(bits % 0x400 + 0x400), bits / 0x400 - 25);
    };
    const float value = value_of(half);
    ASSERT_EQ(Expanded(Op::kHalfToF, {half | 0xabcd8000}), Bits(-value));
    ASSERT_EQ(Expanded(Op::kFToHalf, {Bits(-value)}), half | 0x8000);
    const float tie = (value + value_of(half + 1)) / 2;
    ASSERT_EQ(Expanded(Op::kFToHalf, {Bits(tie)}), (half + 1) & ~1U);
  }
  EXPECT_EQ(Expanded(Op::kFToHalf, {Bits(1e6F)}), 0x7c00);
}

TEST(Expand, Exponents) {
  for (const float x : {0.0F, 1.0F, -0.375F, 1e30F, -3e-30F}) {
    int exponent = 0;
    const float mantissa = std::frexp(x, &exponent);
    EXPECT_EQ(Expanded(Op::kFrexpMantissa, {Bits(x)}), Bits(mantissa));
    EXPECT_EQ(Expanded(Op::kFrexpExponent, {Bits(x)}), static_cast<uint32_t>(exponent));
    EXPECT_EQ(Expanded(Op::kLdexp, {Bits(mantissa), static_cast<uint32_t>(exponent)}), Bits(x));
  }
  EXPECT_EQ(Expanded(Op::kLdexp, {Bits(0x1p-100F), 200}), Bits(0x1p100F));
}

}  // namespace
}  // namespace wavediff::backend::ir
