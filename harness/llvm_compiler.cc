// An outside llc as a Compiler.
#include "backend/llvm/llvm_compiler.h"

#include "harness/compiler.h"

namespace wavediff::harness {
namespace {

namespace llvm = backend::llvm;

llvm::Job Translated(const CompileJob& job) {
  return {job.module, job.chip, job.options, job.spelling};
}

Compiled Translated(llvm::Result result) {
  Compiled compiled{.message = std::move(result.message), .line = result.line};
  switch (result.status) {
    case llvm::Status::kCompiled: compiled.program = std::move(result.program); break;
    case llvm::Status::kUnsupported: compiled.failure = oracle::Verdict::kUnsupported; break;
    case llvm::Status::kCrash: compiled.failure = oracle::Verdict::kCompilerCrash; break;
    case llvm::Status::kHang: compiled.failure = oracle::Verdict::kHang; break;
  }
  return compiled;
}

class Llvm final : public Compiler {
 public:
  explicit Llvm(const CompilerChoice& choice)
      : llc_({.path = choice.llc, .arguments = choice.llc_args}) {}

  CompilerKind kind() const override { return CompilerKind::kLlvm; }
  std::string version() const override { return llc_.version(); }
  ChildTime child_time() const override {
    return {llc_.usage().seconds, llc_.usage().starting_seconds};
  }

  std::vector<Compiled> Compile(std::span<const CompileJob> jobs, Watchdog& watchdog) override {
    watchdog.Enter(Phase::kOutsideCompiler);
    std::vector<llvm::Job> batch;
    batch.reserve(jobs.size());
    for (const CompileJob& job : jobs) batch.push_back(Translated(job));
    std::vector<Compiled> results;
    results.reserve(jobs.size());
    for (llvm::Result& result : llc_.Compile(batch))
      results.push_back(Translated(std::move(result)));
    return results;
  }

  std::string PrintIr(const CompileJob& job) override {
    return llc_.Reproduce(Translated(job)).text;
  }

  void AddLines(const CompileJob& job, isa::Program& program, Watchdog& watchdog) override {
    watchdog.Enter(Phase::kOutsideCompiler);
    llc_.AddLines(Translated(job), program);
  }

  std::string SecondOpinion(const CompileJob& job, Watchdog& watchdog) override {
    watchdog.Enter(Phase::kOutsideCompiler);
    const std::optional<std::string> objection = llc_.VerifyMachineCode(Translated(job));
    return objection ? "-verify-machineinstrs objects too: " + *objection
                     : "-verify-machineinstrs does not object";
  }

 private:
  llvm::LlvmCompiler llc_;
};

}  // namespace

uint64_t SpellingInBatch(uint64_t spelling, uint64_t batch) {
  return llvm::WithPipelineOf(spelling, batch);
}

std::unique_ptr<Compiler> MakeLlvmCompiler(const CompilerChoice& choice) {
  return std::make_unique<Llvm>(choice);
}

}  // namespace wavediff::harness
