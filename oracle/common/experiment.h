// What a machine offers for finding causes: the history of a run, and changes to try on the next.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "oracle/common/expectation.h"
#include "oracle/common/verdict.h"

namespace wavediff::oracle {

// One way in which a machine can run an instruction other than the chip would. Of the reference it
// knows only which lanes the shader kills and which words it reads, so it cannot cure by copying
// the answer. A machine keeps its kinds in one array, the most specific first.
struct ExperimentKind {
  enum Change : uint8_t {
    kAddsLanes,       // Which then need the instruction's operands too.
    kAddsNeighbours,  // The same, for the sake of the other lanes of their quads alone.
    kDropsLanes,
    kKeepsOldValue,  // For the lanes that are off.
    kChangesValue,
  };

  std::string_view rule;  // The name of the cause that a cure shows.
  Suspect suspect = Suspect::kOther;
  Change change = kChangesValue;
  // What went wrong, and what was done about it. {0} is a lane, {1} the instruction, and {2} its
  // witness.
  std::string_view story;
  std::string_view remedy;
  bool blames_witness = false;

  bool AddsLanes() const { return change <= kAddsNeighbours; }
};

struct Experiment {
  const ExperimentKind* kind = nullptr;
  std::vector<isa::ByteOffset> sites;
  // Where the lanes of this wave would part ways at a scalar branch, it follows this lane.
  uint32_t wave = 0;
  int lane = 0;
};

// An experiment would change what an instruction does for these lanes.
struct Offer {
  const ExperimentKind* kind = nullptr;
  LaneMask lanes;
  // The earlier instruction that is involved. If there is none, the one that switched the lane.
  std::optional<isa::ByteOffset> witness = {};
};

// A register of one wave, or a word of memory.
enum class Place : uint64_t {};
constexpr Place PlaceInWave(uint32_t wave, uint32_t number) {
  return Place{uint64_t{1} << 63 | uint64_t{wave} << 32 | number};
}
constexpr Place PlaceInMemory(uint32_t buffer, uint32_t word) {
  return Place{uint64_t{buffer & 0x7fffffff} << 32 | word};
}

// Which lanes of a place a lane of an instruction reads or writes.
enum class Reach : uint8_t { kOwnLane, kQuad, kOneLane, kAllLanes };

struct Access {
  Place place{};
  Reach reach = Reach::kOwnLane;
  LaneMask by = ~LaneMask();
  uint8_t lane = 0;                     // For kOneLane.
  std::optional<OutputId> output = {};  // That an export makes of it.
};

// One run of one instruction.
struct Event {
  isa::ByteOffset address{};
  uint32_t wave = 0;
  LaneMask exec;
  bool is_masked = true;  // It does nothing for a lane that is off.
  bool steers = false;    // It decides which lanes go on, or where.
  bool is_result = false;
  bool carries = false;  // It only moves a value, or fetches an input.
  std::vector<Access> reads;
  std::vector<Access> writes;
  std::vector<Offer> offers;
};

using History = std::vector<Event>;

// A longer run, such as an endless loop, goes on unrecorded.
inline constexpr size_t kMostEvents = 40'000;

}  // namespace wavediff::oracle
