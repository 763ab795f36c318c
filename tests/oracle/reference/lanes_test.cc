// Control flow, helpers, derivatives and subgroup operations.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>

#include "tests/oracle/reference/bench.h"

namespace wavediff::oracle {
namespace {

// True in no lane, but for lane 0 that rests on rounding.
constexpr std::string_view kDoubt = "#define DOUBT (float(lane + 3) / 3.0 < 1.0)\n";
// Lane 0 is a helper, and quads 2 and up are not launched.
constexpr uint64_t kFirstIsHelper = 0xfe;

TEST(ControlFlow, LoopsBreakAndContinuePerLane) {
  const Expectation result = Bench().Fragment(
      "u = 0; for (uint n = 0; n < 9; ++n) { if (n == 1) continue; if (n > lane) break; u += n; }"
      "do { u += 100; } while (u < 200 && lane == 0);");
  EXPECT_EQ(Out(result, 0), "200");
  EXPECT_EQ(Out(result, 3), "105");
  EXPECT_EQ(Out(result, 63), "135");
}

TEST(ControlFlow, SwitchFallsThroughInSourceOrder) {
  const Expectation result = Bench().Fragment(
      "u = 0; switch (lane) { case 2: u += 1; default: u += 10; case 0: case 5: u += 100; break;"
      "case 1: u = 7; }");
  EXPECT_EQ(Out(result, 0), "100");
  EXPECT_EQ(Out(result, 1), "7");
  EXPECT_EQ(Out(result, 2), "111");
  EXPECT_EQ(Out(result, 3), "110");
}

TEST(ControlFlow, CallsReturnEarlyAndStartWithFreshVariables) {
  constexpr std::string_view kFunctions =
      "uint F(const uint n, out uint twice) { twice = 2 * n;"
      "  for (uint k = 0; k < 4; ++k) { if (k == n) return 10 + k; } return 99; }"
      "uint G(bool set) { uint kept; if (set) kept = 1; return kept; }";
  const Expectation result = Bench().Fragment("uint t; u = F(lane, t); u += t * 100;", kFunctions);
  EXPECT_EQ(Out(result, 2), "412");
  EXPECT_EQ(Out(result, 5), "1099");
  EXPECT_EQ(Out(Bench().Fragment("for (int n = 0; n < 2; ++n) u = G(n == 0);", kFunctions)),
            "undefined");
}

TEST(ControlFlow, EndlessLoopIsInconclusive) {
  Bench bench;
  bench.options.max_steps = 10'000;
  EXPECT_EQ(Out(bench.Fragment("u = 0; while (lane == 9) ++u;")), "inconclusive");
  EXPECT_EQ(Word(bench.Compute(1024, "while (i[0] == 0) barrier();"), 0), "inconclusive");
}

TEST(Arrays, IndicesInAndOutOfRange) {
  const auto run = [](std::string_view rest) {
    return Bench().Fragment(fmt::format("uint a[4] = uint[](5, 6, 7, 8); uint junk; {}", rest));
  };
  EXPECT_EQ(Out(run("a[lane & 3] += 10; u = a[1] + a[(lane + 1) & 3];"), 1), "23");
  const Expectation past_end = run("u = a[lane];");
  EXPECT_EQ(Out(past_end, 3), "8");
  EXPECT_EQ(Out(past_end, 4), "undefined");
  EXPECT_TRUE(past_end.may_misbehave);
  EXPECT_EQ(Out(run("a[lane] = 1; u = 1;")), "inconclusive");
  EXPECT_EQ(Out(run("a[junk & 1] = 1; u = a[1];")), "undefined");
  EXPECT_EQ(Out(run("a[junk & 1] = 1; u = a[2];")), "7");
  EXPECT_EQ(Out(Bench().Fragment("o = v[lane & 3];"), 2), "1");
}

TEST(Doubt, LosesOnlyWhatTheBranchMayWrite) {
  const auto run = [](std::string_view rest) {
    return Bench().Fragment(fmt::format("uint a = 1, b = 2; if (DOUBT) a = 3; {}", rest), kDoubt);
  };
  EXPECT_EQ(Out(run("u = a;"), 0), "undefined");
  EXPECT_EQ(Out(run("u = a;"), 1), "1");
  EXPECT_EQ(Out(run("u = b;"), 0), "2");
  EXPECT_EQ(Out(run("o = dFdx(v[0]);"), 0), "0.125");
  EXPECT_EQ(Out(run("o = dFdx(float(a));"), 1), "undefined");
  EXPECT_EQ(Out(run("u = subgroupAdd(b);"), 0), "128");
  EXPECT_FALSE(run("u = a;").may_misbehave);
}

TEST(Doubt, AHelperSpoilsAWideReductionUnlessItHoldsTheIdentity) {
  const auto with = [](std::string_view operation, std::string_view of_helper) {
    return Out(Bench().Fragment(fmt::format(
        "if (lane == 9) demote; u = uint(subgroup{}(lane == 9 ? {} : 2ul << 32) >> 32);", operation,
        of_helper)));
  };
  EXPECT_EQ(with("Add", "0ul"), "126");
  EXPECT_EQ(with("Add", "1ul << 32"), "undefined");
  EXPECT_EQ(with("Min", "~0ul"), "2");
  EXPECT_EQ(with("Min", "0ul"), "undefined");
}

TEST(Doubt, AWayOutWidensIt) {
  EXPECT_EQ(Out(Bench().Fragment("u = 0; for (int n = 0; n < 3; ++n) { ++u; if (DOUBT) break; }",
                                 kDoubt)),
            "undefined");
  EXPECT_EQ(Out(Bench().Fragment("u = 0; if (DOUBT) return; u = 1;", kDoubt)), "undefined");
  const Expectation killed = Bench().Fragment("if (DOUBT) discard; o = dFdx(v[0]);", kDoubt);
  EXPECT_EQ(killed.waves[0].undecided, LaneMask::Lane(0));
  EXPECT_EQ(Out(killed, 1), "undefined");
  EXPECT_EQ(Out(killed, 4), "0.125");
}

TEST(Doubt, ReachesOtherLanesAndMemory) {
  EXPECT_EQ(Out(Bench().Fragment("if (!DOUBT) u = subgroupAdd(1);", kDoubt), 9), "undefined");
  const Expectation stored = Bench().Fragment("u = data[5]; if (DOUBT) data[5] = 0;", kDoubt);
  EXPECT_EQ(Word(stored, 5), "undefined");
  EXPECT_EQ(Word(stored, 6), "6");
  EXPECT_EQ(Out(stored, 9), "undefined");
  EXPECT_FALSE(stored.waves[0].events_complete);
  EXPECT_EQ(Word(Bench().Fragment("if (!DOUBT) demote; if (lane == 0) data[5] = 0;", kDoubt), 5),
            "undefined");
}

TEST(Doubt, AStoreOnTheOtherArmMustBeProvedInBounds) {
  const auto run = [](std::string_view arm) {
    return Out(
        Bench()
            .Ints({2, 9, 1 << 20})
            .Fragment(
                fmt::format("uint a[4] = uint[](5, 6, 7, 8); int k = i[0], far = i[1], junk; u = 1;"
                            "if (DOUBT) {{ {} }}",
                            arm),
                kDoubt));
  };
  for (const char* arm : {"a[k] = 0;", "a[k + 1] = 0;", "a[junk & 3] = 0;", "data[far] = 0;",
                          "a[clamp(far, 0, 3)] = 0;", "data[lane] = 0;",
                          "for (int n = 0; n < far; ++n) a[n & 3] = 0;"}) {
    EXPECT_EQ(run(arm), "1") << arm;
  }
  for (const char* arm :
       {"a[far] = 0;", "a[k + 2] = 0;", "a[junk] = 0;", "data[i[2]] = 0;", "data[1 << 20] = 0;",
        "atomicAdd(data[-far], 1);", "for (int n = 0; n < 3; ++n) { a[k] = 0; ++k; }"}) {
    EXPECT_EQ(run(arm), "inconclusive") << arm;
  }
  // The trips that the guess does not make count too.
  EXPECT_EQ(Out(Bench().Fragment("uint a[4]; u = 1;"
                                 "for (int n = 0; n < 9; ++n) { a[n] = 0; if (!DOUBT) break; }",
                                 kDoubt)),
            "inconclusive");
}

TEST(Derivatives, CoarseAndFine) {
  const auto of = [](std::string_view function) {
    return Out(
        Bench().Live(8).Fragment(fmt::format("o = {}(float(x * 3 + x * y + y * 10));", function)),
        3);
  };
  EXPECT_EQ(of("dFdx"), "3");
  EXPECT_EQ(of("dFdxFine"), "4");
  EXPECT_EQ(of("dFdy"), "10");
  EXPECT_EQ(of("dFdyFine"), "11");
  EXPECT_EQ(of("fwidth"), "13");
  EXPECT_EQ(of("fwidthFine"), "15");
}

TEST(Derivatives, NeedTheWholeQuad) {
  const Expectation branch = Bench().Fragment("if (lane > 0 && lane < 8) o = dFdx(v[0]);");
  EXPECT_EQ(Out(branch, 1), "undefined");
  EXPECT_EQ(Out(branch, 4), "0.125");
  ASSERT_EQ(branch.waves[0].derivatives.size(), 1);
  EXPECT_EQ(branch.waves[0].derivatives[0].lanes, LaneMask(0xfe));
  EXPECT_TRUE(branch.waves[0].derivatives[0].in_divergent_flow);
  EXPECT_EQ(Out(Bench().Fragment("if (lane == 3) discard; o = dFdx(v[0]);")), "undefined");
  const Expectation demoted = Bench().Fragment("if (lane == 1) demote; o = dFdx(v[0]);");
  EXPECT_EQ(Out(demoted), "0.125");
  EXPECT_EQ(demoted.waves[0].survivors, ~LaneMask::Lane(1));
  EXPECT_TRUE(demoted.rests_on_reconvergence);
  const Expectation fallen =
      Bench().Fragment("switch (lane) { case 0: o = 1; default: o = dFdx(v[0]); }");
  EXPECT_EQ(Out(fallen, 1), "undefined");
  EXPECT_EQ(Out(fallen, 4), "0.125");
}

TEST(Helpers, Queries) {
  Bench bench;
  bench.Live(kFirstIsHelper);
  const auto neighbour_sees = [&](std::string_view first, std::string_view query) {
    return Out(
        bench.Fragment(fmt::format("{} u = subgroupQuadSwapHorizontal(uint({}));", first, query)),
        3);
  };
  EXPECT_EQ(neighbour_sees("", "gl_HelperInvocation"), "0");
  EXPECT_EQ(neighbour_sees("if (lane == 2) demote;", "helperInvocationEXT()"), "1");
  EXPECT_EQ(neighbour_sees("if (lane == 2) demote;", "gl_HelperInvocation"), "undefined");
}

TEST(Helpers, StoresAreDropped) {
  Bench bench;
  bench.Live(kFirstIsHelper);
  const Expectation result = bench.Fragment("data[lane] = 9; o = dFdx(float(data[lane]));");
  EXPECT_EQ(Word(result, 0), "0");
  EXPECT_EQ(Word(result, 1), "9");
  EXPECT_EQ(Out(result, 1), "undefined");
  EXPECT_EQ(Out(result, 4), "0");
  ASSERT_EQ(result.waves[0].side_effects.size(), 1);
  EXPECT_EQ(result.waves[0].side_effects[0].lanes, LaneMask(kFirstIsHelper));
  EXPECT_EQ(Out(bench.Fragment("o = dFdx(float(data[lane])); data[lane] = 9;"), 1), "1");
  EXPECT_EQ(Out(bench.Fragment("o = dFdx(float(atomicAdd(data[lane], 1)));"), 1), "undefined");
}

TEST(Subgroups, KnownValues) {
  const auto at_5 = [](std::string_view expression) {
    return Word(Bench().Compute(40, fmt::format("if (lane != 0) data[id] = uint({});", expression)),
                5);
  };
  EXPECT_EQ(at_5("subgroupAdd(lane)"), "780");
  EXPECT_EQ(at_5("subgroupAdd(lane * 0.5)"), "390");
  EXPECT_EQ(at_5("subgroupInclusiveMul(float(lane))"), "120");
  EXPECT_EQ(at_5("subgroupExclusiveAdd(lane)"), "10");
  EXPECT_EQ(at_5("subgroupClusteredMax(lane, 4)"), "7");
  EXPECT_EQ(at_5("subgroupMin(lane - 8.0) + 8"), "1");
  EXPECT_EQ(at_5("subgroupAnd(lane > 0)"), "1");
  EXPECT_EQ(at_5("subgroupBallot(lane > 33)[1]"), "252");
  EXPECT_EQ(at_5("subgroupBallotExclusiveBitCount(subgroupBallot(true))"), "4");
  EXPECT_EQ(at_5("subgroupBallotFindLSB(subgroupBallot(lane > 33))"), "34");
  EXPECT_EQ(at_5("subgroupBallotFindMSB(subgroupBallot(lane < 9))"), "8");
  EXPECT_EQ(at_5("subgroupBallotFindLSB(subgroupBallot(false))"), "undefined");
  EXPECT_EQ(at_5("subgroupInverseBallot(uvec4(32))"), "1");
  EXPECT_EQ(at_5("subgroupBroadcastFirst(lane) + subgroupBroadcast(lane, 30)"), "31");
  EXPECT_EQ(at_5("subgroupShuffleXor(lane, 2) * 10 + subgroupShuffleUp(lane, 2)"), "73");
  EXPECT_EQ(at_5("subgroupShuffle(lane, 0)"), "undefined");
  EXPECT_EQ(at_5("subgroupShuffleDown(lane, 35)"), "undefined");
  EXPECT_EQ(at_5("subgroupQuadBroadcast(lane, 3) * 10 + subgroupQuadSwapDiagonal(lane)"), "76");
  EXPECT_EQ(at_5("subgroupAll(lane > 0) && subgroupAny(lane == 7) && !subgroupAllEqual(lane)"),
            "1");
  EXPECT_EQ(at_5("subgroupAdd(uint(subgroupElect()) * lane)"), "1");
}

TEST(Subgroups, FloatSumAllowsAnyOrder) {
  const Expectation result = Bench().Fragment("o = subgroupAdd(lane == 7 ? 16777216.0 : 1.0);");
  EXPECT_TRUE(Contains(OutputOf(result), 16777216.0F));
  EXPECT_TRUE(Contains(OutputOf(result), 16777280.0F));
  EXPECT_EQ(OutputOf(result).certainty, Certainty::kInterval);
}

TEST(Subgroups, DefinedOnlyIfHelpersCannotMatter) {
  const auto at_1 = [](std::string_view expression) {
    return Out(Bench().Live(kFirstIsHelper).Fragment(fmt::format("u = uint({});", expression)), 1);
  };
  EXPECT_EQ(at_1("subgroupAdd(1)"), "undefined");
  EXPECT_EQ(at_1("subgroupAdd(lane)"), "28");
  EXPECT_EQ(at_1("subgroupMin(lane)"), "undefined");
  EXPECT_EQ(at_1("subgroupMax(lane)"), "7");
  EXPECT_EQ(at_1("subgroupBallot(true)[0]"), "undefined");
  EXPECT_EQ(at_1("subgroupBallot(!gl_HelperInvocation)[0]"), "254");
  EXPECT_EQ(at_1("subgroupExclusiveAnd(true)"), "1");
  EXPECT_EQ(at_1("subgroupInverseBallot(subgroupBallot(lane > 0))"), "1");
  EXPECT_EQ(at_1("subgroupElect()"), "undefined");
  EXPECT_EQ(at_1("subgroupBroadcastFirst(lane)"), "undefined");
  EXPECT_EQ(at_1("subgroupBroadcastFirst(y + 4)"), "4");
  EXPECT_EQ(at_1("subgroupAny(lane == 0)"), "undefined");
  EXPECT_EQ(at_1("subgroupAny(lane < 2)"), "1");
  EXPECT_EQ(at_1("subgroupAllEqual(lane > 0)"), "undefined");
  EXPECT_EQ(at_1("subgroupAllEqual(lane < 9)"), "1");
  EXPECT_EQ(at_1("subgroupShuffle(lane, 0)"), "undefined");
  EXPECT_EQ(at_1("subgroupQuadBroadcast(lane + 3, 0)"), "3");
  EXPECT_EQ(at_1("dFdx(subgroupMax(float(lane)))"), "undefined");
}

TEST(Launch, PipelineState) {
  Bench bench;
  shader::FragmentWave& wave = bench.inputs.fragment_waves[0];
  wave.barycentrics[static_cast<int>(shader::Interpolation::kPerspectiveSample)].i[0] = 5;
  wave.barycentrics[static_cast<int>(shader::Interpolation::kPerspectiveCentroid)].i[0] = 6;
  EXPECT_EQ(Out(bench.Fragment("o = interpolateAtCentroid(v)[0];")), "6");
  EXPECT_EQ(Out(bench.Fragment("o = interpolateAtOffset(v, vec2(0.25))[1];"), 2), "0.15625");
  bench.inputs.state = {.polygon_stipple = true, .force_per_sample = true};
  bench.inputs.resources.stipple[0] = 5;
  const Expectation result = bench.Fragment("o = v[0];");
  EXPECT_EQ(Out(result), "5");
  EXPECT_EQ(result.waves[0].survivors, LaneMask(0x11));
}

TEST(Launch, VertexAndComputeBuiltIns) {
  Bench bench;
  bench.inputs.vertex_waves = {{.live = LaneMask(3), .vertex_id = {1, 0}, .instance_id = {2, 2}}};
  bench.inputs.base_vertex = 1;
  bench.inputs.base_instance = 30;
  bench.inputs.resources.attributes = {{2, {{}, {0, 600}, {0, 700}}}};
  EXPECT_EQ(Out(bench.Vertex("gl_Position = vec4(a[1] + gl_VertexIndex + gl_InstanceIndex);",
                             "layout(location = 2) in ivec2 a;")),
            "734");
  bench.inputs.workgroups = {2, 2, 1};
  const Expectation result = bench.Compute(
      70, "data[id + 140 * gl_WorkGroupID.y] = gl_SubgroupID * 1000 + gl_LocalInvocationIndex;");
  EXPECT_EQ(result.waves.size(), 8);
  EXPECT_EQ(Word(result, 279), "1069");
  EXPECT_EQ(Word(result, 280), "280");
}

}  // namespace
}  // namespace wavediff::oracle
