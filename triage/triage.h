// From campaigns to a short list of bugs: replay, reduce, group.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "check/finding.h"
#include "triage/dossier.h"
#include "triage/harvest.h"

namespace wavediff::triage {

struct TriageOptions {
  Harvest harvest;
  std::string out;
  check::Selection selection;
  std::vector<check::KnownFinding> known;
  int jobs = 1;
  double seconds_per_bug = 60;
  double seconds_in_all = 1800;
};

struct Bug {
  std::string path;  // Of the reduced case.
  std::string text;
  check::ChipResult result;  // With a listing.
  Dossier dossier;
  std::string why;  // These two are those of the entry that it is, or is like.
  std::string link;
  std::vector<std::string> affected;  // Names of chips.
  std::vector<std::string> unaffected;
  uint64_t hits = 0;
  std::vector<std::string> findings;     // The one that was reduced is first.
  std::vector<std::string> other_rules;  // Those of its findings, before they were reduced.
};

struct TriageResult {
  std::vector<Bug> bugs;
  size_t findings = 0;  // Files that were read.
  bool is_written = false;
  std::vector<CampaignHistory> campaigns;
  std::vector<std::string> not_reproduced;  // Each names its file and says what it gives now.
  std::vector<std::string> undecided;       // Likewise, of those that neither fail nor agree.
  bool has_own_failure = false;             // One of those is an error.
  bool is_finished = false;
  std::vector<std::string> errors;  // Files that could not be read.
};

// Such as "2 new bugs and 5 known".
std::string CountBugs(const std::vector<Bug>& bugs);

// Keeps the report in options.out up to date as it goes, and returns what it has once `patience`
// or its time runs out. Throws BadInput if the report would replace a file that is not its own, or
// std::system_error.
TriageResult Triage(const TriageOptions& options,
                    const std::function<void(std::string_view)>& progress,
                    const base::Patience& patience);

// A page that needs no other file and no script.
std::string ReportPage(const TriageResult& result);

bool IsReportPage(std::string_view page);

// Whether the page links to a bug's file of this name, and shows this very text for it.
bool PageShows(std::string_view page, std::string_view name, std::string_view text);

}  // namespace wavediff::triage
