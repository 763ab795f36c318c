// Mesa's RADV as the compiler under test, and lavapipe as a device.
#include <pwd.h>

#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

const std::string kCube = " $ROOT/corpus/aco/cube-gradient-loses-sign.frag";

class Mesa : public CommandTest {
 protected:
  // $MESA is the folder of the newest version that tools/mesa has unpacked, whose lavapipe is the
  // only device.
  Ran Run(const std::string& script) const {
    return Shell(std::string("cache=${XDG_CACHE_HOME:-") + getpwuid(getuid())->pw_dir +
                 "/.cache}; MESA=${WAVEDIFF_MESA:-$cache/wavediff/mesa}/newest\n"
                 "export VK_ICD_FILENAMES=$MESA/lavapipe.json MESA_SHADER_CACHE_DISABLE=true\n" +
                 script);
  }
};

TEST_F(Mesa, ItsCodeAgreesOnEveryChipThatItHas) {
  const Ran ran =
      Run("wavediff check $ROOT/corpus/renderer --compiler aco --json "
          "--chip gcn,fiji,polaris10,gfx906,rdna");
  EXPECT_EQ(ran.code, 0) << ran.err;
  for (const nlohmann::json& line : ran.Lines())
    EXPECT_EQ(line["verdict"], "agree") << line["message"];
  EXPECT_GT(ran.Lines().size(), 100);
}

TEST_F(Mesa, ScratchMayOutgrowTheShimsMemory) {
  Write("a.frag", Fragment("float big[8192]; big[8190] = uv.x; big[8191] = uv.y;\n"
                           "color = vec4(big[8190 + (int(gl_FragCoord.x) & 1)]);"));
  const Ran ran = Run("wavediff check a.frag --compiler aco --json --chip gfx900,gfx1100");
  EXPECT_EQ(ran.Lines().size(), 3) << ran.err;
  for (const nlohmann::json& line : ran.Lines())
    EXPECT_EQ(line["verdict"], "agree") << line["message"];
}

TEST_F(Mesa, EveryVersionGetsItsScratch) {
  Write("a.frag", Fragment("float big[300]; big[298] = uv.x; big[299] = uv.y;\n"
                           "color = vec4(big[298 + (int(gl_FragCoord.x) & 1)]);"));
  const Ran ran =
      Run("for mesa in $MESA/../*/; do wavediff check a.frag --radv $mesa --json "
          "--chip tahiti,gfx900,gfx1030,gfx1100; done");
  EXPECT_GE(ran.Lines().size(), 6) << ran.err;
  for (const nlohmann::json& line : ran.Lines())
    EXPECT_EQ(line["verdict"], "agree") << line["message"];
}

TEST_F(Mesa, ADriverThatDoesNotLoadIsBadUsage) {
  Write("a.frag", Fragment("color = uv.xyxy;"));
  Shell("mkdir -p build/src/amd/vulkan");
  Write("build/src/amd/vulkan/libvulkan_radeon.so", "not a library");
  for (const auto& [options, reason] : {std::pair("--radv nowhere", "there is no such RADV"),
                                        {"--radv .", "this folder has no libvulkan_radeon.so"},
                                        {"--radv build", "does not start"},
                                        {"--radv-env HOME=x", "is not NAME=VALUE for ACO_DEBUG"}}) {
    const Ran ran = Run(std::string("wavediff check a.frag ") + options);
    EXPECT_EQ(ran.code, 2) << options;
    EXPECT_THAT(ran.err, HasSubstr(reason));
  }
}

TEST_F(Mesa, ARewriteOfFloatsIsNoFinding) {
  Write("a.frag", Fragment("color = vec4((uv.x + 1e8) - 1e8, uv.y * 3.0 + uv.y * 1e6, 0, 0);"));
  const Ran ran = Run("wavediff check a.frag --compiler aco --chip gfx900 --pipelines all");
  EXPECT_EQ(ran.code, 0) << ran.out;
}

TEST_F(Mesa, AFileMayNotSetASwitchThatWritesFiles) {
  const Ran ran = Run("sed 's|^// chip:|// radv-arg: RADV_DEBUG=hang\\n&|'" + kCube +
                      " >a.frag; wavediff replay a.frag");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.err, HasSubstr("pass it with --radv-env"));
}

TEST_F(Mesa, BlameTellsNirFromAco) {
  EXPECT_THAT(Run("wavediff blame" + kCube).out, HasSubstr("NIR or RADV"));
  const Ran crash = Run("wavediff blame --json $ROOT/corpus/aco/missing-export.vert");
  EXPECT_EQ(crash.Line()["pass"], "aco_assembler");
}

TEST_F(Mesa, ABugOfTheBaseIsNoRegression) {
  const Ran ran = Run("wavediff replay --json --radv $MESA --base $MESA" + kCube);
  EXPECT_EQ(ran.code, 0) << ran.err;
  EXPECT_EQ(ran.Line()["base"], "output-mismatch");
  EXPECT_EQ(Run("wavediff fuzz --radv $MESA --base $MESA --runs 20 --chip tonga").code, 3);
}

TEST_F(Mesa, ACampaignLeadsToAReportAndAnIssue) {
  const Ran ran =
      Run("wavediff fuzz" + kCube + " --compiler aco --chip gfx900 --runs 5 --seed 4\n" +
          "wavediff triage wavediff-out --time 2 --json >bugs\n"
          "wavediff export wavediff-report/bug-01.frag --format issue");
  EXPECT_EQ(ran.code, 0) << ran.err;
  EXPECT_THAT(ran.out, AllOf(HasSubstr("# radv,aco:"), HasSubstr("Chip: gfx900"),
                             HasSubstr("```glsl"), HasSubstr("Amber"), HasSubstr("image_sample")));
  EXPECT_THAT(Read("wavediff-report/index.html"), HasSubstr("textureGrad"));
}

TEST_F(Mesa, ScriptsRunOnADevice) {
  const Ran ran = Run("wavediff conform $ROOT/tests/conform/scripts --device --json");
  std::vector<std::string> results;
  for (const nlohmann::json& line : ran.Lines()) {
    EXPECT_NE(line["result"], "fail") << line["message"];
    results.push_back(line["result"]);
  }
  EXPECT_THAT(results, Contains("pass").Times(testing::Ge(5)));
}

TEST_F(Mesa, ADeviceFailsAWrongProbe) {
  Write("wrong.vk_shader_test", R"([compute shader]
#version 450
layout(binding = 0) buffer B { uint v; };
void main() { v = 3u; }
[test]
ssbo 0 4
compute 1 1 1
probe ssbo uint 0 0 == 4
)");
  const Ran ran = Run("wavediff conform wrong.vk_shader_test --device");
  EXPECT_EQ(ran.code, 1) << ran.err;
  EXPECT_EQ(Run("wavediff conform wrong.vk_shader_test --device 9").code, 2);
}

TEST_F(Mesa, ADeviceMayInterpolateInItsOwnWay) {
  Write("a.frag", Fragment("color = uv.xyxy;"));
  const Ran ran = Run("wavediff replay a.frag --device");
  EXPECT_EQ(ran.code, 3) << ran.out;
  EXPECT_THAT(ran.out, HasSubstr("may interpolate or sample in another way"));
}

TEST_F(Mesa, ADeviceSaysWhatItCanOfAFinding) {
  const Ran other = Run("wavediff replay --device $ROOT/corpus/llvm/carry-out-of-merged-add.*");
  EXPECT_EQ(other.code, 0) << other.out << other.err;
  EXPECT_THAT(other.out, AllOf(HasSubstr("agree on llvmpipe"), HasSubstr("does not show here")));
  EXPECT_THAT(Run("wavediff replay --device" + kCube).out, HasSubstr("agree on llvmpipe"));
}

}  // namespace
}  // namespace wavediff::cli
