// Finds out which candidates a reduction will try next, so that they can be tested together.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace wavediff::triage {

// A copy of the process runs ahead on guessed answers, and reports the candidates that it meets.
class Lookahead {
 public:
  using Predicate = std::function<bool(const std::string&)>;
  using Foresee = std::function<void(std::vector<std::string>)>;

  // Both must outlive it.
  Lookahead(const Predicate& still_fails, const Foresee& foresee)
      : still_fails_(still_fails), foresee_(foresee) {}
  Lookahead(const Lookahead&) = delete;
  Lookahead& operator=(const Lookahead&) = delete;
  // The copy ends here at the latest.
  ~Lookahead();

  bool StillFails(const std::string& candidate);

 private:
  void RunAhead();
  [[noreturn]] void Report();

  const Predicate& still_fails_;
  const Foresee& foresee_;
  std::vector<std::string> coming_;
  double success_rate_ = 0.3;  // Of late.
  int report_to_ = -1;         // Only in the copy.
};

}  // namespace wavediff::triage
