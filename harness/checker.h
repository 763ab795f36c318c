// Checks cases with any compiler, marks the findings that are known, and survives what kills a
// worker.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "harness/check.h"
#include "harness/known.h"
#include "harness/process/worker.h"

namespace wavediff::harness {

struct Task {
  CompilerChoice compiler;
  CheckRequest request;
  void Fields(auto& visit) { visit(compiler, request); }
};

// Works in the calling process.
class Checker {
 public:
  explicit Checker(std::vector<KnownFinding> known = {}) : known_(std::move(known)) {}

  // Made on first use; throws as MakeCompiler does.
  Compiler& CompilerFor(const CompilerChoice& choice);

  std::vector<CaseReport> Check(const CompilerChoice& choice,
                                std::span<const CheckRequest> requests, Watchdog& watchdog);
  CaseReport Check(const Task& task, Watchdog& watchdog);

 private:
  const KnownFinding* EntryFor(const Task& task, const ChipResult& result, Watchdog& watchdog);
  bool Covers(const KnownFinding& known, Task task, const ChipResult& result, Watchdog& watchdog);

  std::vector<KnownFinding> known_;
  std::vector<std::pair<CompilerChoice, std::unique_ptr<Compiler>>> compilers_;
};

// A death in glslang is bad input.
Refusal RefusalAfter(const Death& death);

// A death in the compiler is a finding. One in the oracle is `unsupported`, since the fault is then
// wavediff's own.
oracle::Judgement JudgeDeath(const Death& death);

// Works in worker processes.
class IsolatedChecker {
 public:
  explicit IsolatedChecker(Checker& checker);

  CaseReport Check(const Task& task);

  // Calls `done` for each of `count` tasks, in order. `task` is called in the workers and may throw
  // BadInput, which becomes the report's refusal.
  void CheckAll(size_t count, int jobs, const std::function<Task(size_t)>& task,
                const std::function<void(size_t, const CaseReport&)>& done);

 private:
  CaseReport AfterDeath(const Task& task, const Death& death);

  Checker& checker_;
  Worker worker_;
};

}  // namespace wavediff::harness
