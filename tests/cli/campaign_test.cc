// The contract of fuzz and triage, and of the libFuzzer target.
#include <set>

#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Campaign = CommandTest;

TEST_F(Campaign, TheBuiltinCompilerIsClean) {
  const Ran ran = Wavediff("fuzz --runs 400 --seed 1 --jobs 2 --json");
  EXPECT_EQ(ran.code, 0) << ran.err;
  const nlohmann::json summary = ran.Line();
  EXPECT_EQ(summary["shaders"], 400);
  EXPECT_GE(summary["comparisons"], 400 * 4);
  EXPECT_LT(summary["inconclusive"].get<double>() + summary["unsupported"].get<double>(),
            0.02 * summary["comparisons"].get<double>());
  EXPECT_GE(summary["compared"], 0.9);
  EXPECT_GT(summary["corpus"], 50);
}

TEST_F(Campaign, LlvmShowsNothingUnexplained) {
  const Ran ran = Wavediff(
      "fuzz --runs 190 --seed 1 --llc llc-22 --chip gcn --json --known $ROOT/corpus/llvm/known.txt "
      "$ROOT/corpus/renderer");
  const nlohmann::json findings = ran.Line()["findings"];
  for (const nlohmann::json& finding : findings)
    EXPECT_TRUE(finding.contains("probably_known")) << ran.err;
  EXPECT_EQ(ran.code, findings.empty() ? 0 : 1);
  EXPECT_EQ(ran.Line()["shaders"], 190);
  EXPECT_GE(ran.Line()["compared"], 0.9);
}

TEST_F(Campaign, FindsAFaultAndSavesACaseThatShowsItAgain) {
  for (const auto& [fault, suspect] : {std::pair("wqm-operands-exact", "wqm"),
                                       {"store-in-wqm", "wqm"},
                                       {"wait-off-by-one", "waitcnt"},
                                       {"smem-wait-in-order", "waitcnt"},
                                       {"divergent-load-as-uniform", "uniform-load"},
                                       {"loop-exit-uniform", "uniform-load"}}) {
    const std::string option = std::string(" --fault ") + fault;
    const Ran ran = Wavediff("fuzz --runs 3000 --seed 1 --stop-on-first --json --out " +
                             std::string(fault) + option);
    ASSERT_EQ(ran.code, 1) << fault;
    const nlohmann::json finding = ran.Line()["findings"].at(0);
    EXPECT_EQ(finding["suspect"], suspect) << ran.err;
    const std::string path = finding["path"];
    EXPECT_EQ(Wavediff("check " + (path + option)).code, 1) << fault;
    EXPECT_EQ(Wavediff("check " + path).code, 0) << fault;
    EXPECT_EQ(Wavediff("replay --json " + path).Line()["verdict"], finding["verdict"]) << fault;
  }
}

TEST_F(Campaign, TheSameSeedGivesTheSameCampaign) {
  EXPECT_EQ(Shell("for d in a b; do wavediff fuzz --runs 60 --seed 9 --chip tonga --out $d; done; "
                  "diff -r a/corpus b/corpus")
                .code,
            0);
}

TEST_F(Campaign, GoesOnAfterAKillAndRefusesASecondOwner) {
  const Ran ran = Shell(
      "wavediff fuzz --fault wait-off-by-one --seed 2 --out o >first 2>&1 & pid=$!\n"
      "until [[ -n $(ls o/findings 2>/dev/null) ]] || ! kill -0 $pid; do sleep 0.05; done\n"
      "wavediff fuzz --runs 1 --out o; echo \"second: $?\"; kill -9 $pid; wait");
  EXPECT_THAT(ran.out, HasSubstr("second: 2"));
  EXPECT_THAT(ran.err, HasSubstr("another campaign is running"));
  EXPECT_EQ(Wavediff("replay o/findings").code, 1);
  const Ran resumed = Wavediff("fuzz --fault wait-off-by-one --runs 100 --seed 2 --out o --json");
  EXPECT_EQ(resumed.code, 1);
  EXPECT_GT(resumed.Line()["findings"].at(0)["count"], 1);
}

TEST_F(Campaign, AnInterruptEndsItWithASummary) {
  const Ran ran = Shell(
      "wavediff fuzz --chip tonga --json --out o & pid=$!\n"
      "until [[ $(ls o/corpus 2>/dev/null | wc -l) -gt 2 ]] || ! kill -0 $pid; do sleep 0.05; "
      "done; kill -TERM $pid; wait $pid");
  EXPECT_EQ(ran.code, 0);
  EXPECT_GT(ran.Line()["shaders"], 0);
}

TEST_F(Campaign, AFindingThatCannotBeSavedIsPrinted) {
  const Ran ran = Shell(
      "(ulimit -f 0; wavediff fuzz --fault wait-off-by-one --seed 1 --runs 50 --out o 2>&1) | cat; "
      "ls -A o/findings");
  EXPECT_THAT(ran.out, AllOf(HasSubstr("could not save o/findings/missing-wait"),
                             HasSubstr("// wavediff case 1"), Not(HasSubstr("unfinished"))));
}

TEST_F(Campaign, TheCorpusLosesWhatAddsNoCoverage) {
  ASSERT_EQ(Shell("mkdir seeds; for i in 1 2 3 4; do (cat $ROOT/corpus/renderer/water.frag; echo "
                  "// $i) >seeds/$i.frag; done;"
                  "wavediff fuzz seeds --runs 5 --seed 1 --chip tonga --out o")
                .code,
            0);
  EXPECT_EQ(Shell("grep -l 'Water: summed' o/corpus/* | wc -l").out, "1\n");
}

TEST_F(Campaign, KnownFindingsAreOnlyCounted) {
  Write("known.txt",
        "[waits]\nwhy: planted\nverdict: missing-wait\nmessage: s_waitcnt\n[more]\nwhy: "
        "planted\nsuspect: waitcnt\nasm: s_endpgm\n");
  const Ran ran =
      Wavediff("fuzz --fault wait-off-by-one --runs 40 --seed 1 --known known.txt --json");
  EXPECT_EQ(ran.code, 0) << ran.err;
  EXPECT_FALSE(ran.Line()["known"].empty());
}

TEST_F(Campaign, ANewerFolderIsLeftAlone) {
  const Ran ran =
      Shell("mkdir o; echo 'wavediff campaign 2' >o/campaign.txt; wavediff fuzz --runs 1 --out o");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.err, HasSubstr("o/campaign.txt:1: campaign format version 2 is newer"));
  EXPECT_EQ(Read("o/campaign.txt"), "wavediff campaign 2\n");
}

TEST_F(Campaign, TriageMergesCampaignsIntoAReport) {
  Shell(
      "for s in 1 2; do wavediff fuzz --fault constant-bus-overflow --seed $s --runs 30 --out "
      "\"<b>$s\"; done;"
      "wavediff fuzz --fault store-in-wqm --seed 1 --runs 3000 --stop-on-first --out c");
  const Ran ran = Wavediff("triage '<b>1' '<b>2' c --out report --json");
  EXPECT_EQ(ran.code, 1) << ran.err;
  const std::vector<nlohmann::json> bugs = ran.Lines();
  ASSERT_EQ(bugs.size(), 2) << ran.out;
  EXPECT_EQ(bugs[0]["verdict"], "invalid-code");
  EXPECT_EQ(bugs[1]["suspect"], "wqm");
  for (const nlohmann::json& bug : bugs) {
    EXPECT_LE(bug["lines"], 40);
    EXPECT_EQ(Wavediff("replay " + bug["path"].get<std::string>()).code, 1);
  }
  EXPECT_THAT(
      Read("report/index.html"),
      AllOf(HasSubstr("&lt;b&gt;1"), Not(HasSubstr("<b>1")), HasSubstr("data-mark=\"culprit\""),
            HasSubstr("lane helper wrong"), HasSubstr("<polyline")));
  EXPECT_EQ(Wavediff("triage c --fault none --out fixed").code, 0);
  EXPECT_THAT(Wavediff("triage c/findings --out one").out, HasSubstr("1 bug from 1 finding;"));
}

TEST_F(Campaign, TriageTakesTheOutputsOfShardsZippedOrNot) {
  Shell(
      "for s in 1 2; do wavediff fuzz --fault constant-bus-overflow --seed $s --runs 30 --out "
      "logs/shard_$s/test.outputs; done");
  const nlohmann::json plain = Wavediff("triage logs --out plain --json").Line();
  Shell("cd logs/shard_2/test.outputs && zip -qrm OUTPUTS.ZIP .");
  const Ran zipped = Wavediff("triage logs --out zipped --json");
  EXPECT_EQ(zipped.code, 1) << zipped.err;
  EXPECT_EQ(zipped.Line()["count"], plain.at("count"));
  EXPECT_LT(Wavediff("triage logs/shard_1 --out one --json").Line()["count"], plain.at("count"));

  const Ran cut = Shell("head -c 300 logs/*/*/*.ZIP > cut.zip; wavediff triage cut.zip --out cut");
  EXPECT_EQ(cut.code, 2);
  EXPECT_THAT(cut.err, HasSubstr("cut.zip: error: "));
}

// Most of these show under several rules, and the last four leave no clue. Two of those only
// make one opcode compute a wrong value, which is the same evidence, so they may share a group.
TEST_F(Campaign, TriageTellsFaultsApartByTheirEvidence) {
  const Ran ran = Shell(
      "for f in wqm-operands-exact prolog-no-wqm wait-lost-at-join store-data-no-expcnt "
      "divergent-load-as-uniform smem-offset-units dot4-wrong-opcode dot4-slot-modifier "
      "dot4-write-mask cube-loses-lod; do\n"
      "  case $f in dot4* | cube*) chip=r600 ;; *) chip=gcn ;; esac\n"
      "  wavediff fuzz --fault $f --chip $chip --unguided --seed 1 --runs 80 --samples 1 --out "
      "c/$f >&2\n"
      "done; wavediff triage c/* --jobs 2 --json");
  const std::vector<nlohmann::json> bugs = ran.Lines();
  EXPECT_LE(bugs.size(), 15) << ran.out;
  std::set<std::string> leading;
  for (const nlohmann::json& bug : bugs) {
    const std::string first = bug["findings"].at(0);
    const std::string fault = first.substr(0, first.find('/', 2));
    leading.insert(fault == "c/dot4-slot-modifier" ? "c/dot4-write-mask" : fault);
  }
  EXPECT_EQ(leading.size(), 9) << testing::PrintToString(leading);
}

TEST_F(Campaign, KeepsAsManySamplesAsAskedFor) {
  EXPECT_EQ(
      Shell("for n in 0 7; do wavediff fuzz --fault constant-bus-overflow --unguided --seed 1 "
            "--runs 60 --samples $n --out $n >&2; ls $n/findings | wc -l; "
            "ls $n/samples | wc -l; done")
          .out,
      "1\n0\n1\n7\n");
}

TEST_F(Campaign, KeepsOneCaseOfEachUnsupportedKind) {
  const Ran ran = Shell(
      "echo '#version 450\nlayout(location = 0) out float o; layout(location = 0) in float x;\n"
      "void main() { o = interpolateAtSample(x, 0); }' > wide.frag\n"
      "wavediff fuzz wide.frag --chip tonga --seed 1 --runs 20 --out c >&2\n"
      "ls c/unsupported | wc -l; wavediff replay c/unsupported");
  EXPECT_THAT(ran.out, testing::StartsWith("1\n"));
  EXPECT_THAT(ran.out, HasSubstr("unsupported on tonga"));
}

TEST_F(Campaign, TheLibFuzzerTargetLeavesACrashFileThatIsACase) {
  const Ran ran = Shell(
      "WAVEDIFF_CHIP=tonga WAVEDIFF_FAULT=wait-off-by-one $ROOT/fuzz/differential_fuzzer -seed=1 "
      "-runs=3000");
  EXPECT_THAT(ran.err, HasSubstr("wavediff finding: missing-wait/waitcnt/"));
  EXPECT_EQ(Wavediff("replay crash-* --fault wait-off-by-one").code, 1);
  EXPECT_EQ(Wavediff("check . --chip tonga").code, 0);
}

TEST_F(Campaign, TheLibFuzzerTargetTakesItsCompilerFromTheEnvironment) {
  const auto run = [this](const std::string& settings, const std::string& file) {
    return Shell(settings + " $ROOT/fuzz/differential_fuzzer $ROOT/corpus/" + file);
  };
  const std::string llvm_bug = "llvm/or-with-all-ones.frag";
  EXPECT_EQ(run("WAVEDIFF_CHIP=gfx900", llvm_bug).code, 0);
  const std::string llc = "WAVEDIFF_CHIP=gcn WAVEDIFF_LLC=llc-22";
  EXPECT_THAT(run(llc, llvm_bug).err, HasSubstr("wavediff finding: output-mismatch/"));
  EXPECT_EQ(run(llc + " WAVEDIFF_KNOWN=$ROOT/corpus/llvm/known.txt", llvm_bug).code, 0);
  EXPECT_EQ(run(llc + " WAVEDIFF_BASE=llc-22", llvm_bug).code, 0);
  EXPECT_THAT(
      run("WAVEDIFF_CHIP=gfx900 WAVEDIFF_COMPILER=aco", "aco/copy-outlives-its-source.comp").err,
      HasSubstr("wavediff finding: output-mismatch/"));
  EXPECT_EQ(run("WAVEDIFF_LLC=./no-llc", llvm_bug).code, 2);
}

}  // namespace
}  // namespace wavediff::cli
