// What each folder of corpus/ promises beyond agreeing, which wavediff_test checks.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "base/files.h"
#include "base/program.h"
#include "base/text.h"
#include "check/emit.h"
#include "check/finding.h"

namespace wavediff::check {
namespace {

std::vector<std::string> CasesIn(const std::string& folder) {
  return base::ExpandPaths(
             {{"corpus/" + folder}},
             [](std::string_view path) { return shader::StageOfPath(path).has_value(); })
      .files;
}

std::string TestName(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param.substr(info.param.find('/') + 1);
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

std::string StemOf(std::string_view path) { return std::string(path.substr(0, path.rfind('.'))); }

std::vector<KnownFinding> KnownIn(const std::string& folder) {
  return ReadKnownFindings(folder + "/known.txt");
}

// Every other case must agree on each chip that it is run on.
const std::map<std::string_view, std::string> kR600Lacks = {
    {"luminance_histogram.comp", "compute shaders"}, {"tiled_lights.frag", "storage buffers"}};

class CorpusTest : public testing::TestWithParam<std::string> {
 protected:
  // There is at least one result, or the test has failed.
  std::vector<ChipResult> Replay(const Selection& selection) {
    static Checker checker;
    base::Watchdog no_limits;
    const CaseReport report = checker.Check(ReplayTask(text_, GetParam(), selection), no_limits);
    EXPECT_FALSE(report.refusal) << report.refusal->cause;
    return report.results;
  }

  void ExpectAgreement(const Selection& selection, double compared) {
    for (const ChipResult& result : Replay(selection)) {
      const auto lack = kR600Lacks.find(base::BaseName(GetParam()));
      if (result.chip->family == isa::Family::kR600 && lack != kR600Lacks.end()) {
        EXPECT_EQ(result.judgement.verdict, oracle::Verdict::kUnsupported);
        EXPECT_THAT(result.judgement.detail, testing::StartsWith(lack->second));
        continue;
      }
      EXPECT_EQ(result.judgement.verdict, oracle::Verdict::kAgree)
          << Describe(GetParam(), text_, result);
      EXPECT_GE(result.compared, compared) << result.chip->name;
    }
  }

  // Each chip must show it, though it may need one of its wave sizes to.
  void ExpectStoredFinding() {
    const std::vector<ChipResult> results = Replay({});
    const auto agrees = [](const ChipResult& result) {
      return result.judgement.verdict == oracle::Verdict::kAgree;
    };
    for (const ChipResult& result : results) {
      const auto shows = [&](const ChipResult& other) {
        return other.chip == result.chip && !agrees(other);
      };
      if (agrees(result) && std::ranges::any_of(results, shows)) continue;
      EXPECT_EQ(Name(result.judgement.verdict), stored_.verdict)
          << Describe(GetParam(), text_, result);
      EXPECT_EQ(Name(result.judgement.suspect), stored_.suspect)
          << Describe(GetParam(), text_, result);
    }
  }

  // A bug with several cases has an entry for one of them, whose name starts theirs.
  void ExpectKnownByName(Checker& checker) const {
    base::Watchdog no_limits;
    const ChipResult result =
        checker.Check(ReplayTask(text_, GetParam(), {}), no_limits).results.at(0);
    // For Mesa's entries, a proof ends the search before it has sharpened the rule.
    if (stored_.compiler != "aco" || result.judgement.rule != "wrong-value")
      EXPECT_EQ(result.judgement.rule, stored_.rule);
    const std::string name = StemOf(base::BaseName(GetParam()));
    EXPECT_TRUE(!result.known.empty() &&
                (name.starts_with(result.known) || result.known.starts_with(name)))
        << result.known;
  }

  // Newer systems no longer offer LLVM 15, and its bugs need not show with another version.
  bool NeedsMissingLlc15() const {
    return stored_.tool_version.starts_with("15.") &&
           !ReplayTask(text_, GetParam(), {}).compiler.path.ends_with("llc-15");
  }

  std::string text_ = base::ReadTextFile(GetParam());
  shader::FindingRecord stored_ =
      shader::ReadHeader(text_, shader::StageOfPath(GetParam())).finding;
};

using Renderer = CorpusTest;
using PlantedFault = CorpusTest;
using LlvmBug = CorpusTest;
using GcnLlvmBug = CorpusTest;
using MesaBug = CorpusTest;
using LlvmRegression = CorpusTest;

TEST_P(Renderer, AgreesOnMostOfWhatItWrites) { ExpectAgreement({}, 0.8); }

TEST_P(Renderer, AgreesInParts) {
  ExpectAgreement({.chips = ChipsNamed("gcn,rdna"), .overrides = {.parts = true}}, 0.8);
}

TEST_P(Renderer, AgreesOnRdna) { ExpectAgreement({.chips = ChipsNamed("rdna")}, 0.8); }

TEST_P(Renderer, AgreesUnderLlvm) {
  ExpectAgreement(
      {.chips = ChipsNamed("gcn"), .compiler = CompilerChoice{.name = "llvm", .path = "llc-22"}},
      0.8);
}

TEST_P(PlantedFault, AgreesWhenCleanAndFailsAsStated) {
  ASSERT_NE(backend::FindFault(stored_.fault), nullptr);
  EXPECT_EQ(stored_.suspect, backend::FindFault(stored_.fault)->suspect);
  ExpectAgreement({.faults = backend::Faults()}, 0.5);
  ExpectStoredFinding();
}

TEST(PlantedFaults, EachHasACase) {
  std::vector<std::string> covered;
  for (const std::string& path : CasesIn("faults")) {
    covered.push_back(shader::ReadHeader(base::ReadTextFile(path), std::nullopt).finding.fault);
  }
  for (const backend::FaultInfo& fault : backend::AllFaults())
    EXPECT_THAT(covered, testing::Contains(fault.name));
}

// A replay would wait for llc's full time limit.
bool LlcNeverEnds(const shader::FindingRecord& stored) {
  return stored.verdict == "hang" && stored.rule.starts_with("in-");
}

std::vector<std::string> GcnLlvmCases() {
  std::vector<std::string> paths = CasesIn("llvm");
  std::erase_if(paths,
                [](const std::string& path) { return path.find("/r600/") != std::string::npos; });
  return paths;
}

TEST_P(LlvmBug, FailsAsStatedAndAgreesWithTheBuiltinCompiler) {
  ASSERT_EQ(stored_.compiler, "llvm");
  // The builtin compiler declines the compute chips.
  Selection builtin = {.compiler = CompilerChoice()};
  if (ChipsNamed(stored_.chip).front()->is_compute_only) builtin.chips = ChipsNamed("gfx900");
  ExpectAgreement(builtin, 0);
  if (NeedsMissingLlc15()) GTEST_SKIP() << "llc-15 is not installed";
  if (!LlcNeverEnds(stored_)) ExpectStoredFinding();
}

TEST_P(GcnLlvmBug, HasAKnownEntryOfItsName) {
  if (NeedsMissingLlc15()) GTEST_SKIP() << "llc-15 is not installed";
  static Checker checker(KnownIn("corpus/llvm"));
  if (!LlcNeverEnds(stored_)) return ExpectKnownByName(checker);
  const Task task = ReplayTask(text_, GetParam(), {});
  const std::string ir = Emit(checker, task, Form::kIr).bytes;
  const auto run = base::RunProgram({task.compiler.path, {"-mcpu=" + stored_.chip}, {}, ir, 1});
  EXPECT_EQ(run.end, base::ProgramResult::End::kPastLimit);
}

TEST(KnownList, ABugThatIsOftenProbablyKnownIsToldByItsCuresAlone) {
  const std::string entry = "why: Some.\ncase: bit-field-of-sign-bits.vert\n";
  Checker checker(ParseKnownFindings(
      "[near]\n" + entry + "pass: another\ncures: opaque-bit-fields\n", "corpus/llvm"));
  const std::string log = testing::TempDir() + "/runs";
  const std::string wrapper = testing::TempDir() + "/counting";
  std::ofstream(wrapper) << "#!/bin/sh\necho >> " << log << "\nexec llc-22 \"$@\"\n";
  std::filesystem::permissions(wrapper, std::filesystem::perms::owner_all);
  const std::string path = "corpus/llvm/bit-field-of-sign-bits.vert";
  Task task = ReplayTask(base::ReadTextFile(path), path,
                         {.compiler = CompilerChoice{.name = "llvm", .path = wrapper}});
  task.request.extras = {.second_opinion = false, .spares_common_bugs = true};
  std::vector<uintmax_t> runs;
  for (int round = 0; round < 4; ++round) {
    std::filesystem::remove(log);
    base::Watchdog no_limits;
    const ChipResult result = checker.Check(task, no_limits).results.at(0);
    EXPECT_EQ(result.probably_known, "near");
    EXPECT_TRUE(result.IsNew());
    runs.push_back(std::filesystem::file_size(log));
  }
  EXPECT_GT(runs[2], 5U);
  EXPECT_EQ(runs[3], 2U);
}

TEST_P(MesaBug, FailsAsStatedAndHasAKnownEntryOfItsName) {
  ASSERT_EQ(stored_.compiler, "aco");
  if (ReplayTask(text_, GetParam(), {}).compiler.path.empty() &&
      stored_.tool_version.starts_with("22."))
    GTEST_SKIP() << "only Debian 12 has Mesa 22";
  ExpectStoredFinding();
  static Checker checker(KnownIn("corpus/aco"));
  if (GetParam().find("/unlisted/") == std::string::npos) ExpectKnownByName(checker);
}

// These were once false alarms, from IR that left LLVM a liberty.
TEST_P(LlvmRegression, Agrees) {
  ExpectAgreement(
      {.chips = ChipsNamed("gcn"), .compiler = CompilerChoice{.name = "llvm", .path = "llc-22"}},
      0.5);
}

INSTANTIATE_TEST_SUITE_P(Corpus, GcnLlvmBug, testing::ValuesIn(GcnLlvmCases()), TestName);
INSTANTIATE_TEST_SUITE_P(Corpus, LlvmRegression, testing::ValuesIn(CasesIn("regressions/llvm")),
                         TestName);
INSTANTIATE_TEST_SUITE_P(Corpus, MesaBug, testing::ValuesIn(CasesIn("aco")), TestName);
INSTANTIATE_TEST_SUITE_P(Corpus, Renderer, testing::ValuesIn(CasesIn("renderer")), TestName);
INSTANTIATE_TEST_SUITE_P(Corpus, PlantedFault, testing::ValuesIn(CasesIn("faults")), TestName);
INSTANTIATE_TEST_SUITE_P(Corpus, LlvmBug, testing::ValuesIn(CasesIn("llvm")), TestName);

}  // namespace
}  // namespace wavediff::check
