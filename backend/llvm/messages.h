// Reads what llc and opt print.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/errors.h"
#include "base/program.h"

namespace wavediff::backend::llvm {

// What a tool said, without its plea for a bug report, its arguments and its backtrace.
std::string Gist(std::string_view errors);

// How a failed run ended, and its gist.
std::string Complaint(std::string_view tool, const base::ProgramResult& run);

// From the output of --version; "unknown" if it has none.
std::string VersionIn(std::string_view banner);

// Whether the tool refused its input before any pass ran.
bool RejectsInput(std::string_view errors);

// A tool that lacks a chip only warns, and goes on with another.
bool IgnoresChip(std::string_view errors, std::string_view chip);

// If llc says that a stack frame is too large, how many bytes a lane may have.
std::optional<uint64_t> StackLimitIn(std::string_view errors);

// The first error that a tool found in text that a user wrote, with its line.
base::BadInput ErrorInInput(std::string_view tool, const base::ProgramResult& run);

}  // namespace wavediff::backend::llvm
