#include "oracle/reference/doubt.h"

#include <algorithm>
#include <map>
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
    return Of(static_cast<uint32_t>(program_.operands[op.operands + op.results + n]));
  }

  void Set(uint32_t variable, IntRange range) { made_[variable] = range; }

  bool StaysInBounds(const Op& op, Memory& memory) const {
    if (op.code == Opcode::kStoreIndexed)
      return Source(op, 0).low >= 0 && Source(op, 0).high <= op.b;
    return (op.code != Opcode::kStore && op.code != Opcode::kAtomic) ||
           memory.IsInBounds(op, Source(op, 0), Source(op, 1));
  }

  IntRange Of(uint32_t reg) const {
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
      case Opcode::kIEqual:
        if (Source(op, 0).low == Source(op, 1).high && Source(op, 0).high == Source(op, 1).low)
          return {1, 1};
        return CombineRanges(op.code, Source(op, 0), Source(op, 1));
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
                        Memory& memory, LaneMask lanes, LaneMask helpers) {
  const std::span ops = std::span(program.ops).subspan(code.first, code.end - code.first);
  Ranges ranges(program, ops, registers, lanes);
  for (const Op& op : ops) {
    const bool stores = op.code == Opcode::kStoreIndexed || (lanes & ~helpers).Any();
    if (stores && !ranges.StaysInBounds(op, memory)) return &op;
    ranges.Run(op);
  }
  return nullptr;
}

bool FollowEveryPath(const Program& program, const DoubtfulCode& code, const Op& branch,
                     const Value* registers, Memory& memory, int lane,
                     std::vector<VariableBound>& bounds, uint64_t& steps) {
  constexpr int kMostOps = 4000;
  const auto end_of = [&](uint32_t at, uint32_t region) {
    while (program.ops[at].code != Opcode::kEnd || program.ops[at].depth != region) ++at;
    return at;
  };
  std::vector<std::pair<uint32_t, Ranges>> paths;
  paths.emplace_back(&branch - program.ops.data(),
                     Ranges(program, {}, registers, LaneMask::Lane(lane)));
  std::map<uint32_t, IntRange> ends;
  for (const Op& op : std::span(program.ops).subspan(code.first, code.end - code.first)) {
    if (op.code == Opcode::kAssign) ends[op.a] = {kAnyInteger.high, kAnyInteger.low};
  }
  for (int count = 0; !paths.empty();) {
    auto [at, ranges] = std::move(paths.back());
    paths.pop_back();
    for (; at != code.end; ++count, ++steps) {
      const Op& op = program.ops[at++];
      if (count == kMostOps || !ranges.StaysInBounds(op, memory)) return false;
      ranges.Run(op);
      if (op.code == Opcode::kAssign) ranges.Set(op.a, ranges.Source(op, 0));
      for (uint32_t n = 0; op.code == Opcode::kForget && n < op.b; ++n) ranges.Set(op.a + n, {});
      for (uint32_t n = 0; op.code == Opcode::kStoreIndexed && n <= op.b; ++n)
        ranges.Set(op.a + n, {});
      if (op.code == Opcode::kRepeat) at = op.a;
      if (op.code == Opcode::kDiscard) at = code.end;
      if (op.code == Opcode::kLeave) at = end_of(at, op.a);
      if (op.code != Opcode::kLeaveIf) continue;
      const IntRange condition = ranges.Source(op, 0);
      if (condition.low != condition.high) {
        paths.emplace_back(end_of(at, op.a), ranges);
      } else if ((condition.low != 0) == op.flag) {
        at = end_of(at, op.a);
      }
    }
    for (auto& [variable, range] : ends) range = Hull(range, ranges.Of(variable));
  }
  // As the bits of a float, these are in order too.
  constexpr int64_t kSmall = 1 << 23;
  for (const auto& [variable, range] : ends) {
    if (range.low >= 0 && range.high < kSmall) bounds.push_back({variable, lane, range});
  }
  return true;
}

}  // namespace wavediff::oracle::reference
