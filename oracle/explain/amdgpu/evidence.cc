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
  std::string_view text;
};

const Meaning& MeaningOf(Sign sign) {
  using enum Needs;
  using enum Suspect;
  static constexpr Meaning kMeanings[] = {
#define SIGN(name, ...) {__VA_ARGS__},
#include "oracle/explain/amdgpu/signs.inc"
#undef SIGN
  };
  return kMeanings[static_cast<int>(sign)];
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
  const Meaning& meaning = MeaningOf(evidence.sign);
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
