// Finds out which forms of IR a build of llc takes.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "backend/elf/object_file.h"
#include "backend/llvm/emit/dialect.h"

namespace wavediff::backend::llvm {

// An attribute that llc does not know is ignored, and the number of a development build does not
// say what has landed. So this tries each form. `compile` gives nothing for a module that fails; if
// all do, the result is nothing too.
std::optional<Dialect> ProbeDialect(
    int version,
    const std::function<std::optional<elf::ObjectFunction>(const std::string&)>& compile);

}  // namespace wavediff::backend::llvm
