// Chips by any of their names, and wave sizes, through every command.
#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::HasSubstr;

class Waves : public CommandTest {
 protected:
  Waves() { Write("a.frag", Fragment("color = uv.xyxy;")); }
};

TEST_F(Waves, EachSizeHasALineUnlessOneIsNamed) {
  const std::vector<nlohmann::json> both = Wavediff("check a.frag --chip NAVI31 --json").Lines();
  ASSERT_EQ(both.size(), 2);
  EXPECT_EQ(both[0]["chip"], "gfx1100");
  EXPECT_EQ(both[0]["wave"], 32);
  EXPECT_EQ(both[1]["wave"], 64);
  EXPECT_EQ(Wavediff("check a.frag --wave 32 --json").Lines().size(), 3);
  EXPECT_THAT(Wavediff("check a.frag --chip gfx1030 --wave 64").out,
              HasSubstr("on gfx1030 wave64"));
  EXPECT_EQ(Wavediff("check a.frag --chip tonga --wave 32").code, 2);
  EXPECT_EQ(Wavediff("check a.frag --wave 16").code, 2);
}

TEST_F(Waves, AChipThatWeLackGetsTheNearest) {
  for (const auto& [name, nearest] : {std::pair("gfx1103", "gfx1100"),
                                      {"gfx1036", "gfx1030"},
                                      {"polaris12", "polaris10"},
                                      {"navi23", "gfx1030"},
                                      {"rdan", "rdna"}}) {
    EXPECT_THAT(Wavediff(std::string("check a.frag --chip ") + name).err,
                HasSubstr(std::string("the nearest is ") + nearest + "."));
  }
}

TEST_F(Waves, AFindingKeepsItsSize) {
  const Ran found = Wavediff(
      "fuzz --fault wave32-mask-as-pair --chip gfx1100 --stop-on-first --runs 500 --seed 1 --json");
  const std::string path = found.Line()["findings"].at(0)["path"];
  EXPECT_THAT(Read(path), HasSubstr("// wave: 32\n"));
  EXPECT_EQ(Wavediff("replay --json " + path).Lines().size(), 1);
  EXPECT_EQ(Wavediff("replay --wave 64 " + path).code, 0);
  EXPECT_EQ(Wavediff("replay --chip tonga --fault none " + path).code, 0);
  EXPECT_EQ(Wavediff("triage --out report " + path).code, 1);
  EXPECT_THAT(Read("report/index.html"), HasSubstr("8 quads"));
  EXPECT_THAT(Wavediff("export --format issue " + path).out, HasSubstr("gfx1100, wave32"));
}

}  // namespace
}  // namespace wavediff::cli
