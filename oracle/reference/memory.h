// Buffers, push constants and shared memory, with the check for data races.
//
// Waves run one after another, so a race can come to light after a load has been given a value. The
// word is then marked as contested, and the run must start again: see Memory::NeedsRerun.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "oracle/reference/races.h"
#include "oracle/reference/step.h"
#include "shader/inputs.h"

namespace wavediff::oracle::reference {

// A wave, and the barriers that it has passed.
struct Actor {
  uint32_t group = 0;  // Outside compute shaders each wave is a group of its own.
  uint32_t wave = 0;
  uint32_t barriers = 1;
  uint32_t fenced_barriers = 1;  // Those before which the group had fenced all its buffer writes.
  uint32_t subgroup_barriers = 1;
  LaneMask unfenced;  // Lanes that have written to a buffer since their last fence.
  LaneMask helpers;
  LaneMask unsure;
  LaneMask lost_stores;  // Helpers that dropped a store to an unknown place.
};

// Worse outcomes come later.
enum class AccessOutcome : uint8_t { kFine, kMayFault, kMayCorrupt };

class Memory {
 public:
  Memory(const Program& program, const shader::Resources& resources, bool judge);

  // Gives every buffer its first contents.
  void Restart();
  void StartWorkgroup();
  AccessOutcome Run(const Step& step, Actor& actor);
  // These lanes may have run `op`, a store or an atomic, with any operands that are in bounds.
  // Returns how many words that makes undefined.
  uint64_t Spoil(const Op& op, LaneMask lanes, Actor& actor);
  // Whether `op`, an access, is in bounds at all of these descriptor elements and offsets.
  bool IsInBounds(const Op& op, IntRange elements, IntRange offsets);
  // Why the last access that was not in bounds was not, and what would help.
  std::string DescribeMiss() const;
  // A value that was handed out as defined turned out to race.
  bool NeedsRerun() const { return needs_rerun_; }
  void Finish(Expectation& expectation);

 private:
  struct Store {
    std::vector<ExpectedMemoryWord> words;
    std::vector<WordHistory> history;  // Empty if nothing can write here.
    uint32_t cell_shift = 2;           // From bytes to cells.
  };
  // The bytes that one descriptor reaches. An unbound one reaches nothing.
  struct View {
    Store* store = nullptr;
    uint32_t first = 0;
    uint32_t count = 0;
  };
  // The cells of one access.
  struct Place {
    ExpectedMemoryWord* word = nullptr;
    WordHistory* history = nullptr;
    uint32_t cells = 1;
    uint32_t byte = 0;  // In its store.
    uint32_t cell_bytes = 4;

    std::span<WordHistory> Histories() const { return {history, history != nullptr ? cells : 0}; }
    Place Part(uint32_t first, uint32_t count) const;
    ExpectedWord Read() const;
  };
  struct Miss {
    uint32_t resource = 0;
    uint32_t element = 0;
    uint64_t end = 0;  // 0 if its place is not known.
    bool is_shared = false;
  };
  struct Request;

  const View& ViewOf(const Access& access, uint32_t element) const;
  Place Locate(const Request& request, int lane) const;
  bool StaysInBounds(const Request& request, int lane);
  static Place PlaceIn(const View& view, uint64_t byte, uint32_t bytes);
  bool LoadUnchecked(const Step& step, const Request& request);
  AccessOutcome Load(const Step& step, const Request& request);
  AccessOutcome Modify(const Step& step, const Request& request);
  AccessOutcome ModifyUnknownPlaces(const Step& step, const Request& request, LaneMask lanes);
  bool LoadIsDefined(const Request& request, WordHistory& history, int lane);
  bool WriteCell(const Request& request, Place place, int lane, const ExpectedWord& value);
  void Write(const Request& request, Place place, int lane, const ExpectedWord& value);
  bool OrderAtomic(const Request& request, WordHistory& history, int lane);
  void Atomic(const Step& step, const Request& request, Place place, int lane);
  void JudgeAtomicResults(const Step& step, const Request& request, LaneMask lanes);
  void SpoilWords(const Request& request, const View& view, uint64_t first, uint64_t last,
                  LaneMask lanes);
  void ContestLoads(WordHistory& history);
  void ContestResults(WordHistory& history, const Party& access, int lane);

  const Program& program_;
  const shader::Resources& resources_;
  bool judge_;
  bool needs_rerun_ = false;
  std::vector<Store> buffers_;
  Store push_constants_;
  Store shared_;
  std::vector<uint32_t> first_view_;  // By resource.
  std::vector<View> views_;
  View push_constant_view_;
  View shared_view_;
  Miss miss_;
  std::map<shader::Binding, uint32_t> reach_;
};

}  // namespace wavediff::oracle::reference
