// `run`: what one shader writes.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "check/emit.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/edited_code.h"
#include "cli/json.h"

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
  if (std::fabs(number) >= 0x1p-20F && std::fabs(number) <= 0x1p24F) return fmt::format("{:#}", number);
  return *word + (1 << 24) < 2 << 24 ? std::to_string(static_cast<int32_t>(*word)) : fmt::format("{:#x}", *word);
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
      if (!std::exchange(is_repeating, repeats) || !repeats) PrintLine(repeats ? "     *" : fmt::format("{:6}{}", first, line));
    }
  }
}

}  // namespace

ExitCode RunOnce(const Arguments& arguments) {
  const std::string& path = arguments.paths.front();
  check::Selection selection = SelectionOf(arguments);
  if (!arguments.code.empty()) SelectForCode(arguments.code, selection);
  const shader::FileOptions options = FileOptionsOf(arguments);
  check::Task task = InFile(path, [&] { return CompileTask(ReadCase(path, options), path, selection); });
  if (!arguments.code.empty()) UseCode(arguments.code, task);
  check::Checker checker;
  Outcome outcome{.undecided = true};
  for (const isa::Target target : task.request.Targets()) {
    task.request.AimAt(target);
    const check::Emitted run = check::Emit(checker, task, check::Form::kRun);
    if (run.refusal) throw base::BadInput(0, check::Located(path, task.request.text, *run.refusal));
    const oracle::Verdict verdict = run.failure ? run.failure->verdict : oracle::Verdict::kAgree;
    outcome.finding |= oracle::IsFinding(verdict);
    outcome.own_failure |= verdict == oracle::Verdict::kError;
    outcome.undecided &= !oracle::IsDecided(verdict);
    check::CaseReport report{.results = {{.chip = target.chip, .wave_size = target.wave_size, .judgement = run.failure.value_or(oracle::Judgement())}}};
    checker.Sign(task.compiler, report);
    const std::string message = run.failure ? check::Describe(path, task.request.text, report.results[0])
                                            : fmt::format("{}: ran on {}", path, check::NameOf(target));
    if (arguments.json) {
      PrintLine(Dump(Json{{"file", path},
                          {"chip", target.chip->name},
                          {"wave", target.wave_size},
                          {"verdict", run.failure ? Json(Name(verdict)) : Json()},
                          {"message", message},
                          {"outputs", AsJson(run.outputs)},
                          {"buffers", AsJson(run.buffers)}}));
      continue;
    }
    PrintLine(message);
    PrintWords("output", run.outputs);
    PrintWords("buffer", run.buffers);
  }
  return outcome.Code();
}

}  // namespace wavediff::cli
