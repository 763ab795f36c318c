// The slow run's bookkeeping: who last wrote each lane, and the clues that flow with the data.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "oracle/r600/watcher.h"

namespace wavediff::oracle::r600 {

class Explainer final : public Watcher {
 public:
  void OnLaunch(const Wave& wave) override;
  void OnBundle(const Wave& wave, const PlacedBundle& bundle, const SlotLanes& lanes) override;
  void OnFetch(const Wave& wave, const FetchEvent& event) override;
  void OnExport(const Wave& wave, uint32_t gpr, uint8_t select, LaneMask lanes,
                ActualOutput& output) override;
  std::vector<Provenance> OfGradient(int operand) const override;
  std::vector<Provenance> OfValidBits() override;
  void Refine(const LoadedProgram& program, Alarm& alarm) const override;
  void Publish(const LoadedProgram& program, Observation& observation) const override;

 private:
  // From the weakest evidence to the strongest.
  enum class Kind : uint8_t {
    kKillCondition,    // Only a kill's condition can have made the lane valid or not.
    kNeverWritten,     // A lane read a register that nothing had written.
    kNeighbourOff,     // A gradient read a lane that was off when its operand was computed.
    kMissedWrite,      // A lane read garbage, having been off when the register was written.
    kWrittenTooLate,   // A fetch ran under a branch's mask though it is outside the branch's body.
    kHelperNotFetched  // A fetch in valid-pixel mode left a helper out.
  };

  // A clue before it is put into words.
  struct Lead {
    Kind kind;
    ByteOffset culprit;
    int lane;
    LaneMask exec;
    LaneMask needed;
    bool through_neighbour = false;
  };

  // In leads_.
  using LeadId = std::optional<uint32_t>;

  struct Event {
    std::optional<ByteOffset> address;
    LaneMask exec;
  };

  // The history of one lane of one value.
  struct Origin {
    bool defined = false;
    Event write;
    Event missed;  // The last write since then for which the lane was off.
    LeadId lead;
  };
  using Origins = PerLane<Origin>;

  LeadId Note(const Lead& lead);
  LeadId Stronger(LeadId a, LeadId b) const;
  // The lead that `reader` takes from a value in one lane.
  LeadId Read(const Origin& origin, ByteOffset reader, int lane, LaneMask exec);
  LeadId ReadSource(const Wave& wave, const PlacedBundle& bundle, int i, int source, int lane);
  LeadId ReadSlot(const Wave& wave, const PlacedBundle& bundle, int i, int lane);
  LeadId ReadQuad(const Wave& wave, const FetchEvent& event, const Origins& operand, int lane);
  void CommitSlot(const Wave& wave, const PlacedBundle& bundle, int i, LaneMask lanes);
  void NoteLanesLeftOut(const Wave& wave, const FetchEvent& event, uint8_t select,
                        Origins& destination);
  static Provenance ProvenanceOf(const Origin& origin, LeadId lead);
  static Clue Describe(const LoadedProgram& program, const Lead& lead);

  std::vector<Origins> registers_;
  std::array<Origins, hw::kMaxSlots> forwarded_;
  std::array<PerLane<LeadId>, kChannels> gradient_leads_;
  Event last_fetch_;
  PerLane<LeadId> explicit_gradients_;
  PerLane<LeadId> address_register_;
  PerLane<LeadId> path_;  // What has decided a branch or a predicate of the lane.
  Origins valid_bits_;
  LaneMask before_branch_;  // The lanes that were active before the last change to the active mask.

  std::vector<Lead> leads_;
  std::map<std::tuple<Kind, ByteOffset, uint32_t, int, bool>, uint32_t> lead_ids_;
  uint32_t wave_index_ = 0;
};

// A machine whose runs can explain.
std::unique_ptr<Machine> MakeExplainingMachine(const isa::Program& program);

}  // namespace wavediff::oracle::r600
