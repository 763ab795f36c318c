// What llc can be asked to do otherwise, and what it then says about its passes.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/compiler.h"

namespace wavediff::backend::llvm {

inline constexpr std::string_view kWithoutOpt = "no-opt";

std::span<const Experiment> AllExperiments();

// From what -print-after-all writes; a list for each function.
std::vector<std::vector<PassDump>> ReadDumps(std::string_view errors);

// From what -opt-bisect-limit writes.
std::vector<std::string> ReadOptionalPasses(std::string_view errors);

// The short name of the pass that llc describes in these words, if `dumps`, the output of
// -print-before-all, gives one; else the words.
std::string ShortNameOfPass(std::string_view description, std::string_view dumps);

}  // namespace wavediff::backend::llvm
