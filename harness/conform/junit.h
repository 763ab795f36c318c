#pragma once

#include <span>
#include <string>

#include "harness/conform/suite.h"

namespace wavediff::harness::conform {

// JUnit XML, with a test suite for each chip. A known failure counts as skipped.
std::string JunitReport(std::span<const Record> records);

}  // namespace wavediff::harness::conform
