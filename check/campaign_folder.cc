#include "check/campaign_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/errors.h"
#include "base/files.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"
#include "shader/case/header.h"

namespace wavediff::check {
namespace {

constexpr size_t kMaxProgressPoints = 512;

template <typename Number>
Number Parse(std::string_view word, uint32_t line) {
  if (const std::optional<Number> value = base::NumberIn<Number>(word)) return *value;
  throw base::BadInput(line, fmt::format("damaged campaign record: '{}' is not a number", word));
}

}  // namespace

void CampaignRecord::AddPoint(const ProgressPoint& point) {
  // The last point is provisional: it stays only if it is far enough from the one before.
  const size_t size = progress.size();
  if (size >= 2 && progress[size - 1].seconds - progress[size - 2].seconds <
                       point.seconds / kMaxProgressPoints) {
    progress.pop_back();
  }
  if (progress.size() >= kMaxProgressPoints) {
    for (size_t i = 1; i < progress.size() / 2; ++i) progress[i] = progress[2 * i];
    progress.resize(progress.size() / 2);
  }
  progress.push_back(point);
}

CampaignFolder::CampaignFolder(std::string path) : path_(std::move(path)) {
  while (path_.size() > 1 && path_.ends_with('/')) path_.pop_back();
}

CampaignRecord CampaignFolder::ReadRecord() const {
  if (access(record().c_str(), F_OK) != 0) return {};
  return ParseRecord(base::ReadTextFile(record()));
}

CampaignRecord ParseRecord(std::string_view text) {
  CampaignRecord result;
  uint32_t line = 0;
  for (const std::string_view row : base::SplitLines(text)) {
    const std::vector<std::string_view> words = base::SplitWords(row);
    if (++line == 1) {
      if (words.size() != 3 || words[0] != "wavediff" || words[1] != "campaign") {
        throw base::BadInput(line, "this is not the record of a wavediff campaign");
      }
      if (Parse<uint64_t>(words[2], line) > kCampaignFormatVersion) {
        throw base::BadInput(line, fmt::format("campaign format version {} is newer than this "
                                               "wavediff, which reads up to version {}",
                                               words[2], kCampaignFormatVersion));
      }
    } else if (words.size() == 5 && words[0] == "progress") {
      result.progress.push_back({Parse<double>(words[1], line), Parse<uint64_t>(words[2], line),
                                 Parse<uint64_t>(words[3], line), Parse<uint64_t>(words[4], line)});
    } else if (words.size() == 3 && words[0] == "count") {
      result.counts[std::string(words[1])] = Parse<uint64_t>(words[2], line);
    } else if (!words.empty()) {
      throw base::BadInput(line, "damaged campaign record: expected a progress or a count line");
    }
  }
  return result;
}

void CampaignFolder::WriteRecord(const CampaignRecord& contents) const {
  std::string text = fmt::format("wavediff campaign {}\n", kCampaignFormatVersion);
  for (const auto& [name, count] : contents.counts)
    text += fmt::format("count {} {}\n", name, count);
  for (const ProgressPoint& point : contents.progress) {
    text += fmt::format("progress {:.1f} {} {} {}\n", point.seconds, point.shaders, point.corpus,
                        point.distinct_findings);
  }
  base::WriteAtomically(record(), text, base::Durability::kPowerLoss);
}

std::string CampaignFolder::CorpusPath(std::string_view text) const {
  std::string_view extension;
  try {
    extension = shader::StageName(shader::ReadHeader(text, std::nullopt).stage);
  } catch (const base::BadInput&) {
    extension = "damaged";
  }
  return fmt::format("{}/{}.{}", corpus(), Digest(text), extension);
}

void CampaignFolder::AddToCorpus(std::string_view text) const {
  const std::string file = CorpusPath(text);
  if (access(file.c_str(), F_OK) != 0) base::WriteAtomically(file, text);
}

FolderLock::FolderLock(const CampaignFolder& folder) {
  base::MakeFolder(folder.path());
  folder_ = open(folder.path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder_ < 0) throw std::system_error(errno, std::generic_category(), folder.path());
  // The kernel drops the lock with the process, so a killed campaign leaves none behind.
  if (flock(folder_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(folder_);
    throw base::BadInput(
        0,
        fmt::format("{}: another campaign is running in this folder; give this one its own --out, "
                    "or give that one more --jobs",
                    folder.path()));
  }
  for (const std::string& part :
       {folder.path(), folder.corpus(), folder.findings(), folder.samples()}) {
    base::MakeFolder(part);
    base::RemoveUnfinishedFiles(part);
  }
}

FolderLock::~FolderLock() { close(folder_); }

std::string Digest(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001b3;
  return fmt::format("{:016x}", base::Random(hash).Next());
}

}  // namespace wavediff::check
