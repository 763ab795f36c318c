// From campaigns to a short list of bugs: replay, reduce, group.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fuzz/campaign/folder.h"
#include "harness/finding.h"

namespace wavediff::fuzz {

struct TriageOptions {
  std::vector<std::string> campaigns;  // Folders, of which the records are read.
  std::vector<std::string> findings;   // Files.
  std::string out;
  harness::Selection selection;
  std::vector<harness::KnownFinding> known;
  int jobs = 1;
  double seconds_per_bug = 60;
};

struct Bug {
  std::string path;  // Of the reduced case.
  std::string text;
  std::string compiler;               // With its version.
  harness::ChipResult result;         // With a listing.
  std::vector<std::string> affected;  // Names of chips.
  std::vector<std::string> unaffected;
  uint64_t hits = 0;
  std::vector<std::string> findings;     // The one that was reduced is first.
  std::vector<std::string> other_rules;  // Those of its findings, before they were reduced.
};

struct CampaignHistory {
  std::string folder;
  std::vector<ProgressPoint> progress;
};

struct TriageResult {
  std::vector<Bug> bugs;
  std::vector<CampaignHistory> campaigns;
  std::vector<std::string> not_reproduced;  // Each names its file and says what it gives now.
  std::vector<std::string> errors;          // Files that could not be read.
};

// Writes each bug's reduced case into options.out. Throws std::system_error if it cannot.
TriageResult Triage(const TriageOptions& options,
                    const std::function<void(std::string_view)>& progress);

// A page that needs no other file and no script.
std::string ReportPage(const TriageResult& result);

}  // namespace wavediff::fuzz
