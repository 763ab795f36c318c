// Pairs the runs of a probed instruction with the runs of its source, lane by lane. Whole masks are
// not paired, because a waterfall loop splits one run into several.
#include <fmt/format.h>

#include <map>
#include <tuple>

#include "oracle/compare/mismatch.h"
#include "oracle/compare/words.h"

namespace wavediff::oracle {
namespace {

struct SideEffectRuns {
  uint32_t line = 0;
  isa::ByteOffset address{};
  std::vector<LaneMask> expected;
  std::vector<const ActualSideEffect*> actual;
  PerLane<int> surplus = {};  // The machine's runs less the reference's.
};

// The first run at which the two sides differ in `lane`.
Mismatch DescribeSideEffect(const SideEffectRuns& runs, const ExpectedWave& expected, uint32_t wave,
                            int lane) {
  size_t run = 0;
  const auto exec = [&] { return run < runs.actual.size() ? runs.actual[run]->exec : LaneMask(); };
  const auto needed = [&] { return run < runs.expected.size() ? runs.expected[run] : LaneMask(); };
  const bool extra = runs.surplus[lane] > 0;
  while (exec().Has(lane) != extra || needed().Has(lane) == extra) ++run;

  const LaneMask others = (exec() ^ needed()) & ~expected.undecided & ~LaneMask::FirstN(lane);
  Mismatch mismatch = MaskMismatch(wave, others, exec(), needed());
  mismatch.line = runs.line;
  mismatch.address = runs.address;
  const std::string_view state = WhyNotLive(expected, lane);
  if (!extra) {
    mismatch.rule = "lane-skipped-side-effect";
    mismatch.text = fmt::format("lane {} must run this store or atomic, and did not", lane);
  } else if (state == "a helper" || state == "demoted") {
    mismatch.rule = "lane-ran-side-effect";
    mismatch.text = fmt::format("lane {} is {}, and ran this store or atomic", lane, state);
  } else {
    mismatch.rule = "lane-ran-side-effect";
    mismatch.text = fmt::format("lane {} must not run this store or atomic, and did", lane);
  }
  return mismatch;
}

struct DerivativeRuns {
  std::vector<const ActualDerivative*> actual;
  PerLane<uint32_t> next = {};  // Each lane's place in `actual`.
  // Once a derivative has been undefined in a quad, a compiler may have run it for more lanes.
  LaneMask out_of_step;
};

auto KeyOf(const auto& derivative) {
  return std::tuple(derivative.site, derivative.axis, derivative.component);
}

std::string DerivativeName(const Sides& sides, const ExpectedDerivative& derivative) {
  const char axis = derivative.axis == isa::Axis::kX ? 'x' : 'y';
  const shader::Instruction& source = sides.module.instructions()[derivative.site.instruction];
  const bool is_explicit = source.op >= spv::Op::OpDPdx && source.op <= spv::Op::OpFwidthCoarse;
  if (!is_explicit) return fmt::format("d({})/d{}", "uv"[derivative.component % 2], axis);
  if (sides.module.type(source.type).words == 1) return fmt::format("d/d{}", axis);
  return fmt::format("d(.{})/d{}", "xyzw"[derivative.component % 4], axis);
}

Mismatch DescribeDerivative(const Sides& sides, const ExpectedDerivative& expected,
                            const ActualDerivative& actual, LaneMask lanes, uint32_t wave) {
  const LaneMask wrong = WrongLanes(expected.values, actual.values, lanes);
  const int lane = wrong.First();
  const ExpectedWord& word = expected.values[lane];
  return {.verdict = Verdict::kDerivativeMismatch,
          .rule = "wrong-value",
          .text = fmt::format("{} in quad {}: expected {}, got {}", DerivativeName(sides, expected),
                              lane / shader::kQuadSize, ExpectedText(word),
                              ActualText(word, actual.values[lane])),
          .line = expected.line,
          .address = actual.address,
          .wave = wave,
          .wrong = wrong,
          .in_divergent_derivative = expected.in_divergent_flow,
          .lanes = ValuesByLane(expected.values, actual.values, lanes)};
}

}  // namespace

std::optional<Mismatch> FindSideEffectMismatch(const Sides& sides, uint32_t wave) {
  const ExpectedWave& expected = sides.expected.waves[wave];
  const ActualWave& actual = sides.actual.waves[wave];
  if (!expected.events_complete || !actual.events_complete) return std::nullopt;

  std::map<isa::Site, SideEffectRuns> sites;
  std::vector<const SideEffectRuns*> in_code_order;
  for (const isa::Probe& probe : sides.program.probes) {
    if (probe.kind != isa::ProbeKind::kSideEffect) continue;
    SideEffectRuns& runs = sites[probe.site];
    runs.line = sides.module.instructions()[probe.site.instruction].line;
    runs.address = probe.address;
    in_code_order.push_back(&runs);
  }
  for (const ExpectedSideEffect& event : expected.side_effects) {
    const auto runs = sites.find(event.site);
    if (runs == sites.end() || event.lanes.None()) continue;
    runs->second.expected.push_back(event.lanes);
    for (const int lane : event.lanes) --runs->second.surplus[lane];
  }
  for (const ActualSideEffect& event : actual.side_effects) {
    if (event.exec.None()) continue;
    SideEffectRuns& runs = sites[event.site];
    runs.actual.push_back(&event);
    for (const int lane : event.exec) ++runs.surplus[lane];
  }
  for (const SideEffectRuns* runs : in_code_order) {
    for (const int lane : ~expected.undecided) {
      if (runs->surplus[lane] != 0) return DescribeSideEffect(*runs, expected, wave, lane);
    }
  }
  return std::nullopt;
}

std::optional<Mismatch> FindDerivativeMismatch(const Sides& sides, uint32_t wave) {
  const ExpectedWave& expected = sides.expected.waves[wave];
  std::map<decltype(KeyOf(ActualDerivative())), DerivativeRuns> sites;
  for (const ActualDerivative& event : sides.actual.waves[wave].derivatives) {
    sites[KeyOf(event)].actual.push_back(&event);
  }
  for (const ExpectedDerivative& event : expected.derivatives) {
    const auto found = sites.find(KeyOf(event));
    if (found == sites.end()) continue;
    DerivativeRuns& runs = found->second;
    for (const int lane : event.lanes & ~expected.undecided & ~runs.out_of_step) {
      uint32_t& next = runs.next[lane];
      while (next < runs.actual.size() && !runs.actual[next]->exec.Has(lane)) ++next;
      // A lane that skipped the instruction has no derivative to compare; what it computes from
      // the stale register shows further on.
      if (next == runs.actual.size()) continue;
      const ActualDerivative& actual = *runs.actual[next++];
      if (event.values[lane].certainty == Certainty::kUndefined) {
        runs.out_of_step |= LaneMask::Lane(lane).WholeQuads();
      } else if (!Allows(event.values[lane], actual.values[lane])) {
        const LaneMask compared =
            event.lanes & actual.exec & ~expected.undecided & ~runs.out_of_step;
        return DescribeDerivative(sides, event, actual, compared | LaneMask::Lane(lane), wave);
      }
    }
  }
  return std::nullopt;
}

}  // namespace wavediff::oracle
