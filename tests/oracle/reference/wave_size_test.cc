// Waves that are smaller than a register.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "shader/case/make_inputs.h"
#include "tests/oracle/reference/bench.h"

namespace wavediff::oracle {
namespace {

Bench InWavesOf(int size, Bench bench = {}) {
  bench.inputs = shader::InWavesOf(size, bench.inputs);
  return bench;
}

// Of 44 invocations, number 42 is lane 2 of the last four at size 8, and lane 10 of the last twelve
// at size 32.
TEST(WaveSize, KnownValuesInAPartialWave) {
  const struct {
    std::string_view expression, at_8, at_32;
  } rows[] = {
      {"gl_SubgroupSize", "8", "32"},
      {"gl_NumSubgroups * 100 + gl_SubgroupID", "605", "201"},
      {"lane", "2", "10"},
      {"gl_SubgroupEqMask.x", "4", "1024"},
      {"gl_SubgroupLtMask.x", "3", "1023"},
      {"gl_SubgroupLeMask.x", "7", "2047"},
      {"gl_SubgroupGeMask.x", "252", "-1024"},
      {"gl_SubgroupGtMask.x", "248", "-2048"},
      {"gl_SubgroupGeMask.y | gl_SubgroupGtMask.y | subgroupBallot(true).y", "0", "0"},
      {"subgroupBallot(true).x", "15", "4095"},
      {"subgroupBallotBitCount(uvec4(-1))", "8", "32"},
      {"subgroupBallotInclusiveBitCount(uvec4(-1))", "3", "11"},
      {"subgroupBallotFindMSB(uvec4(-1))", "7", "31"},
      {"subgroupBallotFindLSB(uvec4(0x100, 1, 0, 0))", "undefined", "8"},
      {"subgroupBallotFindLSB(uvec4(0, 1, 0, 0))", "undefined", "undefined"},
      {"subgroupBallotBitExtract(uvec4(-1), 8)", "undefined", "1"},
      {"subgroupBallotBitExtract(uvec4(-1), 32)", "undefined", "undefined"},
      {"subgroupAdd(id)", "166", "450"},
      {"subgroupExclusiveAdd(id)", "81", "365"},
      {"subgroupClusteredMin(id, 8)", "40", "40"},
      {"subgroupClusteredMin(id, 16)", "undefined", "32"},
      {"subgroupClusteredAdd(1.0, 32)", "undefined", "12"},
      {"subgroupClusteredAdd(1, 64)", "undefined", "undefined"},
      {"subgroupBroadcastFirst(id)", "40", "32"},
      {"subgroupShuffle(id, 3)", "43", "35"},
      {"subgroupShuffleXor(id, 8)", "undefined", "34"},
      {"subgroupShuffleUp(id, 3)", "undefined", "39"},
      {"subgroupAny(id == 39)", "0", "1"},
  };
  for (const auto& row : rows) {
    const std::string body = fmt::format("data[id] = uint({});", row.expression);
    EXPECT_EQ(Word(InWavesOf(8).Compute(44, body), 42), row.at_8) << body;
    EXPECT_EQ(Word(InWavesOf(32).Compute(44, body), 42), row.at_32) << body;
  }
}

TEST(WaveSize, AShuffleNeitherWrapsNorReachesTheNextWave) {
  for (const int size : {4, 8, 16, 32, 64}) {
    const Expectation result =
        InWavesOf(size).Compute(128, "data[id] = subgroupShuffleDown(id, 1);");
    EXPECT_EQ(result.waves.size(), 128 / size);
    EXPECT_EQ(Word(result, size - 2), std::to_string(size - 1));
    EXPECT_EQ(Word(result, size - 1), "undefined");
    EXPECT_EQ(Word(result, size), std::to_string(size + 1));
  }
}

TEST(WaveSize, OnlyAWorkgroupBarrierOrdersTwoWaves) {
  const auto first = [](int size, std::string_view barrier) {
    const std::string body =
        fmt::format("cells[id] = id; {}(); data[id] = cells[31 - id];", barrier);
    return Word(InWavesOf(size).Compute(32, body, "shared uint cells[32];"), 0);
  };
  EXPECT_EQ(first(32, "subgroupBarrier"), "31");
  EXPECT_EQ(first(8, "subgroupBarrier"), "undefined");
  EXPECT_EQ(first(8, "barrier"), "31");
}

// Quads 0, 9 and 15, whose left columns are 0, 18 and 30. Lane 36 is a helper.
TEST(WaveSize, PixelsKeepTheirPlacesAndEmptyWavesAreNotLaunched) {
  const auto run = [](int size, std::string_view body) {
    return InWavesOf(size, Bench().Live(0xf00000e00000000f)).Fragment(body);
  };
  const auto at = [](const Expectation& result, int wave, int lane) {
    return Text(result.waves.at(wave).outputs.at(0).values[lane]);
  };
  const std::string_view body = "u = subgroupMax(x) * 100 + lane;";
  const Expectation small = run(8, body);
  ASSERT_EQ(small.waves.size(), 3);
  EXPECT_EQ(small.waves[1].launched, LaneMask(0xe0));
  EXPECT_EQ(at(small, 1, 5), "1905");
  EXPECT_EQ(at(small, 2, 7), "3107");
  const Expectation half = run(32, body);
  ASSERT_EQ(half.waves.size(), 2);
  EXPECT_EQ(half.waves[1].launched, LaneMask(0xf00000e0));
  EXPECT_EQ(at(half, 0, 3), "103");
  EXPECT_EQ(at(half, 1, 5), "3105");
  EXPECT_EQ(at(run(8, "o = v[0] + dFdx(v[0]);"), 1, 5), "2.5");
}

TEST(WaveSize, VerticesFillWavesInOrder) {
  Bench bench;
  shader::VertexWave& wave = bench.inputs.vertex_waves.emplace_back(LaneMask::FirstN(35));
  for (const int lane : wave.live) wave.vertex_id[lane] = 2 * lane;
  const std::string_view body = "data[gl_VertexIndex] = subgroupAdd(1) * 100 + lane;";
  const Expectation small = InWavesOf(8, bench).Vertex(body);
  EXPECT_EQ(small.waves.size(), 5);
  EXPECT_EQ(Word(small, 2 * 13), "805");
  EXPECT_EQ(Word(small, 2 * 34), "302");
  EXPECT_EQ(Word(InWavesOf(32, bench).Vertex(body), 2 * 13), "3213");
}

}  // namespace
}  // namespace wavediff::oracle
