// `check` and `replay`, which differ in what they take from a case.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/message.h"
#include "check/checker.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/edited_code.h"
#include "cli/json.h"
#include "cli/kernel_files.h"

namespace wavediff::cli {
namespace {

using check::ChipResult;
using MakeTask = check::Task (*)(std::string, std::string_view, const check::Selection&);

Json StatsJson(const check::CodeStats& stats) {
  return Json{{"code_bytes", stats.bytes},
              {"sgprs", stats.scalar_registers},
              {"vgprs", stats.vector_registers},
              {"scratch_bytes", stats.scratch_bytes},
              {"self_moves", stats.waste.self_moves},
              {"vector_copies", stats.waste.vector_copies},
              {"needless_wqm", stats.waste.needless_wqm},
              {"idle_waits", stats.waste.idle_waits},
              {"uniform_vector_loads", stats.waste.uniform_vector_loads}};
}

std::string StatsText(const isa::Chip& chip, const check::CodeStats& stats) {
  const std::string registers =
      chip.family == isa::Family::kGcn
          ? fmt::format("{} SGPRs, {} VGPRs, {} bytes of scratch a lane", stats.scalar_registers,
                        stats.vector_registers, stats.scratch_bytes)
          : fmt::format("{} GPRs", stats.vector_registers);
  const oracle::Waste& waste = stats.waste;
  return fmt::format(
      "  code: {} bytes, {}\n  waste: {} self moves, {} copies into vectors, {} needless switches "
      "to WQM, "
      "{} idle waits, {} vector loads from a uniform address",
      stats.bytes, registers, waste.self_moves, waste.vector_copies, waste.needless_wqm,
      waste.idle_waits, waste.uniform_vector_loads);
}

// A file that has been read, or the reason that it could not be.
struct Entry {
  std::string path;
  check::Task task;
  std::optional<base::BadInput> error = {};
  std::optional<base::Unsupported> lack = {};
};

class ResultPrinter {
 public:
  explicit ResultPrinter(const Arguments& arguments) : arguments_(arguments) {}

  void Print(const Entry& entry, const check::CaseReport& report) {
    if (report.refusal) {
      outcome_.bad_input = true;
      ++counts_["refused"];
      const bool is_in_code = report.refusal->blames_compiler && !arguments_.code.empty();
      const check::Refusal error = {report.refusal->line, "error: " + report.refusal->cause};
      PrintError(is_in_code ? check::Located(arguments_.code, "", error)
                            : check::Located(entry.path, entry.task.request.text, error));
    }
    outcome_.undecided |= std::ranges::none_of(report.results, [](const ChipResult& result) {
      // A failure says nothing of a patch if the base's code could not be judged.
      return oracle::IsDecided(result.judgement.verdict) &&
             (!result.baseline || result.judgement.verdict == oracle::Verdict::kAgree ||
              result.baseline->verdict != oracle::Verdict::kUnsupported);
    });
    for (const ChipResult& result : report.results) {
      const oracle::Verdict verdict = result.judgement.verdict;
      outcome_.finding |= result.IsNew();
      outcome_.own_failure |= verdict == oracle::Verdict::kError;
      const bool is_excused = oracle::IsFinding(verdict) && !result.IsNew();
      ++counts_[std::string(!is_excused       ? Name(verdict)
                            : result.baseline ? "no worse than the base"
                                              : "known")];
      PrintResult(entry, result);
    }
  }

  void PrintSummary() const {
    std::string text;
    for (const auto& [name, count] : counts_)
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name);
    if (!arguments_.json) PrintLine(text);
  }

  ExitCode Code() const { return outcome_.Code(); }

 private:
  void PrintResult(const Entry& entry, const ChipResult& result) const {
    const std::string message = check::Describe(entry.path, entry.task.request.text, result);
    if (!arguments_.json) {
      PrintLine(result.trace + message);
      if (result.stats) PrintLine(StatsText(*result.chip, *result.stats));
      return;
    }
    const oracle::Judgement& judgement = result.judgement;
    Json line = {{"file", entry.path},        {"compiler", result.compiler},
                 {"version", result.version}, {"chip", result.chip->name},
                 {"wave", result.wave_size},  {"verdict", Name(judgement.verdict)}};
    if (oracle::IsFinding(judgement.verdict)) {
      line["suspect"] = Name(judgement.suspect);
      line["rule"] = judgement.rule;
    } else {
      line["suspect"] = nullptr;
    }
    line["message"] = message;
    line["compared"] = result.compared;
    if (!result.pipeline.empty()) line["pipeline"] = result.pipeline;
    const shader::Origin origin =
        shader::OriginOf(entry.path, entry.task.request.text, judgement.line);
    if (judgement.line != 0) line["line"] = origin.line;
    if (origin.path != entry.path) line["included"] = origin.path;
    if (!result.known.empty()) line["known"] = result.known;
    if (!result.probably_known.empty()) line["probably_known"] = result.probably_known;
    if (result.baseline) {
      line["base"] = Name(result.baseline->verdict);
      line["changed"] = result.baseline->is_changed;
    }
    if (result.stats) line["stats"] = StatsJson(*result.stats);
    if (arguments_.trace) line["trace"] = result.trace;
    PrintLine(Dump(line));
  }

  const Arguments& arguments_;
  Outcome outcome_;
  std::map<std::string, size_t> counts_;
};

check::CaseReport UnsupportedReport(const Entry& entry, check::Checker& checker) {
  check::CaseReport report;
  for (const isa::Target target : entry.task.request.Targets()) {
    report.results.push_back({.chip = target.chip,
                              .wave_size = target.wave_size,
                              .judgement = {.verdict = oracle::Verdict::kUnsupported,
                                            .line = entry.lack->line(),
                                            .detail = entry.lack->what()}});
  }
  checker.Sign(entry.task.compiler, report);
  return report;
}

check::CaseReport CheckKernel(const std::string& path, const Arguments& arguments) try {
  KernelFile file(path, arguments);
  check::CaseReport report;
  for (const isa::Target target : file.Targets("all"))
    report.results.push_back(file.Check(target).result);
  return report;
} catch (const base::BadInput& error) {
  return {.refusal = check::Refusal{error.line(), error.what()}};
} catch (const base::Unsupported& lack) {
  PrintError(fmt::format("{}: unsupported: {}", path, lack.what()));
  return {};
}

// Gives the number of cases.
size_t CheckShaders(const std::vector<std::string>& paths, const Arguments& arguments,
                    MakeTask make_task, ResultPrinter& printer) {
  check::Selection selection = SelectionOf(arguments);
  const bool has_code = !arguments.code.empty();
  if (has_code) SelectForCode(arguments.code, selection);
  check::Checker checker(KnownFindingsOf(arguments));
  checker.CompilerFor(selection.Choice());  // A bad llc is one error, not one for each file.
  checker.BaseFor(selection.Choice());

  const shader::FileOptions options = FileOptionsOf(arguments);
  std::vector<Entry> entries;
  for (const std::string& path : paths) {
    try {
      for (std::string& text : cli::ReadCases(path, options)) {
        check::Task task = (has_code ? CompileTask : make_task)(std::move(text), path, selection);
        task.request.extras = {.stats = arguments.stats,
                               .trace = arguments.trace,
                               .trace_lane = arguments.lane.value_or(0)};
        NoteOtherCompiler(path, task, checker);
        entries.push_back({path, std::move(task)});
      }
    } catch (const base::BadInput& error) {
      entries.push_back({.path = path, .error = error});
    } catch (const base::Unsupported& lack) {
      entries.push_back({path, check::CheckTask("", path, selection), {}, lack});
    }
  }

  if (has_code && entries.size() != 1) throw base::BadInput(0, "--code goes with one case");
  if (has_code && !entries[0].error) UseCode(arguments.code, entries[0].task);

  check::IsolatedChecker(checker).CheckAll(
      entries.size(), JobsOf(arguments),
      [&](size_t i) {
        return entries[i].error ? throw base::BadInput(*entries[i].error) : entries[i].task;
      },
      [&](size_t i, const check::CaseReport& report) {
        printer.Print(entries[i],
                      entries[i].lack ? UnsupportedReport(entries[i], checker) : report);
      });
  return entries.size();
}

ExitCode CheckFiles(const Arguments& arguments, MakeTask make_task) {
  const ShadersAndKernels files = ShadersAndKernelsOf(arguments);
  ResultPrinter printer(arguments);
  const size_t cases =
      files.shaders.empty() ? 0 : CheckShaders(files.shaders, arguments, make_task, printer);
  base::RunInWorkers(
      files.kernels.size(), JobsOf(arguments),
      [&](size_t i, base::Watchdog& watchdog) {
        watchdog.Enter(base::Phase::kSupervisor);
        return base::Pack(CheckKernel(files.kernels[i], arguments));
      },
      [&](size_t i, const base::Reply& reply) {
        if (const auto* death = std::get_if<base::Death>(&reply))
          throw std::runtime_error(files.kernels[i] + ": " + Describe(*death));
        printer.Print({.path = files.kernels[i]},
                      base::Unpack<check::CaseReport>(std::get<std::string>(reply)));
      });
  if (cases + files.kernels.size() > 1) printer.PrintSummary();
  return printer.Code();
}

}  // namespace

ExitCode RunCheck(const Arguments& arguments) { return CheckFiles(arguments, check::CheckTask); }

ExitCode RunReplay(const Arguments& arguments) {
  return arguments.device ? RunReplayOnDevice(arguments) : CheckFiles(arguments, check::ReplayTask);
}

}  // namespace wavediff::cli
