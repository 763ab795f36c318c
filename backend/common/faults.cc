#include "backend/common/faults.h"

#include <algorithm>
#include <iterator>

namespace wavediff::backend {
namespace {

bool Gcn(const isa::Chip& chip) { return chip.family == isa::Family::kGcn; }
bool R600(const isa::Chip& chip) { return chip.family == isa::Family::kR600; }
bool HasCounter(const isa::Chip& chip, std::string_view counter) {
  return std::ranges::count(chip.wait_fields, counter, &isa::WaitField::counter) != 0;
}
bool CountsStores(const isa::Chip& chip) {
  return HasCounter(chip, "vscnt") || HasCounter(chip, "storecnt");
}
bool CountsSamples(const isa::Chip& chip) { return HasCounter(chip, "samplecnt"); }
bool HasWave32(const isa::Chip& chip) { return isa::Target{&chip, 32}.Exists(); }
bool PermutesHalves(const isa::Chip& chip) {
  return chip.has_ds_permute && chip.permute_lanes < std::ranges::max(chip.wave_sizes);
}
bool HasHazards(const isa::Chip& chip) {
  return chip.needs_wait_states || chip.has_parameter_loads;
}
// The chips that lost the vccz operand also gave null's number to M0.
bool MovedNull(const isa::Chip& chip) { return chip.has_null_sgpr && !chip.has_vccz_operand; }
template <bool isa::Chip::* kFeature>
bool With(const isa::Chip& chip) {
  return chip.*kFeature;
}
constexpr auto kLoadsParameters = With<&isa::Chip::has_parameter_loads>;

constexpr FaultInfo kFaults[] = {
    {Fault::kWqmOperandsExact, "wqm-operands-exact", "wqm", Gcn,
     "Some of the instructions that feed a derivative run without helper lanes"},
    {Fault::kStoreInWqm, "store-in-wqm", "wqm", Gcn, "One kind of store runs with helper lanes on"},
    {Fault::kExportInWqm, "export-in-wqm", "wqm", Gcn, "Demoted lanes are still on at the export"},
    {Fault::kPrologNoWqm, "prolog-no-wqm", "wqm", Gcn,
     "The prolog skips helper lanes though the main part differentiates its results"},
    {Fault::kPhiCopyInExact, "phi-copy-in-exact", "wqm", Gcn,
     "The moves for a phi skip helper lanes that a derivative needs"},
    {Fault::kKillMaskXor, "kill-mask-xor", "wqm", Gcn,
     "The kill mask is an XOR with exec, which also kills lanes outside the branch"},
    {Fault::kSampleSunkIntoBranch, "sample-sunk-into-branch", "wqm", Gcn,
     "A sample moves down to its only use, inside a divergent branch"},
    {Fault::kReadfirstlaneSourceNotWqm, "readfirstlane-source-not-wqm", "wqm", Gcn,
     "v_readfirstlane picks a helper lane that never computed the value"},
    {Fault::kHelperQueryCse, "helper-query-cse", "wqm", Gcn,
     "A helper query after a demote reuses the answer from before it"},
    {Fault::kWwmCopyCoalesced, "wwm-copy-coalesced", "wqm", Gcn,
     "The result of whole-wave code shares a register with its copy"},
    {Fault::kParamLoadOverLiveValue, "param-load-over-live-value", "wqm", kLoadsParameters,
     "A parameter load in a branch overwrites a value that other lanes of the quad still need"},
    {Fault::kFlatInputFromInactiveLane, "flat-input-from-inactive-lane", "wqm", kLoadsParameters,
     "A flat input is broadcast from a lane that may be off"},
    {Fault::kParamCopiedInExact, "param-copied-in-exact", "wqm", kLoadsParameters,
     "A loaded parameter is copied while part of its quad is off"},
    {Fault::kWaitOffByOne, "wait-off-by-one", "waitcnt", Gcn,
     "A wait lets one more load stay in flight than is safe"},
    {Fault::kSmemWaitInOrder, "smem-wait-in-order", "waitcnt", Gcn,
     "Waits assume that scalar loads finish in order"},
    {Fault::kPartEndNoWait, "part-end-no-wait", "waitcnt", Gcn,
     "A shader part falls into the next one with loads in flight"},
    {Fault::kWaitLostAtJoin, "wait-lost-at-join", "waitcnt", Gcn,
     "A join forgets the loads in flight on all paths but one"},
    {Fault::kWaitLostOnBackEdge, "wait-lost-on-back-edge", "waitcnt", Gcn,
     "Loads in flight at the bottom of a loop are forgotten at its top"},
    {Fault::kScalarLoadWaw, "scalar-load-waw", "waitcnt", Gcn,
     "An SGPR is written while a scalar load into it is in flight"},
    {Fault::kExportSourceOverwritten, "export-source-overwritten", "waitcnt", Gcn,
     "A register that was exported twice is reused after the first export only"},
    {Fault::kStoreDataNoExpcnt, "store-data-no-expcnt", "waitcnt",
     With<&isa::Chip::store_data_uses_expcnt>,
     "The data registers of a store are reused before the store has read them"},
    {Fault::kBarrierNoWait, "barrier-no-wait", "waitcnt", Gcn,
     "A wave reaches a barrier with a write to shared memory in flight"},
    {Fault::kBarrierNoReadWait, "barrier-no-read-wait", "waitcnt", Gcn,
     "A barrier waits for writes to shared memory, but not for reads"},
    {Fault::kCoherentLoadCached, "coherent-load-cached", "waitcnt", Gcn,
     "A coherent buffer is read through the vector cache"},
    {Fault::kStoreCountedAsLoad, "store-counted-as-load", "waitcnt", CountsStores,
     "A wait for a load counts a younger store, which is on another counter"},
    {Fault::kBarrierWithoutStoreWait, "barrier-without-store-wait", "waitcnt", CountsStores,
     "A wave reaches a barrier with buffer stores in flight"},
    {Fault::kSampleWaitedAsLoad, "sample-waited-as-load", "waitcnt", CountsSamples,
     "One kind of sample is waited for on the counter of loads"},
    {Fault::kLoadOverPendingLoad, "load-over-pending-load", "waitcnt",
     With<&isa::Chip::loads_write_out_of_order>, "A load goes into the VGPR of a load in flight"},
    {Fault::kOtherLanesSkipWait, "other-lanes-skip-wait", "waitcnt",
     With<&isa::Chip::loads_own_all_lanes>,
     "One arm uses a VGPR while the other arm's load into it is in flight"},
    {Fault::kInterpWaitOffByOne, "interp-wait-off-by-one", "waitcnt", kLoadsParameters,
     "An interpolation lets one more parameter load stay in flight than is safe"},
    {Fault::kDeallocWithScratchStore, "dealloc-with-scratch-store", "waitcnt",
     With<&isa::Chip::can_free_vgprs>,
     "A wave frees its VGPRs and scratch with a scratch store in flight"},
    {Fault::kDivergentLoadAsUniform, "divergent-load-as-uniform", "uniform-load", Gcn,
     "One kind of per-lane value counts as uniform, so a load through it is scalar"},
    {Fault::kLoopExitUniform, "loop-exit-uniform", "uniform-load", Gcn,
     "A value stays scalar after a loop that lanes leave at different times"},
    {Fault::kJoinPhiUniform, "join-phi-uniform", "uniform-load", Gcn,
     "A phi of scalars stays scalar where divergent paths meet"},
    {Fault::kScalarLoadAfterStore, "scalar-load-after-store", "uniform-load", Gcn,
     "A buffer that the shader writes is read with scalar loads"},
    {Fault::kSmemOffsetUnits, "smem-offset-units", "uniform-load", Gcn,
     "A scalar load's offset is encoded in the wrong unit"},
    {Fault::kSmemOffsetOverflow, "smem-offset-overflow", "uniform-load", Gcn,
     "A scalar load's offset is cut to the width of its field"},
    {Fault::kWaterfallSkipped, "waterfall-skipped", "uniform-load", Gcn,
     "Every lane uses the first lane's descriptor despite nonuniformEXT"},
    {Fault::kNullOffsetIsM0, "null-offset-is-m0", "uniform-load", MovedNull,
     "One kind of scalar load has M0 where it should have no offset"},
    {Fault::kWaterfallClobbersScc, "waterfall-clobbers-scc", "control-flow", Gcn,
     "A waterfall loop overwrites an SCC value that is still needed"},
    {Fault::kBreakMaskFromInnerLoop, "break-mask-from-inner-loop", "control-flow", Gcn,
     "An outer loop's exit uses a mask from the inner loop's last iteration only"},
    {Fault::kNegatedMaskKeepsInactive, "negated-mask-keeps-inactive", "control-flow", Gcn,
     "A negated lane mask keeps the bits of lanes that are off"},
    {Fault::kSpillBeforeExecRestore, "spill-before-exec-restore", "control-flow", Gcn,
     "A spill or copy at the top of a block runs under the old exec mask"},
    {Fault::kWave32MaskAsPair, "wave32-mask-as-pair", "control-flow", HasWave32,
     "One kind of mask is written with a 64-bit operation in a wave of 32 lanes"},
    {Fault::kCmpxResultFromVcc, "cmpx-result-from-vcc", "control-flow",
     With<&isa::Chip::cmpx_writes_only_exec>,
     "The result of v_cmpx is read from vcc, which it does not write"},
    {Fault::kSmemNoWaitStates, "smem-no-wait-states", "hazard",
     With<&isa::Chip::smem_reads_sgprs_early>,
     "A scalar load follows a vector write of its address too closely"},
    {Fault::kHazardAcrossBlocks, "hazard-across-blocks", "hazard", HasHazards,
     "The search for hazards stops at the top of a block"},
    {Fault::kStaleVccz, "stale-vccz", "hazard", With<&isa::Chip::smem_corrupts_vccz>,
     "A branch trusts vccz although a scalar load may have corrupted it"},
    {Fault::kTransResultTooEarly, "trans-result-too-early", "hazard",
     With<&isa::Chip::has_transcendental_use_hazard>,
     "Scalar instructions count towards the distance from a transcendental to its use"},
    {Fault::kMaskRewrittenByCompare, "mask-rewritten-by-compare", "hazard",
     With<&isa::Chip::has_mask_write_hazard>,
     "A lane mask that was just read is guarded against scalar writes only"},
    {Fault::kSgprHazardIgnoresPair, "sgpr-hazard-ignores-pair", "hazard",
     With<&isa::Chip::has_sgpr_read_hazard>,
     "A vector read of an SGPR does not mark the other one of its pair"},
    {Fault::kParamLoadOvertakesValu, "param-load-overtakes-valu", "hazard", kLoadsParameters,
     "A parameter load waits for earlier writes of its VGPR, but not for reads"},
    {Fault::kHazardOpenAtPartEnd, "hazard-open-at-part-end", "hazard", kLoadsParameters,
     "A shader part ends with a hazard that the next one completes"},
    {Fault::kConstantBusOverflow, "constant-bus-overflow", "other", Gcn,
     "A vector instruction reads two different scalar values"},
    {Fault::kAbsLostInNegatedMul, "abs-lost-in-negated-mul", "other", Gcn,
     "Folding -abs(a * b) into the multiply drops the abs"},
    {Fault::kPreciseFused, "precise-fused", "other", Gcn,
     "A product and a sum become one fused multiply-add despite `precise`"},
    {Fault::kIntegerGatherUnshifted, "integer-gather-unshifted", "other",
     With<&isa::Chip::integer_gather_is_shifted>,
     "A gather of integers is not moved back by the half texel that the chip adds"},
    {Fault::kShuffleWithinHalves, "shuffle-within-halves", "other", PermutesHalves,
     "A shuffle is one permute, which cannot cross the halves of a wave of 64 lanes"},
    {Fault::kVopdDependentPair, "vopd-dependent-pair", "other", With<&isa::Chip::has_vopd>,
     "Two operations are issued together though the second reads the first's result"},
    {Fault::kHighHalfLeftDirty, "high-half-left-dirty", "other", Gcn,
     "A sum of 8 or 16 bits keeps its carry in the bits above"},
    {Fault::kNarrowShiftUnextended, "narrow-shift-unextended", "other", Gcn,
     "An integer of 8 or 16 bits is shifted right without its sign"},
    {Fault::kCarryLost, "carry-lost", "other", Gcn,
     "A sum of 64 bits loses the carry between its words"},
    {Fault::kLowWordComparedSigned, "low-word-compared-signed", "other", Gcn,
     "A signed comparison of 64 bits takes the low words as signed too"},
    {Fault::kWideShiftByWholeWord, "wide-shift-by-whole-word", "other", Gcn,
     "A shift of 64 bits by exactly 32 is taken for a short one"},
    {Fault::kNarrowStoreTooWide, "narrow-store-too-wide", "other", Gcn,
     "A store of 8 bits writes 16"},
    {Fault::kImageStoreInWqm, "image-store-in-wqm", "wqm", Gcn,
     "A store to an image runs with helper lanes on"},
    {Fault::kLayerNotDeclared, "layer-not-declared", "other", Gcn,
     "A lookup in an array of textures is encoded as one in a single texture"},
    {Fault::kDot4SlotModifier, "dot4-slot-modifier", "other", R600,
     "A DOT4 slot takes negate and abs from the slot beside it"},
    {Fault::kDot4WriteMask, "dot4-write-mask", "other", R600,
     "A second slot of DOT4 writes the sum to a register"},
    {Fault::kDot4WrongOpcode, "dot4-wrong-opcode", "other", R600,
     "DOT4 is encoded with the number that it has on other chips"},
    {Fault::kCubeLosesLod, "cube-loses-lod", "other", R600,
     "A cube sample loses its level or bias"},
    {Fault::kBundleSplit, "bundle-split", "other", R600,
     "Slots that exchange values are issued in separate bundles"},
    {Fault::kBankSwizzleUnchecked, "bank-swizzle-unchecked", "other", R600,
     "A bundle is formed though no bank swizzle fits its reads"},
    {Fault::kStackTooSmall, "stack-too-small", "control-flow", R600,
     "The declared control-flow stack is one element short"},
    {Fault::kFetchSunkBelowBranch, "fetch-sunk-below-branch", "control-flow", R600,
     "A fetch that all lanes need runs after a branch has turned some off"},
    {Fault::kFetchValidPixelsOnly, "fetch-valid-pixels-only", "wqm", R600,
     "A fetch skips helper lanes though a gradient needs its result"},
};
static_assert(std::size(kFaults) == kFaultCount);

}  // namespace

std::span<const FaultInfo> AllFaults() { return kFaults; }

const FaultInfo* FindFault(std::string_view name) {
  for (const FaultInfo& info : kFaults) {
    if (info.name == name) return &info;
  }
  return nullptr;
}

}  // namespace wavediff::backend
