// GLSL beside the R600 assembly that it must give. What the code computes is for the differential
// tests to judge; these check that it is the code of an optimising compiler.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "backend/builtin/r600/compile.h"
#include "backend/ir/passes.h"
#include "base/errors.h"
#include "isa/r600/disassemble.h"
#include "shader/frontend.h"
#include "shader/module.h"

namespace wavediff::backend::r600 {
namespace {

using shader::Stage;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kChips[] = {"rv770", "redwood", "cayman"};

constexpr std::string_view kPrelude = R"(#version 450
#extension GL_EXT_demote_to_helper_invocation : enable
#extension GL_KHR_shader_subgroup_vote : enable
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 2) in vec4 c;
layout(location = 3) in vec4 d;
layout(location = 4) in vec4 e;
layout(location = 0) out vec4 o;
layout(binding = 0) uniform U { vec4 u[512]; };
layout(binding = 1) uniform sampler2D image;
layout(binding = 2) uniform samplerCube cube;
layout(binding = 3) buffer S { float stored; };
)";

isa::Program CompileMain(const std::string& body, std::string_view chip,
                         Stage stage = Stage::kFragment) {
  const std::string text = std::string(kPrelude) + "void main() {\n" + body + "\n}\n";
  const shader::Module module(shader::CompileGlsl(text, stage));
  const ir::Function function =
      ir::Clean(ir::Lower(module, {.wave_size = 64}).parts[0], ir::kExpandedForR600, {});
  return Compile(function, *isa::FindChip(chip), {.verify = true});
}

std::string Assembly(const std::string& body, std::string_view chip,
                     Stage stage = Stage::kFragment) {
  std::string text;
  for (const isa::AssemblyLine& line : isa::r600::Disassemble(CompileMain(body, chip, stage))) {
    text += line.text + "\n";
  }
  return text;
}

int Count(std::string_view text, std::string_view part) {
  int count = 0;
  for (size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::string Nest(std::string_view opening, int depth) {
  std::string text = "o = a;";
  for (int i = 0; i < depth; ++i) {
    text += std::string(opening) + " { o.y += texture(image, o.xy).x;";
  }
  return text + std::string(depth, '}');
}

TEST(Dot4, ReadsEightScalarsWhereTheyLive) {
  const std::string body = "o = vec4(dot(vec4(a.x, -b.y, abs(c.z), d.w), e));";
  for (const auto chip : kChips) {
    const std::string code = Assembly(body, chip, Stage::kVertex);
    EXPECT_THAT(code, ContainsRegex("\\* x: DOT4_IEEE [^,]+, R1.x, R5.x[^\n]*\n"
                                    " +y: DOT4_IEEE [^,]+, -R2.y, R5.y[^\n]*\n"
                                    " +z: DOT4_IEEE [^,]+, \\|R3.z\\|, R5.z[^\n]*\n"
                                    " +w: DOT4_IEEE [^,]+, R4.w, R5.w[^\n]*\n"))
        << chip;
    EXPECT_EQ(Count(code, "* "), 1) << code;
    EXPECT_THAT(code, Not(HasSubstr("MOV")));

    const std::string pixel = Assembly(body, chip);
    EXPECT_EQ(Count(pixel, "DOT4_IEEE"), 4) << pixel;
    EXPECT_THAT(pixel, Not(HasSubstr("MOV")));
  }
}

TEST(Precise, OperationsStayApart) {
  for (const auto chip : kChips) {
    const std::string code =
        Assembly("precise float x = (a.x * a.y + a.z) * 2.0; o = vec4(x);", chip, Stage::kVertex);
    EXPECT_EQ(Count(code, "MUL_IEEE"), 2) << code;
    EXPECT_THAT(code, Not(HasSubstr("MULADD")));
  }
}

TEST(Dot4, HasEachFamilysOpcode) {
  for (const auto chip : kChips) {
    const isa::Program program = CompileMain("o = vec4(dot(a, b));", chip);
    int slots = 0;
    for (const isa::AssemblyLine& line : isa::r600::Disassemble(program)) {
      if (line.text.find("DOT4") == std::string::npos) continue;
      const uint32_t opcode = program.code[isa::Bytes(line.address) / 4 + 1] >> 7 & 0x7ff;
      EXPECT_EQ(opcode, chip == "rv770" ? 0x51U : 0xbfU) << chip;
      ++slots;
    }
    EXPECT_EQ(slots, 4) << chip;
  }
}

TEST(Dot4, TakesClampAndOutputModifierAndIsReadFromPv) {
  const std::string code = Assembly("o = vec4(floor(clamp(dot(a, b) * 2.0, 0.0, 1.0)));", "rv770");
  EXPECT_EQ(Count(code, "CLAMP"), 4) << code;
  EXPECT_THAT(code, AllOf(Not(HasSubstr("MUL")), ContainsRegex("FLOOR [^,]+, PV.x")));
}

TEST(Dot4, MovesOnlyWhatTheReadPortsCannotTake) {
  const std::string code = Assembly("o = vec4(dot(vec4(a.x, b.x, c.x, d.x), e.yzwy));", "rv770");
  EXPECT_EQ(Count(code, "MOV"), 1) << code;
}

TEST(Cube, ReadsItsDirectionWhereItLives) {
  for (const auto chip : kChips) {
    const std::string code = Assembly("o = texture(cube, vec3(a.w, -b.x, c.y));", chip);
    EXPECT_EQ(Count(code, "CUBE"), 4) << code;
    EXPECT_THAT(code, Not(HasSubstr("MOV")));
  }
}

TEST(Bundles, TranscendentalsGoToTOrAreReplicated) {
  const std::string body = "o = vec4(exp2(a.x));";
  EXPECT_THAT(Assembly(body, "redwood"), HasSubstr("t: EXP_IEEE"));
  EXPECT_EQ(Count(Assembly(body, "cayman"), "EXP_IEEE"), 3);
  EXPECT_EQ(Count(Assembly("o = vec4(int(a.x) * int(a.y));", "cayman"), "MULLO_INT"), 4);
}

TEST(Bundles, FillFiveSlots) {
  const std::string code = Assembly("o = a * b; gl_FragDepth = inversesqrt(c.x);", "rv770");
  EXPECT_EQ(Count(code, "* "), 1) << code;
  EXPECT_THAT(code, HasSubstr("t: RECIPSQRT_IEEE"));
}

TEST(Bundles, SwapNeedsNoTemporary) {
  const std::string code =
      Assembly("o = a; for (int i = 0; i < int(b.x); ++i) o.xy = o.yx;", "rv770");
  EXPECT_THAT(code,
              ContainsRegex("x: MOV R[0-9]+.x, R[0-9]+.y[^\n]*\n +y: MOV R[0-9]+.y, R[0-9]+.x"));
}

TEST(Selection, FoldsModifiersAndInlineConstants) {
  EXPECT_THAT(Assembly("o = vec4(clamp(-abs(a.x) - 0.5, 0.0, 1.0));", "rv770"),
              ContainsRegex("ADD [^,]+, -\\|R0.x\\|, -0.5 CLAMP"));
}

TEST(Selection, FusesComparisons) {
  EXPECT_THAT(Assembly("if (a.x < b.y) discard; o = c;", "rv770"),
              AllOf(ContainsRegex("KILLGT [^,]+, R1.y, R0.x"), Not(HasSubstr("SET"))));
  EXPECT_THAT(Assembly("o = a.x < 0.0 ? b : c;", "rv770"),
              AllOf(ContainsRegex("CNDGT [^,]+, -R0.x"), Not(HasSubstr("SET"))));
}

TEST(Selection, ExpandsBitfieldsWhereTheChipLacksThem) {
  const std::string body = "o = vec4(bitCount(int(a.x)));";
  EXPECT_THAT(Assembly(body, "redwood"), HasSubstr("BCNT_INT"));
  EXPECT_THAT(Assembly(body, "rv770"), AllOf(Not(HasSubstr("BCNT_INT")), HasSubstr("LSHR_INT")));
}

TEST(Uniforms, ComeFromTheCacheUnlessIndexed) {
  EXPECT_THAT(Assembly("o = a + u[37];", "redwood"),
              AllOf(HasSubstr("KC0=CB0[32..47]"), HasSubstr("KC0[5].w"), Not(HasSubstr("MOV"))));
  EXPECT_THAT(Assembly("o = u[int(a.x)];", "rv770"),
              AllOf(HasSubstr("VTX"), HasSubstr("VFETCH"), Not(HasSubstr("MOV"))));
}

TEST(Clauses, EndWhenTheCacheSetsRunOut) {
  const std::string body = "o = ((a * u[0]) * u[100]) * u[200];";
  EXPECT_EQ(Count(Assembly(body, "rv770"), "ALU "), 2);
  EXPECT_THAT(Assembly(body, "redwood"), AllOf(HasSubstr("ALU_EXTENDED"), HasSubstr("KC2[8]")));
}

TEST(Clauses, EndAfter128Units) {
  std::string body = "o = a;";
  for (int i = 0; i < 40; ++i) body += "o = fract(o.yzwx + b);";
  EXPECT_EQ(Count(Assembly(body, "rv770"), "ALU "), 3);
}

TEST(Fetches, ReadInterpolatedCoordinatesInPlace) {
  for (const auto chip : kChips) {
    EXPECT_THAT(Assembly("o = texture(image, a.zy);", chip), Not(HasSubstr("MOV"))) << chip;
  }
}

TEST(Fetches, SkipHelpersUnlessAGradientNeedsThem) {
  const std::string code = Assembly("o = texture(image, texture(image, a.xy).xy);", "redwood");
  EXPECT_EQ(Count(code, "TEX "), 2) << code;
  EXPECT_EQ(Count(code, "VALID_PIXEL"), 1) << code;
  EXPECT_LT(code.find("WHOLE_QUAD"), code.find("VALID_PIXEL")) << code;
}

TEST(Fetches, OneTakesTheDerivativesOfAVector) {
  const isa::Program program = CompileMain("o = dFdx(a);", "cayman");
  ASSERT_EQ(program.probes.size(), 4U);
  EXPECT_EQ(program.probes.front().address, program.probes.back().address);
}

TEST(Arrays, OfVectorsTakeAllFourChannels) {
  const std::string body =
      "vec4 v[60]; for (int i = 0; i < 60; ++i) v[i] = a * float(i); o = v[int(b.x)];";
  EXPECT_LT(CompileMain(body, "redwood").r600.gprs, 70U);
  EXPECT_THAT(Assembly(body, "redwood"), AllOf(HasSubstr("MOVA_INT"), Not(HasSubstr(": NOP"))));
  EXPECT_THAT(Assembly(body, "rv770"), HasSubstr(": NOP"));
}

TEST(Stack, CountsEachChipsSpareElements) {
  const std::string three_ifs = Nest("if (o.y > 0.0)", 3);
  EXPECT_EQ(CompileMain(three_ifs, "rv770").r600.stack_size, 2U);
  EXPECT_EQ(CompileMain(three_ifs, "redwood").r600.stack_size, 1U);
  EXPECT_EQ(CompileMain(three_ifs, "cayman").r600.stack_size, 2U);
  EXPECT_EQ(CompileMain("o = a;", "rv770").r600.stack_size, 0U);
  EXPECT_EQ(CompileMain("o = a;", "rv770", Stage::kVertex).r600.stack_size, 1U);
}

TEST(Stack, AvoidsPushBeforeWhereItFails) {
  // On redwood that is for the third and the fourth if.
  const std::string five_ifs = Nest("if (o.y > 0.0)", 5);
  EXPECT_EQ(Count(Assembly(five_ifs, "rv770"), "ALU_PUSH_BEFORE"), 5);
  EXPECT_EQ(Count(Assembly(five_ifs, "redwood"), "ALU_PUSH_BEFORE"), 3);
  EXPECT_EQ(Count(Assembly(five_ifs, "cayman"), "ALU_PUSH_BEFORE"), 5);
  const std::string three_loops = Nest("while (o.y < 4.0)", 3);
  EXPECT_EQ(Count(Assembly(three_loops, "rv770"), "ALU_PUSH_BEFORE"), 3);
  EXPECT_EQ(Count(Assembly(three_loops, "cayman"), "ALU_PUSH_BEFORE"), 1);
}

TEST(Unsupported, NamesWhatTheChipLacks) {
  const auto refuses = [](const std::string& body, std::string_view chip, const char* feature) {
    EXPECT_THAT([&] { CompileMain(body, chip); },
                testing::ThrowsMessage<base::Unsupported>(HasSubstr(feature)));
  };
  refuses("o = vec4(stored);", "cayman", "storage buffers");
  refuses("stored = a.x;", "cayman", "storage buffers");
  refuses("o = vec4(subgroupAny(a.x > 0.0));", "cayman", "subgroup operations");
  refuses("o = dFdxFine(a);", "rv770", "fine derivatives");
  refuses("o = textureGather(image, a.xy);", "rv770", "textureGather");
  refuses("float v[600]; v[int(a.x)] = a.y; o = vec4(v[int(b.x)]);", "redwood", "array");
  refuses("vec4 v[100], w[100]; v[int(a.x)] = c; w[int(a.y)] = d; o = v[int(b.x)] + w[int(b.y)];",
          "redwood", "124 registers");
}

}  // namespace
}  // namespace wavediff::backend::r600
