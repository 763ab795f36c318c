#include "oracle/explain/amdgpu/evidence.h"

#include <fmt/format.h>

namespace wavediff::oracle::amdgpu {
namespace {

constexpr int kIndexBits = 24;
constexpr uint32_t kIndexMask = (1 << kIndexBits) - 1;
constexpr size_t kMostEvidence = 1 << 18;

// How seldom correct code shows a sign.
enum Weight : uint8_t { kCommon = 2, kUnusual = 4, kRare = 6, kDamning = 8 };

// What exec lacked or had too much of.
enum class Needs : uint8_t { kNothing, kWholeQuads, kTheLane, kNotTheLane };

struct Meaning {
  Suspect suspect;
  Weight weight;
  Needs needs;
  std::string_view rule;
  std::string_view text;  // {0} is the lane, {1} the culprit and {2} the witness.
};

Meaning MeaningOf(Sign sign) {
  using enum Needs;
  using enum Suspect;
  switch (sign) {
    case Sign::kExactOperand:
      return {kWqm, kRare, kWholeQuads, "operand-in-exact-mode",
              "lane {0} is a helper, and was off when {1} ran"};
    case Sign::kExactCopy:
      return {kWqm, kRare, kWholeQuads, "copy-in-exact-mode",
              "lane {0} is a helper, and was off when the copy {1} ran"};
    case Sign::kExactPartOutput:
      return {kWqm, kRare, kWholeQuads, "part-output-in-exact-mode",
              "lane {0} is a helper, and was off when {1} made a value for the next shader part"};
    case Sign::kExactSpill:
      return {kWqm, kDamning, kWholeQuads, "spill-in-exact-mode",
              "lane {0} is a helper, and was off when {1} spilled or reloaded its value"};
    case Sign::kRestoreLeavesWqm:
      return {
          kWqm, kDamning, kWholeQuads, "restore-leaves-whole-quad-mode",
          "{1} brings back a mask from exact mode, so lane {0}, a helper, was off when {2} ran"};
    case Sign::kRestoreEntersWqm:
      return {kWqm, kDamning, kNotTheLane, "restore-enters-whole-quad-mode",
              "{1} brings back a mask from whole quad mode, so lane {0}, a helper, was on when {2} "
              "ran"};
    case Sign::kExactFirstLane:
      return {kWqm, kDamning, kWholeQuads, "first-lane-is-stale-helper",
              "{2} reads lane {0}, a helper, which was off when {1} ran"};
    case Sign::kExactBranch:
      return {kWqm, kDamning, kWholeQuads, "branch-on-stale-helper",
              "{2} decides for the whole wave by lane {0}, a helper, which was off when {1} ran"};
    case Sign::kExactQuadOperation:
      return {kWqm, kRare, kWholeQuads, "quad-operation-in-exact-mode",
              "lane {0} is a helper, and was off when {1} read it"};
    case Sign::kSplitQuad:
      return {kWqm, kRare, kWholeQuads, "derivative-in-divergent-flow",
              "a branch had turned lane {0} off when {1} read it for the rest of its quad"};
    case Sign::kPartOfDeadQuad:
      return {kWqm, kRare, kWholeQuads, "part-of-dead-quad",
              "lane {0} had been turned off with its dead quad when {1} read it for the rest"};
    case Sign::kNeighbourElsewhere:
      return {kWqm, kCommon, kWholeQuads, "derivative-in-divergent-flow",
              "lane {0} is a helper, and was off when {1} made the coordinates for {2}"};
    case Sign::kSourceLaneOff:
      return {kWqm, kCommon, kTheLane, "source-lane-off", "lane {0} was off when {1} read it"};
    case Sign::kHelperStores:
      return {kWqm, kDamning, kNotTheLane, "helper-stores",
              "lane {0} is a helper, and was on when {1} ran"};
    case Sign::kHelperExports:
      return {kWqm, kDamning, kNotTheLane, "export-in-whole-quad-mode",
              "lane {0} has been killed, and was on when {1} ran"};
    case Sign::kInactiveLaneKilled:
      return {kWqm, kDamning, kNothing, "inactive-lane-killed",
              "lane {0} was off when {1} took it out of the live mask"};
    case Sign::kKilledLaneRestored:
      return {kWqm, kRare, kNothing, "killed-lane-restored",
              "lane {0} had been killed when {1} turned it on again"};
    case Sign::kOldHelperQuery:
      return {kWqm, kCommon, kNothing, "helper-query-before-demote",
              "lane {0} is demoted, but {1} uses a live mask from before that"};
    case Sign::kWholeWaveWrite:
      return {kWqm, kDamning, kNotTheLane, "whole-wave-write-reaches-inactive-lane",
              "lane {0} was on only for whole-wave mode when {1} overwrote what {2} reads"};
    case Sign::kOneLaneValue:
      return {kUniformLoad, kCommon, kNothing, "one-lane-taken-for-all",
              "{1} gives every lane the first one's value, but lane {0} has another"};
    case Sign::kOneLaneAddress:
      return {kUniformLoad, kRare, kNothing, "divergent-address-taken-for-uniform",
              "{1} gives {2} the first lane's address, but lane {0} has another"};
    case Sign::kOneLaneDescriptor:
      return {kUniformLoad, kDamning, kNothing, "divergent-descriptor-without-waterfall",
              "{1} picks the first lane's descriptor for {2}, but lane {0} wants another"};
    case Sign::kScalarAfterLoop:
      return {kUniformLoad, kRare, kTheLane, "scalar-rewritten-after-loop-exit",
              "lane {0} had left the loop when {1} last rewrote the scalar that {2} reads"};
    case Sign::kScalarAfterJoin:
      return {kUniformLoad, kUnusual, kTheLane, "scalar-from-other-branch",
              "lane {0} was off when {1} rewrote the scalar that {2} reads"};
    case Sign::kScalarLoadOfStore:
      return {kUniformLoad, kDamning, kNothing, "scalar-load-after-store",
              "{2} reads a word that {1} stored, and the scalar cache does not see vector stores"};
    case Sign::kScalarLoadOfVariable:
      return {kUniformLoad, kUnusual, kNothing, "scalar-load-after-store",
              "{1} reads through the scalar cache a word that the shader also stores to"};
    case Sign::kScalarLoadUnread:
      return {kUniformLoad, kUnusual, kNothing, "scalar-load-from-wrong-offset",
              "{1} loads bytes that the shader never reads"};
    case Sign::kScalarOffsetUnits:
      return {kUniformLoad, kUnusual, kNothing, "scalar-load-from-wrong-offset",
              "{1} loads bytes that the shader never reads; it does read those that the offset "
              "would name if bytes and dwords were swapped"};
    case Sign::kScalarOffsetOverflow:
      return {kUniformLoad, kUnusual, kNothing, "scalar-offset-too-large-for-field",
              "{1} loads bytes that the shader never reads; it does read those that the offset "
              "would name if its field had more bits"};
    case Sign::kMaskOfLastIteration:
      return {kControlFlow, kRare, kTheLane, "mask-from-last-iteration",
              "lane {0} had left the loop when {1} last made the mask that {2} reads"};
    case Sign::kMaskChangedAfterExit:
      return {kControlFlow, kRare, kTheLane, "mask-from-last-iteration",
              "lane {0} had left the loop when {1} changed its bit of a mask"};
    case Sign::kMaskBitUnset:
      return {kControlFlow, kUnusual, kTheLane, "mask-from-other-branch",
              "lane {0} was off when {1} made the mask that {2} reads"};
    case Sign::kMaskBitSet:
      return {kControlFlow, kDamning, kTheLane, "mask-keeps-inactive-lanes",
              "lane {0} was off when {1} ran, yet has its bit set in the mask that {2} reads"};
    case Sign::kKillMaskBitSet:
      return {
          kControlFlow, kDamning, kTheLane, "mask-keeps-inactive-lanes",
          "lane {0} was off when {1} ran, yet has its bit set in the mask of lanes that {2} kills"};
    case Sign::kSccClobbered:
      return {kControlFlow, kDamning, kNothing, "scc-clobbered",
              "{1} overwrote SCC between a compare and {2}"};
    case Sign::kCopyBeforeRestore:
      return {kControlFlow, kRare, kTheLane, "copy-before-exec-restore",
              "lane {0} was still off when {1} ran, just before exec was restored"};
    case Sign::kReloadMissesLane:
      return {kControlFlow, kRare, kTheLane, "reload-misses-lane",
              "lane {0} was off when {1} reloaded what {2} reads"};
    case Sign::kNoLanesOn:
      return {kControlFlow, kDamning, kNothing, "no-lanes-on",
              "{1} left no lane on, and nothing skipped {2}, which needs one"};
    case Sign::kNoLanesAfterKill:
      return {kControlFlow, kDamning, kNothing, "no-lanes-after-kill",
              "after a kill, {1} left no lane on, and nothing skipped {2}, which needs one"};
    case Sign::kNoLanesInExactMode:
      return {kWqm, kDamning, kNothing, "no-lanes-in-exact-mode",
              "only helpers were on before {1}, and nothing skipped {2}, which needs a lane"};
    case Sign::kOutputModifierIgnored:
      return {kOther, kDamning, kNothing, "output-modifier-ignored",
              "denormals were on when {1} ran, so the chip ignored its output modifier"};
    case Sign::kWrongPrimitiveMask:
      return {kOther, kDamning, kNothing, "interpolation-with-wrong-m0",
              "m0 did not hold the primitive mask when {1} ran"};
  }
  return {};
}

LaneMask NeededExec(Needs needs, LaneMask exec, int lane) {
  switch (needs) {
    case Needs::kNothing: break;
    case Needs::kWholeQuads: return (exec | LaneMask::Lane(lane)).WholeQuads();
    case Needs::kTheLane: return exec | LaneMask::Lane(lane);
    case Needs::kNotTheLane: return exec & ~LaneMask::Lane(lane);
  }
  return {};
}

}  // namespace

Blame Weakened(Blame blame) {
  const auto bits = static_cast<uint32_t>(blame);
  return bits >> kIndexBits > 1 ? static_cast<Blame>(bits - (1 << kIndexBits)) : blame;
}

Blame Casebook::Add(const Evidence& evidence) {
  if (const auto known = known_.find(evidence); known != known_.end()) return known->second;
  if (all_.size() >= kMostEvidence) return Blame::kNone;
  // What has crossed to a neighbour must win over what it came from.
  const uint32_t weight =
      MeaningOf(evidence.sign).weight + (evidence.through_quad_neighbour ? 1 : 0);
  const auto blame = static_cast<Blame>(weight << kIndexBits | (kIndexMask - all_.size()));
  all_.push_back(evidence);
  known_.emplace(evidence, blame);
  return blame;
}

uint32_t Casebook::IndexOf(Blame blame) { return ~static_cast<uint32_t>(blame) & kIndexMask; }

const Evidence& Casebook::operator[](Blame blame) const { return all_[IndexOf(blame)]; }

Clue Casebook::Describe(const Code& code, uint32_t index) const {
  const Evidence& evidence = all_[index];
  const Meaning meaning = MeaningOf(evidence.sign);
  const LaneMask exec(evidence.exec);
  return {.suspect = meaning.suspect,
          .rule = std::string(meaning.rule),
          .through_quad_neighbour = evidence.through_quad_neighbour,
          .address = code.steps()[evidence.culprit].address,
          .text = fmt::format(fmt::runtime(meaning.text), evidence.lane,
                              code.Quote(evidence.culprit), code.Quote(evidence.witness)),
          .exec = exec,
          .needed = NeededExec(meaning.needs, exec, evidence.lane)};
}

}  // namespace wavediff::oracle::amdgpu
