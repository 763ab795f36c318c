// The builtin compiler as a Compiler.
#include <tuple>

#include "backend/builtin.h"
#include "harness/compiler.h"
#include "shader/errors.h"

namespace wavediff::harness {
namespace {

bool ShareLowering(const CompileJob& first, const CompileJob& second) {
  const auto all_but_chip = [](const CompileJob& job) {
    const auto& [faults, state, parts, register_limit, verify] = job.options;
    return std::tuple(job.module, faults, state, parts, register_limit, verify);
  };
  return all_but_chip(first) == all_but_chip(second);
}

class Builtin final : public Compiler {
 public:
  CompilerKind kind() const override { return CompilerKind::kBuiltin; }

  std::vector<Compiled> Compile(std::span<const CompileJob> jobs, Watchdog& watchdog) override {
    std::vector<Compiled> results(jobs.size());
    std::optional<backend::BuiltinCompiler> lowered;
    for (size_t i = 0; i < jobs.size(); ++i) {
      watchdog.Enter(Phase::kCompiler);
      if (i > 0 && !ShareLowering(jobs[i - 1], jobs[i])) lowered.reset();
      try {
        if (!lowered) lowered.emplace(*jobs[i].module, jobs[i].options);
        results[i].program = lowered->Compile(*jobs[i].chip);
      } catch (const shader::Unsupported& lack) {
        results[i] = {.message = lack.what(), .line = lack.line()};
      } catch (const std::logic_error& error) {
        results[i] = {.failure = oracle::Verdict::kCompilerCrash, .message = error.what()};
      }
    }
    return results;
  }

  std::string PrintIr(const CompileJob& job) override {
    return backend::BuiltinCompiler(*job.module, job.options).PrintIr(*job.chip);
  }
};

}  // namespace

std::unique_ptr<Compiler> MakeBuiltinCompiler() { return std::make_unique<Builtin>(); }

}  // namespace wavediff::harness
