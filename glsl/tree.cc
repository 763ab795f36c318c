#include "glsl/tree.h"

#include <bit>
#include <charconv>
#include <utility>

namespace wavediff::glsl {
namespace {

// Where `word` stands whole in a list that is split by spaces and commas.
size_t FindWord(std::string_view list, std::string_view word) {
  for (size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    const bool starts = at == 0 || list[at - 1] == ' ';
    if (starts && (end == list.size() || list[end] == ' ' || list[end] == ',')) return at;
  }
  return std::string_view::npos;
}

}  // namespace

OpInfo InfoOf(Op op) {
  switch (op) {
    case Op::kLiteral:
    case Op::kVariable:
    case Op::kSwizzle:
    case Op::kMember:
    case Op::kIndex:
    case Op::kLength:
    case Op::kConstruct:
    case Op::kCall:
    case Op::kBuiltin: return {"", 16};
    case Op::kPostIncrement: return {"++", 16};
    case Op::kPostDecrement: return {"--", 16};
    case Op::kPreIncrement: return {"++", 15};
    case Op::kPreDecrement: return {"--", 15};
    case Op::kNegate: return {"-", 15};
    case Op::kNot: return {"!", 15};
    case Op::kComplement: return {"~", 15};
    case Op::kMultiply: return {"*", 14};
    case Op::kDivide: return {"/", 14};
    case Op::kRemainder: return {"%", 14};
    case Op::kAdd: return {"+", 13};
    case Op::kSubtract: return {"-", 13};
    case Op::kShiftLeft: return {"<<", 12};
    case Op::kShiftRight: return {">>", 12};
    case Op::kLess: return {"<", 11};
    case Op::kGreater: return {">", 11};
    case Op::kLessEqual: return {"<=", 11};
    case Op::kGreaterEqual: return {">=", 11};
    case Op::kEqual: return {"==", 10};
    case Op::kNotEqual: return {"!=", 10};
    case Op::kBitAnd: return {"&", 9};
    case Op::kBitXor: return {"^", 8};
    case Op::kBitOr: return {"|", 7};
    case Op::kAnd: return {"&&", 6};
    case Op::kXor: return {"^^", 5};
    case Op::kOr: return {"||", 4};
    case Op::kSelect: return {"?", 3};
    case Op::kAssign:
    case Op::kUpdate: return {"=", 2};
    case Op::kComma: return {",", 1};
  }
  return {};
}

bool Qualifiers::Has(std::string_view word) const {
  return FindWord(words, word) != std::string::npos || FindWord(layout, word) != std::string::npos;
}

std::optional<uint32_t> Qualifiers::Layout(std::string_view name) const {
  const size_t at = FindWord(layout, name);
  if (at == std::string::npos) return std::nullopt;
  const std::string_view rest = std::string_view(layout).substr(at + name.size());
  if (!rest.starts_with(" = ")) return std::nullopt;
  uint32_t value = 0;
  std::from_chars(rest.data() + 3, rest.data() + rest.size(), value);
  return value;
}

void Qualifiers::SetLayout(std::string_view name, uint32_t value) {
  const std::string item = std::string(name) + " = " + std::to_string(value);
  const size_t at = FindWord(layout, name);
  if (at == std::string::npos) {
    layout += layout.empty() ? item : ", " + item;
  } else {
    layout.replace(at, layout.find(',', at) - at, item);
  }
}

VariableId Program::Add(Variable variable) {
  variables.push_back(std::move(variable));
  return static_cast<VariableId>(variables.size() - 1);
}

VariableId Program::BuiltinId(std::string_view name) {
  for (VariableId id = 0; id < variables.size(); ++id) {
    if (variables[id].name == name) return id;
  }
  const BuiltinVariable& builtin = *FindBuiltinVariable(name);
  return Add({std::string(name),
              builtin.type,
              builtin.is_output ? Storage::kOutput : Storage::kInput,
              {}});
}

std::optional<VariableId> Program::FindGlobal(std::string_view name) const {
  for (const Stmt& global : globals) {
    if (variables[global.variable].name == name) return global.variable;
  }
  return std::nullopt;
}

Expr Literal(Base base, uint32_t bits) { return {Op::kLiteral, Vector(base), bits, {}}; }

Expr Number(Base base, double value) {
  if (base == Base::kFloat)
    return Literal(base, std::bit_cast<uint32_t>(static_cast<float>(value)));
  if (base == Base::kBool) return Literal(base, value != 0);
  return Literal(base, static_cast<uint32_t>(static_cast<int64_t>(value)));
}

double NumberOf(const Expr& literal) {
  if (literal.type.base == Base::kFloat) return std::bit_cast<float>(literal.value);
  if (literal.type.base == Base::kInt) return static_cast<int32_t>(literal.value);
  return literal.value;
}

Expr NameOf(const Program& program, VariableId variable) {
  return {Op::kVariable, program.variables[variable].type, variable, {}};
}

uint32_t PackSwizzle(std::span<const int> components) {
  auto packed = static_cast<uint32_t>(components.size() << 8);
  for (size_t i = 0; i < components.size(); ++i) packed |= components[i] << 2 * i;
  return packed;
}

Stmt Statement(StmtKind kind, std::optional<Expr> expr, Block body) {
  return {.kind = kind, .expr = std::move(expr), .body = std::move(body)};
}

Stmt Declaration(VariableId variable, std::optional<Expr> initialiser) {
  return {.kind = StmtKind::kDeclare, .variable = variable, .expr = std::move(initialiser)};
}

const Expr& RootOf(const Expr& expr) {
  const Expr* root = &expr;
  while (IsAccess(root->op)) root = root->operands.data();
  return *root;
}

bool WritesOperand(const Program& program, const Expr& expr, size_t i) {
  if (expr.op == Op::kAssign || expr.op == Op::kUpdate || IsIncrement(expr.op)) return i == 0;
  if (expr.op == Op::kCall) {
    const Variable& parameter = program.variables[program.functions[expr.value].parameters[i]];
    return parameter.qualifiers.Has("out") || parameter.qualifiers.Has("inout");
  }
  if (expr.Is(BuiltinKind::kAtomic)) return i == 0;
  if (!expr.Is(BuiltinKind::kSplits)) return false;
  return i + (expr.type.base == Base::kVoid ? 2 : 1) >= expr.operands.size();
}

}  // namespace wavediff::glsl
