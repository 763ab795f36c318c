#include "triage/examine.h"

#include <algorithm>
#include <cctype>

#include "glsl/lexer.h"
#include "triage/ingredients.h"
#include "triage/reduce_case.h"

namespace wavediff::triage {
namespace {

// A clue counts as met on the way if one failing attempt in so many had it.
constexpr ptrdiff_t kAttemptsPerClue = 4;
// A clue that this share of the failing attempts had, and the last few lost, was lost by accident.
constexpr double kShareThatHolds = 0.75;

Diagnosis DiagnosisOf(const oracle::Judgement& judgement) {
  return {judgement.suspect, judgement.rule, check::HasClue(judgement)};
}

Diagnosis SeekClue(check::IsolatedChecker& checker, check::Task task,
                   const check::ChipResult& found) {
  shader::CaseHeader header = check::ResolveHeader(task.request);
  header.inputs.sets.clear();
  for (uint64_t seed = 0; seed < shader::kMaxInputSets; ++seed)
    header.inputs.sets.push_back({shader::Pattern::kMixed, seed});
  task.request.text = shader::WithHeader(header, task.request.text);
  task.request.overrides = {};
  task.request.AimAt(found.target());
  const check::CaseReport report = checker.Check(task);
  const check::ChipResult* other = FirstFinding(report);
  return DiagnosisOf(
      (other != nullptr && check::HasClue(other->judgement) ? *other : found).judgement);
}

std::vector<Diagnosis> CommonClues(const std::vector<Diagnosis>& failures) {
  std::vector<Diagnosis> clues;
  for (auto failure = failures.rbegin(); failure != failures.rend(); ++failure) {
    if (failure->has_clue && std::ranges::count(clues, *failure) == 0 &&
        std::ranges::count(failures, *failure) * kAttemptsPerClue >= std::ssize(failures))
      clues.push_back(*failure);
  }
  return clues;
}

// Constructors and statements look like calls, and are left out.
std::vector<std::string> CallsIn(std::string_view source) {
  constexpr std::string_view kNoCalls[] = {"main", "layout", "if",   "for",   "while", "switch",
                                           "bool", "int",    "uint", "float", "return"};
  const std::vector<glsl::Token> tokens = glsl::Tokenize(source);
  std::vector<std::string> calls;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    const bool is_type = word.find("vec") <= 1 || word.starts_with("mat");
    if (tokens[i + 1].text == "(" && std::isalpha(static_cast<unsigned char>(word[0])) != 0 &&
        !is_type && std::ranges::count(kNoCalls, word) == 0 && std::ranges::count(calls, word) == 0)
      calls.emplace_back(word);
  }
  return calls;
}

}  // namespace

Evidence EvidenceOf(check::IsolatedChecker& checker, const check::Task& task,
                    const check::ChipResult& found, uint64_t hits) {
  const bool seeks_clue = !check::HasClue(found.judgement) && found.known.empty();
  return {.compiler = task.compiler.name,
          .family = found.chip->family,
          .verdict = found.judgement.verdict,
          .diagnosis = seeks_clue ? SeekClue(checker, task, found) : DiagnosisOf(found.judgement),
          .known = found.known,
          .hits = hits,
          .size = shader::WithoutHeader(task.request.text).size()};
}

Examination Examine(check::Checker& checker, const check::Task& task, const Evidence& finding,
                    double seconds) {
  IngredientTally tally;
  std::vector<Diagnosis> failures;
  const auto observe = [&](const check::ChipResult& result, bool fails) {
    tally.Add(result.listing, fails);
    if (fails) failures.push_back(DiagnosisOf(result.judgement));
  };
  // Matching each attempt against the known findings costs more runs of the compiler.
  check::Checker without_known;
  const bool is_new = finding.known.empty();
  std::optional<Reduction> reduction;
  try {
    reduction = ReduceCase(is_new ? checker : without_known, task,
                           {.seconds = seconds, .may_change_rule = is_new, .observe = observe});
    const auto held = static_cast<double>(std::ranges::count(failures, finding.diagnosis));
    if (reduction && finding.diagnosis.has_clue &&
        DiagnosisOf(reduction->judgement) != finding.diagnosis &&
        reduction->judgement.verdict != oracle::Verdict::kInvalidCode &&
        held > kShareThatHolds * static_cast<double>(failures.size())) {
      reduction = ReduceCase(checker, task, {.seconds = seconds});
    }
  } catch (const std::runtime_error&) {
    reduction.reset();
  }
  if (!reduction) return {.evidence = {.diagnosis = finding.diagnosis}};
  return {reduction->text,
          {.diagnosis = DiagnosisOf(reduction->judgement),
           .on_the_way = CommonClues(failures),
           .ingredients = tally.Likeliest(),
           .calls = CallsIn(reduction->text)}};
}

}  // namespace wavediff::triage
