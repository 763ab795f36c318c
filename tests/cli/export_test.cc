// Findings as Amber scripts, from export to conform.
#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::HasSubstr;

class Export : public CommandTest {
 protected:
  // The finding has `verdict`. Its script passes clean, and with the fault fails with `message`.
  void ExpectShown(const std::string& file, const std::string& fault, const std::string& verdict,
                   const std::string& message) const {
    SCOPED_TRACE(fault);
    const std::string planted = " --chip tonga --fault " + fault;
    EXPECT_EQ(Wavediff("replay --json " + file + planted).Line()["verdict"], verdict);
    const Ran exported = Wavediff("export --format amber -o a.amber " + file + planted);
    ASSERT_EQ(exported.code, 0) << exported.err;
    EXPECT_EQ(Wavediff("conform a.amber --chip tonga").code, 0);
    const Ran failed = Wavediff("conform a.amber --json" + planted);
    EXPECT_EQ(failed.code, 1);
    EXPECT_THAT(failed.Line()["message"].get<std::string>(), HasSubstr(message));
  }
};

TEST_F(Export, EachClassPassesCleanAndFailsWithItsFault) {
  const std::string faults = "$ROOT/corpus/faults/";
  ExpectShown(faults + "wwm-copy-coalesced.comp", "wwm-copy-coalesced", "output-mismatch",
              "probe of");
  ExpectShown(faults + "scalar-load-after-store.comp", "scalar-load-after-store", "output-mismatch",
              "probe of");
  // Values never depend on waits, so it is the scoreboard that objects.
  ExpectShown(faults + "smem-wait-in-order.frag", "smem-wait-in-order", "missing-wait",
              "missing-wait");
}

TEST_F(Export, AKilledPixelShowsWithoutAnyOutputAndLanesKeepTheirNumbers) {
  Write("a.frag", R"(// wavediff case 1
// stage: frag
// live: 0x0000000000000f00
// end
#version 450
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_EXT_demote_to_helper_invocation : require
void main() {
  if (gl_SubgroupInvocationID >= 9u) {
    if (gl_FragCoord.x > 0.0) demote;
  }
}
)");
  ExpectShown("a.frag", "kill-mask-xor", "exec-mask-mismatch", "probe of depth");
}

TEST_F(Export, AFindingThatNoScriptShowsGetsNone) {
  const Ran ran = Wavediff(
      "export $ROOT/corpus/faults/cube-loses-lod.frag --chip cayman --fault cube-loses-lod "
      "--format amber");
  EXPECT_EQ(ran.code, 3);
  EXPECT_EQ(ran.out, "");
  EXPECT_THAT(ran.err, HasSubstr("Amber has no cube textures"));
  EXPECT_THAT(ran.err, HasSubstr("cannot be expressed in Amber"));
}

}  // namespace
}  // namespace wavediff::cli
