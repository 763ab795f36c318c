#include "backend/llvm/probe.h"

#include <fmt/format.h>

#include <array>

#include "backend/llvm/link.h"

namespace wavediff::backend::llvm {
namespace {

constexpr std::array<std::string_view, 3> kFlushAttributes = {
    R"("denormal-fp-math-f32"="preserve-sign,preserve-sign")",
    "denormal_fpenv(float: preservesign)", ""};
constexpr uint8_t kKeepsSingleDenormals = 0x30;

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
    int version,
    const std::function<std::optional<elf::ObjectFunction>(const std::string&)>& compile) {
  for (const std::string_view attribute : kFlushAttributes) {
    for (const bool has_icmp : {true, false}) {
      const Dialect dialect{version, attribute, has_icmp};
      const std::optional<elf::ObjectFunction> function = compile(ProbeModule(dialect));
      // An intrinsic that llc lacks may come out as a call.
      if (!function || !function->relocations.empty()) continue;
      if (attribute.empty() || (FloatModeOf(*function).value_or(0) & kKeepsSingleDenormals) == 0)
        return dialect;
      break;
    }
  }
  return std::nullopt;
}

}  // namespace wavediff::backend::llvm
