// Writes LLVM instructions as text, in the syntax that versions from 14 on read.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::backend::llvm {

inline constexpr std::string_view kVoid = "void";
inline constexpr std::string_view kI1 = "i1";
inline constexpr std::string_view kI32 = "i32";
inline constexpr std::string_view kI64 = "i64";
inline constexpr std::string_view kFloat = "float";
inline constexpr std::string_view kHalf = "half";
inline constexpr std::string_view kDouble = "double";

// An operand. The type's text has static storage.
struct Term {
  std::string_view type;
  std::string name;
  // As in "i32 %7".
  std::string Typed() const;
};

Term Int(uint32_t value);
Term Flag(bool value);
Term FloatBits(uint32_t bits);
Term Undefined(std::string_view type);
std::string_view ScalarType(uint32_t bits, bool is_float);
bool IsFloat(std::string_view type);
// Of 1 to 4 elements of 32 bits, or 2 of 16. A vector of one is the scalar.
std::string_view VectorType(std::string_view element, size_t count);
std::string_view ElementType(std::string_view type);
// The suffix of an intrinsic that is overloaded on this type, as in "v4f32".
std::string Mangled(std::string_view type);

// The source lines of a module's instructions are the metadata nodes from this one on.
inline constexpr uint32_t kFirstLocationNode = 100;

// What the functions of a module share.
struct ModuleParts {
  std::set<std::string> declarations;
  bool with_lines = false;
  std::vector<std::string> locations;
};

class Writer {
 public:
  explicit Writer(ModuleParts& module) : module_(module) {}

  // Returns all that has been written since the last call.
  std::string Take();
  // Starts a function's debug scope, and returns what its definition needs to say so.
  std::string StartScope(std::string_view function);
  void SetLine(uint32_t line);

  void Label(std::string_view name);
  // One instruction, with a result unless the type is kVoid.
  Term Emit(std::string_view type, std::string_view text);
  Term Binary(std::string_view op, const Term& x, const Term& y);
  Term Compare(std::string_view op, const Term& x, const Term& y);
  Term Select(const Term& condition, const Term& x, const Term& y);
  Term Cast(std::string_view op, const Term& x, std::string_view type);
  // The same bits, as `type`.
  Term As(const Term& x, std::string_view type);
  Term Freeze(const Term& x);
  Term Element(const Term& vector, uint32_t index);
  Term Vector(std::span<const Term> elements);
  // Calls and declares llvm.`intrinsic`.
  Term Call(std::string_view type, std::string_view intrinsic, const std::vector<Term>& arguments,
            std::string_view attributes = "");
  // A copy, in a register of class 'v' or 's', that no pass can see through, move or merge.
  Term Opaque(const Term& x, char register_class);
  // Has `x` computed by this point, and gives it back.
  Term Pinned(const Term& x, char register_class);

 private:
  ModuleParts& module_;
  std::string text_;
  uint32_t next_name_ = 0;
  uint32_t scope_ = 0;
  uint32_t line_ = 0;
  std::string location_;
};

}  // namespace wavediff::backend::llvm
