// Planted faults. Each switches one decision of one pass to what a real compiler once did wrong.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "isa/chip.h"

namespace wavediff::backend {

enum class Fault : uint8_t {
  kWqmOperandsExact,
  kStoreInWqm,
  kExportInWqm,
  kPrologNoWqm,
  kPhiCopyInExact,
  kKillMaskXor,
  kSampleSunkIntoBranch,
  kReadfirstlaneSourceNotWqm,
  kHelperQueryCse,
  kWwmCopyCoalesced,
  kWaitOffByOne,
  kSmemWaitInOrder,
  kPartEndNoWait,
  kWaitLostAtJoin,
  kWaitLostOnBackEdge,
  kScalarLoadWaw,
  kExportSourceOverwritten,
  kStoreDataNoExpcnt,
  kBarrierNoWait,
  kBarrierNoReadWait,
  kCoherentLoadCached,
  kDivergentLoadAsUniform,
  kLoopExitUniform,
  kJoinPhiUniform,
  kScalarLoadAfterStore,
  kSmemOffsetUnits,
  kSmemOffsetOverflow,
  kWaterfallSkipped,
  kWaterfallClobbersScc,
  kBreakMaskFromInnerLoop,
  kNegatedMaskKeepsInactive,
  kSpillBeforeExecRestore,
  kSmemNoWaitStates,
  kHazardAcrossBlocks,
  kStaleVccz,
  kConstantBusOverflow,
  kAbsLostInNegatedMul,
  kPreciseFused,
  kIntegerGatherUnshifted,
  kDot4SlotModifier,
  kDot4WriteMask,
  kDot4WrongOpcode,
  kCubeLosesLod,
  kBundleSplit,
  kBankSwizzleUnchecked,
  kStackTooSmall,
  kFetchSunkBelowBranch,
  kFetchValidPixelsOnly,
};

class Faults {
 public:
  constexpr Faults() = default;
  constexpr explicit Faults(Fault fault) { Add(fault); }
  constexpr void Add(Fault fault) { bits_ |= uint64_t{1} << static_cast<int>(fault); }
  constexpr bool Has(Fault fault) const { return ((bits_ >> static_cast<int>(fault)) & 1) != 0; }
  constexpr bool Any() const { return bits_ != 0; }
  constexpr bool operator==(const Faults&) const = default;

 private:
  uint64_t bits_ = 0;
};

struct FaultInfo {
  Fault fault;
  std::string_view name;
  std::string_view suspect;  // What a finding for it should say.
  bool (*affects)(const isa::Chip& chip);
  std::string_view description;
};

std::span<const FaultInfo> AllFaults();

// Null if there is no such fault.
const FaultInfo* FindFault(std::string_view name);

}  // namespace wavediff::backend
