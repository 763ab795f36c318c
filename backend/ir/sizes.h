// Scalars of 8, 16 and 64 bits, for code that is written as if every scalar were a word.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "backend/common/faults.h"
#include "backend/ir/builder.h"

namespace wavediff::backend::ir {

struct Number {
  uint32_t bits = 32;
  Value low = kNoValue;
  Value high = kNoValue;  // With 64 bits.
  bool is_float = false;
};

// An ALU operation on a kNumber gives another. A word among its operands is first brought to the
// same width, as a float or as a signed integer.
class SizedBuilder : public Builder {
 public:
  SizedBuilder(Function& function, bool keeps_sizes, Faults faults)
      : Builder(function), keeps_sizes_(keeps_sizes), faults_(faults) {}

  using Builder::Emit;
  Value Emit(Instruction instruction, std::span<const Value> operands) override;

  Value Make(const Number& number);
  Number Open(Value x);
  // `op` is one of the four conversions between floats and integers, or of the three resizes.
  Value Convert(Op op, Value x, uint32_t bits);
  Value Resize(Value x, uint32_t bits, bool is_float) {
    return Convert(is_float ? Op::kFResize : Op::kSResize, x, bits);
  }
  // As kSized or kSizedTest, whether or not sizes are kept.
  Value Whole(Op op, std::span<const Value> operands, uint32_t result_bits);
  Faults faults() const { return faults_; }

 private:
  const bool keeps_sizes_;
  const Faults faults_;
};

// expand_sizes.cc: the same in terms of words, as far as every chip with doubles needs that.
Value ExpandSized(SizedBuilder& b, Op op, std::span<const Value> operands);
Value ExpandConversion(SizedBuilder& b, Op op, Value x, uint32_t bits);

}  // namespace wavediff::backend::ir
