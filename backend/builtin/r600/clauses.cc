// Cuts runs of bundles into ALU clauses. A clause holds 128 units, sees uniforms through two or
// four windows of the constant cache, and starts with nothing in the address register.
#include <algorithm>
#include <utility>

#include "backend/builtin/r600/passes.h"

namespace wavediff::backend::r600 {
namespace {

using hw::KcacheMode;
using hw::KcacheSet;

bool Lock(std::span<KcacheSet> sets, uint32_t bank, uint32_t line) {
  if (std::ranges::any_of(sets, [&](const KcacheSet& set) { return Covers(set, bank, line); })) {
    return true;
  }
  for (KcacheSet& set : sets) {
    if (set.mode == KcacheMode::kUnused) {
      set = {KcacheMode::kLock16, static_cast<uint8_t>(bank), static_cast<uint8_t>(line)};
      return true;
    }
    const bool is_adjacent = line == set.line + 1U || line + 1 == set.line;
    if (set.mode == KcacheMode::kLock16 && set.bank == bank && is_adjacent) {
      set.mode = KcacheMode::kLock32;
      set.line = std::min<uint32_t>(set.line, line);
      return true;
    }
  }
  return false;
}

// A bundle that is one instruction in slot x, with no result in a register.
Bundle Lone(const Slot& slot) { return {.used = 1, .slots = {slot}}; }

class ClauseFormer {
 public:
  ClauseFormer(const Schedule& input, const isa::Chip& chip) : chip_(chip) {
    output_.steps.reserve(input.steps.size() + input.steps.size() / 4);
    output_.bundles.reserve(input.bundles.size() + input.bundles.size() / 4);
    for (const Step& step : input.steps) {
      if (step.kind != Step::Kind::kAlu) {
        output_.steps.push_back(step);
        continue;
      }
      StartClause();
      for (const Bundle& bundle : input.BundlesOf(step)) Add(bundle);
      output_.steps.back().branches = step.branches;
    }
  }

  void MoveTo(Schedule& schedule) {
    schedule.steps = std::move(output_.steps);
    schedule.bundles = std::move(output_.bundles);
  }

 private:
  void StartClause() {
    output_.steps.push_back({.first = static_cast<uint32_t>(output_.bundles.size())});
    units_ = 0;
    address_ = kNoTemp;
  }

  bool LockConstants(const Bundle& bundle) {
    KcacheSets sets = output_.steps.back().kcache;
    const std::span usable = std::span(sets).first(chip_.has_extended_kcache ? kKcacheSets : 2);
    for (const int slot : bundle.Used()) {
      for (const Operand& source : bundle.slots[slot].Sources()) {
        if (source.kind != Operand::Kind::kUniform) continue;
        if (!Lock(usable, source.bank(), source.vector() / hw::kKcacheLineSize)) return false;
      }
    }
    output_.steps.back().kcache = sets;
    return true;
  }

  void Append(const Bundle& bundle) {
    output_.bundles.push_back(bundle);
    ++output_.steps.back().count;
    units_ += bundle.Units();
  }

  void Add(const Bundle& bundle) {
    // An indexed bundle may need a MOVA_INT before it and a NOP after it.
    const uint32_t units = bundle.Units() + (bundle.index != kNoTemp ? 2 : 0);
    if (units_ + units > hw::kMaxAluClauseSlots || !LockConstants(bundle)) {
      StartClause();
      LockConstants(bundle);  // It reads at most two lines.
    }
    const uint32_t line = bundle.slots[bundle.Used().First()].line;
    if (bundle.index != kNoTemp && bundle.index != address_) {
      address_ = bundle.index;
      Append(Lone({.op = AluOp::kMovaInt,
                   .source_count = 1,
                   .line = line,
                   .sources = {Operand::Of(address_)}}));
    }
    Append(bundle);
    bool writes_relative = false;
    for (const int slot : bundle.Used()) {
      writes_relative |= bundle.slots[slot].relative;
      if (bundle.slots[slot].result == address_) address_ = kNoTemp;
    }
    if (writes_relative && chip_.relative_write_needs_nop) Append(Lone({.line = line}));
  }

  const isa::Chip& chip_;
  Schedule output_;
  uint32_t units_ = 0;
  Temp address_ = kNoTemp;  // What the address register holds.
};

}  // namespace

void FormClauses(Schedule& schedule, const isa::Chip& chip) {
  ClauseFormer(schedule, chip).MoveTo(schedule);
}

}  // namespace wavediff::backend::r600
