#include "oracle/reference/formulas.h"

#include <array>
#include <bit>

#include "base/errors.h"

namespace wavediff::oracle::reference {

using enum Opcode;

Regs Formulas::One(Reg reg) {
  return Each(1, [&](size_t) { return reg; });
}

Regs Formulas::Concatenate(Regs first, Regs second) {
  return Each(first.size() + second.size(),
              [&](size_t n) { return n < first.size() ? first[n] : second[n - first.size()]; });
}

// The square of an interval around zero is not negative.
Reg Formulas::Multiply(Reg a, Reg b) { return a == b ? Apply(kSquare, a) : Apply(kMultiply, a, b); }

Reg Formulas::PreciseMultiply(Reg a, Reg b) {
  if (a == b) a = b = Apply(kAbs, a);
  return Apply(kPreciseMultiply, a, b);
}

Reg Formulas::Sum(Regs terms) {
  if (terms.size() == 1) return terms[0];
  return terms.size() == 2 ? Add(terms[0], terms[1]) : sizes_.Emit(kSum, terms);
}

// If the whole product does not round, no part of it does.
Reg Formulas::Product(Regs factors) {
  Reg product = factors[0];
  for (const Reg factor : factors.subspan(1)) product = Multiply(product, factor);
  if (factors.size() <= 2) return product;
  return Emit(kWiden, {product}, {static_cast<uint32_t>(factors.size() - 1)});
}

Reg Formulas::Select(Reg condition, Reg if_true, Reg if_false, bool is_float) {
  return Emit(kSelect, {condition, if_true, if_false}, {.flag = is_float});
}

Reg Formulas::Clamp(Reg x, Reg low, Reg high) {
  const Reg clamped = Apply(kMin, Apply(kMax, x, low), high);
  const auto value = [&](Reg reg) { return std::bit_cast<float>(builder_.ConstantBits(reg)); };
  if (builder_.IsConstant(low) && builder_.IsConstant(high) && value(low) <= value(high)) {
    return clamped;
  }
  return Require(clamped, Apply(kLessEqual, low, high));
}

Reg Formulas::IntegerClamp(Reg x, Reg low, Reg high, bool is_signed) {
  const Reg raised = Apply(is_signed ? kSMax : kUMax, x, low);
  const Reg clamped = Apply(is_signed ? kSMin : kUMin, raised, high);
  return Require(clamped, Not(Apply(is_signed ? kSLess : kULess, high, low)));
}

Reg Formulas::Sign(Reg x) {
  const Reg zero = builder_.Float(0);
  const Reg not_positive = Select(Apply(kLess, x, zero), builder_.Float(-1), zero, true);
  const Reg sign = Select(Apply(kLess, zero, x), builder_.Float(1), not_positive, true);
  // The sign of an undefined value may be a NaN.
  return Require(sign, Not(Apply(kIsNan, x)));
}

Reg Formulas::Modulo(Reg x, Reg y) { return Subtract(x, Multiply(y, Apply(kFloor, Divide(x, y)))); }

Reg Formulas::Mix(Reg x, Reg y, Reg weight) {
  const Reg weighted = Add(Multiply(x, Subtract(builder_.Float(1), weight)), Multiply(y, weight));
  return Apply(kHull, weighted, Add(x, Multiply(Subtract(y, x), weight)));
}

Reg Formulas::SmoothStep(Reg low, Reg high, Reg x) {
  const Reg ratio = Divide(Subtract(x, low), Subtract(high, low));
  const Reg t = Clamp(ratio, builder_.Float(0), builder_.Float(1));
  const std::array factors = {t, t, Subtract(builder_.Float(3), Add(t, t))};
  return Require(Product(factors), Apply(kLess, low, high));
}

Reg Formulas::Dot(Regs a, Regs b) {
  return Sum(Each(a.size(), [&](size_t n) { return Multiply(a[n], b[n]); }));
}

Regs Formulas::Cross(Regs a, Regs b) {
  return Each(3, [&](size_t n) {
    const size_t next = (n + 1) % 3;
    const size_t last = (n + 2) % 3;
    return Subtract(Multiply(a[next], b[last]), Multiply(b[next], a[last]));
  });
}

Regs Formulas::Reflect(Regs incident, Regs normal) {
  const Reg along = Dot(normal, incident);
  const Reg twice = Add(along, along);
  return Each(incident.size(),
              [&](size_t n) { return Subtract(incident[n], Multiply(twice, normal[n])); });
}

Regs Formulas::Refract(Regs incident, Regs normal, Reg eta) {
  const Reg zero = builder_.Float(0);
  const Reg one = builder_.Float(1);
  const Reg along = Dot(normal, incident);
  const std::array factors = {eta, eta, Subtract(one, Multiply(along, along))};
  const Reg k = Subtract(one, Product(Moderate(factors)));
  const Reg reflects = Apply(kLess, k, zero);
  const Reg scale = Add(Multiply(eta, along), Apply(kSquareRoot, Apply(kMax, k, zero)));
  return Each(incident.size(), [&](size_t n) {
    const Reg refracted = Subtract(Multiply(eta, incident[n]), Multiply(scale, normal[n]));
    return Select(reflects, zero, refracted, true);
  });
}

Regs Formulas::MatrixProduct(Regs a, Regs b, size_t inner) {
  const size_t rows = a.size() / inner;
  return Each(rows * (b.size() / inner), [&](size_t n) {
    const Regs row = Each(inner, [&](size_t k) { return a[k * rows + n % rows]; });
    return Dot(row, b.subspan(n / rows * inner, inner));
  });
}

Regs Formulas::Moderate(Regs factors) {
  return Each(factors.size(), [&](size_t n) { return Apply(kModerate, factors[n]); });
}

Reg Formulas::Determinant(Regs matrix, size_t size) {
  return SumOverPermutations(Moderate(matrix), size);
}

// A determinant whose error bounds that of any expansion into minors.
Reg Formulas::SumOverPermutations(Regs matrix, size_t size) {
  std::array<size_t, 4> rows = {0, 1, 2, 3};
  std::array<Reg, 24> terms;
  size_t count = 0;
  do {
    bool odd = false;
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = 0; j < i; ++j) odd = odd != (rows[j] > rows[i]);
    }
    const Reg product = Product(Each(size, [&](size_t n) { return matrix[n * size + rows[n]]; }));
    terms[count++] = odd ? Apply(kNegate, product) : product;
  } while (std::next_permutation(rows.begin(), rows.begin() + size));
  return Sum(Regs(terms).first(count));
}

Regs Formulas::Inverse(Regs matrix, size_t size) {
  matrix = Moderate(matrix);
  const Reg determinant = SumOverPermutations(matrix, size);
  const size_t less = size - 1;
  return Each(matrix.size(), [&](size_t n) {
    // The cofactor of the transposed place.
    const size_t column = n % size;
    const size_t row = n / size;
    const Regs minor = Each(less * less, [&](size_t k) {
      const size_t c = k / less + (k / less >= column ? 1 : 0);
      const size_t r = k % less + (k % less >= row ? 1 : 0);
      return matrix[c * size + r];
    });
    const Reg quotient = Divide(SumOverPermutations(minor, less), determinant);
    return (row + column) % 2 != 0 ? Apply(kNegate, quotient) : quotient;
  });
}

Reg Formulas::FieldFits(Reg offset, Reg count) {
  const Reg largest = Apply(kUMax, Apply(kUMax, offset, count), Apply(kIAdd, offset, count));
  return Apply(kULess, largest, builder_.Int(33));
}

// For a count from 0 to 32.
Reg Formulas::LowBits(Reg count) {
  const Reg unused = Apply(kAnd, Apply(kISubtract, builder_.Int(32), count), builder_.Int(31));
  return Select(count, Apply(kShiftRight, builder_.Int(~0U), unused), builder_.Int(0), false);
}

Reg Formulas::BitFieldExtract(Reg base, Reg offset, Reg count, bool is_signed) {
  if (BitsOf(base) != 32)
    throw wavediff::base::Unsupported("bit fields that are not of 32-bit integers");
  offset = sizes_.ResizeInteger(offset, 32, false);
  count = sizes_.ResizeInteger(count, 32, false);
  const Reg shifted = Apply(kShiftRight, base, Apply(kAnd, offset, builder_.Int(31)));
  const Reg mask = LowBits(count);
  Reg field = Apply(kAnd, shifted, mask);
  if (is_signed) {
    const Reg sign = Apply(kXor, mask, Apply(kShiftRight, mask, builder_.Int(1)));
    field = Apply(kISubtract, Apply(kXor, field, sign), sign);
  }
  return Require(field, FieldFits(offset, count));
}

Reg Formulas::BitFieldInsert(Reg base, Reg insert, Reg offset, Reg count) {
  if (BitsOf(base) != 32)
    throw wavediff::base::Unsupported("bit fields that are not of 32-bit integers");
  offset = sizes_.ResizeInteger(offset, 32, false);
  count = sizes_.ResizeInteger(count, 32, false);
  const Reg shift = Apply(kAnd, offset, builder_.Int(31));
  const Reg mask = Apply(kShiftLeft, LowBits(count), shift);
  const Reg kept = Apply(kAnd, base, Apply(kXor, mask, builder_.Int(~0U)));
  const Reg field = Apply(kAnd, Apply(kShiftLeft, insert, shift), mask);
  return Require(Apply(kOr, kept, field), FieldFits(offset, count));
}

Reg Formulas::PackNormalized(Regs x, bool is_signed) {
  const uint32_t width = 32 / x.size();
  const uint32_t mask = (1U << width) - 1;
  const Reg scale = builder_.Float(static_cast<float>(is_signed ? mask / 2 : mask));
  Reg word = builder_.Int(0);
  for (size_t n = 0; n < x.size(); ++n) {
    const Reg clamped = Clamp(x[n], builder_.Float(is_signed ? -1 : 0), builder_.Float(1));
    const Reg level = Apply(kFloatToInt, Apply(kRound, Multiply(clamped, scale)));
    const Reg field = Apply(kAnd, level, builder_.Int(mask));
    word = Apply(kOr, word, Apply(kShiftLeft, field, builder_.Int(n * width)));
  }
  return word;
}

Regs Formulas::UnpackNormalized(Reg word, size_t count, bool is_signed) {
  const uint32_t width = 32 / count;
  const uint32_t mask = (1U << width) - 1;
  const Reg scale = builder_.Float(static_cast<float>(is_signed ? mask / 2 : mask));
  return Each(count, [&](size_t n) {
    const Reg raised = Apply(kShiftLeft, word, builder_.Int(32 - (n + 1) * width));
    const Reg level =
        Apply(is_signed ? kShiftRightSigned : kShiftRight, raised, builder_.Int(32 - width));
    const Reg value = Divide(Apply(kIntToFloat, level), scale);
    return is_signed ? Apply(kHull, Clamp(value, builder_.Float(-1), builder_.Float(1)),
                             Apply(kMax, value, builder_.Float(-1)))
                     : value;
  });
}

}  // namespace wavediff::oracle::reference
