// Runs many scripts on many chips, each in a worker process.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "conform/executable.h"
#include "conform/known_failures.h"
#include "conform/outcome.h"

namespace wavediff::conform {

struct Suite {
  std::vector<std::string> files;
  std::vector<Target> targets;
  KnownFailures known_failures;
  int jobs = 1;
  bool wants_png = false;
};

struct Record {
  std::string file;
  std::string_view chip;
  std::string label;  // With the wave size, if the chip has several.
  Outcome outcome;
  double seconds = 0;
  bool listed = false;  // In the expectations file.

  bool went_wrong() const {
    return outcome.result != Result::kPass && outcome.result != Result::kSkip;
  }
  // "FILE:LINE", or the file alone.
  std::string Place() const;
};

std::string_view NameOf(const Target& target);
std::string LabelOf(const Target& target);

// Calls `done` for each file on each target, in that order.
void RunSuite(const Suite& suite, const std::function<void(Record)>& done);

}  // namespace wavediff::conform
