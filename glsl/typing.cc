#include "glsl/typing.h"

#include <algorithm>
#include <bit>

namespace wavediff::glsl {
namespace {

bool IsPlain(Type type) { return type.IsAnyVector() || type.IsMatrix(); }

std::optional<Type> Widest(std::span<const Expr> operands) {
  Type widest = operands[0].type;
  for (const Expr& operand : operands) {
    if (!IsPlain(operand.type)) return std::nullopt;
    widest.base = std::max(widest.base, operand.type.base);
    widest.bits =
        std::max(widest.bits, operand.type.base == Base::kBool ? widest.bits : operand.type.bits);
    widest.rows = std::max(widest.rows, operand.type.rows);
    widest.columns = std::max(widest.columns, operand.type.columns);
  }
  return widest;
}

std::optional<Type> ProductType(std::span<const Expr> operands) {
  const Type left = operands[0].type;
  const Type right = operands[1].type;
  if (left.IsScalar() || right.IsScalar()) return Widest(operands);
  if (left.IsMatrix()) return Matrix(right.columns, left.rows);
  return right.IsMatrix() ? Vector(Base::kFloat, right.columns) : Widest(operands);
}

std::optional<Type> FixedResult(Result result) {
  switch (result) {
    case Result::kVoid: return Type{};
    case Result::kBool: return kBool;
    case Result::kInt: return kInt;
    case Result::kUint: return kUint;
    case Result::kFloat: return kFloat;
    case Result::kVec2: return Vector(Base::kFloat, 2);
    case Result::kVec4: return Vector(Base::kFloat, 4);
    case Result::kUvec4: return Vector(Base::kUint, 4);
    default: return std::nullopt;
  }
}

std::optional<Type> ImageResult(const Expr& call) {
  const BuiltinInfo& info = InfoOf(call.builtin());
  const Type first = call.operands[0].type;
  if (first.base != Base::kOpaque || OpaqueOf(first).texel == Base::kVoid) return std::nullopt;
  const Opaque& image = OpaqueOf(first);
  if (info.result == Result::kSize) return Vector(Base::kInt, image.dimensions);
  const bool is_compared = image.IsShadow() && info.kind != BuiltinKind::kFetch;
  return Vector(image.texel, is_compared || info.result == Result::kTexelPart ? 1 : 4);
}

// The same bits in parts of another width.
std::optional<Type> Regrouped(Type type, Result result) {
  const int all = type.bits * type.rows;
  const int each = result == Result::kJoined
                       ? all
                       : 8 << (static_cast<int>(result) - static_cast<int>(Result::kBytes));
  const bool fits =
      std::has_single_bit<unsigned>(all) && all <= 64 && all >= each && all <= 4 * each;
  if (!type.IsAnyVector() || !type.IsInteger() || !fits) return std::nullopt;
  return Vector(type.base, all / each, each);
}

std::optional<Type> BuiltinType(const Expr& call) {
  const Result result = InfoOf(call.builtin()).result;
  if (const std::optional<Type> fixed = FixedResult(result)) return fixed;
  if (call.operands.empty()) return std::nullopt;
  const Type first = call.operands[0].type;
  switch (result) {
    case Result::kWidest: return Widest(call.operands);
    case Result::kFloats: {
      const std::optional<Type> shape = Widest(call.operands);
      if (!shape || shape->base == Base::kFloat) return shape;
      return Matrix(shape->columns, shape->rows);
    }
    case Result::kBoolEach: return Vector(Base::kBool, first.rows);
    case Result::kIntEach: return Vector(Base::kInt, first.rows);
    case Result::kUintEach: return Vector(Base::kUint, first.rows);
    case Result::kFloatEach: return Vector(Base::kFloat, first.rows);
    case Result::kTexel:
    case Result::kTexelPart:
    case Result::kSize: return ImageResult(call);
    case Result::kJoined:
    case Result::kBytes:
    case Result::kShorts:
    case Result::kWords: return Regrouped(first, result);
    case Result::kOuter: return Matrix(call.operands.back().type.rows, first.rows);
    case Result::kTransposed: return Matrix(first.rows, first.columns);
    default: return first;
  }
}

std::optional<Type> AccessType(const Program& program, const Expr& access) {
  const Type whole = access.operands[0].type;
  if (access.op == Op::kMember) return program.structs[whole.id].members[access.value].type;
  if (access.op == Op::kIndex) {
    if (!whole.IsArray() && !IsPlain(whole)) return std::nullopt;
    return ElementOf(whole);
  }
  if (!whole.IsAnyVector()) return std::nullopt;
  for (int i = 0; i < SwizzleSize(access.value); ++i) {
    if (SwizzleAt(access.value, i) >= whole.rows) return std::nullopt;
  }
  return WithRows(whole, SwizzleSize(access.value));
}

}  // namespace

std::optional<Type> ResolveType(const Program& program, const Expr& expr) {
  const std::span<const Expr> operands = expr.operands;
  if (IsAccess(expr.op)) return AccessType(program, expr);
  if (IsComparison(expr.op)) return kBool;
  switch (expr.op) {
    case Op::kLiteral:
    case Op::kConstruct: return expr.type;
    case Op::kVariable: return program.variables[expr.value].type;
    case Op::kLength: return kInt;
    case Op::kCall: return program.functions[expr.value].result;
    case Op::kBuiltin: return BuiltinType(expr);
    case Op::kMultiply: return ProductType(operands);
    case Op::kShiftLeft:
    case Op::kShiftRight: return operands[0].type;
    case Op::kSelect:
      return operands[1].type == operands[2].type ? operands[1].type : Widest(operands.subspan(1));
    case Op::kComma: return operands[1].type;
    default: return IsBinary(expr.op) ? Widest(operands) : operands[0].type;
  }
}

bool Converts(Type from, Type to) {
  if (from.IsVector() && from.base >= Base::kInt && from.base < to.base && to.IsVector()) {
    return from.rows == to.rows;
  }
  return from == to;
}

}  // namespace wavediff::glsl
