// Planted faults. Each switches one decision of one pass to what a real compiler once did wrong.
#pragma once

#include <array>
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
  kParamLoadOverLiveValue,
  kFlatInputFromInactiveLane,
  kParamCopiedInExact,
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
  kStoreCountedAsLoad,
  kBarrierWithoutStoreWait,
  kSampleWaitedAsLoad,
  kLoadOverPendingLoad,
  kOtherLanesSkipWait,
  kInterpWaitOffByOne,
  kDeallocWithScratchStore,
  kDivergentLoadAsUniform,
  kLoopExitUniform,
  kJoinPhiUniform,
  kScalarLoadAfterStore,
  kSmemOffsetUnits,
  kSmemOffsetOverflow,
  kWaterfallSkipped,
  kNullOffsetIsM0,
  kWaterfallClobbersScc,
  kBreakMaskFromInnerLoop,
  kNegatedMaskKeepsInactive,
  kSpillBeforeExecRestore,
  kWave32MaskAsPair,
  kCmpxResultFromVcc,
  kSmemNoWaitStates,
  kHazardAcrossBlocks,
  kStaleVccz,
  kTransResultTooEarly,
  kMaskRewrittenByCompare,
  kSgprHazardIgnoresPair,
  kParamLoadOvertakesValu,
  kHazardOpenAtPartEnd,
  kConstantBusOverflow,
  kAbsLostInNegatedMul,
  kPreciseFused,
  kIntegerGatherUnshifted,
  kShuffleWithinHalves,
  kVopdDependentPair,
  kHighHalfLeftDirty,
  kNarrowShiftUnextended,
  kCarryLost,
  kLowWordComparedSigned,
  kWideShiftByWholeWord,
  kNarrowStoreTooWide,
  kImageStoreInWqm,
  kLayerNotDeclared,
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
inline constexpr size_t kFaultCount = static_cast<size_t>(Fault::kFetchValidPixelsOnly) + 1;

class Faults {
 public:
  constexpr Faults() = default;
  constexpr explicit Faults(Fault fault) { Add(fault); }
  constexpr void Add(Fault fault) { bits_[Number(fault) / 64] |= Bit(fault); }
  constexpr bool Has(Fault fault) const { return (bits_[Number(fault) / 64] & Bit(fault)) != 0; }
  constexpr bool Any() const { return *this != Faults(); }
  constexpr bool operator==(const Faults&) const = default;

 private:
  static constexpr size_t Number(Fault fault) { return static_cast<size_t>(fault); }
  static constexpr uint64_t Bit(Fault fault) { return uint64_t{1} << Number(fault) % 64; }

  std::array<uint64_t, (kFaultCount + 63) / 64> bits_ = {};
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
