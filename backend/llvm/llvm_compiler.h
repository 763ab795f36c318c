// An outside llc as the compiler under test.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/common/options.h"
#include "isa/program.h"

namespace wavediff::shader {
class Module;
}

namespace wavediff::backend::llvm {

struct LlcOptions {
  std::string path;  // A path, or a name on PATH. Empty: the newest llc on PATH.
  // Added to each run. An -O level here replaces the one that a spelling chooses.
  std::vector<std::string> arguments;
  double time_limit = 30;  // Seconds of processor time for one shader.
};

struct Job {
  const shader::Module* module = nullptr;
  const isa::Chip* chip = nullptr;
  Options options;  // Of the faults, only kPrologNoWqm applies.
  // Chooses among the legal ways to write the IR. Its low four bits choose the pipeline: the -O
  // level, and whether `opt` runs first. 0 is the plainest spelling, straight to llc -O2.
  uint64_t spelling = 0;
};

// Jobs share a run of llc if they have the same chip and the same pipeline, so a campaign gives
// every job of a batch the pipeline of one seed. Starting llc costs about as much as two shaders.
constexpr uint64_t WithPipelineOf(uint64_t spelling, uint64_t batch_seed) {
  return (spelling & ~uint64_t{15}) | (batch_seed & 15);
}

enum class Status : uint8_t { kCompiled, kUnsupported, kCrash, kHang };

struct Result {
  Status status = Status::kCompiled;
  isa::Program program;  // With no probes, and no lines until AddLines.
  std::string message;   // The missing feature, or llc's own words.
  uint32_t line = 0;     // Of the missing feature, if known.
};

struct Reproducer {
  // A whole module, as llc gets it (so after `opt`), under a comment with the command.
  std::string text;
  std::vector<std::string> arguments;  // For llc, without the input, -o and -filetype.
};

// Totals over the child processes so far.
struct ChildUsage {
  uint64_t runs = 0;
  double seconds = 0;           // Of processor time.
  double starting_seconds = 0;  // The part of that which as many runs on a trivial shader take.
};

// Every member throws shader::BadInput if llc cannot be run or writes something other than an
// AMDGPU object.
class LlvmCompiler {
 public:
  // Finds llc and tries it on a trivial shader, which takes about 0.2 s.
  explicit LlvmCompiler(LlcOptions options);

  const std::string& path() const { return options_.path; }
  // Such as "22.1.0", or "unknown".
  const std::string& version() const { return version_; }
  const ChildUsage& usage() const { return usage_; }

  // A result for each job. A crash or a hang is only ever that of one shader, run alone.
  std::vector<Result> Compile(std::span<const Job> jobs);

  // The rest run llc or opt on one shader, and are meant for findings. They throw
  // shader::Unsupported for a job that Compile calls unsupported.

  // Fills in program.lines, if llc gives the same code with line information as without.
  void AddLines(const Job& job, isa::Program& program);
  // What -verify-machineinstrs objects to, if anything.
  std::optional<std::string> VerifyMachineCode(const Job& job);
  Reproducer Reproduce(const Job& job);

 private:
  class Batch;

  LlcOptions options_;
  std::string opt_path_;  // Empty if llc has no opt beside it; pipelines then go without.
  std::string version_;
  int major_version_ = 0;
  double starting_seconds_ = 0;
  double slowest_seconds_per_byte_ = 0;  // Of the batches that compiled.
  ChildUsage usage_;
};

}  // namespace wavediff::backend::llvm
