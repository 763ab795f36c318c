#include "triage/reducer/search.h"

#include <algorithm>
#include <utility>

#include "fuzz/mutator/survey.h"
#include "glsl/printer.h"
#include "glsl/usage.h"

namespace wavediff::triage {
namespace {

// Every success lowers the cost, so the search ends. A line costs as much as this many bytes.
constexpr size_t kLineCost = 40;

size_t CostOf(const std::string& text) {
  return text.size() + kLineCost * std::ranges::count(text, '\n');
}

}  // namespace

Search::Search(Program program, shader::Stage stage,
               const std::function<bool(const std::string&)>& still_fails,
               const ReduceOptions& options)
    : best_(std::move(program)),
      places_(ListPlaces(best_)),
      cost_(CostOf(Print(best_))),
      stage_(stage),
      still_fails_(still_fails),
      options_(options) {
  IsPlausible(best_, unbounded_loops_);
}

// What cannot compile, or may loop until the step limit, is not worth a call of the predicate.
bool Search::IsPlausible(Program& candidate, int& unbounded_loops) const {
  const std::optional<fuzz::Survey> survey =
      fuzz::TakeSurvey(candidate, {.stage = stage_}, fuzz::SurveyDepth::kRisksOnly);
  unbounded_loops = survey ? survey->unbounded_loops : INT32_MAX;
  return !survey || (survey->is_well_formed && unbounded_loops <= unbounded_loops_);
}

bool Search::Try(const std::function<bool(Program&)>& edit) {
  is_over_ = is_over_ || attempts_ >= options_.max_attempts ||
             (options_.should_stop && options_.should_stop());
  if (is_over_) return false;
  Program candidate = best_;
  if (!edit(candidate)) return false;
  DropUnusedGlobals(candidate);
  std::string text = Print(candidate);
  const size_t cost = CostOf(text);
  if (cost >= cost_ || !refused_.insert(std::hash<std::string>()(text)).second) return false;
  int unbounded_loops = 0;
  if (!IsPlausible(candidate, unbounded_loops)) return false;
  ++attempts_;
  if (!still_fails_(text)) return false;
  best_ = std::move(candidate);
  places_ = ListPlaces(best_);
  text_ = std::move(text);
  cost_ = cost;
  unbounded_loops_ = unbounded_loops;
  ++successes_;
  return true;
}

bool Search::TryAt(size_t place, const std::function<bool(Program&, const Place&)>& edit) {
  return Try([&](Program& program) { return edit(program, ListPlaces(program)[place]); });
}

}  // namespace wavediff::triage
