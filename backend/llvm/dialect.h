// The forms of IR that differ between builds of LLVM.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "backend/llvm/object_file.h"

namespace wavediff::backend::llvm {

struct Dialect {
  int version = 0;  // The major one; 0 if it is unknown.
  // The function attribute that flushes denormal floats; empty if none does.
  std::string_view flush_attribute;
  bool has_icmp = false;  // llvm.amdgcn.icmp, which a ballot stands in for.
};

// An attribute that llc does not know is ignored, and the number of a development build does not
// say what has landed. So this tries each form. `compile` gives nothing for a module that fails; if
// all do, the result is nothing too.
std::optional<Dialect> ProbeDialect(
    int version, const std::function<std::optional<ObjectFunction>(const std::string&)>& compile);

// The emitters write typed pointers, which LLVM 14 needs. This turns them into `ptr` from the
// version on that has no others.
std::string WithPointersOf(const Dialect& dialect, std::string module);

}  // namespace wavediff::backend::llvm
