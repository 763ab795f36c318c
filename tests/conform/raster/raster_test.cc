#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "conform/raster/assembly.h"
#include "conform/raster/draw.h"

namespace wavediff::conform::raster {
namespace {

using Position = std::array<float, 4>;

Vec4Bits Bits(const Position& floats) { return std::bit_cast<Vec4Bits>(floats); }

uint64_t Packed(std::string_view name, const Vec4Bits& value) {
  uint64_t texel = 0;
  Pack(*FormatNamed(name), value, reinterpret_cast<uint8_t*>(&texel));
  return texel;
}

TEST(Format, PacksInTheOrderOfTheName) {
  const Vec4Bits orange = Bits({1, 0.5, 0, 2});
  EXPECT_EQ(Packed("R8G8B8A8_UNORM", orange), 0xff0080ff);
  EXPECT_EQ(Packed("B8G8R8A8_UNORM", orange), 0xffff8000);
  EXPECT_EQ(Packed("R5G6B5_UNORM_PACK16", orange), 0xfc00);
  EXPECT_EQ(Packed("A2B10G10R10_UNORM_PACK32", orange), 0xc00803ff);
  EXPECT_EQ(Packed("R8G8B8A8_SRGB", orange), 0xff00bcff);
  EXPECT_EQ(Packed("R16G16B16A16_SFLOAT", orange), 0x4000000038003c00);
  EXPECT_EQ(Packed("B10G11R11_UFLOAT_PACK32", orange), 0x380 << 11 | 0x3c0);
  EXPECT_EQ(Packed("R8G8_SNORM", Bits({-2, NAN})), 0x0081);
  EXPECT_EQ(Packed("R8G8_SINT", {300, static_cast<uint32_t>(-300)}), 0x807f);
}

TEST(Format, MissingChannelsReadAsOpaqueBlack) {
  const uint8_t lowest = 0x80;
  EXPECT_EQ(Unpack(*FormatNamed("R8_SNORM"), &lowest), Bits({-1, 0, 0, 1}));
  EXPECT_EQ(Unpack(*FormatNamed("R8_UINT"), &lowest), (Vec4Bits{128, 0, 0, 1}));
}

TEST(Format, RefusesNamesThatAreNoFormat) {
  for (const char* name : {"", "R8", "R7_UNORM", "R8R8_UINT", "R32_UNORM", "R4G4_UNORM_PACK16",
                           "R8_SFLOAT", "X8_UINT", "R999_UINT", "R_UINT"}) {
    EXPECT_FALSE(FormatNamed(name)) << name;
  }
}

TEST(Format, EveryHalfSurvivesDecoding) {
  for (uint64_t code = 0; code <= 0xffff; ++code) {
    if ((code & 0x7fff) <= 0x7c00) ASSERT_EQ(EncodeFloat(DecodeFloat(code, 16), 16), code);
  }
  EXPECT_EQ(EncodeFloat(65520, 16), 0x7c00);
  EXPECT_EQ(EncodeFloat(1 + 0x1p-11, 16), 0x3c00);
}

TEST(Assembly, AStripKeepsItsWindingAndRestarts) {
  const std::vector<uint32_t> vertices = {0, 1, 2, 3, kRestart, 4, 5, kRestart, 6, 7, 8};
  const auto triangles = Assemble(Topology::kTriangleStrip, vertices, true);
  ASSERT_EQ(triangles.size(), 3);
  EXPECT_EQ(triangles[1].vertices, (std::array<uint32_t, 3>{1, 3, 2}));
  EXPECT_EQ(triangles[1].provoking, 3);
  EXPECT_EQ(triangles[2].vertices, (std::array<uint32_t, 3>{6, 7, 8}));
}

// Gives attribute 0 as the position, and gl_VertexIndex as a float at location 0.
class VertexStage : public ShaderStage {
 public:
  shader::Inputs& inputs() override { return inputs_; }
  std::vector<ShadedWave> Run() override {
    std::vector<ShadedWave> waves;
    for (const shader::VertexWave& wave : inputs_.vertex_waves) {
      ShadedWave& shaded = waves.emplace_back();
      shaded.outputs.resize(5, {.written = wave.live});
      for (const int lane : wave.live) {
        const uint32_t index = wave.vertex_id[lane];
        for (uint8_t i = 0; i < 4; ++i) {
          shaded.outputs[i].id = {.kind = oracle::OutputKind::kPosition, .component = i};
          shaded.outputs[i].values[lane] = inputs_.resources.attributes[0].values[index][i];
        }
        shaded.outputs[4].values[lane] = std::bit_cast<uint32_t>(static_cast<float>(index));
      }
    }
    return waves;
  }

 private:
  shader::Inputs inputs_;
};

// Writes nothing, and keeps what it was given.
class FragmentStage : public ShaderStage {
 public:
  struct Lane {
    int x, y;
    bool live, front_facing;
    float perspective, linear, z, w;
  };

  shader::Inputs& inputs() override { return inputs_; }
  std::vector<ShadedWave> Run() override {
    EXPECT_LE(inputs_.fragment_waves.size(), kBatchWaves);
    for (const shader::FragmentWave& wave : inputs_.fragment_waves) {
      for (const int lane : wave.live.WholeQuads()) Keep(wave, lane);
    }
    return std::vector<ShadedWave>(inputs_.fragment_waves.size());
  }

  const Lane& Live(int x, int y) const {
    return *std::ranges::find_if(lanes,
                                 [&](const Lane& l) { return l.live && l.x == x && l.y == y; });
  }

  std::vector<Lane> lanes;

 private:
  void Keep(const shader::FragmentWave& wave, int lane) {
    const shader::Primitive& primitive = inputs_.primitives[wave.primitive[lane / 4]];
    const auto value = [&](shader::Interpolation kind) {
      const shader::Barycentrics& at = wave.barycentrics[static_cast<int>(kind)];
      const shader::AttributePlane& plane = primitive.attributes[0];
      return std::bit_cast<float>(plane.p0[0]) + at.i[lane] * std::bit_cast<float>(plane.p10[0]) +
             at.j[lane] * std::bit_cast<float>(plane.p20[0]);
    };
    lanes.push_back({static_cast<int>(wave.position[0][lane]),
                     static_cast<int>(wave.position[1][lane]), wave.live.Has(lane),
                     primitive.front_facing, value(shader::Interpolation::kPerspectiveCentroid),
                     value(shader::Interpolation::kLinearCenter), wave.position[2][lane],
                     wave.position[3][lane]});
  }

  shader::Inputs inputs_;
};

FragmentStage Drawn(Topology topology, const std::vector<Position>& positions, uint32_t side) {
  DrawCall call{.topology = topology, .links = {Link{}}, .input_locations = 1};
  call.state.raster.viewport = {.width = static_cast<float>(side),
                                .height = static_cast<float>(side)};
  for (uint32_t i = 0; i < positions.size(); ++i) call.indices.push_back(i);
  call.streams = {{.format = *FormatNamed("R32G32B32A32_SFLOAT"),
                   .bytes = {reinterpret_cast<const uint8_t*>(positions.data()),
                             positions.size() * sizeof(Position)},
                   .stride = sizeof(Position)}};
  VertexStage vertex;
  FragmentStage fragment;
  Draw(call, vertex, &fragment, {.width = side, .height = side});
  return fragment;
}

std::vector<int> Hits(const FragmentStage& stage, int side) {
  std::vector<int> hits(static_cast<size_t>(side) * side);
  for (const FragmentStage::Lane& lane : stage.lanes) {
    if (lane.live) ++hits.at(lane.y * side + lane.x);
  }
  return hits;
}

TEST(Draw, AClippedFanCoversEveryPixelOnce) {
  constexpr int kSide = 71;
  for (int round = 0; round < 12; ++round) {
    // The first hub is on a pixel's centre, and so are its spokes.
    std::vector<Position> fan = {{round * 0.0625F, round * -0.03F, 0, 1}};
    for (int i = 0; i <= 8; ++i) {
      const float angle = static_cast<float>(i % 8 + round * 0.37) * 0.78539816F;
      const float w = 1 + static_cast<float>(i % 8 * round % 3);
      fan.push_back({3 * w * std::cos(angle), 3 * w * std::sin(angle), 0, w});
    }
    EXPECT_EQ(Hits(Drawn(Topology::kTriangleFan, fan, kSide), kSide), std::vector(kSide * kSide, 1))
        << round;
  }
}

TEST(Draw, QuadsOnAnEdgeHaveHelpersWithExtrapolatedInputs) {
  const FragmentStage stage =
      Drawn(Topology::kTriangleList, {{-1, -1, 0, 1}, {1, -1, 0, 1}, {-1, 1, 0, 1}}, 4);
  // The long edge is a right one, so the centres on it are outside.
  EXPECT_EQ(Hits(stage, 4), (std::vector{1, 1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}));
  ASSERT_EQ(stage.lanes.size(), 12);
  for (const FragmentStage::Lane& lane : stage.lanes) {
    EXPECT_FLOAT_EQ(lane.perspective, (lane.x + 0.5F) / 4 + 2 * (lane.y + 0.5F) / 4);
    EXPECT_FALSE(lane.front_facing);
  }
}

TEST(Draw, InterpolationIsPerspectiveCorrect) {
  // The centre of pixel (1, 0) has screen weights 1/2, 3/8 and 1/8.
  const FragmentStage stage =
      Drawn(Topology::kTriangleList, {{-1, -1, 0, 1}, {3, -3, 3, 3}, {-1, 1, 0, 1}}, 4);
  const FragmentStage::Lane& lane = stage.Live(1, 0);
  EXPECT_FLOAT_EQ(lane.linear, 3.0F / 8 + 2.0F / 8);
  EXPECT_FLOAT_EQ(lane.w, 4.0F / 3);
  EXPECT_FLOAT_EQ(lane.perspective, (1.0F / 8 + 2.0F / 8) * 4 / 3);
  EXPECT_FLOAT_EQ(lane.z, 3.0F / 8);
}

TEST(Draw, TheNearPlaneCutsATriangleThatPassesTheEye) {
  const FragmentStage stage =
      Drawn(Topology::kTriangleList, {{-1, -1, 0.5, 1}, {1, -1, 0.5, 1}, {0, 1, -1.5, -1}}, 16);
  EXPECT_TRUE(std::ranges::none_of(stage.lanes,
                                   [](const auto& l) { return l.live && (l.z < 0 || l.w <= 0); }));
  const FragmentStage cut = Drawn(
      Topology::kTriangleStrip, {{-1, -1, -1, 1}, {1, -1, 1, 1}, {-1, 1, -1, 1}, {1, 1, 1, 1}}, 2);
  EXPECT_EQ(Hits(cut, 2), (std::vector{0, 1, 0, 1}));
}

TEST(Draw, PointsAndLinesAreOnePixelWide) {
  EXPECT_EQ(Hits(Drawn(Topology::kPointList, {{0.5, -0.5, 0, 1}, {9, 0, 0, 1}}, 2), 2),
            (std::vector{0, 1, 0, 0}));
  const FragmentStage line = Drawn(Topology::kLineList, {{-1, 0.5, 0, 1}, {1, 0.5, 0, 1}}, 2);
  EXPECT_EQ(Hits(line, 2), (std::vector{0, 0, 1, 1}));
  EXPECT_FLOAT_EQ(line.Live(1, 1).perspective, 0.75);
}

TEST(Draw, PositionsThatAreNotNumbersDrawNothing) {
  for (const float bad : {NAN, INFINITY}) {
    EXPECT_TRUE(Drawn(Topology::kTriangleList, {{bad, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}}, 8)
                    .lanes.empty());
  }
  EXPECT_TRUE(
      Drawn(Topology::kTriangleList, {{0, 0, 0, 0}, {1, 0, 0, 1}, {0, 1, 0, 1}}, 8).lanes.empty());
}

TEST(Merger, StencilOperationsFollowBothTests) {
  const Format format = *FormatNamed("D24_UNORM_S8_UINT");
  DepthStencilState state{.depth_test = true, .depth_write = true, .stencil_test = true};
  state.front = {StencilOp::kZero, StencilOp::kIncrementAndClamp, StencilOp::kInvert,
                 CompareOp::kNotEqual};
  std::array<uint8_t, 4> texel = {0, 0, 0x80, 5};
  EXPECT_FALSE(TestDepthStencil(state, format, texel.data(), 0.75, true));
  EXPECT_EQ(texel, (std::array<uint8_t, 4>{0, 0, 0x80, 250}));
  EXPECT_TRUE(TestDepthStencil(state, format, texel.data(), 0.25, true));
  EXPECT_EQ(texel, (std::array<uint8_t, 4>{0, 0, 0x40, 251}));
  state.front.reference = 251;
  EXPECT_FALSE(TestDepthStencil(state, format, texel.data(), 0, true));
  EXPECT_EQ(texel, (std::array<uint8_t, 4>{0, 0, 0x40, 0}));
}

TEST(Merger, BlendsAndCombines) {
  const Format format = *FormatNamed("R8G8B8A8_UNORM");
  std::array<uint8_t, 4> texel = {0, 255, 100, 255};
  const BlendState over{.enable = true,
                        .color = {BlendFactor::kSrcAlpha, BlendFactor::kOneMinusSrcAlpha},
                        .write_mask = 0xb};
  WriteColor(over, format, texel.data(), Bits({3, 0, 1, 0.2}), 0xf);
  EXPECT_EQ(texel, (std::array<uint8_t, 4>{51, 204, 100, 51}));
  const BlendState exclusive_or{.logic_op_enable = true, .logic_op = static_cast<LogicOp>(6)};
  WriteColor(exclusive_or, format, texel.data(), Bits({1, 0, 1, 0.2}), 0xf);
  EXPECT_EQ(texel, (std::array<uint8_t, 4>{204, 204, 155, 0}));
}

}  // namespace
}  // namespace wavediff::conform::raster
