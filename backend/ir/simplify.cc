// Algebraic rules. None of them changes how a float is rounded.
#include <algorithm>
#include <bit>

#include "backend/ir/folding.h"

namespace wavediff::backend::ir {
namespace {

constexpr uint32_t kOnes = 0xffffffff;
constexpr uint32_t kSignBit = 0x80000000;
constexpr uint32_t kFloatOne = 0x3f800000;

class Simplifier {
 public:
  Simplifier(Builder& builder, Op op, std::span<const Value> operands)
      : b_(builder),
        f_(builder.function()),
        op_(op),
        x_(operands[0]),
        y_(operands.size() > 1 ? operands[1] : kNoValue),
        z_(operands.size() > 2 ? operands[2] : kNoValue),
        k_(f_.constant(y_)) {}

  Value Run() {
    if (op_ == Op::kSelect) return Select();
    if (Info(op_).result == 'b') return OperandKind(op_, 0) == 'b' ? Logic() : Comparison();
    if (Info(op_).result == 'f') return Float();
    const Value bitwise = Bitwise();
    return bitwise != kNoValue ? bitwise : Arithmetic();
  }

 private:
  bool Is(Value value, Op op) const { return f_[value].op == op; }
  Value Inner(Value value, size_t index = 0) const { return f_.operand(value, index); }
  // k, if `value` is op(something, k).
  std::optional<uint32_t> InnerConstant(Value value, Op op) const {
    return Is(value, op) ? f_.constant(Inner(value, 1)) : std::nullopt;
  }

  // The most that a word can be, unsigned.
  uint32_t Highest(Value value, int depth = 4) const {
    if (const auto known = f_.constant(value)) return *known;
    if (depth == 0) return kOnes;
    const auto of = [&](size_t i) { return Highest(Inner(value, i), depth - 1); };
    switch (f_[value].op) {
      case Op::kAnd:
      case Op::kUMin: return std::min(of(0), of(1));
      case Op::kSelect: return std::max(of(1), of(2));
      case Op::kIAdd: return std::min<uint64_t>(uint64_t{of(0)} + of(1), kOnes);
      case Op::kUShr: return of(0) >> InnerConstant(value, Op::kUShr).value_or(0) % 32;
      case Op::kBitCount: return 32;
      default: return kOnes;
    }
  }

  Value Select() {
    if (const auto known = f_.constant(x_)) return *known != 0 ? y_ : z_;
    if (y_ == z_) return y_;
    if (Is(x_, Op::kBoolNot)) return b_(Op::kSelect, Inner(x_), z_, y_);
    if (f_[y_].type != Type::kBool) return kNoValue;
    if (k_ == 1U) return b_(Op::kBoolOr, x_, z_);
    if (k_ == 0U) return b_(Op::kBoolAnd, b_(Op::kBoolNot, x_), z_);
    if (f_.constant(z_) == 0U || z_ == x_) return b_(Op::kBoolAnd, x_, y_);
    if (f_.constant(z_) == 1U) return b_(Op::kBoolOr, b_(Op::kBoolNot, x_), y_);
    return y_ == x_ ? b_(Op::kBoolOr, x_, z_) : kNoValue;
  }

  Value Logic() {
    if (op_ == Op::kBoolNot) {
      if (Is(x_, Op::kBoolNot)) return Inner(x_);
      const Op negation = Negation(f_[x_].op);
      return negation != Op::kNone ? b_(negation, Inner(x_, 0), Inner(x_, 1)) : kNoValue;
    }
    if (op_ == Op::kBoolXor) {
      if (x_ == y_) return b_.Bool(false);
      return k_ == 0U ? x_ : k_ == 1U ? b_(Op::kBoolNot, x_) : kNoValue;
    }
    if (x_ == y_) return x_;
    if (!k_) return kNoValue;
    return (*k_ != 0) == (op_ == Op::kBoolAnd) ? x_ : y_;
  }

  Value Comparison() {
    if (OperandKind(op_, 0) == 'f') return kNoValue;
    if (x_ == y_) return b_.Bool(op_ == Op::kIEq || op_ == Op::kSGe || op_ == Op::kUGe);
    if (!k_) return kNoValue;
    if ((op_ == Op::kSLt || op_ == Op::kSGe) && *k_ == 0 && Highest(x_) < kSignBit) {
      return b_.Bool(op_ == Op::kSGe);
    }
    if ((op_ == Op::kULt || op_ == Op::kUGe) && Highest(x_) < *k_) return b_.Bool(op_ == Op::kULt);
    // A bool that went through a word.
    if (Is(x_, Op::kSelect) && f_.constant(Inner(x_, 1)) && f_.constant(Inner(x_, 2))) {
      const Value then = b_(op_, Inner(x_, 1), y_);
      return b_(Op::kSelect, Inner(x_), then, b_(op_, Inner(x_, 2), y_));
    }
    return kNoValue;
  }

  Value Float() {
    switch (op_) {
      case Op::kFAdd: return k_ == kSignBit ? x_ : kNoValue;
      case Op::kFMul:
        if (k_ == kFloatOne) return x_;
        if (k_ == (kFloatOne | kSignBit)) return b_(Op::kFNeg, x_);
        if (Is(x_, Op::kFNeg) && Is(y_, Op::kFNeg)) return b_(Op::kFMul, Inner(x_), Inner(y_));
        return kNoValue;
      case Op::kFNeg: return Is(x_, Op::kFNeg) ? Inner(x_) : kNoValue;
      case Op::kFAbs:
        if (Is(x_, Op::kFNeg)) return b_(Op::kFAbs, Inner(x_));
        return Is(x_, Op::kFAbs) ? x_ : kNoValue;
      case Op::kFMin:
        if (k_ == kFloatOne && InnerConstant(x_, Op::kFMax) == 0U) {
          return b_(Op::kFSaturate, Inner(x_));
        }
        return x_ == y_ ? x_ : kNoValue;
      case Op::kFMax:
        if (k_ == 0U && InnerConstant(x_, Op::kFMin) == kFloatOne) {
          return b_(Op::kFSaturate, Inner(x_));
        }
        return x_ == y_ ? x_ : kNoValue;
      case Op::kFSaturate: return Is(x_, Op::kFSaturate) ? x_ : kNoValue;
      case Op::kFloor:
      case Op::kCeil:
      case Op::kTrunc:
      case Op::kRoundEven: {
        static constexpr OpSet kWhole = {Op::kFloor,     Op::kCeil, Op::kTrunc,
                                         Op::kRoundEven, Op::kSToF, Op::kUToF};
        return kWhole.Has(f_[x_].op) ? x_ : kNoValue;
      }
      default: return kNoValue;
    }
  }

  // (x op k1) op k2 is x op (k1 op k2).
  Value MergeConstants() {
    if (!k_ || !InnerConstant(x_, op_)) return kNoValue;
    const Value rest = Inner(x_);
    return b_(op_, rest, b_(op_, Inner(x_, 1), y_));
  }

  Value Bitwise() {
    switch (op_) {
      case Op::kAnd:
        if (k_ == 0U || x_ == y_) return y_;
        if (k_ && (*k_ & (*k_ + 1)) == 0 && Highest(x_) <= *k_) return x_;
        return MergeConstants();
      case Op::kOr:
        if (k_ == kOnes || x_ == y_) return y_;
        return k_ == 0U ? x_ : MergeConstants();
      case Op::kXor:
        if (x_ == y_) return b_.Word(0);
        return k_ == 0U ? x_ : k_ == kOnes ? b_(Op::kNot, x_) : MergeConstants();
      case Op::kNot: return Is(x_, Op::kNot) ? Inner(x_) : kNoValue;
      case Op::kShl:
      case Op::kUShr:
      case Op::kSShr:
        if (k_ == 0U || f_.constant(x_) == 0U) return x_;
        if (k_ > 31U) return b_(op_, x_, b_.Word(*k_ % 32));
        return InnerConstant(y_, Op::kAnd) == 31U ? b_(op_, x_, Inner(y_)) : kNoValue;
      default: return kNoValue;
    }
  }

  Value Division() {
    if (op_ == Op::kSDiv || op_ == Op::kSRem) {
      if (Highest(x_) >= kSignBit || Highest(y_) >= kSignBit) return kNoValue;
      return b_(op_ == Op::kSDiv ? Op::kUDiv : Op::kURem, x_, y_);
    }
    if (!k_ || !std::has_single_bit(*k_)) return kNoValue;
    return op_ == Op::kUDiv ? b_(Op::kUShr, x_, b_.Word(std::countr_zero(*k_)))
                            : b_(Op::kAnd, x_, b_.Word(*k_ - 1));
  }

  Value Arithmetic() {
    switch (op_) {
      case Op::kIAdd: return k_ == 0U ? x_ : MergeConstants();
      case Op::kISub:
        if (x_ == y_) return b_.Word(0);
        return k_ ? b_(Op::kIAdd, x_, b_.Word(0 - *k_)) : kNoValue;
      case Op::kIMul:
        if (k_ == 0U) return y_;
        if (k_ && std::has_single_bit(*k_)) return b_(Op::kShl, x_, b_.Word(std::countr_zero(*k_)));
        return MergeConstants();
      case Op::kUDiv:
      case Op::kURem:
      case Op::kSDiv:
      case Op::kSRem: return Division();
      case Op::kUMin: return x_ == y_ || (k_ && Highest(x_) <= *k_) ? x_ : MergeConstants();
      case Op::kUMax: return x_ == y_ || k_ == 0U ? x_ : MergeConstants();
      case Op::kSMin:
      case Op::kSMax: return x_ == y_ ? x_ : MergeConstants();
      default: return kNoValue;
    }
  }

  Builder& b_;
  const Function& f_;
  const Op op_;
  const Value x_;
  const Value y_;
  const Value z_;
  const std::optional<uint32_t> k_;  // The second operand, if it is a constant.
};

}  // namespace

Value Simplify(Builder& b, Op op, std::span<const Value> operands) {
  return Simplifier(b, op, operands).Run();
}

}  // namespace wavediff::backend::ir
