// A case's code, a stage on the way to it, or what it writes when it runs; made in a worker.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/checker.h"

namespace wavediff::check {

enum class Form : uint8_t { kAssembly, kIr, kBinary, kRun };

// A word for each invocation, or for each place in a buffer.
struct NamedWords {
  std::string name;
  std::vector<std::optional<uint32_t>> words;
  void Fields(auto& visit) { visit(name, words); }
};

struct Emitted {
  std::string bytes;
  std::optional<Refusal> refusal;
  // Unsupported, a crash or hang of the compiler, or a rule of the chip that the run broke.
  std::optional<oracle::Judgement> failure;
  std::vector<NamedWords> outputs;
  std::vector<NamedWords> buffers;
  void Fields(auto& visit) { visit(bytes, refusal, failure, outputs, buffers); }
};

oracle::Judgement JudgementOf(const oracle::Alarm& alarm, const isa::Program& program);

// For the first chip of the task. The IR is that of the task's compiler.
Emitted Emit(Checker& checker, const Task& task, Form form);

}  // namespace wavediff::check
