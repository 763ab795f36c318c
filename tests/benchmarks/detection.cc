// How soon a campaign on one core finds each planted fault from an empty corpus, with coverage
// guidance and without. Times are the worker's processor seconds, start-up included.
//
//   bazel run //tests/benchmarks:detection -- [SEEDS [SECONDS [FAULT...]]]
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "fuzz/campaign/campaign.h"

namespace wavediff {
namespace {

struct Trials {
  std::vector<double> seconds;
  std::vector<double> shaders;
  int missed = 0;
  int wrong_suspects = 0;
};

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Trials Hunt(const backend::FaultInfo& fault, bool guided, int seeds, double limit) {
  fuzz::CampaignOptions options{
      .folder =
          std::filesystem::temp_directory_path() / fmt::format("wavediff-detection-{}", getpid()),
      .selection = {.chips = check::ChipsWith(fault), .faults = backend::Faults(fault.fault)},
      .stop_on_first = true,
      .guided = guided};
  const fuzz::CampaignObserver observer{
      [limit](const fuzz::CampaignStatus& status) { return status.own_seconds < limit; },
      [](const std::string&) {},
      [](const std::string& warning) { fmt::print(stderr, "{}\n", warning); }};
  Trials trials;
  for (options.seed = 1; options.seed <= static_cast<uint64_t>(seeds); ++options.seed) {
    const fuzz::CampaignStatus status = fuzz::RunCampaign(options, observer);
    std::filesystem::remove_all(options.folder);
    trials.seconds.push_back(status.own_seconds);
    trials.shaders.push_back(static_cast<double>(
        status.findings.empty() ? status.shaders : status.findings[0].first_shader));
    trials.missed += status.findings.empty() ? 1 : 0;
    trials.wrong_suspects +=
        !status.findings.empty() && Name(status.findings[0].suspect) != fault.suspect ? 1 : 0;
  }
  return trials;
}

std::string Cells(const Trials& trials) {
  return fmt::format("{:7.0f} | {:7.2f} | {:7.2f} | {:6} | {:7}", Median(trials.shaders),
                     Median(trials.seconds), std::ranges::max(trials.seconds), trials.missed,
                     trials.wrong_suspects);
}

void Run(const std::vector<std::string>& words) {
  const int seeds = words.empty() ? 5 : std::max(std::stoi(words[0]), 1);
  const double limit = words.size() < 2 ? 60 : std::stod(words[1]);
  constexpr std::string_view kColumns = "shaders | seconds | slowest | missed | suspect";
  fmt::print(
      "Medians over {} seeds, guided on the left and unguided on the right. 'suspect' counts the "
      "first\n"
      "findings with another suspect than the fault's.\n\n{:29} | {} || {}\n",
      seeds, "fault", kColumns, kColumns);
  std::array<std::vector<double>, 2> medians;
  for (const backend::FaultInfo& fault : backend::AllFaults()) {
    if (words.size() > 2 && std::ranges::count(words, fault.name) == 0) continue;
    const std::array trials = {Hunt(fault, true, seeds, limit), Hunt(fault, false, seeds, limit)};
    for (size_t i = 0; i < trials.size(); ++i) medians[i].push_back(Median(trials[i].seconds));
    fmt::print("{:29} | {} || {}\n", fault.name, Cells(trials[0]), Cells(trials[1]));
    std::fflush(stdout);
  }
  if (medians[0].empty()) throw std::invalid_argument("no such fault");
  fmt::print("\nThe median fault takes {:.2f} seconds guided, and {:.2f} unguided.\n",
             Median(medians[0]), Median(medians[1]));
}

}  // namespace
}  // namespace wavediff

int main(int count, char** words) try {
  wavediff::Run({words + 1, words + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\nusage: detection [SEEDS [SECONDS [FAULT...]]]\n", error.what());
  return 2;
}
