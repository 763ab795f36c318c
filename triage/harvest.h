// The findings and campaign records in folders and archives, however deep they lie.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "check/campaign_folder.h"

namespace wavediff::triage {

struct CampaignHistory {
  std::string folder;
  std::vector<check::ProgressPoint> progress;
};

struct FindingFile {
  std::string path;  // That of a file in an archive goes on after the archive's.
  std::string text;
  uint64_t hits = 1;
};

struct Harvest {
  std::vector<FindingFile> findings;
  std::vector<CampaignHistory> campaigns;
  std::vector<std::string> errors;       // Each names its file.
  std::vector<std::string> passed_over;  // Files that are no case, where there is no campaign.
};

// Of a campaign only the findings, their samples and, if asked for, those of known bugs; and every
// case that lies outside one.
Harvest Gather(const std::vector<std::string>& paths, bool with_known);

}  // namespace wavediff::triage
