#include "backend/builtin/driver.h"

#include <tuple>

#include "backend/builtin/builtin.h"
#include "base/errors.h"
#include "base/version.h"

namespace wavediff::backend {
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
  std::string version() const override { return base::kVersion; }

  std::vector<Compiled> Compile(std::span<const CompileJob> jobs,
                                base::Watchdog& watchdog) override {
    std::vector<Compiled> results(jobs.size());
    std::optional<BuiltinCompiler> lowered;
    for (size_t i = 0; i < jobs.size(); ++i) {
      watchdog.Enter(base::Phase::kCompiler);
      if (i > 0 && !ShareLowering(jobs[i - 1], jobs[i])) lowered.reset();
      try {
        if (!lowered) lowered.emplace(*jobs[i].module, jobs[i].options);
        results[i].program = lowered->Compile(jobs[i].target());
      } catch (const base::Unsupported& lack) {
        results[i] = {.status = Status::kUnsupported, .message = lack.what(), .line = lack.line()};
      } catch (const std::logic_error& error) {
        results[i] = {.status = Status::kCrash, .message = error.what()};
      }
    }
    return results;
  }

  std::string PrintIr(const CompileJob& job) override {
    return BuiltinCompiler(*job.module, job.options).PrintIr(job.target());
  }
};

class LinkedIn final : public Driver {
 public:
  LinkedIn() : Driver("builtin", "", {.is_linked_in = true}) {}

  std::unique_ptr<Compiler> Start(const CompilerChoice& /*choice*/) const override {
    return std::make_unique<Builtin>();
  }
  bool CanHave(Fault /*fault*/) const override { return true; }
};

}  // namespace

const Driver& BuiltinDriver() {
  static const LinkedIn driver;
  return driver;
}

}  // namespace wavediff::backend
