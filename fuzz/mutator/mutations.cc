#include "fuzz/mutator/mutations.h"

#include <algorithm>
#include <cmath>

#include "fuzz/generator/inference.h"
#include "fuzz/generator/names.h"
#include "fuzz/mutator/risks.h"
#include "glsl/walk.h"

namespace wavediff::fuzz {
namespace {

constexpr int kDraws = 16;

using Mutation = Rule<bool(Context&, const Sites&)>;

// A place that suits, to which the context is moved.
std::optional<size_t> DrawPlace(Context& c, const Sites& sites, const auto& suits) {
  for (int draw = 0; draw < kDraws; ++draw) {
    const size_t i = c.random.Below(sites.places.size());
    if (!suits(sites.places[i])) continue;
    c.at = sites.situations[i];
    return i;
  }
  return std::nullopt;
}

// Code there would run.
bool IsOpenGap(const Place& place) {
  return place.index == 0 ? !place.IsInSwitch() : !(*place.block)[place.index - 1].IsJump();
}

// A statement that only hands over a result. Without it the rest would be dead code.
bool IsFinalWrite(const Program& program, const Stmt& stmt) {
  if (stmt.kind != StmtKind::kExpression || stmt.expr->op != Op::kAssign) return false;
  const Expr& root = RootOf(stmt.expr->operands[0]);
  if (root.op != Op::kVariable) return false;
  const Variable& variable = program.variables[root.value];
  return (variable.storage == Storage::kOutput && !IsSinkName(variable.name)) ||
         variable.qualifiers.Has("writeonly");
}

bool IsMovable(const Program& program, const Place& place) {
  return !place.AtEnd() && place.stmt().kind != StmtKind::kCase &&
         !IsFinalWrite(program, place.stmt());
}

bool IsDispensable(const Program& program, const Place& place) {
  return IsMovable(program, place) && place.stmt().kind != StmtKind::kDeclare;
}

// The facts of an expression that has no effects.
Facts FactsOf(Context& c, const Expr& expr) {
  if (expr.op == Op::kVariable) return Read(c, expr.value).facts;
  std::vector<Facts> operands;
  operands.reserve(expr.operands.size());
  for (const Expr& operand : expr.operands) operands.push_back(FactsOf(c, operand));
  return Infer(c.program, expr, operands, c.HasHelpers());
}

// An expression that suits, in some statement to which the context is moved.
Expr* DrawValue(Context& c, const Sites& sites, const auto& suits) {
  const OperandFilter may_enter = [&](const Expr& parent, size_t i) {
    return IsReplaceable(c.program, parent, i);
  };
  const auto is_sink = [&](const Expr& expr) {
    return expr.op == Op::kVariable && IsSinkName(c.program.variables[expr.value].name);
  };
  std::vector<Expr*> values;
  DrawPlace(c, sites, [&](const Place& place) {
    if (place.AtEnd()) return false;
    Stmt& stmt = place.stmt();
    if (stmt.kind == StmtKind::kDeclare &&
        c.program.variables[stmt.variable].qualifiers.Has("const"))
      return false;
    values = ListValues(c.program, stmt, may_enter);
    std::erase_if(values, [&](const Expr* value) {
      return !value->type.IsVector() || !suits(*value) || HasEffects(c.program, *value) ||
             AnyExpr(*value, is_sink);
    });
    return !values.empty();
  });
  return values.empty() ? nullptr : values[c.random.Below(values.size())];
}

bool InsertStatements(Context& c, const Sites& sites) {
  if (!sites.may_grow) return false;
  const Place place = EnterGap(c, sites);
  InsertScoped(place, GenerateScope(c, c.Percent(70) ? c.Between(1, 3) : c.Between(4, 9)));
  return true;
}

// Literals are mostly the masks and scales that keep a value in its range.
bool IsWorthReplacing(const Expr& expr) {
  return expr.op != Op::kLiteral && !expr.Is(Builtin::kNonuniform);
}

bool ReplaceValue(Context& c, const Sites& sites) {
  Expr* value = DrawValue(c, sites, IsWorthReplacing);
  if (value != nullptr) *value = SimilarValue(c, value->type, FactsOf(c, *value)).expr;
  return value != nullptr;
}

// The old value keeps a part in the result.
bool ExtendValue(Context& c, const Sites& sites) {
  Expr* value = sites.may_grow ? DrawValue(c, sites, IsWorthReplacing) : nullptr;
  if (value == nullptr) return false;
  const Facts facts = FactsOf(c, *value);
  Value old = {*value, facts};
  Value other = SimilarValue(c, value->type, facts);
  if (c.Percent(40) || (old.base() == Base::kBool && !old.type().IsScalar())) {
    Value choice = Expression(c, Vector(Base::kBool, old.type().rows), {facts.spread, true, 1});
    *value = Call(c, Builtin::kMix, {std::move(old), std::move(other), std::move(choice)}).expr;
    return true;
  }
  const Op op = old.base() == Base::kBool    ? c.OneOf({Op::kAnd, Op::kOr, Op::kXor})
                : old.base() == Base::kFloat ? c.OneOf({Op::kAdd, Op::kSubtract})
                                             : c.OneOf({Op::kAdd, Op::kBitXor});
  *value = Apply(c, op, {std::move(old), std::move(other)}).expr;
  return true;
}

bool AddModifier(Context& c, const Sites& sites) {
  Expr* value = DrawValue(c, sites, [](const Expr& expr) {
    return expr.op != Op::kLiteral && (expr.type.base == Base::kFloat || expr.type == kBool);
  });
  if (value == nullptr) return false;
  Value old = {*value, {}};
  if (old.base() == Base::kFloat && c.Percent(50)) {
    *value = Call(c, Builtin::kAbs, {std::move(old)}).expr;
  } else {
    *value = Apply(c, value->type == kBool ? Op::kNot : Op::kNegate, {std::move(old)}).expr;
  }
  return true;
}

// Operators and functions in one row take the same operands.
template <typename T>
using Family = std::initializer_list<T>;
constexpr Family<Op> kOpFamilies[] = {
    {Op::kAdd, Op::kSubtract, Op::kMultiply},
    {Op::kBitAnd, Op::kBitOr, Op::kBitXor, Op::kAdd},
    {Op::kShiftLeft, Op::kShiftRight},
    {Op::kLess, Op::kGreater, Op::kLessEqual, Op::kGreaterEqual, Op::kNotEqual},
    {Op::kEqual, Op::kNotEqual},
    {Op::kAnd, Op::kOr, Op::kXor},
};
constexpr Family<Builtin> kBuiltinFamilies[] = {
    {Builtin::kMin, Builtin::kMax},
    {Builtin::kFloor, Builtin::kCeil, Builtin::kTrunc, Builtin::kRoundEven},
    {Builtin::kDfdx, Builtin::kDfdy, Builtin::kDfdxCoarse, Builtin::kDfdyCoarse, Builtin::kFwidth},
    {Builtin::kDfdxFine, Builtin::kDfdyFine, Builtin::kFwidthFine},
    {Builtin::kAny, Builtin::kAll},
    {Builtin::kSin, Builtin::kCos},
    {Builtin::kBitCount, Builtin::kFindLsb, Builtin::kFindMsb},
};

// The first row that has it: later rows may list it only as something to turn into.
template <typename T>
const Family<T>* FamilyOf(std::span<const Family<T>> families, T member) {
  for (const Family<T>& family : families) {
    if (std::ranges::count(family, member) > 0) return &family;
  }
  return nullptr;
}

bool SwapOperator(Context& c, const Sites& sites) {
  Expr* value = DrawValue(c, sites, [](const Expr& expr) {
    if (expr.op == Op::kBuiltin)
      return FamilyOf<Builtin>(kBuiltinFamilies, expr.builtin()) != nullptr;
    return FamilyOf<Op>(kOpFamilies, expr.op) != nullptr && expr.op != Op::kNotEqual &&
           expr.operands[0].type.IsVector() && expr.operands[1].type.IsVector();
  });
  if (value == nullptr) return false;
  const auto other = [&](const auto& family, auto member) {
    const size_t at = std::ranges::find(family, member) - family.begin();
    return family.begin()[(at + c.Between(1, family.size() - 1)) % family.size()];
  };
  if (value->op == Op::kBuiltin) {
    value->value = static_cast<uint32_t>(
        other(*FamilyOf<Builtin>(kBuiltinFamilies, value->builtin()), value->builtin()));
  } else {
    value->op = other(*FamilyOf<Op>(kOpFamilies, value->op), value->op);
  }
  return true;
}

// Declares the locals of `body` in `before` instead, so that what follows can still name them.
void HoistDeclarations(Context& c, Block& body, Block& before) {
  for (Stmt& stmt : body) {
    if (stmt.kind != StmtKind::kDeclare || !stmt.expr) continue;
    const Variable& variable = c.program.variables[stmt.variable];
    if (!variable.type.IsVector() || variable.qualifiers.Has("const")) continue;
    before.push_back(Declaration(stmt.variable, LiteralValue(c, variable.type).expr));
    stmt = Assign(NameOf(c.program, stmt.variable), *std::move(stmt.expr));
  }
}

bool Wrap(Context& c, const Sites& sites) {
  const auto suits = [&](const Place& place) {
    return IsMovable(c.program, place) && !place.IsInSwitch();
  };
  const std::optional<size_t> chosen = sites.may_grow ? DrawPlace(c, sites, suits) : std::nullopt;
  if (!chosen) return false;
  const Place& place = sites.places[*chosen];
  Block body = Cut(place, c.Between(1, 3));
  Block wrapped;
  HoistDeclarations(c, body, wrapped);
  const Spread spread = c.OneOf({Spread::kUniform, Spread::kQuad, Spread::kLane, Spread::kLane});
  if (c.Percent(35)) {
    AppendLoopAround(c, wrapped, std::move(body), spread);
  } else {
    wrapped.push_back(Statement(StmtKind::kIf, Condition(c, spread).expr, std::move(body)));
  }
  Insert(place, std::move(wrapped));
  return true;
}

bool AddElse(Context& c, const Sites& sites) {
  const auto suits = [](const Place& place) {
    return !place.AtEnd() && place.stmt().kind == StmtKind::kIf;
  };
  const std::optional<size_t> chosen = sites.may_grow ? DrawPlace(c, sites, suits) : std::nullopt;
  if (!chosen) return false;
  Stmt& branch = sites.places[*chosen].stmt();
  if (branch.other.empty()) {
    const FrameScope frame(c, {.spread = sites.situations[*chosen + 1].frames.back().spread});
    branch.other = GenerateScope(c, c.Between(1, 4));
  } else {
    std::swap(branch.body, branch.other);
  }
  return true;
}

// A place near `from` in the same function, which may be in another block.
Place Nearby(Context& c, FunctionId function, size_t from) {
  const std::vector<Place> places = ListPlaces(c.program);
  for (int draw = 0; draw < kDraws; ++draw) {
    const size_t to = from + c.Between(-5, 7);
    if (to != from && to < places.size() && places[to].function == function &&
        IsOpenGap(places[to]))
      return places[to];
  }
  Block& body = c.program.functions[function].body;
  return {&body, body.size(), nullptr, function};
}

bool MoveOrCopy(Context& c, const Sites& sites) {
  const bool copies = sites.may_grow && c.Percent(35);
  const std::optional<size_t> chosen = DrawPlace(c, sites, [&](const Place& place) {
    return copies ? IsDispensable(c.program, place) && !place.stmt().IsLoop()
                  : IsMovable(c.program, place);
  });
  if (!chosen) return false;
  const Place& place = sites.places[*chosen];
  Block moved = copies ? Block{place.stmt()} : Cut(place, 1);
  InsertScoped(Nearby(c, place.function, *chosen), std::move(moved));
  return true;
}

bool Delete(Context& c, const Sites& sites) {
  const auto suits = [&](const Place& place) { return IsDispensable(c.program, place); };
  const std::optional<size_t> chosen = DrawPlace(c, sites, suits);
  if (chosen) Cut(sites.places[*chosen], 1);
  return chosen.has_value();
}

bool Flatten(Context& c, const Sites& sites) {
  const std::optional<size_t> chosen = DrawPlace(c, sites, [](const Place& place) {
    return !place.AtEnd() && !place.IsInSwitch() && place.stmt().kind != StmtKind::kSwitch &&
           !place.stmt().body.empty() && place.stmt().body.back().kind < StmtKind::kBreak;
  });
  if (chosen) Unwrap(sites.places[*chosen]);
  return chosen.has_value();
}

constexpr Mutation kMutations[] = {
    {32, Topic::kBasics, InsertStatements},
    {16, Topic::kBasics, ReplaceValue},
    {8, Topic::kBasics, ExtendValue},
    {4, Topic::kBasics, AddModifier},
    {6, Topic::kBasics, SwapOperator},
    {12, Topic::kBasics, Wrap},
    {3, Topic::kBasics, AddElse},
    {10, Topic::kBasics, MoveOrCopy},
    {7, Topic::kBasics, Delete},
    {2, Topic::kBasics, Flatten},
};

}  // namespace

Place EnterGap(Context& c, const Sites& sites) {
  if (const std::optional<size_t> chosen = DrawPlace(c, sites, IsOpenGap))
    return sites.places[*chosen];
  c.at = sites.situations.back();
  return sites.places.back();
}

void InsertScoped(const Place& place, Block statements) {
  if (!place.IsInSwitch()) return Insert(place, std::move(statements));
  Insert(place, {Statement(StmtKind::kBlock, std::nullopt, std::move(statements))});
}

Value SimilarValue(Context& c, Type type, const Facts& old) {
  const Spread spread = c.Percent(25) ? Spread::kLane : std::max(old.spread, Spread::kUniform);
  const Need need = {spread, !old.live_only, c.Between(0, 2)};
  if (!type.IsVector()) return Expression(c, type, need);
  if (!old.IsExact() && type.base == Base::kFloat && old.IsDefined() && c.Percent(50))
    return Inexact(c, type, need);
  Value value = Expression(c, type, need);
  if (type.base == Base::kFloat) {
    const double magnitude = std::exp2(std::floor(std::log2(std::max(old.Magnitude(), 1.0))));
    return Fit(c, std::move(value), {magnitude, old.IsExact() ? std::max(old.grid, 3) : 9});
  }
  if (type.base == Base::kBool || !old.Within(0, 1 << 16)) return value;
  return FitBelow(c, std::move(value), std::max(static_cast<uint32_t>(old.high) + 1, 2U));
}

bool MutateOnce(Context& c, const Sites& sites) { return ApplyOne(c, kMutations, sites); }

}  // namespace wavediff::fuzz
