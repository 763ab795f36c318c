// What the IR must ask for, however it is spelt.
#include <gmock/gmock.h>

#include <string>

#include "backend/llvm/emit/emitter.h"
#include "base/errors.h"
#include "shader/frontend.h"
#include "shader/module.h"

namespace wavediff::backend::llvm {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

void ExpectOfEverySpelling(const std::string& glsl, shader::Stage stage, std::string_view chip,
                           const testing::Matcher<std::string>& matcher) {
  const shader::Module module(shader::CompileGlsl("#version 450\n" + glsl, stage));
  for (uint64_t seed = 0; seed < 1024; seed += 16) {
    const CompileJob job = {.module = &module,
                            .chip = isa::FindChip(chip),
                            .options = {.verify = true},
                            .spelling = seed};
    ASSERT_THAT(EmitShader(job, {}).text, matcher) << seed;
  }
}

TEST(WaveSizes, MasksAndSubgroupsFollowTheJob) {
  const shader::Module module(shader::CompileGlsl(R"(#version 450
#extension GL_KHR_shader_subgroup_ballot : enable
#extension GL_KHR_shader_subgroup_arithmetic : enable
layout(local_size_x = 64) in;
layout(binding = 0) buffer B { uint w[]; };
void main() { w[gl_SubgroupInvocationID] = subgroupBallot(w[70] > 1).x + subgroupInclusiveAdd(w[71]); })",
                                                  shader::Stage::kCompute));
  const isa::Chip& chip = *isa::FindChip("gfx1100");
  const auto emit = [&](int size) {
    return EmitShader(
        {.module = &module, .chip = &chip, .wave_size = size, .options = {.verify = true}}, {});
  };
  constexpr const char* kReadLane = "amdgcn.readlane";
  EXPECT_THAT(emit(64).text,
              AllOf(HasSubstr("ballot.i64"), HasSubstr("mbcnt.hi"), HasSubstr(kReadLane)));
  EXPECT_THAT(emit(32).text, AllOf(HasSubstr("ballot.i32"), Not(HasSubstr("i64")),
                                   Not(HasSubstr("mbcnt.hi")), Not(HasSubstr(kReadLane))));
  EXPECT_EQ(emit(32).program.wave_size, 32);
  EXPECT_THROW(emit(16), base::Unsupported);
}

TEST(Spellings, PreciseArithmeticMayNotBeFused) {
  for (const char* chip : {"gfx900", "cayman"}) {
    ExpectOfEverySpelling(
        R"(layout(location = 0) in vec4 v;
           layout(location = 0) out vec2 color;
           void main() { precise vec2 r = mat2(v) * v.xy + v.z * v.w; color = r; })",
        shader::Stage::kFragment, chip,
        AllOf(HasSubstr("fmul float"), Not(ContainsRegex("contract|nsz|llvm.fma|fmuladd"))));
  }
}

TEST(Spellings, CoherentLoadsPassTheCachesAndBarriersHaveFences) {
  ExpectOfEverySpelling(
      R"(layout(local_size_x = 128) in;
         layout(binding = 0) readonly buffer B { volatile uint x; };
         shared uint cells[128];
         void main() { cells[gl_LocalInvocationIndex] = x; barrier(); })",
      shader::Stage::kCompute, "tonga",
      AllOf(ContainsRegex("raw.buffer.load[^\n]*, i32 1\\)"), Not(HasSubstr("s.buffer.load")),
            ContainsRegex("fence [^\n]* acq_rel\n[^\n]*s.barrier")));
}

// Each of these would compile in its older form, and mean something else.
TEST(Spellings, RdnaGetsNoFormOfAnOlderChip) {
  const std::string compute = R"(layout(local_size_x = 8, local_size_y = 8) in;
      layout(binding = 0) coherent buffer B { uint w[]; };
      void main() { w[gl_LocalInvocationID.y] = w[gl_WorkGroupID.y]; })";
  const auto load_with = [](const std::string& policy) {
    return ContainsRegex("raw.buffer.load[^\n]*, i32 " + policy + "\\)");
  };
  constexpr shader::Stage kCompute = shader::Stage::kCompute;
  ExpectOfEverySpelling(compute, kCompute, "gfx1030", AllOf(load_with("5"), HasSubstr("%v1")));
  ExpectOfEverySpelling(
      compute, kCompute, "gfx1100",
      AllOf(load_with("1"), HasSubstr("lshr i32 %v0, 10"), Not(HasSubstr("workgroup.id"))));
  ExpectOfEverySpelling(compute, kCompute, "gfx1201",
                        AllOf(load_with("16"), HasSubstr("workgroup.id.y")));
  ExpectOfEverySpelling("void main() {}", shader::Stage::kFragment, "gfx1100",
                        HasSubstr("exp.f32(i32 0, i32 0,"));
  ExpectOfEverySpelling(
      R"(layout(location = 0) out vec4 color;
      void main() { color = vec4(1); gl_FragDepth = 0.5; })",
      shader::Stage::kFragment, "gfx1100",
      ContainsRegex("exp.f32\\(i32 8,[^\n]*false, i1 false.*exp.f32\\(i32 0,[^\n]*true, i1 true"));
  ExpectOfEverySpelling(
      "layout(location = 0) out float x; void main() { x = 1.0; }", shader::Stage::kVertex,
      "gfx1100",
      AllOf(ContainsRegex("amdgpu_gs.*exp.f32\\(i32 20,.*buffer.store.*fence.*exp.f32\\(i32 12,"),
            Not(HasSubstr("exp.f32(i32 32,"))));
}

TEST(Spellings, IntegerGathersAreMovedWhereTheChipNeedsIt) {
  const std::string glsl = R"(layout(location = 0) in vec2 uv;
      layout(location = 0) out ivec4 color;
      layout(binding = 0) uniform isampler2D ids;
      void main() { color = textureGather(ids, uv); })";
  ExpectOfEverySpelling(glsl, shader::Stage::kFragment, "tonga", HasSubstr("getresinfo"));
  ExpectOfEverySpelling(glsl, shader::Stage::kFragment, "gfx900", Not(HasSubstr("getresinfo")));
}

}  // namespace
}  // namespace wavediff::backend::llvm
