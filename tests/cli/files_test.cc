// Shaders as people have them: their files, the whole language, and their own inputs.
#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Files : public CommandTest {
 protected:
  static std::string Compute(const std::string& declarations, const std::string& body) {
    return "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n" +
           declarations +
           "\nlayout(local_size_x = 4) in;\nlayout(binding = 0) buffer B { uint words[]; };\nvoid "
           "main() {\n"
           "uint i = gl_GlobalInvocationID.x;\n" +
           body + "\n}\n";
  }

  json WordsAfter(const std::string& arguments) const {
    const Ran ran = Wavediff("run --json --workgroups 1 --buffer 0.0=1,2,3,4 " + arguments);
    return ran.code == 0 ? ran.Line()["buffers"]["0.0"] : json(ran.out + ran.err);
  }

  void ExpectAgreement(const std::string& file) const {
    for (const char* compiler : {"", " --llc llc-22", " --compiler aco"}) {
      const Ran ran = Wavediff("check --json --chip gfx900,gfx1100 " + file + compiler);
      EXPECT_EQ(ran.code, 0) << ran.out << ran.err;
      for (const json& line : ran.Lines()) EXPECT_EQ(line["verdict"], "agree") << line;
    }
  }
};

TEST_F(Files, IncludesDefinesAndConstantsEndInOneFinding) {
  ASSERT_EQ(Shell("mkdir lib src").code, 0);
  Write("lib/far.glsl", "layout(constant_id = 3) const uint kAdded = 0;\n");
  Write("src/near.glsl",
        "#include <far.glsl>\nuint Scaled(uint x) { return x * SCALE + kAdded; }\n");
  Write(
      "src/a.comp",
      Compute(
          "#extension GL_GOOGLE_include_directive : require\n#include \"near.glsl\"",
          "words[i] = Scaled(uint((uint64_t(words[i] | 0xfffffff0u) + 16ul) >> 32) * words[i]);"));
  const std::string options = " -I lib -DSCALE=10 --spec 3=7";
  EXPECT_EQ(WordsAfter("src/a.comp" + options), json({17, 27, 37, 47}));
  EXPECT_EQ(Wavediff("check src --chip tonga" + options).code, 0);
  EXPECT_THAT(Wavediff("check src/a.comp").err, HasSubstr("far.glsl"));
  EXPECT_EQ(
      Wavediff("reduce src/a.comp --fault carry-lost --chip tonga -o small.comp" + options).code,
      0);
  EXPECT_EQ(Shell("rm -r lib src; wavediff replay small.comp").code, 1);
}

TEST_F(Files, TheStageComesFromTheNameAPragmaOrAnOption) {
  const std::string text = Fragment("color = uv.xyxy;");
  for (const char* name : {"a.fs", "a.frag.glsl", "plain.glsl"}) Write(name, text);
  Write("pragma.glsl", text + "#pragma shader_stage(fragment)\n");
  EXPECT_EQ(Wavediff("check --chip tonga a.fs a.frag.glsl pragma.glsl").code, 0);
  EXPECT_EQ(Wavediff("check --chip tonga plain.glsl").code, 2);
  EXPECT_EQ(Wavediff("check --chip tonga plain.glsl --stage frag").code, 0);
}

TEST_F(Files, SpirvIsValidatedRunAndReduced) {
  Write("a.comp",
        Compute("", "words[i] = uint((uint64_t(words[i] | 0xfffffff0u) + 16ul) >> 32) + i;"));
  ASSERT_EQ(Shell("glslangValidator -V a.comp -o raw.spv && spirv-opt -O raw.spv -o a.spv && "
                  "spirv-dis a.spv -o a.spvasm && head -c 300 a.spv >short.spv")
                .code,
            0);
  for (const char* file : {"a.spv", "a.spvasm"}) EXPECT_EQ(WordsAfter(file), json({1, 2, 3, 4}));
  EXPECT_EQ(Wavediff("check short.spv").code, 2);
  const json reduced =
      Wavediff("reduce raw.spv --fault carry-lost --chip tonga --json --time 60 -o small.spvasm")
          .Line();
  EXPECT_LT(reduced["lines"], reduced["lines_before"]);
  EXPECT_EQ(Wavediff("replay small.spvasm").code, 1);
}

TEST_F(Files, HlslAndBothStagesOfASlangFile) {
  Write("a.comp.hlsl",
        "[[vk::binding(0)]] RWStructuredBuffer<uint> words;\n[numthreads(4, 1, 1)]\nvoid "
        "Twice(uint3 id : SV_DispatchThreadID) { words[id.x] *= 2; }\n");
  EXPECT_EQ(WordsAfter("a.comp.hlsl --entry Twice"), json({2, 4, 6, 8}));
  Write("a.slang",
        "#version 450\n#pragma stage vertex\nlayout(location = 0) in vec4 p;\nvoid main() { "
        "gl_Position = p; }\n"
        "#pragma stage fragment\nlayout(location = 0) out vec4 c;\nvoid main() { c = "
        "gl_FragCoord.xyxy; }\n");
  EXPECT_EQ(Wavediff("check a.slang --chip tonga --json").Lines().size(), 2);
  Write("gain.inc", "#pragma parameter GAIN \"The gain\" 1.0 0.0 2.0 0.1\n");
  Write("b.slang", Read("a.slang") + "#include \"gain.inc\"\n");
  EXPECT_EQ(Wavediff("check b.slang -DFAST --chip tonga --json").Lines().size(), 2);
}

TEST_F(Files, TheStagesOfASlangFileShareNoMacro) {
  Write("gain.inc", "#ifndef GAIN\n#define GAIN\nconst float gain = SIZE;\n#endif\n");
  const std::string start =
      "#version 450\n#pragma stage vertex\n#define c gl_Position\n#include \"gain.inc\"\n"
      "void main() { c = vec4(gain); }\n"
      "#pragma stage fragment\n#include \"gain.inc\"\nlayout(location = 0) out vec4 c;\n";
  Write("a.slang", start + "void main() { c = vec4(gain); }\n");
  EXPECT_EQ(Wavediff("check a.slang -DSIZE=2.0 --chip tonga").code, 0);
  Write("b.slang", start + "void main() { c = vec4(loss); }\n");
  EXPECT_THAT(Wavediff("check b.slang -DSIZE=2.0").err, HasSubstr("b.slang:9: error: 'loss'"));
  EXPECT_THAT(Wavediff("check a.slang").err, HasSubstr("gain.inc:3: error: 'SIZE'"));
  Write("c.slang", start + "#include \"c.slang\"\n");
  EXPECT_THAT(Wavediff("check c.slang").err, HasSubstr("includes nest deeper than the limit"));
}

TEST_F(Files, OtherWidthsGiveTheirValues) {
  Write("a.comp", Compute("", R"(uint x = words[i];
if (i == 0) words[i] = uint(int8_t(x * 200u) >> 1);
if (i == 1) words[i] = uint((int64_t(x) * -0x123456789l / 7l) >> 8);
if (i == 2) words[i] = packFloat2x16(f16vec2(x, 2049u + x) * 0.5hf);
if (i == 3) words[i] = uint(fract(double(x) * 1e9lf + 0.25lf) * 8.0lf);)"));
  for (const char* compiler : {"", " --llc llc-22", " --chip gfx1201 --wave 32"})
    EXPECT_EQ(WordsAfter(std::string("a.comp") + compiler),
              json({0xffffffe4, 0xffacc799, 0x64023e00, 2}));
  ExpectAgreement("a.comp");
}

TEST_F(Files, ImagesReferencesAndBuiltInVariablesAgree) {
  Write("a.frag", R"(#version 450
layout(binding = 0) uniform sampler2DArrayShadow pointShadow;
layout(binding = 1) uniform sampler3D pointVolume;
layout(binding = 2, r32ui) uniform uimage2D counts;
layout(binding = 3, input_attachment_index = 0) uniform subpassInput before;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
  color = texture(pointShadow, vec4(uv, 1, 0.5)) + texture(pointVolume, uv.xyx) + subpassLoad(before) + gl_PointCoord.xyxy;
  imageAtomicAdd(counts, ivec2(gl_FragCoord.xy) / 4, uint(gl_PrimitiveID));
})");
  ExpectAgreement("a.frag");
  Write("a.vert", R"(#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) readonly buffer Points { vec4 at[]; };
layout(push_constant) uniform Push { Points points; };
void main() {
  gl_Position = points.at[gl_VertexIndex];
  gl_ClipDistance[0] = gl_Position.y;
})");
  ExpectAgreement("a.vert");
}

TEST_F(Files, ABufferIsAsLongAsTheShaderNeeds) {
  Write("a.comp", Compute("", "words[1000 * i] = i;"));
  EXPECT_EQ(Wavediff("check a.comp --chip tonga").code, 0);
  const Ran short_of = Wavediff("check a.comp --chip tonga --buffer 0.0=1,2");
  EXPECT_EQ(short_of.code, 3);
  EXPECT_THAT(short_of.out, HasSubstr("a.comp:8:"));
}

}  // namespace
}  // namespace wavediff::cli
