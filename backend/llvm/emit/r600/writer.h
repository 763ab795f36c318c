// The body of one LLVM function as it is being written, and the LLVM values of the IR's values.
#pragma once

#include <fmt/format.h>

#include <array>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/ir/ir.h"
#include "isa/program.h"

namespace wavediff::backend::llvm::r600 {

// The IR's words are untyped; LLVM's are not.
enum class Kind : uint8_t { kBool, kInt, kFloat };
std::string_view TypeName(Kind kind);

struct Scalar {
  Kind kind = Kind::kInt;
  std::string name;
};

// Equivalent ways to write a shader, of which a seed picks one.
struct Spelling {
  bool dot_intrinsic = false;
  bool fused_intrinsic = false;
  bool branch_around_kill = false;
};

class Writer {
 public:
  Writer(const ir::Function& source, isa::Program& target, Spelling chosen)
      : function(source), program(target), spelling(chosen), values_(source.bound()) {}

  template <typename... Args>
  void Line(fmt::format_string<Args...> format, Args&&... args) {
    text += fmt::format(format, std::forward<Args>(args)...);
    text += '\n';
  }
  // Writes an instruction that has a result, and returns the result's name.
  template <typename... Args>
  std::string Let(fmt::format_string<Args...> format, Args&&... args) {
    std::string name = NewName();
    text.append("  ").append(name).append(" = ");
    Line(format, std::forward<Args>(args)...);
    return name;
  }
  std::string NewName() { return fmt::format("%t{}", next_name_++); }

  // A value as that kind of scalar, cast if need be.
  std::string As(Kind kind, ir::Value value);
  Kind KindOf(ir::Value value) const;
  void Define(ir::Value value, Scalar scalar, int word = 0) {
    values_[value][word] = std::move(scalar);
  }
  const Scalar& Word(ir::Value tuple, int word) const { return values_[tuple][word]; }

  // A <4 x float> of these; an empty or missing one is undefined.
  std::string Vector(std::span<const std::string> floats);
  Scalar Element(std::string_view vector, uint32_t index);

  [[noreturn]] void Unsupported(ir::Value value, std::string_view feature) const;

  const ir::Function& function;
  isa::Program& program;  // Its inputs are the function's arguments.
  const Spelling spelling;
  std::string text;

 private:
  std::vector<std::array<Scalar, 4>> values_;
  uint32_t next_name_ = 0;
};

// The operations that ir::IsAlu names.
void WriteArithmetic(Writer& writer, ir::Value value);

// Inputs, buffer loads, samples and exports. Throws for any other operation.
void WriteAccess(Writer& writer, ir::Value value);
// The exports that the chip waits for, if the shader has none of their type.
void WriteMissingExports(Writer& writer);

}  // namespace wavediff::backend::llvm::r600
