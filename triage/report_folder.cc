#include "triage/report_folder.h"

#include <fmt/format.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>

#include "base/errors.h"
#include "base/files.h"

namespace wavediff::triage {
namespace {

bool IsBugName(std::string_view name) {
  return fnmatch("bug-[0-9]+([0-9]).@(frag|vert|comp)", std::string(name).c_str(), FNM_EXTMATCH) ==
         0;
}

}  // namespace

ReportFolder::ReportFolder(std::string path, std::span<const FindingFile> inputs)
    : path_(std::move(path)) {
  const auto refuse = [](const std::string& file, std::string_view cause) {
    throw base::BadInput(
        0,
        fmt::format("{}: the report would replace it, but {}; choose another --out", file, cause));
  };
  const std::optional<std::string> page = base::ReadBytes(path_ + "/index.html");
  if (page && !IsReportPage(*page)) refuse(path_ + "/index.html", "it is no report of wavediff's");
  for (const std::string& file : base::FilesIn(path_)) {
    const std::string_view name = base::BaseName(file);
    if (!IsBugName(name)) continue;
    const auto is_it = [&](const FindingFile& input) { return base::IsSameFile(input.path, file); };
    if (std::ranges::any_of(inputs, is_it)) refuse(file, "it is one of the findings to triage");
    const std::string text = base::ReadBytes(file).value_or("");
    if (!PageShows(page.value_or(""), name, text)) refuse(file, "it is not as a report left it");
    bugs_[fmt::format("{}/{}", path_, name)] = text;
  }
}

std::string ReportFolder::PathOf(size_t bug_number, shader::Stage stage) const {
  return fmt::format("{}/bug-{:02}.{}", path_, bug_number, shader::StageName(stage));
}

void ReportFolder::Write(const TriageResult& result) {
  const std::string page = ReportPage(result);
  base::MakeFolder(path_);
  std::map<std::string, std::string> stale = std::exchange(bugs_, {});
  for (const Bug& bug : result.bugs) {
    const auto before = stale.extract(bug.path);
    if (!before || before.mapped() != bug.text) base::WriteAtomically(bug.path, bug.text);
    bugs_[bug.path] = bug.text;
  }
  for (const auto& [file, text] : stale) unlink(file.c_str());
  base::WriteAtomically(path_ + "/index.html", page);
}

}  // namespace wavediff::triage
