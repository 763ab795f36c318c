#include "conform/executable.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "conform/outcome.h"
#include "oracle/compare/compare.h"

namespace wavediff::conform {
namespace {

// Scripts loop for longer than generated shaders do.
constexpr uint64_t kMaxReferenceSteps = 20'000'000;

template <typename Work>
void WithScriptLines(const ShaderSource& source, Work work) {
  try {
    work();
  } catch (const base::BadInput& error) {
    // A valid shader that is too large for wavediff is no fault of the script.
    if (std::string_view(error.what()).find("the limit of") != std::string_view::npos) {
      throw base::Unsupported(error.what(), source.line + error.line());
    }
    throw base::BadInput(source.line + error.line(), error.what());
  } catch (const base::Unsupported& lack) {
    throw base::Unsupported(lack.what(), source.line + lack.line());
  }
}

}  // namespace

Executable::Executable(const ShaderSource& source, const Target& target)
    : target_(target), first_line_(source.line), module_(shader::Load(source, &legacy_)) {}

std::vector<std::unique_ptr<Executable>> Executable::BuildAll(const Script& script,
                                                              const Target& target,
                                                              base::Watchdog& watchdog) {
  std::vector<std::unique_ptr<Executable>> executables;
  std::vector<backend::CompileJob> jobs;
  jobs.reserve(script.shaders.size());
  for (const ShaderSource& source : script.shaders) {
    WithScriptLines(source, [&] {
      watchdog.Enter(base::Phase::kFrontend);
      Executable& executable =
          *executables.emplace_back(std::make_unique<Executable>(source, target));
      if (target.chip == nullptr && target.gpu == nullptr)
        executable.reference_.emplace(executable.module_);
    });
    jobs.push_back({.module = &executables.back()->module_,
                    .chip = target.chip,
                    .wave_size = target.wave_size,
                    .options = target.options,
                    .spelling = target.seed});
  }
  if (target.chip == nullptr || jobs.empty()) return executables;
  std::vector<backend::Compiled> compiled = target.compiler->Compile(jobs, watchdog);
  for (size_t i = 0; i < compiled.size(); ++i) executables[i]->Load(std::move(compiled[i]));
  return executables;
}

void Executable::Load(backend::Compiled compiled) {
  if (compiled.status != backend::Status::kCompiled) {
    const uint32_t line = ScriptLine(compiled.line);
    if (check::VerdictOf(compiled) == oracle::Verdict::kUnsupported)
      throw base::Unsupported(compiled.message, line);
    throw Failure(fmt::format("{}: {}", oracle::Name(check::VerdictOf(compiled)), compiled.message),
                  line);
  }
  program_ = std::move(compiled.program);
  machine_ = check::MakeMachine(*program_);
}

int Executable::WaveSize(int required) const {
  if (required == 0 || required == target_.wave_size) return target_.wave_size;
  if (program_) throw base::Unsupported(fmt::format("a subgroup size of {}", required));
  return required;
}

std::vector<raster::ShadedWave> Executable::Run(shader::Inputs& inputs) {
  inputs.memory_order = module_.interface().memory_order;
  if (target_.observe) target_.observe(module_.stage(), inputs);
  return reference_ ? Interpret(inputs) : Emulate(inputs);
}

std::vector<raster::ShadedWave> Executable::Interpret(shader::Inputs& inputs) const {
  const oracle::Expectation expectation = reference_->Run(
      inputs, {.max_steps = kMaxReferenceSteps, .record_events = false, .best_guess = true});
  if (!expectation.inconclusive.empty()) {
    throw Failure("the reference did not finish: " + expectation.inconclusive);
  }
  for (size_t i = 0; i < expectation.buffers.size(); ++i) {
    for (size_t word = 0; word < expectation.buffers[i].size(); ++word) {
      const oracle::ExpectedMemoryWord& final = expectation.buffers[i][word];
      if (final.written) inputs.resources.buffers[i][word] = final.value.bits;
    }
  }
  std::vector<raster::ShadedWave> waves(expectation.waves.size());
  for (size_t i = 0; i < waves.size(); ++i) {
    waves[i].survivors = expectation.waves[i].survivors;
    waves[i].outputs.reserve(expectation.waves[i].outputs.size());
    for (const oracle::ExpectedOutput& output : expectation.waves[i].outputs) {
      raster::ShadedOutput& shaded = waves[i].outputs.emplace_back(output.id, output.written);
      std::ranges::transform(output.values, shaded.values.begin(), &oracle::ExpectedWord::bits);
    }
  }
  return waves;
}

std::vector<raster::ShadedWave> Executable::Emulate(shader::Inputs& inputs) {
  oracle::Observation observation =
      machine_->Run(inputs, {.garbage_seed = target_.seed + runs_++, .record_probes = false});
  if (const std::optional<oracle::Alarm>& alarm = observation.alarm) {
    const uint32_t line = ScriptLine(oracle::LineAt(*program_, alarm->address));
    if (alarm->verdict == oracle::Verdict::kUnsupported) throw base::Unsupported(alarm->text, line);
    throw Failure(fmt::format("{} (suspect: {}): {}", oracle::Name(alarm->verdict),
                              oracle::Name(alarm->suspect), alarm->text),
                  line);
  }
  inputs.resources.buffers = std::move(observation.buffers);
  std::vector<raster::ShadedWave> waves(observation.waves.size());
  for (size_t i = 0; i < waves.size(); ++i) {
    waves[i].survivors = observation.waves[i].survivors;
    waves[i].outputs.reserve(observation.waves[i].outputs.size());
    for (const oracle::ActualOutput& output : observation.waves[i].outputs) {
      waves[i].outputs.emplace_back(output.id, output.written, output.values);
    }
  }
  return waves;
}

}  // namespace wavediff::conform
