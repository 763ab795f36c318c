// The current SSA value of each word of each variable, with a log that takes a branch back.
#pragma once

#include <cstdint>
#include <vector>

#include "backend/ir/builder.h"

namespace wavediff::backend::ir {

// One word of a variable. It holds kNoValue outside the variable's lifetime.
using Slot = uint32_t;

class Variables {
 public:
  struct Change {
    Slot slot = 0;
    Value value = kNoValue;
  };

  Slot count() const { return static_cast<Slot>(values_.size()); }
  Value Get(Slot slot) const { return values_[slot]; }
  Slot Declare(Value initial);
  void Set(Slot slot, Value value);
  // Ends the lifetime of every slot from `first` on, which spares them phis.
  void Forget(Slot first);

  size_t Mark() const { return log_.size(); }
  // Goes back to the state at `mark`. Returns the final values of the slots that had changed.
  std::vector<Change> Rewind(size_t mark);
  void Apply(const std::vector<Change>& changes);
  // Applies the changes of two arms, with a phi wherever they differ.
  void Join(Builder& b, const std::vector<Change>& then_changes,
            const std::vector<Change>& else_changes);

 private:
  std::vector<Value> values_;
  std::vector<Slot> alive_;     // In ascending order.
  std::vector<Value> scratch_;  // For each slot; kNoValue between calls.
  std::vector<Change> log_;     // With the values that were replaced.
};

}  // namespace wavediff::backend::ir
