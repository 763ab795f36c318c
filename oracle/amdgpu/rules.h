// What a chip leaves to the compiler, as rows: what each wait counter counts, and which
// instructions must be kept apart. scoreboard.cc and hazards.cc enforce whatever the rows say.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "oracle/amdgpu/step.h"

namespace wavediff::oracle::amdgpu {

inline constexpr size_t kMaxQueues = 8 * sizeof(Step::queues);
inline constexpr size_t kMaxHazards = 8 * sizeof(Step::first_of);

struct Units {
  uint32_t bits = 0;
  constexpr Units(std::initializer_list<Unit> units) {
    for (const Unit unit : units) bits |= 1U << static_cast<int>(unit);
  }
  constexpr bool Has(Unit unit) const { return (bits >> static_cast<int>(unit) & 1) != 0; }
};

// Operations that one counter counts together. Queues that share a counter may overtake each other.
// An operation may join several, and is wholly done once it has left the first.
struct Queue {
  enum Holds : uint8_t { kResult, kStoreData, kSourcesAndExec };

  std::string_view counter;  // As in Chip::wait_fields.
  Units units;
  bool (*takes)(const Step&) = nullptr;  // Null: every step of those units.
  Holds holds = kResult;
  bool in_order = true;  // Else only a count of zero proves an operation done.
  // A load may follow another into the same registers, if both use a sampler or neither does.
  bool writes_in_order = false;
  // A full counter of younger operations proves one done, whatever their queues.
  bool crowded_out = false;
  bool owns_all_lanes = false;  // Against the vector ALU. Else only those that it loads.
  std::optional<bool> if_mem_ordered = {};  // It is used only if GcnSetup::mem_ordered is this.
};

// Two instructions that have a register in common, and need wait states between them.
struct Hazard {
  using Operands = std::array<Registers, 4>;
  struct Side {
    Units units;
    Operands (*operands)(const Step&);  // None, for a step that the rule is not about.
  };

  std::string_view name;
  int wait_states = 0;
  Side first;
  Side second;
  std::string_view reason;
  // What a step in between counts for. Null: one, and n + 1 for s_nop n.
  int (*worth)(const Step&) = nullptr;
};

struct Rules {
  std::vector<Queue> queues;
  std::vector<Hazard> hazards;  // Of several that a step breaks, the first is reported.
  int lds_queue = 0;  // A flat access joins it too, for the lanes whose address is in LDS.
};

Rules RulesOf(const isa::Chip& chip);

}  // namespace wavediff::oracle::amdgpu
