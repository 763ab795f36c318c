#include "triage/kernels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>

#include "base/errors.h"
#include "base/text.h"
#include "base/version.h"
#include "check/finding.h"
#include "triage/issue.h"
#include "triage/reducer/outside.h"

namespace wavediff::triage {
namespace {

using check::KernelResult;
using check::Way;

backend::KernelJob JobOf(const KernelResult& finding, const Way& way) {
  return {finding.ir, finding.result.target(), way.pipeline, way.tweaks};
}

Way With(Way way, std::string_view experiment) {
  way.tweaks.experiments.emplace_back(experiment);
  return way;
}

// The first pass whose running brings the finding; empty if it is there with none of them.
std::string Bisect(const KernelResult& finding, Way way) {
  const std::vector<std::string> passes = way.compiler->OptionalPasses(JobOf(finding, way));
  const auto fails = [&](uint32_t limit) {
    way.tweaks.pass_limit = limit;
    return StillFails(finding, finding.ir, way);
  };
  if (passes.empty() || fails(0) || !fails(passes.size())) return {};
  uint32_t good = 0;
  uint32_t bad = passes.size();
  while (bad - good > 1) {
    const uint32_t middle = (good + bad) / 2;
    (fails(middle) ? bad : good) = middle;
  }
  return passes[bad - 1];
}

// Most of a seeded buffer has no part in the finding.
void ClearArguments(KernelResult& finding, const std::function<bool()>& should_stop) {
  for (std::string& argument : finding.launch.arguments) {
    if (!argument.starts_with(check::kBufferPrefix)) continue;
    std::vector<uint32_t> words =
        check::ReadWordList(std::string_view(argument).substr(check::kBufferPrefix.size()));
    for (size_t kept = 0; kept < words.size() && !should_stop();
         kept = std::max<size_t>(2 * kept, 1)) {
      std::vector<uint32_t> fewer = words;
      std::fill(fewer.begin() + kept, fewer.end(), 0);
      std::string before =
          std::exchange(argument, std::string(check::kBufferPrefix) + check::WordListOf(fewer));
      if (StillFails(finding, finding.ir, finding.odd)) break;
      argument = std::move(before);
    }
  }
}

}  // namespace

check::Blame BlameKernel(const backend::Driver& driver, const KernelResult& finding) {
  check::Blame blame;
  if (finding.depends_on_last_bit)
    blame.cures.push_back("machine:" + finding.result.judgement.rule);
  Way way = finding.odd;
  std::string switched_off;
  for (const backend::Experiment& experiment : driver.Experiments()) {
    // The others respell shaders.
    if (!experiment.is_pipeline && !experiment.name.starts_with('-')) continue;
    const Way changed = With(finding.odd, experiment.name);
    if (way.compiler->Command(JobOf(finding, changed), "") ==
        way.compiler->Command(JobOf(finding, finding.odd), ""))
      continue;
    if (IsCured(finding, changed)) {
      blame.cures.emplace_back(experiment.name);
      if (switched_off.empty()) switched_off = experiment.pass;
    } else if (!experiment.name.starts_with('-')) {
      way = changed;
    }
  }
  const oracle::Suspect suspect = finding.result.judgement.suspect;
  const backend::Duties duties = driver.DutiesOn(*finding.result.chip);
  if (suspect == oracle::Suspect::kWaitcnt || suspect == oracle::Suspect::kHazard) {
    blame.pass = suspect == oracle::Suspect::kWaitcnt ? duties.waits : duties.hazards;
    blame.how = check::How::kDuty;
    blame.reason = "it is that pass's job to prevent this";
  } else if (blame.pass = Bisect(finding, way); !blame.pass.empty()) {
    blame.how = check::How::kBisect;
    blame.reason = fmt::format("at {}, the finding appears once it has run", finding.odd.Name());
  } else if (blame.pass = switched_off; !blame.pass.empty()) {
    blame.how = check::How::kSwitch;
    blame.reason = "the finding goes away with it switched off";
  }
  return blame;
}

KernelReduction ReduceKernel(const KernelResult& found, double seconds) {
  KernelReduction reduction = {found};
  KernelResult& finding = reduction.finding;
  backend::KernelCompiler& compiler = *finding.odd.compiler;
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  const auto should_stop = [&] { return std::chrono::steady_clock::now() > end; };
  // A smaller kernel may differ for a reason of its own: behaviour that has become undefined.
  const size_t undefined = compiler.CountUndefined(JobOf(finding, finding.odd));
  const bool may_be_undefined = finding.result.judgement.CompilerFailed();
  const auto still_fails = [&](const std::string& ir) {
    ++reduction.attempts;
    try {
      if (!StillFails(finding, ir, finding.odd)) return false;
      if (!may_be_undefined &&
          compiler.CountUndefined({ir, finding.result.target(), ""}) > undefined)
        return false;
    } catch (const base::BadInput&) {
      return false;
    }
    finding.ir = ir;
    return true;
  };
  const auto command = [&](const std::string& input, const std::string& script,
                           const std::string& folder) {
    std::vector<std::string> words = compiler.ReducerCommand(script, input, folder);
    words.erase(words.begin());
    return words;
  };
  ReduceWith({compiler.ReducerCommand("", "", "").front(), ".ll", command}, std::string(finding.ir),
             still_fails, should_stop);
  ClearArguments(finding, should_stop);
  finding.result.judgement = Retry(finding, finding.ir, finding.odd).result.judgement;
  return reduction;
}

std::string KernelIssueText(const backend::Driver& driver, const KernelResult& finding) {
  const check::ChipResult& result = finding.result;
  const oracle::Judgement& judgement = result.judgement;
  const check::Blame blame = BlameKernel(driver, finding);
  const bool differs = judgement.verdict == oracle::Verdict::kOutputMismatch;
  std::string text =
      fmt::format("# {} {} on {}{}\n\n", driver.traits.issue_tag,
                  differs ? fmt::format("A kernel gives other results at {} than at {}",
                                        finding.odd.Name(), finding.usual.Name())
                          : fmt::format("{} at {}", Name(judgement.verdict), finding.odd.Name()),
                  result.chip->name, blame.pass.empty() ? "" : " (" + blame.pass + ")");
  text += fmt::format(
      "- Version: {} {}\n- Chip: {}, wave{}\n- Verdict: {} ({})\n\n## Reproducer\n\n", driver.tool,
      result.version, result.chip->name, result.wave_size, Name(judgement.verdict), judgement.rule);
  text += Fenced("llvm", judgement.CompilerFailed() ? finding.ir
                                                    : WithKernelHeader(finding.launch, finding.ir));
  std::string commands = finding.odd.compiler->Command(JobOf(finding, finding.odd), "bug.ll");
  if (differs)
    commands += "\n" + finding.usual.compiler->Command(JobOf(finding, finding.usual), "bug.ll");
  text += Fenced("sh", commands) + "## What happens\n\n" + Fenced("", judgement.detail);
  text += "## The cause\n\n" + Fenced("", Describe(blame));
  return text +
         fmt::format("Found by wavediff {} on a model of the chip; not confirmed on hardware.\n",
                     base::kVersion);
}

}  // namespace wavediff::triage
