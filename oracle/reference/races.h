// Who has touched a word of memory, and whether a new access races with them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {

inline constexpr uint32_t kNeverOrdered = ~0U;
inline constexpr uint32_t kNoGroup = ~0U;

// The accesses of one kind to one word that nothing has yet been ordered after.
struct Party {
  enum class Spread : uint8_t { kNobody, kOneLane, kOneWave, kOneGroup, kManyGroups };
  uint32_t group = 0;
  uint32_t wave = 0;
  uint32_t barriers = 0;
  uint32_t subgroup_barriers = 0;
  uint8_t lane = 0;
  Spread spread = Spread::kNobody;
};

struct WordHistory {
  Party readers;
  Party writers;
  Party atomics;
  Party result_takers;  // The atomics that have been given a defined result.
  LaneMask dropped;     // The helpers of `dropped_wave` whose store here was dropped.
  uint32_t dropped_wave = 0;
  float added = 0;                // The sizes of all that float atomics have added.
  Opcode atomic = Opcode::kCopy;  // kCopy if the order of the atomics matters.
  uint8_t atomic_bytes = 4;
  bool load_trusted = false;     // A load has been given a defined result.
  bool loads_contested = false;  // These two outlast a restart.
  bool results_contested = false;
};

// How far apart an earlier party and a new access are, counting only what no barrier separates.
inline Party::Spread Distance(const Party& party, const Party& access, int lane) {
  using Spread = Party::Spread;
  const auto before = [](uint32_t earlier, uint32_t later) {
    return earlier < later && later != kNeverOrdered;
  };
  if (party.spread == Spread::kNobody) return Spread::kNobody;
  if (party.spread == Spread::kManyGroups || party.group != access.group)
    return Spread::kManyGroups;
  if (before(party.barriers, access.barriers)) return Spread::kNobody;
  if (party.spread == Spread::kOneGroup || party.wave != access.wave) return Spread::kOneGroup;
  if (before(party.subgroup_barriers, access.subgroup_barriers)) return Spread::kOneLane;
  return party.spread == Spread::kOneWave || party.lane != lane ? Spread::kOneWave
                                                                : Spread::kOneLane;
}

inline bool Races(const Party& party, const Party& access, int lane) {
  return Distance(party, access, lane) > Party::Spread::kOneLane;
}

inline void Enlist(Party& party, const Party& access, int lane) {
  const Party::Spread spread = Distance(party, access, lane);
  if (spread <= Party::Spread::kOneLane) {
    party = access;
    party.lane = static_cast<uint8_t>(lane);
    return;
  }
  party.spread = spread;
  party.barriers = std::max(party.barriers, access.barriers);
  party.subgroup_barriers = std::max(party.subgroup_barriers, access.subgroup_barriers);
}

inline void NoteDroppedStore(WordHistory& history, uint32_t wave, int lane) {
  if (history.dropped_wave != wave) history.dropped = LaneMask();
  history.dropped_wave = wave;
  history.dropped |= LaneMask::Lane(lane);
}

inline void ForgetAccesses(std::vector<WordHistory>& histories) {
  for (WordHistory& history : histories) {
    history = {.loads_contested = history.loads_contested,
               .results_contested = history.results_contested};
  }
}

}  // namespace wavediff::oracle::reference
