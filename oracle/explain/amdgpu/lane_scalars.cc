#include "oracle/explain/amdgpu/lane_scalars.h"

#include <algorithm>

#include "oracle/amdgpu/cross_lane.h"

namespace wavediff::oracle::amdgpu {
namespace {

constexpr uint32_t kScc = kScalarRegisters;
constexpr uint32_t kFirstSlot = 1 << 8;

uint32_t SlotOf(const Wave& wave, const Step& step, Registers vgpr) {
  return kFirstSlot + vgpr.first * kMaxWaveSize + SelectedLane(wave, step);
}

auto& Cell(auto& wave, uint32_t number) {
  if (number < kFirstSlot) return wave.sgprs[number];
  return wave.vgprs[(number - kFirstSlot) / kMaxWaveSize][number % kMaxWaveSize];
}

uint32_t Get(const Wave& wave, uint32_t number) {
  return number == kScc ? wave.scc : Cell(wave, number);
}

void Put(Wave& wave, uint32_t number, uint32_t value) {
  if (number == kScc) {
    wave.scc = value != 0;
  } else {
    Cell(wave, number) = value;
  }
}

std::vector<uint32_t> ScalarsIn(const auto& list, bool with_scc) {
  std::vector<uint32_t> numbers;
  for (const Registers registers : list) {
    for (uint32_t i = 0; registers.IsScalar() && i < registers.count; ++i)
      numbers.push_back(registers.first + i);
  }
  if (with_scc) numbers.push_back(kScc);
  return numbers;
}

}  // namespace

std::vector<uint32_t> ScalarResults(const Wave& wave, const Step& step) {
  if (step.opcode() == Opcode::v_writelane_b32) return {SlotOf(wave, step, step.writes[kDstSlot])};
  return ScalarsIn(step.writes, false);
}

Row LaneScalars::View(const Wave& wave, uint32_t number) const {
  if (const auto found = views_.find(number); found != views_.end()) return found->second;
  Row row;
  Fill(row, Get(wave, number));
  return row;
}

// A uniform bool may be held as a mask, of which a branch tests whether any bit is set.
void LaneScalars::ViewCondition(Wave& wave, const Step& step) {
  const auto view = [&](uint32_t number, LaneMask mask) {
    const LaneMask bits = mask & wave.exec();
    if (bits.Any() && bits != wave.exec() && !views_.contains(number))
      ExpandMask(views_[number], bits);
  };
  if (step.Has(Trait::kBranch) && step.Has(Trait::kReadsVcc)) {
    view(Number(Sgpr::kVcc), wave.vcc());
    if (wave.size > 32) view(Number(Sgpr::kVcc) + 1, wave.vcc());
  } else if (step.Has(Trait::kReadsScc) && last_and_) {
    view(kScc, *last_and_);
  }
}

bool LaneScalars::Run(Wave& wave, const Step& step, const Facts& facts, int leader,
                      const StepRunner& run) {
  if (!has_parted_) return run(step), false;
  const auto views = step.Has(Trait::kBranch) ? views_ : decltype(views_)();
  const auto sgprs = wave.sgprs;
  ViewCondition(wave, step);
  const bool took_side = RunViews(wave, step, facts, leader, run);
  if (step.Has(Trait::kBranch)) {
    views_ = views;
    wave.sgprs = sgprs;
  }
  if (step.Has(Trait::kWritesScc)) {
    const std::optional<BitLogic> logic = MaskLogicOf(wave, step);
    const bool tests =
        logic && logic->action == Action::kBitAnd && !logic->negates_b && ReadsExec(step);
    last_and_ = tests ? std::optional(wave.Mask(step.instruction.dst)) : std::nullopt;
  }
  return took_side;
}

bool LaneScalars::RunViews(Wave& wave, const Step& step, const Facts& facts, int leader,
                           const StepRunner& run) {
  std::vector<uint32_t> inputs = ScalarsIn(step.reads, step.Has(Trait::kReadsScc));
  if (step.opcode() == Opcode::v_readlane_b32) {
    // The VGPR may have been put to another use since.
    const uint32_t slot = SlotOf(wave, step, step.reads[0]);
    if (std::ranges::count(View(wave, slot), Get(wave, slot)) != 0) inputs.push_back(slot);
  }
  std::erase_if(inputs, [this](uint32_t number) { return !views_.contains(number); });
  std::vector<uint32_t> outputs = ScalarResults(wave, step);
  if (step.Has(Trait::kWritesScc)) outputs.push_back(kScc);
  if (inputs.empty()) {
    run(step);
    for (const uint32_t number : outputs) views_.erase(number);
    return false;
  }
  // Each lane's bit of a mask comes from its own run, whether it is on or not.
  const bool is_mask_logic = MaskLogicOf(wave, step) && facts.ReadsMask(step);
  const LaneMask lanes = is_mask_logic    ? wave.lanes()
                         : IsMasked(step) ? wave.exec()
                                          : wave.exec() | facts.helpers_left_out();
  const auto like = [&](int lane) {
    LaneMask part = lanes | LaneMask::Lane(lane);
    for (const int other : part) {
      for (const uint32_t number : inputs) {
        if (views_[number][other] != views_[number][lane]) part &= ~LaneMask::Lane(other);
      }
    }
    return part;
  };
  const auto load = [&](int lane) {
    for (const uint32_t number : inputs) Put(wave, number, views_[number][lane]);
  };
  if (step.unit == Unit::kControl || lanes.None()) {
    if (lanes.Any() && !lanes.Has(leader)) leader = lanes.First();
    load(leader);
    run(step);
    for (const uint32_t number : outputs) views_.erase(number);
    return (lanes & ~like(leader)).Any();
  }

  const auto sgprs = wave.sgprs;
  const bool scc = wave.scc;
  const Scoreboard scoreboard = wave.scoreboard;
  const LaneMask exec = wave.exec();
  std::map<uint32_t, Row> results;
  std::map<uint32_t, uint32_t> masks;
  for (LaneMask rest = lanes; rest.Any();) {
    const LaneMask part = like(rest.First());
    const LaneMask owned = rest == lanes ? ~LaneMask() : part;
    rest &= ~part;
    wave.sgprs = sgprs;
    wave.scc = scc;
    wave.scoreboard = scoreboard;
    load(part.First());
    if (IsMasked(step)) SetExec(wave, exec & part);
    run(step);
    for (const Registers written : step.writes) {
      if (!written.IsScalar() ||
          (!IsMasked(step) && !is_mask_logic && !written.Overlaps(kExecRegisters)))
        continue;
      for (uint32_t i = 0; i < written.count; ++i) {
        const auto bits = static_cast<uint32_t>(owned.bits() >> (32 * i));
        uint32_t& mask = masks[written.first + i];
        mask = (mask & ~bits) | (wave.sgprs[written.first + i] & bits);
      }
    }
    for (const uint32_t number : outputs) {
      for (const int lane : owned) results[number][lane] = Get(wave, number);
    }
  }
  if (IsMasked(step)) SetExec(wave, exec);
  for (const auto& [number, row] : results) views_[number] = row;
  for (const auto& [number, mask] : masks) {
    wave.sgprs[number] = mask;
    views_.erase(number);
  }
  if (is_mask_logic) {
    wave.scc = wave.Mask(step.Has(Trait::kWritesExec) ? Sgpr::kExec : step.instruction.dst).Any();
    views_.erase(kScc);
  }
  return false;
}

}  // namespace wavediff::oracle::amdgpu
