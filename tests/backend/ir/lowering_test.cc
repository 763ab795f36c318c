// GLSL beside the IR that it becomes.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <string>

#include "backend/common/options.h"
#include "backend/ir/passes.h"
#include "base/errors.h"
#include "fuzz/generator/generator.h"
#include "shader/frontend.h"
#include "shader/module.h"

namespace wavediff::backend::ir {
namespace {

using shader::Stage;
using testing::HasSubstr;
using testing::Not;

Shader LowerFragment(const std::string& code, const LowerOptions& options = {.wave_size = 64}) {
  const std::string text = R"(#version 450
#extension GL_EXT_demote_to_helper_invocation : enable
#extension GL_EXT_nonuniform_qualifier : enable
layout(location = 0) centroid in vec4 c;
layout(location = 2) flat in int n;
layout(location = 0) out float o;
layout(binding = 0) uniform U { layout(row_major) mat2 m; vec4 a[4]; } u;
layout(binding = 1) uniform sampler2D t;
layout(binding = 2) buffer B { uint w[]; } b[4];
)" + code;
  return Lower(shader::Module(shader::CompileGlsl(text, Stage::kFragment)), options);
}

Function Cleaned(const std::string& code, Faults faults = {}) {
  Function function = Clean(LowerFragment(code).parts[0], kExpandedForGcn, faults);
  Verify(function);
  return function;
}

// The names of the operations and jumps, in order.
std::string Outline(const Function& function) {
  static constexpr std::array kJumps = {"if", "else", "endif", "loop", "break", "repeat", "end"};
  std::string text;
  for (const Block& block : function.blocks) {
    for (size_t i = 0; i < block.phis.size(); ++i) text += "phi ";
    for (const Value value : block.code) {
      const Op op = function[value].op;
      if (op != Op::kLaunch && op != Op::kExtract) text.append(Info(op).name).append(" ");
    }
    text.append(kJumps[static_cast<int>(block.jump)]).append(" ");
  }
  text.pop_back();
  return text;
}

std::string OutlineOfMain(const std::string& body, Faults faults = {}) {
  return Outline(Cleaned("void main() {" + body + "}", faults));
}

// Of an expression that folds to a constant, but that glslang cannot fold.
float Folded(const std::string& expression, float x) {
  const Function function =
      Cleaned("void main() { float x = " + std::to_string(x) + "; o = " + expression + "; }");
  return std::bit_cast<float>(
      function.constant(function.operand(function.blocks[0].code[0], 0)).value());
}

TEST(Lower, ContinueBecomesAnElse) {
  EXPECT_EQ(
      OutlineOfMain("for (int i = 0; i < n; ++i) { if (i == 2) continue; b[0].w[i] = 1; }"),
      "loop phi flat_input sge if break endif ieq if else shl store_buffer endif iadd repeat end");
}

TEST(Lower, ReturnLeavesEachLoopInTurn) {
  const Function function = Cleaned(R"(
    float f() { for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) if (i * j == 6) return 1; return 2; }
    void main() { o = f(); })");
  EXPECT_THAT(Outline(function),
              HasSubstr("repeat phi phi if break endif iadd repeat phi phi select"));
}

TEST(Lower, SwitchFallsThroughInSourceOrder) {
  const std::string code =
      "0; switch (int(x)) { case 1: o += 1; default: o += 2; case 2: o += 4; break; case 3: o += "
      "8; }";
  EXPECT_EQ(Folded(code, 1), 7);
  EXPECT_EQ(Folded(code, 2), 4);
  EXPECT_EQ(Folded(code, 3), 8);
  EXPECT_EQ(Folded(code, 9), 6);
}

TEST(Lower, EndlessLoopKeepsAnExit) {
  EXPECT_EQ(OutlineOfMain("for (;;) b[0].w[0] = 1;"),
            "loop store_buffer if break endif repeat end");
}

TEST(Lower, RowMajorColumnIsStrided) {
  const std::string text = Print(Cleaned("void main() { o = u.m[1].x + u.m[1].y; }"));
  EXPECT_THAT(text, HasSubstr("load_buffer x1 r0+4 "));
  EXPECT_THAT(text, HasSubstr("load_buffer x1 r0+20 "));
}

TEST(Lower, NonUniformityFollowsTheIndex) {
  EXPECT_THAT(Print(Cleaned("void main() { atomicAdd(b[nonuniformEXT(n) & 3].w[0], 1); }")),
              HasSubstr("nonuniform"));
  EXPECT_THAT(Print(Cleaned("void main() { atomicAdd(b[n & 3].w[0], 1); }")),
              Not(HasSubstr("nonuniform")));
}

TEST(Lower, OnlyLargeArraysGoToMemory) {
  EXPECT_EQ(OutlineOfMain("float a[2]; a[0] = 3; a[1] = 4; o = a[n];"),
            "flat_input ieq select export end");
  EXPECT_EQ(OutlineOfMain("float a[20]; a[0] = 3; o = a[n];"),
            "store_private flat_input umin load_private export end");
}

TEST(Lower, InverseFunctionsAreAccurate) {
  for (const float x : {-0.9375F, -0.25F, 0.000977F, 0.5F, 1.0F}) {
    const auto expect = [&](const char* expression, double value) {
      EXPECT_NEAR(Folded(expression, x), value, std::abs(value) * 1e-5) << expression << x;
    };
    expect("asin(x)", std::asin(x));
    expect("acos(x)", std::acos(x));
    expect("atan(4 * x)", std::atan(4 * x));
    expect("atan(x, -0.5)", std::atan2(x, -0.5));
    expect("inverse(mat2(2, x, 0, 4))[0][1]", -x / 8);
  }
}

TEST(Lower, NamesWhatItLacks) {
  const auto lower = [] { LowerFragment("void main() { o = interpolateAtSample(c, 0).x; }"); };
  EXPECT_THAT(lower, testing::ThrowsMessage<base::Unsupported>(HasSubstr("interpolateAtSample")));
}

TEST(Parts, SplitAtTheColoursAndTheExports) {
  const Shader shader =
      LowerFragment("void main() { o = c.y * n; }",
                    {.wave_size = 64, .state = {.centroid_flag = true}, .parts = true});
  ASSERT_EQ(shader.parts.size(), 3);
  EXPECT_EQ(Outline(Clean(shader.parts[0], {}, {})), "slt select select interpolate return end");
  EXPECT_EQ(Outline(Clean(shader.parts[1], {}, {})), "argument flat_input s_to_f fmul return end");
  EXPECT_EQ(Outline(shader.parts[2]), "argument export end");
}

TEST(Clean, NeverReassociatesFloats) {
  EXPECT_EQ(OutlineOfMain("o = (c.x + 1) + 2;"), "interpolate fadd fadd export end");
  EXPECT_EQ(OutlineOfMain("o = (n + 1) + 2;"), "flat_input iadd s_to_f export end");
}

TEST(Clean, FlattensTinyArms) {
  EXPECT_EQ(OutlineOfMain("if (n > 2) discard; o = n > 3 ? 1.0 : 2.0;"),
            "flat_input slt discard slt select export end");
}

TEST(Clean, ReloadsOnlyWrittenBuffers) {
  EXPECT_EQ(OutlineOfMain("o = u.a[1].z * u.a[1].z;"), "load_buffer fmul export end");
  EXPECT_EQ(OutlineOfMain("uint x = b[0].w[0]; b[0].w[0] = 1; b[0].w[1] = x + b[0].w[0];"),
            "load_buffer store_buffer load_buffer iadd store_buffer end");
}

TEST(Clean, HelperQueryDoesNotSurviveADemote) {
  const std::string body =
      "bool h = helperInvocationEXT(); if (n > 0) demote; o = h || !helperInvocationEXT() ? 1 : 2;";
  EXPECT_THAT(OutlineOfMain(body), HasSubstr("if is_helper"));
  EXPECT_THAT(OutlineOfMain(body, Faults(Fault::kHelperQueryCse)), Not(HasSubstr("if is_helper")));
}

TEST(Clean, SinksASampleOnlyIfItNeedsNoDerivatives) {
  const std::string use = ".x; if (n > 0) b[0].w[0] = uint(x);";
  EXPECT_THAT(OutlineOfMain("float x = textureLod(t, vec2(0), 0)" + use),
              HasSubstr("if sample_lod"));
  const std::string implicit = "float x = texture(t, c.xy)" + use;
  EXPECT_THAT(OutlineOfMain(implicit), HasSubstr("sample flat_input slt if"));
  EXPECT_THAT(OutlineOfMain(implicit, Faults(Fault::kSampleSunkIntoBranch)),
              HasSubstr("if interpolate interpolate sample"));
}

TEST(Verify, RejectsAnOpenLoop) {
  Function function = Cleaned("void main() { int i = 0; while (i * i < n) ++i; o = i; }");
  const Block& exit = function.blocks.back();
  function.operands(exit.code[0])[0] = function.operand(exit.phis[0], 0);
  EXPECT_THAT([&] { Verify(function); },
              testing::ThrowsMessage<InternalError>(HasSubstr("not closed")));
}

TEST(Verify, AcceptsGeneratedShaders) {
  for (uint64_t seed = 0; seed < 90; ++seed) {
    const auto stage = static_cast<Stage>(seed % 3);
    const shader::Module module(
        shader::CompileGlsl(fuzz::GenerateShader(seed, {.stage = stage}), stage));
    const bool odd = seed % 2 != 0;
    for (const Function& part : Lower(module, {64, {odd, false, odd}, odd}).parts) {
      EXPECT_NO_THROW(Verify(part)) << seed;
      const Function clean = Clean(part, kExpandedForGcn, {});
      EXPECT_NO_THROW(Verify(clean)) << seed;
      EXPECT_FALSE(ContainsAny(clean, kExpandedForGcn)) << seed;
    }
  }
}

}  // namespace
}  // namespace wavediff::backend::ir
