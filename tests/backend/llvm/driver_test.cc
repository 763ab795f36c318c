// The driver with a real llc, and with scripts that stand in for broken ones.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <deque>
#include <filesystem>
#include <fstream>

#include "backend/elf/object_file.h"
#include "backend/llvm/find_tools.h"
#include "backend/llvm/llvm_compiler.h"
#include "base/errors.h"
#include "base/program.h"
#include "fuzz/generator/generator.h"
#include "shader/frontend.h"
#include "shader/module.h"

namespace wavediff::backend::llvm {
namespace {

using shader::Stage;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kLlc = "llc-19";

std::string Script(const std::string& name, const std::string& body, mode_t mode = 0755) {
  std::string path = testing::TempDir() + "/" + name;
  std::ofstream(path) << "#!/bin/sh\n" << body << "\n";
  chmod(path.c_str(), mode);
  return path;
}

// Runs `action` on a module that takes a sine, and llc on any other.
std::string FailsOnSine(const std::string& name, const std::string& action) {
  return Script(name, "text=$(cat)\ncase \"$text\" in *llvm.sin*) " + action +
                          ";; esac\nprintf '%s\\n' \"$text\" | " + kLlc + " \"$@\"");
}

void ExpectRefused(const CompilerChoice& options, const std::string& cause) {
  EXPECT_THAT([&] { LlvmCompiler compiler(options); },
              testing::ThrowsMessage<base::BadInput>(HasSubstr(cause)));
}

class Driver : public testing::Test {
 protected:
  CompileJob JobFor(const std::string& text, Stage stage, const char* chip = "tonga") {
    modules_.emplace_back(shader::CompileGlsl(text, stage));
    return {.module = &modules_.back(), .chip = isa::FindChip(chip), .options = {.verify = true}};
  }

  // The body is on line 5.
  CompileJob Fragment(const std::string& body) {
    return JobFor(
        "#version 450\nlayout(location = 0) in vec4 c; layout(location = 2) flat in int n;\n"
        "layout(location = 0) out float o;\nvoid main() {\n" +
            body + "\n}",
        Stage::kFragment);
  }

  base::Watchdog watchdog_;

 private:
  std::deque<shader::Module> modules_;
};

TEST_F(Driver, RefusesWhatIsNoLlc) {
  ExpectRefused({.path = "/no/such/llc"}, "there is no such program");
  ExpectRefused({.path = Script("plain", "", 0644)}, "not an executable file");
  ExpectRefused({.path = Script("x86", "echo 'Registered Targets: x86'; exit 1")},
                "without the AMDGPU target");
  ExpectRefused({.path = Script("text", "echo hello")}, "not an ELF object");
  ExpectRefused({.path = Script("foreign", "cat /bin/sh")}, "some other machine");
  ExpectRefused({.path = Script("short", std::string(kLlc) + " \"$@\" | head -c 200")},
                "truncated");
  ExpectRefused({.path = kLlc, .arguments = {"-no-such-option"}}, "-no-such-option");
}

TEST_F(Driver, FindsTheOptOfTheSameBuild) {
  EXPECT_THAT(FindBeside(FindLlc(kLlc), "opt"), testing::EndsWith("/opt-19"));
  EXPECT_EQ(FindBeside(Script("wrapper", ""), "opt"), "");
}

TEST_F(Driver, BlamesOneShaderOfABatch) {
  const std::vector<CompileJob> jobs = {Fragment("o = c.x;"),
                                        Fragment("o = interpolateAtSample(c, 0).x;"),
                                        Fragment("o = sin(c.x);"), Fragment("o = c.y;")};
  LlvmCompiler crashing({.path = FailsOnSine("crash", "echo 'LLVM ERROR: no' >&2; kill -SEGV $$")});
  const std::vector<Compiled> results = crashing.Compile(jobs, watchdog_);
  EXPECT_EQ(results[0].status, Status::kCompiled);
  EXPECT_EQ(results[1].status, Status::kUnsupported);
  EXPECT_EQ(results[2].status, Status::kCrash);
  EXPECT_EQ(results[2].message, "llc stopped (Segmentation fault): LLVM ERROR: no");
  EXPECT_EQ(results[3].status, Status::kCompiled);
}

TEST_F(Driver, DeniesLlvmItsLiberties) {
  const CompileJob job = JobFor(R"(#version 450
    #extension GL_KHR_shader_subgroup_ballot : require
    layout(location = 0) in float v;
    layout(location = 0) out uint o;
    layout(binding = 0) uniform U { uint k; } u[4];
    void main() {
      for (int i = 0; i < int(v); ++i) o = u[i & 3].k << subgroupBallot(true).x;
    })",
                                Stage::kFragment);
  const std::string text = LlvmCompiler({.path = kLlc}).PrintIr(job);
  EXPECT_THAT(text, HasSubstr("freeze"));
  EXPECT_THAT(text, HasSubstr("call i32 @llvm.amdgcn.softwqm"));
  EXPECT_THAT(text, testing::ContainsRegex("s.buffer.load[^\n]* convergent"));
}

TEST_F(Driver, AnArgumentThatOneTargetLacksIsNoCrash) {
  std::vector<CompileJob> jobs(2, Fragment("o = c.x;"));
  jobs[1].chip = isa::FindChip("cayman");
  const std::vector<Compiled> results =
      LlvmCompiler({.path = kLlc, .arguments = {"-global-isel"}}).Compile(jobs, watchdog_);
  EXPECT_EQ(results[0].status, Status::kCompiled);
  EXPECT_EQ(results[1].status, Status::kUnsupported);
}

TEST_F(Driver, StopsAHangingLlc) {
  LlvmCompiler hanging({.path = FailsOnSine("hang", "sleep 600")}, 0.05);
  EXPECT_EQ(hanging.Compile(std::vector{Fragment("o = sin(c.x);")}, watchdog_)[0].status,
            Status::kHang);
}

TEST_F(Driver, PassesOnWhatASpinningLlcSaysAtItsLimit) {
  const std::string spin = "trap 'echo Running pass Spin >&2; exit 1' XCPU; while :; do :; done";
  LlvmCompiler spinning({.path = FailsOnSine("spin", spin)}, 1);
  const Compiled result = spinning.Compile(std::vector{Fragment("o = sin(c.x);")}, watchdog_)[0];
  EXPECT_EQ(result.status, Status::kHang);
  EXPECT_THAT(result.message, HasSubstr("Running pass Spin"));
}

// As a later LLVM would: `edit` is a sed script for the IR, which may end in exit code 1.
std::string Future(const std::string& name, const std::string& edit) {
  return Script(name,
                "[ \"$1\" = --version ] && echo LLVM version 99.0.0git && exit\n"
                "text=$(sed -E '" +
                    edit +
                    "') || { echo '<stdin>:7:1: error: expected type' >&2; exit 1; }\n"
                    "printf '%s\\n' \"$text\" | llc-22 \"$@\"");
}

TEST_F(Driver, WritesWhatALaterLlvmTakes) {
  LlvmCompiler today({.path = "llc-22"});
  LlvmCompiler later(
      {.path = Future(
           "later",
           R"(/amdgcn\.icmp|\)\*|float 0x|, 0x/q1;)"
           R"(s/"denormal-fp-math-f32"="[^"]*"//;)"
           R"(s/denormal_fpenv\(float: preservesign\)/"denormal-fp-math-f32"="preserve-sign"/)")});
  EXPECT_THAT(later.Shortcomings(), Not(testing::Contains(HasSubstr("denormals"))));
  CompileJob job = JobFor(R"(#version 450
    #extension GL_KHR_shader_subgroup_ballot : require
    layout(location = 0) in float v;
    layout(location = 0) out float o;
    layout(binding = 0) uniform U { float k; };
    void main() { o = (v * 0.1 + 1.5) * k + float(subgroupBallot(v > k).x); })",
                          Stage::kFragment);
  const Compiled plain = later.Compile({&job, 1}, watchdog_)[0];
  EXPECT_EQ(plain.program.code, today.Compile({&job, 1}, watchdog_)[0].program.code);
  while (!SpellingOf(job.spelling).ballot_by_compare) job.spelling += kPipelineSeeds;
  EXPECT_THAT(today.PrintIr(job), HasSubstr("amdgcn.icmp"));
  EXPECT_EQ(later.Compile({&job, 1}, watchdog_)[0].status, Status::kCompiled);
}

TEST_F(Driver, NeverFlushesDenormalsThatLlcKeeps) {
  LlvmCompiler deaf(
      {.path = Future("deaf", R"(s/"denormal-fp-math-f32"="[^"]*"|denormal_fpenv\([^)]*\)//)")});
  EXPECT_THAT(deaf.Shortcomings(), testing::Contains(HasSubstr("denormals are always kept")));
  std::vector<CompileJob> jobs(3, Fragment("o = c.x * c.y;"));
  do jobs[1].spelling += kPipelineSeeds;
  while (!SpellingOf(jobs[1].spelling).flush_denormals);
  jobs[2].spelling = deaf.SpellingInBatch(jobs[1].spelling, 15);
  const std::vector<Compiled> results = deaf.Compile(jobs, watchdog_);
  EXPECT_EQ(results[0].program.gcn.float_mode, 0xf0);
  EXPECT_EQ(results[1].status, Status::kRefused);
  EXPECT_EQ(results[2].status, Status::kCompiled);
}

TEST_F(Driver, TakesTheFloatModeOfAComputeShaderFromTheObject) {
  const CompileJob job =
      JobFor("#version 450\nlayout(binding = 0) buffer B { float x; }; void main() { x *= x; }",
             Stage::kCompute);
  LlvmCompiler keeping({.path = Future("keeping", R"(/table/s/"denormal-fp-math-f32"="[^"]*"//)")});
  EXPECT_EQ(keeping.Compile({&job, 1}, watchdog_)[0].program.gcn.float_mode, 0xf0);
  EXPECT_EQ(LlvmCompiler({.path = kLlc}).Compile({&job, 1}, watchdog_)[0].program.gcn.float_mode,
            0xc0);
}

TEST_F(Driver, IrThatLlcCannotReadIsNoCrash) {
  const CompileJob job = Fragment("o = sin(c.x);");
  for (const char* edit : {"/llvm.*sin/q1", "s/call float (@llvm.*sin)/call nonsense \\1/"}) {
    LlvmCompiler picky({.path = Future("picky", edit)});
    EXPECT_THAT([&] { picky.Compile({&job, 1}, watchdog_); },
                testing::ThrowsMessage<base::BadInput>(HasSubstr("cannot read the IR")));
  }
}

TEST_F(Driver, CodeForAnotherChipIsNoFinding) {
  // gfx1100 has no v_interp_p1_f32, so there llc crashes before it writes an object.
  for (const char* argument : {"-mcpu=gfx906", "-mcpu=gfx1100"}) {
    CompileJob job = Fragment("o = c.x;");
    job.chip = isa::FindChip("gfx900");
    LlvmCompiler other({.path = kLlc, .arguments = {argument}});
    EXPECT_THAT([&] { other.Compile({&job, 1}, watchdog_); },
                testing::ThrowsMessage<base::BadInput>(HasSubstr("another chip than gfx900")));
  }
}

TEST_F(Driver, AChipThatLlcLacksIsUnsupportedWhetherOrNotItGoesOn) {
  const std::string warning = "echo \"'tonga' is not a recognized processor for this target\" >&2";
  for (const std::string ending : {"", "; kill -SEGV $$"}) {
    LlvmCompiler compiler({.path = FailsOnSine("lacking", warning + ending)});
    const Compiled result = compiler.Compile(std::vector{Fragment("o = sin(c.x);")}, watchdog_)[0];
    EXPECT_EQ(result.status, Status::kUnsupported);
    EXPECT_THAT(result.message, HasSubstr("does not know the chip tonga"));
  }
}

TEST_F(Driver, EachWaveSizeHasItsOwnCodeAndScratch) {
  const CompileJob narrow = JobFor(R"(#version 450
      layout(local_size_x = 128) in;
      layout(binding = 0) buffer B { int w[]; };
      void main() { int a[300]; a[w[0]] = 1; if (gl_LocalInvocationID.x > 3) w[1] = a[w[2]]; })",
                                   Stage::kCompute, "gfx1100");
  std::vector jobs(2, narrow);
  jobs[1].wave_size = 64;
  const std::vector<Compiled> results = LlvmCompiler({.path = kLlc}).Compile(jobs, watchdog_);
  EXPECT_NE(results[0].program.code, results[1].program.code);
  for (const Compiled& result : results) {
    EXPECT_THAT(result.program.gcn.scratch_bytes_per_lane,
                testing::AllOf(testing::Ge(1200), testing::Le(1216)));
    EXPECT_TRUE(result.program.gcn.wgp_mode);
  }
  const auto with = [&](const std::string& argument) {
    return LlvmCompiler({.path = kLlc, .arguments = {argument}}).Compile(jobs, watchdog_)[0];
  };
  EXPECT_FALSE(with("-mattr=+cumode").program.gcn.wgp_mode);
  EXPECT_EQ(with("-mattr=+wavefrontsize64").status, Status::kRefused);
}

TEST_F(Driver, ArraysPastTheChipsScratchAreUnsupported) {
  const CompileJob job =
      Fragment("float a[16384], b[16384]; a[n] = c.x; b[n] = c.y; o = a[n * n] + b[n * n];");
  const Compiled result = LlvmCompiler({.path = kLlc}).Compile({&job, 1}, watchdog_)[0];
  EXPECT_EQ(result.status, Status::kUnsupported);
  EXPECT_THAT(result.message, HasSubstr("scratch"));
}

TEST_F(Driver, TheCommandInAModuleIsQuoted) {
  LlvmCompiler compiler({.path = kLlc, .arguments = {"-pass-remarks=a b;'c'"}});
  EXPECT_THAT(compiler.PrintIr(Fragment("o = c.x;")),
              testing::StartsWith(
                  R"(; llc -mtriple=amdgcn-- -mcpu=tonga -O2 '-pass-remarks=a b;'\''c'\''')"));
}

TEST_F(Driver, ABatchGivesTheCodeOfSeparateRuns) {
  LlvmCompiler compiler({.path = kLlc});
  EXPECT_THAT(compiler.version(), testing::StartsWith("19."));
  const std::vector<CompileJob> jobs = {Fragment("o = c.x;"), Fragment("o = dFdx(c.x * c.y);")};
  isa::Program program = compiler.Compile(jobs, watchdog_)[1].program;
  EXPECT_GT(compiler.child_time().seconds, 0);
  // Lines are only added if a run on this shader alone gives the same code.
  compiler.AddLines(jobs[1], program);
  EXPECT_THAT(program.lines, testing::Contains(testing::Field(&isa::LineEntry::line, 5)));
  EXPECT_EQ(compiler.SecondOpinion(jobs[1]), "-verify-machineinstrs does not object");
}

TEST_F(Driver, AShaderOfTheLastBatchIsCompiledAgainOnlyIfSomethingDiffers) {
  const std::string log = testing::TempDir() + "/runs";
  LlvmCompiler compiler(
      {.path = Script("counting", "echo >> " + log + "\nexec " + kLlc + " \"$@\"")});
  const std::vector<CompileJob> jobs = {Fragment("o = c.x;"), Fragment("o = float(7 / n);")};
  const std::vector<Compiled> batch = compiler.Compile(jobs, watchdog_);
  const auto runs_for = [&](const CompileJob& job, const std::vector<std::string>& experiments) {
    CompileJob tweaked = job;
    tweaked.tweaks.experiments = experiments;
    const uintmax_t before = std::filesystem::file_size(log);
    const Compiled result = compiler.Compile({&tweaked, 1}, watchdog_).front();
    const uintmax_t runs = std::filesystem::file_size(log) - before;
    EXPECT_TRUE(runs > 0 || result.program.code == batch[&job - jobs.data()].program.code);
    return runs;
  };
  EXPECT_EQ(runs_for(jobs[1], {}), 0U);
  EXPECT_EQ(runs_for(jobs[0], {"opaque-divisors"}), 0U);
  EXPECT_EQ(runs_for(jobs[1], {"opaque-divisors"}), 1U);
  EXPECT_EQ(runs_for(jobs[0], {"-enable-misched=0"}), 1U);
  EXPECT_EQ(runs_for(jobs[0], {"-O0"}), 1U);
}

TEST_F(Driver, PrologIsInWqmOnlyIfTheMainPartNeedsIt) {
  LlvmCompiler compiler({.path = kLlc});
  const auto text = [&](const char* body, Faults faults) {
    CompileJob job = Fragment(body);
    job.options = {.faults = faults, .parts = true};
    return compiler.PrintIr(job);
  };
  const auto in_wqm = HasSubstr("amdgpu-ps-wqm-outputs");
  EXPECT_THAT(text("o = dFdx(c.x);", {}), in_wqm);
  EXPECT_THAT(text("o = c.x;", {}), Not(in_wqm));
  EXPECT_THAT(text("o = dFdx(c.x);", Faults(Fault::kPrologNoWqm)), Not(in_wqm));
}

TEST_F(Driver, ReadsScratchAndParts) {
  CompileJob job = Fragment("float a[200]; a[n] = c.x; o = a[n * n];");
  job.options.parts = true;
  const isa::Program program =
      LlvmCompiler({.path = kLlc}).Compile({&job, 1}, watchdog_)[0].program;
  EXPECT_GE(program.gcn.scratch_bytes_per_lane, 800);
  EXPECT_EQ(program.part_starts.size(), 2);
  EXPECT_THAT(program.code, testing::Contains(program.gcn.scratch_address >> 32 | 1U << 31));
}

TEST_F(Driver, LlcAcceptsEverySpelling) {
  std::vector<CompileJob> jobs;
  for (uint64_t seed = 0; seed < 24; ++seed) {
    const auto stage = static_cast<Stage>(seed % 3);
    const bool old_chip = seed % 2 == 0;
    jobs.push_back(JobFor(fuzz::GenerateShader(seed, {.stage = stage, .size_percent = 50}), stage,
                          old_chip ? "tahiti" : "gfx900"));
    jobs.back().options.parts = seed % 4 < 2;
    jobs.back().spelling = seed * kPipelineSeeds + (old_chip ? 0 : 10);
  }
  for (const Compiled& result : LlvmCompiler({.path = kLlc}).Compile(jobs, watchdog_)) {
    EXPECT_EQ(result.status, Status::kCompiled) << result.message;
  }
}

TEST_F(Driver, NoDamageToAnObjectCrashesTheReader) {
  const std::string source = LlvmCompiler({.path = kLlc}).PrintIr(Fragment("o = c.x;"));
  const std::string object =
      base::RunProgram({FindLlc(kLlc), {"-mcpu=tonga", "-filetype=obj"}, {}, source, 60}).output;
  ASSERT_EQ(elf::ReadObject(object).at(0).name, "main");
  size_t refused = 0;
  for (size_t i = 0; i < object.size(); ++i) {
    EXPECT_THROW(elf::ReadObject(object.substr(0, i)), base::BadInput);
    std::string damaged = object;
    damaged[i] = static_cast<char>(~damaged[i]);
    try {
      elf::ReadObject(damaged);
    } catch (const base::BadInput&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace wavediff::backend::llvm
