#include <algorithm>

#include "glsl/walk.h"
#include "triage/reducer/passes.h"

namespace wavediff::triage {
namespace {

// Of the parts of one expression, so many are tried in its place.
constexpr size_t kMaxParts = 8;

size_t SizeOf(const Expr& expr) {
  size_t size = 0;
  ForEachExpr(expr, [&](const Expr&) { ++size; });
  return size;
}

// `part` as a value of `type`, if a constructor can make it one.
std::optional<Expr> AsType(const Expr& part, Type type) {
  if (part.type == type) return part;
  if (!part.type.IsAnyVector() || !type.IsAnyVector()) return std::nullopt;
  Expr converted = {Op::kConstruct, type, 0, {part}};
  if (part.type.rows > 1 && part.type.rows < type.rows) {
    const int components[] = {0, 1, 0, 1};
    const uint32_t swizzle = PackSwizzle(std::span(components, type.rows));
    converted.operands[0] = {Op::kSwizzle, WithRows(part.type, type.rows), swizzle, {part}};
  }
  return converted;
}

// Constants; then the variables in it, which drop the most; then its nearest parts.
std::vector<Expr> SimplerThan(const Program& program, const Expr& expr) {
  std::vector<Expr> simpler;
  if (!CanFill(program, expr.type)) return simpler;
  for (const int number : {0, 1}) simpler.push_back(Filled(program, expr.type, number));
  std::vector<const Expr*> parts = {&expr};
  for (size_t i = 0; i < parts.size(); ++i) {
    for (const Expr& operand : parts[i]->operands) {
      if (operand.op != Op::kLiteral) parts.push_back(&operand);
    }
  }
  const size_t size = SizeOf(expr);
  for (const bool wants_variables : {true, false}) {
    const size_t most = simpler.size() + (wants_variables ? kMaxParts / 2 : kMaxParts);
    for (size_t i = 1; i < parts.size() && simpler.size() < most; ++i) {
      if ((parts[i]->op == Op::kVariable) != wants_variables) continue;
      std::optional<Expr> candidate = AsType(*parts[i], expr.type);
      if (candidate && SizeOf(*candidate) < size) simpler.push_back(*std::move(candidate));
    }
  }
  return simpler;
}

// The plainer built-in functions that take the same first operands.
bool ToPlainerBuiltin(Expr& call) {
  if (call.op != Op::kBuiltin) return false;
  if (call.Is(BuiltinKind::kDerivative)) {
    call.value = static_cast<uint32_t>(Builtin::kDfdx);
    return true;
  }
  if (InfoOf(call.builtin()).result != Result::kTexel || call.operands.size() <= 2) return false;
  call.value = static_cast<uint32_t>(Builtin::kTexture);
  call.operands.resize(2);
  return true;
}

// Whether the `index`th value of the statement at a place was replaced.
bool SimplifyValue(Search& search, size_t place, size_t index, const Expr& value) {
  if (value.op == Op::kLiteral) return false;
  const auto replace_by = [&](const Expr& simpler) {
    return search.TryAt(place, [&](Program& program, const Place& at) {
      *ListValues(program, at.stmt())[index] = simpler;
      return true;
    });
  };
  if (std::ranges::any_of(SimplerThan(search.best(), value), replace_by)) return true;
  Expr plainer = value;
  return ToPlainerBuiltin(plainer) && replace_by(plainer);
}

}  // namespace

void SimplifyExpressions(Search& search) {
  for (size_t place = search.places().size(); place-- > 0;) {
    for (size_t index = 0; !search.is_over();) {
      // Dropping a call may take a function, and so its places, away.
      if (place >= search.places().size() || search.places()[place].AtEnd()) break;
      const std::vector<Expr*> values = ListValues(search.best(), search.places()[place].stmt());
      if (index >= values.size()) break;
      if (!SimplifyValue(search, place, index, *values[index])) ++index;
    }
  }
}

}  // namespace wavediff::triage
