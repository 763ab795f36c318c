// A fuzzing run: worker processes over one corpus, and a parent that keeps what they find.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/checker.h"
#include "check/finding.h"

namespace wavediff::fuzz {

struct CampaignOptions {
  std::string folder;
  check::Selection selection;
  std::vector<check::KnownFinding> known;
  std::vector<std::string> seeds;  // Cases, with headers, to add to the corpus.
  std::optional<shader::Stage> stage;
  uint64_t seed = 0;
  std::optional<double> seconds;
  std::optional<uint64_t> runs;
  int jobs = 1;
  bool stop_on_first = false;
  // Off, every shader is newly generated, unless the corpus has cases to mutate; and none is
  // steered towards what a patch changes.
  bool guided = true;
  // Findings of one kind can still have different causes, so more than the first is kept.
  size_t samples = 5;
};

// One distinct finding, and how often this run hit it.
struct FindingSummary {
  std::string path;
  oracle::Verdict verdict = oracle::Verdict::kAgree;
  oracle::Suspect suspect = oracle::Suspect::kOther;
  std::string rule;
  std::string chip;
  int wave_size = 0;
  uint64_t count = 0;
  uint64_t first_shader = 0;  // When this run first hit it.
  double first_second = 0;
  std::string probably_known;
  bool is_like_base = false;  // A regression that looks like a bug which the base has too.
};

// What a patch does, in counts of shaders.
struct Effects {
  uint64_t changed = 0;
  uint64_t fixed = 0;
};

struct CampaignStatus {
  std::string compiler;  // With its version.
  double seconds = 0;
  uint64_t shaders = 0;
  uint64_t replayed = 0;  // Those of `shaders` that came from the corpus unchanged.
  uint64_t rejected = 0;  // Mutants that glslang refused; not among `shaders`.
  uint64_t corpus = 0;
  uint64_t errors = 0;        // Times that wavediff itself failed.
  uint64_t unsettled = 0;     // Hangs and deaths that there was no time to look into.
  uint64_t restarts = 0;      // Of workers that died.
  int median_statements = 0;  // Over a sample of the shaders.
  Effects effects;
  uint64_t regressions = 0;  // Shaders too.
  check::Tally tally;
  double own_seconds = 0;  // Processor time of the workers, and of the compilers that they started.
  backend::ChildTime compiler_time;
  std::vector<FindingSummary> findings;
  std::map<std::string, uint64_t> known;
};

struct CampaignObserver {
  // Called a few times a second. Returning false ends the run.
  std::function<bool(const CampaignStatus&)> tick;
  // The first time that the run hits a finding, with its description.
  std::function<void(const std::string&)> found;
  std::function<void(const std::string&)> warn;
};

// Throws BadInput or std::system_error if the folder or the compiler is unusable.
CampaignStatus RunCampaign(const CampaignOptions& options, const CampaignObserver& observer);

}  // namespace wavediff::fuzz
