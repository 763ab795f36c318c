// How many of the listed bugs of an outside compiler a one-job campaign finds from an empty corpus.
// All its processes share one core, which should be idle otherwise.
//
//   bazel run //tests/benchmarks:refinding -- LLC|aco CHIPS [SEEDS [SECONDS [FIRST_SEED]]]
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <map>
#include <set>
#include <system_error>

#include "fuzz/campaign/campaign.h"

namespace wavediff {
namespace {

// The bugs whose own cases fail with this compiler on these chips, and need no argument for it.
std::set<std::string> ListedBugs(const fuzz::CampaignOptions& options) {
  std::set<std::string> names;
  check::Checker checker;
  base::Watchdog no_limits;
  for (const check::KnownFinding& known : options.known) {
    const shader::FindingRecord stored =
        shader::ReadHeader(known.case_text, shader::StageOfPath(known.case_path)).finding;
    if (names.contains(known.name) || known.fixed_in != 0 || !stored.tool_args.empty()) continue;
    const check::Task task = check::ReplayTask(known.case_text, known.case_path, options.selection);
    for (const check::ChipResult& result : checker.Check(task, no_limits).results) {
      if (oracle::IsFinding(result.judgement.verdict)) names.insert(known.name);
    }
  }
  return names;
}

void KeepToThisCore() {
  cpu_set_t cores = {};
  CPU_SET(sched_getcpu(), &cores);
  if (sched_setaffinity(0, sizeof(cores), &cores) != 0)
    throw std::system_error(errno, std::generic_category(), "sched_setaffinity");
}

void Run(const std::vector<std::string>& words) {
  const bool is_mesa = words.at(0) == "aco";
  const uint64_t seeds = words.size() < 3 ? 5 : std::stoull(words[2]);
  const double limit = words.size() < 4 ? 300 : std::stod(words[3]);
  const uint64_t first_seed = words.size() < 5 ? 1 : std::stoull(words[4]);
  fuzz::CampaignOptions options{
      .folder =
          std::filesystem::temp_directory_path() / fmt::format("wavediff-refinding-{}", getpid()),
      .selection = {.chips = check::ChipsNamed(words.at(1)),
                    .compiler = check::CompilerChoice{.name = is_mesa ? "aco" : "llvm",
                                                      .path = is_mesa ? "" : words[0]}},
      .known =
          check::ReadKnownFindings(is_mesa ? "corpus/aco/known.txt" : "corpus/llvm/known.txt")};
  const fuzz::CampaignObserver observer{
      [](const fuzz::CampaignStatus&) { return true; }, [](const std::string&) {},
      [](const std::string& warning) { fmt::print(stderr, "{}\n", warning); }};

  options.seconds = limit;
  KeepToThisCore();

  std::map<std::string, int> finds;
  for (const std::string& name : ListedBugs(options)) finds[name] = 0;
  fmt::print("{} bugs are listed.\nseed | shaders | known | with the probably known | compiling\n",
             finds.size());
  for (options.seed = first_seed; options.seed < first_seed + seeds; ++options.seed) {
    const fuzz::CampaignStatus status = fuzz::RunCampaign(options, observer);
    std::filesystem::remove_all(options.folder);
    std::set<std::string> names;
    const auto add = [&](const std::string& name) {
      if (finds.contains(name) && names.insert(name).second) ++finds[name];
    };
    for (const auto& [name, count] : status.known) add(name);
    const size_t known = names.size();
    for (const fuzz::FindingSummary& finding : status.findings) add(finding.probably_known);
    const backend::ChildTime time = status.compiler_time;
    fmt::print("{:4} | {:7} | {:5} | {:23} | {:8.0f}%\n", options.seed, status.shaders, known,
               names.size(), 100 * (time.seconds - time.starting_seconds) / status.seconds);
    std::fflush(stdout);
  }
  for (const auto& [name, count] : finds) fmt::print("{} of {} seeds: {}\n", count, seeds, name);
}

}  // namespace
}  // namespace wavediff

int main(int count, char** words) try {
  wavediff::Run({words + 1, words + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\nusage: refinding LLC|aco CHIPS [SEEDS [SECONDS [FIRST_SEED]]]\n",
               error.what());
  return 2;
}
