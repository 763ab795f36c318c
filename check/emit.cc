#include "check/emit.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/message.h"
#include "base/text.h"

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
