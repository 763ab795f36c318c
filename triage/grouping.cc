#include "triage/grouping.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace wavediff::triage {
namespace {

using Places = std::vector<size_t>;

// Of the findings that share a cause, or that have none, this many are reduced at most.
constexpr size_t kMostWithCause = 6;
constexpr size_t kMostWithoutCause = 20;
// Without a cause, only samples can show that one finding stands for two bugs. They are reduced to
// make up this number.
constexpr size_t kFewestWithoutCause = 6;

// The verdict is left out: one cause shows as a wrong colour in one shader, and as a wrong mask or
// a wild access in the next.
struct Cause {
  std::string compiler;
  isa::Family family;
  std::string known;
  std::optional<Diagnosis> confirmed;
  bool needs_parts = false;
  // For a finding that the machine has no cause for.
  std::string pass;
  std::string source;
  auto operator<=>(const Cause&) const = default;

  bool IsOpen() const { return known.empty() && !confirmed; }
};

Cause CauseOf(const Evidence& finding, const Diagnosis& diagnosis) {
  Cause cause{.compiler = finding.compiler, .family = finding.family, .known = finding.known};
  if (!finding.known.empty() || !diagnosis.has_cause) return cause;
  cause.confirmed = diagnosis;
  cause.needs_parts = finding.needs_parts;
  return cause;
}

bool KeepsItsCause(const Evidence& finding) {
  return finding.reduced &&
         CauseOf(finding, finding.reduced->diagnosis) == CauseOf(finding, finding.diagnosis);
}

// By what they showed before any reduction; the common and the small first.
std::map<Cause, Places> AtFirstSight(std::span<const Evidence> findings) {
  Places order(findings.size());
  for (size_t i = 0; i < order.size(); ++i) order[i] = i;
  std::ranges::sort(order, {},
                    [&](size_t i) { return std::tuple(~findings[i].hits, findings[i].size, i); });
  std::map<Cause, Places> piles;
  for (const size_t i : order) piles[CauseOf(findings[i], findings[i].diagnosis)].push_back(i);
  return piles;
}

size_t SharedSources(const ReducedEvidence& first, const ReducedEvidence& second) {
  return std::ranges::count_if(first.sources, [&](const std::string& source) {
    return std::ranges::count(second.sources, source) != 0;
  });
}

class Grouper {
 public:
  explicit Grouper(std::span<const Evidence> findings)
      : findings_(findings), piles_(AtFirstSight(findings)), causes_(findings.size()) {}

  std::vector<Places> Group() {
    std::map<Cause, Places> without_cause;
    for (size_t i = 0; i < findings_.size(); ++i) {
      if (!findings_[i].reduced) continue;
      causes_[i] = AfterReduction(findings_[i]);
      if (!causes_[i].IsOpen()) continue;
      causes_[i].pass = findings_[i].reduced->pass;
      without_cause[causes_[i]].push_back(i);
    }
    for (const auto& [cause, members] : without_cause) SplitBySources(members);
    for (const auto& [cause, pile] : piles_) PlaceTheRest(cause, pile);
    return Sorted();
  }

 private:
  // A cause that is no more than a symptom goes when the shader is reduced.
  bool Stands(const Cause& cause) const {
    const auto pile = piles_.find(cause);
    return !cause.IsOpen() && pile != piles_.end() &&
           std::ranges::any_of(pile->second, [&](size_t i) { return KeepsItsCause(findings_[i]); });
  }

  Cause AfterReduction(const Evidence& finding) const {
    Cause last = CauseOf(finding, finding.reduced->diagnosis);
    if (Stands(last)) return last;
    for (const Diagnosis& earlier : finding.reduced->on_the_way) {
      if (Cause cause = CauseOf(finding, earlier); Stands(cause)) return cause;
    }
    // A cause that only a reduction brought up is as likely an accident.
    return finding.diagnosis.has_cause ? last : CauseOf(finding, finding.diagnosis);
  }

  // Samples, and findings that have lost a cause, have no count to show that they are a bug of
  // their own. For them any likeness to another finding will do.
  void SplitBySources(const Places& members) {
    Places counted;
    Places others;
    for (const size_t i : members)
      (findings_[i].hits > 0 && !findings_[i].diagnosis.has_cause ? counted : others).push_back(i);
    Cover(counted);
    std::erase_if(others, [&](size_t other) {
      const auto likeness = [&](size_t i) {
        return SharedSources(*findings_[i].reduced, *findings_[other].reduced);
      };
      const auto like = std::ranges::max_element(counted, {}, likeness);
      if (like == counted.end() || likeness(*like) == 0) return false;
      causes_[other] = causes_[*like];
      return true;
    });
    Cover(others);
  }

  // Takes the opcode that accounts for the most findings, and then the next for the rest. In a
  // reduced case, the bad instruction is seldom far from the wrong result.
  void Cover(Places rest) {
    for (;;) {
      std::map<std::string, double> guilt;
      for (const size_t i : rest) {
        double weight = 1;
        for (const std::string& source : findings_[i].reduced->sources)
          guilt[source] += weight /= 2;
      }
      if (guilt.empty()) return;
      const std::string& name =
          std::ranges::max_element(guilt, {}, &decltype(guilt)::value_type::second)->first;
      std::erase_if(rest, [&](size_t i) {
        const bool has_it = std::ranges::count(findings_[i].reduced->sources, name) != 0;
        if (has_it) causes_[i].source = name;
        return has_it;
      });
    }
  }

  // Those that were not reduced stay if their cause stands, and otherwise follow the commonest that
  // looked the same. One whose reduction led to no other group follows any of its pile that did.
  void PlaceTheRest(const Cause& cause, const Places& pile) {
    const auto settled = std::ranges::find_if(
        pile, [&](size_t i) { return findings_[i].reduced && Stands(causes_[i]); });
    for (const size_t i : pile) {
      if (findings_[i].reduced && !cause.IsOpen() && !Stands(causes_[i]) && settled != pile.end())
        causes_[i] = causes_[*settled];
    }
    const bool stands = Stands(cause);
    for (const size_t i : pile) {
      if (findings_[i].reduced) continue;
      const auto like = std::ranges::find_if(pile, [&](size_t other) {
        return findings_[other].reduced && findings_[other].verdict == findings_[i].verdict &&
               findings_[other].diagnosis == findings_[i].diagnosis;
      });
      const size_t leader = like != pile.end() ? *like : pile.front();
      causes_[i] = stands || !findings_[leader].reduced ? cause : causes_[leader];
    }
  }

  std::vector<Places> Sorted() const {
    std::map<Cause, Places> by_cause;
    for (size_t i = 0; i < findings_.size(); ++i) by_cause[causes_[i]].push_back(i);
    std::vector<Places> groups;
    groups.reserve(by_cause.size());
    for (auto& [cause, members] : by_cause) {
      std::ranges::sort(members, {}, [&](size_t i) {
        const Evidence& finding = findings_[i];
        const bool is_at_home =
            KeepsItsCause(finding) && finding.diagnosis.has_cause == !causes_[i].IsOpen();
        return std::tuple(!finding.reduced, !is_at_home, ~finding.hits, finding.size, i);
      });
      groups.push_back(std::move(members));
    }
    std::ranges::sort(groups, std::greater(), [&](const Places& members) {
      uint64_t hits = 0;
      for (const size_t i : members) hits += findings_[i].hits;
      return std::tuple(findings_[members.front()].known.empty(), hits, ~members.front());
    });
    return groups;
  }

  std::span<const Evidence> findings_;
  std::map<Cause, Places> piles_;
  std::vector<Cause> causes_;  // One for each finding.
};

}  // namespace

std::vector<size_t> WorthReducing(std::span<const Evidence> findings) {
  Places wanted;
  for (const auto& [cause, pile] : AtFirstSight(findings)) {
    const size_t fewest = cause.IsOpen() ? kFewestWithoutCause : 1;
    const size_t most = cause.IsOpen() ? kMostWithoutCause : kMostWithCause;
    for (size_t rank = 0; rank < std::min(pile.size(), most); ++rank) {
      const Evidence& finding = findings[pile[rank]];
      if (finding.hits == 0 && rank >= fewest) break;
      if (!finding.reduced) wanted.push_back(pile[rank]);
      // One finding that keeps its cause settles the matter.
      if (!cause.IsOpen() && (!finding.reduced || KeepsItsCause(finding))) break;
    }
  }
  const auto is_known = [&](size_t i) { return !findings[i].known.empty(); };
  if (!std::ranges::all_of(wanted, is_known)) std::erase_if(wanted, is_known);
  return wanted;
}

std::vector<std::vector<size_t>> GroupByCause(std::span<const Evidence> findings) {
  return Grouper(findings).Group();
}

}  // namespace wavediff::triage
