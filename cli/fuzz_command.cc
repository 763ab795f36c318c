#include <fmt/format.h>

#include <random>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/json.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/case_source.h"

namespace wavediff::cli {
namespace {

using fuzz::CampaignStatus;

constexpr double kSecondsBetweenLogLines = 60;

// A file that cannot be used is reported, and the rest are still taken.
std::vector<std::string> ReadSeeds(const Arguments& arguments, Outcome& outcome) {
  std::vector<std::string> seeds;
  for (const std::string& path : CaseFilesOf(arguments.paths)) {
    try {
      for (const std::string& text : cli::ReadCases(path, {})) {
        shader::CaseHeader header = check::ReadCaseHeader(text, shader::StageOfPath(path));
        header.finding = {};
        std::string seed = shader::WithHeader(header, shader::WithoutOrigins(text));
        if (seed.size() > fuzz::kMaxCaseBytes) {
          throw base::BadInput(
              1, fmt::format("a case for the fuzzer's corpus may have at most {} bytes",
                             fuzz::kMaxCaseBytes));
        }
        seeds.push_back(std::move(seed));
      }
    } catch (const base::Unsupported& lack) {
      PrintError(
          check::Located(path, lack.line(), std::string("note: unsupported: ") + lack.what()));
    } catch (const base::BadInput& error) {
      outcome.bad_input = true;
      PrintError(check::Located(path, error.line(), std::string("error: ") + error.what()));
    }
  }
  return seeds;
}

fuzz::CampaignOptions OptionsOf(const Arguments& arguments, Outcome& outcome) {
  fuzz::CampaignOptions options{.folder = arguments.out.empty() ? "wavediff-out" : arguments.out,
                                .selection = SelectionOf(arguments),
                                .known = KnownFindingsOf(arguments),
                                .seeds = ReadSeeds(arguments, outcome),
                                .stage = StageOf(arguments),
                                .seed = arguments.seed.value_or(std::random_device()()),
                                .seconds = arguments.seconds,
                                .runs = arguments.runs,
                                .jobs = arguments.jobs.value_or(1),
                                .stop_on_first = arguments.stop_on_first,
                                .guided = !arguments.unguided};
  if (!arguments.base.empty()) options.samples = SIZE_MAX;
  if (arguments.samples) options.samples = *arguments.samples;
  if (auto& compiler = options.selection.compiler; compiler && options.seconds)
    compiler->seconds_to_start = std::min(compiler->seconds_to_start, *options.seconds + 3);
  // A planted fault exists on some chips only, and time on the others would be wasted.
  if (const backend::FaultInfo* fault = backend::FindFault(arguments.fault);
      fault != nullptr && !options.selection.chips) {
    options.selection.chips = check::ChipsWith(*fault);
  }
  return options;
}

double Ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

std::string Progress(const CampaignStatus& status) {
  const auto percent = [&](uint64_t count) { return 100 * Ratio(count, status.tally.comparisons); };
  return fmt::format(
      "{:.0f} s: {} in {} ({:.0f}/s), corpus {}, compared {:.2f}, {:.1f}% "
      "inconclusive, {:.1f}% unsupported",
      status.seconds, base::Counted(status.findings.size(), "finding"),
      base::Counted(status.shaders, "shader"), Ratio(status.shaders, status.seconds), status.corpus,
      status.tally.words.Share(), percent(status.tally.inconclusive),
      percent(status.tally.unsupported));
}

void PrintSummary(const CampaignStatus& status, bool has_base) {
  PrintLine(Progress(status));
  if (has_base) {
    PrintLine(fmt::format("the patch changed the code of {} of {}: it broke {} and fixed {}",
                          status.effects.changed, base::Counted(status.shaders, "shader"),
                          status.regressions, status.effects.fixed));
  }
  for (const auto& [name, count] : status.known)
    PrintLine(fmt::format("{:7} x known: {}", count, name));
  for (const fuzz::FindingSummary& finding : status.findings) {
    PrintLine(fmt::format("{:7} x {} (suspect: {}): {}{}", finding.count, Name(finding.verdict),
                          Name(finding.suspect), finding.path,
                          finding.is_like_base ? " (looks like a bug that the base has too)"
                          : finding.probably_known.empty()
                              ? ""
                              : " (probably known: " + finding.probably_known + ")"));
  }
}

void PrintJson(const CampaignStatus& status, uint64_t seed, bool has_base) {
  std::vector<Json> findings;
  findings.reserve(status.findings.size());
  for (const fuzz::FindingSummary& finding : status.findings) {
    findings.push_back(Json{{"path", finding.path},
                            {"verdict", Name(finding.verdict)},
                            {"suspect", Name(finding.suspect)},
                            {"count", finding.count},
                            {"rule", finding.rule},
                            {"chip", finding.chip},
                            {"wave", finding.wave_size},
                            {"first_shader", finding.first_shader},
                            {"first_second", finding.first_second}});
    if (!finding.probably_known.empty()) findings.back()["probably_known"] = finding.probably_known;
    if (has_base) findings.back()["like_base"] = finding.is_like_base;
  }
  Json line = {
      {"shaders", status.shaders},
      {"comparisons", status.tally.comparisons},
      {"inconclusive", status.tally.inconclusive},
      {"unsupported", status.tally.unsupported},
      {"compared", status.tally.words.Share()},
      {"seconds", status.seconds},
      {"findings", findings},
      {"known", status.known},
      {"seed", seed},
      {"median_statements", status.median_statements},
      {"replayed", status.replayed},
      {"rejected", status.rejected},
      {"corpus", status.corpus},
      {"errors", status.errors},
      {"restarts", status.restarts},
      {"worker_seconds", status.own_seconds},
      {"compiler_seconds", status.compiler_time.seconds - status.compiler_time.starting_seconds},
      {"llc_seconds", status.compiler_time.seconds},
      {"llc_starting_seconds", status.compiler_time.starting_seconds}};
  if (has_base) {
    line.update({{"changed", status.effects.changed},
                 {"regressions", status.regressions},
                 {"fixed", status.effects.fixed}});
  }
  PrintLine(Dump(line));
}

}  // namespace

ExitCode RunFuzz(const Arguments& arguments) {
  Outcome outcome;
  const fuzz::CampaignOptions options = OptionsOf(arguments, outcome);
  Interruption interruption;
  StatusLine line;
  std::optional<double> last_logged;
  const auto tick = [&](const CampaignStatus& status) {
    if (!last_logged) {
      PrintError(fmt::format("fuzzing {} on {} with seed {}, into {}", status.compiler,
                             check::NameOf(options.selection.ChipsToRun()), options.seed,
                             options.folder));
      last_logged = 0;
    }
    line.Show(Progress(status));
    if (!line.is_terminal() && status.seconds >= *last_logged + kSecondsBetweenLogLines) {
      last_logged = status.seconds;
      PrintError(Progress(status));
    }
    return !interruption.Arrived();
  };
  const auto found = [&](const std::string& message) {
    line.Clear();
    (arguments.json ? PrintError : PrintLine)(message);
  };
  const auto warn = [&](const std::string& message) {
    line.Clear();
    PrintError("wavediff: warning: " + message);
  };
  const CampaignStatus status = fuzz::RunCampaign(options, {tick, found, warn});
  line.Clear();
  const bool has_base = !arguments.base.empty();
  if (arguments.json) {
    PrintJson(status, options.seed, has_base);
  } else {
    PrintSummary(status, has_base);
  }
  outcome.finding = !status.findings.empty();
  outcome.own_failure = status.errors > 0;
  outcome.undecided = status.tally.decided() == 0;
  if (outcome.undecided) {
    const char* why = status.shaders == 0
                          ? "no shader got through the compiler before the campaign ended"
                      : has_base && status.effects.changed == 0
                          ? "the two compilers gave the same code for every shader"
                          : "every comparison was inconclusive or unsupported";
    PrintError(fmt::format("wavediff: nothing was tested: {}", why));
  }
  outcome.undecided |= status.unsettled > 0;
  return outcome.Code();
}

}  // namespace wavediff::cli
