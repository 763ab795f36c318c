// Folds and numbers values while it copies a function, and flattens tiny branches.
#include <algorithm>
#include <bit>
#include <utility>

#include "backend/ir/folding.h"
#include "backend/ir/passes.h"
#include "backend/ir/rewriter.h"

namespace wavediff::backend::ir {
namespace {

// Both arms together may have this many instructions, and as many phis, to become selects.
constexpr size_t kMaxFlattened = 2;

bool SameOperation(const Instruction& a, const Instruction& b) {
  return a.op == b.op && a.literal == b.literal && a.component == b.component &&
         a.words == b.words && a.resource == b.resource && a.sampler == b.sampler &&
         a.non_uniform == b.non_uniform && a.bits == b.bits && a.combine == b.combine;
}

// A builder that returns an equal value, where it knows one, instead of emitting anything.
class FoldingBuilder : public Builder {
 public:
  FoldingBuilder(Function& function, const OpSet& expand, Faults faults, SkippedPasses skipped,
                 size_t expected_values)
      : Builder(function),
        f_(function),
        expand_(expand),
        faults_(faults),
        skipped_(skipped),
        table_(std::bit_ceil(expected_values * 2 + 64)) {}

  using Builder::Emit;
  Value Emit(Instruction instruction, std::span<const Value> operands) override {
    const Op op = instruction.op;
    std::array<Value, 3> swapped = {};
    if (IsAlu(op)) {
      if (IsCommutative(op) && Rank(operands[0]) > Rank(operands[1])) {
        std::ranges::copy(operands, swapped.begin());
        std::swap(swapped[0], swapped[1]);
        operands = std::span(swapped).first(operands.size());
      }
      if (const Value folded = Fold(op, operands); folded != kNoValue) return folded;
    }
    if (expand_.Has(op)) return Expand(*this, op, operands);
    if (op == Op::kDemote || op == Op::kDiscard) {
      if (f_.constant(operands[0]) == 0U) return kNoValue;
      if (op == Op::kDemote && !faults_.Has(Fault::kHelperQueryCse)) ForgetHelpers();
    }
    return CanMerge(instruction) && (Runs(OptionalPass::kValueNumbering) || op == Op::kConstant)
               ? Number(instruction, operands)
               : Builder::Emit(instruction, operands);
  }

  bool Runs(OptionalPass pass) const { return !skipped_.Has(pass); }

  // Earlier helper queries no longer hold.
  void ForgetHelpers() { helpers_changed_ = f_.bound(); }

 private:
  uint64_t Rank(Value value) const {
    return f_.constant(value) ? uint64_t{1} << 32 | value : value;
  }

  Value Fold(Op op, std::span<const Value> operands) {
    std::array<uint32_t, 8> bits = {};
    size_t known = 0;
    for (; known < operands.size() && f_.constant(operands[known]); ++known) {
      bits[known] = f_[operands[known]].literal;
    }
    if (known == operands.size()) {
      if (const auto result = FoldConstants(op, std::span(bits).first(known))) {
        return Info(op).result == 'b' ? Bool(*result != 0) : Word(*result);
      }
    }
    return Runs(OptionalPass::kSimplification) ? Simplify(*this, op, operands) : kNoValue;
  }

  bool CanMerge(const Instruction& instruction) const {
    switch (instruction.op) {
      case Op::kLoadBuffer:
      case Op::kFetch: return !f_.resources[instruction.resource].MayChange();
      case Op::kLoadShared:
      case Op::kLoadPrivate: return false;
      case Op::kIsHelper: return true;
      default: return Info(instruction.op).effect <= Effect::kQuad;
    }
  }

  // Whether the current block may use the value: every construct around it is still open, in the
  // same arm. An `if` has no second successor until its else-arm begins.
  bool IsVisible(Value value) const {
    const BlockId home = f_[value].block;
    const BlockId opener = f_.blocks[home].parent;
    if (f_[value].op == Op::kIsHelper && value < helpers_changed_) return false;
    if (opener == kNoBlock) return true;
    const Block& construct = f_.blocks[opener];
    if (construct.merge != kNoBlock) return false;
    return construct.successors[1] == kNoBlock || home >= construct.successors[1];
  }

  Value& Find(const Instruction& instruction, std::span<const Value> operands) {
    uint64_t hash = static_cast<uint64_t>(instruction.op) << 56 ^
                    uint64_t { instruction.literal } << 8 ^
                    uint64_t { instruction.resource } << 40 ^ instruction.component;
    constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
    for (const Value operand : operands) hash = std::rotl(hash * kMultiplier, 23) ^ operand;
    for (size_t slot = hash * kMultiplier >> 36;; ++slot) {
      Value& entry = table_[slot & (table_.size() - 1)];
      if (entry == kNoValue || (SameOperation(f_[entry], instruction) &&
                                std::ranges::equal(f_.operands(entry), operands))) {
        return entry;
      }
    }
  }

  Value Number(const Instruction& instruction, std::span<const Value> operands) {
    if (entries_ * 2 > table_.size()) {
      for (const Value old : std::exchange(table_, std::vector<Value>(table_.size() * 4))) {
        if (old != kNoValue) Find(f_[old], f_.operands(old)) = old;
      }
    }
    Value& entry = Find(instruction, operands);
    if (entry != kNoValue && IsVisible(entry)) {
      f_[entry].precise |=
          precise() && (Info(instruction.op).result == 'f' || instruction.op == Op::kSized);
      return entry;
    }
    entries_ += entry == kNoValue ? 1 : 0;
    const Value value = entry = Builder::Emit(instruction, operands);
    // A later copy of the tuple may want other words, and those must stand next to it too.
    if (f_[value].type == Type::kTuple) {
      for (uint8_t i = 0; i < instruction.words; ++i) Extract(value, i);
    }
    return value;
  }

  Function& f_;
  const OpSet expand_;
  const Faults faults_;
  const SkippedPasses skipped_;
  std::vector<Value> table_;  // Open-addressed, by operation and operands.
  size_t entries_ = 0;
  Value helpers_changed_ = kNoValue;
};

class Cleaner : public Rewriter {
 public:
  Cleaner(const Function& source, FoldingBuilder& builder)
      : Rewriter(source, builder), folder_(builder) {}

 private:
  // A demote later in the loop comes before a query in the next iteration.
  void EnterLoop() override { folder_.ForgetHelpers(); }

  bool IsCheap(Value value) const {
    static constexpr OpSet kCostly = {Op::kDot,  Op::kFDiv, Op::kUDiv, Op::kURem,
                                      Op::kSDiv, Op::kSRem, Op::kCube};
    const Op op = source_[value].op;
    return (IsAlu(op) && !kCostly.Has(op)) || op == Op::kDiscard || op == Op::kDemote;
  }

  bool IsTiny(const Block& opener) const {
    const Block& then = source_.blocks[opener.successors[0]];
    const Block& otherwise = source_.blocks[opener.successors[1]];
    const auto cheap = [&](Value value) { return IsCheap(value); };
    return then.jump == Jump::kEndThen && otherwise.jump == Jump::kEndElse &&
           then.code.size() + otherwise.code.size() <= kMaxFlattened &&
           source_.blocks[opener.merge].phis.size() <= kMaxFlattened &&
           std::ranges::all_of(then.code, cheap) && std::ranges::all_of(otherwise.code, cheap);
  }

  void Speculate(const Block& arm, Value taken) {
    for (const Value value : arm.code) {
      if (IsAlu(source_[value].op)) {
        map_[value] = Copy(value);
        continue;
      }
      b_.set_line(source_[value].line);
      b_(source_[value].op, b_(Op::kBoolAnd, taken, Mapped(source_.operand(value, 0))));
    }
  }

  bool Replace(const Block& opener) override {
    if (opener.jump != Jump::kIf || !folder_.Runs(OptionalPass::kIfConversion) || !IsTiny(opener))
      return false;
    const Value condition = Mapped(opener.condition);
    Speculate(source_.blocks[opener.successors[0]], condition);
    Speculate(source_.blocks[opener.successors[1]], b_(Op::kBoolNot, condition));
    b_.set_line(opener.line);
    for (const Value phi : source_.blocks[opener.merge].phis) {
      const Value from_then = Mapped(source_.operand(phi, 0));
      map_[phi] = b_(Op::kSelect, condition, from_then, Mapped(source_.operand(phi, 1)));
    }
    return true;
  }

  FoldingBuilder& folder_;
};

}  // namespace

Function Clean(const Function& function, const OpSet& expand, Faults faults,
               SkippedPasses skipped) {
  Function clean = EmptyCopy(function);
  FoldingBuilder builder(clean, expand, faults, skipped, function.bound());
  Cleaner(function, builder).Run();
  if (!skipped.Has(OptionalPass::kSinking))
    SinkIntoBranches(clean, faults.Has(Fault::kSampleSunkIntoBranch));
  RemoveDeadCode(clean);
  return clean;
}

}  // namespace wavediff::backend::ir
