// Functions. Each is generated at its first call, for the control flow and the arguments there,
// and is called again only where those are no worse.
#include "fuzz/generator/statements.h"
#include "glsl/walk.h"

namespace wavediff::fuzz {
namespace {

Type DrawPassedType(Context& c) {
  return c.mix.Has(Topic::kAggregates) && c.Percent(15) ? DrawAggregateType(c) : DrawVectorType(c);
}

bool IsResult(const Qualifiers& parameter) {
  return parameter.Has("out") || parameter.Has("inout");
}

VariableId DrawParameter(Context& c) {
  Variable parameter = {c.FreshName("p"), DrawPassedType(c)};
  if (parameter.type.IsVector() && c.Percent(35))
    parameter.qualifiers.words = c.OneOf({"out", "inout"});
  Facts facts = AnyAssigned(parameter.type.base);
  const bool is_uniform = parameter.qualifiers.words.empty() && c.Percent(c.mix.uniform_percent);
  facts.spread = is_uniform ? Spread::kUniform : Spread::kLane;
  // glslang passes such a one by value, and any other through a pointer.
  if (parameter.qualifiers.words.empty() && c.Percent(20)) parameter.qualifiers.words = "const";
  return c.AddVariable(std::move(parameter), facts);
}

Block GenerateFunctionBody(Context& c, const Function& function, int size) {
  Block body;
  const size_t globals = c.at.locals.size();
  std::vector<VariableId> results;
  for (const VariableId id : function.parameters) {
    const Qualifiers& qualifiers = c.program.variables[id].qualifiers;
    if (!qualifiers.Has("out")) Enter(c, id, !qualifiers.Has("const") && c.Percent(60));
  }
  for (const VariableId id : function.parameters) {
    const Qualifiers qualifiers = c.program.variables[id].qualifiers;
    if (IsResult(qualifiers)) results.push_back(id);
    if (!qualifiers.Has("out")) continue;
    Value first = Assignable(c, c.program.variables[id].type, {Spread::kLane, true, 1});
    Emit(c, body, Assign(NameOf(c.program, id), std::move(first.expr)));
    Enter(c, id, /*is_mutable=*/true);
  }
  AppendStatements(c, body, size);
  // The caller reads these.
  for (const VariableId id : results) c.unread[id] = 0;
  std::optional<Stmt> last;
  if (function.result.base != Base::kVoid) last = Return(c);
  CloseScope(c, body, globals);
  if (last) Emit(c, body, *std::move(last));
  return body;
}

Callee GenerateFunction(Context& c) {
  Callee callee = {.flow = c.at.Flow(), .has_helpers = c.HasHelpers(), .trips = c.at.Trips()};
  Function function = {c.FreshName("fn"), c.Percent(20) ? Type{} : DrawPassedType(c)};
  for (int count = c.Between(1, 3); count > 0; --count)
    function.parameters.push_back(DrawParameter(c));

  const int budget = c.budget;
  std::vector<Local> callers_locals = c.at.locals;
  std::erase_if(c.at.locals, [&](const Local& local) {
    return c.program.variables[local.id].storage == Storage::kLocal;
  });
  const Type callers_result = std::exchange(c.at.result, function.result);
  const Facts callers_returned = std::exchange(c.returned, AnyAssigned(function.result.base));
  {
    const FrameScope frame(c, {.kind = Frame::Kind::kFunction});
    function.body = GenerateFunctionBody(c, function, c.Between(2, std::min(c.budget, 10)));
    // Lanes that return in different places return different values.
    c.returned.spread = std::max({c.returned.spread, c.at.frames.back().spread, Spread::kUniform});
  }
  callee.result = std::exchange(c.returned, callers_returned);
  c.at.result = callers_result;
  c.at.locals = std::move(callers_locals);

  callee.statements = budget - c.budget;
  callee.id = static_cast<FunctionId>(c.program.functions.size());
  c.program.functions.push_back(std::move(function));
  return callee;
}

bool MayCallAgain(const Context& c, const Callee& callee) {
  return c.at.Flow() <= callee.flow && c.HasHelpers() == callee.has_helpers && !c.at.IsTangled() &&
         c.at.Trips() <= 2 * callee.trips && callee.statements <= 2 * c.budget;
}

void AppendCall(Context& c, Block& out, const Callee& callee) {
  const Type result = c.program.functions[callee.id].result;
  const std::vector<VariableId> parameters = c.program.functions[callee.id].parameters;
  Expr call = {Op::kCall, result, callee.id, {}};
  std::vector<VariableId> written;
  for (const VariableId parameter : parameters) {
    const Type type = c.program.variables[parameter].type;
    Need need = DrawNeed(c, c.facts[parameter].spread);
    need.in_helpers = true;
    Value argument = Assignable(c, type, need);
    if (IsResult(c.program.variables[parameter].qualifiers)) {
      // A new local for each, so that no two are the same.
      written.push_back(c.AddVariable({c.FreshName("t"), type}, c.facts[parameter]));
      const bool is_read = c.program.variables[parameter].qualifiers.Has("inout");
      Emit(c, out,
           Declaration(written.back(), is_read ? std::optional(argument.expr) : std::nullopt));
      argument = Read(c, written.back());
    }
    call.operands.push_back(std::move(argument.expr));
  }
  if (result.base == Base::kVoid) {
    Emit(c, out, Statement(StmtKind::kExpression, std::move(call)));
  } else {
    DeclareFixed(c, out, {std::move(call), callee.result});
  }
  for (const VariableId id : written) Enter(c, id, /*is_mutable=*/true);
}

}  // namespace

Stmt Return(Context& c) {
  if (c.at.result.base == Base::kVoid) return Statement(StmtKind::kReturn);
  Value value = Assignable(c, c.at.result, DrawNeed(c));
  c.returned = DependingOn(c.returned, value.facts);
  NoteReads(c, value.expr);
  return Statement(StmtKind::kReturn, std::move(value.expr));
}

bool CallFunction(Context& c, Block& out) {
  if (c.at.phase != Phase::kOwn) return false;
  for (const Callee callee : c.callees) {
    if (!MayCallAgain(c, callee) || c.Percent(40)) continue;
    c.budget -= callee.statements / 3;
    AppendCall(c, out, callee);
    return true;
  }
  if (c.budget < 5) return false;
  const Spread survivors = c.at.frames[0].spread;
  const Callee callee = GenerateFunction(c);
  // After a discard the caller's flow is not what it was, and only this call has recorded that.
  const bool discards = AnyStmt(c.program.functions[callee.id].body,
                                [](const Stmt& stmt) { return stmt.kind == StmtKind::kDiscard; });
  if (!discards && c.at.frames[0].spread == survivors) c.callees.push_back(callee);
  // The arguments are computed before any lane is discarded.
  const Spread after = std::exchange(c.at.frames[0].spread, survivors);
  AppendCall(c, out, callee);
  c.at.frames[0].spread = after;
  return true;
}

}  // namespace wavediff::fuzz
