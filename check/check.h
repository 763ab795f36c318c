// Cases through a compiler and the oracle, in this process.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/drivers.h"
#include "base/watchdog.h"
#include "check/code_features.h"
#include "check/machines.h"
#include "oracle/compare/compare.h"
#include "shader/case/header.h"
#include "shader/source/source.h"

namespace wavediff::check {

using backend::CompileJob;
using backend::Compiler;
using backend::CompilerChoice;

// In place of a pipeline's name: each that the compiler has.
inline constexpr std::string_view kAllPipelines = "all";

// Options of the command line, which override what a case stores.
struct Overrides {
  std::optional<uint64_t> seed;
  std::optional<bool> parts;
  std::optional<uint32_t> register_limit;
  std::optional<std::string> pipeline;
  void Fields(auto& visit) { visit(seed, parts, register_limit, pipeline); }
};

// What is wanted beyond the verdict.
struct Extras {
  bool stats = false;
  bool listing = false;
  bool code_features = false;
  bool trace = false;
  int trace_lane = 0;
  // For a finding: GLSL lines from an outside compiler, and what its own verifier says.
  bool second_opinion = true;
  // For a wrong result: the experiments on the machine, which give its suspect and rule.
  bool seeks_cause = true;
  // To tell whether it is known, if those found nothing: the experiments on the compiler.
  bool tries_compiler = true;
  // With a base compiler: code that it gives too is not run, and is left inconclusive.
  bool skips_unchanged = false;
  // A wrong result that an earlier target gave too, at the same line, is reported as that one
  // again.
  bool shares_causes = false;
  // An unexplained failure with the cures of a bug that is often "probably known" is that too.
  bool spares_common_bugs = false;
};

struct CheckRequest {
  std::string text;                    // Clean, with its header if it has one.
  std::optional<shader::Stage> stage;  // What the file's name says.
  std::vector<const isa::Chip*> chips;
  backend::Faults faults;
  Overrides overrides;
  bool verify = true;  // Run the builtin compiler's verifiers between its passes.
  Extras extras;
  int wave_size = 0;  // 0: each that a chip has. A chip that lacks it gives no result.
  backend::Tweaks tweaks;

  std::vector<isa::Target> Targets() const;
  void AimAt(isa::Target target) {
    chips = {target.chip};
    wave_size = target.wave_size;
  }
  void Fields(auto& visit) {
    visit(text, stage, chips, faults, overrides, verify, extras, wave_size, tweaks);
  }
};

// Counts of comparisons: one shader on one chip with one set of inputs.
struct Tally {
  uint64_t comparisons = 0;
  uint64_t agreed = 0;
  uint64_t inconclusive = 0;
  uint64_t unsupported = 0;
  uint64_t errors = 0;
  oracle::WordCount words;

  uint64_t decided() const { return comparisons - inconclusive - unsupported - errors; }
  Tally& operator+=(const Tally& other);
};

struct CodeStats {
  uint32_t bytes = 0;
  uint32_t scalar_registers = 0;
  uint32_t vector_registers = 0;
  uint32_t scratch_bytes = 0;
  oracle::Waste waste;
};

struct ListingLine {
  isa::ByteOffset address{};
  uint32_t line = 0;
  std::string text;
  void Fields(auto& visit) { visit(address, line, text); }
};

// What the compiler from before a change did with the same job.
struct Baseline {
  oracle::Verdict verdict = oracle::Verdict::kInconclusive;
  bool is_changed = false;  // Its code or launch differs.
};

// One case on one chip at one wave size, over all its sets of inputs.
struct ChipResult {
  const isa::Chip* chip = nullptr;
  int wave_size = isa::Target::UsualWaveSize(chip);
  std::string compiler;
  std::string version;
  std::string pipeline;         // Empty if the compiler has only one.
  oracle::Judgement judgement;  // The most telling: a finding with a clue, if there is one.
  shader::InputSet inputs;      // The set that it is about.
  shader::LaneMask live;        // Its pixels or vertices, as the header would name them.
  Tally tally;
  double compared = 0;  // Over the sets that were not inconclusive.
  // The family of the judgement's witness; for a crash, the opcode that its message names.
  std::string witness;
  std::vector<std::string> sources;  // The mnemonics of the judgement's.
  // The entry of a known list that covers it; or, failing that, one that it is like.
  std::string known;
  std::string probably_known;
  std::optional<Baseline> baseline;
  std::optional<CodeStats> stats;
  std::vector<ListingLine> listing;
  std::vector<CodeFeature> code_features;
  std::string trace;

  isa::Target target() const { return {chip, wave_size}; }
  // A finding; with a base compiler, only a regression.
  bool Fails() const;
  // Whether it makes the exit code 1. No list excuses a regression.
  bool IsNew() const { return Fails() && (baseline || known.empty()); }
  void Fields(auto& visit) {
    visit(chip, wave_size, compiler, version, pipeline, judgement, inputs, live, tally, compared,
          witness, sources, known, probably_known, baseline, stats, listing, code_features, trace);
  }
};

struct Refusal {
  uint32_t line = 0;
  std::string cause;
  bool blames_compiler = false;  // The outside compiler is unusable; the case is not at fault.
  void Fields(auto& visit) { visit(line, cause, blames_compiler); }
};

struct CaseReport {
  std::optional<Refusal> refusal;   // Bad input. There are then no results.
  std::vector<ChipResult> results;  // One for each target.
  oracle::Definedness definedness = oracle::Definedness::kWhole;  // The least of any set.
  void Fields(auto& visit) { visit(refusal, results, definedness); }
};

// As shader::ReadHeader, and throws BadInput for an unknown tool, verdict or suspect too.
shader::CaseHeader ReadCaseHeader(std::string_view text, std::optional<shader::Stage> stage);

// The case's header with the overrides applied, and with seeds for whatever it leaves open.
shader::CaseHeader ResolveHeader(const CheckRequest& request);

inline shader::Source SourceOf(const CheckRequest& request, const shader::CaseHeader& header) {
  return {header.language, request.text, header.stage, header.specializations, {}, header.entry};
}

CompileJob JobFor(const CheckRequest& request, const shader::CaseHeader& header,
                  const shader::Module& module, isa::Target target);

// A result that was reached without running anything.
ChipResult UnrunResult(isa::Target target, const shader::CaseHeader& header,
                       oracle::Judgement judgement);

// One report for each request. They are compiled as one batch. Whatever the number of chips,
// glslang runs once for each case, and the reference once for each wave size.
std::vector<CaseReport> CheckCases(std::span<const CheckRequest> requests, Compiler& compiler,
                                   base::Watchdog& watchdog, Compiler* base_compiler = nullptr);

}  // namespace wavediff::check
