// The driver with a real llc, and with scripts that stand in for broken ones.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <deque>
#include <fstream>

#include "backend/llvm/child.h"
#include "backend/llvm/find_tools.h"
#include "backend/llvm/llvm_compiler.h"
#include "backend/llvm/object_file.h"
#include "fuzz/generator/generator.h"
#include "shader/errors.h"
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

void ExpectRefused(const LlcOptions& options, const std::string& cause) {
  EXPECT_THAT([&] { LlvmCompiler compiler(options); },
              testing::ThrowsMessage<shader::BadInput>(HasSubstr(cause)));
}

class Driver : public testing::Test {
 protected:
  Job JobFor(const std::string& text, Stage stage, const char* chip = "tonga") {
    modules_.emplace_back(shader::CompileGlsl(text, stage));
    return {.module = &modules_.back(), .chip = isa::FindChip(chip), .options = {.verify = true}};
  }

  // The body is on line 5.
  Job Fragment(const std::string& body) {
    return JobFor(
        "#version 450\nlayout(location = 0) in vec4 c; layout(location = 2) flat in int n;\n"
        "layout(location = 0) out float o;\nvoid main() {\n" +
            body + "\n}",
        Stage::kFragment);
  }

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
  EXPECT_THAT(FindOptBeside(FindLlc(kLlc)), testing::EndsWith("/opt-19"));
  EXPECT_EQ(FindOptBeside(Script("wrapper", "")), "");
}

TEST_F(Driver, BlamesOneShaderOfABatch) {
  const std::vector<Job> jobs = {Fragment("o = c.x;"), Fragment("o = gl_PointCoord.x;"),
                                 Fragment("o = sin(c.x);"), Fragment("o = c.y;")};
  LlvmCompiler crashing({.path = FailsOnSine("crash", "echo 'LLVM ERROR: no' >&2; kill -SEGV $$")});
  const std::vector<Result> results = crashing.Compile(jobs);
  EXPECT_EQ(results[0].status, Status::kCompiled);
  EXPECT_EQ(results[1].status, Status::kUnsupported);
  EXPECT_EQ(results[2].status, Status::kCrash);
  EXPECT_EQ(results[2].message, "llc stopped (Segmentation fault): LLVM ERROR: no");
  EXPECT_EQ(results[3].status, Status::kCompiled);
}

TEST_F(Driver, DeniesLlvmItsLiberties) {
  const Job job = JobFor(R"(#version 450
    #extension GL_KHR_shader_subgroup_ballot : require
    layout(location = 0) in float v;
    layout(location = 0) out uint o;
    layout(binding = 0) uniform U { uint k; } u[4];
    void main() {
      for (int i = 0; i < int(v); ++i) o = u[i & 3].k << subgroupBallot(true).x;
    })",
                         Stage::kFragment);
  const std::string text = LlvmCompiler({.path = kLlc}).Reproduce(job).text;
  EXPECT_THAT(text, HasSubstr("freeze"));
  EXPECT_THAT(text, HasSubstr("call i32 @llvm.amdgcn.softwqm"));
  EXPECT_THAT(text, testing::ContainsRegex("s.buffer.load[^\n]* convergent"));
}

TEST_F(Driver, AnArgumentThatOneTargetLacksIsNoCrash) {
  std::vector<Job> jobs(2, Fragment("o = c.x;"));
  jobs[1].chip = isa::FindChip("cayman");
  const std::vector<Result> results =
      LlvmCompiler({.path = kLlc, .arguments = {"-global-isel"}}).Compile(jobs);
  EXPECT_EQ(results[0].status, Status::kCompiled);
  EXPECT_EQ(results[1].status, Status::kUnsupported);
}

TEST_F(Driver, StopsAHangingLlc) {
  LlvmCompiler hanging({.path = FailsOnSine("hang", "sleep 600"), .time_limit = 0.05});
  EXPECT_EQ(hanging.Compile(std::vector{Fragment("o = sin(c.x);")})[0].status, Status::kHang);
}

TEST_F(Driver, PassesOnWhatASpinningLlcSaysAtItsLimit) {
  const std::string spin = "trap 'echo Running pass Spin >&2; exit 1' XCPU; while :; do :; done";
  LlvmCompiler spinning({.path = FailsOnSine("spin", spin), .time_limit = 1});
  const Result result = spinning.Compile(std::vector{Fragment("o = sin(c.x);")})[0];
  EXPECT_EQ(result.status, Status::kHang);
  EXPECT_THAT(result.message, HasSubstr("Running pass Spin"));
}

TEST(Child, IsStoppedAtItsMemoryLimit) {
  const std::vector<std::string> grows = {
      "-c",
      "trap 'echo Running pass Grow >&2; exit 1' XCPU; x=$(head -c 30000000 /dev/zero | tr '\\0' "
      "x); while :; do :; done"};
  const ChildResult run = RunChild("/bin/sh", grows, "", {60, 600, 20});
  EXPECT_EQ(run.end, ChildResult::End::kPastLimit);
  EXPECT_EQ(run.how, "no end within 20 MiB of memory");
  EXPECT_THAT(run.errors, HasSubstr("Running pass Grow"));
}

TEST_F(Driver, ABatchGivesTheCodeOfSeparateRuns) {
  LlvmCompiler compiler({.path = kLlc});
  EXPECT_THAT(compiler.version(), testing::StartsWith("19."));
  const std::vector<Job> jobs = {Fragment("o = c.x;"), Fragment("o = dFdx(c.x * c.y);")};
  isa::Program program = compiler.Compile(jobs)[1].program;
  EXPECT_EQ(compiler.usage().runs, 1);
  EXPECT_GT(compiler.usage().seconds, 0);
  // Lines are only added if a run on this shader alone gives the same code.
  compiler.AddLines(jobs[1], program);
  EXPECT_THAT(program.lines, testing::Contains(testing::Field(&isa::LineEntry::line, 5)));
  EXPECT_EQ(compiler.VerifyMachineCode(jobs[1]), std::nullopt);
}

TEST_F(Driver, PrologIsInWqmOnlyIfTheMainPartNeedsIt) {
  LlvmCompiler compiler({.path = kLlc});
  const auto text = [&](const char* body, Faults faults) {
    Job job = Fragment(body);
    job.options = {.faults = faults, .parts = true};
    return compiler.Reproduce(job).text;
  };
  const auto in_wqm = HasSubstr("amdgpu-ps-wqm-outputs");
  EXPECT_THAT(text("o = dFdx(c.x);", {}), in_wqm);
  EXPECT_THAT(text("o = c.x;", {}), Not(in_wqm));
  EXPECT_THAT(text("o = dFdx(c.x);", Faults(Fault::kPrologNoWqm)), Not(in_wqm));
}

TEST_F(Driver, ReadsScratchAndParts) {
  Job job = Fragment("float a[200]; a[n] = c.x; o = a[n * n];");
  job.options.parts = true;
  const isa::Program program = LlvmCompiler({.path = kLlc}).Compile({&job, 1})[0].program;
  EXPECT_GE(program.gcn.scratch_bytes_per_lane, 800);
  EXPECT_EQ(program.part_starts.size(), 2);
  EXPECT_THAT(program.code, testing::Contains(isa::kScratchAddress >> 32 | 1U << 31));
}

TEST_F(Driver, LlcAcceptsEverySpelling) {
  std::vector<Job> jobs;
  for (uint64_t seed = 0; seed < 24; ++seed) {
    const auto stage = static_cast<Stage>(seed % 3);
    const bool old_chip = seed % 2 == 0;
    jobs.push_back(JobFor(fuzz::GenerateShader(seed, {.stage = stage, .size_percent = 50}), stage,
                          old_chip ? "tahiti" : "gfx900"));
    jobs.back().options.parts = seed % 4 < 2;
    jobs.back().spelling = WithPipelineOf(seed * 16, old_chip ? 0 : 10);
  }
  for (const Result& result : LlvmCompiler({.path = kLlc}).Compile(jobs)) {
    EXPECT_EQ(result.status, Status::kCompiled) << result.message;
  }
}

TEST_F(Driver, NoDamageToAnObjectCrashesTheReader) {
  const Reproducer source = LlvmCompiler({.path = kLlc}).Reproduce(Fragment("o = c.x;"));
  const std::string object =
      RunChild(FindLlc(kLlc), {"-mcpu=tonga", "-filetype=obj"}, source.text, {60, 600}).output;
  ASSERT_EQ(ReadObject(object).at(0).name, "main");
  size_t refused = 0;
  for (size_t i = 0; i < object.size(); ++i) {
    EXPECT_THROW(ReadObject(object.substr(0, i)), shader::BadInput);
    std::string damaged = object;
    damaged[i] = static_cast<char>(~damaged[i]);
    try {
      ReadObject(damaged);
    } catch (const shader::BadInput&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace wavediff::backend::llvm
