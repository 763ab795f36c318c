#include "oracle/explain/amdgpu/events.h"

#include "oracle/amdgpu/cross_lane.h"
#include "oracle/amdgpu/memory_ops.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

// The places of a wave, after its SGPRs.
constexpr uint32_t kScc = kScalarRegisters;
constexpr uint32_t kFirstVgpr = 1 << 8;
constexpr uint32_t kFirstScratchRow = 1 << 12;
constexpr uint32_t kFirstSpill = 1 << 24;

void Add(const Wave& wave, Registers registers, Access access, std::vector<Access>& list) {
  for (uint32_t number = registers.first; number < registers.end(); ++number) {
    access.place = PlaceInWave(wave.index, number + (registers.is_vector ? kFirstVgpr : 0));
    list.push_back(access);
  }
}

Access OneLane(int lane, LaneMask by = ~LaneMask()) {
  return {.reach = Reach::kOneLane, .by = by, .lane = static_cast<uint8_t>(lane)};
}

bool IsPermuted(const Step& step, int slot) {
  if (step.opcode() == Opcode::ds_bpermute_b32) return slot == 1;
  return slot == 0 && step.opcode() != Opcode::ds_permute_b32 &&
         (step.instruction.form == Form::kDpp || step.Does(Action::kPermute));
}

void AddVectorRead(const Code& code, const Wave& wave, const Step& step, int slot, Event& event) {
  const Registers read = step.reads[slot];
  Access access;
  if (step.Has(Trait::kOneLane)) {
    if (slot == kOldDstSlot) return;
    access = OneLane(SelectedLane(wave, step));
  } else if (IsPermuted(step, slot) && !IsQuadPermutation(step)) {
    for (const int lane : wave.exec()) {
      if (const int source = SourceLane(wave, step, lane); source != kNoLane)
        Add(wave, read, OneLane(source, LaneMask::Lane(lane)), event.reads);
    }
    return;
  } else if (IsPermuted(step, slot) || HasImplicitDerivatives(step) ||
             (step.info->format == Format::kVinterp && slot != 1)) {
    access.reach = Reach::kQuad;
  } else if (step.unit == Unit::kExport) {
    access.output = OutputOf(code.program(), step.instruction.target, slot);
  }
  Add(wave, read, access, event.reads);
}

// A spill is a register in all but name, also for the lanes that are off and so touch nothing.
void AddSpillSlot(const Wave& wave, const Step& step, Event& event) {
  const bool is_reload = step.writes[kDstSlot].count != 0;
  const Registers data = is_reload ? step.writes[kDstSlot] : step.reads[isa::gcn::kDataSlot];
  for (uint32_t i = 0; i < data.count; ++i) {
    const Place slot = PlaceInWave(wave.index, kFirstSpill + step.instruction.immediate / 4 + i);
    (is_reload ? event.reads : event.writes).push_back({slot});
  }
}

}  // namespace

Event EventOf(const Code& code, const Facts& facts, const Wave& wave, const Step& step) {
  const bool tests_exec =
      step.opcode() == Opcode::s_cbranch_execz || step.opcode() == Opcode::s_cbranch_execnz;
  Event event = {.address = step.address,
                 .wave = wave.index,
                 .exec = wave.exec(),
                 .is_masked = IsMasked(step),
                 .steers = step.Writes(kExecRegisters) || step.Has(Trait::kBranch),
                 .is_result = HasSideEffect(wave, step),
                 .carries = IsVectorCopy(step) || !step.IsVectorAlu() ||
                            step.unit == Unit::kInterpolator ||
                            step.info->format == Format::kVinterp || step.Has(Trait::kOneLane)};
  event.carries &= step.unit != Unit::kImage && (step.unit != Unit::kScalarAlu || IsBitwise(step));
  if (tests_exec) return event;
  for (int slot = 0; slot < std::ssize(step.reads); ++slot) {
    const Registers read = step.reads[slot];
    if (read.count == 0) continue;
    if (read.is_vector) {
      AddVectorRead(code, wave, step, slot, event);
      continue;
    }
    const bool is_mask_operand = slot >= kOldDstSlot || step.info->src[slot] == Type::kMask;
    const bool by_bits =
        facts.Of(read).is_mask && (event.is_masked ? is_mask_operand : IsBitwise(step));
    const Reach bits = IsWholeQuadMode(step) ? Reach::kQuad : Reach::kOwnLane;
    Add(wave, read, {.reach = by_bits ? bits : Reach::kAllLanes}, event.reads);
  }
  for (const Registers written : step.writes) {
    const Access whole = {.reach = written.is_vector ? Reach::kOwnLane : Reach::kAllLanes};
    const bool is_one_lane = written.is_vector && step.Has(Trait::kOneLane);
    Add(wave, written, is_one_lane ? OneLane(SelectedLane(wave, step)) : whole, event.writes);
  }
  const Access scc = {PlaceInWave(wave.index, kScc), Reach::kAllLanes};
  if (step.Has(Trait::kReadsScc)) event.reads.push_back(scc);
  if (step.Has(Trait::kWritesScc)) event.writes.push_back(scc);
  if (IsSpill(wave, step)) AddSpillSlot(wave, step, event);
  return event;
}

void AddTouches(const Context& context, const Wave& wave, const Step& step, Event& event) {
  if (context.touches.empty()) return;
  const bool is_scalar = step.unit == Unit::kScalarMemory;
  const Action action = is_scalar ? Action::kLoad : MemoryOpOf(step.opcode()).action;
  for (const Touch& touch : context.touches) {
    Access access = OneLane(0, is_scalar ? ~LaneMask() : LaneMask::Lane(touch.lane));
    if (touch.space == Space::kScratch) {
      access.place = PlaceInWave(wave.index, kFirstScratchRow + touch.word / wave.size);
      access.lane = touch.word % wave.size;
    } else if (touch.space == Space::kBuffer || touch.space == Space::kLds) {
      access.place = PlaceInMemory(touch.Key() >> 32, touch.word);
    } else {
      continue;
    }
    if (action != Action::kStore) event.reads.push_back(access);
    if (action >= Action::kStore) event.writes.push_back(access);
  }
}

}  // namespace wavediff::oracle::amdgpu
