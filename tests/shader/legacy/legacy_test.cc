#include "shader/legacy/legacy.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <set>

#include "base/errors.h"
#include "shader/frontend.h"
#include "shader/source/source.h"

namespace wavediff::shader {
namespace {

base::BadInput ErrorOf(std::string_view text) {
  try {
    Load({.bytes = std::string(text)});
  } catch (const base::BadInput& error) {
    return error;
  }
  return {0, "it compiled"};
}

constexpr std::string_view kTinted = R"(#version 120
uniform vec4 tint;
uniform sampler2D texture, sampler;
varying vec2 uv;
void main() {
  vec4 sample = texture2D(texture, uv) + texture2D(sampler, gl_TexCoord[1].xy);
  gl_FragColor = sample * tint * gl_Color;
}
)";

TEST(Legacy, LooseUniformsAndOldNamesCompileToValidSpirv) {
  const Module module = Load({.bytes = std::string(kTinted)});
  EXPECT_EQ(ValidateSpirv(module.words()), std::nullopt);
  std::set<uint32_t> bindings;
  for (const Resource& resource : module.interface().resources) bindings.insert(resource.binding);
  EXPECT_EQ(bindings, (std::set<uint32_t>{0, 1, 2}));
  ASSERT_EQ(module.interface().outputs.size(), 4);
  EXPECT_EQ(SourceName(module.name(module.interface().outputs[0].variable)), "gl_FragColor");
}

TEST(Legacy, InstructionsKeepTheLinesOfTheSource) {
  const Module module = Load({.bytes = std::string(kTinted)});
  const auto sample =
      std::ranges::find(module.instructions(), spv::Op::OpImageSampleImplicitLod, &Instruction::op);
  EXPECT_EQ(sample->line, 6);
}

TEST(Legacy, AnErrorHasTheLineAndTheNamesOfTheSource) {
  for (const std::string first : {"", "#version 110", "#version 330 core", "#version 300 es"}) {
    const base::BadInput error =
        ErrorOf(first + "\nuniform vec4 c;\nvoid main() {\n  gl_FragColor = c * missing;\n}\n");
    EXPECT_EQ(error.line(), 4) << first;
    EXPECT_NE(std::string(error.what()).find("missing"), std::string::npos) << error.what();
  }
  const base::BadInput error = ErrorOf("void main() {\n  gl_Color = vec4(1);\n}\n");
  EXPECT_EQ(error.line(), 2);
  EXPECT_EQ(std::string(error.what()).find("wd_"), std::string::npos) << error.what();
}

TEST(Legacy, AnErrorInVulkanGlslIsReportedAsSuch) {
  const base::BadInput error = ErrorOf(R"(#version 450
layout(binding = 0) uniform sampler s;
void main() {
  missing();
})");
  EXPECT_EQ(error.line(), 4);
}

TEST(Legacy, AMissingEntryPointOutranksALooseUniform) {
  const base::BadInput error = ErrorOf("#version 330\n\nuniform vec4 c;\n");
  EXPECT_NE(std::string(error.what()).find("entry point"), std::string::npos) << error.what();
}

TEST(Legacy, OldShadersKeepTheirOwnNamesAndMacros) {
  for (const char* text : {
           "float round(float x) { return x; }\nvoid main() { float a, shared = 1., precise = 2.;"
           " gl_FragColor = vec4(round(shared + precise)); }",
           "uniform sampler2D t;\nvec4 f() { return texture(t, vec2(0)); }\nvoid main() { "
           "gl_FragColor = f(); }",
           "#version 100\n#if defined GL_ES && __VERSION__ == 100\nvoid main() {}\n#endif\n",
           "#version 120\n#ifndef GL_ES\nvoid main() {}\n#endif\n",
           "#version 150\nlayout(pixel_center_integer) in vec4 gl_FragCoord;\nvoid main() { "
           "gl_FragColor = gl_FragCoord; }",
       }) {
    EXPECT_EQ(ValidateSpirv(CompileLegacyGlsl(text, Stage::kFragment).words), std::nullopt) << text;
  }
}

TEST(Legacy, FixedFunctionStateIsUnsupported) {
  EXPECT_THROW(Load({.bytes = std::string("void main() { gl_FragColor = gl_Fog.color; }")}),
               base::Unsupported);
}

TEST(Legacy, OnlyNumbersInTheSourceAreSourceBindings) {
  const LegacyShader shader = CompileLegacyGlsl(R"(#version 430
layout(local_size_x = 1) in;
layout(binding = 2) uniform atomic_uint counter;
layout(std430, binding = 5) buffer Five { uint a; };
buffer Zero { uint b; };
uniform uint c;
void main() { a = b + c + atomicCounterIncrement(counter); }
)",
                                                Stage::kCompute);
  const Module module(shader.words);
  std::set<std::pair<std::string, uint32_t>> found;
  for (const Resource& resource : module.interface().resources) {
    found.emplace(resource.name, shader.source_bindings[resource.binding].value_or(0));
  }
  EXPECT_EQ(found, (decltype(found){{"Five", 5},
                                    {"Zero", 0},
                                    {"gl_AtomicCounterBlock_2", 2},
                                    {"gl_DefaultUniformBlock", 0}}));
}

TEST(Legacy, AutomaticLocationsAvoidTheGivenOnes) {
  const LegacyShader shader = CompileLegacyGlsl(R"(#version 410
out vec4 pair[2];
layout(location = 1) out vec4 given;
void main() { pair[0] = pair[1] = given = gl_Position = ftransform(); }
)",
                                                Stage::kVertex);
  const Module module(shader.words);
  std::set<int> locations;
  for (const Varying& output : module.interface().outputs) locations.insert(output.location);
  EXPECT_EQ(locations, (std::set<int>{1, 2, 3}));
  ASSERT_EQ(shader.located.size(), 1);
  EXPECT_EQ(module.name(shader.located[0]), "given");
}

TEST(Legacy, UniformInitializersAreKept) {
  const LegacyShader shader = CompileLegacyGlsl(R"(#version 120
uniform vec2 scale = vec2(0.5) * 4.0;
float plain = 3.0;
void main() { gl_FragColor = vec4(scale, plain, 1); }
)",
                                                Stage::kFragment);
  ASSERT_EQ(shader.initializers.size(), 1);
  EXPECT_EQ(shader.initializers[0].name, "scale");
  EXPECT_EQ(shader.initializers[0].words, std::vector(2, std::bit_cast<uint32_t>(2.0F)));
}

}  // namespace
}  // namespace wavediff::shader
