#include "oracle/compare/mismatch.h"

#include "oracle/compare/words.h"

namespace wavediff::oracle {

std::optional<Provenance> ProvenanceOf(const std::vector<Provenance>& lanes, int lane) {
  if (static_cast<size_t>(lane) >= lanes.size()) return std::nullopt;
  return lanes[lane];
}

std::string_view WhyNotLive(const ExpectedWave& wave, int lane) {
  if (wave.demoted.Has(lane)) return "demoted";
  if (wave.launched.Has(lane)) return wave.survivors.Has(lane) ? "" : "discarded";
  return wave.launched.WholeQuads().Has(lane) ? "a helper" : "not launched";
}

Mismatch MaskMismatch(uint32_t wave, LaneMask wrong, LaneMask exec, LaneMask needed) {
  Mismatch mismatch{.verdict = Verdict::kExecMaskMismatch,
                    .suspect = Suspect::kControlFlow,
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
