#include "check/emit.h"

#include <fmt/format.h>

#include <map>

#include "base/errors.h"
#include "base/message.h"
#include "base/random.h"
#include "base/text.h"
#include "check/inputs.h"

namespace wavediff::check {
namespace {

// Everything but the instructions is a comment, so that an assembler takes the text as it is.
std::string AssemblyText(const isa::Program& program) {
  std::string text;
  uint32_t last_line = 0;
  for (const isa::AssemblyLine& line : Disassemble(program)) {
    const std::string_view trimmed = base::Trim(line.text);
    if (trimmed.ends_with(':') || trimmed.starts_with(';')) {
      text += line.text + "\n";
      continue;
    }
    text += fmt::format("  {:63} ; {:#06x}", line.text, isa::Bytes(line.address));
    const uint32_t source_line = oracle::LineAt(program, line.address);
    if (source_line != 0 && std::exchange(last_line, source_line) != source_line)
      text += fmt::format(" line {}", source_line);
    text += "\n";
  }
  return text;
}

std::string NameOf(oracle::OutputId id) {
  const char channel = "xyzw"[id.component];
  switch (id.kind) {
    case oracle::OutputKind::kLocation: return fmt::format("{}.{}", id.location, channel);
    case oracle::OutputKind::kPosition: return fmt::format("position.{}", channel);
    case oracle::OutputKind::kDistance:
      return fmt::format("distance.{}", 4 * id.location + id.component);
    case oracle::OutputKind::kDepth: return "depth";
    case oracle::OutputKind::kPointSize: return "point_size";
    case oracle::OutputKind::kSampleMask: return "sample_mask";
  }
  return {};
}

std::vector<NamedWords> OutputsOf(const oracle::Observation& seen, const shader::Inputs& inputs) {
  std::map<oracle::OutputId, std::vector<std::optional<uint32_t>>> all;
  size_t invocations = 0;
  for (size_t n = 0; n < seen.waves.size() && !seen.waves[n].outputs.empty(); ++n) {
    const oracle::ActualWave& wave = seen.waves[n];
    for (const int lane : inputs.vertex_waves.empty() ? inputs.fragment_waves[n].live
                                                      : inputs.vertex_waves[n].live) {
      ++invocations;
      for (const oracle::ActualOutput& output : wave.outputs) {
        all[output.id].resize(invocations);
        if ((output.written & wave.survivors).Has(lane))
          all[output.id].back() = output.values[lane];
      }
    }
  }
  std::vector<NamedWords> outputs;
  for (auto& [id, words] : all) {
    words.resize(invocations);
    outputs.push_back({NameOf(id), std::move(words)});
  }
  return outputs;
}

// On the case's first set of inputs. The reference only says how long the buffers must be.
Emitted RunOnce(const shader::Module& module, const shader::CaseHeader& header,
                const isa::Program& program, base::Watchdog& watchdog) {
  const shader::InputSet set = header.inputs.sets.front();
  watchdog.Enter(base::Phase::kReference);
  const shader::Inputs inputs = RunReference(module, oracle::Reference(module), header, set,
                                             program.wave_size, {.record_events = false})
                                    .inputs;
  watchdog.Enter(base::Phase::kMachine);
  const oracle::Observation seen =
      MakeMachine(program)->Run(inputs, {.garbage_seed = base::DeriveSeed(set.seed, 0)});
  Emitted emitted = {.outputs = OutputsOf(seen, inputs)};
  if (seen.alarm) emitted.failure = JudgementOf(*seen.alarm, program);
  for (const shader::BufferBinding& bound : inputs.resources.buffer_bindings) {
    const auto [space, binding, element] = bound.binding;
    const auto first = seen.buffers[bound.buffer].begin() + bound.first_word;
    std::string name =
        space == shader::kAddressedSet ? "referenced" : fmt::format("{}.{}", space, binding);
    if (element != 0) name += fmt::format(".{}", element);
    emitted.buffers.push_back({std::move(name), {first, first + bound.word_count}});
  }
  return emitted;
}

Emitted EmitHere(Checker& checker, const Task& task, Form form, base::Watchdog& watchdog) {
  try {
    const shader::CaseHeader header = ResolveHeader(task.request);
    watchdog.Enter(base::Phase::kFrontend);
    const shader::Module module = Load(SourceOf(task.request, header));
    const CompileJob job = JobFor(task.request, header, module, task.request.Targets().front());
    watchdog.Enter(DriverOf(task.compiler).phase());
    Compiler& compiler = checker.CompilerFor(task.compiler);
    if (form == Form::kIr) return {.bytes = compiler.PrintIr(job)};

    const backend::Compiled compiled = std::move(compiler.Compile({&job, 1}, watchdog).front());
    if (compiled.status != backend::Status::kCompiled) {
      return {.failure = oracle::Judgement{.verdict = VerdictOf(compiled),
                                           .line = compiled.line,
                                           .detail = compiled.message}};
    }
    if (form == Form::kRun) return RunOnce(module, header, compiled.program, watchdog);
    if (form == Form::kAssembly) return {.bytes = AssemblyText(compiled.program)};
    const std::vector<uint32_t>& code = compiled.program.code;
    return {.bytes = std::string(reinterpret_cast<const char*>(code.data()),
                                 code.size() * sizeof(uint32_t))};
  } catch (const base::BadInput& error) {
    return {.refusal = Refusal{.line = error.line(), .cause = error.what()}};
  } catch (const base::Unsupported& lack) {
    return {.failure = oracle::Judgement{.verdict = oracle::Verdict::kUnsupported,
                                         .line = lack.line(),
                                         .detail = lack.what()}};
  }
}

}  // namespace

oracle::Judgement JudgementOf(const oracle::Alarm& alarm, const isa::Program& program) {
  return {.verdict = alarm.verdict,
          .suspect = alarm.suspect,
          .rule = alarm.rule,
          .line = oracle::LineAt(program, alarm.address),
          .detail = alarm.text};
}

Emitted Emit(Checker& checker, const Task& task, Form form) {
  checker.CompilerFor(task.compiler);
  const base::Reply reply =
      base::Worker([&](std::string_view /*request*/, base::Watchdog& watchdog) {
        return base::Pack(EmitHere(checker, task, form, watchdog));
      }).Call("");
  const auto* death = std::get_if<base::Death>(&reply);
  if (death == nullptr) return base::Unpack<Emitted>(std::get<std::string>(reply));
  if (death->phase == base::Phase::kFrontend) return {.refusal = RefusalAfter(*death)};
  return {.failure = JudgeDeath(*death)};
}

}  // namespace wavediff::check
