#include "triage/harvest.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "base/zip.h"
#include "check/finding.h"
#include "shader/source/files.h"

namespace wavediff::triage {
namespace {

using Path = std::filesystem::path;

// With the bytes of those that come from an archive.
using Files = std::map<std::string, std::optional<std::string>>;

bool IsRecord(std::string_view path) { return base::BaseName(path) == check::kRecordName; }

class Gatherer {
 public:
  explicit Gatherer(bool with_known) : with_known_(with_known) {}

  void Add(const std::string& given) {
    const base::Scan scan = base::ExpandPaths({&given, 1}, [](std::string_view path) {
      return IsRecord(path) || base::IsZipName(path) || shader::IsShaderFile(std::string(path), {});
    });
    const size_t errors_before = harvest.errors.size();
    Files files;
    for (const std::string& path : scan.files) {
      if (base::IsZipName(path)) {
        Try(path, [&] { Unpack(path, files); });
      } else {
        files[path];
      }
    }
    if (files.empty() && harvest.errors.size() == errors_before)
      harvest.errors.push_back(check::Located(given, 0, "error: there is no finding in it"));
    std::vector<check::CampaignFolder> campaigns;
    std::map<std::string, uint64_t> hits;
    for (const auto& [path, bytes] : files) {
      if (!IsRecord(path)) continue;
      const Path parent = Path(path).parent_path();
      const check::CampaignFolder& folder = campaigns.emplace_back(parent.empty() ? "." : parent);
      Try(path, [&] {
        check::CampaignRecord record = check::ParseRecord(TextOf(path, bytes));
        for (const auto& [name, count] : record.counts)
          hits[folder.findings() + "/" + name] = count;
        harvest.campaigns.push_back({folder.path(), std::move(record.progress)});
      });
    }
    if (campaigns.empty())
      harvest.passed_over.insert(harvest.passed_over.end(), scan.passed_over.begin(),
                                 scan.passed_over.end());
    for (const auto& [path, bytes] : files) {
      if (IsRecord(path)) continue;
      const std::string parent = Path(path).parent_path();
      const auto owner = std::ranges::find(campaigns, Path(parent).parent_path().string(),
                                           &check::CampaignFolder::path);
      uint64_t count = hits.contains(path) ? hits[path] : 1;
      if (owner != campaigns.end() && parent != owner->findings()) {
        if (parent != owner->samples() && (parent != owner->known() || !with_known_)) continue;
        // A sample is among the hits of the finding that it is a sample of.
        if (parent == owner->samples()) count = 0;
      }
      Try(path, [&] { harvest.findings.push_back({path, TextOf(path, bytes), count}); });
    }
  }

  Harvest harvest;

 private:
  static void Unpack(const std::string& archive, Files& files) {
    auto entries = base::ReadZip(archive, [](std::string_view name) {
      return IsRecord(name) || shader::StageOfPath(name).has_value();
    });
    for (auto& [name, bytes] : entries)
      files[archive + "/" + Path(name).lexically_normal().string()] = std::move(bytes);
  }

  static std::string TextOf(const std::string& path, const std::optional<std::string>& bytes) {
    if (base::IsFolder(path)) throw base::BadInput(0, "there is no finding in this folder");
    return bytes ? base::CleanText(*bytes) : base::ReadTextFile(path);
  }

  void Try(const std::string& path, const auto& read) {
    try {
      read();
    } catch (const base::BadInput& error) {
      harvest.errors.push_back(
          check::Located(path, error.line(), std::string("error: ") + error.what()));
    }
  }

  bool with_known_;
};

}  // namespace

Harvest Gather(const std::vector<std::string>& paths, bool with_known) {
  Gatherer gatherer(with_known);
  for (const std::string& path : paths) gatherer.Add(path);
  return std::move(gatherer.harvest);
}

}  // namespace wavediff::triage
