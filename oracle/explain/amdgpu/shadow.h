// What an explaining run knows about one wave's registers and scratch beyond their values: who
// wrote each lane, who skipped it, and what that lane would have to blame.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "oracle/amdgpu/wave.h"
#include "oracle/explain/amdgpu/evidence.h"

namespace wavediff::oracle::amdgpu {

constexpr int kHalfWave = kMaxWaveSize / 2;

using Blames = PerLane<Blame>;

inline void Merge(Blame& into, Blame other) { into = std::max(into, other); }
inline void Merge(Blames& into, const Blames& other) {
  for (int lane = 0; lane < kMaxWaveSize; ++lane) Merge(into[lane], other[lane]);
}

// What a scalar register holds. The chip has no modes; the last three are told from how a mask was
// made, and go from the narrowest to the widest.
enum class Content : uint8_t {
  kNumber,
  kCondition,   // A lane mask that does not stem from exec.
  kExact,       // One that stems from the live lanes.
  kWholeQuads,  // One that stems from s_wqm.
  kWholeWave,
};

enum class EventId : uint32_t { kNone = 0 };

// Restores of exec that changed the mode, though they were no switches.
struct Slips {
  EventId into_whole_quads = EventId::kNone;  // If that is why helpers are on now.
  EventId into_exact = EventId::kNone;
  LaneMask lost;  // The helpers that have been off ever since.
};

// One run of one instruction.
struct Event {
  uint32_t step = 0;
  Content mode = Content::kExact;
  uint32_t part = 0;
  LaneMask exec;
  LaneMask helpers;
  LaneMask ran_before;  // The lanes that were on at earlier runs of the same step.
  LaneMask left_loop;   // Those that wait at a loop's exit.
  Slips slips;
};

// One lane of a VGPR, or one word of scratch.
struct Cell {
  EventId writer = EventId::kNone;
  Blame blame = Blame::kNone;
  // A write that left out this lane, or took it in, in a way that is wrong if the lane now reads
  // it.
  EventId doubtful = EventId::kNone;
  Sign doubt = Sign::kExactOperand;
  uint32_t spilled_scalar = 0;  // In Shadow::spilled, from 1.
};
using Cells = PerLane<Cell>;

struct ScalarShadow {
  Content content = Content::kNumber;
  EventId writer = EventId::kNone;
  Blames blames = {};  // What each lane would blame, for the number or for its own bit.
  // Of a number: the lanes that it was computed for.
  LaneMask meant_for = ~LaneMask();
  bool is_first_lane = false;  // It is what v_readfirstlane gave, or a copy of that.
  // Of a mask: the compare that each bit came from, if the lane was off for it.
  PerLane<EventId> unset_by = {};
  bool is_live_mask = false;
  bool is_high_half = false;  // Of a mask, wherever it has been moved since.
  LaneMask says_live;         // Bits that rest on their lane being in a live mask.

  bool IsMask() const { return content != Content::kNumber; }
};

class Shadow {
 public:
  Shadow(const Code& code, Casebook& casebook, const Wave& wave, const ExpectedWave* expected);

  // Starts the event for the step that is about to run.
  void Begin(const Wave& wave, const Step& step);
  const Event& now() const { return events_.back(); }
  EventId now_id() const { return static_cast<EventId>(events_.size() - 1); }
  const Event& operator[](EventId id) const { return events_[static_cast<uint32_t>(id)]; }
  const Step& StepOf(EventId id) const { return code_.steps()[(*this)[id].step]; }
  size_t event_count() const { return events_.size(); }

  // Evidence against `culprit`, with the current step as the witness.
  Blame Accuse(Sign sign, EventId culprit, int lane, bool through_quad_neighbour = false);
  // If `blame` is for the sign `from`, the same evidence as `to`, witnessed by the current step.
  Blame Restate(Blame blame, Sign from, Sign to);

  // The current step makes one decision for the whole wave out of a mask.
  Blames RestateAsDecision(Blames blames);

  Blame ReadCell(const Cell& cell, int lane);
  // As another lane sees it, so with what decided this lane's path.
  Blame ReadAcross(const Cell& cell, int lane, bool within_quad);
  // The same evidence, now that it has reached a neighbour in the quad.
  Blame Crossed(Blame blame);
  // Whether this helper took a branch on a value that it never got.
  bool HasStaleHelperPath(int lane) const;
  void WriteCells(Cells& cells, LaneMask lanes, const Blames& blames);
  void WriteCell(Cell& cell, int lane, Blame blame);
  void SkipCell(Cell& cell, int lane);
  bool IsLeftOutAsHelper(int lane) const;
  // A spill or a reload leaves out a lane, whose value in `to` is not the one in `from`.
  void SkipSpill(const Cell& from, Cell& to, int lane);
  // Blames the write that turned the last lane off, if none has been on for this many instructions.
  Blame AccuseEmptyExec(uint32_t instructions);

  // Scalars as the lanes that are on see them.
  Blames ReadNumber(const Wave& wave, Registers registers);
  Blames ReadNumber(const ScalarShadow& scalar, uint64_t bits, LaneMask held);
  Blames ReadMask(const Wave& wave, Operand operand);
  // The shadow of a 64-bit operand, whatever it is.
  ScalarShadow PairOf(Operand operand) const;
  // A bit that was not computed for its lane is about to matter.
  Blame AccuseUnset(EventId compare, int lane, bool bit);

  // The lanes that a number made now is computed for.
  LaneMask Audience() const;
  // The lanes to which the shader itself broadcasts this value, in place of another.
  LaneMask LanesMeantToGet(uint32_t value) const;
  // It has the same bit for lanes that are off, which compilers know, unless they have left the
  // loop.
  ScalarShadow UniformBool(const Blames& blames) const;
  // A mask whose bits mean something only for the lanes that are on.
  ScalarShadow Condition(const Blames& blames) const;
  // After the step has run.
  void WriteScalars(const Wave& wave, Registers registers, ScalarShadow value);
  void BlamePaths(const Blames& blames);
  void NoteKilled(LaneMask lanes) { helpers_ |= lanes & launched_quads_ & ~survivors_; }

  void NoteLiveMaskUpdate(LaneMask killed) {
    just_killed_ = true;
    killed_ |= killed & ~survivors_;
  }

  Content mode() const { return sgprs[Number(Sgpr::kExec)].content; }
  LaneMask helpers() const { return helpers_; }
  LaneMask left_loop() const { return left_loop_; }
  LaneMask survivors() const { return survivors_; }
  LaneMask demoted() const { return demoted_; }
  LaneMask killed_in_reference() const { return killed_in_reference_; }
  Content outer_mode() const { return outer_mode_; }

  std::vector<Cells> vgprs;
  std::vector<Cells> scratch;
  std::vector<ScalarShadow> sgprs;
  std::vector<ScalarShadow> spilled;
  ScalarShadow scc;
  bool has_unread_compare = false;  // An s_cmp has run, and nothing has read SCC since.
  Blames paths = {};                // What each lane would blame for the branches that it took.

 private:
  void NoteExecWrite(const Wave& wave, ScalarShadow& value);
  void NoteModeOfExec(Content mode, LaneMask exec);
  void NoteLoopExits(const Wave& wave);
  bool OpensBranch(const Step& step) const;

  const Code& code_;
  Casebook& casebook_;
  std::vector<Event> events_;
  std::vector<LaneMask> ran_;  // By step.
  std::array<uint32_t, kScalarRegisters> old_sgprs_ = {};
  uint32_t part_ = 0;
  bool copies_before_restore_ = false;
  LaneMask launched_quads_;
  LaneMask helpers_;  // Those known to be helpers by now.
  LaneMask dropped_;  // Those that were on until the last switch to exact mode.
  LaneMask killed_;   // Those that have left the live mask.
  LaneMask survivors_;
  LaneMask demoted_;
  LaneMask killed_in_reference_;  // Discarded or demoted there.
  std::span<const ExpectedBroadcast> broadcasts_;
  LaneMask outer_exec_;  // These two hold during whole-wave mode.
  Content outer_mode_ = Content::kExact;
  Slips slips_;
  LaneMask after_switch_;  // exec just after the mode last changed.
  // The lanes that wait at a loop's exit, and the bit that each SGPR had for them when they left.
  LaneMask left_loop_;
  std::array<LaneMask, kScalarRegisters> bits_on_leaving_ = {};
  EventId last_loop_test_ = EventId::kNone;
  EventId emptier_ = EventId::kNone;
  Sign emptiness_ = Sign::kNoLanesOn;
  bool just_killed_ = false;    // The live mask has changed since the last write of exec.
  bool just_switched_ = false;  // The last write of exec was a switch of mode.
};

bool IsToScratch(const Wave& wave, const Step& step);
// A load or store at a fixed place in scratch.
bool IsSpill(const Wave& wave, const Step& step);

}  // namespace wavediff::oracle::amdgpu
