// `run`: what one shader or kernel writes.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "check/emit.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/edited_code.h"
#include "cli/json.h"
#include "cli/kernel_files.h"

namespace wavediff::cli {
namespace {

using Word = std::optional<uint32_t>;

Json AsJson(const std::vector<check::NamedWords>& lists) {
  Json object = Json::object();
  for (const auto& [name, words] : lists) {
    Json& list = object[name] = Json::array();
    for (const Word word : words) list.push_back(word ? Json(*word) : Json());
  }
  return object;
}

// A word has no type. Small ones are taken for integers, and those of a usual size for floats.
std::string Guess(Word word) {
  if (!word) return "-";
  const auto number = std::bit_cast<float>(*word);
  if (std::fabs(number) >= 0x1p-20F && std::fabs(number) <= 0x1p24F)
    return fmt::format("{:#}", number);
  return *word + (1 << 24) < 2 << 24 ? std::to_string(static_cast<int32_t>(*word))
                                     : fmt::format("{:#x}", *word);
}

void PrintWords(std::string_view kind, const std::vector<check::NamedWords>& lists) {
  constexpr size_t kWordsInLine = 8;
  for (const auto& [name, words] : lists) {
    PrintLine(fmt::format("{} {}:", kind, name));
    std::string last;
    bool is_repeating = false;
    for (size_t first = 0; first < words.size(); first += kWordsInLine) {
      std::string line;
      for (size_t n = first; n < std::min(first + kWordsInLine, words.size()); ++n)
        line += fmt::format(" {:>11}", Guess(words[n]));
      const bool repeats = std::exchange(last, line) == line && first + kWordsInLine < words.size();
      if (!std::exchange(is_repeating, repeats) || !repeats)
        PrintLine(repeats ? "     *" : fmt::format("{:6}{}", first, line));
    }
  }
}

struct Ran {
  check::ChipResult result;  // kAgree if it broke no rule.
  std::vector<check::NamedWords> outputs = {};
  std::vector<check::NamedWords> buffers = {};
  std::string note = {};
};

void Print(const Arguments& arguments, std::string_view text, const Ran& ran, Outcome& outcome) {
  const std::string& path = arguments.paths.front();
  const check::ChipResult& result = ran.result;
  const oracle::Verdict verdict = result.judgement.verdict;
  const bool is_clean = verdict == oracle::Verdict::kAgree;
  outcome.finding |= oracle::IsFinding(verdict);
  outcome.own_failure |= verdict == oracle::Verdict::kError;
  outcome.undecided &= !oracle::IsDecided(verdict);
  const std::string message =
      (is_clean ? fmt::format("{}: ran on {}", path, check::NameOf(result.target()))
                : check::Describe(path, text, result)) +
      ran.note;
  if (arguments.json) {
    return PrintLine(Dump(Json{{"file", path},
                               {"chip", result.chip->name},
                               {"wave", result.wave_size},
                               {"verdict", is_clean ? Json() : Json(Name(verdict))},
                               {"message", message},
                               {"outputs", AsJson(ran.outputs)},
                               {"buffers", AsJson(ran.buffers)}}));
  }
  PrintLine(message);
  PrintWords("output", ran.outputs);
  PrintWords("buffer", ran.buffers);
}

void RunShader(const Arguments& arguments, Outcome& outcome) {
  const std::string& path = arguments.paths.front();
  check::Selection selection = SelectionOf(arguments);
  if (!arguments.code.empty()) SelectForCode(arguments.code, selection);
  const shader::FileOptions options = FileOptionsOf(arguments);
  check::Task task =
      InFile(path, [&] { return CompileTask(ReadCase(path, options), path, selection); });
  if (!arguments.code.empty()) UseCode(arguments.code, task);
  check::Checker checker;
  for (const isa::Target target : task.request.Targets()) {
    task.request.AimAt(target);
    const check::Emitted run = check::Emit(checker, task, check::Form::kRun);
    if (run.refusal) throw base::BadInput(0, check::Located(path, task.request.text, *run.refusal));
    check::CaseReport report{.results = {{.chip = target.chip,
                                          .wave_size = target.wave_size,
                                          .judgement = run.failure.value_or(oracle::Judgement())}}};
    checker.Sign(task.compiler, report);
    Print(arguments, task.request.text, {report.results[0], run.outputs, run.buffers}, outcome);
  }
}

void RunKernel(const Arguments& arguments, Outcome& outcome) {
  KernelFile file(arguments.paths.front(), arguments);
  for (const isa::Target target : file.Targets(arguments.wave == 32 ? "gfx1030" : "gfx900")) {
    Ran ran = {{.chip = target.chip, .wave_size = target.wave_size}};
    if (const std::optional<backend::hsa::Kernel> kernel = file.Load(ran.result)) {
      const check::KernelRun run =
          check::RunKernel(*kernel, Completed(file.launch(), *kernel, 0),
                           {.garbage_seed = file.launch().seed, .seeks_liberties = true});
      ran.result.judgement = run.judgement;
      for (size_t i = 0; i < run.buffers.size(); ++i)
        ran.buffers.push_back({std::to_string(run.buffer_arguments[i]),
                               {run.buffers[i].begin(), run.buffers[i].end()}});
      for (const std::string& liberty : {run.liberties.race, run.liberties.outside}) {
        if (!liberty.empty()) ran.note += "\n  a GPU may give other values: " + liberty;
      }
    }
    Print(arguments, "", ran, outcome);
  }
}

}  // namespace

ExitCode RunOnce(const Arguments& arguments) {
  const std::string& path = arguments.paths.front();
  Outcome outcome{.undecided = true};
  IsKernel(path) ? InFile(path, [&] { RunKernel(arguments, outcome); })
                 : RunShader(arguments, outcome);
  return outcome.Code();
}

}  // namespace wavediff::cli
