// Local variables. One that is assigned to has a contract for all its life: how uniform it is,
// whether helpers hold it, and kVariableEnvelope. Every assignment keeps to it.
#include "fuzz/generator/statements.h"

namespace wavediff::fuzz {
namespace {

std::string_view PrefixOf(Type type) {
  if (type.IsArray()) return "a";
  if (type.IsMatrix()) return "m";
  if (type.IsStruct()) return "r";
  if (type.base == Base::kFloat) return type.rows > 1 ? "v" : "f";
  return type.base == Base::kBool ? "b" : type.base == Base::kInt ? "n" : "u";
}

uint8_t AllComponents(Type type) { return type.IsVector() ? (1U << type.rows) - 1 : 1; }

VariableId DeclareLocal(Context& c, Block& out, Expr initialiser, const Facts& facts) {
  const VariableId id =
      c.AddVariable({c.FreshName(PrefixOf(initialiser.type)), initialiser.type}, facts);
  Emit(c, out, Declaration(id, std::move(initialiser)));
  return id;
}

// The variable or a part of it.
Value DrawTarget(Context& c, VariableId id, const Need& need) {
  Value target = Read(c, id);
  if (!target.type().IsAnyVector() && c.Percent(10)) return target;
  if (!target.type().IsSized())
    target = Descend(c, std::move(target), Base::kVoid, {need.spread, true, 1});
  const int rows = target.type().rows;
  if (rows == 1 || c.Percent(55)) return target;
  if (c.features.dynamic_local_indexing && c.mix.Has(Topic::kAggregates) && c.Percent(20)) {
    return Apply(c, Op::kIndex, {std::move(target), Index(c, rows, {need.spread, true, 1})});
  }
  return Resize(c, std::move(target), c.Between(1, rows));
}

// An assignment in which the old value has a part.
Stmt Update(Context& c, Local& local, const Value& target, Value value) {
  if (target.base() == Base::kBool) {
    const Op op =
        target.type().rows > 1 ? Op::kNotEqual : c.OneOf({Op::kAnd, Op::kOr, Op::kNotEqual});
    // The old value is on the right, so that the new one is computed by every lane.
    return Assign(target.expr, Compare(c, op, std::move(value), target).expr);
  }
  if (target.base() != Base::kFloat) {
    if (c.Percent(75)) {
      return Assign(target.expr, std::move(value.expr),
                    c.OneOf({Op::kAdd, Op::kAdd, Op::kAdd, Op::kSubtract, Op::kSubtract,
                             Op::kBitXor, Op::kBitXor, Op::kBitOr, Op::kMultiply}));
    }
    Value scaled = ApplyNumber(c, target, Op::kMultiply, c.OneOf({3, 5, 33}));
    return Assign(target.expr, Apply(c, Op::kAdd, {std::move(scaled), std::move(value)}).expr);
  }
  const int trips = c.at.Trips(local.depth);
  const Op op = c.OneOf({Op::kAdd, Op::kAdd, Op::kSubtract});
  if (local.slack >= 2 * trips) {
    value = Fit(c, std::move(value), {local.slack / (2 * trips), kAssignedEnvelope.grid});
    local.slack -= trips * value.facts.Magnitude();
    return Assign(target.expr, std::move(value.expr), op);
  }
  return Assign(target.expr,
                Fit(c, Apply(c, op, {target, std::move(value)}), kAssignedEnvelope).expr);
}

// A mutable local for an out parameter to fill.
Value DeclareResult(Context& c, Block& out, Type type, const Facts& source) {
  const Facts facts = DependingOn(AnyAssigned(type.base), source);
  const VariableId id = c.AddVariable({c.FreshName(PrefixOf(type)), type}, facts);
  Emit(c, out, Declaration(id));
  return Read(c, id);
}

// Returns the last of the variables that the call fills.
VariableId AppendSplit(Context& c, Block& out, Builtin builtin, Operands operands) {
  const Type type = operands.exprs[0].type;
  const Facts source = DependingOn(operands.facts[0], operands.facts.back());
  const bool is_void = InfoOf(builtin).result == Result::kVoid;
  const size_t first_result = operands.exprs.size();
  const Type result = builtin == Builtin::kFrexp ? Vector(Base::kInt, type.rows) : type;
  for (int i = is_void ? 2 : 1; i > 0; --i) operands.Add(DeclareResult(c, out, result, source));
  const std::vector<Expr> results(operands.exprs.begin() + first_result, operands.exprs.end());
  Value call = Call(c, builtin, std::move(operands));
  if (is_void) {
    Emit(c, out, Statement(StmtKind::kExpression, std::move(call.expr)));
  } else {
    DeclareFixed(c, out, std::move(call));
  }
  for (const Expr& name : results) Enter(c, name.value, /*is_mutable=*/false);
  return results.back().value;
}

}  // namespace

void Enter(Context& c, VariableId id, bool is_mutable, double slack) {
  c.at.locals.push_back({id, c.at.frames.size(), is_mutable, slack});
  c.unread[id] = AllComponents(c.program.variables[id].type);
}

Value Assignable(Context& c, Type type, const Need& need) {
  if (type.IsVector()) return Fit(c, Expression(c, type, need), kAssignedEnvelope);
  return Expression(c, type, need);
}

VariableId DeclareFixed(Context& c, Block& out, Value value) {
  // Its name is no constant expression.
  value.facts.spread = std::max(value.facts.spread, Spread::kUniform);
  const VariableId id = DeclareLocal(c, out, std::move(value.expr), value.facts);
  Enter(c, id, /*is_mutable=*/false);
  return id;
}

VariableId DeclareMutable(Context& c, Block& out, Type type, Spread spread) {
  const bool is_literal = type.IsVector() && c.Percent(20);
  Value value = is_literal ? LiteralValue(c, type) : Assignable(c, type, DrawNeed(c, spread));
  Facts facts = type.IsSized() ? AnyOf(type) : AnyAssigned(type.base);
  facts.spread = spread;
  facts.live_only = value.facts.live_only;
  const VariableId id = DeclareLocal(c, out, std::move(value.expr), facts);
  // Matrices, arrays and structs are copied whole, so their floats must stay assignable.
  Enter(c, id, /*is_mutable=*/true, type.IsVector() ? kAssignedEnvelope.magnitude : 0);
  return id;
}

bool IsAssignable(const Context& c, const Local& local) {
  // The contract does not suit halves and doubles, nor aggregates of other widths.
  const Type type = c.program.variables[local.id].type;
  if (type.bits != 32 && !(type.IsSized() && type.IsInteger())) return false;
  return local.is_mutable && c.at.Flow(local.depth) <= c.facts[local.id].spread;
}

void AssignTo(Context& c, Block& out, size_t local) {
  const VariableId id = c.at.locals[local].id;
  Need need = DrawNeed(c, c.facts[id].spread);
  if (c.Percent(15)) need.spread = Spread::kUniform;
  need.in_helpers = !c.facts[id].live_only;
  const Value target = DrawTarget(c, id, {c.facts[id].spread, true, 1});
  const Type type = target.type();
  // Where only some lanes assign, or only in some runs, the old value lives on in the others.
  const bool is_conditional = c.at.locals[local].depth < c.at.frames.size();
  const bool may_overwrite = c.unread[id] == 0 || is_conditional || target.expr.op != Op::kVariable;
  const int update_percent = c.at.Trips(c.at.locals[local].depth) > 1 ? 60 : 30;
  if (type.IsVector() && type.rows > 1 && c.Percent(c.at.Trips() > 1 ? 25 : 10)) {
    const int turn = c.Between(1, type.rows - 1);
    std::vector<int> components(type.rows);
    for (int i = 0; i < type.rows; ++i) components[i] = (i + turn) % type.rows;
    if (type.rows > 2 && c.Percent(50)) std::swap(components[0], components[1]);
    Emit(c, out, Assign(target.expr, Swizzle(c, target, components).expr));
  } else if (type.IsAnyVector() && (!may_overwrite || c.Percent(update_percent))) {
    Value value = Expression(c, type, need);
    Emit(c, out, Update(c, c.at.locals[local], target, std::move(value)));
  } else {
    const bool is_literal = type.IsVector() && is_conditional && c.Percent(15);
    Emit(
        c, out,
        Assign(target.expr, (is_literal ? LiteralValue(c, type) : Assignable(c, type, need)).expr));
  }
  c.unread[id] = AllComponents(c.program.variables[id].type);
}

bool AssignAny(Context& c, Block& out) {
  // The latest is the likeliest.
  std::optional<size_t> chosen;
  for (size_t i = c.at.locals.size(); i-- > 0;) {
    if (!IsAssignable(c, c.at.locals[i])) continue;
    chosen = i;
    if (c.Percent(40)) break;
  }
  if (chosen) AssignTo(c, out, *chosen);
  return chosen.has_value();
}

// The built-in functions that give two results. One may feed the next, as in wide arithmetic.
bool SplitValue(Context& c, Block& out) {
  const Builtin builtin =
      c.OneOf({Builtin::kModf, Builtin::kFrexp, Builtin::kUaddCarry, Builtin::kUaddCarry,
               Builtin::kUsubBorrow, Builtin::kUmulExtended, Builtin::kImulExtended});
  const bool is_float = builtin == Builtin::kModf || builtin == Builtin::kFrexp;
  const Base base = is_float                            ? Base::kFloat
                    : builtin == Builtin::kImulExtended ? Base::kInt
                                                        : Base::kUint;
  const Type type = Vector(base, c.Percent(25) ? 2 : 1);
  if (is_float) {
    AppendSplit(c, out, builtin, {Assignable(c, type, DrawNeed(c))});
    return true;
  }
  // Small numbers would never carry.
  const auto operand = [&] {
    Value value = Expression(c, type, DrawNeed(c));
    return c.Percent(40) ? Apply(c, Op::kComplement, {std::move(value)}) : value;
  };
  VariableId carry = AppendSplit(c, out, builtin, {operand(), operand()});
  while (c.Percent(25)) {
    const Op op = c.OneOf({Op::kAdd, Op::kAdd, Op::kSubtract});
    carry = AppendSplit(c, out, builtin, {Apply(c, op, {operand(), operand()}), Read(c, carry)});
  }
  return true;
}

}  // namespace wavediff::fuzz
