// Exit code 0 means that what was asked for was checked.
#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class FalsePass : public CommandTest {
 protected:
  FalsePass() {
    Write("good.frag", Fragment("color = vec4(dFdx(uv * uv), uv);"));
    Write("wrapper", "#!/bin/sh\nexec llc-22 \"$@\"\n");
    // llc-22 with a bug: it subtracts where it should add.
    Write("patched", "#!/bin/bash\nsed 's/= fadd /= fsub /' | llc-22 \"$@\"\n");
    Write("sum.frag", Fragment("color = vec4(uv.x + uv.y);"));
    Shell("chmod +x wrapper patched");
  }

  static std::string Case(const std::string& lines, const std::string& body) {
    return "// wavediff case 1\n// stage: frag\n" + lines + "// end\n" + Fragment(body);
  }
};

TEST_F(FalsePass, NoOptionTakesAnEmptyOrMeaninglessValue) {
  for (const char* arguments : {"check good.frag --llc ''",
                                "check good.frag --llc=",
                                "check good.frag --compiler ' '",
                                "check good.frag --fault ''",
                                "check good.frag --known ''",
                                "check good.frag --llc-arg ''",
                                "check good.frag --opt ''",
                                "check good.frag --llc llc-22 --opt /bin/true",
                                "fuzz --runs 1 --out ''",
                                "fuzz --runs 1 --out --json",
                                "fuzz --runs 1 --stage ''",
                                "fuzz --runs 1 --register-limit 5",
                                "check good.frag --parts --no-parts",
                                "check good.frag --fault dot4-write-mask --chip gcn",
                                "fuzz --runs 1 --fault store-in-wqm --chip r600",
                                "compile good.frag --fault dot4-write-mask",
                                "replay $ROOT/corpus/faults/store-in-wqm.frag --chip cayman",
                                "check good.frag --llc llc-22 --fault store-in-wqm",
                                "faults --seed 1",
                                "faults --llc llc-22",
                                "generate --fault store-in-wqm",
                                "generate --llc ./missing",
                                "compile good.frag --json",
                                "compile good.frag --seed 1",
                                "compile good.frag --emit ir --llc llc-22",
                                "compile good.frag --emit llvm-ir --compiler builtin",
                                "export good.frag --format corpus --json",
                                "replay good.frag --lane 3",
                                "conform . --chip reference --llc llc-22",
                                "check good.frag --pipelines all --llc-arg=-O1"}) {
    const Ran ran = Wavediff(arguments);
    EXPECT_EQ(ran.code, 2) << arguments;
    EXPECT_EQ(ran.out, "") << arguments;
  }
  EXPECT_EQ(Wavediff("replay good.frag --bisect --llc ''").code, 125);
  EXPECT_THAT(Wavediff("chekc good.frag").err, HasSubstr("did you mean 'check'?"));
}

TEST_F(FalsePass, APipelineThatCannotRunIsBadUsage) {
  Write("opt.frag", Case("// spelling: 13\n// chip: tonga\n", "color = uv.xyxy;"));
  const Ran refused = Wavediff("replay opt.frag --llc ./wrapper");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("--opt"));
  EXPECT_EQ(Wavediff("replay opt.frag --llc ./wrapper --bisect").code, 125);
  EXPECT_EQ(Wavediff("replay opt.frag --llc ./wrapper --opt opt-22 --json").Line()["pipeline"],
            "opt-full -O2");
  const Ran campaign = Wavediff("fuzz --llc ./wrapper --chip tonga --runs 40 --seed 3 --json");
  EXPECT_THAT(campaign.err, HasSubstr("pipelines that use opt are left out"));
  EXPECT_EQ(campaign.Line()["rejected"], 0);
}

TEST_F(FalsePass, AVerdictNamesItsCompilerAndAReplayAnotherBuild) {
  ASSERT_EQ(Wavediff("reduce sum.frag --llc ./patched --chip tonga --time 0.001 -o bug.frag").code,
            0);
  const Ran same = Wavediff("replay bug.frag --llc ./patched");
  EXPECT_EQ(same.code, 1);
  EXPECT_EQ(same.err, "");
  const Ran system = Wavediff("replay bug.frag");
  EXPECT_THAT(system.out, AllOf(HasSubstr("agree"), HasSubstr("[llvm 22.")));
  EXPECT_THAT(system.err, HasSubstr("found with another build of llc 22."));
  const Ran builtin = Wavediff("check bug.frag --chip tonga");
  EXPECT_THAT(builtin.out, HasSubstr("[builtin "));
  EXPECT_THAT(builtin.err, HasSubstr("found with the llvm compiler"));
  EXPECT_EQ(Wavediff("compile bug.frag").out,
            Wavediff("compile bug.frag --llc llc-22 --chip tonga").out);
}

TEST_F(FalsePass, EveryPipelineIsTriedOnRequest) {
  Write("o0", "#!/bin/bash\n[[ $* == *-O0* ]] && exec ./patched \"$@\"\nexec llc-22 \"$@\"\n");
  const std::string options = " sum.frag --chip tonga --llc ./o0 --opt opt-22 --json";
  EXPECT_EQ(Shell("chmod +x o0; wavediff check" + options).code, 0);
  const Ran all = Wavediff("check --pipelines all" + options);
  EXPECT_EQ(all.code, 1);
  ASSERT_EQ(all.Lines().size(), 1);
  EXPECT_EQ(all.Line()["pipeline"], "-O0");
  EXPECT_THAT(all.out, HasSubstr("output-mismatch with opt-full -O0"));
  ASSERT_EQ(Wavediff("reduce --pipelines all --time 0.001 -o bug.frag" + options).code, 0);
  EXPECT_EQ(Wavediff("replay bug.frag --llc ./o0").code, 1);
  EXPECT_EQ(Wavediff("check sum.frag --pipelines all").code, 0);
}

// The wrapper kills the worker that started it, above its supervisor.
TEST_F(FalsePass, ADeathOfOurOwnIsAnError) {
  Write("killer", R"sh(#!/bin/bash
ir=$(cat)
[[ $ir == *fadd* ]] && kill -SEGV "$(cut -d ' ' -f 4 /proc/$PPID/stat)"
llc-22 "$@" <<<"$ir"
)sh");
  const std::string options = " --llc ./killer --chip tonga --json";
  const Ran ran = Shell("chmod +x killer; wavediff check good.frag sum.frag" + options);
  EXPECT_EQ(ran.code, 4);
  EXPECT_EQ(ran.Lines().at(1)["verdict"], "error");
  EXPECT_EQ(Wavediff("replay sum.frag --bisect" + options).code, 125);
  EXPECT_EQ(Wavediff("reduce sum.frag" + options).code, 4);
  EXPECT_EQ(Wavediff("triage sum.frag" + options).code, 4);
  const Ran campaign =
      Wavediff("fuzz --runs 3 --stage frag --seed 1 --known $ROOT/corpus/llvm/known.txt" + options);
  EXPECT_EQ(campaign.code, 4) << campaign.err;
  EXPECT_EQ(campaign.Line()["shaders"], 3);
}

TEST_F(FalsePass, AFolderScanFollowsLinksAndSaysWhatItLeaves) {
  const Ran ran = Shell(
      "mkdir in out; cp good.frag in/LOUD.FRAG; cp good.frag out/far.frag; touch in/notes.txt;"
      "ln -s ../out in/link; ln -s ../in out/back; wavediff check in --chip tonga");
  EXPECT_EQ(ran.code, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("in/LOUD.FRAG: agree"), HasSubstr("in/link/far.frag: agree"),
                             HasSubstr("2 agree")));
  EXPECT_THAT(ran.err, AllOf(HasSubstr("passed over 1 file"), HasSubstr("in/notes.txt")));
}

TEST_F(FalsePass, AScriptThatIsSkippedEverywhereIsUndecided) {
  const std::string start = "[require]\nGLSL >= 1.10\n";
  const std::string rest =
      "[vertex shader passthrough]\n[fragment shader]\nvoid main() { gl_FragColor = vec4(1.0); "
      "}\n[test]\ndraw rect -1 -1 2 2\nprobe all rgba 1 1 1 1\n";
  Write("runs.shader_test", start + rest);
  Write("lacks.shader_test", start + "[geometry shader]\nvoid main() {}\n" + rest);
  Write("expected.txt", "lacks.shader_test\n");
  const std::string command = "conform runs.shader_test lacks.shader_test --chip tonga";
  EXPECT_EQ(Wavediff(command).code, 3);
  EXPECT_EQ(Wavediff(command + " --expectations expected.txt").code, 0);
}

}  // namespace
}  // namespace wavediff::cli
