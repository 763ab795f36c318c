#include "conform/export/amber_export.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/message.h"
#include "base/text.h"
#include "conform/export/draft.h"
#include "conform/runner.h"
#include "shader/case/make_inputs.h"

namespace wavediff::conform {
namespace {

constexpr uint64_t kOtherSeeds = 2;
constexpr uint64_t kOtherMixedSets = 7;

// One choice of inputs.
struct Variant {
  shader::InputSet set;
  std::optional<shader::LaneMask> live;
};

// A GPU packs quads into a wave without gaps. Live lanes keep their numbers if there are none.
shader::LaneMask WithoutGaps(shader::LaneMask live) {
  shader::LaneMask filled = live;
  for (int quad = 0; (live & ~shader::LaneMask::FirstN(quad * shader::kQuadSize)).Any(); ++quad) {
    if ((live & shader::LaneMask::Quad(quad)).None()) filled |= shader::LaneMask::Quad(quad);
  }
  return filled;
}

// The case's own come first.
std::vector<Variant> VariantsOf(const shader::InputRecipe& inputs) {
  std::vector<Variant> variants;
  const auto add = [&](std::span<const shader::InputSet> sets,
                       std::optional<shader::LaneMask> live) {
    for (const shader::InputSet set : sets) variants.push_back({set, live});
  };
  std::vector<shader::InputSet> others;
  for (uint64_t seed = 1; seed <= kOtherSeeds; ++seed)
    std::ranges::copy(shader::SetsFromSeed(seed), std::back_inserter(others));
  for (uint64_t seed = 0; seed < kOtherMixedSets; ++seed)
    others.push_back({shader::Pattern::kMixed, seed});
  add(inputs.sets, inputs.live);
  if (inputs.live) {
    if (WithoutGaps(*inputs.live) != *inputs.live) add(inputs.sets, WithoutGaps(*inputs.live));
    add(inputs.sets, std::nullopt);
  }
  add(others, std::nullopt);
  return variants;
}

struct Trial {
  std::string script;
  backend::Options options;
  void Fields(auto& visit) { visit(script, options); }
};

class Exporter {
 public:
  Exporter(check::Checker& checker, const check::Task& task)
      : task_(task),
        header_(check::ResolveHeader(task.request)),
        compiler_(checker.CompilerFor(task.compiler)),
        writer_([this](std::string_view variant, base::Watchdog& watchdog) {
          return base::Pack(TryToWrite(base::Unpack<Variant>(variant), watchdog));
        }),
        runner_([this](std::string_view trial, base::Watchdog& watchdog) {
          return base::Pack(Run(base::Unpack<Trial>(trial), watchdog));
        }) {}

  AmberExport Export() {
    const std::vector<Variant> variants = VariantsOf(header_.inputs);
    std::optional<AmberExport> fallback;
    for (size_t i = 0; i < variants.size(); ++i) {
      AmberExport attempt = WriteInWorker(variants[i]);
      if (attempt.script.empty() && !fallback) return attempt;
      if (!attempt.script.empty() && Fails(attempt.script)) {
        attempt.shows_finding = true;
        if (i >= header_.inputs.sets.size())
          attempt.notes.emplace_back(
              "the inputs are not the case's own, which did not show the finding in this form");
        return Finished(std::move(attempt));
      }
      if (!fallback) fallback = std::move(attempt);
    }
    fallback->notes.push_back(
        fmt::format("the script does not show a finding: it does not fail on {}", Chip().name));
    return Finished(std::move(*fallback));
  }

 private:
  const isa::Chip& Chip() const { return *task_.request.chips.front(); }

  AmberExport TryToWrite(const Variant& variant, base::Watchdog& watchdog) const {
    shader::CaseHeader header = header_;
    header.inputs.live = variant.live;
    try {
      Written written = WriteScript(
          {task_.request.text, header, variant.set, task_.request.Targets().front().wave_size},
          watchdog);
      return {.script = std::move(written.script), .notes = std::move(written.notes)};
    } catch (const base::BadInput& error) {
      return {.refusal = check::Refusal{error.line(), error.what()}};
    } catch (const base::Unsupported& lack) {
      return {.notes = {lack.what()}};
    }
  }

  Outcome Run(const Trial& trial, base::Watchdog& watchdog) const {
    const Target target = {.chip = &Chip(),
                           .wave_size = task_.request.Targets().front().wave_size,
                           .compiler = &compiler_,
                           .options = trial.options,
                           .seed = header_.spelling.value_or(0)};
    return RunScript({.bytes = "#!amber\n" + trial.script, .target = target}, watchdog);
  }

  AmberExport WriteInWorker(const Variant& variant) {
    const base::Reply reply = writer_.Call(base::Pack(variant));
    const auto* death = std::get_if<base::Death>(&reply);
    if (death == nullptr) return base::Unpack<AmberExport>(std::get<std::string>(reply));
    if (death->phase == base::Phase::kFrontend) return {.refusal = check::RefusalAfter(*death)};
    return {.notes = {Describe(*death)}};
  }

  // Drops the case's options for the compiler if the script fails without them.
  bool Fails(const std::string& script) {
    if ((options_.parts || options_.register_limit != 0) &&
        Fails(script, {.faults = options_.faults, .verify = true})) {
      options_.parts = false;
      options_.register_limit = 0;
      return true;
    }
    return Fails(script, options_);
  }

  bool Fails(const std::string& script, const backend::Options& options) {
    const base::Reply reply = runner_.Call(base::Pack(Trial{script, options}));
    if (const auto* death = std::get_if<base::Death>(&reply))
      return death->phase == base::Phase::kCompiler;
    return base::Unpack<Outcome>(std::get<std::string>(reply)).result == Result::kFail;
  }

  // What a script cannot hold must go on the command line.
  std::string Options() const {
    std::string options = fmt::format("--chip {}", Chip().name);
    if (Chip().wave_sizes.size() > 1)
      options += fmt::format(" --wave {}", task_.request.Targets().front().wave_size);
    const backend::Driver& driver = DriverOf(task_.compiler);
    if (driver.traits.has_spellings)
      options += fmt::format(" --compiler {} --seed {}", driver.name, header_.spelling.value_or(0));
    for (const std::string& argument : task_.compiler.arguments)
      options +=
          " " + base::ShellWords({fmt::format("{}={}", driver.traits.argument_option, argument)});
    for (const backend::FaultInfo& info : backend::AllFaults()) {
      if (task_.request.faults.Has(info.fault)) options += fmt::format(" --fault {}", info.name);
    }
    if (options_.parts) options += " --parts";
    if (options_.register_limit != 0)
      options += fmt::format(" --register-limit {}", options_.register_limit);
    return options;
  }

  AmberExport Finished(AmberExport result) const {
    std::string top =
        "#!amber\n# Exported by wavediff. It expects only what its reference interpreter "
        "defines.\n"
        "# Beyond core Vulkan, it assumes maximal reconvergence, derivatives in quad-uniform "
        "flow,\n"
        "# a coarse dFdx, 32-bit mediump, no reassociation, and rounding to nearest under "
        "precise.\n";
    if (result.shows_finding)
      top += fmt::format("# It fails under: wavediff conform FILE {}\n", Options());
    for (const std::string& note : result.notes) top += fmt::format("# Note: {}.\n", note);
    result.script.insert(0, top + "\n");
    return result;
  }

  const check::Task& task_;
  const shader::CaseHeader header_;
  check::Compiler& compiler_;
  backend::Options options_ = {.faults = task_.request.faults,
                               .parts = header_.parts,
                               .register_limit = header_.register_limit,
                               .verify = true};
  base::Worker writer_;
  base::Worker runner_;
};

}  // namespace

AmberExport ExportAmber(check::Checker& checker, const check::Task& task) {
  return Exporter(checker, task).Export();
}

}  // namespace wavediff::conform
