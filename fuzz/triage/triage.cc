#include "fuzz/triage/triage.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "fuzz/triage/examine.h"
#include "fuzz/triage/grouping.h"
#include "fuzz/triage/reduce_case.h"
#include "harness/process/files.h"
#include "harness/process/message.h"
#include "shader/errors.h"
#include "shader/text.h"

namespace wavediff::fuzz {
namespace {

struct Candidate {
  std::string path;
  harness::Task task;
  uint64_t hits = 0;
  std::string reduced_case;
};

class Triager {
 public:
  Triager(const TriageOptions& options, const std::function<void(std::string_view)>& progress)
      : options_(options), progress_(progress), checker_(options.known), isolated_(checker_) {}

  TriageResult Run() {
    harness::MakeFolder(options_.out);
    ReadRecords();
    Replay(ReadFindings());
    for (std::vector<size_t> wanted; !(wanted = WorthReducing(evidence_)).empty();) Reduce(wanted);
    for (const std::vector<size_t>& members : GroupByCause(evidence_))
      AddBug(members, candidates_[members.front()].reduced_case);
    return std::move(result_);
  }

 private:
  void ReadRecords() {
    for (const std::string& path : options_.campaigns) {
      const CampaignFolder folder(path);
      try {
        CampaignRecord record = folder.ReadRecord();
        for (const auto& [name, count] : record.counts)
          hits_[folder.findings() + "/" + name] = count;
        // A sample is among the hits of the finding that it is a sample of.
        for (const std::string& sample : harness::FilesIn(folder.samples())) hits_[sample] = 0;
        result_.campaigns.push_back({folder.path(), std::move(record.progress)});
      } catch (const shader::BadInput& error) {
        Refuse(folder.record(), error.line(), error.what());
      }
    }
  }

  void Refuse(std::string_view path, uint32_t line, std::string_view cause) {
    result_.errors.push_back(harness::Located(path, line, fmt::format("error: {}", cause)));
  }

  std::vector<Candidate> ReadFindings() {
    std::vector<Candidate> read;
    std::set<std::string> seen;
    for (const std::string& path : options_.findings) {
      try {
        std::string text = shader::ReadTextFile(path);
        if (!seen.insert(text).second) continue;
        harness::Task task = harness::ReplayTask(std::move(text), path, options_.selection);
        checker_.CompilerFor(task.compiler);
        task.request.extras.second_opinion = false;
        const auto hits = hits_.find(path);
        read.push_back({.path = path,
                        .task = std::move(task),
                        .hits = hits != hits_.end() ? hits->second : 1});
      } catch (const shader::BadInput& error) {
        Refuse(path, error.line(), error.what());
      }
    }
    return read;
  }

  void Replay(const std::vector<Candidate>& read) {
    isolated_.CheckAll(
        read.size(), options_.jobs, [&](size_t i) { return read[i].task; },
        [&](size_t i, const harness::CaseReport& report) {
          progress_(fmt::format("replayed {} of {} findings", i + 1, read.size()));
          const Candidate& candidate = read[i];
          if (report.refusal)
            return Refuse(candidate.path, report.refusal->line, report.refusal->cause);
          const harness::ChipResult* found = FirstFinding(report);
          if (found == nullptr) {
            return result_.not_reproduced.push_back(
                harness::Describe(candidate.path, "", report.results.front()));
          }
          candidates_.push_back(candidate);
          evidence_.push_back(EvidenceOf(isolated_, candidate.task, *found, candidate.hits));
        });
  }

  void Reduce(const std::vector<size_t>& places) {
    harness::RunInWorkers(
        places.size(), options_.jobs,
        [&](size_t i, harness::Watchdog& /*watchdog*/) {
          return harness::Pack(Examine(checker_, candidates_[places[i]].task, evidence_[places[i]],
                                       options_.seconds_per_bug));
        },
        [&](size_t i, const harness::Reply& reply) {
          Evidence& evidence = evidence_[places[i]];
          const auto* bytes = std::get_if<std::string>(&reply);
          Examination examination =
              bytes != nullptr ? harness::Unpack<Examination>(*bytes)
                               : Examination{.evidence = {.diagnosis = evidence.diagnosis}};
          candidates_[places[i]].reduced_case = std::move(examination.reduced_case);
          evidence.reduced = std::move(examination.evidence);
          ++reductions_;
          progress_(
              fmt::format("findings reduced: {}; waiting: {}", reductions_, places.size() - i - 1));
        });
  }

  void AddBug(const std::vector<size_t>& members, const std::string& reduced) {
    const Candidate& best = candidates_[members.front()];
    harness::Task task = best.task;
    if (!reduced.empty()) {
      task.request.text = reduced;
      task.request.overrides = {};
    }
    task.request.extras = {.listing = true};
    const harness::CaseReport report = isolated_.Check(task);
    const harness::ChipResult* found = FirstFinding(report);
    if (found == nullptr) {
      if (!reduced.empty()) return AddBug(members, "");
      return result_.not_reproduced.push_back(best.path + ": it failed once, but not again");
    }

    const std::string version = checker_.CompilerFor(task.compiler).version();
    const shader::Stage stage = shader::ReadHeader(task.request.text, task.request.stage).stage;
    Bug bug{.path = fmt::format("{}/bug-{:02}.{}", options_.out, result_.bugs.size() + 1,
                                shader::StageName(stage)),
            .text = task.request.text,
            .compiler =
                std::string(shader::Trim(fmt::format("{} {}", Name(task.compiler.kind), version))),
            .result = *found};
    for (const size_t member : members) {
      bug.hits += candidates_[member].hits;
      bug.findings.push_back(candidates_[member].path);
      const std::string& rule = evidence_[member].diagnosis.rule;
      if (rule != found->judgement.rule && std::ranges::count(bug.other_rules, rule) == 0)
        bug.other_rules.push_back(rule);
    }
    bug.hits = std::max<uint64_t>(bug.hits, members.size());
    TryOtherChips(task, bug);
    harness::WriteAtomically(bug.path, bug.text);
    result_.bugs.push_back(std::move(bug));
  }

  void TryOtherChips(harness::Task task, Bug& bug) {
    task.request.chips =
        harness::ChipsNamed(bug.result.chip->family == isa::Family::kGcn ? "gcn" : "r600");
    task.request.extras = {.second_opinion = false};
    for (const harness::ChipResult& result : isolated_.Check(task).results) {
      if (oracle::IsFinding(result.judgement.verdict)) bug.affected.emplace_back(result.chip->name);
      if (result.judgement.verdict == oracle::Verdict::kAgree)
        bug.unaffected.emplace_back(result.chip->name);
    }
  }

  const TriageOptions& options_;
  const std::function<void(std::string_view)>& progress_;
  harness::Checker checker_;
  harness::IsolatedChecker isolated_;
  std::map<std::string, uint64_t> hits_;
  std::vector<Candidate> candidates_;  // Those that still fail; evidence_ has an entry for each.
  std::vector<Evidence> evidence_;
  size_t reductions_ = 0;
  TriageResult result_;
};

}  // namespace

TriageResult Triage(const TriageOptions& options,
                    const std::function<void(std::string_view)>& progress) {
  return Triager(options, progress).Run();
}

}  // namespace wavediff::fuzz
