// What a compiler that is given SPIR-V may do. Each rule is tried with its freedom and without.
#include <gtest/gtest.h>

#include "tests/oracle/reference/bench.h"

namespace wavediff::oracle {
namespace {

Bench With(const shader::Freedoms& freedoms) {
  Bench bench;
  bench.options.freedoms = freedoms;
  return bench;
}

TEST(Freedoms, ARewriteMayCancelWhatRoundingLost) {
  constexpr std::string_view kBody = "o = (f[0] + 1e8) - 1e8;";
  EXPECT_FALSE(Contains(OutputOf(With({}).Floats({-40}).Fragment(kBody)), -50));
  EXPECT_TRUE(
      Contains(OutputOf(With({.rewrites_floats = true}).Floats({-40}).Fragment(kBody)), -50));
  EXPECT_FALSE(Contains(
      OutputOf(With({.rewrites_floats = true}).Floats({3}).Fragment("o = f[0] + 1.0;")), 4.001F));
}

TEST(Freedoms, UndefinedBehaviourSpoilsTheWholeRun) {
  constexpr std::string_view kBody = "int unused = 7 / i[0]; u = 5;";
  EXPECT_EQ(Out(With({}).Ints({0}).Fragment(kBody)), "5");
  EXPECT_EQ(Out(With({.has_undefined_behaviour = true}).Ints({1}).Fragment(kBody)), "5");
  EXPECT_NE(With({.has_undefined_behaviour = true}).Ints({0}).Fragment(kBody).inconclusive, "");
}

TEST(Freedoms, PushConstantsTakeOnlyAUniformIndex) {
  Bench bench = With({.has_undefined_behaviour = true});
  EXPECT_EQ(Out(With({}).Ints({1, 7}).Fragment("u = i[lane & 1];"), 1), "7");
  EXPECT_EQ(Out(bench.Ints({1, 7}).Fragment("u = i[lane & 1];"), 1), "undefined");
  EXPECT_EQ(Out(bench.Ints({1, 7}).Fragment("u = i[i[0]];")), "7");
}

TEST(Freedoms, ADiscardedLaneMayStillVote) {
  constexpr std::string_view kBody = "if (lane == 1) discard; u = subgroupAdd(1u);";
  EXPECT_EQ(Out(With({}).Fragment(kBody)), "63");
  EXPECT_EQ(Out(With({.discard_may_demote = true}).Fragment(kBody)), "undefined");
}

TEST(Freedoms, LanesRunTogetherOnlyWhereAllDo) {
  constexpr std::string_view kBranch = "u = 0; if (lane < 4) u = subgroupAdd(1u);";
  EXPECT_EQ(Out(With({}).Fragment(kBranch)), "4");
  EXPECT_EQ(Out(With({.lanes_may_stay_apart = true}).Fragment(kBranch)), "undefined");
  EXPECT_EQ(Out(With({.lanes_may_stay_apart = true}).Fragment("u = subgroupAdd(1u);")), "64");
}

TEST(Freedoms, AQuadNeedsOneTextureToFindItsLevel) {
  const auto sample = [](const shader::Freedoms& freedoms, const std::string& index) {
    Bench bench = With(freedoms);
    shader::Resources& resources = bench.inputs.resources;
    for (uint32_t element = 0; element < 2; ++element) {
      resources.textures.push_back(resources.textures[0]);
      resources.textures.back().binding = {0, 6, element};
      resources.samplers.push_back({.binding = {0, 6, element}});
    }
    return Out(bench.Fragment("o = texture(pair[nonuniformEXT(" + index + ")], v.st + 0.01).z;",
                              "layout(binding = 6) uniform sampler2D pair[2];"));
  };
  EXPECT_EQ(sample({}, "lane & 1"), "0");
  EXPECT_EQ(sample({.quad_needs_one_texture = true}, "lane & 1"), "undefined");
  EXPECT_EQ(sample({.quad_needs_one_texture = true}, "lane / 4 & 1"), "0");
}

TEST(Freedoms, ADeviceMayPutALaneAnywhere) {
  constexpr std::string_view kBody = "u = gl_SubgroupInvocationID;";
  EXPECT_EQ(Out(With({}).Fragment(kBody), 5), "5");
  EXPECT_EQ(Out(With({.packs_waves_freely = true}).Fragment(kBody), 5), "undefined");
}

}  // namespace
}  // namespace wavediff::oracle
