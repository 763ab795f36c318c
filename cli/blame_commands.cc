// `blame` and `known`, which both experiment on findings.
#include <fmt/format.h>

#include <filesystem>

#include "base/files.h"
#include "base/message.h"
#include "base/text.h"
#include "check/campaign_folder.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/json.h"
#include "cli/kernel_files.h"
#include "triage/kernels.h"
#include "triage/reduce_case.h"

namespace wavediff::cli {
namespace {

namespace fs = std::filesystem;

struct Blamed {
  std::string path;
  check::Task task;
  check::ChipResult result;
  check::Blame blame;
};

// Reports the files that give no finding.
Outcome BlameEach(const std::vector<std::string>& paths, const Arguments& arguments,
                  check::Checker& checker, check::Blame (check::Investigation::*investigate)(),
                  const std::function<void(const Blamed&)>& done) {
  if (paths.empty()) return {};
  const check::Selection selection = SelectionOf(arguments);
  checker.CompilerFor(selection.Choice());
  Outcome outcome;
  const auto refuse = [&](const std::string& path, uint32_t line, const std::string& cause) {
    outcome.bad_input = true;
    PrintError(check::Located(path, line, "error: " + cause));
  };
  std::vector<Blamed> read;
  for (const std::string& path : paths) {
    try {
      check::Task task =
          check::ReplayTask(ReadCase(path, FileOptionsOf(arguments)), path, selection);
      task.request.extras.second_opinion = false;
      NoteOtherCompiler(path, task, checker);
      read.push_back({.path = path, .task = std::move(task)});
    } catch (const base::BadInput& error) {
      refuse(path, error.line(), error.what());
    }
  }
  std::vector<Blamed> failing;
  check::IsolatedChecker(checker).CheckAll(
      read.size(), JobsOf(arguments), [&](size_t i) { return read[i].task; },
      [&](size_t i, const check::CaseReport& report) {
        if (report.refusal)
          return refuse(read[i].path, report.refusal->line, report.refusal->cause);
        const check::ChipResult* found = triage::FirstFinding(report);
        if (found == nullptr)
          return refuse(read[i].path, 0, "it gives no finding with these options");
        failing.emplace_back(read[i]).result = *found;
      });
  base::RunInWorkers(
      failing.size(), JobsOf(arguments),
      [&](size_t i, base::Watchdog& watchdog) {
        const check::Task& task = failing[i].task;
        check::Investigation investigation(DriverOf(task.compiler),
                                           checker.CompilerFor(task.compiler), task.request,
                                           failing[i].result, watchdog);
        return base::Pack((investigation.*investigate)());
      },
      [&](size_t i, const base::Reply& reply) {
        if (const auto* bytes = std::get_if<std::string>(&reply)) {
          failing[i].blame = base::Unpack<check::Blame>(*bytes);
        } else if (!failing[i].result.judgement.CompilerFailed()) {
          outcome.own_failure = true;
          PrintError(check::Located(failing[i].path, 0,
                                    "error: " + Describe(std::get<base::Death>(reply))));
          return;
        }
        done(failing[i]);
      });
  return outcome;
}

std::string OnOneLine(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return std::string(base::Trim(text));
}

// The reason and the link come from the options, or else from the comment that opens the shader.
check::KnownFinding EntryFor(const Arguments& arguments, const Blamed& finding) {
  check::KnownFinding entry{.name = fs::path(finding.path).stem(), .fixed_in = arguments.fixed_in};
  if (arguments.any_witness) entry.witnesses.emplace_back(check::kAnyWitness);
  const std::string source = shader::WithoutHeader(finding.task.request.text);
  for (const std::string_view line : base::SplitLines(source)) {
    if (!line.starts_with("//")) break;
    for (const std::string_view word : base::SplitWords(line.substr(2)))
      (word.starts_with("https://") ? entry.link : entry.why).append(word).append(" ");
  }
  const auto choose = [](const std::string& option, std::string& field) {
    field = OnOneLine(option.empty() ? field : option);
  };
  choose(arguments.name, entry.name);
  choose(arguments.why, entry.why);
  choose(arguments.link, entry.link);
  if (entry.why.empty())
    entry.why = fmt::format("{} by the rule {}", Name(finding.result.judgement.verdict),
                            finding.result.judgement.rule);
  return entry;
}

// A file that is outside the list's folder, or that is no finding yet, is copied there.
std::string PlaceCase(const fs::path& folder, const Blamed& finding, check::Checker& checker) {
  const check::Task& task = finding.task;
  const shader::CaseHeader header = check::ReadCaseHeader(task.request.text, task.request.stage);
  const fs::path within = fs::relative(finding.path, folder);
  if (!within.empty() && *within.begin() != ".." && header.finding.compiler == task.compiler.name &&
      header.finding.tool_args == task.compiler.arguments && !header.finding.chip.empty())
    return within;
  const std::string text =
      check::FindingText(task, checker.CompilerFor(task.compiler), finding.result);
  const std::string name = fmt::format("{}.{:.8}.{}", fs::path(finding.path).stem().string(),
                                       check::Digest(text), shader::EndingOf(header));
  base::WriteAtomically(folder / name, text, base::Durability::kPowerLoss);
  return name;
}

}  // namespace

ExitCode RunBlame(const Arguments& arguments) {
  check::Checker checker;
  const auto print = [&](const Blamed& finding) {
    const check::Blame& blame = finding.blame;
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    if (arguments.json) {
      return PrintLine(Dump(Json{{"file", finding.path},
                                 {"pass", or_null(blame.pass)},
                                 {"how", Name(blame.how)},
                                 {"cures", blame.cures},
                                 {"trigger", or_null(blame.trigger)},
                                 {"message", check::Describe(blame)}}));
    }
    std::string text = check::Describe(finding.path, finding.task.request.text, finding.result);
    const std::string lines = check::Describe(blame);
    for (const std::string_view line : base::SplitLines(lines)) text.append("\n  ").append(line);
    PrintLine(text);
  };
  const ShadersAndKernels files = ShadersAndKernelsOf(arguments);
  Outcome outcome =
      BlameEach(files.shaders, arguments, checker, &check::Investigation::Everything, print);
  for (const std::string& path : files.kernels) {
    try {
      KernelFile file(path, arguments);
      const check::KernelResult finding = file.FirstFinding();
      print({path, {}, finding.result, triage::BlameKernel(file.driver(), finding)});
    } catch (const base::BadInput& error) {
      outcome.bad_input = true;
      PrintError(check::Located(path, error.line(), std::string("error: ") + error.what()));
    }
  }
  return outcome.Code();
}

ExitCode RunKnown(const Arguments& arguments) {
  const std::string& list = arguments.list;
  const fs::path folder = fs::absolute(list).parent_path();
  // What is no list is left as it is.
  std::string text;
  if (fs::exists(list) && !fs::is_empty(list)) {
    KnownFindingsOf({.known = {list}});
    text = std::string(base::Trim(base::ReadTextFile(list))) + "\n";
  }
  base::MakeFolder(folder);
  check::Checker checker;
  const auto add = [&](const Blamed& finding) {
    check::KnownFinding entry = EntryFor(arguments, finding);
    entry.case_path = PlaceCase(folder, finding, checker);
    const std::string lines = check::EntryText(entry, finding.result, finding.blame);
    const bool is_new = (text + "\n").find(lines + "\n") == std::string::npos;
    if (is_new) {
      text += (text.empty() ? "" : "\n") + lines;
      base::WriteAtomically(list, text, base::Durability::kPowerLoss);
    }
    PrintLine(fmt::format("{}: {} [{}]", list, is_new ? "added" : "already has", entry.name));
  };
  return BlameEach(CaseFilesOf(arguments.paths), arguments, checker,
                   &check::Investigation::ForEntry, add)
      .Code();
}

}  // namespace wavediff::cli
