// What runs in each of a campaign's processes.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <set>
#include <span>
#include <string>

#include "base/child.h"
#include "check/campaign_folder.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/case_source.h"

namespace wavediff::fuzz {

// In memory that the parent and all its workers share.
struct CampaignControl {
  std::atomic<uint64_t> shaders_claimed = 0;
  std::atomic<bool> stop = false;
};

// Starting an outside compiler costs about as much as compiling two shaders.
inline constexpr size_t kBatchSize = 48;

// The cases that a worker is on, for the parent to read once the worker has died.
struct CasesInHand {
  struct Case {
    size_t size;
    std::array<char, kMaxCaseBytes> text;
  };
  size_t count = 0;
  std::array<Case, kBatchSize> cases;
};

struct Hit {
  std::string text;
  check::ChipResult result;
  void Fields(auto& visit) { visit(text, result); }
};

// What a worker has done since its last message.
struct WorkerNews {
  uint64_t shaders = 0;
  uint64_t replayed = 0;
  uint64_t rejected = 0;
  Effects effects;
  check::Tally tally;
  double own_seconds = 0;
  backend::ChildTime compiler_time;
  std::vector<int> statements;
  std::vector<Hit> hits;
  std::string fatal;     // Why the campaign cannot go on.
  bool leaving = false;  // The worker ends after this message.
  void Fields(auto& visit) {
    visit(shaders, replayed, rejected, effects, tally, own_seconds, compiler_time, statements, hits,
          fatal, leaving);
  }
};

// What the parent and its workers have in common.
struct CampaignContext {
  const CampaignOptions& options;
  const check::CampaignFolder& folder;
  const CaseSource& source;
  check::Checker& checker;
  check::Compiler& compiler;
  check::Compiler* base_compiler;  // Null if there is none.
  CampaignControl& control;
  // The corpus of earlier runs. They may have had other chips or options, under which these cases
  // do add coverage, so none is ever deleted.
  const std::set<std::string>& inherited;

  check::Task TaskFor(std::string text) const;
  backend::ChildTime CompilerTime() const;
};

class FuzzWorker {
 public:
  FuzzWorker(const CampaignContext& context, CasesInHand& in_hand, base::Channel channel,
             base::Watchdog& watchdog);

  const CampaignContext& context() const { return context_; }

  // Puts the time limit on making the next case.
  void BeginEditing();

  // Checks the cases and tells the parent, now or soon. Ends the process when the campaign is over.
  // Returns how many of them glslang accepted.
  size_t Run(std::span<const std::string> cases, bool from_corpus);

  // Those of the last Run whose code differs from the base compiler's, and that do not fail.
  const std::vector<std::string>& touched() const { return touched_; }

  // Ends the process. The parent starts another if there is more to do.
  [[noreturn]] void Leave();

 private:
  void Absorb(const std::string& text, check::CaseReport& report);
  void SendNews();

  CampaignContext context_;
  CasesInHand& in_hand_;
  base::Channel channel_;
  base::Watchdog& watchdog_;
  WorkerNews news_;
  std::vector<std::string> touched_;
  uint64_t cases_seen_ = 0;
  double reported_seconds_ = 0;
  backend::ChildTime reported_time_;
};

// Generates, and mutates the corpus, without looking at coverage; in batches for an outside
// compiler.
[[noreturn]] void RunPlainLoop(FuzzWorker& worker, uint64_t seed);

// Hands the process to libFuzzer. `scratch` is a folder for this worker alone.
[[noreturn]] void RunGuidedLoop(FuzzWorker& worker, uint64_t seed, const std::string& scratch);

// Processor time that this process has used.
double ProcessorSeconds();

}  // namespace wavediff::fuzz
