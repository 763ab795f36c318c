// Sorts findings into bugs, from what running them showed and from nothing else.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/compiler.h"
#include "oracle/common/verdict.h"

namespace wavediff::fuzz {

struct Evidence {
  harness::CompilerKind compiler = harness::CompilerKind::kBuiltin;
  isa::Family family = isa::Family::kGcn;
  oracle::Verdict verdict = oracle::Verdict::kAgree;
  oracle::Suspect suspect = oracle::Suspect::kOther;
  std::string rule;
  std::string known;
  bool is_unexplained = false;  // By its own inputs.
  uint64_t hits = 1;            // How many shaders of a campaign it stands for.
  size_t size = 0;              // Of its shader.
};

// Places in `findings`. The groups with the most hits come first, and in each group the best
// finding: explained, common and small.
std::vector<std::vector<size_t>> GroupByCause(std::span<const Evidence> findings);

}  // namespace wavediff::fuzz
