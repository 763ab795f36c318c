#include "oracle/amdgpu/waste.h"

#include <algorithm>
#include <set>

#include "oracle/amdgpu/memory_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

bool IsPlainMove(const Step& step) {
  const Instruction& in = step.instruction;
  const bool moves = in.opcode == Opcode::v_mov_b32 || in.opcode == Opcode::s_mov_b32 ||
                     in.opcode == Opcode::s_mov_b64;
  return moves && in.form <= Form::kVop3 && in.src[0].kind == in.dst.kind;
}

// The move of a register to itself has three uses: under an index, to refresh vccz, and to keep
// v_permlane from v_cmpx.
bool IsSelfMove(const Code& code, const Step& step) {
  if (!IsPlainMove(step) || step.instruction.src[0] != step.instruction.dst) return false;
  const bool is_indexed =
      step.index > 0 && code.steps()[step.index - 1].opcode() == Opcode::s_set_gpr_idx_on;
  const Step& next = code.steps()[step.index + 1];
  if (next.IsVectorAlu() && next.Does(Action::kPermute)) return false;
  return !is_indexed && !step.instruction.dst.Is(Sgpr::kVcc);
}

// A copy that, within its block, is first read as part of a run of registers, and whose source is
// not read again: the value could have been made in place.
bool OnlyAssemblesVector(const Code& code, const Step& copy) {
  const Registers source = copy.reads[0];
  const Registers dst = copy.writes[kDstSlot];
  if (!IsPlainMove(copy) || !dst.is_vector || source == dst) return false;
  bool assembles = false;
  bool source_is_dead = false;
  constexpr size_t kHorizon = 256;
  const auto rest = std::span(code.steps()).subspan(copy.index + 1);
  for (const Step& step : rest.first(std::min(rest.size(), kHorizon))) {
    if (step.is_branch_target || step.Has(Trait::kBranch)) break;
    for (const Registers read : step.reads) {
      if (!source_is_dead && read.Overlaps(source)) return false;
      if (assembles || !read.Overlaps(dst)) continue;
      if (read.count == 1) return false;
      assembles = true;
    }
    if (!assembles && step.Writes(dst)) return false;
    source_is_dead |= step.Writes(source);
  }
  return assembles;
}

bool LooksAtNeighbours(const Step& step) {
  return HasImplicitDerivatives(step) || step.instruction.form == Form::kDpp ||
         (step.Does(Action::kPermute) && step.opcode() != Opcode::ds_permute_b32) ||
         step.unit == Unit::kParameterLoader;
}

bool IsNeedlessWqm(const Code& code, const Step& step) {
  const bool is_wqm = step.opcode() == Opcode::s_wqm_b32 || step.opcode() == Opcode::s_wqm_b64;
  if (!is_wqm || !step.Writes(kExecRegisters)) return false;
  const std::vector<bool> follows = code.ReachableFrom(step.index);
  return std::ranges::none_of(code.steps(), [&follows](const Step& later) {
    return follows[later.index] && LooksAtNeighbours(later);
  });
}

class WasteCounter : public Watcher {
 public:
  explicit WasteCounter(Context& context) : context_(context), uses_(context.code.steps().size()) {}

  void Before(const Wave& wave, const Step& step) override {
    for (const isa::WaitField& field : context_.chip().wait_fields) {
      if (field.instruction != step.info->name) continue;
      Use& use = uses_[step.index];
      use.ran = true;
      use.was_needed |= wave.scoreboard.Count(context_.code, field) >
                        isa::gcn::WaitCount(field, step.instruction.immediate);
    }
  }

  void After(const Wave& wave, const Step& step) override {
    if (step.unit != Unit::kBuffer || context_.touches.empty()) return;
    const Touch& first = context_.touches[0];
    Use& use = uses_[step.index];
    if (MemoryOpOf(step.opcode()).Writes()) {
      use.was_needed = true;
      if (first.space == Space::kBuffer) written_buffers_.insert(first.buffer);
      return;
    }
    // Where few lanes are on, they may agree by chance.
    constexpr int kConvincing = 8;
    use.ran |= wave.exec().Count() >= kConvincing;
    if (first.space == Space::kBuffer) use.buffer = first.buffer;
    use.was_needed |= std::ranges::any_of(context_.touches, [&first](const Touch& touch) {
      return (touch.space != Space::kBuffer && touch.space != Space::kPushConstants) ||
             touch.word - touch.element != first.word;
    });
  }

  void Finish() override {
    const Code& code = context_.code;
    Waste& waste = context_.observation.waste;
    for (const Step& step : code.steps()) {
      waste.self_moves += IsSelfMove(code, step);
      waste.vector_copies += OnlyAssemblesVector(code, step);
      waste.needless_wqm += IsNeedlessWqm(code, step);
      const Use& use = uses_[step.index];
      if (!use.ran || use.was_needed) continue;
      if (step.unit == Unit::kControl) {
        ++waste.idle_waits;
      } else if (!use.buffer || !written_buffers_.contains(*use.buffer)) {
        ++waste.uniform_vector_loads;
      }
    }
  }

 private:
  // Of a wait or a vector load, over all its runs.
  struct Use {
    bool ran = false;
    bool was_needed = false;
    std::optional<uint32_t> buffer;
  };

  Context& context_;
  std::vector<Use> uses_;
  std::set<uint32_t> written_buffers_;
};

}  // namespace

std::unique_ptr<Watcher> MakeWasteCounter(Context& context) {
  return std::make_unique<WasteCounter>(context);
}

}  // namespace wavediff::oracle::amdgpu
