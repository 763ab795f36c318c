#pragma once

#include <span>
#include <string>

#include "conform/suite.h"

namespace wavediff::conform {

// JUnit XML, with a test suite for each chip. A known failure counts as skipped.
std::string JunitReport(std::span<const Record> records);

}  // namespace wavediff::conform
