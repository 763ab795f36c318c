// The contract of check, compile, generate, faults, replay, reduce and export.
#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Check : public CommandTest {
 protected:
  Check() {
    Write("good.frag", Fragment("color = vec4(dFdx(uv * uv), uv);"));
    Write("abs.frag", Fragment("float unused = uv.y + 1.0;\ncolor = vec4(uv, 1.0, 0.0);\nif (uv.x "
                               "> -9.0) color.w = -abs(uv.x * -uv.x);"));
  }
  const std::string kAbsFault = " --fault abs-lost-in-negated-mul";
};

TEST_F(Check, PrintsOneJsonLineForEachFileAndChip) {
  const Ran ran = Wavediff("check good.frag --json");
  EXPECT_EQ(ran.code, 0);
  ASSERT_EQ(ran.Lines().size(), 16);
  const nlohmann::json line = ran.Line();
  EXPECT_EQ(line["file"], "good.frag");
  EXPECT_EQ(line["compiler"], "builtin");
  EXPECT_EQ(line["chip"], "tahiti");
  EXPECT_EQ(line["verdict"], "agree");
  EXPECT_EQ(line["compared"], 1);
  EXPECT_TRUE(line.contains("suspect") && line.contains("message"));
}

TEST_F(Check, ExitsWithTheFirstThatAppliesOfTwoOneThreeZero) {
  Write("endless.frag", Fragment("while (uv.x == uv.x) color += 1.0;"));
  Write("sample.frag", Fragment("color = interpolateAtSample(uv, 0).xyxy;"));
  Write("bad.frag", Fragment("color = nothing;"));
  const Ran undecided = Wavediff("check endless.frag sample.frag --chip tonga");
  EXPECT_EQ(undecided.code, 3);
  EXPECT_THAT(undecided.out, AllOf(HasSubstr("inconclusive"),
                                   HasSubstr("unsupported on tonga: interpolateAtSample")));
  EXPECT_EQ(Wavediff("check sample.frag good.frag --chip tonga").code, 3);
  EXPECT_EQ(Wavediff("check good.frag abs.frag --chip tonga" + kAbsFault).code, 1);
  const Ran mixed = Wavediff("check bad.frag abs.frag --chip tonga" + kAbsFault);
  EXPECT_EQ(mixed.code, 2);
  EXPECT_THAT(mixed.err, HasSubstr("bad.frag:5: error: 'nothing' : undeclared identifier"));
  EXPECT_THAT(mixed.out,
              HasSubstr("abs.frag:7: output-mismatch on tonga (suspect: other) [builtin 0."));
  EXPECT_THAT(mixed.out, HasSubstr("]\n    7 | if (uv.x"));
}

TEST_F(Check, BadInputNamesTheFileAndTheCause) {
  Write("empty.frag", "");
  Write("newer.frag", "// wavediff case 99\n");
  const Ran ran = Shell(
      "mkdir none; printf 'a\\0' >binary.frag; wavediff check empty.frag binary.frag newer.frag "
      "gone.frag none good.frag --json");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("empty.frag:1: error: the file is empty"),
                             HasSubstr("binary.frag:1: error: this is a binary file"),
                             HasSubstr("newer.frag:1: error: case format version 99"),
                             HasSubstr("gone.frag: error: cannot open"), HasSubstr("none: error")));
  EXPECT_EQ(ran.Lines().size(), 16);
}

TEST_F(Check, BadUsageListsWhatIsValid) {
  EXPECT_THAT(Wavediff("check good.frag --chip navi").err,
              HasSubstr("tahiti, bonaire, tonga, gfx900"));
  EXPECT_THAT(Wavediff("check good.frag --fault typo").err, HasSubstr("store-in-wqm"));
  for (const char* arguments :
       {"", "frobnicate", "check", "fuzz --runs -1", "fuzz --time nan",
        "check good.frag --llc ./missing", "check good.frag --llc true", "generate --stage geom",
        "compile good.frag --emit bin --chip gcn"}) {
    EXPECT_EQ(Wavediff(arguments).code, 2) << arguments;
  }
}

TEST_F(Check, SurvivesAShaderThatBlowsUpGlslang) {
  std::string macros = "#version 450\n#define A0 x += 1.0;\n";
  for (int i = 1; i <= 40; ++i)
    macros += "#define A" + std::to_string(i) + " A" + std::to_string(i - 1) + " A" +
              std::to_string(i - 1) + "\n";
  Write("bomb.frag", macros + "void main() { float x; A40 }\n");
  const Ran ran = Wavediff("check bomb.frag good.frag --chip tonga --jobs 1");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.err, HasSubstr("bomb.frag:1: error: glslang ran past"));
  EXPECT_THAT(ran.out, HasSubstr("good.frag: agree"));
}

TEST_F(Check, ReadsWindowsFilesAndOpenGlShaders) {
  Write("old.frag",
        "\xef\xbb\xbf// caf\xc3\xa9\r\nuniform vec4 tint;\r\nvarying vec2 uv;\r\nvoid main() "
        "{\r\n\tgl_FragColor = tint * uv.x;\r\n}\r\n");
  EXPECT_EQ(Wavediff("check old.frag").code, 0);
}

TEST_F(Check, StatsShowTheCode) {
  const nlohmann::json stats =
      Wavediff("check good.frag --chip tonga --stats --json").Line()["stats"];
  EXPECT_EQ(stats["code_bytes"], Wavediff("compile good.frag --chip tonga --emit bin").out.size());
  EXPECT_EQ(stats["self_moves"], 0);
}

TEST_F(Check, CompiledAssemblyAssemblesToTheSameBytes) {
  EXPECT_EQ(
      Shell(
          "wavediff generate --seed 5 -o g.frag && wavediff compile g.frag --chip tahiti -o g.s &&"
          "wavediff compile g.frag --chip tahiti --emit bin -o g.bin &&"
          "llvm-mc-19 -triple=amdgcn -mcpu=tahiti -filetype=obj g.s -o g.o &&"
          "llvm-objcopy-19 -O binary --only-section=.text g.o mc.bin && cmp mc.bin g.bin")
          .code,
      0);
  EXPECT_EQ(Shell("wavediff compile good.frag --emit llvm-ir --llc llc-19 | llc-19 "
                  "-mtriple=amdgcn-- -mcpu=gfx900 | grep s_endpgm")
                .code,
            0);
}

TEST_F(Check, GeneratedCasesAreSeededAndValid) {
  EXPECT_EQ(Wavediff("generate --seed 4").out, Wavediff("generate --seed 4").out);
  EXPECT_NE(Wavediff("generate --seed 4").out, Wavediff("generate --seed 5").out);
  EXPECT_EQ(
      Shell("set -e; for s in frag vert comp; do wavediff generate --seed 4 --stage $s >g.$s;"
            "glslangValidator -V --target-env vulkan1.1 g.$s; wavediff check g.$s --chip gcn; done")
          .code,
      0);
}

TEST_F(Check, FaultsAreListedWithTheirChips) {
  const std::vector<nlohmann::json> faults = Wavediff("faults --json").Lines();
  EXPECT_GE(faults.size(), 43);
  EXPECT_EQ(faults.at(0)["name"], "wqm-operands-exact");
  EXPECT_EQ(faults.at(0)["suspect"], "wqm");
  EXPECT_EQ(faults.at(0)["chips"].size(), 10);
  EXPECT_THAT(Wavediff("--version").out, StartsWith("wavediff 0."));
}

TEST_F(Check, AUsersShaderReducesToAFindingThatReplays) {
  ASSERT_EQ(Wavediff("reduce abs.frag --chip tonga -o small.frag" + kAbsFault).code, 0);
  EXPECT_THAT(Read("small.frag"),
              AllOf(HasSubstr("// fault: abs-lost"), HasSubstr("// live: "), HasSubstr("abs("),
                    Not(HasSubstr("unused")), Not(HasSubstr("if ("))));
  const Ran replay = Wavediff("replay small.frag --json");
  EXPECT_EQ(replay.code, 1);
  EXPECT_EQ(replay.Lines().size(), 1);
  EXPECT_EQ(Wavediff("replay small.frag --fault none").code, 0);
  EXPECT_EQ(Wavediff("check small.frag").code, 0);
  EXPECT_THAT(Wavediff("replay small.frag --trace").out, ContainsRegex("v_interp_p1_f32"));
  EXPECT_EQ(Wavediff("replay small.frag --bisect").code, 1);
  EXPECT_EQ(Wavediff("replay small.frag --bisect --fault none --llc ./not-built").code, 125);
  EXPECT_EQ(Wavediff("reduce good.frag -o small.frag").code, 2);

  EXPECT_EQ(Wavediff("export small.frag --format corpus -o regression.frag").code, 0);
  EXPECT_EQ(Wavediff("replay regression.frag").code, 0);
  EXPECT_THAT(Wavediff("export small.frag --format llvm-ir").out,
              AllOf(HasSubstr("-mcpu=tonga"), HasSubstr("amdgpu_ps")));
}

TEST_F(Check, ACrashOfLlcIsAFindingThatReduces) {
  Write("llc",
        "#!/bin/bash\nir=$(cat); if [[ $ir == *llvm.fabs* && $ir == *'call float @llvm.fabs'* ]]; "
        "then\n"
        "echo 'LLVM ERROR: cannot select fabs' >&2; kill -ABRT $$; fi\nexec llc-19 \"$@\" "
        "<<<\"$ir\"\n");
  const Ran ran =
      Shell("chmod +x llc; wavediff check good.frag abs.frag --llc ./llc --chip tonga --json");
  EXPECT_EQ(ran.code, 1) << ran.err;
  EXPECT_EQ(ran.Lines().at(0)["verdict"], "agree");
  EXPECT_EQ(ran.Lines().at(1)["verdict"], "compiler-crash");
  EXPECT_THAT(ran.out, HasSubstr("cannot select fabs"));
  EXPECT_THAT(Wavediff("reduce abs.frag --llc ./llc --chip tonga").out,
              AllOf(HasSubstr("abs("), Not(HasSubstr("unused")), Not(HasSubstr("./llc"))));
}

}  // namespace
}  // namespace wavediff::cli
