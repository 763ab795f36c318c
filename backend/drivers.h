// Every compiler that can be tested.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "backend/compiler.h"

namespace wavediff::backend {

std::span<const Driver* const> AllDrivers();

// Throws base::BadInput, which lists the names.
const Driver& DriverNamed(std::string_view name);

inline const Driver& DriverOf(const CompilerChoice& choice) { return DriverNamed(choice.name); }

inline std::unique_ptr<Compiler> MakeCompiler(const CompilerChoice& choice) {
  return DriverOf(choice).Start(choice);
}

}  // namespace wavediff::backend
