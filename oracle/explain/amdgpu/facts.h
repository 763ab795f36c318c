// What the chip does not know about a wave, but its code implies: which lanes are helpers, whether
// exec is meant to have them, and which SGPRs hold masks. It only says where to try experiments, so
// a mistake here costs an explanation, and never gives a wrong one.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "oracle/amdgpu/bit_ops.h"
#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {

struct ScalarFacts {
  std::optional<isa::ByteOffset> writer;
  bool is_mask = false;
  bool is_live_mask = false;
  bool has_helpers = false;    // It stems from s_wqm.
  bool involves_exec = false;  // Its writer read exec.
  LaneMask says_live;          // Bits that rest on their lane being in the live mask.
};

class Facts {
 public:
  // `killed` are the lanes that the shader discards or demotes sooner or later.
  Facts(const Code& code, const Wave& wave, LaneMask killed);

  // Around each step.
  void Before(const Wave& wave, const Step& step);
  void After(const Wave& wave, const Step& step);

  const ScalarFacts& Of(Operand operand) const;
  const ScalarFacts& Of(Registers registers) const { return sgprs_[registers.first]; }
  const ScalarFacts& Spilled(const Wave& wave, const Step& reload) const;
  LaneMask live() const { return live_; }
  LaneMask doomed() const { return live_ & killed_; }
  LaneMask helpers() const { return quads_ & ~live_; }
  // These are about the step that is starting.
  LaneMask exec() const { return exec_; }
  LaneMask helpers_left_out() const { return left_out_; }  // By the mode, and not by a branch.
  LaneMask added_by_wqm() const { return added_by_wqm_; }  // If that was the last write of exec.
  LaneMask lanes_of_kill() const { return lanes_of_kill_; }
  // In whole-wave mode, exec from before it.
  const std::optional<LaneMask>& outer_exec() const { return outer_exec_; }
  bool ReadsMask(const Step& step) const;
  // The helpers that never computed what the registers hold.
  LaneMask Stale(Registers registers) const;
  bool HoldsMask(uint32_t sgpr) const { return sgprs_[sgpr].is_mask; }
  // What an SGPR last held that was no mask.
  uint32_t LastNumber(uint32_t sgpr) const { return last_numbers_[sgpr]; }
  LaneMask RanBefore(const Step& step) const { return ran_[step.index]; }
  // The outcome of a compare that nothing has read, if SCC has been overwritten since.
  std::optional<bool> LostCompare() const { return is_scc_lost_ ? unread_compare_ : std::nullopt; }
  std::optional<isa::ByteOffset> scc_writer() const { return scc_writer_; }
  std::optional<isa::ByteOffset> exec_writer() const { return exec_writer_; }
  bool has_stored() const { return has_stored_; }

 private:
  ScalarFacts ResultOf(const Wave& wave, const Step& step);
  void NoteExecWrite(const Wave& wave, const Step& step);

  LaneMask quads_;
  LaneMask killed_;
  LaneMask live_;
  LaneMask exec_;
  LaneMask left_out_;
  LaneMask added_by_wqm_;
  LaneMask lanes_of_kill_;
  LaneMask old_first_operand_;
  Operand last_removed_;  // From a mask, by the step before.
  // Since the last switch to exact mode: exec after it, and the helpers that it did and did not
  // turn off.
  LaneMask exact_exec_;
  LaneMask dropped_;
  LaneMask elsewhere_;
  std::optional<LaneMask> outer_exec_;
  std::array<ScalarFacts, kScalarRegisters> sgprs_;
  std::array<uint32_t, kScalarRegisters> last_numbers_;
  // VGPRs of spilled SGPRs move about, so those in one lane are told apart by their values.
  PerLane<std::map<uint32_t, ScalarFacts>> spilled_;
  PerLane<ScalarFacts> last_spilled_;
  std::vector<LaneMask> stale_;
  std::vector<LaneMask> ran_;
  std::optional<bool> unread_compare_;
  bool is_scc_lost_ = false;
  std::optional<isa::ByteOffset> scc_writer_;
  std::optional<isa::ByteOffset> exec_writer_;
  bool has_stored_ = false;
};

inline void SetMask(Wave& wave, uint32_t first, LaneMask mask) {
  wave.Set({static_cast<uint16_t>(first), static_cast<uint8_t>(wave.size / 32), false},
           mask.bits());
}
inline void SetExec(Wave& wave, LaneMask exec) { SetMask(wave, Number(Sgpr::kExec), exec); }

// Kinds of step.

bool IsMasked(const Step& step);  // It works for the lanes that are on.
bool IsVectorCopy(const Step& step);
bool IsSpill(const Wave& wave, const Step& step);  // At a fixed place in scratch; or a reload.
bool HasSideEffect(const Wave& wave, const Step& step);
// Scalar logic whose result is as wide as a lane mask.
std::optional<BitLogic> MaskLogicOf(const Wave& wave, const Step& step);
// Each bit of its result comes from the same bit, or quad, of its operands.
bool IsBitwise(const Step& step);
// It gives all lanes or none.
bool IsBoolConstant(const Wave& wave, const Step& step);
bool IsWholeQuadMode(const Step& step);
bool ReadsExec(const Step& step);  // As an operand.

}  // namespace wavediff::oracle::amdgpu
