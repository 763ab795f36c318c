// Buffers, races, descriptor arrays and textures, and the texture unit itself.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "base/random.h"
#include "oracle/texture/texture_unit.h"
#include "tests/oracle/reference/bench.h"

namespace wavediff::oracle {
namespace {

using shader::Filter;
using shader::MipFilter;
using shader::Wrap;

// Two waves.
Expectation Group(std::string_view body) {
  return Bench().Compute(128, body, "shared uint cells[128];");
}

TEST(Buffers, FollowTheirLayout) {
  const auto read = [](std::string_view expression) {
    return Out(Bench().Ints({1}).Fragment(
        fmt::format("u = {};", expression),
        "struct S { uint a; uvec2 b; };"
        "layout(binding = 0, std140) buffer B { uint pad; S s[2]; layout(row_major) mat2 m;"
        " uvec4 rest[]; };"));
  };
  EXPECT_EQ(read("s[i[0]].b[1]"), "11");
  EXPECT_EQ(read("rest[2][i[0]]"), "29");
  EXPECT_EQ(read("rest.length()"), "251");
  EXPECT_EQ(read("rest[251][0]"), "undefined");
  const Expectation stored = Bench().Compute(
      1, "m = mat2(1, 2, 3, 4);", "layout(binding = 0, row_major) buffer B { mat2 m; };");
  EXPECT_EQ(Word(stored, 1), "3");
}

TEST(Buffers, AStoreOutOfBoundsLosesTheRun) {
  EXPECT_EQ(Word(Group("data[1000 + id] = 0;"), 0), "inconclusive");
  const Expectation bounded = Group("uint junk; data[junk & 3] = 0;");
  EXPECT_EQ(Word(bounded, 3), "undefined");
  EXPECT_EQ(Word(bounded, 4), "4");
}

TEST(Buffers, AFloatZeroHasNoKnownBits) {
  EXPECT_EQ(Word(Group("floats[id] = -f[0]; plain[id] = data[id];"), 0, 1), "undefined");
}

TEST(Buffers, AReadOnlyBlockMustNotChange) {
  const auto through = [](std::string_view qualifier) {
    return Word(Bench().Compute(
                    1, "data[0] = 9; plain[0] = alias;",
                    fmt::format("layout(binding = 0) {} buffer B {{ uint alias; }};", qualifier)),
                0, 1);
  };
  EXPECT_EQ(through(""), "9");
  EXPECT_EQ(through("readonly"), "undefined");
}

TEST(Races, WithoutABarrier) {
  EXPECT_EQ(Word(Group("data[id] += 1; data[id] *= 2;"), 70), "142");
  EXPECT_EQ(Word(Group("data[0] = id;"), 0), "undefined");
  EXPECT_EQ(Word(Group("data[0] = 9;"), 0), "9");
  // The load runs in the first wave, before the store that it races with.
  const Expectation late = Group("plain[id] = data[id + 64]; if (id == 100) data[64] = 9;");
  EXPECT_EQ(Word(late, 0, 1), "undefined");
  EXPECT_EQ(Word(late, 1, 1), "65");
  EXPECT_EQ(Word(late, 64), "9");
  EXPECT_EQ(Word(Group("cells[id] = id; data[id] = cells[id ^ 1];"), 0), "undefined");
  EXPECT_EQ(Word(Group("data[id] = cells[id];"), 0), "undefined");
}

TEST(Races, BarriersOrderSharedMemory) {
  constexpr std::string_view kExchange = "cells[id] = id; {}; data[id] = cells[id ^ {}]; {}";
  const auto run = [&](std::string_view barrier, int partner, std::string_view after = "") {
    return Word(Group(fmt::format(fmt::runtime(kExchange), barrier, partner, after)), 0);
  };
  EXPECT_EQ(run("barrier()", 64), "64");
  EXPECT_EQ(run("barrier()", 64, "cells[id] = 0;"), "undefined");
  EXPECT_EQ(run("barrier()", 64, "barrier(); cells[id] = 0;"), "64");
  EXPECT_EQ(run("subgroupBarrier()", 1), "1");
  EXPECT_EQ(run("subgroupBarrier()", 64), "undefined");
  EXPECT_EQ(run("if (id < 64) barrier()", 64), "inconclusive");
  EXPECT_EQ(run("if (id != 3) barrier()", 64), "inconclusive");
}

TEST(Races, BuffersNeedAFenceAndCoherenceAndOneWorkgroup) {
  constexpr std::string_view kFenced =
      "data[id] = 9; memoryBarrierBuffer(); barrier(); plain[id] = data[id ^ 64];";
  EXPECT_EQ(Word(Group(kFenced), 0, 1), "9");
  EXPECT_EQ(Word(Group("data[id] = 9; barrier(); plain[id] = data[id ^ 64];"), 0, 1), "undefined");
  EXPECT_EQ(Word(Group("plain[id] = 9; memoryBarrier(); barrier(); data[id] = plain[id ^ 64];"), 0),
            "undefined");
  Bench two_groups;
  two_groups.inputs.workgroups = {2, 1, 1};
  EXPECT_EQ(Word(two_groups.Compute(64, kFenced), 0, 1), "undefined");
}

TEST(Atomics, OrderMattersUnlessTheyCommute) {
  const Expectation counted = Group("plain[id] = atomicAdd(data[1], 2);");
  EXPECT_EQ(Word(counted, 1), "257");
  EXPECT_EQ(Word(counted, 0, 1), "undefined");
  EXPECT_EQ(Word(Group("atomicMax(data[1], id);"), 1), "127");
  EXPECT_EQ(Word(Group("atomicExchange(data[1], id);"), 1), "undefined");
  EXPECT_EQ(Word(Group("if (id == 0) atomicAdd(data[1], 1); atomicOr(data[1], 1);"), 1),
            "undefined");
  EXPECT_EQ(Word(Group("if (lane == 0) plain[id] = atomicAdd(data[1], 1);"), 0, 1), "undefined");
  const Expectation own =
      Group("atomicAdd(data[id], 1); plain[id] = atomicCompSwap(data[id], 6, 0);");
  EXPECT_EQ(Word(own, 5), "0");
  EXPECT_EQ(Word(own, 6), "7");
  EXPECT_EQ(Word(own, 5, 1), "6");
  EXPECT_EQ(Word(Group("if (id == 0) cells[0] = 0; barrier(); atomicAdd(cells[0], id); barrier();"
                       "data[id] = cells[0];"),
                 9),
            "8128");
}

TEST(Atomics, AResultBeforeABarrierDoesNotRaceWithAtomicsAfterIt) {
  const auto first_result = [](std::string_view between) {
    return Word(Group(fmt::format("cells[id] = 7; barrier(); plain[id] = atomicAdd(cells[id], 1);"
                                  "{} atomicOr(cells[3], id);",
                                  between)),
                3, 1);
  };
  EXPECT_EQ(first_result("barrier();"), "7");
  EXPECT_EQ(first_result(""), "undefined");
}

TEST(Descriptors, APromiseOfUniformityIsChecked) {
  EXPECT_EQ(Out(Bench().Ints({2}).Fragment("u = bufs[i[0]].word;")), "102");
  EXPECT_EQ(Out(Bench().Fragment("u = bufs[nonuniformEXT(lane & 3)].word;"), 7), "103");
  EXPECT_EQ(Out(Bench().Fragment("if (lane == 1) u = bufs[lane].word;"), 1), "101");
  const Expectation broken = Bench().Fragment("u = bufs[lane & 3].word;");
  EXPECT_EQ(Out(broken), "undefined");
  EXPECT_TRUE(broken.may_misbehave);
  EXPECT_EQ(Out(Bench().Live(2).Fragment("u = bufs[lane].word;"), 1), "undefined");
}

// The texel as the digits face, level, y and x.
std::string Texel(const Bench& bench, std::string_view lookup, int lane = 0) {
  return Out(bench.Fragment(fmt::format("o = dot(vec4({}), vec4(1, 10, 100, 1000));", lookup)),
             lane);
}

TEST(Textures, KnownLookups) {
  const Bench bench;
  EXPECT_EQ(Texel(bench, "texture(tex, vec2(v))", 7), "13");
  EXPECT_EQ(Texel(bench, "texture(tex, vec2(v) * 2)", 7), "113");
  EXPECT_EQ(Texel(bench, "texture(tex, vec2(v), 2.0)", 8), "201");
  EXPECT_EQ(Texel(bench, "textureOffset(tex, vec2(v), ivec2(-1, 2))"), "27");
  EXPECT_EQ(Texel(bench, "textureLod(tex, vec2(0.5), 1.0)"), "122");
  EXPECT_EQ(Texel(bench, "textureGrad(tex, vec2(0.5), vec2(0), vec2(0, 0.5))"), "211");
  EXPECT_EQ(Texel(bench, "textureProj(tex, vec3(v[0], v[1], 0.5))", 7), "113");
  EXPECT_EQ(Texel(bench, "texture(itex, vec2(v))", 7), "13");
  EXPECT_EQ(Texel(bench, "texelFetchOffset(tex, ivec2(1, 2), 1, ivec2(1, 0))"), "122");
  EXPECT_EQ(Texel(bench, "texelFetch(tex, ivec2(4, 0), 1)"), "undefined");
  EXPECT_EQ(Texel(bench, "textureGather(tex, vec2(0.25, 0.5), 1)"), "3344");
  EXPECT_EQ(Texel(bench, "textureGatherOffset(tex, vec2(0.5), ivec2(x - 32))"), "3443");
  EXPECT_EQ(Texel(bench, "textureGatherOffset(tex, vec2(0.5), ivec2(x + 32))"), "undefined");
  EXPECT_EQ(Texel(bench, "textureSize(tex, 1), textureQueryLevels(tex), 0"), "444");
  EXPECT_EQ(Texel(bench, "textureQueryLod(tex, vec2(v) * 32), 0, 0"), "53");
  EXPECT_EQ(Out(bench.Fragment("if (lane != 3) o = texture(tex, vec2(v))[0];")), "undefined");
}

TEST(Textures, CubeFaces) {
  const auto at = [](std::string_view direction) {
    return Texel(Bench(), fmt::format("textureLod(cube, vec3({}), 0.0)", direction));
  };
  EXPECT_EQ(at("1, 0.5, 0.25"), "23");
  EXPECT_EQ(at("-1, 0.5, 0.25"), "1025");
  EXPECT_EQ(at("0.5, 1, 0.25"), "2056");
  EXPECT_EQ(at("0.5, -1, 0.25"), "3036");
  EXPECT_EQ(at("0.5, 0.25, 1"), "4036");
  EXPECT_EQ(at("0.5, 0.25, -1"), "5032");
  EXPECT_EQ(at("1, 1, 1"), "4007");
  EXPECT_EQ(at("0, 0, 0"), "undefined");
  EXPECT_EQ(at("3.0 / (3 + f[0]), 1, 0"), "undefined");
  EXPECT_EQ(Texel(Bench(), "texture(cube, vec3(vec2(v) * 4, 1))"), "4122");
  EXPECT_EQ(Texel(Bench(), "textureGrad(cube, vec3(0, 0, 1), vec3(1, 0, 0), vec3(0))"), "4211");
}

TEST(Textures, IntervalsOfCoordinatesAndLevels) {
  Bench bench;
  bench.Floats({3});
  EXPECT_EQ(Texel(bench, "texture(tex, vec2(v) * 3 / f[0])", 7), "13");
  EXPECT_EQ(Out(bench.Fragment("o = textureLod(tex, vec2(floor(3 / f[0]) / 4), 0.0)[0];")),
            "[0, 2]");
  EXPECT_EQ(Out(bench.Fragment("o = textureLod(tex, vec2(0), 2 * floor(3 / f[0]))[2];")), "[0, 2]");
  EXPECT_EQ(Out(bench.Fragment("u = textureLod(itex, vec2(floor(3 / f[0]) / 4), 0.0)[0];")),
            "undefined");
}

TEST(Textures, IntervalsHoldEverySampleWithin) {
  base::Random random(2);
  const auto share = [&] { return static_cast<float>(random.Below(1025)) / 1024; };
  for (int round = 0; round < 60; ++round) {
    Bench bench;
    shader::Sampler& sampler = bench.inputs.resources.samplers[0];
    sampler.magnify = static_cast<Filter>(random.Below(2));
    sampler.minify = static_cast<Filter>(random.Below(2));
    sampler.mip = static_cast<MipFilter>(random.Below(3));
    sampler.wrap.fill(static_cast<Wrap>(random.Below(5)));
    const std::vector<float> f = {share() * 2 - 1, share(), share() * 3 - 1, share() / 4, share()};
    const Expectation result = bench.Floats(f).Fragment(
        "float any = floor(3 / (3 + f[7])); o = textureLod(tex, vec2(f[0], f[1]) + any * f[3],"
        "f[2] + any * f[4])[lane & 3];");
    for (int trial = 0; trial < 200; ++trial) {
      const shader::Vec4Bits texel =
          Sample(bench.inputs.resources.textures[0], sampler,
                 {.s = f[0] + share() * f[3], .t = f[1] + share() * f[3]},
                 ExplicitLod(sampler, f[2] + share() * f[4]));
      for (int channel = 0; channel < 4; ++channel) {
        const ExpectedWord& word = OutputOf(result, channel);
        ASSERT_NE(word.certainty, Certainty::kUndefined);
        ASSERT_TRUE(Contains(word, std::bit_cast<float>(texel[channel]))) << round << Text(word);
      }
    }
  }
}

class TextureUnit : public testing::Test {
 protected:
  float Channel(int channel, float s, float level = 0) const {
    return std::bit_cast<float>(
        Sample(texture_, sampler_, {.s = s, .t = 0.5F}, ExplicitLod(sampler_, level))[channel]);
  }

  shader::Texture texture_ = Bench().inputs.resources.textures[0];
  shader::Sampler sampler_;
};

TEST_F(TextureUnit, WrapModes) {
  sampler_.border.fill(std::bit_cast<uint32_t>(9.0F));
  for (const auto& [wrap, before, beyond] :
       {std::tuple(Wrap::kRepeat, 6, 2), std::tuple(Wrap::kMirror, 1, 5),
        std::tuple(Wrap::kClampToEdge, 0, 7), std::tuple(Wrap::kClampToBorder, 9, 9),
        std::tuple(Wrap::kMirrorClampToEdge, 1, 7)}) {
    sampler_.wrap[0] = wrap;
    EXPECT_EQ(Channel(0, -0.25F), before);
    EXPECT_EQ(Channel(0, 1.25F), beyond);
  }
}

TEST_F(TextureUnit, FiltersAndLevels) {
  sampler_.magnify = Filter::kLinear;
  EXPECT_EQ(Channel(0, 0.28125F), 1.75F);
  EXPECT_EQ(Channel(0, 0.28125F, 0.25F), 2);
  EXPECT_EQ(Channel(2, 0, 0.5F), 0);
  EXPECT_EQ(Channel(2, 0, 0.51F), 1);
  EXPECT_EQ(Channel(2, 0, 99), 3);
  sampler_.mip = MipFilter::kLinear;
  sampler_.lod_bias = 1;
  EXPECT_EQ(Channel(2, 0, 0.25F), 1.25F);
  sampler_.max_lod = 0.5F;
  EXPECT_EQ(Channel(2, 0, 0.25F), 0.5F);
  sampler_.mip = MipFilter::kNone;
  EXPECT_EQ(Channel(2, 0, 2), 0);
}

TEST_F(TextureUnit, LevelOfDetailIsTheLongerGradient) {
  EXPECT_EQ(GradientLod(texture_, sampler_, {0.125F, 0.125F, 0, 0.125F}), Lod{kTextureOne / 2});
  EXPECT_EQ(GradientLod(texture_, sampler_, {0, 0, -0.5F, 0}, 1), Lod{3 * kTextureOne});
}

TEST_F(TextureUnit, TakesAnyOperands) {
  EXPECT_EQ(Channel(0, std::nanf(""), std::nanf("")), 0);
  EXPECT_EQ(Channel(2, HUGE_VALF, HUGE_VALF), 3);
  EXPECT_EQ(Fetch(texture_, -1, 0, 0), shader::Vec4Bits());
  EXPECT_EQ(FaceOf(texture_, -1e30F), 0);
}

}  // namespace
}  // namespace wavediff::oracle
