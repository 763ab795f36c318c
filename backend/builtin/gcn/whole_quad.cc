// Whole quad mode (WQM) turns on the helper lanes of every quad that has a live lane.
//
// The first half of this pass follows data and control flow back from each instruction that reads
// its quad neighbours, to find what helpers must compute. The second half switches mode as late as
// it can. An if or a loop runs all its markers in one mode, so that its saved masks fit together;
// an exact stretch inside it ends before the next marker.
#include <algorithm>
#include <utility>
#include <vector>

#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

constexpr uint32_t kNone = ~0U;

bool IsKill(const Instruction& instruction) {
  return instruction.kind == Kind::kDiscard || instruction.kind == Kind::kDemote;
}

struct Construct {
  uint32_t parent = kNone;
  uint32_t loop = kNone;  // The innermost, which may be this one.
  uint32_t opener = 0;    // These three are instructions.
  uint32_t closer = 0;
  uint32_t first_break = kNone;
  bool in_quads = false;
};

struct Needs {
  std::vector<uint8_t> in_quads;  // By instruction.
  uint32_t end = 0;               // No instruction from here on needs whole quads.
};

class NeedFinder {
 public:
  explicit NeedFinder(const Function& function)
      : function_(function),
        code_(function.code),
        construct_of_(code_.size(), kNone),
        next_(code_.size(), kNone),
        first_writer_(function.slots.size() + function.array_count, kNone) {
    needs_.in_quads.resize(code_.size());
  }

  Needs Run() {
    Index();
    for (uint32_t i = 0; i < needs_.end; ++i) {
      // A discarded helper must stop, or it could run a later loop with junk for a bound.
      if (code_[i].Has(kNeedsQuads | kSoftQuads) || IsKill(code_[i])) Need(i);
    }
    while (!work_.empty()) {
      const uint32_t i = work_.back();
      work_.pop_back();
      NeedConstruct(construct_of_[i]);
      if (!OverlooksOperands(code_[i])) NeedOperands(i);
    }
    for (uint32_t i = 0; i < needs_.end; ++i) {
      if (code_[i].IsMarker() && !IsKill(code_[i]) && construct_of_[i] != kNone) {
        needs_.in_quads[i] = constructs_[construct_of_[i]].in_quads ? 1 : 0;
      }
    }
    return std::move(needs_);
  }

 private:
  // A private array counts as one more register.
  uint32_t ArrayKey(const Instruction& access) const {
    return static_cast<uint32_t>(function_.slots.size()) + access.array - 1;
  }

  void Index() {
    uint32_t open = kNone;
    bool need_is_open = false;
    for (uint32_t i = 0; i < code_.size(); ++i) {
      const Instruction& instruction = code_[i];
      if (instruction.Opens()) open = Open(i, open);
      construct_of_[i] = open;
      if (instruction.dst.IsVirtual()) {
        next_[i] = std::exchange(first_writer_[function_.slots[instruction.dst.id].first], i);
      } else if (instruction.array != 0) {
        next_[i] = std::exchange(first_writer_[ArrayKey(instruction)], i);
      } else if (instruction.kind == Kind::kBreak) {
        next_[i] = std::exchange(constructs_[constructs_[open].loop].first_break, i);
      } else if (instruction.Closes()) {
        constructs_[open].closer = i;
        open = constructs_[open].parent;
      }
      need_is_open = need_is_open || instruction.Has(kNeedsQuads);
      if (open == kNone && std::exchange(need_is_open, false)) needs_.end = i + 1;
    }
  }

  uint32_t Open(uint32_t opener, uint32_t parent) {
    const auto id = static_cast<uint32_t>(constructs_.size());
    const uint32_t outer_loop = parent == kNone ? kNone : constructs_[parent].loop;
    const bool is_loop = code_[opener].kind == Kind::kLoop;
    constructs_.push_back({.parent = parent, .loop = is_loop ? id : outer_loop, .opener = opener});
    return id;
  }

  // A store to a private array may come after the end, where no load that helpers need can see it.
  void Need(uint32_t i) {
    if (i >= needs_.end || needs_.in_quads[i] != 0 || code_[i].Has(kExact)) return;
    needs_.in_quads[i] = 1;
    work_.push_back(i);
  }

  // Helpers must take the same way through it as the reference has them take.
  void NeedConstruct(uint32_t id) {
    for (; id != kNone && !constructs_[id].in_quads; id = constructs_[id].parent) {
      Construct& construct = constructs_[id];
      construct.in_quads = true;
      Need(construct.opener);
      Need(construct.closer);
      for (uint32_t i = construct.first_break; i != kNone; i = next_[i]) Need(i);
    }
  }

  void NeedWriters(uint32_t key) {
    for (uint32_t i = std::exchange(first_writer_[key], kNone); i != kNone; i = next_[i]) Need(i);
  }

  bool OverlooksOperands(const Instruction& instruction) const {
    if (function_.faults.Has(Fault::kWqmOperandsExact)) {
      if (instruction.Is(Opcode::v_mul_f32) || instruction.Is(Opcode::v_add_f32)) return true;
    }
    return function_.faults.Has(Fault::kReadfirstlaneSourceNotWqm) &&
           instruction.Is(Opcode::v_readfirstlane_b32);
  }

  void NeedOperands(uint32_t i) {
    const Instruction& instruction = code_[i];
    for (const Operand source : instruction.src) {
      if (source.IsVirtual()) NeedWriters(function_.slots[source.id].first);
    }
    if (instruction.array != 0 && !instruction.dst.IsNone()) NeedWriters(ArrayKey(instruction));
    // These two are set by the instruction before.
    if (instruction.Has(kReadsScc) || instruction.src[0].Is(kVcc)) Need(i - 1);
  }

  const Function& function_;
  const std::vector<Instruction>& code_;
  Needs needs_;
  std::vector<Construct> constructs_;
  std::vector<uint32_t> construct_of_;  // A marker is inside the construct that it belongs to.
  std::vector<uint32_t> next_;          // The next writer of a register, or break of a loop.
  std::vector<uint32_t> first_writer_;
  std::vector<uint32_t> work_;
};

enum class Mode : uint8_t { kEither, kExact, kQuads };

bool DependsOnExec(const Instruction& instruction) {
  switch (instruction.kind) {
    case Kind::kSalu: return instruction.Has(kWritesExec) || instruction.Reads(kExec);
    case Kind::kCopy: return instruction.dst.IsVgpr();
    case Kind::kSmem:
    case Kind::kControl:
    case Kind::kFence: return false;
    default: return true;
  }
}

class ModeSwitcher {
 public:
  ModeSwitcher(Function& function, const Needs& needs) : function_(function), needs_(needs) {}

  void Run() {
    const std::vector<Instruction>& code = function_.code;
    out_.reserve(code.size() + code.size() / 4 + 8);
    for (uint32_t i = 0; i < needs_.end && function_.running.IsNone(); ++i) {
      if (code[i].kind != Kind::kDiscard) continue;
      function_.running = function_.NewMask();
    }
    for (uint32_t i = 0; i < code.size(); ++i) {
      if (i == needs_.end) SwitchTo(Mode::kExact, code[i]);
      SwitchTo(Wanted(code[i], needs_.in_quads[i] != 0), code[i]);
      Append(code[i]);
    }
    function_.code = std::move(out_);
  }

 private:
  struct Open {
    bool divergent = false;
    bool guarded = false;
  };

  Mode Wanted(const Instruction& instruction, bool in_quads) const {
    if (instruction.Has(kWholeWave) || !DependsOnExec(instruction)) return Mode::kEither;
    const Faults faults = function_.faults;
    if (instruction.kind == Kind::kExport && faults.Has(Fault::kExportInWqm)) return Mode::kQuads;
    if (in_quads && instruction.Has(kPhiCopy) && faults.Has(Fault::kPhiCopyInExact)) {
      return Mode::kExact;
    }
    if (in_quads) return Mode::kQuads;
    const bool exact =
        instruction.IsMarker() || instruction.Has(kExact | kSoftQuads | kNoStrayHelpers);
    return exact ? Mode::kExact : Mode::kEither;
  }

  void SwitchTo(Mode mode, const Instruction& next) {
    if (mode == Mode::kEither || mode == mode_) return;
    mode_ = mode;
    // A switch may overwrite SCC, so it goes above the compare.
    const size_t above = next.Has(kReadsScc) ? 1 : 0;
    const auto insert = [&](Opcode opcode, Operand dst, Operand a, Operand b = {}) {
      out_.insert(out_.end() - static_cast<ptrdiff_t>(above), Make(opcode, dst, a, b))->line =
          next.line;
    };
    if (divergent_depth_ != 0 && mode == Mode::kExact) {
      saved_quads_ = function_.NewMask();
      insert(Opcode::s_and_saveexec_b64, saved_quads_, function_.live);
    } else if (divergent_depth_ != 0) {
      insert(Opcode::s_mov_b64, kExec, saved_quads_);
    } else if (mode == Mode::kExact) {
      insert(Opcode::s_mov_b64, kExec, function_.live);
    } else {
      insert(Opcode::s_wqm_b64, kExec, function_.live);
      if (function_.running.IsNone()) return;
      if (std::exchange(has_been_in_quads_, true)) {
        insert(Opcode::s_and_b64, kExec, kExec, function_.running);
      } else {
        insert(Opcode::s_mov_b64, function_.running, kExec);
      }
    }
  }

  void Append(Instruction instruction) {
    if (instruction.IsMarker() && mode_ == Mode::kQuads) instruction.With(kRunsInQuads);
    if (instruction.Opens()) Enter(instruction);
    out_.push_back(instruction);
    if (!instruction.Closes()) return;
    divergent_depth_ -= open_.back().divergent ? 1 : 0;
    exact_depth_ -= mode_ == Mode::kExact ? 1 : 0;
    if (open_.back().guarded) out_.push_back(Make(Kind::kEndIf));
    open_.pop_back();
  }

  // If only helpers came this way, exec is now empty, and a uniform branch would decide on junk.
  void Enter(const Instruction& opener) {
    const bool guarded = mode_ == Mode::kExact && exact_depth_ == 0 && divergent_depth_ != 0 &&
                         opener.kind != Kind::kIfLanes && opener.kind != Kind::kWaterfall;
    if (guarded) out_.push_back(Make(Kind::kIfAnyActive));
    const bool divergent =
        opener.kind == Kind::kIfLanes || opener.kind == Kind::kWaterfall || opener.Has(kDivergent);
    open_.push_back({divergent, guarded});
    divergent_depth_ += divergent ? 1 : 0;
    exact_depth_ += mode_ == Mode::kExact ? 1 : 0;
  }

  Function& function_;
  const Needs& needs_;
  std::vector<Instruction> out_;
  std::vector<Open> open_;
  Mode mode_ = Mode::kExact;
  int divergent_depth_ = 0;
  int exact_depth_ = 0;
  bool has_been_in_quads_ = false;
  Operand saved_quads_;
};

std::vector<bool> InputsInQuads(const Function& function, const Needs& needs) {
  std::vector<bool> inputs;
  for (uint32_t i = 0; i < needs.end; ++i) {
    const Operand source = function.code[i].src[0];
    if (needs.in_quads[i] == 0 || !source.IsVgpr() || !source.physical) continue;
    inputs.resize(std::max<size_t>(inputs.size(), source.id + 1));
    inputs[source.id] = true;
  }
  return inputs;
}

}  // namespace

std::vector<bool> MarkWholeQuadMode(Function& function) {
  if (function.live.IsNone()) return {};
  const Needs needs = NeedFinder(function).Run();
  if (needs.end == 0) return {};
  std::vector<bool> inputs = InputsInQuads(function, needs);
  ModeSwitcher(function, needs).Run();
  return inputs;
}

}  // namespace wavediff::backend::gcn
