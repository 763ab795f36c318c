// The parser and printer, and the reducer that is built on them.
#include "shader/syntax.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "base/random.h"
#include "fuzz/mutator/mutator.h"
#include "glsl/printer.h"
#include "tests/fuzz/language/shaders.h"
#include "triage/reducer/source_reducer.h"

namespace wavediff::fuzz {
namespace {

constexpr shader::Stage kFragment = shader::Stage::kFragment;

std::string Reprinted(std::string_view text, shader::Stage stage = kFragment) {
  const std::optional<Program> program = shader::ParseGlsl(text, stage);
  return program ? Print(*program) : "cannot parse";
}

std::string InMain(const std::string& body) {
  return "#version 450\nvoid main() {\n" + body + "}\n";
}

std::string Repeated(std::string_view piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

constexpr std::string_view kOddities = R"(#version 450
#extension GL_EXT_control_flow_attributes : enable
#extension GL_KHR_shader_subgroup_vote : enable
#define TWICE(x) ((x) + (x))
precision highp float;
const int N = 1 << 1;  /* A size. */
struct Light { vec3 at, tint; float falloff[N]; };
layout(std140, binding = N - 1) uniform Scene { Light lights[N * 2]; mat3x2 m; };
layout(location = 0) in Inputs { vec2 uv; flat int id; } fs;
layout(location = 0) out vec4 color;
float pick(float);
float pick(int i) { return pick(float(i) + .5); }
float pick(float x) { return x > 1. ? x : x < -1e1 ? 2.f : - -x; }
void main(void) {
  float table[] = {1, 2.5, 0x10, 010}, x = TWICE(fs.uv.s);
  Light light = {vec3(1), lights[1].at.bgr, {x, x}};
  [[unroll]] for (int i = 0, j = 3; i < table.length(); ++i, j--) {
    float x = x * table[i];
    if (i == 1) if (j == 2) continue; else x -= -1.0; else;
    color = vec4(m * light.at, x, pick(fs.id));
  }
  switch (fs.id & 3) { case N: case 0: x /= x - (x - 1.0); default: color.a *= x; }
  do x++; while (x < 3.0);
}
)";

TEST(Syntax, PrintsWhatPeopleWriteInOneForm) {
  ASSERT_EQ(CompileError(kOddities, kFragment), "");
  const std::string printed = Reprinted(kOddities);
  EXPECT_EQ(CompileError(printed, kFragment), "") << printed;
  for (const char* part :
       {"struct Light { vec3 at; vec3 tint; float falloff[2]; };", "binding = 1",
        "Light lights[4];", "float table[4] = float[4](1, 2.5, 16, 8);",
        "float x = fs.uv.x + fs.uv.x;", "Light(vec3(1), lights[1].at.zyx, float[2](x, x))",
        "for (int i = 0, j = 3; i < table.length(); ++i, j--) {", "float x_2 = x * table[i];",
        "x /= x - (x - 1.0);", "-(-x)"}) {
    EXPECT_TRUE(Contains(printed, part)) << part << " is not in\n" << printed;
  }
  EXPECT_FALSE(Contains(printed, "subgroup_vote"));
  EXPECT_EQ(Reprinted(printed), printed);
}

TEST(Syntax, GeneratedTextComesBackUnchanged) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const std::string text = GenerateShader(seed, OptionsFor(seed));
    ASSERT_EQ(Reprinted(text, OptionsFor(seed).stage), text);
  }
}

TEST(Syntax, RendererShadersCompileAfterPrinting) {
  ASSERT_GE(RendererShaders().size(), 12U);
  for (const auto& [text, stage] : RendererShaders()) {
    EXPECT_EQ(CompileError(Reprinted(text, stage), stage), "") << text;
  }
}

TEST(Syntax, ResolvesTypes) {
  const std::pair<const char*, Type> cases[] = {
      {"mat3x2(1) * vec3(1)", Vector(Base::kFloat, 2)},
      {"vec2(1) * mat3x2(1)", Vector(Base::kFloat, 3)},
      {"mat3x2(1) * mat4x3(1)", Matrix(4, 2)},
      {"transpose(mat3x2(1))[0]", Vector(Base::kFloat, 3)},
      {"1 + uvec2(1)", Vector(Base::kUint, 2)},
      {"1 << 2u", kInt},
      {"step(1, vec4(1))", Vector(Base::kFloat, 4)},
      {"mix(ivec2(1), ivec2(2), bvec2(true))", Vector(Base::kInt, 2)},
      {"true ? 1 : 2.0", kFloat},
      {"int[](1, 2, 3)", ArrayOf(kInt, 3)},
  };
  for (const auto& [expression, type] : cases) {
    const std::optional<Program> program =
        shader::ParseGlsl(InMain(std::string(expression) + ";"), kFragment);
    ASSERT_TRUE(program) << expression;
    EXPECT_EQ(program->functions[program->main].body[0].expr->type, type) << expression;
  }
}

TEST(Syntax, CountsStatements) {
  EXPECT_EQ(
      StatementsIn(InMain("int a, b; { a = 1; } for (int i = 0; i < 2; i++) if (a > 0) break;"),
                   kFragment),
      6);
  EXPECT_EQ(StatementsIn("void main() {", kFragment), std::nullopt);
}

TEST(Syntax, RefusesWhatItCannotHold) {
  constexpr int kDeep = 50'000;
  const std::string texts[] = {
      "",
      std::string("\0\xff\xfe", 3),
      "void other() {}",
      "void main() { main(); }",
      InMain("unknown = 1;"),
      InMain("vec2(1).z;"),
      InMain("/* never closed"),
      InMain("#error no\n"),
      InMain(Repeated("(", kDeep) + "1" + Repeated(")", kDeep) + ";"),
      InMain("1" + Repeated("+1", kDeep) + ";"),
      InMain("vec4(1)" + Repeated(".xyzw", kDeep) + ";"),
      InMain(Repeated("- ", kDeep) + "1;"),
      InMain(Repeated("{", kDeep) + Repeated("}", kDeep)),
      InMain(Repeated("if (true) ; else ", kDeep) + ";"),
      InMain("float a[1] = " + Repeated("{", kDeep)),
      InMain("float a" + Repeated("[1]", kDeep) + ";"),
      Repeated("struct { ", kDeep),
  };
  for (const std::string& text : texts)
    EXPECT_FALSE(shader::ParseGlsl(text, kFragment)) << text.substr(0, 80);
}

// Swapping words keeps much of the text parsable, so the mutator and reducer meet nonsense too.
TEST(Syntax, SurvivesScrambledText) {
  int parsed = 0;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    base::Random random(seed);
    const GeneratorOptions options = {.stage = OptionsFor(seed).stage, .size_percent = 25};
    std::string text = seed % 4 == 0 ? Reprinted(kOddities) : GenerateShader(seed, options);
    const auto word_at_random = [&] {
      const size_t start = text.find_last_of(" (", random.Below(text.size())) + 1;
      return std::pair(start, text.find_first_of(" (),;\n", start) - start);
    };
    const auto [from, from_length] = word_at_random();
    const auto [to, to_length] = word_at_random();
    text.replace(to, to_length, text.substr(from, from_length));
    if (seed % 8 == 1) text[random.Below(text.size())] = static_cast<char>(random.Next());
    if (!shader::ParseGlsl(text, options.stage)) continue;
    ++parsed;
    MutateShader(text, seed, options);
    CrossOverShaders(text, text, seed, options);
    if (parsed % 16 != 0) continue;
    const std::string reduced = triage::ReduceShader(
        text, options.stage, [&](const std::string&) { return random.Percent(30); });
    EXPECT_LE(reduced.size(), text.size());
  }
  EXPECT_GT(parsed, 200);
}

// "Fails" while it compiles and has all of the parts.
std::string ReduceTo(std::string_view text, shader::Stage stage,
                     const std::vector<std::string_view>& parts, int* calls = nullptr) {
  return triage::ReduceShader(text, stage, [&](const std::string& candidate) {
    if (calls != nullptr) ++*calls;
    return std::ranges::all_of(parts,
                               [&](std::string_view part) { return Contains(candidate, part); }) &&
           CompileError(candidate, stage).empty();
  });
}

TEST(Reducer, KeepsOnlyWhatMatters) {
  const std::string_view text = R"(#version 450
#extension GL_EXT_demote_to_helper_invocation : require
struct Pair { float a; int b; };
layout(location = 0) centroid in vec2 uv;
layout(binding = 0) uniform U { vec4 unused; float scale; } u;
layout(location = 0) out vec4 color;
layout(location = 1) out float other;
float slope(float x, int ignored) {
  float y = x * u.scale;
  return dFdx(y + 1.0);
}
void main() {
  Pair p = Pair(uv.x, 3);
  other = u.unused.y;
  for (int i = 0; i < 4; i++) {
    if (uv.y > 0.5) demote;
    switch (p.b) { case 1: break; default: color = vec4(slope(p.a, i)); }
  }
})";
  EXPECT_EQ(ReduceTo(text, kFragment, {"color = vec4(", "dFdx("}), R"(#version 450
layout(location = 0) out vec4 color;
void main() {
  color = vec4(dFdx(0.0));
}
)");
}

TEST(Reducer, DropsUnusedMembersAndQualifiers) {
  const std::string_view text = R"(#version 450
layout(binding = 2) restrict readonly buffer B { vec4 before; float scale; int after[]; } b;
void main() { float s = b.scale; gl_FragDepth = s + s; })";
  EXPECT_TRUE(Contains(ReduceTo(text, kFragment, {"b.scale", "gl_FragDepth"}),
                       "layout(binding = 2) buffer B { float scale; } b;"));
}

TEST(Reducer, ShrinksGeneratedShadersInFewCalls) {
  int reductions = 0;
  for (uint64_t seed = 0; reductions < 8; seed += 3) {
    const std::string text = GenerateShader(seed, {});
    if (!Contains(text, "dFdx") || !Contains(text, "for (")) continue;
    ++reductions;
    int calls = 0;
    const std::string reduced = ReduceTo(text, kFragment, {"dFdx", "for ("}, &calls);
    EXPECT_LE(std::ranges::count(reduced, '\n'), 10) << reduced;
    EXPECT_LT(calls, 300);
  }
}

TEST(Reducer, ReturnsTheSourceWhenNothingSmallerFails) {
  const std::string text = "// A comment.\n" + GenerateShader(1, {.size_percent = 20});
  EXPECT_EQ(triage::ReduceShader(text, kFragment, [](const std::string&) { return false; }), text);
  EXPECT_EQ(triage::ReduceShader("not GLSL", kFragment, [](const std::string&) { return true; }),
            "not GLSL");
}

TEST(Reducer, StopsWhenTold) {
  const std::string text = GenerateShader(3, {});
  int calls = 0;
  const auto refuse = [&](const std::string&) { return ++calls < 0; };
  triage::ReduceShader(text, kFragment, refuse, {.max_attempts = 7});
  EXPECT_EQ(calls, 7);
  triage::ReduceShader(text, kFragment, refuse, {.should_stop = [&] { return calls >= 10; }});
  EXPECT_EQ(calls, 10);
}

TEST(Reducer, NeverOffersALoopWithoutItsBound) {
  const std::string text = InMain("int i = 0; while (i < 3) { i++; gl_FragDepth = float(i); }");
  triage::ReduceShader(text, kFragment, [](const std::string& candidate) {
    if (Contains(candidate, "while") || Contains(candidate, "for")) {
      EXPECT_TRUE(Contains(candidate, "i++") && Contains(candidate, "i < ")) << candidate;
    }
    return false;
  });
}

}  // namespace
}  // namespace wavediff::fuzz
