// An outside llc as the compiler under test.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "backend/compiler.h"
#include "backend/elf/object_file.h"
#include "backend/llvm/emit/dialect.h"
#include "backend/llvm/emit/spelling.h"
#include "base/program.h"

namespace wavediff::backend::llvm {

// An -O level among the choice's arguments replaces that of a job's pipeline.
class LlvmCompiler final : public Compiler {
 public:
  // Finds llc and tries it on a trivial shader. `time_limit` is in seconds for one shader.
  explicit LlvmCompiler(CompilerChoice choice, double time_limit = 30);

  // Such as "22.1.0", or "unknown".
  std::string version() const override { return version_; }
  std::string BuildDigest() override;
  std::vector<std::string> Shortcomings() const override;
  bool Knows(const isa::Chip& chip) override;

  std::vector<std::string> Pipelines(const isa::Chip& chip) const override;
  std::string PipelineOf(const CompileJob& job) const override;
  uint64_t SpellingInBatch(uint64_t spelling, uint64_t batch) const override;

  // A crash or a hang is only ever that of one shader, run alone. Programs have no probes.
  std::vector<Compiled> Compile(std::span<const CompileJob> jobs,
                                base::Watchdog& watchdog) override;
  ChildTime child_time() const override { return child_time_; }

  // A whole module, as llc gets it (so after opt), under a comment with the command.
  std::string PrintIr(const CompileJob& job) override;
  // That of -verify-machineinstrs.
  std::string SecondOpinion(const CompileJob& job) override;
  // Only if llc gives the same code with line information as without.
  void AddLines(const CompileJob& job, isa::Program& program) override;

  std::vector<std::string> OptionalPasses(const CompileJob& job) override;
  std::vector<std::vector<PassDump>> Dumps(const CompileJob& job) override;
  std::string PassThatVerifierBlames(const CompileJob& job) override;
  std::string PassOfCrash(const CompileJob& job, std::string_view message) override;
  std::string Command(const CompileJob& job) override;
  std::vector<std::string> SimplerIr(const CompileJob& job) override;

 private:
  class Batch;

  // What llc writes to standard error for the job alone, with one more argument.
  std::string Remarks(const CompileJob& job, const std::string& argument);
  // Older versions know a pass only by its description, except in the titles of dumps.
  std::string ShortName(const CompileJob& job, std::string_view description);
  // Throws base::BadInput for a name that is none.
  Pipeline PipelineFor(const CompileJob& job) const;
  // Throws base::BadInput if this build cannot run the job as it is meant.
  void RequireAble(const CompileJob& job) const;

  CompilerChoice choice_;  // With whole paths. That of opt is empty if there is none.
  double time_limit_;
  std::optional<int> forced_level_;
  std::string version_;
  std::string digest_;
  Dialect dialect_;
  double starting_seconds_ = 0;
  double slowest_seconds_per_byte_ = 0;  // Of the batches that compiled.
  ChildTime child_time_;
  std::string pass_titles_;
  // The search for a failure's cause asks for the same code again, as does each experiment that
  // leaves the IR as it was.
  std::map<std::string, std::vector<elf::ObjectFunction>> last_batch_;
  std::pair<std::string, base::ProgramResult> last_opt_;  // Most experiments are on llc alone.
};

}  // namespace wavediff::backend::llvm
