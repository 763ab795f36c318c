#include "fuzz/mutator/mutator.h"

#include <functional>

#include "fuzz/generator/resources.h"
#include "fuzz/mutator/graft.h"
#include "glsl/printer.h"
#include "glsl/usage.h"
#include "shader/syntax.h"

namespace wavediff::fuzz {
namespace {

constexpr int kAttempts = 10;
// A shader past either of these, at 100 percent, is only rearranged or cut.
constexpr int kMaxStatements = 110;
constexpr size_t kMaxBytes = 9'000;
constexpr uint32_t kMaxOutputs = 8;
constexpr uint32_t kMaxInputs = 14;
constexpr uint32_t kMaxBindings = 16;

using Edit = std::function<bool(Context&, const Sites&)>;

struct Subject {
  Program program;
  Survey survey;
  bool may_grow = true;
};

// Only a compute shader has a workgroup.
bool SuitsStage(const Program& program, shader::Stage stage) {
  const bool has_workgroup = std::ranges::any_of(program.defaults, [](const Qualifiers& q) {
    return q.layout.find("local_size") != std::string::npos;
  });
  return !has_workgroup || stage == shader::Stage::kCompute;
}

std::optional<Subject> Load(std::string_view source, const GeneratorOptions& options,
                            SurveyDepth depth) {
  std::optional<Program> program = shader::ParseGlsl(source, options.stage);
  if (!program || !SuitsStage(*program, options.stage)) return std::nullopt;
  std::optional<Survey> survey = TakeSurvey(*program, options, depth);
  if (!survey) return std::nullopt;
  const int64_t percent = std::max(options.size_percent, 20);
  const bool may_grow = CountStatements(*program) < kMaxStatements * percent / 100 &&
                        source.size() < kMaxBytes * percent / 100;
  return Subject{*std::move(program), *std::move(survey), may_grow};
}

bool HasRoom(const Program& before, const Program& after) {
  const auto fits = [&](Storage storage, uint32_t most) {
    return NextLocation(after, storage) <= std::max(most, NextLocation(before, storage));
  };
  return fits(Storage::kOutput, kMaxOutputs) && fits(Storage::kInput, kMaxInputs) &&
         NextBinding(after) <= std::max(kMaxBindings, NextBinding(before));
}

// Makes the edit on a copy, and keeps that if it has no more risks than the original.
bool TryEdit(Subject& subject, const Edit& edit, uint64_t seed, const GeneratorOptions& options,
             SurveyDepth depth) {
  Program program = subject.program;
  Context c(program, options, seed);
  std::ranges::copy(subject.survey.facts, c.facts.begin());
  c.asks_helpers_plainly =
      std::ranges::count(program.variables, "gl_HelperInvocation", &Variable::name) > 0;
  DeclareResources(c);

  if (!edit(c, {ListPlaces(program), subject.survey.situations, subject.may_grow})) return false;
  FinishProgram(c);
  if (!HasRoom(subject.program, program)) return false;
  std::optional<Survey> survey = TakeSurvey(program, options, depth);
  if (!survey || survey->risks > subject.survey.risks) return false;
  if (survey->unbounded_loops > subject.survey.unbounded_loops) return false;
  subject.program = std::move(program);
  subject.survey = *std::move(survey);
  return true;
}

std::string Edited(Subject subject, const Edit& edit, int count, base::Random& random,
                   const GeneratorOptions& options) {
  for (int attempt = 0; attempt < kAttempts && count > 0; ++attempt) {
    const SurveyDepth depth = count > 1 ? SurveyDepth::kWithSituations : SurveyDepth::kRisksOnly;
    if (TryEdit(subject, edit, random.Next(), options, depth)) --count;
  }
  return Print(subject.program);
}

}  // namespace

std::optional<std::string> MutateShader(std::string_view source, uint64_t seed,
                                        const GeneratorOptions& options) {
  std::optional<Subject> subject = Load(source, options, SurveyDepth::kWithSituations);
  if (!subject) return std::nullopt;
  base::Random random(seed);
  const int count = random.Percent(60) ? 1 : random.Between(2, 3);
  return Edited(*std::move(subject), MutateOnce, count, random, options);
}

std::optional<std::string> CrossOverShaders(std::string_view a, std::string_view b, uint64_t seed,
                                            const GeneratorOptions& options) {
  std::optional<Subject> subject = Load(a, options, SurveyDepth::kWithSituations);
  std::optional<Subject> donor = subject ? Load(b, options, SurveyDepth::kRisksOnly) : std::nullopt;
  if (!donor) return std::nullopt;
  const Edit graft = [&](Context& c, const Sites& sites) {
    return sites.may_grow ? Graft(c, sites, donor->program, donor->survey) : MutateOnce(c, sites);
  };
  base::Random random(seed);
  return Edited(*std::move(subject), graft, 1, random, options);
}

}  // namespace wavediff::fuzz
