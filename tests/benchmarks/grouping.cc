// How well triage tells causes apart. Runs a short campaign for each planted fault, and groups the
// findings of random sets of ten faults. A finding is reduced once, however many sets it is in.
//
//   bazel run //tests/benchmarks:grouping -- FOLDER [SEED [SETS]]
//
// The campaigns are kept in FOLDER, and a second run uses them again.
#include "triage/grouping.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/files.h"
#include "base/random.h"
#include "base/text.h"
#include "check/campaign_folder.h"
#include "fuzz/campaign/campaign.h"
#include "triage/examine.h"
#include "triage/reduce_case.h"

namespace wavediff {
namespace {

constexpr size_t kFaultsInSet = 10;
constexpr uint64_t kShaders = 300;  // A campaign goes on beyond these until it has a finding.

struct Finding {
  std::string_view fault;
  check::Task task;
  triage::Evidence evidence;
  std::optional<triage::ReducedEvidence> reduced;
};

void Fuzz(const backend::FaultInfo& fault, const check::CampaignFolder& folder, uint64_t seed) {
  const fuzz::CampaignObserver observer{
      [](const fuzz::CampaignStatus&) { return true; }, [](const std::string&) {},
      [](const std::string& warning) { fmt::print(stderr, "{}\n", warning); }};
  while (!base::IsFolder(folder.findings()) || base::FilesIn(folder.findings()).empty()) {
    fuzz::RunCampaign(
        {.folder = folder.path(),
         .selection = {.chips = check::ChipsWith(fault), .faults = backend::Faults(fault.fault)},
         .seed = seed++,
         .runs = kShaders,
         .guided = false},
        observer);
  }
}

class Bench {
 public:
  Bench(const std::string& root, uint64_t seed) {
    for (const backend::FaultInfo& fault : backend::AllFaults()) {
      const check::CampaignFolder folder(fmt::format("{}/{}", root, fault.name));
      Fuzz(fault, folder, base::DeriveSeed(seed, findings_.size()));
      for (const auto& [name, hits] : folder.ReadRecord().counts)
        Read(fault.name, folder.findings() + "/" + name, hits);
      for (const std::string& path : base::FilesIn(folder.samples())) Read(fault.name, path, 0);
    }
  }

  // For each group, the finding that leads it.
  std::vector<const Finding*> Leaders(const std::set<std::string_view>& faults) {
    std::vector<Finding*> chosen;
    std::vector<triage::Evidence> evidence;
    for (Finding& finding : findings_) {
      if (!faults.contains(finding.fault)) continue;
      chosen.push_back(&finding);
      evidence.push_back(finding.evidence);
    }
    for (std::vector<size_t> wanted; !(wanted = triage::WorthReducing(evidence)).empty();) {
      for (const size_t i : wanted) evidence[i].reduced = Reduced(*chosen[i]);
      reductions_ += wanted.size();
    }
    std::vector<const Finding*> leaders;
    for (const std::vector<size_t>& group : triage::GroupByCause(evidence))
      leaders.push_back(chosen[group.front()]);
    return leaders;
  }

  size_t TakeReductions() { return std::exchange(reductions_, 0); }

 private:
  void Read(std::string_view fault, const std::string& path, uint64_t hits) {
    check::Task task = check::ReplayTask(base::ReadTextFile(path), path, {});
    const check::CaseReport report = isolated_.Check(task);
    if (const check::ChipResult* found = triage::FirstFinding(report))
      findings_.push_back({.fault = fault,
                           .task = task,
                           .evidence = triage::EvidenceOf(isolated_, task, *found, hits)});
  }

  const triage::ReducedEvidence& Reduced(Finding& finding) {
    base::Watchdog watchdog;
    if (!finding.reduced) {
      finding.reduced =
          triage::Examine(checker_, finding.task, finding.evidence, 60, watchdog).evidence;
    }
    return *finding.reduced;
  }

  check::Checker checker_;
  check::IsolatedChecker isolated_{checker_};
  std::vector<Finding> findings_;
  size_t reductions_ = 0;
};

void Run(const std::vector<std::string>& words) {
  if (words.empty()) throw std::invalid_argument("no folder");
  const uint64_t seed = words.size() < 2 ? 1 : std::stoull(words[1]);
  const int sets = words.size() < 3 ? 10'000 : std::max(std::stoi(words[2]), 1);
  Bench bench(words[0], seed);

  fmt::print("Faults that give more than one group when alone:\n");
  for (const backend::FaultInfo& fault : backend::AllFaults()) {
    const std::vector<const Finding*> leaders = bench.Leaders({fault.name});
    std::string rules;
    for (const Finding* leader : leaders) rules += " " + leader->reduced->diagnosis.rule;
    if (leaders.size() > 1) fmt::print("  {}:{}\n", fault.name, rules);
  }
  bench.TakeReductions();

  base::Random random(seed);
  std::map<size_t, int> sets_by_groups;
  std::map<std::string_view, int> hidden;
  int all_lead = 0;
  for (int i = 0; i < sets; ++i) {
    std::set<std::string_view> faults;
    while (faults.size() < kFaultsInSet)
      faults.insert(backend::AllFaults()[random.Below(backend::AllFaults().size())].name);
    const std::vector<const Finding*> leaders = bench.Leaders(faults);
    ++sets_by_groups[leaders.size()];
    for (const Finding* leader : leaders) faults.erase(leader->fault);
    for (const std::string_view fault : faults) ++hidden[fault];
    all_lead += faults.empty() ? 1 : 0;
  }
  fmt::print("\ngroups | sets\n");
  for (const auto& [groups, count] : sets_by_groups) fmt::print("{:6} | {}\n", groups, count);
  fmt::print("\nEvery fault leads a group in {} of {} sets. A set takes {:.1f} reductions.\n",
             all_lead, sets, static_cast<double>(bench.TakeReductions()) / sets);
  for (const auto& [fault, count] : hidden) fmt::print("  {} leads none in {}\n", fault, count);
}

}  // namespace
}  // namespace wavediff

int main(int count, char** words) try {
  wavediff::Run({words + 1, words + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\nusage: grouping FOLDER [SEED [SETS]]\n", error.what());
  return 2;
}
