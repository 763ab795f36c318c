#include "fuzz/generator/inference.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "fuzz/generator/names.h"
#include "shader/lanes.h"

namespace wavediff::fuzz {
namespace {

constexpr double kLargestExact = 0x1p53;  // Of the bounds themselves.

// Integers wrap, so a range that leaves the type says nothing.
Facts Wrapped(Type type, double low, double high) {
  const Facts any = AnyOf(type);
  const Facts range = Range(low, high);
  return range.Within(any.low, any.high) && range.Magnitude() < kLargestExact ? range : any;
}

double OnesUpTo(double value) {
  if (value >= kLargestExact) return 0x1p64;
  return static_cast<double>(std::bit_ceil(static_cast<uint64_t>(value) + 1) - 1);
}

Facts IntegerBinary(Op op, Type type, const Facts& a, const Facts& b) {
  const Base base = type.base;
  if (!a.IsExact() || !b.IsExact()) return Undefined(base);
  const bool are_natural = a.low >= 0 && b.low >= 0;
  const Facts any = AnyOf(type);
  switch (op) {
    case Op::kAdd: return Wrapped(type, a.low + b.low, a.high + b.high);
    case Op::kSubtract: return Wrapped(type, a.low - b.high, a.high - b.low);
    case Op::kMultiply: return are_natural ? Wrapped(type, a.low * b.low, a.high * b.high) : any;
    case Op::kDivide:
      if (b.low < 1 && b.high > (a.low > any.low ? -1 : -2)) return Undefined(base);
      return are_natural ? Range(0, std::floor(a.high / b.low)) : any;
    case Op::kRemainder:
      return a.low >= 0 && b.low >= 1 ? Range(0, std::min(a.high, b.high - 1)) : Undefined(base);
    case Op::kShiftLeft:
      if (!b.Within(0, type.bits - 1)) return Undefined(base);
      return are_natural ? Wrapped(type, a.low, a.high * std::exp2(b.high)) : any;
    case Op::kShiftRight:
      if (!b.Within(0, type.bits - 1)) return Undefined(base);
      return Range(std::floor(std::min(a.low, 0.0) / std::exp2(b.low)),
                   std::floor(std::max(a.high, 0.0) / std::exp2(b.low)));
    case Op::kBitAnd:
      if (are_natural) return Range(0, std::min(a.high, b.high));
      return a.low < 0 && b.low < 0 ? any : Range(0, a.low < 0 ? b.high : a.high);
    default:
      if (!are_natural) return any;
      return Range(op == Op::kBitOr ? std::max(a.low, b.low) : 0,
                   std::min({a.high + b.high, OnesUpTo(std::max(a.high, b.high)), any.high}));
  }
}

// Halves and doubles are followed only as far as nothing rounds.
Facts IfItFits(Type type, const Facts& facts) {
  const bool fits = facts.IsExact() && facts.grid <= 14 && facts.Magnitude() <= 0x1p53 &&
                    facts.Magnitude() * std::exp2(facts.grid) <= std::exp2(PrecisionOf(type));
  return fits && (type.bits == 64 || facts.Magnitude() <= 0x1p15) ? facts : Undefined(Base::kFloat);
}

Facts SizedFloatBinary(Op op, Type type, const Facts& a, const Facts& b) {
  if (!a.IsExact() || !b.IsExact() || op == Op::kDivide) return Undefined(Base::kFloat);
  if (op == Op::kMultiply) {
    const auto [low, high] =
        std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return IfItFits(type, Range(low, high, a.grid + b.grid));
  }
  const Facts term = op == Op::kAdd ? b : Negated(b);
  return IfItFits(type, Range(a.low + term.low, a.high + term.high, std::max(a.grid, b.grid)));
}

Facts Converted(const Facts& facts, Type from, Type to) {
  if ((from.base == to.base && from.bits == to.bits) || to.base >= Base::kStruct) return facts;
  if (to.base == Base::kFloat)
    return to.bits == 32 ? Sum(facts, ExactNumber(0)) : IfItFits(to, facts);
  if (!facts.IsExact()) return Undefined(to.base);
  if (to.base == Base::kBool) return AnyOf(to);
  if (from.base != Base::kFloat) return Wrapped(to, facts.low, facts.high);
  if (!facts.Within(AnyOf(to).low, AnyOf(to).high)) return Undefined(to.base);
  return Range(std::trunc(facts.low), std::trunc(facts.high));
}

Facts Constructed(const Expr& expr, std::span<const Facts> operands) {
  std::optional<Facts> joined;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Base from = expr.operands[i].type.base;
    Facts part = Converted(operands[i], expr.operands[i].type, expr.type);
    if (expr.type.base == Base::kStruct && from < Base::kFloat) part = {.error = part.error};
    joined = joined ? Join(*joined, part) : part;
  }
  // A matrix may be filled up with zeros and ones.
  if (expr.type.IsMatrix() && operands.size() == 1) return Join(*joined, Range(0, 1));
  return joined.value_or(Facts{});
}

Facts MemberFacts(const Program& program, const Expr& expr, const Facts& whole, bool has_helpers) {
  const Struct& type = program.structs[expr.operands[0].type.id];
  if (type.is_block && IsWrittenMember(type.members[expr.value].name)) {
    const bool depends_on_timing = type.members[expr.value].name == kLettersName;
    Facts facts = depends_on_timing ? Undefined(expr.type.base) : AnyAssigned(expr.type.base);
    facts.spread = Spread::kLane;
    facts.live_only = has_helpers;
    return facts;
  }
  if (expr.type.base >= Base::kFloat) return whole;
  return whole.IsDefined() ? AnyOf(expr.type.base) : Undefined(expr.type.base);
}

Facts SwizzleFacts(const Program& program, const Expr& expr, const Facts& whole) {
  const Expr& vector = expr.operands[0];
  const bool is_xy = (expr.value & 0xaa) == 0;
  if (is_xy && vector.op == Op::kVariable &&
      program.variables[vector.value].name == "gl_FragCoord") {
    return Range(0.5, 15.5, 1);
  }
  return whole;
}

Facts ProductFacts(const Expr& expr, std::span<const Facts> operands) {
  const Type left = expr.operands[0].type;
  const Type right = expr.operands[1].type;
  const Facts product = InferBinary(Op::kMultiply, expr.type, operands[0], operands[1]);
  const bool is_linear = (left.IsMatrix() || right.IsMatrix()) && left.rows > 1 && right.rows > 1;
  return is_linear ? SumOf(right.rows, product) : product;
}

Facts RangeOf(const Program& program, const Expr& expr, std::span<const Facts> operands,
              bool has_helpers) {
  const Base base = expr.type.base;
  switch (expr.op) {
    case Op::kLiteral:
      return base == Base::kFloat ? ExactNumber(NumberOf(expr))
                                  : Range(NumberOf(expr), NumberOf(expr));
    case Op::kSwizzle: return SwizzleFacts(program, expr, operands[0]);
    case Op::kMember: return MemberFacts(program, expr, operands[0], has_helpers);
    case Op::kIndex: return operands[1].IsExact() ? operands[0] : Undefined(base);
    case Op::kLength: return Range(1, 1 << 20);
    case Op::kConstruct: return Constructed(expr, operands);
    case Op::kBuiltin:
      if (expr.type.IsSized() && expr.Is(Builtin::kFma) && operands.size() == 3) {
        const Facts product = InferBinary(Op::kMultiply, expr.type, operands[0], operands[1]);
        return InferBinary(Op::kAdd, expr.type, product, operands[2]);
      }
      return InferBuiltin(program, expr, operands);
    case Op::kNegate: return InferBinary(Op::kSubtract, expr.type, ExactNumber(0), operands[0]);
    case Op::kNot:
    case Op::kComplement: return operands[0].IsExact() ? AnyOf(base) : Undefined(base);
    case Op::kMultiply: return ProductFacts(expr, operands);
    case Op::kSelect:
      return operands[0].IsExact() ? Join(operands[1], operands[2]) : Undefined(base);
    case Op::kComma: return operands[1];
    default: return InferBinary(expr.op, expr.type, operands[0], operands.back());
  }
}

// Loads and built-in functions are inferred as if they had 32 bits.
Facts OfWidth(const Expr& expr, Facts facts) {
  if (!expr.type.IsInteger()) return DependingOn(IfItFits(expr.type, facts), facts);
  if (IsAccess(expr.op) || expr.op == Op::kBuiltin || expr.op == Op::kComplement) {
    facts.low = AnyOf(expr.type).low;
    facts.high = AnyOf(expr.type).high;
  }
  return facts;
}

// Some built-in functions make a value more uniform than their operands, or less.
Facts WithBuiltinSpread(Facts facts, Builtin builtin, bool has_helpers) {
  const BuiltinKind kind = InfoOf(builtin).kind;
  const bool is_coarse = builtin >= Builtin::kDfdxCoarse && builtin <= Builtin::kFwidthCoarse;
  if (is_coarse || builtin == Builtin::kSubgroupQuadBroadcast) {
    facts.spread = std::min(facts.spread, Spread::kQuad);
  }
  if (kind == BuiltinKind::kHelperQuery) facts.spread = Spread::kLane;
  if (kind == BuiltinKind::kReduction || kind == BuiltinKind::kScan ||
      kind == BuiltinKind::kAtomic || kind == BuiltinKind::kImage) {
    facts.spread = kind == BuiltinKind::kReduction ? Spread::kWave : Spread::kLane;
    facts.live_only = has_helpers;
  }
  return facts;
}

Facts BuiltinVariableFacts(const BuiltinVariable& variable) {
  Facts facts = AnyOf(variable.type.base);
  if (variable.name == "gl_FragCoord") facts = Range(0, 16, 6);
  if (variable.name == "gl_SubgroupInvocationID") facts = Range(0, shader::kMaxWaveSize - 1);
  if (variable.name == "gl_VertexIndex" || variable.name.starts_with("gl_Local")) {
    facts = Range(0, 255);
  }
  facts.spread = variable.spread;
  return facts;
}

}  // namespace

Facts SeededFacts(const Variable& variable, shader::Stage stage) {
  if (const BuiltinVariable* builtin = FindBuiltinVariable(variable.name)) {
    return BuiltinVariableFacts(*builtin);
  }
  const Base base = variable.type.base;
  Facts facts = base >= Base::kFloat ? Range(-2, 2, 3) : AnyOf(base);
  facts.spread = Spread::kUniform;
  if (variable.storage == Storage::kShared) {
    facts = AnyAssigned(base);
    facts.spread = Spread::kLane;
  } else if (variable.storage == Storage::kInput) {
    const bool is_flat = variable.qualifiers.Has("flat");
    if (stage == shader::Stage::kFragment && !is_flat) facts = Range(-8, 8, 6);
    facts.spread = is_flat ? Spread::kQuad : Spread::kLane;
  }
  return facts;
}

Facts InferBinary(Op op, Type type, const Facts& a, const Facts& b) {
  if (type.IsInteger()) return IntegerBinary(op, type, a, b);
  if (type.IsSized()) return SizedFloatBinary(op, type, a, b);
  if (type.base == Base::kBool) {
    return a.IsExact() && b.IsExact() ? AnyOf(Base::kBool) : Undefined(Base::kBool);
  }
  switch (op) {
    case Op::kAdd: return Sum(a, b);
    case Op::kSubtract: return Sum(a, Negated(b));
    case Op::kMultiply: return Product(a, b);
    default: return Quotient(a, b);
  }
}

Facts Infer(const Program& program, const Expr& expr, std::span<const Facts> operands,
            bool has_helpers) {
  Facts facts = RangeOf(program, expr, operands, has_helpers);
  if (expr.type.IsSized()) facts = OfWidth(expr, facts);
  for (const Facts& operand : operands) facts = DependingOn(facts, operand);
  return expr.op == Op::kBuiltin ? WithBuiltinSpread(facts, expr.builtin(), has_helpers) : facts;
}

}  // namespace wavediff::fuzz
