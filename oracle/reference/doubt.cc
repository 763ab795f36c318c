#include "oracle/reference/doubt.h"

#include <algorithm>
#include <unordered_map>

namespace wavediff::oracle::reference {
namespace {

constexpr IntRange kAnyInteger;

IntRange Hull(IntRange a, IntRange b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

// The integers that each register may hold on any path through some code. A temporary is made
// before it is used, so one pass will do. A variable that the code assigns may hold anything.
class Ranges {
 public:
  Ranges(const Program& program, std::span<const Op> code, const Value* registers, LaneMask lanes)
      : program_(program), registers_(registers), lanes_(lanes) {
    for (const Op& op : code) {
      const uint32_t count = op.code == Opcode::kAssign         ? 1
                             : op.code == Opcode::kForget       ? op.b
                             : op.code == Opcode::kStoreIndexed ? op.b + 1
                                                                : 0;
      if (count > 0) assigned_.emplace_back(op.a, op.a + count);
    }
    std::ranges::sort(assigned_);
    for (size_t n = 1; n < assigned_.size(); ++n) {
      assigned_[n].second = std::max(assigned_[n].second, assigned_[n - 1].second);
    }
  }

  IntRange Source(const Op& op, int n) const {
    const auto reg = static_cast<uint32_t>(program_.operands[op.operands + op.results + n]);
    if (const auto made = made_.find(reg); made != made_.end()) return made->second;
    if (IsAssigned(reg)) return kAnyInteger;
    // It was there before the code, and is there still.
    IntRange range = registers_[reg].IntegerRange(lanes_.First());
    for (const int lane : lanes_) range = Hull(range, registers_[reg].IntegerRange(lane));
    return range;
  }

  void Run(const Op& op) {
    IntRange range = Evaluate(op);
    if (Hull(range, kAnyInteger) != kAnyInteger) range = kAnyInteger;
    for (int n = 0; n < op.results; ++n) {
      made_[static_cast<uint32_t>(program_.operands[op.operands + n])] = range;
    }
  }

 private:
  bool IsAssigned(uint32_t reg) const {
    const auto after = std::ranges::upper_bound(assigned_, reg, {}, &Span::first);
    return after != assigned_.begin() && reg < after[-1].second;
  }

  IntRange Evaluate(const Op& op) const {
    switch (op.code) {
      case Opcode::kCopy:
      case Opcode::kIsUniform: return Source(op, 0);
      case Opcode::kSelect: return op.flag ? kAnyInteger : Hull(Source(op, 1), Source(op, 2));
      case Opcode::kRequire: return Source(op, 1) == IntRange{1, 1} ? Source(op, 0) : kAnyInteger;
      case Opcode::kXor: {
        // This is also how a bool is negated, so it must keep a known one known.
        const IntRange a = Source(op, 0);
        const IntRange b = Source(op, 1);
        if (a.low == a.high && b.low == b.high) return {a.low ^ b.low, a.low ^ b.low};
        return CombineRanges(op.code, a, b);
      }
      case Opcode::kIndex: {
        const IntRange index = Source(op, 0);
        if (index.low < 0 || index.high >= op.a) return kAnyInteger;
        return {index.low * op.b, index.high * op.b};
      }
      default:
        if (UnitOf(op.code) != Unit::kInteger) return kAnyInteger;
        return CombineRanges(op.code, Source(op, 0), Source(op, op.sources - 1));
    }
  }

  using Span = std::pair<uint32_t, uint32_t>;

  const Program& program_;
  const Value* registers_;
  LaneMask lanes_;
  std::vector<Span> assigned_;  // In order, and each ends no earlier than the one before.
  std::unordered_map<uint32_t, IntRange> made_;
};

}  // namespace

DoubtfulCode CodeInDoubt(const Program& program, uint32_t branch) {
  DoubtfulCode code = {branch, branch, program.ops[branch].a};
  // The end of a loop brings in the code back to its head.
  for (uint32_t seen = branch;;) {
    const bool looks_back = seen > code.first;
    const Op& op = program.ops[looks_back ? --seen : code.end];
    switch (op.code) {
      case Opcode::kRepeat: code.first = std::min(code.first, op.a); break;
      case Opcode::kLeave:
      case Opcode::kLeaveIf: code.region = std::min(code.region, op.a); break;
      case Opcode::kDemote:
      case Opcode::kDiscard: code.region = 0; break;
      default: break;
    }
    if (looks_back) continue;
    if (op.code == Opcode::kEnd && op.depth == code.region) return code;
    ++code.end;
  }
}

const Op* FindWildStore(const Program& program, const DoubtfulCode& code, const Value* registers,
                        const Memory& memory, LaneMask lanes, LaneMask helpers) {
  const std::span ops = std::span(program.ops).subspan(code.first, code.end - code.first);
  Ranges ranges(program, ops, registers, lanes);
  for (const Op& op : ops) {
    if (op.code == Opcode::kStoreIndexed) {
      const IntRange offsets = ranges.Source(op, 0);
      if (offsets.low < 0 || offsets.high > op.b) return &op;
    } else if ((op.code == Opcode::kStore || op.code == Opcode::kAtomic) &&
               (lanes & ~helpers).Any()) {
      if (!memory.IsInBounds(op, ranges.Source(op, 0), ranges.Source(op, 1))) return &op;
    }
    ranges.Run(op);
  }
  return nullptr;
}

}  // namespace wavediff::oracle::reference
