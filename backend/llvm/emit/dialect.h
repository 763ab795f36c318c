// The forms of IR that differ between builds of LLVM.
#pragma once

#include <string>
#include <string_view>

namespace wavediff::backend::llvm {

struct Dialect {
  int version = 0;  // The major one; 0 if it is unknown.
  // The function attribute that flushes denormal floats; empty if none does.
  std::string_view flush_attribute;
  bool has_icmp = false;  // llvm.amdgcn.icmp, which a ballot stands in for.
};

// The emitters write typed pointers, which LLVM 14 needs. This turns them into `ptr` from the
// version on that has no others.
std::string WithPointersOf(const Dialect& dialect, std::string module);

}  // namespace wavediff::backend::llvm
