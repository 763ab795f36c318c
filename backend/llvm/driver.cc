// LLVM as a kind of compiler: what a stored finding may ask of llc.
#include "backend/llvm/driver.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "backend/llvm/experiments.h"
#include "backend/llvm/find_tools.h"
#include "backend/llvm/kernels.h"
#include "backend/llvm/llvm_compiler.h"
#include "backend/llvm/tidy_ir.h"
#include "base/errors.h"

namespace wavediff::backend::llvm {
namespace {

bool SteersCodeGeneration(std::string_view argument) {
  constexpr std::array<std::string_view, 17> kFamilies = {"O",
                                                          "global-isel",
                                                          "fast-isel",
                                                          "amdgpu-",
                                                          "r600-",
                                                          "mattr=",
                                                          "verify-",
                                                          "enable-",
                                                          "disable-",
                                                          "misched",
                                                          "regalloc",
                                                          "sgpr-regalloc",
                                                          "vgpr-regalloc",
                                                          "join-",
                                                          "structurizecfg-",
                                                          "new-reg-bank-select",
                                                          "opt-disable="};
  constexpr std::array<std::string_view, 6> kFileWords = {"file", "path",   "dump",
                                                          "dir",  "output", "interactive"};
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_=,+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!argument.starts_with('-') || !std::ranges::all_of(argument, is_plain)) return false;
  argument.remove_prefix(argument.starts_with("--") ? 2 : 1);
  return std::ranges::any_of(kFamilies,
                             [&](std::string_view start) { return argument.starts_with(start); }) &&
         std::ranges::none_of(kFileWords, [&](std::string_view word) {
           return argument.find(word) != std::string_view::npos;
         });
}

// Two arguments for the same setting contradict each other. Those of -mattr add up.
std::string_view SettingOf(std::string_view argument) {
  argument.remove_prefix(std::min(argument.find_first_not_of('-'), argument.size()));
  if (argument.starts_with("mattr=")) return argument;
  return argument.substr(0, argument.starts_with('O') ? 1 : argument.find('='));
}

class LlvmDriver final : public Driver {
 public:
  LlvmDriver() : Driver("llvm", "llc", {.has_spellings = true, .argument_option = "--llc-arg"}) {}

  std::unique_ptr<Compiler> Start(const CompilerChoice& choice) const override {
    return std::make_unique<LlvmCompiler>(choice);
  }

  std::shared_ptr<KernelCompiler> StartForKernels(const CompilerChoice& choice) const override {
    return MakeKernelCompiler(choice);
  }

  bool CanHave(Fault fault) const override { return fault == Fault::kPrologNoWqm; }

  // The R600 target selects no fetch but the plain sample, and crashes on a variable index.
  shader::Features FeaturesOn(const isa::Chip& chip) const override {
    if (chip.family == isa::Family::kGcn) return {};
    return {.descriptor_arrays = false,
            .demote = false,
            .derivatives = false,
            .fine_derivatives = false,
            .interpolation_at_offset = false,
            .sample_variants = false,
            .gather = false,
            .dynamic_local_indexing = false};
  }

  CompilerChoice AsFound(CompilerChoice given, std::string_view version,
                         const std::vector<std::string>& stored) const override {
    if (given.path.empty()) given.path = FindLlcOfVersion(version);
    std::vector<std::string> arguments;
    for (const std::string& argument : stored) {
      if (std::ranges::count(given.arguments, SettingOf(argument), SettingOf) != 0) continue;
      if (!IsPortable(argument)) {
        throw base::BadInput(
            0, fmt::format("'{}' is not an option that a file may give to llc; if you trust it, "
                           "pass it with --llc-arg",
                           argument));
      }
      arguments.push_back(argument);
    }
    given.arguments.insert(given.arguments.begin(), arguments.begin(), arguments.end());
    return given;
  }

  bool IsPortable(std::string_view argument) const override {
    return SteersCodeGeneration(argument);
  }

  std::span<const Experiment> Experiments() const override { return AllExperiments(); }
  Duties DutiesOn(const isa::Chip& chip) const override {
    if (chip.family != isa::Family::kGcn) return {};
    return {"si-wqm", "si-insert-waitcnts", "post-RA-hazard-rec", ""};
  }
  std::string WithoutUnusedInputs(std::string_view ir) const override {
    return WithoutUnusedArguments(ir);
  }
};

}  // namespace

const Driver& TheDriver() {
  static const LlvmDriver driver;
  return driver;
}

}  // namespace wavediff::backend::llvm
