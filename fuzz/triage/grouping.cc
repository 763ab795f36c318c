#include "fuzz/triage/grouping.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace wavediff::fuzz {
namespace {

// The verdict is left out: one cause shows as a wrong colour in one shader, and as a wrong mask or
// a wild access in the next.
auto CauseOf(const Evidence& finding) {
  const bool is_known = !finding.known.empty();
  return std::tuple(finding.compiler, finding.family, finding.known,
                    is_known ? oracle::Suspect::kOther : finding.suspect,
                    is_known ? "" : finding.rule);
}

}  // namespace

std::vector<std::vector<size_t>> GroupByCause(std::span<const Evidence> findings) {
  std::map<decltype(CauseOf(findings[0])), std::vector<size_t>> by_cause;
  for (size_t i = 0; i < findings.size(); ++i) by_cause[CauseOf(findings[i])].push_back(i);

  std::vector<std::vector<size_t>> groups;
  groups.reserve(by_cause.size());
  for (auto& [cause, members] : by_cause) {
    std::ranges::sort(members, {}, [&](size_t i) {
      const Evidence& finding = findings[i];
      return std::tuple(finding.is_unexplained, ~finding.hits, finding.size, i);
    });
    groups.push_back(std::move(members));
  }
  std::ranges::sort(groups, std::greater(), [&](const std::vector<size_t>& members) {
    uint64_t hits = 0;
    for (const size_t i : members) hits += findings[i].hits;
    return std::pair(hits, ~members.front());
  });
  return groups;
}

}  // namespace wavediff::fuzz
