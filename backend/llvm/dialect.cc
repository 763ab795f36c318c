#include "backend/llvm/dialect.h"

#include <fmt/format.h>

#include <array>

#include "backend/llvm/link.h"

namespace wavediff::backend::llvm {
namespace {

constexpr std::array<std::string_view, 3> kFlushAttributes = {
    R"("denormal-fp-math-f32"="preserve-sign,preserve-sign")",
    "denormal_fpenv(float: preservesign)", ""};
constexpr uint8_t kKeepsSingleDenormals = 0x30;
constexpr int kFirstWithOnlyOpaquePointers = 17;

// Only a compute shader's configuration shows its float mode.
std::string ProbeModule(const Dialect& dialect) {
  return fmt::format(
      "define amdgpu_cs i64 @main(i32 %x) {} {{\n{}}}\n{}", dialect.flush_attribute,
      dialect.has_icmp ? "  %mask = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 0, i32 33)\n"
                         "  ret i64 %mask\n"
                       : "  ret i64 0\n",
      dialect.has_icmp ? "declare i64 @llvm.amdgcn.icmp.i64.i32(i32, i32, i32)\n" : "");
}

}  // namespace

std::optional<Dialect> ProbeDialect(
    int version, const std::function<std::optional<ObjectFunction>(const std::string&)>& compile) {
  for (const std::string_view attribute : kFlushAttributes) {
    for (const bool has_icmp : {true, false}) {
      const Dialect dialect{version, attribute, has_icmp};
      const std::optional<ObjectFunction> function = compile(ProbeModule(dialect));
      // An intrinsic that llc lacks may come out as a call.
      if (!function || !function->relocations.empty()) continue;
      if (attribute.empty() || (FloatModeOf(*function).value_or(0) & kKeepsSingleDenormals) == 0)
        return dialect;
      break;
    }
  }
  return std::nullopt;
}

std::string WithPointersOf(const Dialect& dialect, std::string module) {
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
