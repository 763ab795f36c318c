// Takes out of a module's text what a reader of a bug report does not need.
#pragma once

#include <string>
#include <string_view>

namespace wavediff::backend::llvm {

// Without comments, the data layout, the attributes of intrinsics and unused metadata.
std::string WithoutClutter(std::string_view module);

std::string WithoutUnusedArguments(std::string_view module);

}  // namespace wavediff::backend::llvm
