// Checks cases with any compiler, marks the findings that are known, and survives what kills a
// worker.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/worker.h"
#include "check/check.h"
#include "check/known.h"
#include "check/selection.h"

namespace wavediff::check {

struct Task {
  CompilerChoice compiler;
  CheckRequest request;
  void Fields(auto& visit) { visit(compiler, request); }
};

// `task` on the chip and the pipeline that gave `result`.
Task Narrowed(Task task, const ChipResult& result);

// Works in the calling process.
class Checker {
 public:
  explicit Checker(std::vector<KnownFinding> known = {}) : known_(std::move(known)) {}

  // Made on first use; throws as MakeCompiler does.
  Compiler& CompilerFor(const CompilerChoice& choice);

  // Null if the choice has none.
  Compiler* BaseFor(const CompilerChoice& choice);

  // Those that the compiler and its base know. Warns of the others, and of what else the builds
  // cannot do. Throws BadInput if none is left.
  Chips ChipsKnownTo(const CompilerChoice& choice, Chips chips,
                     const std::function<void(const std::string&)>& warn);

  std::vector<CaseReport> Check(const CompilerChoice& choice,
                                std::span<const CheckRequest> requests, base::Watchdog& watchdog);
  // Only this one takes kAllPipelines.
  CaseReport Check(const Task& task, base::Watchdog& watchdog);

  // Names the compiler in each result.
  void Sign(const CompilerChoice& choice, CaseReport& report);

 private:
  enum class Entries : uint8_t { kAll, kWithProof, kWithoutProof };

  CaseReport CheckEveryPipeline(const Task& task, base::Watchdog& watchdog);
  const KnownFinding* OneOfSeveral(const Task& task, const ChipResult& result,
                                   const std::function<Investigation&()>& finding,
                                   base::Watchdog& watchdog);
  bool IsLikeACommonBug(const Task& task, ChipResult& result,
                        const std::function<Investigation&()>& finding);
  void Recognise(const Task& task, ChipResult& result, Entries entries, base::Watchdog& watchdog);
  // What the entry's own case gives, if the compiler still has its bug.
  const std::optional<ChipResult>& OwnFailure(const KnownFinding& known, const Task& task,
                                              base::Watchdog& watchdog);

  std::vector<KnownFinding> known_;
  // By the entry's case, and the build and faults that it was run with.
  std::map<std::string, std::optional<ChipResult>> own_failures_;
  std::map<std::string, int> probable_counts_;  // Of unexplained failures, by the entry's name.
  std::vector<std::pair<CompilerChoice, std::unique_ptr<Compiler>>> compilers_;
};

// A death in glslang is bad input.
Refusal RefusalAfter(const base::Death& death);

// A death in the compiler is a finding. Any other is an error of wavediff's own.
oracle::Judgement JudgeDeath(const base::Death& death);

// Works in worker processes.
class IsolatedChecker {
 public:
  // Its members throw GaveUp once `patience` runs out.
  explicit IsolatedChecker(Checker& checker, const base::Patience& patience = {});

  CaseReport Check(const Task& task);
  // As one batch. Nothing if the worker dies over it.
  std::vector<CaseReport> CheckTogether(const CompilerChoice& choice,
                                        std::vector<CheckRequest> requests);

  // Calls `done` for each of `count` tasks, in order. `task` is called in the workers and may throw
  // BadInput, which becomes the report's refusal.
  void CheckAll(size_t count, int jobs, const std::function<Task(size_t)>& task,
                const std::function<void(size_t, const CaseReport&)>& done);

 private:
  CaseReport AfterDeath(const Task& task, const base::Death& death);

  Checker& checker_;
  base::Patience patience_;
  base::Worker worker_;
};

}  // namespace wavediff::check
