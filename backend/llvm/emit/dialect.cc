#include "backend/llvm/emit/dialect.h"

namespace wavediff::backend::llvm {

std::string WithPointersOf(const Dialect& dialect, std::string module) {
  constexpr int kFirstWithOnlyOpaquePointers = 17;
  if (dialect.version != 0 && dialect.version < kFirstWithOnlyOpaquePointers) return module;
  std::string text;
  text.reserve(module.size());
  size_t done = 0;
  for (size_t star = 0; (star = module.find(")*", done)) != std::string::npos; done = star + 2) {
    const size_t space = module.rfind(" addrspace(", star);
    size_t pointee = space;
    for (int depth = 0; depth > 0 || (module[pointee - 1] != ' ' && module[pointee - 1] != '(');) {
      const char c = module[--pointee];
      depth += c == '>' || c == ']' ? 1 : c == '<' || c == '[' ? -1 : 0;
    }
    text.append(module, done, pointee - done).append("ptr").append(module, space, star + 1 - space);
  }
  return text.append(module, done);
}

}  // namespace wavediff::backend::llvm
