// The folder in which a campaign lives. docs/campaigns.md describes its files.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::check {

inline constexpr uint32_t kCampaignFormatVersion = 1;

// Totals over every run in the folder, at one moment.
struct ProgressPoint {
  double seconds = 0;
  uint64_t shaders = 0;
  uint64_t corpus = 0;
  uint64_t distinct_findings = 0;
};

// What the folder knows besides its cases.
struct CampaignRecord {
  std::vector<ProgressPoint> progress;
  std::map<std::string, uint64_t> counts;  // How often each file of findings/ has been hit.

  // Thins out the earlier points, so that the record stays small however long a campaign runs.
  void AddPoint(const ProgressPoint& point);
};

// Throws BadInput if it is damaged or newer.
CampaignRecord ParseRecord(std::string_view text);

inline constexpr std::string_view kRecordName = "campaign.txt";

class CampaignFolder {
 public:
  explicit CampaignFolder(std::string path);

  const std::string& path() const { return path_; }
  std::string corpus() const { return path_ + "/corpus"; }
  std::string findings() const { return path_ + "/findings"; }
  std::string samples() const { return path_ + "/samples"; }
  std::string known() const { return path_ + "/known"; }
  std::string unconfirmed() const { return path_ + "/unconfirmed"; }
  std::string unsupported() const { return path_ + "/unsupported"; }
  std::string scratch() const { return path_ + "/.scratch"; }
  std::string record() const { return path_ + "/" + std::string(kRecordName); }

  // Empty if there is none yet. Throws BadInput, about record(), if it is damaged or newer.
  CampaignRecord ReadRecord() const;
  // Throws std::system_error, as AddToCorpus does.
  void WriteRecord(const CampaignRecord& record) const;

  // A case's file in the corpus is named after its text.
  std::string CorpusPath(std::string_view text) const;
  void AddToCorpus(std::string_view text) const;

 private:
  std::string path_;
};

// Makes the folder, keeps other campaigns out of it, and clears away what a killed one left.
class FolderLock {
 public:
  // Throws std::system_error if the folder cannot be made, or BadInput if it is in use.
  explicit FolderLock(const CampaignFolder& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int folder_;
};

// Sixteen hexadecimal digits that stay the same from release to release.
std::string Digest(std::string_view text);

}  // namespace wavediff::check
