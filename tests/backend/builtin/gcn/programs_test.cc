// Whole programs: generated ones, and ones that are built to strain the register allocator.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/errors.h"
#include "check/check.h"
#include "check/selection.h"
#include "fuzz/generator/generator.h"
#include "tests/backend/builtin/gcn/compile_glsl.h"
#include "tests/isa/gcn/llvm_assembler.h"

namespace wavediff::backend::gcn {
namespace {

using shader::Stage;

TEST(WaveSizes, OneThatTheChipLacksIsDeclined) {
  const shader::Module module(shader::CompileGlsl("#version 450\nvoid main() {}", Stage::kVertex));
  BuiltinCompiler compiler(module, {});
  for (const int size : {32, 64}) {
    EXPECT_EQ(compiler.Compile({isa::FindChip("gfx1100"), size}).wave_size, size);
  }
  EXPECT_THROW(compiler.Compile({isa::FindChip("gfx900"), 32}), base::Unsupported);
  EXPECT_THROW(compiler.Compile({isa::FindChip("cayman"), 32}), base::Unsupported);
}

std::vector<isa::Target> TargetsOf(std::string_view chips) {
  std::vector<isa::Target> targets;
  for (const isa::Chip* chip : check::ChipsNamed(chips)) {
    for (const int size : chip->wave_sizes) targets.push_back({chip, size});
  }
  return targets;
}

TEST(GeneratedPrograms, KeepToTheLimitAndGoThroughLlvmToTheSameBytes) {
  constexpr Stage kStages[] = {Stage::kFragment, Stage::kVertex, Stage::kFragment, Stage::kCompute};
  const std::vector<isa::Target> targets = TargetsOf("gcn,rdna");
  std::vector<std::vector<isa::Program>> programs(targets.size());
  int spilled = 0;
  for (uint32_t seed = 0; seed < 48; ++seed) {
    const Stage stage = kStages[seed % std::size(kStages)];
    const shader::Module module(
        shader::CompileGlsl(fuzz::GenerateShader(seed, {.stage = stage}), stage));
    const bool limited = seed % 3 == 1;
    BuiltinCompiler compiler(module, {.parts = seed % 3 == 2,
                                      .register_limit = limited ? kMinRegisterLimit : 0,
                                      .verify = true});
    for (size_t i = 0; i < targets.size(); ++i) {
      const isa::GcnSetup& setup = programs[i].emplace_back(compiler.Compile(targets[i])).gcn;
      if (!limited) continue;
      EXPECT_LE(setup.sgprs, kMinRegisterLimit) << seed;
      EXPECT_LE(setup.vgprs, kMinRegisterLimit) << seed;
      spilled += setup.scratch_bytes_per_lane != 0 ? 1 : 0;
    }
  }
  EXPECT_GT(spilled, 0);
  for (const std::vector<isa::Program>& for_chip : programs) {
    EXPECT_EQ(isa::gcn::RoundTripThroughLlvm(for_chip), "");
  }
}

std::string Shader(const std::string& body) {
  return R"(#version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      #extension GL_KHR_shader_subgroup_ballot : require
      #extension GL_KHR_shader_subgroup_shuffle : require
      layout(location = 0) flat in int key;
      layout(location = 0) out int result;
      layout(binding = 0) uniform Params { int mode; };
      void main() {
        int x = int(gl_FragCoord.x) + 16 * int(gl_FragCoord.y) + (key & 7);
        int sum = 0;
      )" +
         body + "result = sum; }";
}

// `pattern` once for each number below `count`, which stands for {0} in it.
std::string Repeated(std::string_view pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i) + "\n";
  return text;
}

void ExpectAgreement(const std::string& glsl, std::string_view chips, uint32_t register_limit,
                     Stage stage = Stage::kFragment) {
  const check::CheckRequest request{.text = glsl,
                                    .stage = stage,
                                    .chips = check::ChipsNamed(chips),
                                    .overrides = {.seed = 1, .register_limit = register_limit}};
  base::Watchdog watchdog;
  const auto reports = check::CheckCases({&request, 1}, *MakeCompiler({}), watchdog);
  ASSERT_EQ(reports.at(0).results.size(), TargetsOf(chips).size());
  for (const check::ChipResult& result : reports[0].results) {
    EXPECT_EQ(Name(result.judgement.verdict), "agree") << result.judgement.detail;
    EXPECT_EQ(result.compared, 1.0);
  }
}

TEST(Spills, MoreMasksThanTheLanesOfTheirVgprsHold) {
  const std::string glsl = Shader(Repeated("bool b{0} = x % 200 > {0};", 150) +
                                  "if (x > 40) sum = subgroupExclusiveOr(0) + x * x;" +
                                  Repeated("if (b{0}) sum = sum * 3 + {0};", 150));
  const isa::GcnSetup setup =
      CompileGlsl(glsl, Stage::kFragment, "tonga", {.register_limit = kMinRegisterLimit}).gcn;
  EXPECT_LE(setup.vgprs, kMinRegisterLimit);
  EXPECT_GE(setup.scratch_bytes_per_lane, 4U * (2 * 150 - 2 * 64 - kMinRegisterLimit));
  ExpectAgreement(glsl, "gcn,rdna", kMinRegisterLimit);
}

TEST(Spills, MoreValuesThanTheChipHasAndAnOffsetCanReach) {
  const std::string glsl = Shader(Repeated("int v{0} = x * ({0} + 3) ^ mode;", 1400) +
                                  Repeated("sum = sum * 3 + v{0};", 1400));
  EXPECT_GT(CompileGlsl(glsl, Stage::kFragment, "tahiti").gcn.scratch_bytes_per_lane, 4096U);
  ExpectAgreement(glsl, "tahiti,gfx900,gfx1030,gfx1100", 0);
}

// The pointer to the descriptors arrives where the spill code wants its registers.
TEST(Waves, APairThatIsNoMaskMovesWhole) {
  ExpectAgreement(R"(#version 450
      layout(location = 0) in uvec4 level;
      layout(location = 0) out uvec4 zeros;
      layout(binding = 0) uniform sampler2D pointTex;
      void main() {
        zeros = uvec4(0u);
        gl_Position = textureLod(pointTex, vec2(0.0), float(level.x & 3u));
      })",
                  "rdna", kMinRegisterLimit, Stage::kVertex);
}

TEST(Waves, ShufflesScansAndReductionsSpanEitherSize) {
  ExpectAgreement(Shader(R"(
      if (!gl_HelperInvocation && x % 3 != 0) {
        uint other = (gl_SubgroupInvocationID + 37u) % gl_SubgroupSize;
        if (!subgroupBallotBitExtract(subgroupBallot(true), other)) other = gl_SubgroupInvocationID;
        sum = subgroupShuffle(x, other) + 3 * subgroupExclusiveAdd(x) + 5 * subgroupMax(x) +
              subgroupInclusiveMul(x | 1);
      })"),
                  "rdna", 0);
}

TEST(Limits, TooMuchMemoryIsUnsupported) {
  const auto compile = [](std::string_view storage, int words) {
    constexpr std::string_view kText = R"(#version 450
        layout(local_size_x = 64) in;
        layout(binding = 0) buffer Data {{ uint words[]; }};
        {0} uint a[{1}];
        {0} uint b[{1}];
        void main() {{
          uint i = gl_LocalInvocationIndex;
          a[i] = i;
          b[i] = 2u * i;
          words[i] = a[words[i] & 63u] + b[words[i] & 63u];
        }})";
    CompileGlsl(fmt::format(kText, storage, words), Stage::kCompute, "tonga");
  };
  EXPECT_NO_THROW(compile("", 16'382));
  EXPECT_THROW(compile("", 16'383), base::Unsupported);
  EXPECT_NO_THROW(compile("shared", 8192));
  EXPECT_THROW(compile("shared", 8193), base::Unsupported);
}

TEST(Limits, TheWavesOfAWorkgroupShareTheVgprs) {
  for (const auto& [size, share] : {std::pair(512, 128U), {576, 84U}, {1024, 64U}}) {
    const std::string glsl = fmt::format(
        R"(#version 450
        layout(local_size_x = {}) in;
        layout(binding = 0) buffer Data {{ uint words[]; }};
        void main() {{ uint i = gl_LocalInvocationIndex; {} barrier(); {} }})",
        size, Repeated("uint v{0} = words[i + {0}];", 150), Repeated("words[i] += v{0};", 150));
    EXPECT_LE(CompileGlsl(glsl, Stage::kCompute, "tonga").gcn.vgprs, share);
  }
}

TEST(Branches, ALoopLongerThanABranchReaches) {
  const std::string glsl = Shader("for (int i = 0; i < (x & 1) + 1; ++i) { if (x + i > 60) {" +
                                  Repeated("sum += x / (sum & 255 | {0} + 1);", 1200) + "} }");
  EXPECT_GT(CompileGlsl(glsl, Stage::kFragment, "bonaire").code.size(), 1U << 15);
  ExpectAgreement(glsl, "bonaire,gfx1201", 0);
}

}  // namespace
}  // namespace wavediff::backend::gcn
