#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <set>

#include "base/errors.h"
#include "base/random.h"
#include "shader/case/header.h"
#include "shader/case/make_inputs.h"
#include "shader/frontend.h"

namespace wavediff::shader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view kSource = R"(#version 450
layout(binding = 0) uniform U { float f; int i; mat2 m; };
layout(binding = 1) buffer B { uint words[]; } b[2];
layout(binding = 2) uniform sampler2D t;
layout(binding = 3) uniform samplerCube cube;
layout(push_constant) uniform P { vec2 p; };
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int k;
void main() {}
)";

constexpr std::string_view kFullHeader = R"(// wavediff case 1
// stage: frag
// inputs: mixed 7 8
// inputs: plain 9
// live: 0x00000000000000e0
// workgroups: 2 1 1
// buffer 0.1.1 8: 1.5 -2 0xdeadbeef
// push 4: 3.0
// input 0 1: 0.5 1.0 2.0
// texture 0.2 4: 0.25
// sampler 0.2: linear mip-none clamp
// state: stipple centroid-flag
// parts: yes
// register-limit: 32
// spelling: 5
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// fault: prolog-no-wqm
// verdict: derivative-mismatch
// suspect: wqm
// rule: some-rule
// end
)";

Inputs InputsOf(const std::string& text, InputSet set, Stage stage = Stage::kFragment) {
  return MakeInputs(Module(CompileGlsl(text, stage)), ReadHeader(text, stage), set);
}

std::string Refusal(const std::string& lines) {
  try {
    InputsOf(lines + std::string(kSource), {});
  } catch (const base::BadInput& error) {
    return std::to_string(error.line()) + ": " + error.what();
  }
  return "accepted";
}

std::string RefusalOfLine(const std::string& line) {
  return Refusal("// wavediff case 1\n// stage: frag\n// " + line + "\n// end\n");
}

uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

class Checksum {
 public:
  void Add(uint64_t value) { sum_ = base::DeriveSeed(sum_, value); }
  void Add(float value) { Add(uint64_t{Bits(value)}); }
  void Add(uint32_t value) { Add(uint64_t{value}); }
  void Add(const std::ranges::range auto& values) {
    for (const auto& value : values) Add(value);
  }
  void Add(const Inputs& inputs) {
    const Resources& resources = inputs.resources;
    Add(resources.buffers), Add(resources.push_constants), Add(resources.stipple),
        Add(inputs.workgroups);
    for (const Texture& texture : resources.textures) {
      for (const TextureLevel& level : texture.levels) Add(level.texels);
    }
    for (const Sampler& sampler : resources.samplers) {
      Add(std::array{static_cast<uint32_t>(sampler.minify), static_cast<uint32_t>(sampler.mip),
                     static_cast<uint32_t>(sampler.wrap[0]),
                     static_cast<uint32_t>(sampler.wrap[1])});
    }
    for (const VertexAttribute& attribute : resources.attributes) Add(attribute.values);
    for (const Primitive& primitive : inputs.primitives) {
      Add(uint32_t{primitive.front_facing});
      for (const AttributePlane& plane : primitive.attributes)
        Add(plane.p0), Add(plane.p10), Add(plane.p20);
    }
    for (const FragmentWave& wave : inputs.fragment_waves) {
      Add(wave.live.bits()), Add(wave.primitive), Add(wave.position),
          Add(uint32_t{wave.fully_covered});
      for (const Barycentrics& pair : wave.barycentrics) Add(pair.i), Add(pair.j);
    }
    for (const VertexWave& wave : inputs.vertex_waves)
      Add(wave.live.bits()), Add(wave.vertex_id), Add(wave.instance_id);
    Add(inputs.base_vertex), Add(inputs.base_instance);
  }
  uint64_t sum() const { return sum_; }

 private:
  uint64_t sum_ = 0;
};

TEST(Header, AnAttemptAtOneIsNeverTakenForComments) {
  const std::string rest = "\n// stage: frag\n// end\n";
  for (const std::string opening :
       {"// Wavediff case 1", "//WAVEDIFF CASE 1", "// wavediff  case 1", "// wavedif case 1",
        "// wavediff-case: 1", "/// wavediff case 1", "/* wavediff case 1 */",
        "//! wavediff case v1"}) {
    EXPECT_THAT(Refusal(("\n" + opening).append(rest)),
                StartsWith("2: damaged case header: its first"))
        << opening;
  }
  const std::string header = "// wavediff case 1" + rest;
  for (const auto& [text, line] : std::vector<std::pair<std::string, std::string>>{
           {"// my case" + rest, "2"},
           {"// wavediff case 1 of 2" + rest, "1"},
           {"// a note\n// Inputs: mixed 7\n", "2"},
           {"/*\n  buffer 0.1 0: 1 2\n*/\n", "2"},
           {"// stage: frag\n// chip: tonga\n// fault: store-in-wqm\n", "1"},
           {"// chip: tonga\n" + header, "1"},
           {header + "\n// A note.\n// fault: store-in-wqm\n", "6"},
           {header + header, "4"}}) {
    EXPECT_THAT(Refusal(text), StartsWith(line + ": damaged case header")) << text;
  }
  EXPECT_THROW(ReadHeader(header + "void main() {}\n// push 0: 1.5\n", std::nullopt),
               base::BadInput);
}

TEST(Header, OrdinaryCommentsStayComments) {
  for (const std::string comments :
       {"// Stage: frag\n// Compiler: glslang\n", "// wavediff case files have a header\n",
        "// Inputs: uv and k\n// buffer 0: particles\n// input 0: colour\n// end\n",
        "// Run wavediff on this.\n// rule: no loops here\n", "// wave diffuse\n"}) {
    EXPECT_EQ(Refusal(comments), "accepted") << comments;
  }
  EXPECT_EQ(
      Refusal(
          "// A note.\n\n  //wavediff case 1\n// stage: frag\n// end\n// rule: see the manual\n"),
      "accepted");
}

TEST(CaseHeader, IsWrittenAsItWasRead) {
  const std::string text = std::string(kFullHeader) + std::string(kSource);
  EXPECT_EQ(WithHeader(ReadHeader(text, std::nullopt), text), text);
  EXPECT_EQ(WithoutHeader(text), kSource);
  EXPECT_EQ(HeaderLine(text, "chip"), 19);
}

TEST(CaseHeader, MayFollowALicenceAndBeSpacedFreely) {
  const CaseHeader header =
      ReadHeader("// Licence\n\n  //wavediff case 1 \n//\tstage :\tcomp\n//\n// end", std::nullopt);
  EXPECT_EQ(header.stage, Stage::kCompute);
}

TEST(CaseHeader, AValueCannotBreakOutOfItsComment) {
  const std::string text =
      WithHeader({.finding = {.tool = "llc", .tool_args = {"a\nvoid", "b\\"}}}, kSource);
  EXPECT_THAT(ReadHeader(text, std::nullopt).finding.tool_args, ElementsAre("a?void", "b?"));
}

TEST(CaseHeader, DamageIsNamedWithItsLine) {
  EXPECT_THAT(Refusal("// wavediff case 2\n// future: 1\n"),
              StartsWith("1: case format version 2 is newer"));
  EXPECT_THAT(Refusal("// wavediff case x\n"), StartsWith("1: damaged case header"));
  EXPECT_THAT(Refusal("// wavediff case 1\n// stage: frag\n"),
              StartsWith("3: damaged case header: it has no closing"));
  EXPECT_THAT(Refusal("// wavediff case 1\n// end\n"), HasSubstr("no 'stage:' line"));
  EXPECT_THAT(Refusal("// wavediff case 1\n// stage: vert\n// end\n"),
              HasSubstr("but the file is a .frag"));
  for (const char* line :
       {"colour: red", "inputs: mixed", "inputs: wild 1", "inputs: mixed -1", "live: 0",
        "stage: frag", "buffer 0 0: 1", "buffer 0.1 2: 1", "push 0: 1.2.3", "push 0: 0x1ffffffff",
        "parts: maybe", "workgroups: 64 64 1", "input 0 4: 1", "just words"}) {
    EXPECT_THAT(RefusalOfLine(line), StartsWith("3: damaged case header")) << line;
  }
  EXPECT_THAT(RefusalOfLine("buffer 0.7 0: 1"), StartsWith("3: the shader has no buffer"));
  EXPECT_THAT(RefusalOfLine("push 16: 1"), StartsWith("3: these values go past the end"));
  EXPECT_THAT(RefusalOfLine("texture 0.2 5: 1"), StartsWith("3: the texture has only 5 levels"));
}

// Stored cases have such lines.
TEST(CaseHeader, ALineThatItsStageIgnoresIsKept) {
  EXPECT_EQ(ReadHeader("// wavediff case 1\n// stage: comp\n// live: 3\n// end\n", {}).inputs.live,
            LaneMask(3));
}

TEST(CaseHeader, KeysAreNamedAfterAnyOneTool) {
  const std::string text =
      "// wavediff case 1\n// stage: frag\n// my-cc-arg: -x\n// my-cc-version: 2\n"
      "// my-cc-build: ab\n// end\n";
  const CaseHeader header = ReadHeader(text, std::nullopt);
  EXPECT_EQ(header.finding.tool, "my-cc");
  EXPECT_EQ(header.finding.tool_version, "2");
  EXPECT_EQ(WithHeader(header, ""), text);
  EXPECT_THAT(RefusalOfLine("a-arg: 1\n// b-build: 2"), StartsWith("4: damaged case header"));
  EXPECT_THAT(RefusalOfLine("-version: 1"), HasSubstr("unknown key '-version'"));
  EXPECT_EQ(Refusal("// glsl-version: 450\n"), "accepted");
}

TEST(Inputs, StoredValuesReplaceThePattern) {
  const Inputs inputs = InputsOf(std::string(kFullHeader) + std::string(kSource), {});
  const Resources& resources = inputs.resources;
  const std::vector<uint32_t>& buffer = resources.buffers.at(2);
  EXPECT_THAT(std::vector(buffer.begin() + 2, buffer.begin() + 5),
              ElementsAre(Bits(1.5F), -2U, 0xdeadbeef));
  EXPECT_EQ(resources.push_constants[1], Bits(3));
  EXPECT_EQ(inputs.primitives.back().attributes[0].p20[1], Bits(2));
  EXPECT_THAT(resources.textures[0].levels[4].texels[0], testing::Each(Bits(0.25F)));
  EXPECT_EQ(resources.samplers[0].wrap[1], Wrap::kClampToEdge);
  EXPECT_EQ(inputs.fragment_waves[0].live, LaneMask(0xe0));
  EXPECT_TRUE(inputs.state.polygon_stipple);
}

TEST(Inputs, OneInputDoesNotDependOnTheOthers) {
  const Inputs all = InputsOf(std::string(kSource), {.seed = 3});
  const Inputs few = InputsOf(
      "#version 450\nlayout(binding = 1) buffer B { uint w[]; };\n"
      "layout(location = 1) flat in int k;\nvoid main() {}",
      {.seed = 3});
  EXPECT_EQ(few.resources.buffers[0], all.resources.buffers[1]);
  EXPECT_EQ(few.primitives[0].attributes[1].p0, all.primitives[0].attributes[1].p0);
  EXPECT_EQ(few.fragment_waves[0].live, all.fragment_waves[0].live);
}

TEST(Inputs, KeepWhatTheGeneratorReliesOn) {
  const Module module(CompileGlsl(kSource, Stage::kFragment));
  int lane_zero_is_helper = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    const Inputs inputs = MakeInputs(module, {}, {Pattern::kMixed, seed});
    const FragmentWave& wave = inputs.fragment_waves[0];
    ASSERT_TRUE((wave.live & LaneMask::Quad(0)).Any());
    lane_zero_is_helper += wave.live.Has(0) ? 0 : 1;
    std::set<int> slots;
    for (int lane = 0; lane < kMaxWaveSize; ++lane) {
      slots.insert(static_cast<int>(wave.position[1][lane]) * 16 +
                   static_cast<int>(wave.position[0][lane]));
      const AttributePlane& plane =
          inputs.primitives[wave.primitive[lane / kQuadSize]].attributes[0];
      for (const Barycentrics& pair : wave.barycentrics) {
        const float value = std::bit_cast<float>(plane.p0[0]) +
                            pair.i[lane] * std::bit_cast<float>(plane.p10[0]) +
                            pair.j[lane] * std::bit_cast<float>(plane.p20[0]);
        ASSERT_LT(std::abs(value), 8);
        ASSERT_EQ(value * 64, std::round(value * 64));
      }
    }
    ASSERT_EQ(slots.size(), kMaxWaveSize);
    ASSERT_LT(*slots.rbegin(), 256);
  }
  EXPECT_GT(lane_zero_is_helper, 30);
}

// Stored cases mean what these values were when the format was released. If this fails, undo the
// change and add a new pattern instead.
TEST(Inputs, ThePatternsNeverChange) {
  const std::array modules = {
      Module(CompileGlsl(kSource, Stage::kFragment)),
      Module(CompileGlsl("#version 450\nlayout(location = 1) in ivec2 a; layout(location = 2) in "
                         "float b; void main() {}",
                         Stage::kVertex)),
      Module(CompileGlsl("#version 450\nlayout(local_size_x = 70) in; void main() {}",
                         Stage::kCompute))};
  Checksum checksum;
  for (const Module& module : modules) {
    for (uint64_t seed = 0; seed < 4; ++seed) {
      for (const InputSet set : SetsFromSeed(seed)) checksum.Add(MakeInputs(module, {}, set));
    }
  }
  EXPECT_EQ(checksum.sum(), 15292567795086887324ULL);
}

}  // namespace
}  // namespace wavediff::shader
