// No file is lost, no process is left behind, and what earlier releases stored still opens.
#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Safety : public CommandTest {
 protected:
  Safety() {
    Shell("mkdir found; cp $ROOT/corpus/faults/{store-in-wqm,smem-wait-in-order}.frag found");
  }

  // An llc that never ends on a real shader, behind a wrapper and in a session of its own.
  void WriteStuckLlc() const {
    Write("stuck", R"(#!/bin/bash
ir=$(cat)
[[ $ir == *table* ]] && setsid bash -c 'echo $$ >>pids; while :; do sleep 0.1; done'
llc-22 "$@" <<<"$ir"
)");
    Shell("chmod +x stuck");
  }
};

TEST_F(Safety, AnOutputNeverReplacesAnInput) {
  Write("a.amber", "#!amber\n");
  Shell("cp found/store-in-wqm.frag x.frag; ln -s x.frag link.frag; echo '# none' >list");
  for (const char* arguments :
       {"compile x.frag -o x.frag", "compile x.frag -o ./link.frag", "reduce x.frag -o x.frag",
        "export x.frag --format amber -o x.frag", "conform a.amber --junit a.amber",
        "conform --junit a.amber found", "conform a.amber --expectations list --junit list"}) {
    EXPECT_EQ(Wavediff(arguments).code, 2) << arguments;
  }
  EXPECT_EQ(Read("x.frag"), Read("found/store-in-wqm.frag"));
  EXPECT_EQ(Read("a.amber") + Read("list"), "#!amber\n# none\n");
}

TEST_F(Safety, TriageReplacesOnlyItsOwnReport) {
  ASSERT_EQ(Wavediff("triage found --out r").code, 1);
  const std::string bug = Read("r/bug-01.frag");
  EXPECT_THAT(Wavediff("triage r/bug-02.frag --out r").err, HasSubstr("one of the findings"));
  Write("r/bug-01.frag", bug + "// My note.\n");
  EXPECT_THAT(Wavediff("triage found --out r").err, HasSubstr("r/bug-01.frag: the report would"));
  Write("r/bug-01.frag", bug);
  Write("r/notes.txt", "mine");
  EXPECT_EQ(Wavediff("triage found/store-in-wqm.frag --out r").code, 1);
  EXPECT_EQ(Shell("ls r").out, "bug-01.frag\nindex.html\nnotes.txt\n");
  EXPECT_EQ(Shell("mkdir site; echo mine >site/index.html; wavediff triage found --out site").code,
            2);
  EXPECT_EQ(Read("site/index.html"), "mine\n");
}

TEST_F(Safety, TriageOfNothingIsBadUsage) {
  for (const char* folder : {"missing", "empty"}) {
    const Ran ran = Shell(std::string("mkdir -p empty; wavediff triage --out r ") + folder);
    EXPECT_EQ(ran.code, 2);
    EXPECT_THAT(ran.out, Not(HasSubstr("finding")));
  }
  EXPECT_NE(Shell("ls r").code, 0);
}

TEST_F(Safety, AnInterruptedTriageKeepsWhatItHas) {
  // Once the first report is there, this llc never answers again.
  Write("llc",
        "#!/bin/bash\n[[ -e r/index.html ]] && touch waiting && sleep 600\n"
        "sed 's/= fadd /= fsub /' | llc-22 \"$@\"\n");
  Write("sum.frag", Fragment("color = vec4(uv.x + uv.y);"));
  const Ran ran = Shell(
      "chmod +x llc; wavediff triage sum.frag --llc ./llc --chip tonga --out r & pid=$!\n"
      "until [[ -e waiting ]] || ! kill -0 $pid; do sleep 0.05; done; kill -TERM $pid; wait $pid");
  EXPECT_EQ(ran.code, 1) << ran.err;
  EXPECT_THAT(Read("r/bug-01.frag"), HasSubstr("uv.x + uv.y"));
  EXPECT_THAT(Read("r/index.html"), HasSubstr("Triage has not finished"));
}

TEST_F(Safety, AnotherChipCostsACampaignNoCase) {
  const Ran ran = Shell(
      "wavediff fuzz --runs 80 --seed 1 --out o >&2; ls o/corpus >before;"
      "wavediff fuzz --runs 100 --seed 1 --chip cayman --out o >&2; ls o/corpus | comm -23 before "
      "-");
  EXPECT_NE(Read("before"), "");
  EXPECT_EQ(ran.out, "");
}

TEST_F(Safety, NoCompilerOutlivesAKill) {
  WriteStuckLlc();
  const Ran ran = Shell(
      "wavediff check found --chip tonga --jobs 1 --llc ./stuck & pid=$!\n"
      "until [[ -s pids ]] || ! kill -0 $pid; do sleep 0.05; done; kill -9 $pid\n"
      "timeout 100 tail --pid \"$(head -n 1 pids)\" -s 0.05 -f /dev/null");
  EXPECT_EQ(ran.code, 0);
}

TEST_F(Safety, ACampaignThatTestsNothingSaysWhy) {
  WriteStuckLlc();
  const Ran ran = Wavediff("fuzz --llc ./stuck --chip tonga --time 3 --json");
  EXPECT_EQ(ran.code, 3);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("may be slow, or hang"), HasSubstr("nothing was tested")));
}

TEST_F(Safety, WhatTheFirstReleaseStoredStillOpens) {
  Shell("cp -rL $ROOT/tests/cli/stored/0.1.0/. .; chmod -R u+w .");
  for (const nlohmann::json& line :
       Wavediff("replay builtin/findings builtin/samples llvm/findings --json").Lines())
    EXPECT_THAT(Read(line["file"]), HasSubstr("// verdict: " + line["verdict"].get<std::string>()));
  EXPECT_EQ(Wavediff("replay llvm/findings").code, 1);
  EXPECT_EQ(Wavediff("replay llvm/findings --known known.txt").code, 0);
  EXPECT_EQ(Wavediff("replay report").code, 1);
  EXPECT_EQ(Wavediff("triage builtin --out report").code, 1);

  const std::string findings = Shell("ls builtin/findings").out;
  const Ran resumed = Wavediff(
      "fuzz --fault constant-bus-overflow --chip tonga --runs 10 --seed 1 --out builtin --json");
  EXPECT_EQ(resumed.Line()["replayed"], 3);
  EXPECT_EQ(Shell("ls builtin/findings").out, findings);
}

}  // namespace
}  // namespace wavediff::cli
