#include "tests/oracle/reference/bench.h"

#include <fmt/format.h>

#include <bit>

#include "shader/frontend.h"

namespace wavediff::oracle {
namespace {

constexpr uint32_t kBufferWords = 1024;
constexpr uint32_t kPushWords = 16;

constexpr std::string_view kPrelude = R"(#version 450
#extension GL_EXT_demote_to_helper_invocation : enable
#extension GL_EXT_nonuniform_qualifier : enable
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_shader_subgroup_extended_types_int64 : enable
#extension GL_KHR_shader_subgroup_ballot : enable
#extension GL_KHR_shader_subgroup_clustered : enable
#extension GL_KHR_shader_subgroup_quad : enable
#extension GL_KHR_shader_subgroup_shuffle : enable
#extension GL_KHR_shader_subgroup_shuffle_relative : enable
#extension GL_KHR_shader_subgroup_vote : enable
layout(push_constant) uniform Push { float f[8]; int i[8]; };
layout(binding = 0) coherent buffer Data { uint data[]; };
layout(binding = 0) coherent buffer Floats { float floats[]; };
layout(binding = 1) buffer Plain { uint plain[]; };
layout(binding = 2) uniform Element { uint word; } bufs[4];
layout(binding = 3) uniform sampler2D tex;
layout(binding = 4) uniform samplerCube cube;
layout(binding = 5) uniform usampler2D itex;
#define lane gl_SubgroupInvocationID
)";

uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

// 8x8 with all its levels. A texel is (x, y, level, face).
shader::Texture MakeTexture(uint32_t binding, shader::TextureShape shape, shader::Scalar scalar) {
  shader::Texture texture{{0, binding, 0}, shape, scalar, {}};
  const uint32_t faces = shape == shader::TextureShape::kCube ? 6 : 1;
  for (uint32_t level = 0, size = 8; size > 0; ++level, size /= 2) {
    texture.levels.push_back({size, size, {}});
    for (uint32_t n = 0; n < faces * size * size; ++n) {
      shader::Vec4Bits texel = {n % size, n / size % size, level, n / size / size};
      for (uint32_t& channel : texel) {
        if (scalar == shader::Scalar::kFloat) channel = Bits(static_cast<float>(channel));
      }
      texture.levels.back().texels.push_back(texel);
    }
  }
  return texture;
}

shader::FragmentWave MakeFragmentWave() {
  shader::FragmentWave wave{.live = ~LaneMask()};
  for (int lane = 0; lane < shader::kMaxWaveSize; ++lane) {
    const int column = lane / 4 * 2 + lane % 2;
    const int row = lane / 2 % 2;
    const auto x = static_cast<float>(column);
    const auto y = static_cast<float>(row);
    wave.position[0][lane] = x + 0.5F;
    wave.position[1][lane] = y + 0.5F;
    wave.position[3][lane] = 2;
    for (shader::Barycentrics& pair : wave.barycentrics) {
      pair.i[lane] = x / 8;
      pair.j[lane] = y / 8;
    }
  }
  return wave;
}

}  // namespace

Bench::Bench() {
  using shader::Scalar;
  using shader::TextureShape;
  shader::Resources& resources = inputs.resources;
  resources.push_constants.resize(kPushWords);
  resources.buffers = {{}, std::vector<uint32_t>(kBufferWords), {100, 101, 102, 103}};
  for (uint32_t n = 0; n < kBufferWords; ++n) resources.buffers[0].push_back(n);
  resources.buffer_bindings = {{{0, 0, 0}, 0, 0, kBufferWords}, {{0, 1, 0}, 1, 0, kBufferWords}};
  for (uint32_t n = 0; n < 4; ++n) resources.buffer_bindings.push_back({{0, 2, n}, 2, n, 1});
  resources.textures = {MakeTexture(3, TextureShape::k2D, Scalar::kFloat),
                        MakeTexture(4, TextureShape::kCube, Scalar::kFloat),
                        MakeTexture(5, TextureShape::k2D, Scalar::kUint)};
  resources.samplers = {{.binding = {0, 3, 0}}, {.binding = {0, 4, 0}}, {.binding = {0, 5, 0}}};
  inputs.primitives = {
      {.attributes = {{{0, 0, Bits(1), 0}, {Bits(1), 0, 0, 0}, {0, Bits(1), 0, 0}}}}};
  inputs.fragment_waves = {MakeFragmentWave()};
}

Bench& Bench::Floats(const std::vector<float>& values) {
  for (size_t n = 0; n < values.size(); ++n) inputs.resources.push_constants[n] = Bits(values[n]);
  return *this;
}

Bench& Bench::Ints(const std::vector<int32_t>& values) {
  for (size_t n = 0; n < values.size(); ++n) {
    inputs.resources.push_constants[kPushWords / 2 + n] = values[n];
  }
  return *this;
}

Bench& Bench::Live(uint64_t lanes) {
  inputs.fragment_waves[0].live = LaneMask(lanes);
  return *this;
}

Expectation Bench::Run(shader::Stage stage, const std::string& text) const {
  const shader::Module module(shader::CompileGlsl(std::string(kPrelude) + text, stage));
  return Reference(module).Run(inputs, options);
}

Expectation Bench::Fragment(std::string_view body, std::string_view globals) const {
  return Run(shader::Stage::kFragment,
             fmt::format("layout(location = 0) in vec4 v;\n"
                         "layout(location = 0) out float o;\nlayout(location = 1) out uint u;\n"
                         "#define x int(gl_FragCoord[0])\n#define y int(gl_FragCoord[1])\n"
                         "{}\nvoid main() {{\n#line 1\n{}\n}}\n",
                         globals, body));
}

Expectation Bench::Vertex(std::string_view body, std::string_view globals) const {
  return Run(shader::Stage::kVertex, fmt::format("{}\nvoid main() {{ {} }}\n", globals, body));
}

Expectation Bench::Compute(uint32_t size, std::string_view body, std::string_view globals) const {
  return Run(shader::Stage::kCompute,
             fmt::format("layout(local_size_x = {}) in;\n#define id gl_GlobalInvocationID.x\n"
                         "{}\nvoid main() {{ {} }}\n",
                         size, globals, body));
}

std::string Text(const ExpectedWord& word) {
  switch (word.certainty) {
    case Certainty::kExactBits: return fmt::format("{}", static_cast<int32_t>(word.bits));
    case Certainty::kExactFloat: return fmt::format("{}", std::bit_cast<float>(word.bits) + 0.0F);
    case Certainty::kInterval: return fmt::format("[{}, {}]", word.low + 0.0F, word.high + 0.0F);
    case Certainty::kUndefined: break;
  }
  return "undefined";
}

const ExpectedWord& OutputOf(const Expectation& expectation, int lane) {
  return expectation.waves.at(0).outputs.at(0).values[lane];
}

std::string Out(const Expectation& expectation, int lane) {
  return expectation.inconclusive.empty() ? Text(OutputOf(expectation, lane)) : "inconclusive";
}

std::string Word(const Expectation& expectation, size_t index, size_t buffer) {
  if (!expectation.inconclusive.empty()) return "inconclusive";
  return Text(expectation.buffers.at(buffer).at(index).value);
}

bool Contains(const ExpectedWord& word, float value) {
  return word.certainty == Certainty::kUndefined || (word.low <= value && value <= word.high);
}

}  // namespace wavediff::oracle
