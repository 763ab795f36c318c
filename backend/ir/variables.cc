#include "backend/ir/variables.h"

#include <utility>

namespace wavediff::backend::ir {

Slot Variables::Declare(Value initial) {
  alive_.push_back(count());
  values_.push_back(kNoValue);
  scratch_.push_back(kNoValue);
  Set(count() - 1, initial);
  return count() - 1;
}

void Variables::Set(Slot slot, Value value) {
  if (values_[slot] != value) log_.push_back({slot, std::exchange(values_[slot], value)});
}

void Variables::Forget(Slot first) {
  for (; !alive_.empty() && alive_.back() >= first; alive_.pop_back()) Set(alive_.back(), kNoValue);
}

std::vector<Variables::Change> Variables::Rewind(size_t mark) {
  std::vector<Change> changes;
  changes.reserve(log_.size() - mark);
  for (size_t i = mark; i < log_.size(); ++i) {
    const auto [slot, before] = log_[i];
    if (before == kNoValue || scratch_[slot] != kNoValue || values_[slot] == kNoValue) continue;
    scratch_[slot] = values_[slot];
    changes.push_back({slot, values_[slot]});
  }
  for (; log_.size() > mark; log_.pop_back()) values_[log_.back().slot] = log_.back().value;
  for (const Change& change : changes) scratch_[change.slot] = kNoValue;
  std::erase_if(changes, [&](const Change& change) { return values_[change.slot] == kNoValue; });
  return changes;
}

void Variables::Apply(const std::vector<Change>& changes) {
  for (const Change& change : changes) Set(change.slot, change.value);
}

void Variables::Join(Builder& b, const std::vector<Change>& then_changes,
                     const std::vector<Change>& else_changes) {
  const auto join = [&](Slot slot, Value from_then, Value from_else) {
    Set(slot, from_then == from_else ? from_then : b.Phi({from_then, from_else}));
  };
  for (const auto [slot, value] : else_changes) scratch_[slot] = value;
  for (const auto [slot, value] : then_changes) {
    const Value other = std::exchange(scratch_[slot], kNoValue);
    join(slot, value, other != kNoValue ? other : values_[slot]);
  }
  for (const auto [slot, value] : else_changes) {
    if (std::exchange(scratch_[slot], kNoValue) != kNoValue) join(slot, values_[slot], value);
  }
}

}  // namespace wavediff::backend::ir
