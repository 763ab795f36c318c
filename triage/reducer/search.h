// The best program so far, and the test that a candidate must pass to replace it.
#pragma once

#include <functional>
#include <string>
#include <unordered_set>

#include "glsl/edits.h"
#include "triage/reducer/source_reducer.h"

namespace wavediff::triage {

using namespace glsl;

class Search {
 public:
  Search(Program program, const std::function<bool(const std::string&)>& still_fails,
         const ReduceOptions& options);

  // Makes an edit on a copy of the best program, and keeps the copy if it is smaller and still
  // fails. The edit gives false where it does not apply.
  bool Try(const std::function<bool(Program&)>& edit);
  // The same, for an edit at one of ListPlaces.
  bool TryAt(size_t place, const std::function<bool(Program&, const Place&)>& edit);

  const Program& best() const { return best_; }
  // Those of the best program. A success replaces them.
  const std::vector<Place>& places() const { return places_; }
  // The last text for which the predicate held; empty if there is none yet.
  const std::string& text() const { return text_; }
  int successes() const { return successes_; }
  bool is_over() const { return is_over_; }

 private:
  Program best_;
  std::vector<Place> places_;
  std::string text_;
  size_t cost_ = SIZE_MAX;
  int open_loops_ = 0;
  const std::function<bool(const std::string&)>& still_fails_;
  const ReduceOptions& options_;
  std::unordered_set<size_t> refused_;  // Hashes of texts.
  int attempts_ = 0;
  int successes_ = 0;
  bool is_over_ = false;
};

}  // namespace wavediff::triage
