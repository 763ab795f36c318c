#include "backend/common/faults.h"

namespace wavediff::backend {
namespace {

bool Gcn(const isa::Chip& chip) { return chip.family == isa::Family::kGcn; }
bool R600(const isa::Chip& chip) { return chip.family == isa::Family::kR600; }
bool HoldsStoreData(const isa::Chip& chip) { return chip.store_data_uses_expcnt; }
bool ReadsSmemAddressEarly(const isa::Chip& chip) { return chip.smem_reads_sgprs_early; }
bool CorruptsVccz(const isa::Chip& chip) { return chip.smem_corrupts_vccz; }
bool ShiftsIntegerGathers(const isa::Chip& chip) { return chip.integer_gather_is_shifted; }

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
    {Fault::kStoreDataNoExpcnt, "store-data-no-expcnt", "waitcnt", HoldsStoreData,
     "The data registers of a store are reused before the store has read them"},
    {Fault::kBarrierNoWait, "barrier-no-wait", "waitcnt", Gcn,
     "A wave reaches a barrier with a write to shared memory in flight"},
    {Fault::kBarrierNoReadWait, "barrier-no-read-wait", "waitcnt", Gcn,
     "A barrier waits for writes to shared memory, but not for reads"},
    {Fault::kCoherentLoadCached, "coherent-load-cached", "waitcnt", Gcn,
     "A coherent buffer is read through the vector cache"},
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
    {Fault::kWaterfallClobbersScc, "waterfall-clobbers-scc", "control-flow", Gcn,
     "A waterfall loop overwrites an SCC value that is still needed"},
    {Fault::kBreakMaskFromInnerLoop, "break-mask-from-inner-loop", "control-flow", Gcn,
     "An outer loop's exit uses a mask from the inner loop's last iteration only"},
    {Fault::kNegatedMaskKeepsInactive, "negated-mask-keeps-inactive", "control-flow", Gcn,
     "A negated lane mask keeps the bits of lanes that are off"},
    {Fault::kSpillBeforeExecRestore, "spill-before-exec-restore", "control-flow", Gcn,
     "A spill or copy at the top of a block runs under the old exec mask"},
    {Fault::kSmemNoWaitStates, "smem-no-wait-states", "hazard", ReadsSmemAddressEarly,
     "A scalar load follows a vector write of its address too closely"},
    {Fault::kHazardAcrossBlocks, "hazard-across-blocks", "hazard", Gcn,
     "The search for hazards stops at the top of a block"},
    {Fault::kStaleVccz, "stale-vccz", "hazard", CorruptsVccz,
     "A branch trusts vccz although a scalar load may have corrupted it"},
    {Fault::kConstantBusOverflow, "constant-bus-overflow", "other", Gcn,
     "A vector instruction reads two different scalar values"},
    {Fault::kAbsLostInNegatedMul, "abs-lost-in-negated-mul", "other", Gcn,
     "Folding -abs(a * b) into the multiply drops the abs"},
    {Fault::kPreciseFused, "precise-fused", "other", Gcn,
     "A product and a sum become one fused multiply-add despite `precise`"},
    {Fault::kIntegerGatherUnshifted, "integer-gather-unshifted", "other", ShiftsIntegerGathers,
     "A gather of integers is not moved back by the half texel that the chip adds"},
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

}  // namespace

std::span<const FaultInfo> AllFaults() { return kFaults; }

const FaultInfo* FindFault(std::string_view name) {
  for (const FaultInfo& info : kFaults) {
    if (info.name == name) return &info;
  }
  return nullptr;
}

}  // namespace wavediff::backend
