#include "oracle/compare/mismatch.h"

#include "oracle/compare/words.h"

namespace wavediff::oracle {

// The checks that lie nearer to a cause come first.
std::optional<Mismatch> FindMismatch(const Sides& sides) {
  for (const auto find : {FindDerivativeMismatch, FindSideEffectMismatch, FindHelperStore,
                          FindSurvivorMismatch, FindOutputMismatch}) {
    for (uint32_t wave = 0; wave < sides.expected.waves.size(); ++wave) {
      if (std::optional<Mismatch> mismatch = find(sides, wave)) return mismatch;
    }
  }
  return FindMemoryMismatch(sides);
}

std::string_view WhyNotLive(const ExpectedWave& wave, int lane) {
  if (wave.demoted.Has(lane)) return "demoted";
  if (wave.launched.Has(lane)) return wave.survivors.Has(lane) ? "" : "discarded";
  return wave.launched.WholeQuads().Has(lane) ? "a helper" : "not launched";
}

Mismatch MaskMismatch(uint32_t wave, LaneMask wrong, LaneMask exec, LaneMask needed) {
  Mismatch mismatch{.verdict = Verdict::kExecMaskMismatch,
                    .wave = wave,
                    .wrong = wrong,
                    .exec = exec,
                    .needed = needed,
                    .lanes = std::vector<LaneValues>(shader::kMaxWaveSize)};
  for (const int lane : exec | needed) {
    mismatch.lanes[lane] = {needed.Has(lane) ? "on" : "off", exec.Has(lane) ? "on" : "off"};
  }
  return mismatch;
}

LaneMask WrongLanes(const PerLane<ExpectedWord>& expected, const PerLane<uint32_t>& actual,
                    LaneMask lanes) {
  LaneMask wrong;
  for (const int lane : lanes) {
    if (!Allows(expected[lane], actual[lane])) wrong |= LaneMask::Lane(lane);
  }
  return wrong;
}

std::vector<LaneValues> ValuesByLane(const PerLane<ExpectedWord>& expected,
                                     const PerLane<uint32_t>& actual, LaneMask lanes) {
  std::vector<LaneValues> values(shader::kMaxWaveSize);
  for (const int lane : lanes) {
    values[lane] = {ExpectedText(expected[lane]), ActualText(expected[lane], actual[lane])};
  }
  return values;
}

}  // namespace wavediff::oracle
