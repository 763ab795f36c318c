// Confirms, counts and saves what a campaign's workers find.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/fuzz_worker.h"

namespace wavediff::fuzz {

class FindingStore {
 public:
  // `patience` limits the wait for a second run.
  FindingStore(const CampaignContext& context, const CampaignObserver& observer,
               CampaignStatus& status, check::CampaignRecord& record,
               const base::Patience& patience);

  void Add(const Hit& hit);

  // Runs the cases that a worker died over again, each alone, and adds what that shows.
  void AddDeath(const std::vector<std::string>& cases, const base::Death& death);

  // Writes the files that are still waiting for room on the disk. Throws std::system_error.
  void Flush();

  // Hands over the findings that could not be written, so that they are not lost.
  void WarnOfUnsaved() const;

  // Call it once, when nothing more will be added.
  void PutFamiliarLast();

 private:
  struct Kind {
    std::string name;               // Of its file in findings/.
    size_t files = 0;               // That one and its samples.
    std::optional<size_t> summary;  // In CampaignStatus::findings, once this run has hit it.
    std::string last_case;
  };

  Kind& KindOf(const check::ChipResult& result, shader::Stage stage);
  // What a fresh worker gives that runs the text as `replay` will.
  check::ChipResult Confirm(const std::string& text, const check::ChipResult& seen);
  void Record(const Hit& hit, bool is_confirmed);
  // Whether the case fails, or kills a worker, again.
  bool Retry(const std::string& text);
  void KeepKnown(const Hit& hit);
  void KeepUnconfirmed(const std::string& text, const std::string& what);
  void Save(const std::string& path, std::string text);

  CampaignContext context_;
  const CampaignObserver& observer_;
  CampaignStatus& status_;
  check::CampaignRecord& record_;
  check::IsolatedChecker checker_;
  std::map<std::string, Kind> kinds_;
  std::map<std::string, std::string> unsaved_;
  std::map<std::string, size_t> known_samples_;
  std::set<std::string> unsupported_;
  std::set<std::string> rules_of_base_;  // Causes in cases that both compilers fail.
  std::string last_regression_;
  size_t unconfirmed_ = 0;
};

}  // namespace wavediff::fuzz
