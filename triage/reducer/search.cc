#include "triage/reducer/search.h"

#include <algorithm>
#include <utility>

#include "glsl/loops.h"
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

Search::Search(Program program, const std::function<bool(const std::string&)>& still_fails,
               const ReduceOptions& options)
    : best_(std::move(program)),
      places_(ListPlaces(best_)),
      cost_(CostOf(Print(best_))),
      open_loops_(CountOpenLoops(best_)),
      still_fails_(still_fails),
      options_(options) {}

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
  // What cannot compile, or may loop until the step limit, is not worth a call of the predicate.
  const int open_loops = CountOpenLoops(candidate);
  if (open_loops > open_loops_ || !IsWellFormed(candidate)) return false;
  ++attempts_;
  if (!still_fails_(text)) return false;
  best_ = std::move(candidate);
  places_ = ListPlaces(best_);
  text_ = std::move(text);
  cost_ = cost;
  open_loops_ = open_loops;
  ++successes_;
  return true;
}

bool Search::TryAt(size_t place, const std::function<bool(Program&, const Place&)>& edit) {
  return Try([&](Program& program) { return edit(program, ListPlaces(program)[place]); });
}

}  // namespace wavediff::triage
