// The file of --code.
#pragma once

#include <string>

#include "check/finding.h"

namespace wavediff::cli {

// Both throw BadInput, which names the file.

// IR implies its compiler, and the chip and wave size in the command of its first line.
void SelectForCode(const std::string& path, check::Selection& selection);

// Makes the task run it.
void UseCode(const std::string& path, check::Task& task);

}  // namespace wavediff::cli
