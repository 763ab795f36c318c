// GLSL's compound operations in terms of single ops. Where compilers differ in the formula or in
// its order, the result covers them all. Matrices are flattened by columns.
#pragma once

#include <cstddef>

#include "oracle/reference/builder.h"
#include "oracle/reference/sizes.h"

namespace wavediff::oracle::reference {

class Formulas {
 public:
  Formulas(Builder& builder, Sizes& sizes) : builder_(builder), sizes_(sizes) {}

  // The value whose word n is `word(n)`.
  template <typename Word>
  Regs Each(size_t count, Word word) {
    const std::span<Reg> regs = builder_.NewRegs(count);
    for (size_t n = 0; n < count; ++n) regs[n] = word(n);
    return regs;
  }
  Regs One(Reg reg);
  Regs Concatenate(Regs first, Regs second);

  Reg Emit(Opcode code, std::initializer_list<Reg> sources, Immediates immediates = {}) {
    return sizes_.Emit(code, sources, immediates);
  }
  Reg Apply(Opcode code, Reg a) { return Emit(code, {a}); }
  Reg Apply(Opcode code, Reg a, Reg b) { return Emit(code, {a, b}); }
  uint32_t BitsOf(Reg x) const { return sizes_.BitsOf(x); }
  Reg Add(Reg a, Reg b) { return Apply(Opcode::kAdd, a, b); }
  Reg Subtract(Reg a, Reg b) { return Apply(Opcode::kSubtract, a, b); }
  Reg Multiply(Reg a, Reg b);
  Reg PreciseMultiply(Reg a, Reg b);
  Reg Divide(Reg a, Reg b) { return Apply(Opcode::kDivide, a, b); }
  Reg Sum(Regs terms);
  // Covers any order of the factors, if none can overflow or flush on the way.
  Reg Product(Regs factors);
  Reg Widen(Reg x, uint32_t ulps) { return Emit(Opcode::kWiden, {x}, {ulps, 0, true}); }

  Reg Select(Reg condition, Reg if_true, Reg if_false, bool is_float);
  Reg Not(Reg a) { return Apply(Opcode::kXor, a, builder_.Int(1)); }
  // Unlike kAnd and kOr, these know that one operand can decide the result alone.
  Reg LogicalAnd(Reg a, Reg b) { return Select(a, b, builder_.Int(0), false); }
  Reg LogicalOr(Reg a, Reg b) { return Select(a, builder_.Int(1), b, false); }
  Reg Require(Reg x, Reg condition) { return Apply(Opcode::kRequire, x, condition); }

  Reg Clamp(Reg x, Reg low, Reg high);
  Reg IntegerClamp(Reg x, Reg low, Reg high, bool is_signed);
  Reg Sign(Reg x);
  Reg Modulo(Reg x, Reg y);
  Reg Mix(Reg x, Reg y, Reg weight);
  Reg SmoothStep(Reg low, Reg high, Reg x);

  Reg Dot(Regs a, Regs b);
  Reg Length(Regs x) { return Apply(Opcode::kSquareRoot, Dot(x, x)); }
  Regs Cross(Regs a, Regs b);
  Regs Reflect(Regs incident, Regs normal);
  Regs Refract(Regs incident, Regs normal, Reg eta);
  // `inner` is the number of columns of a, and of rows of b.
  Regs MatrixProduct(Regs a, Regs b, size_t inner);
  Reg Determinant(Regs matrix, size_t size);
  Regs Inverse(Regs matrix, size_t size);

  Reg BitFieldExtract(Reg base, Reg offset, Reg count, bool is_signed);
  Reg BitFieldInsert(Reg base, Reg insert, Reg offset, Reg count);
  // Into one word, with equally many bits for each component.
  Reg PackNormalized(Regs x, bool is_signed);
  Regs UnpackNormalized(Reg word, size_t count, bool is_signed);

 private:
  Regs Moderate(Regs factors);
  Reg SumOverPermutations(Regs matrix, size_t size);
  Reg FieldFits(Reg offset, Reg count);
  Reg LowBits(Reg count);

  Builder& builder_;
  Sizes& sizes_;
};

}  // namespace wavediff::oracle::reference
