// Guards the hazards that count vector instructions or last for good, rather than a few wait
// states. docs/gcn-compiler.md lists them. The state is all that may be true on any path to an
// instruction.
#include <algorithm>
#include <bit>
#include <bitset>
#include <span>
#include <utility>
#include <vector>

#include "backend/builtin/gcn/passes.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

namespace hw = isa::gcn;

// What has happened to a VGPR. Bit n of a field says that n vector instructions have issued since.
using History = uint64_t;
constexpr History kUsed = 0x7fff;
constexpr History kWritten = 0xffULL << 16;
constexpr History kJustWritten = 0x1fULL << 16;
constexpr int kBeforeExecShift = 16;
constexpr History kWrittenBeforeExec = kWritten << kBeforeExecShift;  // A scalar write of it.
constexpr History kTranscendental = 0x3fULL << 48;
constexpr History kReadByMemory = 1ULL << 63;
constexpr History kByValu = kUsed | kWritten | kWrittenBeforeExec | kTranscendental;

constexpr History Newest(History field) { return field & ~(field << 1); }

constexpr int32_t kNoVectorWait = 15;

// Exec, M0 and the trap handler's registers are not among them.
using Sgprs = std::bitset<kVcc.id + kVcc.size>;

Sgprs SgprsOf(Operand operand) {
  Sgprs set;
  if (operand.IsSgpr()) set = Sgprs((1U << operand.size) - 1) << operand.id;
  return set;
}

Sgprs SgprsReadBy(const Instruction& instruction) {
  if (instruction.Is(Opcode::s_cbranch_vccz) || instruction.Is(Opcode::s_cbranch_vccnz)) {
    return SgprsOf(kVcc);
  }
  Sgprs set;
  for (const Operand source : instruction.src) set |= SgprsOf(source);
  return set;
}

template <typename Visit>
void ForEachVgprRead(const Instruction& instruction, Visit visit) {
  for (const Operand source : instruction.src) {
    for (uint32_t i = 0; source.IsVgpr() && i < source.size; ++i) visit(source.id + i);
  }
  if (instruction.Has(kReadsDst) && instruction.dst.IsVgpr()) visit(instruction.dst.id);
}

struct State {
  std::vector<History> vgprs;   // Empty where no path leads.
  History transcendentals = 0;  // As kUsed: which vector instructions were such.
  Sgprs marked;                 // A write of these must finish before they are read.
  Sgprs scalar_writes;          // Such writes, by their unit.
  Sgprs vector_writes;
  bool after_cmpx = false;

  // Returns whether that changed anything.
  bool Merge(const State& other) {
    bool changed = vgprs.size() < other.vgprs.size();
    if (changed) vgprs.resize(other.vgprs.size());
    const auto add = [&](auto& ours, const auto& theirs) {
      changed = changed || (ours | theirs) != ours;
      ours |= theirs;
    };
    for (size_t i = 0; i < other.vgprs.size(); ++i) add(vgprs[i], other.vgprs[i]);
    add(transcendentals, other.transcendentals);
    add(marked, other.marked);
    add(scalar_writes, other.scalar_writes);
    add(vector_writes, other.vector_writes);
    add(after_cmpx, other.after_cmpx);
    return changed;
  }

  void Forget(History fields) {
    for (History& history : vgprs) history &= ~fields;
    if ((fields & kUsed) != 0) transcendentals = 0;
  }

  // One more vector instruction has issued.
  void Age(History fields) {
    const History kept = fields & ~Newest(fields);
    for (History& history : vgprs) history = (history & ~fields) | (history << 1 & kept);
  }
};

// What goes before one instruction, or into it.
struct Guard {
  int32_t awaited = 0;  // Fields of s_waitcnt_depctr.
  int32_t wait_vdst = kNoVectorWait;
  bool vector_nop = false;
};

class GuardPlanner {
 public:
  explicit GuardPlanner(const Function& function)
      : function_(function),
        chip_(*function.chip),
        faults_(function.faults),
        forwards_halves_(chip_.has_partial_forwarding_hazard && function.wave_size > 32),
        marks_masks_(chip_.has_mask_write_hazard && function.wave_size > 32),
        at_label_(function.label_count),
        label_index_(function.label_count, kNotSeen),
        guards_(function.code.size() + 1) {}

  // One more than there are instructions: the last is for the end of the part.
  std::vector<Guard> Run() {
    const bool closes_seams = !faults_.Has(Fault::kHazardOpenAtPartEnd);
    state_ = EmptyState();
    // The part before has closed all else, but it cannot take a mark away.
    if (closes_seams && function_.follows_a_part && (marks_masks_ || chip_.has_sgpr_read_hazard)) {
      state_.marked.set();
    }
    for (size_t i = 0; i < function_.code.size();) i = Step(i);
    if (closes_seams) guards_.back().awaited = AllThatIsOpen();
    return std::move(guards_);
  }

 private:
  static constexpr size_t kNotSeen = ~size_t{0};

  State EmptyState() const { return {.vgprs = std::vector<History>(function_.vgprs_used + 1)}; }

  int32_t AllThatIsOpen() const {
    History all = 0;
    for (const History history : state_.vgprs) all |= history;
    return ((all & kByValu) != 0 ? hw::kVaVdst : 0) |
           ((all & kReadByMemory) != 0 ? hw::kVmVsrc : 0) | AwaitedWrites(Sgprs().set(), true);
  }

  // Returns the instruction to look at next.
  size_t Step(size_t i) {
    const Instruction& instruction = function_.code[i];
    if (instruction.kind == Kind::kLabel) {
      label_index_[instruction.immediate] = i;
      at_label_[instruction.immediate].Merge(state_);
      state_ = at_label_[instruction.immediate];
      if (faults_.Has(Fault::kHazardAcrossBlocks)) state_ = EmptyState();
      return i + 1;
    }
    if (state_.vgprs.empty()) return i + 1;
    const auto halves = std::span(function_.code).subspan(i, instruction.Has(kPaired) ? 2 : 1);
    Guard& guard = guards_[i] = {};
    for (const Instruction& half : halves) Check(half, guard);
    Apply(guard);
    if (instruction.kind == Kind::kValu) {
      IssueVector(halves);
    } else {
      Issue(instruction);
    }
    if (instruction.kind == Kind::kBranch) {
      const size_t target = label_index_[instruction.immediate];
      if (at_label_[instruction.immediate].Merge(state_) && target < i) return target;
    }
    if (instruction.Is(Opcode::s_branch) || instruction.Is(Opcode::s_endpgm)) state_ = {};
    return i + halves.size();
  }

  int32_t AwaitedWrites(const Sgprs& read, bool by_valu) const {
    int32_t fields = (read & state_.scalar_writes).any() ? hw::kSaSdst : 0;
    if (!by_valu) return fields;
    const Sgprs pending = read & state_.vector_writes;
    if ((pending & SgprsOf(kVcc)).any()) fields |= hw::kVaVcc;
    if ((pending & ~SgprsOf(kVcc)).any()) fields |= hw::kVaSdst;
    return fields;
  }

  // A transcendental's result, or results from both sides of a scalar write of exec.
  bool ReadsTooEarly(const Instruction& instruction) const {
    bool early = false;
    ForEachVgprRead(instruction, [&](uint32_t reg) {
      early = early || (state_.vgprs[reg] & kTranscendental) != 0;
      if ((state_.vgprs[reg] & kWrittenBeforeExec) == 0) return;
      ForEachVgprRead(instruction, [&](uint32_t other) {
        early = early || (other != reg && (state_.vgprs[other] & kJustWritten) != 0);
      });
    });
    return early;
  }

  void Check(const Instruction& instruction, Guard& guard) const {
    const Kind kind = instruction.kind;
    if ((kind <= Kind::kValu || kind == Kind::kBranch) &&
        (state_.scalar_writes.any() || state_.vector_writes.any())) {
      guard.awaited |= AwaitedWrites(SgprsReadBy(instruction), kind == Kind::kValu);
    }
    if (kind == Kind::kValu) {
      if (ReadsTooEarly(instruction)) guard.awaited |= hw::kVaVdst;
      guard.vector_nop =
          state_.after_cmpx && Info(instruction.opcode).action == hw::Action::kPermute;
    } else if (kind == Kind::kParameter) {
      const History history = state_.vgprs[instruction.dst.id];
      if ((history & kReadByMemory) != 0) guard.awaited |= hw::kVmVsrc;
      if ((history & kUsed) == 0) return;
      // Transcendentals finish out of turn, so with one in between a count proves nothing.
      const History since = (History{1} << std::bit_width(history & kUsed)) - 1;
      guard.wait_vdst = (state_.transcendentals & since) != 0 ? 0 : std::countr_zero(history);
    }
  }

  void Apply(const Guard& guard) {
    if ((guard.awaited & hw::kVaVdst) != 0 || guard.wait_vdst == 0) state_.Forget(kByValu);
    if ((guard.awaited & hw::kVmVsrc) != 0) state_.Forget(kReadByMemory);
    if ((guard.awaited & hw::kSaSdst) != 0) state_.scalar_writes.reset();
    if ((guard.awaited & hw::kVaVcc) != 0) state_.vector_writes &= ~SgprsOf(kVcc);
    if ((guard.awaited & hw::kVaSdst) != 0) state_.vector_writes &= SgprsOf(kVcc);
  }

  void WriteSgprs(Operand dst, Sgprs& pending) {
    if (!dst.IsSgpr()) return;
    pending |= SgprsOf(dst) & state_.marked;
    if (marks_masks_) state_.marked &= ~SgprsOf(dst);
  }

  void MarkPairs(const Instruction& instruction) {
    for (const Operand source : instruction.src) {
      if (!source.IsSgpr()) continue;
      const Operand pair = Physical(File::kSgpr, source.id & ~1U, 2);
      state_.marked |= SgprsOf(faults_.Has(Fault::kSgprHazardIgnoresPair) ? source : pair);
    }
  }

  void IssueVector(std::span<const Instruction> halves) {
    state_.Age(kByValu | kReadByMemory);
    const bool is_transcendental = Info(halves[0].opcode).Has(hw::kTranscendental);
    state_.transcendentals = (state_.transcendentals << 1 | (is_transcendental ? 1 : 0)) & kUsed;
    state_.after_cmpx = chip_.has_cmpx_permlane_hazard && halves[0].Has(kWritesExec);
    History written = kUsed | (forwards_halves_ ? kWritten : 0);
    if (is_transcendental && chip_.has_transcendental_use_hazard) written |= kTranscendental;
    for (const Instruction& half : halves) {
      if (!faults_.Has(Fault::kParamLoadOvertakesValu)) {
        ForEachVgprRead(half, [&](uint32_t reg) { state_.vgprs[reg] |= Newest(kUsed); });
      }
      for (uint32_t i = 0; half.dst.IsVgpr() && i < half.dst.size; ++i)
        state_.vgprs[half.dst.id + i] |= Newest(written);
      if (chip_.has_sgpr_read_hazard) MarkPairs(half);
      if (!(marks_masks_ && faults_.Has(Fault::kMaskRewrittenByCompare))) {
        WriteSgprs(half.dst, state_.vector_writes);
      }
      if (marks_masks_ && SgprsReadBy(half).any()) {
        state_.marked = SgprsOf(half.Is(Opcode::v_cndmask_b32) ? half.src[2] : Operand{});
      }
    }
  }

  void Issue(const Instruction& instruction) {
    const Kind kind = instruction.kind;
    if (faults_.Has(Fault::kTransResultTooEarly)) state_.Age(kTranscendental);
    if (kind == Kind::kSalu) WriteSgprs(instruction.dst, state_.scalar_writes);
    if (kind == Kind::kSalu && forwards_halves_ && instruction.Has(kWritesExec)) {
      for (History& history : state_.vgprs) history |= (history & kWritten) << kBeforeExecShift;
    }
    if (kind == Kind::kSmem || (kind == Kind::kVmem && !IsScratchAccess(instruction))) {
      state_.scalar_writes.reset();
      state_.vector_writes.reset();
    }
    if (kind == Kind::kExport) state_.Forget(kByValu | kReadByMemory);
    if (kind == Kind::kVmem || kind == Kind::kLds) {
      state_.Forget(kByValu);
      ForEachVgprRead(instruction, [&](uint32_t reg) { state_.vgprs[reg] |= kReadByMemory; });
    }
  }

  const Function& function_;
  const isa::Chip& chip_;
  const Faults faults_;
  const bool forwards_halves_;
  const bool marks_masks_;
  State state_;
  std::vector<State> at_label_;
  std::vector<size_t> label_index_;
  std::vector<Guard> guards_;
};

void AppendWait(int32_t awaited, uint32_t line, std::vector<Instruction>& out) {
  if (awaited == 0) return;
  Instruction& wait = out.emplace_back(Make(Opcode::s_waitcnt_depctr));
  wait.immediate = hw::kNoDependency & ~awaited;
  wait.line = line;
}

}  // namespace

void GuardDependencies(Function& function) {
  const isa::Chip& chip = *function.chip;
  if (!chip.has_parameter_loads && !chip.has_transcendental_use_hazard &&
      !chip.has_sgpr_read_hazard)
    return;
  const std::vector<Guard> guards = GuardPlanner(function).Run();
  std::vector<Instruction> out;
  out.reserve(function.code.size() * 3 / 2 + 1);
  for (size_t i = 0; i < function.code.size(); ++i) {
    Instruction instruction = function.code[i];
    int32_t awaited = guards[i].awaited;
    if (instruction.kind == Kind::kParameter) {
      instruction.immediate = guards[i].wait_vdst;
      // With scopes, it has a field of its own for this.
      if (chip.has_scopes && std::exchange(awaited, 0) != 0) instruction.With(kAwaitsSources);
    }
    AppendWait(awaited, instruction.line, out);
    if (guards[i].vector_nop) out.emplace_back(Make(Opcode::v_nop)).line = instruction.line;
    if (instruction.Is(Opcode::s_sendmsg))
      out.emplace_back(Make(Opcode::s_nop)).line = instruction.line;
    out.push_back(instruction);
  }
  AppendWait(guards.back().awaited, 0, out);
  function.code = std::move(out);
}

}  // namespace wavediff::backend::gcn
