#include <gmock/gmock.h>
#include <stb/stb_image.h>

#include <algorithm>

#include "base/errors.h"
#include "base/files.h"
#include "base/random.h"
#include "base/text.h"
#include "conform/export/amber_export.h"
#include "conform/junit.h"
#include "conform/runner.h"
#include "conform/script/parse.h"
#include "conform/suite.h"

namespace wavediff::conform {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kFolder = "tests/conform/scripts";

Outcome RunOn(std::string_view bytes, const Target& target = {}) {
  base::Watchdog watchdog;
  return RunScript({.bytes = bytes, .target = target, .wants_png = true}, watchdog);
}

std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// One of our scripts with an edit, and what must come of it.
struct Edit {
  std::string script;
  std::string_view from;
  std::string_view to;
  uint32_t line;
  std::string_view message;
};

void ExpectAll(Result result, const std::vector<Edit>& edits) {
  for (const Edit& edit : edits) {
    const Outcome outcome =
        RunOn(Replaced(*base::ReadBytes(kFolder + "/" + edit.script), edit.from, edit.to));
    EXPECT_EQ(outcome.result, result) << edit.to << ": " << outcome.message;
    EXPECT_EQ(outcome.line, edit.line) << edit.to;
    EXPECT_NE(outcome.message.find(edit.message), std::string::npos) << outcome.message;
  }
}

TEST(Conform, OurScriptsPassOnTheReferenceAtAnyWaveSize) {
  ASSERT_GE(base::FilesIn(kFolder).size(), 10);
  for (const std::string& path : base::FilesIn(kFolder)) {
    for (const int size : {8, 32, 64}) {
      const Outcome outcome = RunOn(*base::ReadBytes(path), {.wave_size = size});
      EXPECT_EQ(outcome.result, Result::kPass)
          << path << ":" << outcome.line << ": " << outcome.message;
    }
  }
}

TEST(Conform, ARequiredWaveSizeIsMetOrSkipped) {
  const std::string script = R"(#!amber
DEVICE_FEATURE SubgroupSizeControl.subgroupSizeControl
SHADER compute s GLSL
#version 450
#extension GL_KHR_shader_subgroup_basic : enable
layout(local_size_x = 40) in;
layout(binding = 0) buffer B { uint size, waves; };
void main() { size = gl_SubgroupSize; waves = gl_NumSubgroups; }
END
BUFFER b DATA_TYPE uint32 DATA 0 0 END
PIPELINE compute p
ATTACH s
BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 0
SUBGROUP s
REQUIRED_SIZE 8
END
END
RUN p 1 1 1
EXPECT b IDX 0 EQ 8 5
)";
  EXPECT_EQ(RunOn(script).result, Result::kPass);
  EXPECT_EQ(RunOn(Replaced(script, "SIZE 8", "SIZE 32")).result, Result::kFail);
  EXPECT_EQ(RunOn(Replaced(script, "SIZE 8", "SIZE 128")).result, Result::kSkip);
  const std::unique_ptr<check::Compiler> compiler = backend::MakeCompiler({});
  const Outcome outcome =
      RunOn(script, {.chip = isa::FindChip("tonga"), .compiler = compiler.get()});
  EXPECT_EQ(outcome.result, Result::kSkip);
  EXPECT_EQ(outcome.message, "a subgroup size of 8");
}

TEST(Conform, OurScriptsPassOnEveryChipThatHasWhatTheyNeed) {
  const std::unique_ptr<check::Compiler> compiler = backend::MakeCompiler({});
  for (const isa::Chip& chip : isa::AllChips()) {
    if (chip.is_compute_only) continue;
    for (const std::string& path : base::FilesIn(kFolder)) {
      const std::string text = *base::ReadBytes(path);
      const bool stores = text.find(" buffer ") != std::string::npos;
      const Outcome outcome = RunOn(text, {.chip = &chip, .compiler = compiler.get()});
      EXPECT_EQ(outcome.result,
                stores && chip.family == isa::Family::kR600 ? Result::kSkip : Result::kPass)
          << path << " on " << chip.name << ": " << outcome.message;
    }
  }
}

TEST(Conform, AnAlarmFailsAScriptAtItsLineOfGlsl) {
  const std::unique_ptr<check::Compiler> compiler = backend::MakeCompiler({});
  const Outcome outcome =
      RunOn(*base::ReadBytes(kFolder + "/textures.shader_test"),
            {.chip = isa::FindChip("tonga"),
             .compiler = compiler.get(),
             .options = {.faults = backend::Faults(backend::FindFault("wait-off-by-one")->fault)}});
  EXPECT_EQ(outcome.result, Result::kFail);
  EXPECT_TRUE(outcome.message.starts_with("missing-wait")) << outcome.message;
  EXPECT_TRUE(outcome.line >= 6 && outcome.line <= 14) << outcome.line;
}

TEST(Conform, ScriptsReadAlikeHoweverTheyWereSaved) {
  for (const char* name : {"/layouts.vk_shader_test", "/data.amber", "/counters.shader_test"}) {
    const std::string windows = Replaced(*base::ReadBytes(kFolder + name), "\n", " \t\r\n");
    std::string utf16 = "\xff\xfe";
    for (const char c : windows) utf16 += {c, '\0'};
    EXPECT_EQ(RunOn("\xef\xbb\xbf" + windows).result, Result::kPass) << name;
    EXPECT_EQ(RunOn(utf16).result, Result::kPass) << name;
  }
}

TEST(Conform, AmberPacksTheUniformScalarsThatVkRunnerSpaces) {
  const std::string_view script = "[test]\nuniform ubo 0 float 0 1 2\n";
  EXPECT_EQ(ParseScript(script, "a.shader_test").buffers.back().bytes.size(), 20);
  EXPECT_EQ(ParseScript(script, "a.vkscript").buffers.back().bytes.size(), 8);
}

TEST(Conform, AFailureShowsTheProbeExpectedAndActual) {
  ExpectAll(Result::kFail,
            {{"textures.shader_test", "probe all rgb 0 1 0", "probe all rgb 0 0.98 0", 31,
              "at (0, 0): expected (0, 0.98, 0), got (0, 1, 0) (64 of 64 pixels differ)"},
             {"counters.shader_test", "< 861", "< 860", 30, "expected < 860, got 860"},
             {"layouts.vk_shader_test", "2%", "1%", 28, "expected 3.8 within 1%, got 3.75"},
             {"data.amber", "95 126", "95 125", 43, "at byte 28: expected 125, got 126"},
             {"data.amber", "0.71", "0.70", 44, "expected at most 0.7, got 0.707107"},
             {"passes.amber", "0 101 50", "0 102 50", 70, "at (3, 0)"}});
}

TEST(Conform, AMalformedScriptIsAnErrorWithItsLine) {
  ExpectAll(
      Result::kError,
      {{"textures.shader_test", "draw rect tex", "draw wrecked", 20, "'wrecked'"},
       {"textures.shader_test", "gl_Vertex", "nothing", 8, "undeclared"},
       {"textures.shader_test", "int texture 5", "int other 5", 33, "no shader has a uniform"},
       {"textures.shader_test", "rgb 6 6", "rgb 6 8", 24, "outside the 8x8 framebuffer"},
       {"counters.shader_test", "int 0 -2", "int 8 -2", 25, "outside the 8 bytes"},
       {"layouts.vk_shader_test", "4 5 6", "4 5", 17, "expected a number"},
       {"state.vk_shader_test", "[indices]", "[indexes]", 24, "'indexes'"},
       {"state.vk_shader_test", "[indices]", "[indices] 0 1", 24, "a line of its own"},
       {"state.vk_shader_test", "[indices]", " [test]", 24, "must start its line"},
       {"data.amber", "kFactor = 1", "kFactor = ", 6, "syntax error"},
       {"data.amber", "BUFFER terms AS", "BUFFER sums AS", 34, "the name of a buffer"},
       {"data.amber", "BINDING 0", "BINDING 5", 40, "nothing of its kind bound"},
       {"data.amber", "1 1 1\nEND", "1 1 1\n#", 39, "no END"}});
  EXPECT_EQ(RunOn("void main() {}\n").result, Result::kError);
  EXPECT_EQ(RunOn("").result, Result::kError);
}

TEST(Conform, SizesPastALimitAreRefused) {
  ExpectAll(Result::kError,
            {{"textures.shader_test", "SIZE 8 8", "SIZE 8 5000", 4, "limit"},
             {"counters.shader_test", "ssbo 0 8", "ssbo 0 4000000000", 24, "limit"},
             {"counters.shader_test", "compute 2 1 1", "compute 9999 9999 1", 26, "limit"},
             {"state.vk_shader_test", "STRIP 0 9", "STRIP 0 2000000", 37, "limit"},
             {"data.amber", "REPEAT 3", "REPEAT 4000000000", 39, "limit"}});
}

TEST(Conform, ASkipNamesWhatWeLack) {
  ExpectAll(
      Result::kSkip,
      {{"cube.shader_test", "GL_ARB_texture_storage", "GL_ARB_bindless_texture", 4, "bindless"},
       {"textures.shader_test", "texture miptree 1", "image texture 1 GL_R8", 18, "image texture"},
       {"textures.shader_test", "[vertex shader]", "[geometry shader]", 6, "geometry"},
       {"state.vk_shader_test", "fbsize 8 8", "shaderFloat64", 3, "shaderFloat64"},
       {"passes.amber", "fill GLSL", "fill HLSL", 13, "HLSL"},
       {"helpers.amber", "void main() {",
        "layout(location = 0) in float x; void main() { interpolateAtSample(x, 0);", 9,
        "interpolateAtSample"}});
}

TEST(Conform, AScriptThatChecksNothingIsASkip) {
  const std::string shaders =
      "[require]\nGLSL >= 1.10\n[vertex shader passthrough]\n[fragment shader]\n"
      "void main() { gl_FragColor = vec4(0); }\n[test]\n";
  const std::string draw = "draw rect -1 -1 2 2\n";
  const std::string probe = "probe rgba 0 0 0 0 0 0\n";
  for (const auto& [script, why] : std::vector<std::pair<std::string, std::string>>{
           {shaders + draw, "has no probe"},
           {(shaders + probe).append(draw), "follows a draw"},
           {shaders + draw + "probe rect rgba (0, 0, 0, 4) (1, 1, 1, 1)\n", "covers no pixel"},
           {shaders + draw + "relative probe rect rgb (0, 0, 0.001, 1) (1, 1, 1)\n",
            "covers no pixel"},
           {"[test]\n", "compiles no shader"},
           {"#!amber\nSHADER compute unused GLSL\nnonsense\nEND\n", "compiles no shader"},
           {"#!amber\nBUFFER b DATA_TYPE int32 DATA 1 END\nEXPECT b EQ_BUFFER b\n", "covers no"}}) {
    const Outcome outcome = RunOn(script);
    EXPECT_EQ(outcome.result, Result::kSkip) << script;
    EXPECT_THAT(outcome.message, HasSubstr(why));
  }
  EXPECT_EQ(RunOn(shaders + "link success\n").result, Result::kPass);
  EXPECT_EQ(RunOn(shaders + draw + probe).result, Result::kPass);
}

TEST(Conform, WhatAmberRefusesIsRefused) {
  const std::string buffer = "BUFFER b DATA_TYPE vec2<int32> DATA 1 2 3 4 END\n";
  const std::string sized =
      "SHADER compute s GLSL\n#version 450\nvoid main() {}\nEND\nPIPELINE compute p\nATTACH s\n"
      "SUBGROUP s\nREQUIRED_SIZE 64\nEND\nEND\n";
  for (const auto& [script, why] : std::vector<std::pair<std::string, std::string>>{
           {buffer + "EXPECT b IDX 4 EQ 2", "not a multiple of the 8 bytes"},
           {"SAMPLER s ADDRESS_MODE_U mirrored_clamp_to_edge", "'mirrored_clamp_to_edge'"},
           {"DEVICE_FEATURE shaderDemoteToHelperInvocation", "Amber has no feature"},
           {"DEVICE_FEATURE subgroupSizeControl", "Amber has no feature"},
           {sized, "needs DEVICE_FEATURE SubgroupSizeControl.subgroupSizeControl"}}) {
    const Outcome outcome = RunOn("#!amber\n" + script);
    EXPECT_EQ(outcome.result, Result::kError) << script;
    EXPECT_THAT(outcome.message, HasSubstr(why));
  }
  EXPECT_EQ(RunOn("#!amber\nDEVICE_FEATURE SubgroupSizeControl.subgroupSizeControl\n" + sized +
                  buffer + "SAMPLER m ADDRESS_MODE_U mirror_clamp_to_edge\nEXPECT b IDX 8 EQ 3")
                .result,
            Result::kPass);
}

TEST(Conform, ThePictureOfAFailureIsTheRightWayUp) {
  const Outcome outcome = RunOn(
      Replaced(*base::ReadBytes(kFolder + "/textures.shader_test"), "1 1 1 0 0", "1 1 0 0 0"));
  int width = 0;
  int height = 0;
  stbi_uc* pixels =
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(outcome.png.data()),
                            static_cast<int>(outcome.png.size()), &width, &height, nullptr, 4);
  ASSERT_NE(pixels, nullptr);
  EXPECT_EQ(std::pair(width, height), std::pair(8, 8));
  EXPECT_EQ(std::vector(pixels, pixels + 4), (std::vector<stbi_uc>{0, 0, 255, 255}));
  stbi_image_free(pixels);
}

TEST(Conform, DamagedScriptsAreReadOrRefused) {
  base::Random random(1);
  size_t refused = 0;
  for (const std::string& path : base::FilesIn(kFolder)) {
    const std::string text = *base::ReadBytes(path);
    for (int round = 0; round < 200; ++round) {
      std::string damaged = text;
      damaged.replace(random.Below(text.size()), random.Below(12),
                      text.substr(random.Below(text.size()), random.Below(12)));
      try {
        ParseScript(damaged);
      } catch (const base::BadInput& error) {
        EXPECT_LE(error.line(), base::SplitLines(damaged).size()) << damaged;
        ++refused;
      } catch (const base::Unsupported&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 200);
}

check::Task TaskFor(const char* text, shader::Stage stage, const char* fault) {
  return {.request = {.text = text,
                      .stage = stage,
                      .chips = {isa::FindChip("tonga")},
                      .faults = fault == nullptr
                                    ? backend::Faults()
                                    : backend::Faults(backend::FindFault(fault)->fault)}};
}

void ExpectShown(const check::Task& task) {
  check::Checker checker;
  const AmberExport exported = ExportAmber(checker, task);
  ASSERT_TRUE(exported.shows_finding) << testing::PrintToString(exported.notes);
  Target target{.chip = task.request.chips[0], .compiler = &checker.CompilerFor({})};
  EXPECT_EQ(RunOn(exported.script, target).result, Result::kPass);
  target.options.faults = task.request.faults;
  const Outcome outcome = RunOn(exported.script, target);
  EXPECT_TRUE(outcome.message.starts_with("probe of")) << outcome.message;
}

TEST(AmberExport, AFragmentShaderKeepsItsHelpersAndTextures) {
  ExpectShown(TaskFor(R"(#version 450
layout(binding = 0) uniform sampler2D albedo;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int tag;
layout(location = 0) out vec4 color;
layout(location = 2) out int mark;
void main() {
  color = texture(albedo, uv * uv) + dFdx(uv.x * uv.y);
  mark = gl_FrontFacing ? tag : 1;
  gl_FragDepth = fract(uv.x);
  if (uv.y > 0.75) discard;
})",
                      shader::Stage::kFragment, "wqm-operands-exact"));
}

TEST(AmberExport, VertexAndComputeShadersAreExpressed) {
  ExpectShown(TaskFor(R"(#version 450
layout(binding = 0) uniform Table { vec4 rows[16]; };
layout(location = 1) in vec3 offset;
layout(location = 0) out vec2 row;
void main() {
  row = rows[gl_VertexIndex & 15].xy;
  gl_Position = vec4(offset, 1.0 / 3.0 * offset.x);
})",
                      shader::Stage::kVertex, "divergent-load-as-uniform"));
  ExpectShown(TaskFor(R"(#version 450
layout(local_size_x = 16) in;
layout(binding = 0) uniform Table { ivec4 rows[16]; };
layout(binding = 1) buffer Out { int sums[]; };
void main() {
  if (gl_WorkGroupID == uvec3(0)) sums[gl_LocalInvocationIndex] = rows[gl_LocalInvocationIndex].x;
})",
                      shader::Stage::kCompute, "divergent-load-as-uniform"));
}

TEST(AmberExport, EverySetOfLiveLanesIsDrawnExactly) {
  check::Checker checker;
  const AmberExport exported = ExportAmber(checker, TaskFor(R"(// wavediff case 1
// stage: frag
// live: 0xfedcba9876543210
// end
#version 450
layout(location = 0) out uint helpers;
void main() { helpers = 1000u + uint(dFdxFine(gl_FragCoord.x)); }
)",
                                                            shader::Stage::kFragment, nullptr));
  ASSERT_FALSE(exported.refusal) << exported.refusal->cause;
  EXPECT_EQ(std::ranges::count_if(base::SplitLines(exported.script),
                                  [](std::string_view line) { return line.ends_with(" EQ 1001"); }),
            32);
  EXPECT_FALSE(exported.shows_finding);
  EXPECT_NE(exported.script.find("# Note: the script does not show a finding"), std::string::npos);
}

std::string Exported(const char* text, shader::Stage stage) {
  check::Checker checker;
  const AmberExport exported = ExportAmber(checker, TaskFor(text, stage, nullptr));
  EXPECT_EQ(RunOn(exported.script).result, Result::kPass) << testing::PrintToString(exported.notes);
  return exported.script;
}

TEST(AmberExport, AProbeStartsAtItsTexel) {
  const std::string script = Exported(R"(#version 450
layout(location = 0) out vec3 rounded;
layout(location = 1) out uvec2 second;
layout(location = 2) out vec2 lost;
void main() {
  rounded = vec3(2, gl_FragCoord.x * 1e-10 + 1.0, 3);
  second.y = 5u;
  lost.y = 6.0;
})",
                                      shader::Stage::kFragment);
  EXPECT_THAT(script, HasSubstr(" GE 2.0 1.0 3.0\n"));
  EXPECT_THAT(script, HasSubstr(" LE 2.0 1.0000001 3.0\n"));
  EXPECT_THAT(script, HasSubstr(" LE 0xffffffff 5\n"));
  EXPECT_THAT(script, Not(HasSubstr("EXPECT color2")));
  EXPECT_THAT(script, HasSubstr("# Note: Amber cannot skip a channel"));
}

TEST(AmberExport, AsksForWhatTheShaderNeedsOrSaysWhatItAssumes) {
  const std::string script = Exported(R"(// wavediff case 1
// stage: comp
// workgroups: 1 1 1
// sampler 0.1: linear mip-nearest repeat
// end
#version 450
#extension GL_KHR_shader_subgroup_basic : enable
#extension GL_EXT_nonuniform_qualifier : enable
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { vec4 texels[]; } results[2];
layout(binding = 1) uniform sampler2D image;
void main() {
  const uint lane = gl_SubgroupInvocationID;
  results[nonuniformEXT(lane & 1u)].texels[lane] = textureLod(image, vec2(lane) / 64.0, 0.0);
})",
                                      shader::Stage::kCompute);
  for (const char* part :
       {"DEVICE_FEATURE shaderStorageBufferArrayDynamicIndexing\n", "REQUIRED_SIZE 64\n",
        "FULLY_POPULATED on\n", "MAG_FILTER nearest MIN_FILTER nearest",
        "# Note: a GPU filters with weights of its own",
        "# Note: Amber cannot enable shaderStorageBufferArrayNonUniformIndexing"}) {
    EXPECT_THAT(script, HasSubstr(part));
  }
}

TEST(AmberExport, SaysWhatAmberLacks) {
  check::Checker checker;
  const AmberExport cube = ExportAmber(checker, TaskFor(R"(#version 450
layout(binding = 0) uniform samplerCube sky;
layout(location = 0) out vec4 color;
void main() { color = textureGrad(sky, max(gl_FragCoord.xyz, 1.0), vec3(0), vec3(0)); }
)",
                                                        shader::Stage::kFragment, nullptr));
  EXPECT_NE(cube.script.find("# Note: Amber has no cube textures, so 2D"), std::string::npos);
  const AmberExport legacy = ExportAmber(checker, TaskFor("void main() { gl_FragColor = vec4(1); }",
                                                          shader::Stage::kFragment, nullptr));
  EXPECT_EQ(legacy.script, "");
  EXPECT_TRUE(legacy.notes.back().starts_with("Amber takes only Vulkan GLSL"));
}

TEST(KnownFailures, MatchTheEndOfAPathAndAChip) {
  const KnownFailures known("# comment\nb/one.amber\n*two* gcn,reference # why\n");
  EXPECT_TRUE(known.Has("a/b/one.amber", "cayman"));
  EXPECT_FALSE(known.Has("a/bb/one.amber", "cayman"));
  EXPECT_TRUE(known.Has("a/two.amber", "tonga"));
  EXPECT_TRUE(known.Has("two.amber", "reference"));
  EXPECT_FALSE(known.Has("a/two.amber", "cayman"));
  EXPECT_THROW(KnownFailures("one.amber tongo\n"), base::BadInput);
}

TEST(Suite, GoesOnAfterABadFileAndReportsAsJunit) {
  std::vector<Record> records;
  RunSuite({.files = {"<missing>\xff", kFolder + "/data.amber", "listed"},
            .targets = {Target{}},
            .known_failures = KnownFailures("listed"),
            .jobs = 2},
           [&](Record record) { records.push_back(std::move(record)); });
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(records[1].outcome.result, Result::kPass);
  const std::string report = JunitReport(records);
  EXPECT_NE(report.find(R"(name="reference" tests="3" failures="0" errors="1" skipped="1")"),
            std::string::npos)
      << report;
  EXPECT_NE(report.find(R"(name="&lt;missing>")"), std::string::npos) << report;
}

}  // namespace
}  // namespace wavediff::conform
