// Causes by experiment: suspects, blame, known bugs, edited code and the bug report.
#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

const std::string kLlvm = " $ROOT/corpus/llvm/";

class Causes : public CommandTest {
 protected:
  // llc-22, before a sed script for its assembly.
  void Patch(const std::string& name, const std::string& edit) const {
    Write(name, R"sh(#!/bin/bash
[[ $* == *-filetype=obj* ]] || exec llc-22 "$@"
llc-22 "${@/-filetype=obj/-filetype=asm}" | sed -E ')sh" +
                    edit + R"sh(' |
  llvm-mc-22 -triple=amdgcn-- "$2" -filetype=obj -o -
)sh");
    Shell("chmod +x " + name);
  }
};

TEST_F(Causes, WrongArithmeticBesideHelpersHasNoSuspect) {
  Patch("unsigned", "s/v_max_i32/v_max_u32/");
  Write("a.frag", Fragment("int k = max(int(uv.x * 8.0), -3);\nif (k == 2) discard;\n"
                           "color = vec4(dFdx(float(k)), k, 0, 0);"));
  const nlohmann::json line = Wavediff("check a.frag --llc ./unsigned --chip tonga --json").Line();
  EXPECT_EQ(line["suspect"], "other");
  EXPECT_THAT(line["message"].get<std::string>(),
              HasSubstr("no experiment on the machine cures it"));
}

TEST_F(Causes, BlameTellsACulpritFromATrigger) {
  const nlohmann::json seen = Wavediff("blame --json" + kLlvm + "vccz-refresh-removed.comp").Line();
  EXPECT_EQ(seen["pass"], "si-pre-emit-peephole");
  EXPECT_EQ(seen["how"], "dump");
  const nlohmann::json needed = Wavediff("blame --json" + kLlvm + "or-with-all-ones.frag").Line();
  EXPECT_EQ(needed["pass"], "si-fold-operands");
  EXPECT_EQ(needed["how"], "bisect");
  EXPECT_THAT(needed["cures"], Contains("opaque-ors"));
  EXPECT_THAT(needed["message"].get<std::string>(), HasSubstr("or only a trigger"));
}

TEST_F(Causes, BlameNamesTheBuiltinCompilersPasses) {
  for (const auto& [fault, pass] : {std::pair("store-in-wqm", "whole-quad-mode"),
                                    {"wait-off-by-one", "wait-insertion"},
                                    {"sample-sunk-into-branch", "sinking"},
                                    {"spill-before-exec-restore", "register-allocation"}}) {
    const Ran ran = Wavediff(std::string("blame --json $ROOT/corpus/faults/") + fault + ".frag");
    EXPECT_EQ(ran.Line()["pass"], pass) << fault;
  }
  Write("good.frag", Fragment("color = uv.xyxy;"));
  const Ran none = Wavediff("blame good.frag --chip tonga");
  EXPECT_EQ(none.code, 2);
  EXPECT_THAT(none.err, HasSubstr("good.frag: error: it gives no finding"));
}

TEST_F(Causes, AnEntryRetiresOnceItsCaseAgrees) {
  Patch("no-wqm", "/s_wqm_b64/d");
  Patch("mended", "/s_wqm_b64/d; /v_floor_f32/s/^/s_wqm_b64 exec, exec\\n/");
  Write("case.frag", Fragment("color = vec4(dFdx(floor(gl_FragCoord.x)));"));
  Write("other.frag", Fragment("color = vec4(dFdy(uv.x));"));
  Shell("wavediff reduce case.frag --llc ./no-wqm --chip tonga --time 0.001 -o found.frag");
  ASSERT_EQ(
      Wavediff("known bugs/list.txt found.frag --llc ./no-wqm --name gone --why because").code, 0);
  EXPECT_THAT(Read("bugs/list.txt"), AllOf(HasSubstr("[gone]\nwhy: because\ncase: found."),
                                           HasSubstr("rule: operand-in-exact-mode")));
  const std::string check = "check other.frag --chip tonga --known bugs/list.txt --json --llc ";
  EXPECT_EQ(Wavediff(check + "./no-wqm").Line()["known"], "gone");
  const Ran later = Wavediff(check + "./mended");
  EXPECT_EQ(later.code, 1);
  EXPECT_FALSE(later.Line().contains("known"));
  Shell("rm bugs/found.*");
  EXPECT_THAT(Wavediff(check + "./no-wqm").err, HasSubstr("list.txt:3: the case bugs/found."));
}

// The kill mask of LLVM 19 has the rule of a bug that llc-22 still has, but another witness.
TEST_F(Causes, AnotherBugWithTheSameRuleIsOnlyProbablyKnown) {
  Shell("cp" + kLlvm + "kill-on-a-phi.frag .; wavediff known list.txt kill-on-a-phi.frag");
  const Ran ran = Wavediff("replay --known list.txt --json" + kLlvm + "kill-mask-xor.frag");
  EXPECT_EQ(ran.code, 1);
  EXPECT_EQ(ran.Line()["probably_known"], "kill-on-a-phi");
}

TEST_F(Causes, SamplesOfKnownBugsAreKeptAndReportedApart) {
  const std::string options = " --fault store-in-wqm --chip tonga";
  Shell(
      "wavediff known list.txt $ROOT/corpus/faults/store-in-wqm.frag --why '<b>' --link "
      "https://a.example/1");
  Wavediff("fuzz --runs 60 --seed 1 --unguided --known list.txt --out run" + options);
  EXPECT_THAT(Shell("ls run/known").out, HasSubstr("store-in-wqm."));
  Wavediff(
      "triage run/known $ROOT/corpus/faults/wait-off-by-one.frag --known list.txt --out report");
  EXPECT_THAT(Read("report/index.html"),
              AllOf(HasSubstr("1 new bug and 1 known"), HasSubstr("Why: &lt;b&gt;"),
                    HasSubstr("href=\"https://a.example/1\""), HasSubstr("pass wait-insertion"),
                    HasSubstr("The compiler's input")));
}

TEST_F(Causes, EditedCodeIsJudgedInPlaceOfTheCompilers) {
  Write("sum.frag", Fragment("color = vec4(uv.x + uv.y);"));
  Shell(
      "wavediff compile sum.frag --chip tonga -o same.s; sed s/v_add_f32/v_sub_f32/ same.s > bad.s;"
      "wavediff compile sum.frag --chip tonga --emit llvm-ir --llc llc-22 -o same.ll;"
      "sed 's/= fadd/= fsub/' same.ll > bad.ll; sed 's/= fadd/= fad/' same.ll > typo.ll;"
      "llc-22 -mcpu=tonga -filetype=obj bad.ll -o bad.o; llc-22 -mcpu=tonga same.ll -o whole.s;"
      "echo 'v_nothing v0' > typo.s");
  const std::string check = "check sum.frag --chip tonga --code ";
  for (const auto& [code, exit] : {std::pair("same.s", 0),
                                   {"bad.s", 1},
                                   {"same.ll --llc llc-22", 0},
                                   {"bad.ll --llc llc-22", 1},
                                   {"bad.o --llc llc-22", 1},
                                   {"whole.s --llc llc-22", 0},
                                   {"sum.frag", 2},
                                   {"missing.o", 2}})
    EXPECT_EQ(Wavediff(check + code).code, exit) << code;
  EXPECT_THAT(Wavediff(check + "typo.s").err, HasSubstr("typo.s:1: invalid instruction"));
  EXPECT_THAT(Wavediff(check + "typo.ll --llc llc-22").err,
              testing::ContainsRegex("typo.ll:[0-9]+: error"));
}

TEST_F(Causes, TheIssueHasWhatAMaintainerAsksFor) {
  const Ran ran = Wavediff("export --format issue -o issue.md" + kLlvm + "kill-on-a-phi.frag");
  ASSERT_EQ(ran.code, 0) << ran.err;
  EXPECT_THAT(
      Read("issue.md"),
      AllOf(HasSubstr("Version: llc 19"), HasSubstr("; RUN: llc -mtriple=amdgcn-- -mcpu=tonga"),
            HasSubstr("pass si-wqm"), HasSubstr("; <-- inactive-lane-killed"),
            HasSubstr("not confirmed on hardware"), Not(HasSubstr("%barycentrics"))));
  EXPECT_THAT(Shell("sed -n '/^; RUN/,/^```/p' issue.md | grep -v '^```' | llc-19 "
                    "-mtriple=amdgcn-- -mcpu=tonga")
                  .out,
              HasSubstr("s_andn2_b64"));
}

TEST_F(Causes, TriageEndsAtItsTotalTime) {
  const Ran ran =
      Wavediff("triage --total-time 0.001 --out report" + kLlvm + "or-with-all-ones.frag");
  EXPECT_THAT(ran.err, HasSubstr("--total-time is up"));
  EXPECT_NE(ran.code, 0);
}

}  // namespace
}  // namespace wavediff::cli
