#include <gmock/gmock.h>

#include <csignal>

#include "base/errors.h"
#include "base/files.h"
#include "base/message.h"
#include "base/program.h"
#include "base/worker.h"
#include "check/finding.h"
#include "check/known.h"

namespace wavediff::check {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Worker, SaysHowItDiedAndStartsAgain) {
  base::Worker worker([](std::string_view request, base::Watchdog& watchdog) {
    watchdog.Enter(base::Phase::kCompiler);
    if (request == "crash") std::raise(SIGBUS);
    if (request == "time") std::raise(SIGPROF);
    return request == "memory" ? std::string(2 * base::kWorkerMemoryBytes, 'x')
                               : std::string(request) + "!";
  });
  EXPECT_EQ(Describe(std::get<base::Death>(worker.Call("crash"))), "the compiler died: Bus error");
  EXPECT_EQ(std::get<std::string>(worker.Call("hello")), "hello!");
  EXPECT_EQ(JudgeDeath(std::get<base::Death>(worker.Call("time"))).verdict, oracle::Verdict::kHang);
  EXPECT_EQ(std::get<base::Death>(worker.Call("memory")).cause, base::DeathCause::kMemory);
}

TEST(Worker, ADeathInTheOracleOrAKillFromOutsideIsAnError) {
  EXPECT_EQ(JudgeDeath({.phase = base::Phase::kMachine}).verdict, oracle::Verdict::kError);
  EXPECT_EQ(JudgeDeath(base::DeathFromStatus(base::Phase::kCompiler, SIGKILL)).verdict,
            oracle::Verdict::kError);
}

TEST(Worker, IsLeftWhenPatienceRunsOut) {
  int ticks = 0;
  base::Worker worker(
      [](std::string_view request, base::Watchdog& /*watchdog*/) {
        while (request == "wait") pause();
        return std::string(request);
      },
      [&] { return ++ticks != 3; });
  EXPECT_THROW(worker.Call("wait"), base::GaveUp);
  EXPECT_EQ(std::get<std::string>(worker.Call("next")), "next");
}

TEST(CaseHeader, NamesThatOnlyCheckKnowsAreRefusedWithTheirLine) {
  const auto refusal = [](const std::string& inside, const std::string& after = "") -> std::string {
    try {
      ReadCaseHeader("// wavediff case 1\n// stage: frag\n// " + inside + "\n// end\n" + after, {});
    } catch (const base::BadInput& error) {
      return std::to_string(error.line()) + ": " + error.what();
    }
    return "accepted";
  };
  EXPECT_EQ(refusal("verdict: hang\n// suspect: wqm\n// llc-version: 19"), "accepted");
  EXPECT_EQ(refusal("verdict: hnag"), "3: damaged case header: there is no verdict 'hnag'");
  EXPECT_EQ(refusal("suspect: WQM"), "3: damaged case header: there is no suspect 'WQM'");
  EXPECT_EQ(refusal("lcc-arg: -O0"), "3: damaged case header: unknown key 'lcc-arg'");
  EXPECT_THAT(refusal("", "int i;\n// llc-arg: -O0\n"), testing::StartsWith("6: damaged"));
  EXPECT_EQ(refusal("", "// glsl-version: 450\n"), "accepted");
}

// Refuses every job, so that a chip with two wave sizes needs no back end.
class Unable : public Compiler {
 public:
  std::string version() const override { return "1"; }
  std::string PrintIr(const CompileJob& /*job*/) override { return {}; }
  std::vector<backend::Compiled> Compile(std::span<const CompileJob> jobs,
                                         base::Watchdog& /*watchdog*/) override {
    std::vector<backend::Compiled> results(jobs.size(), {.status = backend::Status::kUnsupported});
    for (size_t i = 0; i < jobs.size(); ++i) results[i].message = std::to_string(jobs[i].wave_size);
    return results;
  }
};

TEST(CheckCases, RunsTheReferenceAndTheCompilerAtEachWaveSize) {
  constexpr std::array kSizes = {64, 32};
  isa::Chip chip = *isa::FindChip("gfx900");
  chip.wave_sizes = kSizes;
  CheckRequest request{.text =
                           "#version 450\n#extension GL_KHR_shader_subgroup_shuffle : enable\n"
                           "layout(local_size_x = 64) in; buffer B { uint a, b; };\n"
                           "void main() { a = 1; b = subgroupShuffle(1, 40); }",
                       .stage = shader::Stage::kCompute,
                       .chips = {&chip}};
  Unable compiler;
  base::Watchdog watchdog;
  const CaseReport both = CheckCases({&request, 1}, compiler, watchdog).front();
  ASSERT_EQ(both.results.size(), 2);
  EXPECT_EQ(both.results[0].wave_size, 64);
  EXPECT_EQ(both.results[1].wave_size, 32);
  EXPECT_EQ(both.results[1].judgement.detail, "32");
  EXPECT_EQ(both.definedness, oracle::Definedness::kSomeValuesUndefined);
  request.AimAt(both.results[0].target());
  const CaseReport one = CheckCases({&request, 1}, compiler, watchdog).front();
  EXPECT_EQ(one.results.size(), 1);
  EXPECT_EQ(one.definedness, oracle::Definedness::kWhole);
}

base::ProgramResult RunShell(const std::string& script, double seconds,
                             uint64_t memory_mib = 2048) {
  return base::RunProgram({"/bin/bash", {"-c", script}, {}, "in", seconds, memory_mib});
}

TEST(Program, GivesItsStreamsAndItsEnd) {
  const base::ProgramResult run = RunShell("cat; echo err >&2; exit 7", 60);
  EXPECT_EQ(run.output, "in");
  EXPECT_EQ(run.errors, "err\n");
  EXPECT_EQ(run.how, "exit code 7");
  EXPECT_THROW(base::RunProgram({.path = "/no/such/program"}), base::BadInput);
}

TEST(Program, LimitsHoldBehindAWrapperInAnotherSession) {
  const auto hidden = [](const std::string& work) {
    return "setsid bash -c 'trap \"echo $$ >&2\" XCPU; " + work + "' & wait";
  };
  const base::ProgramResult grown = RunShell(
      hidden("x=$(head -c 30000000 /dev/zero | tr \"\\\\0\" x); while :; do :; done"), 60, 20);
  EXPECT_EQ(grown.how, "no end within 20 MiB of memory");
  const base::ProgramResult spun = RunShell(hidden("while :; do :; done"), 0.5);
  EXPECT_EQ(spun.how, "no end after 0.5 seconds");
  EXPECT_EQ(kill(std::stoi(spun.errors), 0), -1);
  EXPECT_EQ(RunShell(hidden("sleep 600"), 0.3).end, base::ProgramResult::End::kPastLimit);
}

TEST(Worker, RepliesComeInOrderDespiteDeaths) {
  std::string seen;
  base::RunInWorkers(
      7, 3,
      [](size_t i, base::Watchdog& /*watchdog*/) {
        if (i % 3 == 1) std::raise(SIGKILL);
        return std::to_string(i);
      },
      [&](size_t /*i*/, const base::Reply& reply) {
        seen += reply.index() == 0 ? std::get<0>(reply) : "-";
      });
  EXPECT_EQ(seen, "0-23-56");
}

TEST(Message, CarriesNestedValues) {
  const CaseReport sent{
      .refusal = Refusal{3, "why"},
      .results = {{.judgement = {.rule = "r", .lanes = {.values = {{"1", "2"}}}}}}};
  const auto received = base::Unpack<CaseReport>(base::Pack(sent));
  EXPECT_EQ(received.refusal->cause, "why");
  EXPECT_EQ(received.results.at(0).judgement.lanes.values.at(0).actual, "2");
}

TEST(Files, AFailedWriteLeavesNothingBehind) {
  const std::string folder = testing::TempDir() + "/files";
  base::MakeFolder(folder);
  base::WriteAtomically(folder + "/a", "old");
  base::WriteAtomically(folder + "/a", "new");
  EXPECT_EQ(base::ReadBytes(folder + "/a"), "new");
  EXPECT_THAT([&] { base::WriteAtomically(folder + "/missing/b", "x"); },
              ThrowsMessage<std::system_error>(HasSubstr("missing/b")));
  EXPECT_THAT(base::FilesIn(folder), ElementsAre(folder + "/a"));
}

TEST(Selection, NamesChipsAndGroups) {
  EXPECT_EQ(NameOf(ChipsNamed("tahiti,bonaire, tonga,gfx900,tonga")), "gcn");
  EXPECT_EQ(NameOf(ChipsNamed("cayman,tonga")), "cayman,tonga");
  EXPECT_THAT([] { ChipsNamed("tonga,"); },
              ThrowsMessage<base::BadInput>(HasSubstr("tahiti, bonaire")));
}

TEST(Replay, TakesOnlyCodeGenerationOptionsFromAFile) {
  const auto replay = [](const std::string& argument, const Selection& selection = {}) {
    return ReplayTask("// wavediff case 1\n// stage: frag\n// compiler: llvm\n// llc-arg: " +
                          argument + "\n// end\n",
                      "f", selection);
  };
  EXPECT_THAT(replay("-global-isel").compiler.arguments, ElementsAre("-global-isel"));
  for (const char* argument :
       {"-load=plugin", "-o=out", "@list", "-O2 -load", "-amdgpu-dump-file=x"}) {
    EXPECT_THROW(replay(argument), base::BadInput) << argument;
  }
  const auto with = [&](const std::string& stored, const std::string& given) {
    return replay(stored, {.compiler = CompilerChoice{.name = "llvm", .arguments = {given}}})
        .compiler.arguments;
  };
  EXPECT_THAT(with("-global-isel", "-O1"), ElementsAre("-global-isel", "-O1"));
  EXPECT_THAT(with("-O0", "-O1"), ElementsAre("-O1"));
  EXPECT_THAT(with("-global-isel", "-global-isel=0"), ElementsAre("-global-isel=0"));
  EXPECT_THAT(with("-load=plugin", "-load=plugin"), ElementsAre("-load=plugin"));
  EXPECT_THROW(with("-load=plugin", "-O1"), base::BadInput);
}

TEST(Known, EntriesMustBeNarrowAndSayWhy) {
  const auto refusal = [](const std::string& text) {
    try {
      ParseKnownFindings(text);
    } catch (const base::BadInput& error) {
      return Located("k", error.line(), error.what());
    }
    return std::string("accepted");
  };
  EXPECT_THAT(refusal("# note\n[a]\nrule: x\n"), HasSubstr("k:2: [a] has no 'why:'"));
  EXPECT_THAT(refusal("[a]\nwhy: w\nverdict: hang\n"), HasSubstr("k:1: [a] would hide too much"));
  EXPECT_THAT(refusal("[a]\nwhy: w\nchip: navi\n"), HasSubstr("k:3: unknown chip"));
  EXPECT_THAT(refusal("why: w\n"), HasSubstr("k:1: expected '[name]'"));
}

TEST(Known, CoversOnlyWhatMeetsEveryCondition) {
  const Task task = CheckTask(
      "#version 450\nlayout(location = 0) in float x; layout(location = 0) out float c;\n"
      "void main() { c = -abs(x * gl_FragCoord.y); }",
      "a.frag", {.chips = ChipsNamed("tonga"), .faults = FaultsNamed("abs-lost-in-negated-mul")});
  const auto known_as = [&](const std::string& conditions) {
    base::Watchdog no_limits;
    return Checker(ParseKnownFindings("[entry]\nwhy: a test\n" + conditions))
        .Check(task, no_limits)
        .results.at(0)
        .known;
  };
  EXPECT_EQ(known_as("verdict: hang output-mismatch\nchip: gcn\nglsl: -abs(\nasm: v_mul_f32"),
            "entry");
  EXPECT_EQ(known_as("asm: v_mul_f32 ; exp ; s_endpgm"), "entry");
  for (const char* miss : {"asm: v_mul_f32 ; s_endpgm", "chip: tahiti", "asm: v_sin_f32",
                           "glsl: discard", "llc: 19", "suspect: wqm", "message: quad"}) {
    EXPECT_EQ(known_as(std::string("asm: v_mul_f32\n") + miss), "") << miss;
  }
}

}  // namespace
}  // namespace wavediff::check
