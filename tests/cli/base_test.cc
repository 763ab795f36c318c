// "Did my patch break anything?"
#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Base : public CommandTest {
 protected:
  Base() {
    Patch("subtracts", "s/= fadd /= fsub /");
    Write("sum.frag", Fragment("float unused = uv.x * 3.0;\ncolor = vec4(uv.x + uv.y);"));
    Write("copy.frag", Fragment("color = uv.xyxy;"));
  }

  // llc-22, behind a sed script for its input.
  void Patch(const std::string& name, const std::string& edit) const {
    Write(name, "#!/bin/sh\nsed -E '" + edit + "' | llc-22 \"$@\"\n");
    Shell("chmod +x " + name);
  }
};

TEST_F(Base, OnlyARegressionFails) {
  const std::string check = "check sum.frag copy.frag --chip tonga --json ";
  const Ran broken = Wavediff(check + "--llc ./subtracts --base llc-22");
  EXPECT_EQ(broken.code, 1);
  EXPECT_EQ(broken.Lines().at(0)["base"], "agree");
  EXPECT_EQ(broken.Lines().at(0)["changed"], true);
  EXPECT_EQ(broken.Lines().at(1)["changed"], false);
  const Ran fixed = Wavediff(check + "--llc llc-22 --base ./subtracts");
  EXPECT_EQ(fixed.code, 0);
  EXPECT_EQ(fixed.Line()["base"], "output-mismatch");
  Patch("multiplies", "s/= fadd /= fmul /");
  const Ran both = Wavediff(check + "--llc ./multiplies --base ./subtracts");
  EXPECT_EQ(both.code, 0);
  EXPECT_EQ(both.Line()["verdict"], "output-mismatch");
  EXPECT_EQ(Wavediff(check + "--base llc-22").code, 2);
  EXPECT_EQ(Wavediff(check + "--llc llc-22 --base ./missing").code, 2);
}

TEST_F(Base, NoListExcusesARegression) {
  Write("known.txt", "[everything]\nwhy: a test\nasm: s_endpgm\n");
  const std::string options = " --chip tonga --llc ./subtracts --known known.txt";
  EXPECT_EQ(Wavediff("check sum.frag" + options).code, 0);
  EXPECT_EQ(Wavediff("check sum.frag --base llc-22" + options).code, 1);
  const Ran campaign = Wavediff("fuzz --runs 9 --seed 1 --json --base llc-22" + options);
  EXPECT_EQ(campaign.code, 1);
  EXPECT_EQ(campaign.Line()["findings"].at(0)["like_base"], true);
}

TEST_F(Base, ACampaignCountsAndSavesWhatThePatchDid) {
  const std::string fuzz = "fuzz --chip tonga --runs 21 --seed 1 --json ";
  const nlohmann::json broken = Wavediff(fuzz + "--out a --llc ./subtracts --base llc-22").Line();
  EXPECT_GT(broken["regressions"], 0);
  EXPECT_EQ(broken["regressions"],
            std::stoi(Shell("cat <(ls a/findings) <(ls a/samples) | wc -l").out));
  EXPECT_GE(broken["changed"], broken["regressions"]);
  const Ran fixed = Wavediff(fuzz + "--out b --llc llc-22 --base ./subtracts");
  EXPECT_GT(fixed.Line()["fixed"], 0);
  const Ran idle = Wavediff(fuzz + "--out c --llc llc-22 --base llc-22");
  EXPECT_EQ(idle.code, 3);
  EXPECT_EQ(idle.Line()["changed"], 0);
  EXPECT_THAT(idle.err, HasSubstr("nothing was tested"));
}

// The base is wrong too once the shader no longer takes a floor.
TEST_F(Base, AReductionKeepsTheBaseRight) {
  Write("older", R"sh(#!/bin/bash
ir=$(cat)
[[ $ir == *'call float @llvm.floor'* ]] && exec llc-22 "$@" <<<"$ir"
exec ./subtracts "$@" <<<"$ir"
)sh");
  Write("floor.frag", Fragment("color.x = uv.x + uv.y;\ncolor.y = floor(uv.x);"));
  const std::string options = " --chip tonga --llc ./subtracts --base ./older";
  EXPECT_THAT(Shell("chmod +x older; wavediff reduce floor.frag" + options).out,
              AllOf(HasSubstr("floor("), HasSubstr("// verdict")));
  const Ran triage = Wavediff("triage sum.frag" + options);
  EXPECT_EQ(triage.code, 0);
  EXPECT_THAT(triage.err, HasSubstr("no regression: sum.frag"));
}

}  // namespace
}  // namespace wavediff::cli
