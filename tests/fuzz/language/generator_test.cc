// Generated and mutated shaders: that they compile, are defined, and reach the whole language.
#include "fuzz/generator/generator.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <string>

#include "fuzz/mutator/mutator.h"
#include "fuzz/mutator/risks.h"
#include "fuzz/mutator/survey.h"
#include "glsl/edits.h"
#include "glsl/loops.h"
#include "glsl/walk.h"
#include "oracle/compare/words.h"
#include "oracle/reference/reference.h"
#include "shader/case/make_inputs.h"
#include "shader/syntax.h"
#include "tests/fuzz/language/shaders.h"

namespace wavediff::fuzz {
namespace {

// What the reference makes of some shaders.
struct Definedness {
  int shaders = 0;
  int doubtful = 0;  // With a word that is not pinned down.
  oracle::WordCount words;

  void Add(const std::string& text, shader::Stage stage, int wave_size = shader::kMaxWaveSize) {
    const shader::Module module(shader::CompileGlsl(text, stage));
    const shader::InputSet set = {shader::Pattern::kMixed, static_cast<uint64_t>(shaders++)};
    const oracle::Expectation expected = oracle::Reference(module).Run(
        InWavesOf(wave_size, shader::MakeInputs(module, {.stage = stage}, set)));
    const oracle::WordCount count = oracle::CountWords(expected);
    doubtful +=
        !expected.inconclusive.empty() || expected.may_misbehave || count.pinned < count.written;
    words += count;
  }
};

Features NoFeatures() { return std::bit_cast<Features>(std::array<bool, sizeof(Features)>{}); }

TEST(Generator, IsAFunctionOfTheSeed) {
  std::set<std::string> texts;
  for (uint64_t seed = 0; seed < 30; ++seed) {
    texts.insert(GenerateShader(seed, OptionsFor(seed)));
    EXPECT_EQ(texts.count(GenerateShader(seed, OptionsFor(seed))), 1U);
  }
  EXPECT_EQ(texts.size(), 30U);
}

TEST(Generator, ShadersCompileAndAreDefined) {
  Definedness result;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const std::string text = GenerateShader(seed, OptionsFor(seed));
    ASSERT_NO_THROW(result.Add(text, OptionsFor(seed).stage)) << text;
  }
  EXPECT_LE(result.doubtful, 3);
  EXPECT_GE(result.words.Share(), 0.99);
}

TEST(Generator, ShadersAreDefinedAtTheirWaveSizeAndAbove) {
  for (const int size : {4, 8, 32}) {
    Definedness result;
    for (uint64_t seed = 1000 * size; result.shaders < 60; ++seed) {
      GeneratorOptions options = OptionsFor(seed);
      options.min_wave_size = size;
      const std::string text = GenerateShader(seed, options);
      if (!Contains(text, "GL_KHR_shader_subgroup_")) continue;
      result.Add(text, options.stage, size);
      result.Add(text, options.stage, 2 * size);
      ASSERT_EQ(result.doubtful, 0) << size << "\n" << text;
    }
  }
}

TEST(Generator, SizeFollowsTheOption) {
  const auto median = [](int percent) {
    std::vector<int> counts(101);
    for (size_t seed = 0; seed < counts.size(); ++seed) {
      counts[seed] =
          *StatementsIn(GenerateShader(seed, {.size_percent = percent}), shader::Stage::kFragment);
    }
    std::ranges::sort(counts);
    return counts[counts.size() / 2];
  };
  const int usual = median(100);
  EXPECT_GE(usual, 42);
  EXPECT_LE(usual, 60);
  EXPECT_GE(median(400), 3 * usual);
}

// The language has no samples, and no invocation reads the texel of another.
bool IsLeftOut(std::string_view name) {
  return name == "interpolateAtSample" || name.ends_with("Image");
}

TEST(Generator, ReachesEveryBuiltinAndStatement) {
  std::vector<bool> is_called(static_cast<size_t>(Builtin::kSubgroupQuadSwapDiagonal) + 1);
  std::set<StmtKind> kinds;
  for (uint64_t seed = 0; seed < 2500; ++seed) {
    const Program program =
        *shader::ParseGlsl(GenerateShader(seed, OptionsFor(seed)), OptionsFor(seed).stage);
    for (const Function& function : program.functions) {
      ForEachStmt(function.body, [&](const Stmt& stmt) { kinds.insert(stmt.kind); });
      ForEachExpr(function.body, [&](const Expr& expr) {
        if (expr.op == Op::kBuiltin) is_called[expr.value] = true;
      });
    }
  }
  EXPECT_EQ(kinds.size(), static_cast<size_t>(StmtKind::kDemote) + 1);
  for (size_t i = 0; i < is_called.size(); ++i) {
    const std::string_view name = InfoOf(static_cast<Builtin>(i)).name;
    EXPECT_TRUE(is_called[i] || IsLeftOut(name)) << name;
  }
}

// Constructs in the control flow that makes them hard to compile.
TEST(Generator, CombinesConstructs) {
  int derivatives_in_split_waves = 0;
  int atomics_in_divergent_loops = 0;
  int kills_in_divergent_flow = 0;
  int nested_loops = 0;
  int float_loops_of_helpers = 0;
  int derivatives_after_discards = 0;
  size_t deepest = 0;
  for (uint64_t seed = 0; seed < 900; ++seed) {
    Program program = *shader::ParseGlsl(GenerateShader(seed, {}), shader::Stage::kFragment);
    const Survey survey = *TakeSurvey(program, {}, SurveyDepth::kWithSituations);
    const std::vector<Place> places = ListPlaces(program);
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i].AtEnd()) continue;
      const Situation& at = survey.situations[i];
      const Stmt& stmt = places[i].stmt();
      const auto has = [&](BuiltinKind kind) {
        return stmt.expr && AnyExpr(*stmt.expr, [&](const Expr& expr) { return expr.Is(kind); });
      };
      const bool kills = !stmt.body.empty() && stmt.body.back().kind >= StmtKind::kDiscard;
      derivatives_in_split_waves += at.Flow() == Spread::kQuad && has(BuiltinKind::kDerivative);
      atomics_in_divergent_loops +=
          at.Flow() == Spread::kLane && at.Trips() > 1 && has(BuiltinKind::kAtomic);
      kills_in_divergent_flow += at.Flow() == Spread::kLane && kills;
      nested_loops += at.Trips() > 1 && stmt.IsLoop();
      const auto counts_in_floats = [&](const Stmt& inner) {
        const std::optional<CountedLoop> loop =
            inner.IsLoop() ? AsCountedLoop(inner) : std::nullopt;
        return loop && program.variables[loop->counter].type == kFloat;
      };
      float_loops_of_helpers += stmt.kind == StmtKind::kIf && IsHelperQuery(program, *stmt.expr) &&
                                std::ranges::any_of(stmt.body, counts_in_floats);
      derivatives_after_discards +=
          at.frames[0].spread == Spread::kLane && has(BuiltinKind::kDerivative);
      deepest = std::max(deepest, at.frames.size() - 1);
    }
  }
  EXPECT_GE(derivatives_in_split_waves, 90);
  EXPECT_GE(atomics_in_divergent_loops, 30);
  EXPECT_GE(kills_in_divergent_flow, 90);
  EXPECT_GE(nested_loops, 180);
  EXPECT_GE(float_loops_of_helpers, 3);
  EXPECT_GE(derivatives_after_discards, 10);
  EXPECT_GE(deepest, 10U);
}

TEST(Generator, ShufflesSpanTheWaveAndInputsAreMany) {
  int shuffles = 0;
  int crowded = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const std::string text = GenerateShader(seed, {.min_wave_size = 32});
    shuffles += Contains(text, "(gl_SubgroupSize - 1u)");
    crowded += Contains(text, "layout(location = 7) flat in");
  }
  EXPECT_GE(shuffles, 20);
  EXPECT_GE(crowded, 10);
}

TEST(Generator, KillsRarelyTakeEveryPixel) {
  int shaders = 0;
  int blank = 0;
  for (uint64_t seed = 0; shaders < 600; ++seed) {
    const std::string text = GenerateShader(seed, {.features = {.storage_buffers = false}});
    if (!Contains(text, "discard;") && !Contains(text, "demote;")) continue;
    Definedness result{.shaders = shaders++};
    result.Add(text, shader::Stage::kFragment);
    blank += result.words.written == 0;
  }
  EXPECT_LE(blank, 24);
}

TEST(Generator, WavesMeetAtBarriers) {
  const GeneratorOptions options = {.stage = shader::Stage::kCompute};
  int bare = 0;
  int fenced = 0;
  int repeated = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    Program program = *shader::ParseGlsl(GenerateShader(seed, options), options.stage);
    if (*program.defaults[0].Layout("local_size_x") <= 64) continue;
    const Survey survey = *TakeSurvey(program, options, SurveyDepth::kWithSituations);
    const std::vector<Place> places = ListPlaces(program);
    for (size_t i = 0; i < places.size(); ++i) {
      const Situation& at = survey.situations[i];
      if (places[i].AtEnd() || at.phase == Phase::kOwn) continue;
      const Stmt& stmt = places[i].stmt();
      if (!stmt.expr || !stmt.expr->Is(Builtin::kBarrier)) continue;
      ++(at.orders_buffers ? fenced : bare);
      repeated += at.Trips() > 1;
    }
  }
  EXPECT_GE(bare, 15);
  EXPECT_GE(fenced, 15);
  EXPECT_GE(repeated, 5);
}

TEST(Generator, ReachesEveryKindOfInterface) {
  std::string all;
  for (uint64_t seed = 0; seed < 600; ++seed) all += GenerateShader(seed, OptionsFor(seed));
  for (const char* part : {"centroid in",
                           "sample in",
                           "noperspective",
                           "flat in",
                           "push_constant",
                           "row_major",
                           "shared ",
                           "coherent buffer",
                           "samplerCube",
                           "usampler2D",
                           "uniform sampler ",
                           "struct ",
                           "(out ",
                           "inout ",
                           ".length()",
                           "gl_FragDepth",
                           "gl_FrontFacing",
                           "gl_InstanceIndex",
                           "gl_HelperInvocation",
                           "volatile buffer",
                           "; coherent ",
                           "precise ",
                           ".letters[",
                           "layout(buffer_reference",
                           "GL_EXT_shader_atomic_float",
                           "SPV_KHR_integer_dot_product",
                           "SPV_KHR_float_controls",
                           "textureGather(pointInts"}) {
    EXPECT_TRUE(Contains(all, part)) << part;
  }
}

TEST(Generator, LeavesOutWhatTheTargetLacks) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const GeneratorOptions options = {static_cast<shader::Stage>(seed % 2), NoFeatures()};
    const std::string text = *MutateShader(GenerateShader(seed, options), seed, options);
    for (const char* part : {"#extension", "buffer", "push_constant", "dFd", "fwidth", "Helper",
                             "gl_Frag", "gl_Vertex", "centroid", "Lod", "Grad", "Offset", "Gather",
                             "Fetch", "Cube", "bitfield", "findLSB", "Half"}) {
      ASSERT_FALSE(Contains(text, part)) << part << " is in\n" << text;
    }
    if (seed < 40) {
      ASSERT_EQ(CompileError(text, options.stage), "") << text;
    }
  }
}

int RisksOf(const std::string& body) {
  Program program = *shader::ParseGlsl(R"(#version 450
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int id;
layout(binding = 0) uniform U { int n; vec4 list[4]; } u;
layout(binding = 1) uniform sampler2D pointSet[4];
layout(binding = 2) buffer B { int slots[]; } b;
layout(binding = 3) uniform texture2D image;
layout(binding = 4) uniform sampler pointSampler;
layout(location = 0) out vec4 o;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
void main() {)" + body + "}",
                                       shader::Stage::kFragment);
  return TakeSurvey(program, {}, SurveyDepth::kRisksOnly)->risks;
}

TEST(Survey, TellsEachRiskFromItsSafeNeighbour) {
  const std::pair<const char*, const char*> safe_and_risky[] = {
      {"if (id > 0) o.xy = dFdx(uv);", "if (uv.x > 0.0) o.xy = dFdx(uv);"},
      {"if (uv.x > 0.0) demote; o.xy = dFdx(uv);", "if (uv.x > 0.0) discard; o.xy = dFdx(uv);"},
      {"for (int i = 0; i < 3; i++) { o.xy = dFdx(uv); if (id == i) break; }",
       "for (int i = 0; i < 3; i++) { o.xy = dFdx(uv); if (uv.x > 0.0) break; }"},
      {"o = u.list[id & 3];", "o = u.list[id & 7];"},
      {"for (int i = 0; i < (id & 3); i++) o = u.list[i];",
       "for (int i = 0; i < id; i++) o = vec4(1);"},
      {"for (int i = id & 3; i > 0; i--) o = u.list[i];",
       "for (int i = id & 3; i > -1; i -= 2) o = u.list[i];"},
      {"for (uint i = 6u; i >= 2u; i -= 2u) o = vec4(1);",
       "for (uint i = 6u; i >= 0u; i -= 2u) o = vec4(1);"},
      {"for (float t = 0.0; t < float(id & 3); t++) o = u.list[int(t)];",
       "for (float t = 0.0; t < float(id); t++) o = vec4(1);"},
      {"o.x = float((id >> 30) / ((id & 3) - 4) & 1);", "o.x = float(id / ((id & 3) - 4) & 1);"},
      {"int i = 0; bool b = false; do { i++; b = i >= 3 || id > 0; } while (!b);",
       "int i = 0; bool b = false; do { i++; if (id > 0) b = i >= 3; } while (!b);"},
      {"int i = 0; bool b = true; while (b) { i++; int j = 0;"
       "do { j++; b = i < 3; if (id > 0) break; } while (j < 2); }",
       "int i = 0; bool b = true; while (b) { i++; int j = 0;"
       "do { j++; if (id > 0) break; b = i < 3; } while (j < 2); }"},
      {"o = texture(sampler2D(image, pointSampler), mix(uv, -uv, bvec2(id > 0)));",
       "o = texture(sampler2D(image, pointSampler), id > 0 ? uv : -uv);"},
      {"if (id > 0) o.xy = interpolateAtOffset(uv, vec2(0.25));",
       "if (uv.x > 0.0) o.xy = interpolateAtOffset(uv, vec2(0.25));"},
      {"int k = 0; if (u.n > 0) k = 1; o = texture(pointSet[k & 3], uv);",
       "int k = 0; if (id > 0) k = 1; o = texture(pointSet[k & 3], uv);"},
      {"if (uv.x * uv.y > 1.0) o = vec4(1);", "if (uv.x * uv.y * uv.x > 1.0) o = vec4(1);"},
      {"o.x = float(9 / ((id & 3) + 1));", "o.x = float(9 / (id & 3));"},
      {"b.slots[slot] = 1;", "b.slots[id & 3] = 1;"},
      {"o.x = float(b.slots[slot] & 1);", "o.x = dFdx(float(b.slots[slot] & 1));"},
      {"int k; k = 1; o.x = float(k & 1);", "int k; if (id > 0) k = 1; o.x = float(k & 1);"},
      {"if (!gl_HelperInvocation) o.x = subgroupMax(uv.x);", "o.x = subgroupMax(uv.x);"},
  };
  for (const auto& [safe, risky] : safe_and_risky) {
    EXPECT_EQ(RisksOf(safe), 0) << safe;
    EXPECT_GT(RisksOf(risky), 0) << risky;
  }
}

TEST(Survey, OnlyFencedBarriersOrderBuffers) {
  const auto risks = [](const std::string& body) {
    Program program = *shader::ParseGlsl(R"(#version 450
layout(local_size_x = 128) in;
layout(binding = 0) coherent buffer B { uint slots[]; } b;
shared uint slots1[128];
void main() { uint x = 0u; slots1[gl_LocalInvocationIndex] = x;)" +
                                             body + "}",
                                         shader::Stage::kCompute);
    return TakeSurvey(program, {.stage = shader::Stage::kCompute}, SurveyDepth::kRisksOnly)->risks;
  };
  const std::string fenced = "memoryBarrierBuffer(); barrier();";
  EXPECT_EQ(risks("barrier(); x = slots1[3]; barrier();"), 0);
  EXPECT_EQ(risks(fenced + "x = b.slots[3];" + fenced), 0);
  EXPECT_GT(risks("memoryBarrierShared(); barrier(); x = b.slots[3];" + fenced), 0);
  EXPECT_GT(risks(fenced + "x = b.slots[3]; barrier();"), 0);
}

TEST(Survey, FindsTheBoundOfEveryGeneratedLoop) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const std::string text = GenerateShader(seed, OptionsFor(seed));
    Program program = *shader::ParseGlsl(text, OptionsFor(seed).stage);
    ASSERT_EQ(TakeSurvey(program, OptionsFor(seed), SurveyDepth::kRisksOnly)->unbounded_loops, 0)
        << text;
  }
}

TEST(Loops, AreOpenUnlessBothEndsAreSmall) {
  const auto open = [](const std::string& body) {
    const std::string text = "uniform U { int n; }; void main() { " + body + " }";
    return CountOpenLoops(*shader::ParseGlsl(text, shader::Stage::kFragment));
  };
  EXPECT_EQ(open("for (int i = 0; i < (n & 3) + 1; ++i) {}"), 0);
  EXPECT_EQ(open("int i = min(n, 4); while (i > 0) { --i; }"), 0);
  EXPECT_EQ(open("for (int i = 0; i < n; ++i) {}"), 1);
  EXPECT_EQ(open("for (int i = n; i > 0; --i) {}"), 1);
  EXPECT_EQ(open("for (int i = 0; i < 4; ++i) { i = 0; while (true) {} }"), 2);
}

TEST(WellFormed, NamesAreInScopeAndJumpsHaveTargets) {
  Program program =
      *shader::ParseGlsl("void main() { int a = 1; for (int i = 0; i < a; ++i) { break; } }",
                         shader::Stage::kFragment);
  EXPECT_TRUE(IsWellFormed(program));
  Block& body = program.functions[program.main].body;
  Program copied = program;
  Block& outer = copied.functions[copied.main].body;
  outer.insert(outer.begin() + 1, Statement(StmtKind::kBlock, {}, {outer[0]}));
  EXPECT_FALSE(IsWellFormed(copied));
  std::swap(body[0], body[1]);
  EXPECT_FALSE(IsWellFormed(program));
  body = Block(body[0].body);
  EXPECT_FALSE(IsWellFormed(program));
}

TEST(Mutator, IsAFunctionOfTheSeed) {
  const std::string a = GenerateShader(3, {});
  const std::string b = GenerateShader(6, {});
  EXPECT_EQ(MutateShader(a, 1, {}), MutateShader(a, 1, {}));
  EXPECT_NE(MutateShader(a, 1, {}), MutateShader(a, 2, {}));
  EXPECT_EQ(CrossOverShaders(a, b, 1, {}), CrossOverShaders(a, b, 1, {}));
}

TEST(Mutator, GivesNothingForWhatItCannotRead) {
  EXPECT_FALSE(MutateShader("", 1, {}));
  EXPECT_FALSE(MutateShader("void main() { break; }", 1, {}));
  EXPECT_FALSE(CrossOverShaders(GenerateShader(1, {}), "void main(", 1, {}));
}

TEST(Mutator, MutantsCompileAndStayDefined) {
  Definedness result;
  int unchanged = 0;
  for (uint64_t seed = 0; seed < 120; ++seed) {
    const GeneratorOptions options = OptionsFor(seed);
    std::string text = GenerateShader(seed, options);
    for (uint64_t step = 0; step < 5; ++step) {
      const std::optional<std::string> next =
          step == 2 ? CrossOverShaders(text, GenerateShader(seed + 300, options), seed, options)
                    : MutateShader(text, seed * 5 + step, options);
      ASSERT_TRUE(next) << text;
      unchanged += next == text;
      text = *next;
    }
    ASSERT_NO_THROW(result.Add(text, options.stage)) << text;
  }
  EXPECT_LE(unchanged, 20);
  EXPECT_LE(result.doubtful, 6);
}

TEST(Mutator, MutantsOfRendererShadersCompile) {
  for (const auto& [text, stage] : RendererShaders()) {
    for (uint64_t seed = 0; seed < 6; ++seed) {
      const std::optional<std::string> mutant = MutateShader(text, seed, {.stage = stage});
      ASSERT_TRUE(mutant) << text;
      EXPECT_EQ(CompileError(*mutant, stage), "") << *mutant;
    }
  }
}

TEST(Mutator, SizeStaysBounded) {
  std::string text = GenerateShader(0, {});
  for (uint64_t seed = 0; seed < 300; ++seed) text = *MutateShader(text, seed, {});
  EXPECT_LT(text.size(), 16'000U);
  EXPECT_GT(*StatementsIn(text, shader::Stage::kFragment), 30);
}

}  // namespace
}  // namespace wavediff::fuzz
