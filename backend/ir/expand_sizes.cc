// Halves are computed as floats, which have enough bits for the second rounding to do no harm.
// Narrow integers are extended and cut again, and wide ones go a word at a time.
#include <algorithm>
#include <utility>
#include <vector>

#include "backend/ir/sizes.h"
#include "base/errors.h"

namespace wavediff::backend::ir {
namespace {

using enum Op;

constexpr uint32_t kSignBit = 0x8000'0000;
constexpr OpSet kSignedOps = {kSMulHigh, kSDiv, kSRem, kSMin, kSMax, kSShr, kSLt, kSGe};

class SizeExpander {
 public:
  explicit SizeExpander(SizedBuilder& builder) : b_(builder) {}

  Value Expand(Op op, std::span<const Value> operands) {
    const uint32_t bits = b_.Open(operands[0]).bits;
    const bool is_float = OperandKind(op, 0) == 'f';
    if (bits == 64)
      return is_float ? OnDoubles(op, operands) : OnPairs(op, operands[0], operands.back());
    const bool is_signed =
        kSignedOps.Has(op) && !(op == kSShr && Has(Fault::kNarrowShiftUnextended));
    std::vector<Value> words;
    words.reserve(operands.size());
    for (const Value x : operands)
      words.push_back(Convert(is_float ? kFResize : is_signed ? kSResize : kUResize, x, 32));
    const Value result = op == kSMulHigh || op == kUMulHigh
                             ? With(kUShr, b_.Emit({.op = kIMul}, words), bits)
                             : b_.Emit({.op = op}, words);
    if (Info(op).result == 'b' || op == kFrexpExponent) return result;
    if (op == kIAdd && Has(Fault::kHighHalfLeftDirty)) return b_.Make({bits, result});
    return Convert(is_float ? kFResize : kUResize, result, bits);
  }

  Value Convert(Op op, Value x, uint32_t bits) {
    const Number from = b_.Open(x);
    if (op >= kFResize && from.bits == bits) return x;
    if (op == kFResize) return ResizeFloat(x, bits);
    if (op > kFResize) return ResizeInteger(from, bits, op == kSResize);
    const Op resize = op == kFToS || op == kSToF ? kSResize : kUResize;
    if (op == kFToS || op == kFToU) {
      if (bits == 64) return ToPair(ResizeFloat(x, 64), op == kFToS);
      const Value word = from.bits == 64 ? b_.Whole(op, {&x, 1}, 32) : b_(op, ResizeFloat(x, 32));
      return Convert(resize, word, bits);
    }
    if (from.bits == 64) {
      const Value high = b_(kLdexp, Convert(op, from.high, 64), K(32));
      return ResizeFloat(b_(kFAdd, high, Convert(kUToF, from.low, 64)), bits);
    }
    const Value word = Convert(resize, x, 32);
    return bits == 64 ? b_.Whole(op, {&word, 1}, 64) : ResizeFloat(b_(op, word), bits);
  }

 private:
  bool Has(Fault fault) const { return b_.faults().Has(fault); }
  Value K(uint32_t bits) { return b_.Word(bits); }
  Value With(Op op, Value x, uint32_t bits) { return b_(op, x, K(bits)); }
  Value Pair(Value low, Value high) { return b_.Make({64, low, high}); }
  Value Double(Value low, Value high) { return b_.Make({64, low, high, true}); }
  Value Bit(Value condition) { return b_(kSelect, condition, K(1), K(0)); }
  Value NegateIf(Value condition, Value x) { return b_(kSelect, condition, b_(kISub, K(0), x), x); }
  Value IsNegative(Value x) { return With(kSLt, b_.Open(x).high, 0); }

  Value ResizeFloat(Value x, uint32_t bits) {
    const Number from = b_.Open(x);
    if (from.bits == bits) return x;
    const Value word = from.bits == 16   ? b_(kHalfToF, from.low)
                       : from.bits == 64 ? b_.Whole(kFResize, {&x, 1}, 32)
                                         : x;
    if (bits == 16) return b_.Make({16, b_(kFToHalf, word), kNoValue, true});
    return bits == 64 ? b_.Whole(kFResize, {&word, 1}, 64) : word;
  }

  Value ResizeInteger(const Number& from, uint32_t bits, bool is_signed) {
    const bool extends = is_signed && from.bits < std::min(bits, 32U);
    const Value low = extends ? b_(kSBitField, from.low, K(0), K(from.bits)) : from.low;
    if (bits == 64) return Pair(low, is_signed ? With(kSShr, low, 31) : K(0));
    return bits == 32 ? low : b_.Make({bits, With(kAnd, low, (1U << bits) - 1)});
  }

  Value ToPair(Value x, bool is_signed) {
    const Value size = b_(kFAbs, x);
    const Value high = Convert(kFToU, b_(kLdexp, size, K(-32)), 32);
    const Value rest = b_(kFAdd, size, b_(kFNeg, b_(kLdexp, Convert(kUToF, high, 64), K(32))));
    const Value whole = Pair(Convert(kFToU, rest, 32), high);
    return is_signed ? NegateIf(IsNegative(x), whole) : whole;
  }

  // Adding 2^52 leaves no bit for a fraction. Some chips have no instruction that rounds a double.
  Value RoundEven(Value x) {
    const Value big = Double(K(0), K(0x4330'0000));
    const Value size = b_(kFAbs, x);
    const Value rounded = b_(kFAdd, b_(kFAdd, size, big), b_(kFNeg, big));
    const Number result = b_.Open(b_(kSelect, b_(kFLt, size, big), rounded, size));
    return Double(result.low, b_(kOr, result.high, With(kAnd, b_.Open(x).high, kSignBit)));
  }

  Value OnDoubles(Op op, std::span<const Value> operands) {
    const Value x = operands[0];
    const Number words = b_.Open(x);
    switch (op) {
      case kFNeg: return Double(words.low, With(kXor, words.high, kSignBit));
      case kFAbs: return Double(words.low, With(kAnd, words.high, ~kSignBit));
      case kFDiv: return b_(kFMul, x, b_(kRcp, operands[1]));
      case kRoundEven: return RoundEven(x);
      case kFloor: {
        const Value whole = RoundEven(x);
        return b_(kSelect, b_(kFLt, x, whole), b_(kFAdd, whole, b_.Float(-1)), whole);
      }
      case kCeil: return b_(kFNeg, b_(kFloor, b_(kFNeg, x)));
      case kTrunc: return b_(kSelect, IsNegative(x), b_(kCeil, x), b_(kFloor, x));
      case kFract: return b_(kFAdd, x, b_(kFNeg, b_(kFloor, x)));
      case kExp2:
      case kLog2:
      case kSin:
      case kCos: throw base::Unsupported("transcendental functions of doubles");
      default: return b_.Whole(op, operands, op == kFrexpExponent ? 32 : 64);
    }
  }

  // A word's shift counts modulo 32, so the bits that cross go in two steps.
  Value Shift(Op op, const Number& x, Value count) {
    const bool left = op == kShl;
    const Op back = left ? kUShr : kShl;
    const Value giving = left ? x.low : x.high;
    const Value crossing = b_(back, With(back, giving, 1), b_(kNot, count));
    const Value given = b_(op, giving, count);
    const Value taken = b_(kOr, b_(left ? kShl : kUShr, left ? x.high : x.low, count), crossing);
    const Value far =
        With(kUGe, With(kAnd, count, 63), Has(Fault::kWideShiftByWholeWord) ? 33 : 32);
    const Value vacated = b_(kSelect, far, op == kSShr ? With(kSShr, x.high, 31) : K(0), given);
    const Value filled = b_(kSelect, far, given, taken);
    return left ? Pair(vacated, filled) : Pair(filled, vacated);
  }

  // The quotient and the remainder, a bit at a time.
  std::pair<Value, Value> Divide(Value x, Value y) {
    const Number dividend = b_.Open(x);
    const std::vector<Value> last =
        b_.Repeat({dividend.low, dividend.high, K(0), K(0), K(64)}, [&](std::span<Value> state) {
          const Value quotient = Pair(state[0], state[1]);
          const Value before = Pair(state[2], state[3]);
          const Value rest = b_(kOr, b_(kIAdd, before, before), Bit(IsNegative(quotient)));
          const Value fits = b_(kBoolOr, IsNegative(before), b_(kUGe, rest, y));
          const Number q = b_.Open(b_(kOr, b_(kIAdd, quotient, quotient), Bit(fits)));
          const Number r = b_.Open(b_(kSelect, fits, b_(kISub, rest, y), rest));
          std::ranges::copy(std::array{q.low, q.high, r.low, r.high, With(kISub, state[4], 1)},
                            state.begin());
          return With(kIEq, state[4], 0);
        });
    return {Pair(last[0], last[1]), Pair(last[2], last[3])};
  }

  Value MultiplyHigh(const Number& x, const Number& y) {
    const auto product = [&](Value p, Value q) {
      return Pair(b_(kIMul, p, q), b_(kUMulHigh, p, q));
    };
    const auto plus = [&](Value pair, Value word) { return b_(kIAdd, pair, Pair(word, K(0))); };
    const Number first = b_.Open(plus(product(x.high, y.low), b_(kUMulHigh, x.low, y.low)));
    const Number second = b_.Open(plus(product(x.low, y.high), first.low));
    return plus(plus(product(x.high, y.high), first.high), second.high);
  }

  Value OnPairs(Op op, Value first, Value second) {
    const Number x = b_.Open(first);
    const Number y = b_.Open(second);
    const auto size = [&](Value value) { return NegateIf(IsNegative(value), value); };
    switch (op) {
      case kNot: return Pair(b_(op, x.low), b_(op, x.high));
      case kIAdd:
      case kISub: {
        const Value low = b_(op, x.low, y.low);
        const Value carry = op == kIAdd ? b_(kULt, low, x.low) : b_(kULt, x.low, y.low);
        const bool loses = op == kIAdd && Has(Fault::kCarryLost);
        return Pair(low, b_(op, b_(op, x.high, y.high), loses ? K(0) : Bit(carry)));
      }
      case kIMul: {
        const Value across = b_(kIAdd, b_(op, x.low, y.high), b_(op, x.high, y.low));
        return Pair(b_(op, x.low, y.low), b_(kIAdd, across, b_(kUMulHigh, x.low, y.low)));
      }
      case kUMulHigh: return MultiplyHigh(x, y);
      case kSMulHigh: {
        const Value high =
            b_(kISub, MultiplyHigh(x, y), b_(kSelect, IsNegative(first), second, K(0)));
        return b_(kISub, high, b_(kSelect, IsNegative(second), first, K(0)));
      }
      case kUDiv: return Divide(first, second).first;
      case kURem: return Divide(first, second).second;
      case kSDiv:
        return NegateIf(IsNegative(b_(kXor, first, second)), b_(kUDiv, size(first), size(second)));
      case kSRem: return NegateIf(IsNegative(first), b_(kURem, size(first), size(second)));
      case kSMin:
      case kUMin: return b_(kSelect, b_(op == kSMin ? kSLt : kULt, first, second), first, second);
      case kSMax:
      case kUMax: return b_(kSelect, b_(op == kSMax ? kSLt : kULt, first, second), second, first);
      case kShl:
      case kUShr:
      case kSShr: return Shift(op, x, second);
      case kIEq: return b_(kBoolAnd, b_(op, x.low, y.low), b_(op, x.high, y.high));
      case kSLt:
      case kULt: {
        const Op on_low = Has(Fault::kLowWordComparedSigned) ? op : kULt;
        return b_(kSelect, b_(kIEq, x.high, y.high), b_(on_low, x.low, y.low),
                  b_(op, x.high, y.high));
      }
      case kINe:
      case kSGe:
      case kUGe: return b_(kBoolNot, b_(Negation(op), first, second));
      default: return Pair(b_(op, x.low, y.low), b_(op, x.high, y.high));
    }
  }

  SizedBuilder& b_;
};

}  // namespace

Value ExpandSized(SizedBuilder& b, Op op, std::span<const Value> operands) {
  return SizeExpander(b).Expand(op, operands);
}

Value ExpandConversion(SizedBuilder& b, Op op, Value x, uint32_t bits) {
  return SizeExpander(b).Convert(op, x, bits);
}

}  // namespace wavediff::backend::ir
