#include "triage/triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "base/errors.h"
#include "base/message.h"
#include "base/text.h"
#include "triage/examine.h"
#include "triage/grouping.h"
#include "triage/reduce_case.h"
#include "triage/report_folder.h"

namespace wavediff::triage {
namespace {

struct Candidate {
  std::string path;
  check::Task task;
  uint64_t hits = 0;
  Bug bug;  // What the report shows if this one leads its group.
  bool is_detailed = false;
};

class Triager {
 public:
  Triager(const TriageOptions& options, const std::function<void(std::string_view)>& progress,
          const base::Patience& patience)
      : options_(options),
        progress_(progress),
        patience_([this, &patience] { return SecondsLeft() > 0 && patience(); }),
        checker_(options.known),
        isolated_(checker_, patience_),
        folder_(options.out, options.harvest.findings) {}

  TriageResult Run() {
    result_.campaigns = options_.harvest.campaigns;
    result_.errors = options_.harvest.errors;
    const std::vector<Candidate> read = ReadFindings();
    // A mistyped name must not cost the report that is there.
    if (read.empty() && !result_.errors.empty()) return std::move(result_);
    try {
      Replay(read);
      Publish();
      for (std::vector<size_t> wanted; !(wanted = WorthReducing(evidence_)).empty();)
        Reduce(wanted);
      for (const std::vector<size_t>& members : GroupByCause(evidence_)) {
        if (!candidates_[members.front()].is_detailed) Detail(candidates_[members.front()], "");
      }
      result_.is_finished = true;
    } catch (const base::GaveUp&) {
      result_.is_finished = false;
    }
    Publish();
    return std::move(result_);
  }

 private:
  double SecondsLeft() const {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    return options_.seconds_in_all - spent.count();
  }

  void Refuse(std::string_view path, uint32_t line, std::string_view cause) {
    result_.errors.push_back(check::Located(path, line, fmt::format("error: {}", cause)));
  }

  std::vector<Candidate> ReadFindings() {
    std::vector<Candidate> read;
    std::set<std::string> seen;
    for (const auto& [path, text, hits] : options_.harvest.findings) {
      try {
        ++result_.findings;
        if (!seen.insert(text).second) continue;
        check::Task task = check::ReplayTask(text, path, options_.selection);
        checker_.CompilerFor(task.compiler);
        checker_.BaseFor(task.compiler);
        task.request.extras = {.listing = true, .second_opinion = false};
        read.push_back({.path = path, .task = std::move(task), .hits = hits});
      } catch (const base::BadInput& error) {
        Refuse(path, error.line(), error.what());
      }
    }
    return read;
  }

  void Replay(const std::vector<Candidate>& read) {
    isolated_.CheckAll(
        read.size(), options_.jobs, [&](size_t i) { return read[i].task; },
        [&](size_t i, const check::CaseReport& report) {
          progress_(fmt::format("replayed {} of {} findings", i + 1, read.size()));
          const Candidate& candidate = read[i];
          if (report.refusal)
            return Refuse(candidate.path, report.refusal->line, report.refusal->cause);
          const check::ChipResult* found = FirstFinding(report);
          if (found == nullptr) return NoteNoFinding(candidate.path, report.results);
          evidence_.push_back(EvidenceOf(isolated_, candidate.task, *found, candidate.hits));
          candidates_.emplace_back(candidate).bug = {.text = candidate.task.request.text,
                                                     .result = *found,
                                                     .affected = {std::string(found->chip->name)}};
        });
  }

  void NoteNoFinding(const std::string& path, const std::vector<check::ChipResult>& results) {
    const check::ChipResult& telling = *std::ranges::max_element(results, {}, [](const auto& each) {
      return std::pair(each.judgement.verdict == oracle::Verdict::kError, each.tally.decided() > 0);
    });
    const oracle::Verdict verdict = telling.judgement.verdict;
    result_.has_own_failure |= verdict == oracle::Verdict::kError;
    (oracle::IsDecided(verdict) ? result_.not_reproduced : result_.undecided)
        .push_back(check::Describe(path, "", telling));
  }

  void Reduce(const std::vector<size_t>& places) {
    base::RunInWorkers(
        places.size(), options_.jobs,
        [&](size_t i, base::Watchdog& watchdog) {
          // Those that wait get their share of what is left, and some remains for blaming.
          const double share = SecondsLeft() * options_.jobs /
                               static_cast<double>(places.size() - i + 1 + options_.jobs);
          return base::Pack(Examine(checker_, candidates_[places[i]].task, evidence_[places[i]],
                                    std::min(options_.seconds_per_bug, share), watchdog));
        },
        [&](size_t i, const base::Reply& reply) {
          Evidence& evidence = evidence_[places[i]];
          const auto* bytes = std::get_if<std::string>(&reply);
          Examination examination =
              bytes != nullptr ? base::Unpack<Examination>(*bytes)
                               : Examination{.evidence = {.diagnosis = evidence.diagnosis}};
          evidence.reduced = std::move(examination.evidence);
          Detail(candidates_[places[i]], examination.reduced_case);
          candidates_[places[i]].bug.dossier = std::move(examination.dossier);
          Publish();
          ++reductions_;
          progress_(fmt::format("reduced {}, and {} more are waiting; so far {}",
                                base::Counted(reductions_, "finding"), places.size() - i - 1,
                                CountBugs(result_.bugs)));
        },
        patience_);
  }

  // Runs the reduced case, or else the finding, for all that the report says of it.
  void Detail(Candidate& candidate, const std::string& reduced) {
    check::Task task = reduced.empty() ? candidate.task : WithCase(candidate.task, reduced);
    task.request.extras = {.listing = true};
    const check::CaseReport report = isolated_.Check(task);
    const check::ChipResult* found = FirstFinding(report);
    const std::string known = candidate.bug.result.known;
    // A new finding may have turned into a known one in ways that its attempts were not asked
    // about.
    if (!reduced.empty() && (found == nullptr || (known.empty() && !found->known.empty())))
      return Detail(candidate, "");
    candidate.is_detailed = true;
    if (found == nullptr) return;
    candidate.bug = {
        .text = task.request.text, .result = *found, .affected = {std::string(found->chip->name)}};
    if (!known.empty()) {
      candidate.bug.result.known = known;
      candidate.bug.result.probably_known.clear();
    }
    TryOtherChips(task, candidate.bug);
  }

  void Publish() {
    result_.bugs.clear();
    for (const std::vector<size_t>& members : GroupByCause(evidence_)) {
      const Candidate& best = candidates_[members.front()];
      Bug& bug = result_.bugs.emplace_back(best.bug);
      bug.path = folder_.PathOf(result_.bugs.size(),
                                shader::ReadHeader(bug.text, best.task.request.stage).stage);
      for (const size_t member : members) {
        bug.hits += candidates_[member].hits;
        bug.findings.push_back(candidates_[member].path);
        const std::string& rule = evidence_[member].diagnosis.rule;
        if (rule != bug.result.judgement.rule && std::ranges::count(bug.other_rules, rule) == 0)
          bug.other_rules.push_back(rule);
      }
      const auto entry = std::ranges::find(
          options_.known, bug.result.known + bug.result.probably_known, &check::KnownFinding::name);
      if (entry != options_.known.end())
        std::tie(bug.why, bug.link) = std::tie(entry->why, entry->link);
      bug.hits = std::max<uint64_t>(bug.hits, members.size());
    }
    folder_.Write(result_);
    result_.is_written = true;
  }

  void TryOtherChips(check::Task task, Bug& bug) {
    task.request.chips = check::ChipsNamed("all");
    std::erase_if(task.request.chips,
                  [&](const isa::Chip* chip) { return chip->family != bug.result.chip->family; });
    task.request.wave_size = 0;
    task.request.extras = {.second_opinion = false, .seeks_cause = false, .tries_compiler = false};
    const check::CaseReport report = isolated_.Check(task);
    if (!report.results.empty()) bug.affected.clear();
    for (const check::ChipResult& result : report.results) {
      const std::string_view name = result.chip->name;
      if (result.Fails() && std::ranges::count(bug.affected, name) == 0)
        bug.affected.emplace_back(name);
      if (result.judgement.verdict == oracle::Verdict::kAgree)
        bug.unaffected.push_back(check::NameOf(result.target()));
    }
  }

  const TriageOptions& options_;
  const std::function<void(std::string_view)>& progress_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const base::Patience patience_;
  check::Checker checker_;
  check::IsolatedChecker isolated_;
  ReportFolder folder_;
  std::vector<Candidate> candidates_;  // Those that still fail; evidence_ has an entry for each.
  std::vector<Evidence> evidence_;
  size_t reductions_ = 0;
  TriageResult result_;
};

}  // namespace

std::string CountBugs(const std::vector<Bug>& bugs) {
  const auto known =
      std::ranges::count_if(bugs, [](const Bug& bug) { return !bug.result.IsNew(); });
  return known == 0
             ? base::Counted(bugs.size(), "bug")
             : fmt::format("{} and {} known", base::Counted(bugs.size() - known, "new bug"), known);
}

TriageResult Triage(const TriageOptions& options,
                    const std::function<void(std::string_view)>& progress,
                    const base::Patience& patience) {
  return Triager(options, progress, patience).Run();
}

}  // namespace wavediff::triage
