// Peepholes on allocated code. Coalescing empties many arms, so only now is it known which
// branches and exec writes are needed. Each rule looks at the end of the output so far.
#include <optional>
#include <utility>
#include <vector>

#include "backend/builtin/gcn/alu_opcodes.h"
#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

using enum isa::gcn::Opcode;

// Running this many ALU instructions for no lane is about as quick as branching round them.
constexpr size_t kMaxUnskipped = 8;

std::optional<Opcode> Inverse(Opcode branch) {
  constexpr std::pair<Opcode, Opcode> kPairs[] = {{s_cbranch_scc0, s_cbranch_scc1},
                                                  {s_cbranch_vccz, s_cbranch_vccnz},
                                                  {s_cbranch_execz, s_cbranch_execnz}};
  for (const auto& [a, b] : kPairs) {
    if (branch == a) return b;
    if (branch == b) return a;
  }
  return std::nullopt;
}

void ShortenMultiplyAdd(const isa::Chip& chip, Instruction& mad) {
  const Opcode accumulating = mad.Is(v_mad_f32) ? v_mac_f32 : v_fmac_f32;
  if (!HasOpcode(chip, accumulating)) return;
  auto& [a, b, addend, unused] = mad.src;
  if (!addend.Is(mad.dst) || mad.Has(kClamp) || !(a.IsVgpr() || b.IsVgpr()) || a.HasModifiers() ||
      b.HasModifiers() || addend.HasModifiers()) {
    return;
  }
  if (!b.IsVgpr()) std::swap(a, b);
  addend = {};
  mad.opcode = accumulating;
  mad.With(kReadsDst);
}

void ShortenScalarMove(const isa::Chip& chip, Instruction& move) {
  const auto value = static_cast<int32_t>(move.src[0].id);
  if (!IsLiteral(chip, move.src[0]) || value != static_cast<int16_t>(value)) return;
  move.opcode = s_movk_i32;
  move.src[0] = {};
  move.immediate = value;
}

class Simplifier {
 public:
  explicit Simplifier(Function& function) : function_(function), jumps_to_(function.label_count) {}

  void Run() {
    for (const Instruction& instruction : function_.code) {
      if (instruction.kind == Kind::kBranch) ++jumps_to_[instruction.immediate];
    }
    out_.reserve(function_.code.size() + 8);
    for (Instruction& instruction : function_.code) {
      if (instruction.kind == Kind::kLabel) {
        AddLabel(instruction);
      } else if (instruction.kind == Kind::kBranch) {
        AddBranch(instruction);
      } else if (instruction.Is(s_mov_b64) && instruction.dst.Is(kExec)) {
        AddExecMove(instruction);
      } else {
        if (IsMultiplyAdd(instruction.opcode)) ShortenMultiplyAdd(*function_.chip, instruction);
        if (instruction.Is(s_mov_b32)) ShortenScalarMove(*function_.chip, instruction);
        out_.push_back(instruction);
      }
    }
    function_.code = std::move(out_);
  }

 private:
  // The instruction `distance` above the last; one that matches nothing if there is none.
  const Instruction& Above(size_t distance) const {
    static constexpr Instruction kStart = {.kind = Kind::kFence};
    return distance < out_.size() ? out_[out_.size() - 1 - distance] : kStart;
  }

  static bool JumpsTo(const Instruction& instruction, int32_t label) {
    return instruction.kind == Kind::kBranch && instruction.immediate == label;
  }

  void RemoveBranch(size_t distance) {
    --jumps_to_[Above(distance).immediate];
    out_.erase(out_.end() - 1 - static_cast<ptrdiff_t>(distance));
  }

  void AddLabel(const Instruction& label) {
    const int32_t id = label.immediate;
    size_t labels = 0;
    while (Above(labels).kind == Kind::kLabel) ++labels;
    while (JumpsTo(Above(labels), id)) RemoveBranch(labels);
    if (Above(0).Is(s_branch) && JumpsTo(Above(1), id)) {
      if (const std::optional<Opcode> inverse = Inverse(Above(1).opcode)) {
        out_.back().opcode = *inverse;
        out_.back().With(Above(1).flags & kReadsScc);
        RemoveBranch(1);
      }
    }
    size_t harmless = 0;
    while (harmless < kMaxUnskipped && Above(harmless).kind <= Kind::kValu &&
           !Above(harmless).Has(kWritesExec)) {
      ++harmless;
    }
    if (JumpsTo(Above(harmless), id) && Above(harmless).Has(kOptionalSkip)) RemoveBranch(harmless);
    if (jumps_to_[id] != 0) out_.push_back(label);
  }

  // A branch on a mask that did not get VCC tests it with SCC instead.
  void AddBranch(Instruction branch) {
    const Operand mask = std::exchange(branch.src[0], {});
    if (!mask.IsNone() && !mask.Is(kVcc)) {
      if (!Above(0).Is(s_and_b64) || !Above(0).dst.Is(mask)) {
        out_.push_back(Make(s_or_b64, mask, mask, mask));
        out_.back().line = branch.line;
      }
      branch.opcode = branch.opcode == s_cbranch_vccz ? s_cbranch_scc0 : s_cbranch_scc1;
      branch.With(kReadsScc);
    }
    out_.push_back(branch);
  }

  void AddExecMove(const Instruction& move) {
    while (Above(0).kind == Kind::kSalu && Above(0).dst.Is(kExec)) out_.pop_back();
    // With nothing left of a break's arm, the lanes that stay go straight to exec.
    if (move.Has(kParksLanes) && Above(0).Has(kParksLanes) && Above(0).dst.Is(move.src[0])) {
      out_.back().dst = kExec;
      out_.back().With(kWritesExec);
      return;
    }
    out_.push_back(move);
  }

  Function& function_;
  std::vector<int> jumps_to_;
  std::vector<Instruction> out_;
};

}  // namespace

void SimplifyAllocatedCode(Function& function) { Simplifier(function).Run(); }

}  // namespace wavediff::backend::gcn
