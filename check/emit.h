// A case's code, or a stage on the way to it, made in a worker.
#pragma once

#include <optional>
#include <string>

#include "check/checker.h"

namespace wavediff::check {

enum class Form : uint8_t { kAssembly, kIr, kBinary };

struct Emitted {
  std::string bytes;
  std::optional<Refusal> refusal;
  std::optional<oracle::Judgement> failure;  // Unsupported, or a crash or hang of the compiler.
  void Fields(auto& visit) { visit(bytes, refusal, failure); }
};

// For the first chip of the task. The IR is that of the task's compiler.
Emitted Emit(Checker& checker, const Task& task, Form form);

}  // namespace wavediff::check
