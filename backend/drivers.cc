#include "backend/drivers.h"

#include <fmt/format.h>

#include <array>

#include "backend/aco/driver.h"
#include "backend/builtin/driver.h"
#include "backend/llvm/driver.h"
#include "base/errors.h"

namespace wavediff::backend {

std::span<const Driver* const> AllDrivers() {
  static const std::array drivers = {&BuiltinDriver(), &llvm::TheDriver(), &aco::TheDriver()};
  return drivers;
}

const Driver& DriverNamed(std::string_view name) {
  std::string names;
  for (const Driver* driver : AllDrivers()) {
    if (driver->name == name) return *driver;
    names.append(names.empty() ? "" : ", ").append(driver->name);
  }
  throw base::BadInput(0, fmt::format("unknown compiler '{}'; the compilers are {}", name, names));
}

}  // namespace wavediff::backend
