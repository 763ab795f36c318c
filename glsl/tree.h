// A GLSL shader as a typed tree of plain values. Names are resolved to indices into the tables of
// the Program, so an edit cannot capture a name: the printer renames whatever would clash.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/builtins.h"
#include "glsl/type.h"

namespace wavediff::glsl {

using VariableId = uint32_t;
using FunctionId = uint32_t;

// The comments say what Expr::value holds.
enum class Op : uint8_t {
  kLiteral,   // The bits of a scalar.
  kVariable,  // A VariableId.
  kSwizzle,   // Two bits for each component, the first lowest, and their count from bit 8.
  kMember,    // The index of the member.
  kIndex,
  kLength,
  kConstruct,
  kCall,     // A FunctionId.
  kBuiltin,  // A Builtin.
  kPostIncrement,
  kPostDecrement,
  kPreIncrement,
  kPreDecrement,
  kNegate,
  kNot,
  kComplement,
  kMultiply,
  kDivide,
  kRemainder,
  kAdd,
  kSubtract,
  kShiftLeft,
  kShiftRight,
  kLess,
  kGreater,
  kLessEqual,
  kGreaterEqual,
  kEqual,
  kNotEqual,
  kBitAnd,
  kBitXor,
  kBitOr,
  kAnd,
  kXor,
  kOr,
  kSelect,
  kAssign,
  kUpdate,  // The binary Op of a compound assignment.
  kComma,
};

struct OpInfo {
  std::string_view spelling;
  int precedence = 0;  // Higher binds tighter.
};
OpInfo InfoOf(Op op);
constexpr bool IsBinary(Op op) { return op >= Op::kMultiply && op <= Op::kOr; }
constexpr bool IsComparison(Op op) { return op >= Op::kLess && op <= Op::kNotEqual; }
constexpr bool IsIncrement(Op op) { return op >= Op::kPostIncrement && op <= Op::kPreDecrement; }
// It names a part of its first operand.
constexpr bool IsAccess(Op op) { return op >= Op::kSwizzle && op <= Op::kIndex; }

struct Expr {
  Op op = Op::kLiteral;
  Type type;
  uint32_t value = 0;
  std::vector<Expr> operands;

  Builtin builtin() const { return static_cast<Builtin>(value); }
  bool Is(Builtin which) const { return op == Op::kBuiltin && builtin() == which; }
  bool Is(BuiltinKind kind) const { return op == Op::kBuiltin && InfoOf(builtin()).kind == kind; }
  bool Names(VariableId variable) const { return op == Op::kVariable && value == variable; }
};

enum class StmtKind : uint8_t {
  kExpression,
  kDeclare,
  kBlock,
  kIf,
  kSwitch,
  kCase,  // A label in the body of a switch; `default` has no expression.
  kFor,
  kWhile,
  kDoWhile,
  kBreak,
  kContinue,
  kReturn,
  kDiscard,
  kDemote,
};

struct Stmt {
  StmtKind kind = StmtKind::kExpression;
  VariableId variable = 0;   // The one that is declared.
  std::optional<Expr> expr;  // The value, initialiser, condition, selector or label.
  std::optional<Expr> step;  // Of a for loop.
  std::vector<Stmt> body;
  std::vector<Stmt> other;  // The else branch, or the start of a for loop.

  bool IsLoop() const { return kind >= StmtKind::kFor && kind <= StmtKind::kDoWhile; }
  // Nothing after it in its block runs.
  bool IsJump() const { return kind >= StmtKind::kBreak && kind <= StmtKind::kDiscard; }
};
using Block = std::vector<Stmt>;

enum class Storage : uint8_t {
  kLocal,  // A parameter too.
  kPrivate,
  kInput,
  kOutput,
  kUniform,
  kBuffer,
  kShared,
};

struct Qualifiers {
  std::string layout;  // As in "std430, binding = 2": every value is a decimal number.
  std::string words;   // As in "flat in".

  bool Has(std::string_view word) const;
  std::optional<uint32_t> Layout(std::string_view name) const;
  void SetLayout(std::string_view name, uint32_t value);
};

// Also a member of a struct or block. A block with no instance name has an empty name.
struct Variable {
  std::string name;
  Type type;
  Storage storage = Storage::kLocal;
  Qualifiers qualifiers = {};
};

struct Struct {
  std::string name;
  bool is_block = false;
  std::vector<Variable> members;
  // Those of a block that is a type by itself, whose values are references to it.
  std::optional<Qualifiers> reference = std::nullopt;
};

struct Function {
  std::string name;
  Type result = {};
  std::vector<VariableId> parameters = {};
  Block body = {};
};

inline constexpr std::string_view kModeKeyword = "spirv_execution_mode";

// Entries of the tables stay when their last use goes. What is printed is `globals`, the functions
// that main reaches, and the structs that those need.
struct Program {
  std::string version = "450";
  // Pragmas, extensions that are not an Extension, and statements that start with kModeKeyword.
  std::vector<std::string> directives;
  std::vector<Qualifiers> defaults;  // As in "layout(local_size_x = 8) in;".
  std::vector<Struct> structs;
  std::vector<Variable> variables;
  Block globals;
  std::deque<Function> functions;  // Adding one leaves pointers into the others valid.
  FunctionId main = 0;

  VariableId Add(Variable variable);
  // The entry for a built-in variable that exists, added if need be.
  VariableId BuiltinId(std::string_view name);
  // Among `globals`.
  std::optional<VariableId> FindGlobal(std::string_view name) const;
};

Expr Literal(Base base, uint32_t bits);
// The scalar of that base with that value.
Expr Number(Base base, double value);
double NumberOf(const Expr& literal);
Expr NameOf(const Program& program, VariableId variable);

uint32_t PackSwizzle(std::span<const int> components);
constexpr int SwizzleSize(uint32_t swizzle) { return static_cast<int>(swizzle >> 8); }
constexpr int SwizzleAt(uint32_t swizzle, int i) { return static_cast<int>(swizzle >> 2 * i & 3); }

Stmt Statement(StmtKind kind, std::optional<Expr> expr = std::nullopt, Block body = {});
Stmt Declaration(VariableId variable, std::optional<Expr> initialiser = std::nullopt);

// What a chain of members, indices and swizzles starts from.
const Expr& RootOf(const Expr& expr);

// Whether `expr` assigns to its operand `i`, or passes it as an out parameter.
bool WritesOperand(const Program& program, const Expr& expr, size_t i);

}  // namespace wavediff::glsl
