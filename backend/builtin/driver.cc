#include "backend/builtin/driver.h"

#include <algorithm>
#include <tuple>

#include "backend/builtin/builtin.h"
#include "backend/elf/object_file.h"
#include "base/errors.h"
#include "base/text.h"
#include "base/version.h"

namespace wavediff::backend {
namespace {

bool ShareLowering(const CompileJob& first, const CompileJob& second) {
  const auto all_but_chip = [](const CompileJob& job) {
    const auto& [faults, state, parts, register_limit, verify, skipped, dumps] = job.options;
    return std::tuple(job.module, faults, state, parts, register_limit, verify, skipped, dumps);
  };
  return all_but_chip(first) == all_but_chip(second) && first.tweaks == second.tweaks;
}

// As OptionalPass.
constexpr Experiment kExperiments[] = {{"no-simplification", "simplification"},
                                       {"no-value-numbering", "value-numbering"},
                                       {"no-if-conversion", "if-conversion"},
                                       {"no-sinking", "sinking"},
                                       {"no-load-hoisting", "load-hoisting"},
                                       {"no-exec-and-removal", "exec-and-removal"},
                                       {"no-peephole", "peephole"},
                                       {"no-result-forwarding", "result-forwarding"}};

Options OptionsOf(const CompileJob& job) {
  Options options = job.options;
  for (uint32_t i = 0; i < std::size(kExperiments); ++i) {
    if (i >= job.tweaks.pass_limit.value_or(UINT32_MAX) ||
        std::ranges::count(job.tweaks.experiments, kExperiments[i].name) != 0)
      options.skipped.Add(static_cast<OptionalPass>(i));
  }
  return options;
}

class Builtin final : public Compiler {
 public:
  std::string version() const override { return base::kVersion; }

  bool Knows(const isa::Chip& chip) override { return !chip.is_compute_only; }

  std::vector<Compiled> Compile(std::span<const CompileJob> jobs,
                                base::Watchdog& watchdog) override {
    std::vector<Compiled> results(jobs.size());
    std::optional<BuiltinCompiler> lowered;
    for (size_t i = 0; i < jobs.size(); ++i) {
      watchdog.Enter(base::Phase::kCompiler);
      if (i > 0 && !ShareLowering(jobs[i - 1], jobs[i])) lowered.reset();
      try {
        if (!lowered) lowered.emplace(*jobs[i].module, OptionsOf(jobs[i]));
        results[i].program = lowered->Compile(jobs[i].target());
        if (jobs[i].tweaks.edited_form == EditedForm::kObject)
          elf::ReplaceCode(jobs[i].tweaks.edited, results[i].program);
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

  std::vector<std::string> OptionalPasses(const CompileJob& /*job*/) override {
    std::vector<std::string> passes(std::size(kExperiments));
    std::ranges::transform(kExperiments, passes.begin(), &Experiment::pass);
    return passes;
  }

  std::vector<std::vector<PassDump>> Dumps(const CompileJob& job) override {
    std::vector<std::vector<PassDump>> dumps;
    Options options = job.options;
    options.dumps = &dumps;
    BuiltinCompiler(*job.module, options).Compile(job.target());
    std::ranges::reverse(dumps);
    return dumps;
  }

  // The verifiers' messages begin "after PASS: ".
  std::string PassOfCrash(const CompileJob& /*job*/, std::string_view message) override {
    constexpr std::string_view kLead = "after ";
    const size_t start = message.find(kLead);
    if (start == message.npos) return {};
    message.remove_prefix(start + kLead.size());
    std::string pass = base::Lowered(message.substr(0, message.find_first_of(":,\n")));
    std::ranges::replace(pass, ' ', '-');
    return pass;
  }
};

class LinkedIn final : public Driver {
 public:
  LinkedIn() : Driver("builtin", "", {.is_linked_in = true}) {}

  std::unique_ptr<Compiler> Start(const CompilerChoice& /*choice*/) const override {
    return std::make_unique<Builtin>();
  }
  bool CanHave(Fault /*fault*/) const override { return true; }

  std::span<const Experiment> Experiments() const override { return kExperiments; }
  Duties DutiesOn(const isa::Chip& chip) const override {
    if (chip.family == isa::Family::kR600) return {.whole_quad_mode = "helper-lane-marking"};
    return {"whole-quad-mode", "wait-insertion", "wait-state-insertion", "uniformity-analysis"};
  }
};

}  // namespace

const Driver& BuiltinDriver() {
  static const LinkedIn driver;
  return driver;
}

}  // namespace wavediff::backend
