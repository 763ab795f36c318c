#include <gmock/gmock.h>

#include "check/checker.h"
#include "check/finding.h"

namespace wavediff::check {
namespace {

using oracle::Verdict;
using testing::HasSubstr;

CaseReport Checked(const std::string& body, const std::string& name = "a.frag") {
  base::Watchdog no_limits;
  return Checker().Check(CheckTask("#version 450\n" + body, name, {.chips = ChipsNamed("tonga")}),
                         no_limits);
}

TEST(Check, AShaderThatWritesNothingIsInconclusiveInEveryStage) {
  for (const char* name : {"a.frag", "a.vert", "a.comp"}) {
    const ChipResult result =
        Checked("layout(binding = 0) buffer B { int n; }; void main() { if (n == 4321) n = 0; }",
                name)
            .results.at(0);
    EXPECT_EQ(result.judgement.verdict, Verdict::kInconclusive) << name;
    EXPECT_THAT(result.judgement.detail, HasSubstr("writes no output and no buffer"));
  }
}

TEST(Check, ASetThatLeavesNoPixelCountsOnlyBesideOneThatDoes) {
  const std::string start =
      "layout(push_constant) uniform P { float f[16]; }; layout(location = 0) out float c;\n"
      "void main() { c = 1.0; for (int i = 0; i < 16; ++i) if (f[i] < ";
  // Only the last of the four default sets has negative floats.
  const ChipResult some = Checked(start + "0.0) discard; }").results.at(0);
  EXPECT_EQ(some.judgement.verdict, Verdict::kAgree);
  EXPECT_EQ(some.tally.agreed, 4);
  const ChipResult all = Checked(start + "9.0) discard; }").results.at(0);
  EXPECT_EQ(all.judgement.verdict, Verdict::kInconclusive);
  EXPECT_EQ(all.tally.inconclusive, 4);
}

TEST(Check, TwoKindsOnOneBindingAreRefusedUnlessOpenGlKeepsThemApart) {
  const std::string body =
      "layout(binding = 0) uniform U { vec2 at; }; layout(binding = 0) uniform sampler2D t;\n";
  const CaseReport vulkan =
      Checked(body + "layout(location = 0) out vec4 c; void main() { c = texture(t, at); }");
  ASSERT_TRUE(vulkan.refusal);
  EXPECT_EQ(vulkan.refusal->line, 3);
  EXPECT_FALSE(Checked(body + "out vec4 c; void main() { c = texture(t, at); }").refusal);
}

}  // namespace
}  // namespace wavediff::check
