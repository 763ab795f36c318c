// Random shaders that branch on a variable which some lanes never set. Whatever the reference still
// calls defined must come out the same when those lanes are given any value.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/random.h"
#include "tests/oracle/reference/bench.h"

namespace wavediff::oracle {
namespace {

// In a pattern, $V is a variable, $E an expression, $C a condition, $S a statement, $B a block and
// $L the block of a loop.
class Writer {
 public:
  explicit Writer(uint64_t seed) : random_(seed) {}

  std::string Expand(std::string_view pattern, int depth, bool in_loop) {
    std::string text;
    for (size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] != '$') {
        text += pattern[at];
        continue;
      }
      const char kind = pattern[++at];
      text += Expand(Choose(kind, depth, in_loop), depth - 1, in_loop || kind == 'L');
    }
    return text;
  }

 private:
  std::string_view Pick(std::initializer_list<std::string_view> choices) {
    return choices.begin()[random_.Below(choices.size())];
  }

  std::string_view Choose(char kind, int depth, bool in_loop) {
    switch (kind) {
      case 'V': return Pick({"a", "b", "c", "list[1]"});
      case 'C':
        return Pick({"(junk & 1) == 0", "(junk & 2) != 0", "(lane & 6) == 0", "($V & 1) == 0"});
      case 'E':
        if (random_.Percent(60))
          return Pick({"$V + 1", "$V ^ $V", "3", "list[$V & 3]", "junk % 3"});
        return Pick({"data[lane]", "data[$V & 7]", "subgroupMax($V)", "subgroupBallot($C)[0]",
                     "subgroupQuadSwapVertical($V)", "uint(abs(dFdx(float($V & 7))))",
                     "atomicAdd(data[lane], 1)", "bufs[$V & 1].word", "($C ? $V + 1 : 2)"});
      case 'S': return Statement(depth, in_loop);
      default: return Pick({"{ $S }", "{ $S $S }"});
    }
  }

  std::string_view Statement(int depth, bool in_loop) {
    if (in_loop && random_.Percent(20)) return Pick({"if ($C) break;", "if ($C) continue;"});
    if (random_.Percent(6)) return Pick({"if ($C) return;", "if ($C) discard;", "if ($C) demote;"});
    if (depth > 0 && random_.Percent(50)) {
      return Pick({"if ($C) $B", "if ($C) $B else $B", "for (uint n = 0; n < 2; ++n) $L",
                   "switch ($V & 3) { case 0: $B default: $B break; case 1: $B }"});
    }
    return Pick({"$V = $E;", "$V = $E;", "$V += $E;", "list[$V & 3] = $E;", "data[lane] = $E;",
                 "plain[5] = $V;"});
  }

  base::Random random_;
};

// Where the particular run is undefined too, its best guess is still one thing that may happen.
void ExpectCovered(const ExpectedWord& general, const ExpectedWord& particular) {
  if (general.certainty != Certainty::kUndefined) EXPECT_EQ(general.bits, particular.bits);
}

void ExpectCovered(const ExpectedWave& general, const ExpectedWave& particular) {
  const LaneMask decided = ~general.undecided;
  EXPECT_EQ(general.survivors & decided, particular.survivors & decided);
  for (size_t n = 0; n < general.outputs.size(); ++n) {
    for (const int lane : general.survivors& decided) {
      ExpectCovered(general.outputs[n].values[lane], particular.outputs.at(n).values[lane]);
    }
  }
  if (!general.events_complete || !particular.events_complete) return;
  PerLane<int> surplus = {};
  for (const ExpectedSideEffect& event : general.side_effects) {
    for (const int lane : event.lanes& decided) ++surplus[lane];
  }
  for (const ExpectedSideEffect& event : particular.side_effects) {
    for (const int lane : event.lanes& decided) --surplus[lane];
  }
  EXPECT_EQ(surplus, PerLane<int>());
}

TEST(Soundness, WhatIsDefinedHoldsForEveryValueOfWhatIsNot) {
  constexpr uint64_t kShaders = 100;
  for (uint64_t seed = 0; seed < kShaders && !HasFailure(); ++seed) {
    const std::string globals = fmt::format(
        "layout(location = 2) out uvec4 state; uint a, b, c, junk, list[4]; void Body() {{ {} }}",
        Writer(seed).Expand("$S $S $S $S", 5, false));
    SCOPED_TRACE(globals);
    Bench bench;
    bench.Live(base::Random(seed).Next() | base::Random(~seed).Next());
    const auto run = [&](int32_t filling) {
      return bench.Ints({filling, static_cast<int32_t>(seed)})
          .Fragment(
              "a = lane; b = 1; c = lane / 4; list = uint[](0, 1, 2, 3); state = uvec4(0);"
              "if ((lane + i[1]) % 23 != 0) junk = lane / 8;"
              "else if (i[0] != 0) junk = i[0] + lane / 16;"
              "Body(); state = uvec4(a, b, c, list[1]);",
              globals);
    };
    const Expectation general = run(0);
    if (!general.inconclusive.empty()) continue;
    for (int32_t filling = 1; filling <= 4; ++filling) {
      const Expectation particular = run(filling);
      ASSERT_EQ(particular.inconclusive, "");
      ExpectCovered(general.waves[0], particular.waves[0]);
      for (size_t buffer = 0; buffer < 2; ++buffer) {
        for (size_t word = 0; word < shader::kMaxWaveSize; ++word) {
          ExpectCovered(general.buffers[buffer][word].value,
                        particular.buffers[buffer][word].value);
        }
      }
    }
  }
}

}  // namespace
}  // namespace wavediff::oracle
