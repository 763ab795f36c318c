#include "triage/issue.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/version.h"
#include "conform/export/amber_export.h"
#include "triage/dossier.h"
#include "triage/reduce_case.h"

namespace wavediff::triage {
namespace {

using check::ChipResult;
using check::ListingLine;

std::vector<std::string_view> MnemonicsOf(const ChipResult& result) {
  std::vector<std::string_view> mnemonics;
  mnemonics.reserve(result.listing.size());
  for (const ListingLine& line : result.listing)
    mnemonics.push_back(backend::MnemonicIn(line.text));
  return mnemonics;
}

// The compiler's input, and what it gives.
struct Reproducer {
  std::string ir;
  ChipResult result;
};

class IssueWriter {
 public:
  IssueWriter(check::Checker& checker, check::Task task, base::Watchdog& watchdog)
      : checker_(checker), task_(std::move(task)), watchdog_(watchdog) {
    task_.request.extras = {.listing = true};
    found_ = checker_.Check(task_, watchdog_).results.at(0);
    dossier_ = MakeDossier(checker_, task_, found_, watchdog_);
  }

  std::string Text(const conform::AmberExport& amber) {
    const Reproducer reproducer = Simplest();
    const oracle::Judgement& judgement = reproducer.result.judgement;
    const std::string_view tool = DriverOf(task_.compiler).tool;
    const backend::Traits& traits = DriverOf(task_.compiler).traits;
    std::string text = fmt::format("# {} {}\n\n", traits.issue_tag, Title());
    text += fmt::format("- Version: {} {}\n- Chip: {}, wave{}\n- Verdict: {} ({})\n\n",
                        tool.empty() ? found_.compiler : tool, found_.version, found_.chip->name,
                        found_.wave_size, Name(judgement.verdict), judgement.rule);
    text += "## Reproducer\n\n";
    text +=
        traits.takes_spirv ? ShaderAndScript(amber)
        : dossier_.command.empty()
            ? Fenced("", reproducer.ir)
            : Fenced("llvm", fmt::format("; RUN: {} < %s\n\n{}", dossier_.command, reproducer.ir)) +
                  Fenced("sh", dossier_.command + " bug.ll -o -");
    text += judgement.CompilerFailed() ? "## What happens\n\n" : "## Expected and actual\n\n";
    text += Fenced("", Detail(reproducer.result));
    if (const std::string excerpt = Excerpt(reproducer.result); !excerpt.empty()) {
      text += judgement.is_unexplained ? "## The instructions that compute it\n\n"
                                       : "## The bad instructions\n\n";
      text += Fenced("asm", excerpt);
    }
    text += "## Pass\n\n" + Fenced("", Describe(dossier_.blame));
    text += fmt::format(
        "## How it was found\n\nwavediff {} ran the code on a model of {}, and compared it with a "
        "reference interpreter. It is not confirmed on hardware. `wavediff replay` runs this "
        "case:\n\n",
        base::kVersion, found_.chip->name);
    return text + Fenced("glsl", task_.request.text);
  }

 private:
  std::string ShaderAndScript(const conform::AmberExport& amber) const {
    std::string text = Fenced("glsl", shader::WithoutHeader(task_.request.text));
    if (!task_.compiler.arguments.empty())
      text += "It needs:\n\n" + Fenced("sh", base::ShellWords(task_.compiler.arguments));
    if (amber.shows_finding)
      return text + "As a script for Amber:\n\n" + Fenced("amber", amber.script);
    return text + fmt::format("There is no script for Amber: {}.\n\n",
                              amber.notes.empty() ? "it cannot be written" : amber.notes.back());
  }

  std::string Title() const {
    const oracle::Judgement& judgement = found_.judgement;
    std::string what =
        judgement.CompilerFailed() ? std::string(Name(judgement.verdict)) : judgement.rule;
    std::ranges::replace(what, '-', ' ');
    const bool is_sure = !dossier_.blame.pass.empty() && dossier_.blame.how < check::How::kBisect;
    return fmt::format("{}{}{} on {}", is_sure ? dossier_.blame.pass + ": " : "",
                       judgement.CompilerFailed() ? "" : "miscompile, ", what, found_.chip->name);
  }

  std::optional<ChipResult> RunIr(const std::string& ir) {
    check::Task task = task_;
    task.request.tweaks = {.edited_form = backend::EditedForm::kIr, .edited = ir};
    check::CaseReport report = checker_.Check(task, watchdog_);
    if (report.results.empty()) return std::nullopt;
    return std::move(report.results[0]);
  }

  // Each step is kept only if the finding is still there.
  Reproducer Simplest() {
    Reproducer best = {dossier_.ir, found_};
    const check::Investigation shader(DriverOf(task_.compiler),
                                      checker_.CompilerFor(task_.compiler), task_.request, found_,
                                      watchdog_);
    const auto kind = [](const ChipResult& result) {
      return std::tie(result.judgement.verdict, result.judgement.rule, result.witness);
    };
    // Each attempt at a compiler that never ends would take its whole time limit.
    if (found_.judgement.CompilerFailed() && found_.judgement.verdict == oracle::Verdict::kHang)
      return best;
    for (std::string& ir : checker_.CompilerFor(task_.compiler).SimplerIr(shader.job())) {
      std::optional<ChipResult> result = RunIr(ir);
      if (!result || kind(*result) != kind(found_)) continue;
      best = {std::move(ir), *std::move(result)};
      break;
    }
    // With other inputs the code cannot be judged. It must be the same but for its registers.
    std::string ir = DriverOf(task_.compiler).WithoutUnusedInputs(best.ir);
    const std::optional<ChipResult> moved = ir != best.ir ? RunIr(ir) : std::nullopt;
    if (moved && MnemonicsOf(*moved) == MnemonicsOf(best.result) &&
        (!best.result.listing.empty() || kind(*moved) == kind(found_))) {
      best.ir = std::move(ir);
      renamed_ = moved->listing;
    }
    return best;
  }

  std::string_view Shown(const ChipResult& result, size_t i) const {
    return base::Trim((renamed_.empty() ? result.listing : renamed_)[i].text);
  }

  // It quotes instructions as the reproducer gives them.
  std::string Detail(const ChipResult& result) const {
    std::string detail = result.judgement.detail;
    for (size_t i = 0; i < result.listing.size(); ++i) {
      const ListingLine& line = result.listing[i];
      const std::string quote =
          fmt::format("{:#06x} `{}`", isa::Bytes(line.address), base::Trim(line.text));
      for (size_t at = 0; (at = detail.find(quote)) != std::string::npos;)
        detail.replace(at, quote.size(), fmt::format("`{}`", Shown(result, i)));
    }
    return detail;
  }

  std::string Excerpt(const ChipResult& result) const {
    constexpr size_t kContext = 3;
    const oracle::Judgement& judgement = result.judgement;
    const auto mark = [&](size_t i) -> std::string_view {
      const ListingLine& line = result.listing[i];
      if (backend::MnemonicIn(line.text).empty()) return {};
      if (line.address == judgement.culprit && !judgement.is_unexplained) return judgement.rule;
      if (line.address == judgement.witness) return "the other instruction involved";
      if (line.address == judgement.symptom) return "it shows here";
      return std::ranges::count(judgement.sources, line.address) != 0
                 ? "the wrong result comes through here"
                 : "";
    };
    std::string text;
    size_t next = 0;
    for (size_t i = 0; i < result.listing.size(); ++i) {
      if (mark(i).empty()) continue;
      if (i > next + kContext) text += "  ...\n";
      const size_t end = std::min(i + kContext + 1, result.listing.size());
      for (next = std::max(next, i - std::min(i, kContext)); next < end; ++next) {
        text += mark(next).empty()
                    ? fmt::format("  {}\n", Shown(result, next))
                    : fmt::format("  {:50} ; <-- {}\n", Shown(result, next), mark(next));
      }
    }
    return text;
  }

  check::Checker& checker_;
  check::Task task_;
  base::Watchdog& watchdog_;
  ChipResult found_;
  Dossier dossier_;
  std::vector<ListingLine> renamed_;  // The reproducer's code, if it has other registers.
};

}  // namespace

std::string Fenced(std::string_view language, std::string_view text) {
  std::string fence = "```";
  while (text.find(fence) != text.npos) fence += '`';
  return fmt::format("{0}{1}\n{2}\n{0}\n\n", fence, language,
                     text.substr(0, text.find_last_not_of('\n') + 1));
}

std::optional<std::string> IssueText(check::Checker& checker, const check::Task& task,
                                     double seconds) {
  const std::optional<Reduction> reduction = ReduceCase(checker, task, {.seconds = seconds});
  if (!reduction) return std::nullopt;
  const check::Task reduced = check::Narrowed(WithCase(task, reduction->text), reduction->result);
  const conform::AmberExport amber = DriverOf(task.compiler).traits.takes_spirv
                                         ? conform::ExportAmber(checker, reduced)
                                         : conform::AmberExport();
  const base::Reply reply =
      base::Worker([&](std::string_view /*request*/, base::Watchdog& watchdog) {
        return IssueWriter(checker, reduced, watchdog).Text(amber);
      }).Call("");
  if (const auto* death = std::get_if<base::Death>(&reply)) throw OwnFailure(Describe(*death));
  return std::get<std::string>(reply);
}

}  // namespace wavediff::triage
