// Lowers ifs, loops and kills to exec masks and branches.
//
// A lane that breaks or dies is simply missing from exec when its arm ends, and each enclosing if
// adds back only the lanes that it turned off. Whenever that may have emptied exec, the wave skips
// to the next place where lanes wait, so no loop or scalar load ever runs for nobody.
#include <optional>
#include <vector>

#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

using enum isa::gcn::Opcode;

// How lanes may leave a construct before its end.
enum Departure : uint8_t { kByBreak = 1, kByKill = 2 };

// A lane that is demoted in whole quad mode stays on as a helper.
bool TurnsLanesOff(const Instruction& kill) {
  return kill.kind == Kind::kDiscard || (kill.kind == Kind::kDemote && !kill.Has(kRunsInQuads));
}

// By the instruction that opens a construct.
std::vector<uint8_t> FindDepartures(const std::vector<Instruction>& code) {
  std::vector<uint8_t> departures(code.size());
  std::vector<size_t> open;
  for (size_t i = 0; i < code.size(); ++i) {
    if (!code[i].IsMarker()) continue;
    uint8_t found = 0;
    if (code[i].Opens()) {
      open.push_back(i);
    } else if (code[i].Closes()) {
      found = departures[open.back()];
      if (code[i].kind == Kind::kEndLoop) found &= kByKill;
      open.pop_back();
    } else if (code[i].kind == Kind::kBreak) {
      found = kByBreak;
    } else if (TurnsLanesOff(code[i])) {
      found = kByKill;
    }
    if (!open.empty()) departures[open.back()] |= found;
  }
  return departures;
}

class Lowering {
 public:
  explicit Lowering(Function& function) : function_(function), frames_(1) {}

  void Run() {
    const std::vector<Instruction>& code = function_.code;
    const std::vector<uint8_t> departures = FindDepartures(code);
    out_.reserve(2 * code.size() + 8);
    for (size_t i = 0; i < code.size(); ++i) {
      if (code[i].IsMarker()) {
        line_ = code[i].line;
        Lower(code[i], departures[i]);
      } else {
        out_.push_back(code[i]);
      }
    }
    function_.code = std::move(out_);
  }

 private:
  struct Frame {
    Kind kind = Kind::kExit;
    uint8_t departures = 0;
    uint32_t end = 0;  // The label after the current arm, or after the loop.
    uint32_t top = 0;  // The label of a loop.
    Operand saved;     // If `parked`, the lanes to add back at the end; else exec as it was.
    bool parked = false;
    bool broke = false;
    // These are inherited from the frame around.
    std::optional<uint32_t> rejoin;  // The next place where lanes wait, if any do.
    uint32_t loop_exit = 0;
    bool lanes_wait_in_loop = false;
  };

  void Lower(const Instruction& marker, uint8_t departures) {
    if (marker.Opens()) {
      Frame frame = frames_.back();
      frame.kind = marker.kind;
      frame.departures = departures;
      frame.end = function_.NewLabel();
      frame.saved = {};
      frame.parked = frame.broke = false;
      frames_.push_back(frame);
    }
    const bool negated = marker.Has(kNegated);
    const uint32_t end = frames_.back().end;
    switch (marker.kind) {
      case Kind::kIfLanes: return IfLanes(marker.src[0], negated);
      case Kind::kIfScc: return Branch(negated ? s_cbranch_scc1 : s_cbranch_scc0, end);
      case Kind::kIfAny:
        Branch(negated ? s_cbranch_vccnz : s_cbranch_vccz, end);
        out_.back().src[0] = marker.src[0];
        return;
      case Kind::kIfAnyActive: return Branch(s_cbranch_execz, end, kWaveOnly);
      case Kind::kElse: return Else();
      case Kind::kEndIf: return EndIf();
      case Kind::kLoop:
      case Kind::kWaterfall: return Loop(marker);
      case Kind::kBreak: return Break();
      case Kind::kEndLoop: return EndLoop(marker);
      case Kind::kEndWaterfall: return EndWaterfall(marker.src[0]);
      case Kind::kDiscard:
      case Kind::kDemote: return Kill(marker);
      default: return Exit();
    }
  }

  Instruction& Emit(const Instruction& instruction) {
    out_.push_back(instruction);
    out_.back().line = line_;
    return out_.back();
  }
  Instruction& Emit(Opcode opcode, Operand dst, Operand a, Operand b = {}) {
    return Emit(Make(opcode, dst, a, b));
  }
  void Branch(Opcode opcode, uint32_t label, uint32_t flags = 0) {
    Emit(MakeBranch(opcode, label, flags));
  }
  void Label(uint32_t label) { Emit(MakeLabel(label)); }
  void LaneJump(uint32_t label) {
    Emit(Make(Kind::kLaneJump)).immediate = static_cast<int32_t>(label);
  }

  Frame Pop() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    return frame;
  }

  // Outside divergent flow exec cannot be empty, since the last kill would have ended the wave.
  void SkipIfEmpty() {
    if (frames_.back().rejoin) Branch(s_cbranch_execz, *frames_.back().rejoin, kWaveOnly);
  }

  void IfLanes(Operand condition, bool negated) {
    Frame& frame = frames_.back();
    frame.saved = function_.NewMask();
    frame.parked = negated || frame.departures != 0;
    frame.rejoin = frame.end;
    frame.lanes_wait_in_loop = true;
    if (frame.parked) {
      if (negated) {
        Emit(s_and_b64, frame.saved, condition, kExec).With(kParksLanes);
      } else {
        Emit(s_andn2_b64, frame.saved, kExec, condition).With(kParksLanes);
      }
      Emit(s_xor_b64, kExec, kExec, frame.saved);
    } else {
      Emit(s_and_saveexec_b64, frame.saved, condition);
    }
    Branch(s_cbranch_execz, frame.end, kOptionalSkip);
  }

  void Else() {
    Frame& frame = frames_.back();
    const uint32_t second_arm = frame.end;
    frame.end = function_.NewLabel();
    if (frame.kind != Kind::kIfLanes) {
      Branch(s_branch, frame.end);
      return Label(second_arm);
    }
    frame.rejoin = frame.end;
    LaneJump(frame.end);
    Label(second_arm);
    if (frame.parked) {
      const Operand waiting = frame.saved;
      frame.saved = Emit(s_mov_b64, function_.NewMask(), kExec).dst;
      Emit(s_mov_b64, kExec, waiting).With(kOtherLanes);
    } else {
      Emit(s_andn2_b64, kExec, frame.saved, kExec).With(kOtherLanes);
    }
    Branch(s_cbranch_execz, frame.end, kOptionalSkip | kWaveOnly);
  }

  void EndIf() {
    const Frame frame = Pop();
    Label(frame.end);
    if (frame.kind != Kind::kIfLanes) return;
    if (frame.broke) {
      Emit(s_mov_b64, kExec, frame.saved).With(kParksLanes);
    } else if (frame.parked) {
      Emit(s_or_b64, kExec, kExec, frame.saved);
    } else {
      Emit(s_mov_b64, kExec, frame.saved);
    }
    if (frame.departures != 0) SkipIfEmpty();
  }

  void Loop(const Instruction& marker) {
    Frame& frame = frames_.back();
    frame.top = function_.NewLabel();
    frame.loop_exit = frame.end;
    frame.lanes_wait_in_loop = false;
    if (marker.kind == Kind::kWaterfall || marker.Has(kDivergent)) {
      frame.saved = Emit(s_mov_b64, function_.NewMask(), kExec).dst;
      frame.rejoin = frame.end;
    }
    Label(frame.top);
  }

  void Break() {
    Frame& frame = frames_.back();
    if (!frame.lanes_wait_in_loop) return Branch(s_branch, frame.loop_exit);
    if (frame.kind == Kind::kIfLanes) {
      frame.broke = true;
    } else {
      Emit(s_mov_b64, kExec, kNoLanes);
      Branch(s_branch, *frame.rejoin, kWaveOnly);
    }
    LaneJump(frame.loop_exit);
  }

  void EndLoop(const Instruction& marker) {
    const Frame frame = Pop();
    Branch(s_branch, frame.top);
    Label(frame.end);
    if (frame.saved.IsNone()) return;
    if ((frame.departures & kByKill) == 0) {
      Emit(s_mov_b64, kExec, frame.saved);
      return;
    }
    Emit(s_and_b64, kExec, frame.saved,
         marker.Has(kRunsInQuads) ? function_.running : function_.live);
    SkipIfEmpty();
  }

  void EndWaterfall(Operand waiting) {
    const Frame frame = Pop();
    Emit(s_xor_b64, kExec, kExec, waiting);
    Branch(s_cbranch_execnz, frame.top);
    Emit(s_mov_b64, kExec, frame.saved);
  }

  Operand LanesToKill(Operand condition) {
    const Operand killed = function_.NewMask();
    if (!function_.faults.Has(Fault::kKillMaskXor) || condition.IsConstant()) {
      return Emit(s_and_b64, killed, condition, kExec).dst;
    }
    const Operand keep = Emit(s_not_b64, function_.NewMask(), condition).dst;
    return Emit(s_xor_b64, killed, keep, kExec).dst;
  }

  void Kill(const Instruction& kill) {
    const Operand killed = LanesToKill(kill.src[0]);
    if (TurnsLanesOff(kill)) {
      Emit(s_andn2_b64, kExec, kExec, killed);
      if (kill.Has(kRunsInQuads)) Emit(s_andn2_b64, function_.running, function_.running, killed);
    }
    Emit(s_andn2_b64, function_.live, function_.live, killed);
    LeaveIfNoneLive();
    if (TurnsLanesOff(kill)) SkipIfEmpty();
  }

  // SCC says whether any lane is live. A main part relies on having one, so a prolog ends the wave.
  void LeaveIfNoneLive() {
    if (function_.ending != Ending::kIntoMain) {
      if (!exit_) exit_ = function_.NewLabel();
      return Branch(s_cbranch_scc0, *exit_, kWaveOnly);
    }
    const uint32_t go_on = function_.NewLabel();
    Branch(s_cbranch_scc1, go_on);
    Emit(s_mov_b64, kExec, kNoLanes);
    Emit(MakeNullExport(*function_.chip));
    Emit(Make(s_endpgm));
    Label(go_on);
  }

  void Exit() {
    if (!exit_) return;
    Label(*exit_);
    Emit(s_mov_b64, kExec, function_.live);
  }

  Function& function_;
  std::vector<Instruction> out_;
  std::vector<Frame> frames_;
  std::optional<uint32_t> exit_;
  uint32_t line_ = 0;
};

}  // namespace

void LowerControlFlow(Function& function) { Lowering(function).Run(); }

}  // namespace wavediff::backend::gcn
