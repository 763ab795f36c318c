// The kinds of evidence: SIGN(name, suspect, weight, what exec needed, rule, text).
// In the text, {0} is the lane, {1} the culprit and {2} the witness.
SIGN(kExactOperand, kWqm, kRare, kWholeQuads, "operand-in-exact-mode",
     "lane {0} is a helper, and was off when {1} ran")
SIGN(kExactCopy, kWqm, kRare, kWholeQuads, "copy-in-exact-mode",
     "lane {0} is a helper, and was off when the copy {1} ran")
SIGN(kExactPartOutput, kWqm, kRare, kWholeQuads, "part-output-in-exact-mode",
     "lane {0} is a helper, and was off when {1} made a value for the next shader part")
SIGN(kExactSpill, kWqm, kDamning, kWholeQuads, "spill-in-exact-mode",
     "lane {0} is a helper, and was off when {1} spilled or reloaded its value")
SIGN(kRestoreLeavesWqm, kWqm, kDamning, kWholeQuads, "restore-leaves-whole-quad-mode",
     "{1} brings back a mask from exact mode, so lane {0}, a helper, was off when {2} ran")
SIGN(kRestoreEntersWqm, kWqm, kDamning, kNotTheLane, "restore-enters-whole-quad-mode",
     "{1} brings back a mask from whole quad mode, so lane {0}, a helper, was on when {2} "
     "ran")
SIGN(kExactFirstLane, kWqm, kDamning, kWholeQuads, "first-lane-is-stale-helper",
     "{2} reads lane {0}, a helper, which was off when {1} ran")
SIGN(kExactBranch, kWqm, kDamning, kWholeQuads, "branch-on-stale-helper",
     "{2} decides for the whole wave by lane {0}, a helper, which was off when {1} ran")
SIGN(kExactQuadOperation, kWqm, kRare, kWholeQuads, "quad-operation-in-exact-mode",
     "lane {0} is a helper, and was off when {1} read it")
SIGN(kSplitQuad, kWqm, kRare, kWholeQuads, "derivative-in-divergent-flow",
     "a branch had turned lane {0} off when {1} read it for the rest of its quad")
SIGN(kPartOfDeadQuad, kWqm, kRare, kWholeQuads, "part-of-dead-quad",
     "lane {0} had been turned off with its dead quad when {1} read it for the rest")
SIGN(kNeighbourElsewhere, kWqm, kCommon, kWholeQuads, "derivative-in-divergent-flow",
     "lane {0} is a helper, and was off when {1} made the coordinates for {2}")
SIGN(kSourceLaneOff, kWqm, kCommon, kTheLane, "source-lane-off",
     "lane {0} was off when {1} read it")
SIGN(kHelperStores, kWqm, kDamning, kNotTheLane, "helper-stores",
     "lane {0} is a helper, and was on when {1} ran")
SIGN(kHelperExports, kWqm, kDamning, kNotTheLane, "export-in-whole-quad-mode",
     "lane {0} has been killed, and was on when {1} ran")
SIGN(kInactiveLaneKilled, kWqm, kDamning, kNothing, "inactive-lane-killed",
     "lane {0} was off when {1} took it out of the live mask")
SIGN(kKilledLaneRestored, kWqm, kRare, kNothing, "killed-lane-restored",
     "lane {0} had been killed when {1} turned it on again")
SIGN(kOldHelperQuery, kWqm, kCommon, kNothing, "helper-query-before-demote",
     "lane {0} is demoted, but {1} uses a live mask from before that")
SIGN(kWholeWaveWrite, kWqm, kDamning, kNotTheLane, "whole-wave-write-reaches-inactive-lane",
     "lane {0} was on only for whole-wave mode when {1} overwrote what {2} reads")
SIGN(kOneLaneValue, kUniformLoad, kCommon, kNothing, "one-lane-taken-for-all",
     "{1} gives every lane the first one's value, but lane {0} has another")
SIGN(kOneLaneAddress, kUniformLoad, kRare, kNothing, "divergent-address-taken-for-uniform",
     "{1} gives {2} the first lane's address, but lane {0} has another")
SIGN(kOneLaneDescriptor, kUniformLoad, kDamning, kNothing, "divergent-descriptor-without-waterfall",
     "{1} picks the first lane's descriptor for {2}, but lane {0} wants another")
SIGN(kScalarAfterLoop, kUniformLoad, kRare, kTheLane, "scalar-rewritten-after-loop-exit",
     "lane {0} had left the loop when {1} last rewrote the scalar that {2} reads")
SIGN(kScalarAfterJoin, kUniformLoad, kUnusual, kTheLane, "scalar-from-other-branch",
     "lane {0} was off when {1} rewrote the scalar that {2} reads")
SIGN(kScalarLoadOfStore, kUniformLoad, kDamning, kNothing, "scalar-load-after-store",
     "{2} reads a word that {1} stored, and the scalar cache does not see vector stores")
SIGN(kScalarLoadOfVariable, kUniformLoad, kUnusual, kNothing, "scalar-load-after-store",
     "{1} reads through the scalar cache a word that the shader also stores to")
SIGN(kScalarLoadUnread, kUniformLoad, kUnusual, kNothing, "scalar-load-from-wrong-offset",
     "{1} loads bytes that the shader never reads")
SIGN(kScalarOffsetUnits, kUniformLoad, kUnusual, kNothing, "scalar-load-from-wrong-offset",
     "{1} loads bytes that the shader never reads; it does read those that the offset "
     "would name if bytes and dwords were swapped")
SIGN(kScalarOffsetOverflow, kUniformLoad, kUnusual, kNothing, "scalar-offset-too-large-for-field",
     "{1} loads bytes that the shader never reads; it does read those that the offset "
     "would name if its field had more bits")
SIGN(kMaskOfLastIteration, kControlFlow, kRare, kTheLane, "mask-from-last-iteration",
     "lane {0} had left the loop when {1} last made the mask that {2} reads")
SIGN(kMaskChangedAfterExit, kControlFlow, kRare, kTheLane, "mask-from-last-iteration",
     "lane {0} had left the loop when {1} changed its bit of a mask")
SIGN(kMaskBitUnset, kControlFlow, kUnusual, kTheLane, "mask-from-other-branch",
     "lane {0} was off when {1} made the mask that {2} reads")
SIGN(kMaskBitSet, kControlFlow, kDamning, kTheLane, "mask-keeps-inactive-lanes",
     "lane {0} was off when {1} ran, yet has its bit set in the mask that {2} reads")
SIGN(kKillMaskBitSet, kControlFlow, kDamning, kTheLane, "mask-keeps-inactive-lanes",
     "lane {0} was off when {1} ran, yet has its bit set in the mask of lanes that {2} kills")
SIGN(kSccClobbered, kControlFlow, kDamning, kNothing, "scc-clobbered",
     "{1} overwrote SCC between a compare and {2}")
SIGN(kCopyBeforeRestore, kControlFlow, kRare, kTheLane, "copy-before-exec-restore",
     "lane {0} was still off when {1} ran, just before exec was restored")
SIGN(kReloadMissesLane, kControlFlow, kRare, kTheLane, "reload-misses-lane",
     "lane {0} was off when {1} reloaded what {2} reads")
SIGN(kNoLanesOn, kControlFlow, kDamning, kNothing, "no-lanes-on",
     "{1} left no lane on, and nothing skipped {2}, which needs one")
SIGN(kNoLanesAfterKill, kControlFlow, kDamning, kNothing, "no-lanes-after-kill",
     "after a kill, {1} left no lane on, and nothing skipped {2}, which needs one")
SIGN(kNoLanesInExactMode, kWqm, kDamning, kNothing, "no-lanes-in-exact-mode",
     "only helpers were on before {1}, and nothing skipped {2}, which needs a lane")
SIGN(kWrongPrimitiveMask, kOther, kDamning, kNothing, "interpolation-with-wrong-m0",
     "m0 did not hold the primitive mask when {1} ran")
SIGN(kOutputModifierIgnored, kOther, kDamning, kNothing, "output-modifier-ignored",
     "denormals were on when {1} ran, so the chip ignored its output modifier")
