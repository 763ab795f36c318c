#include "tests/backend/llvm/r600/survey.h"

#include "check/check.h"
#include "fuzz/campaign/target_features.h"
#include "fuzz/generator/generator.h"
#include "isa/r600/code.h"
#include "oracle/reference/reference.h"
#include "shader/case/make_inputs.h"

namespace wavediff::backend::llvm::r600 {
namespace {

namespace hw = isa::r600;

void ReadCode(const isa::Program& program, Outcome& outcome) {
  const hw::Decoded decoded = hw::Decode(program.code, *program.chip);
  if (decoded.error) return;
  outcome.decodes = true;
  outcome.encodes_to_same_bytes = hw::Encode(decoded.code, *program.chip) == program.code;
  for (const hw::Step& step : decoded.code) {
    outcome.opcodes.insert(hw::Name(step.cf.op));
    for (const hw::FetchInstruction& fetch : step.fetches)
      outcome.opcodes.insert(hw::Name(fetch.op));
    for (const hw::Bundle& bundle : step.bundles) {
      for (const hw::AluInstruction& alu : bundle.Instructions()) {
        outcome.opcodes.insert(hw::Name(alu.op));
      }
    }
  }
}

oracle::Judgement Judge(const shader::Module& module, const isa::Program& program, uint64_t seed) {
  const shader::Inputs inputs = shader::MakeInputs(module, {}, shader::SetsFromSeed(seed).front());
  const oracle::Expectation expected = oracle::Reference(module).Run(inputs);
  return oracle::Compare({module, program, inputs, expected, [](isa::ByteOffset) { return "..."; }},
                         *check::MakeMachine(program), {.garbage_seed = seed});
}

}  // namespace

std::vector<Source> GenerateSources(const isa::Chip& chip, uint64_t first_seed, int count,
                                    int size_percent) {
  const fuzz::Features features = fuzz::FeaturesOf(DriverNamed("llvm"), chip);
  std::vector<Source> sources;
  sources.reserve(count);
  for (uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
    const shader::Stage stage = seed % 4 == 3 ? shader::Stage::kVertex : shader::Stage::kFragment;
    sources.push_back({fuzz::GenerateShader(seed, {stage, features, size_percent}), stage, seed});
  }
  return sources;
}

std::vector<Outcome> Survey(check::Compiler& llc, const isa::Chip& chip,
                            std::span<const Source> sources) {
  std::vector<shader::Module> modules;
  std::vector<check::CompileJob> jobs;
  modules.reserve(sources.size());
  jobs.reserve(sources.size());
  for (const Source& source : sources) {
    modules.push_back(shader::Load({.bytes = source.text, .stage = source.stage}));
    // The low bits of a spelling choose llc's options, which a batch must share.
    jobs.push_back({.module = &modules.back(), .chip = &chip, .spelling = source.seed << 4});
  }
  base::Watchdog no_limits;
  const std::vector<Compiled> compiled = llc.Compile(jobs, no_limits);
  std::vector<Outcome> outcomes(sources.size());
  for (size_t i = 0; i < sources.size(); ++i) {
    if (compiled[i].status == Status::kCompiled) {
      ReadCode(compiled[i].program, outcomes[i]);
      outcomes[i].judgement = Judge(modules[i], compiled[i].program, sources[i].seed);
    } else {
      outcomes[i].judgement = {.verdict = check::VerdictOf(compiled[i]),
                               .detail = compiled[i].message};
    }
  }
  return outcomes;
}

}  // namespace wavediff::backend::llvm::r600
