#include <gtest/gtest.h>

#include "base/text.h"
#include "check/checker.h"
#include "tests/backend/llvm/r600/survey.h"

namespace wavediff::backend::llvm::r600 {
namespace {

using oracle::Verdict;

Source Fragment(const std::string& body) {
  return {R"(#version 450
layout(location = 0) in vec4 a;
layout(location = 1) flat in ivec4 n;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform U { vec4 v[8]; layout(offset = 128) mat4 m; } u;
layout(binding = 1) uniform sampler2D flat_map;
layout(binding = 2) uniform samplerCube cube_map;
void main() {)" +
          body + "}"};
}

class R600Llc : public testing::TestWithParam<const char*> {
 protected:
  std::vector<Outcome> Run(const std::vector<Source>& sources) {
    static const auto llc = MakeCompiler({.name = "llvm"});
    return Survey(*llc, chip_, sources);
  }

  const isa::Chip& chip_ = *isa::FindChip(GetParam());
};

TEST_P(R600Llc, EachKindOfOperationAgrees) {
  const std::vector<Source> sources = {
      Fragment("color = vec4(dot(a, u.v[1]), fract(a.x), sqrt(abs(a.y) + 1), sin(a.z / 4));"),
      Fragment("color = u.v[n.x & 7] + u.m[n.y & 3][n.z & 3] + u.m * a;"),
      Fragment(
          "color = vec4(n.x / ((n.y & 7) + 1), uint(n.z) % 7, findLSB(n.w), n.x >> (n.y & 7));"),
      Fragment("color = textureOffset(flat_map, a.xy, ivec2(-8, 7)) + texture(cube_map, vec3(n));"),
      Fragment(
          "color = gl_FrontFacing ? gl_FragCoord : a; if (a.x > 1) discard; gl_FragDepth = 0.5;"),
      Fragment("color = vec4((uint(n.x) | 0xf0000000u) / ((1u << (10 + (n.y & 15))) | 1u) >> 8);"),
      {"#version 450\nlayout(location = 2) in vec4 p;"
       "void main() { gl_Position = p; gl_PointSize = gl_VertexIndex + gl_InstanceIndex; }",
       shader::Stage::kVertex}};
  for (const Outcome& outcome : Run(sources)) {
    EXPECT_EQ(outcome.judgement.verdict, Verdict::kAgree) << outcome.judgement.detail;
    EXPECT_TRUE(outcome.encodes_to_same_bytes);
  }
}

TEST_P(R600Llc, AnEmptyShaderRunsWithoutAlarm) {
  const Outcome outcome = Run({Fragment("")})[0];
  EXPECT_EQ(outcome.judgement.verdict, Verdict::kInconclusive) << outcome.judgement.detail;
  EXPECT_TRUE(outcome.encodes_to_same_bytes);
}

TEST_P(R600Llc, ADiscardedLaneLeavesItsLoop) {
  const Outcome outcome = Run({Fragment(R"(
      float x = a.x;
      while (x != 0.5) { if (x > 0) discard; x += 1.0 / 64; if (a.y > 0 && x > -1) break; }
      color = vec4(x);)")})[0];
  EXPECT_EQ(outcome.judgement.verdict, Verdict::kAgree) << outcome.judgement.detail;
}

TEST_P(R600Llc, NamesWhatTheTargetLacks) {
  const std::vector<Outcome> outcomes =
      Run({Fragment("color = dFdx(a);"), Fragment("color = textureLod(flat_map, a.xy, 1);")});
  EXPECT_EQ(outcomes[0].judgement.verdict, Verdict::kUnsupported);
  EXPECT_EQ(outcomes[0].judgement.detail, "derivatives, with LLVM's R600 target");
  EXPECT_EQ(outcomes[1].judgement.verdict, Verdict::kUnsupported);
}

TEST_P(R600Llc, GeneratedProgramsEncodeToTheSameBytes) {
  int decoded = 0;
  for (const Outcome& outcome : Run(GenerateSources(chip_, 0, 12, 25))) {
    EXPECT_EQ(outcome.encodes_to_same_bytes, outcome.decodes);
    decoded += outcome.decodes ? 1 : 0;
  }
  EXPECT_GT(decoded, 0);
}

// This holds for any seed, so it outlasts changes to the generator.
TEST_P(R600Llc, GeneratedProgramsAgreeOrShowAListedBug) {
  std::vector<check::CheckRequest> requests;
  for (const Source& source : GenerateSources(chip_, 0, 12, 25)) {
    requests.push_back({.text = source.text,
                        .stage = source.stage,
                        .chips = {&chip_},
                        .overrides = {.seed = source.seed}});
  }
  check::Checker checker(check::ParseKnownFindings(base::ReadTextFile("corpus/llvm/r600/known.txt"),
                                                   "corpus/llvm/r600"));
  base::Watchdog no_limits;
  const std::vector<check::CaseReport> reports =
      checker.Check({.name = "llvm", .path = "llc-22"}, requests, no_limits);
  int agreed = 0;
  for (size_t i = 0; i < requests.size(); ++i) {
    const check::ChipResult& result = reports.at(i).results.at(0);
    const oracle::Judgement& judgement = result.judgement;
    const bool target_lacks_it = judgement.verdict == Verdict::kUnsupported &&
                                 judgement.detail.ends_with(", with LLVM's R600 target");
    EXPECT_TRUE(judgement.verdict == Verdict::kAgree ||
                !(result.known + result.probably_known).empty() || target_lacks_it)
        << Name(judgement.verdict) << ": " << judgement.detail << "\n"
        << requests[i].text;
    agreed += judgement.verdict == Verdict::kAgree ? 1 : 0;
  }
  EXPECT_GT(agreed, 0) << "the list of bugs explains everything away";
  RecordProperty("agreed", agreed);
}

INSTANTIATE_TEST_SUITE_P(Chips, R600Llc, testing::Values("rv770", "redwood", "cayman"));

}  // namespace
}  // namespace wavediff::backend::llvm::r600
