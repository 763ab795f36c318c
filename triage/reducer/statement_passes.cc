#include <algorithm>
#include <bit>
#include <utility>

#include "glsl/usage.h"
#include "glsl/walk.h"
#include "triage/reducer/passes.h"

namespace wavediff::triage {
namespace {

// Removes the statements that only assign to a local of `is_gone`.
void RemoveAssignments(const Program& program, Block& block, const std::vector<bool>& is_gone) {
  std::erase_if(block, [&](const Stmt& stmt) {
    if (stmt.kind != StmtKind::kExpression || stmt.expr->op == Op::kCall ||
        stmt.expr->operands.empty())
      return false;
    const Expr& root = RootOf(stmt.expr->operands[0]);
    return WritesOperand(program, *stmt.expr, 0) && root.op == Op::kVariable && is_gone[root.value];
  });
  for (Stmt& stmt : block) {
    RemoveAssignments(program, stmt.body, is_gone);
    RemoveAssignments(program, stmt.other, is_gone);
  }
}

bool RemoveRun(Program& program, const Place& place, size_t count) {
  Block removed = Cut(place, count);
  Block& body = program.functions[place.function].body;
  std::erase_if(removed, [](const Stmt& stmt) { return stmt.kind != StmtKind::kDeclare; });
  if (removed.empty()) return true;
  std::vector<bool> is_gone(program.variables.size());
  for (const Stmt& stmt : removed)
    is_gone[stmt.variable] = CanFill(program, program.variables[stmt.variable].type);
  RemoveAssignments(program, body, is_gone);
  ForEachExpr(body, [&](Expr& expr) {
    if (expr.op == Op::kVariable && is_gone[expr.value]) expr = Filled(program, expr.type, 1);
  });
  return true;
}

// Removes the locals that nothing names, and so on until there is none.
bool RemoveDeadLocals(Program& program) {
  std::vector<int> uses = CountUses(program);
  const std::vector<Place> places = ListPlaces(program);
  bool has_removed = false;
  for (auto place = places.rbegin(); place != places.rend(); ++place) {
    if (place->index >= place->block->size()) continue;
    const Stmt& stmt = place->stmt();
    if (stmt.kind != StmtKind::kDeclare || uses[stmt.variable] > 0) continue;
    if (stmt.expr && HasEffects(program, *stmt.expr)) continue;
    ForEachExpr(stmt, [&](const Expr& expr) {
      if (expr.op == Op::kVariable) --uses[expr.value];
    });
    Cut(*place, 1);
    has_removed = true;
  }
  return has_removed;
}

// Removes the breaks and continues that belong to the loop or switch around `block`.
void RemoveOwnJumps(Block& block, bool of_switch) {
  std::erase_if(block, [&](const Stmt& stmt) {
    return stmt.kind == StmtKind::kBreak ||
           stmt.kind == (of_switch ? StmtKind::kCase : StmtKind::kContinue);
  });
  for (Stmt& stmt : block) {
    if (stmt.IsLoop() || stmt.kind == StmtKind::kSwitch) continue;
    RemoveOwnJumps(stmt.body, of_switch);
    RemoveOwnJumps(stmt.other, of_switch);
  }
}

bool KeepBody(Program& /*program*/, const Place& place) {
  Stmt& stmt = place.stmt();
  if (stmt.IsLoop() || stmt.kind == StmtKind::kSwitch) RemoveOwnJumps(stmt.body, !stmt.IsLoop());
  Unwrap(place);
  return true;
}

bool KeepElse(Program& /*program*/, const Place& place) {
  if (place.stmt().kind != StmtKind::kIf || place.stmt().other.empty()) return false;
  Unwrap(place, /*keep_else=*/true);
  return true;
}

// One trip of a loop, for the lanes that would make it.
bool LoopToBranch(Program& /*program*/, const Place& place) {
  Stmt& stmt = place.stmt();
  if (!stmt.IsLoop() || !stmt.expr) return false;
  RemoveOwnJumps(stmt.body, /*of_switch=*/false);
  stmt.kind = StmtKind::kIf;
  stmt.step.reset();
  Insert(place, std::exchange(stmt.other, {}));
  return true;
}

// All of a switch's statements, for the lanes that match its first label.
bool SwitchToBranch(Program& /*program*/, const Place& place) {
  Stmt& stmt = place.stmt();
  if (stmt.kind != StmtKind::kSwitch || stmt.body.empty()) return false;
  const std::optional<Expr> label = stmt.body[0].expr;
  const Op op = label ? Op::kEqual : Op::kNotEqual;
  stmt.expr = Expr{op, kBool, 0, {*stmt.expr, label.value_or(Number(stmt.expr->type.base, 0))}};
  stmt.kind = StmtKind::kIf;
  RemoveOwnJumps(stmt.body, /*of_switch=*/true);
  return true;
}

bool InvertBranch(Program& /*program*/, const Place& place) {
  Stmt& stmt = place.stmt();
  if (stmt.kind != StmtKind::kIf || stmt.other.empty()) return false;
  stmt.body = std::exchange(stmt.other, {});
  stmt.expr = Expr{Op::kNot, kBool, 0, {*stmt.expr}};
  return true;
}

bool MergeBranches(Program& /*program*/, const Place& place) {
  Stmt& outer = place.stmt();
  if (outer.kind != StmtKind::kIf || !outer.other.empty() || outer.body.size() != 1) return false;
  Stmt inner = std::move(outer.body[0]);
  if (inner.kind != StmtKind::kIf || !inner.other.empty()) return false;
  outer.expr = Expr{Op::kAnd, kBool, 0, {*outer.expr, *inner.expr}};
  outer.body = std::move(inner.body);
  return true;
}

// `int i = 0; while (c) { i++; ... }` and its kin as one for loop.
bool GatherLoop(Program& /*program*/, const Place& place) {
  Stmt& loop = place.stmt();
  if (!loop.IsLoop() || !loop.other.empty()) return false;
  loop.kind = StmtKind::kFor;
  if (!loop.step && !loop.body.empty() && loop.body[0].kind == StmtKind::kExpression) {
    loop.step = std::move(Cut({&loop.body}, 1)[0].expr);
  }
  if (place.index == 0) return true;
  const Place before = {place.block, place.index - 1};
  if (before.stmt().kind == StmtKind::kDeclare) {
    loop.other = {before.stmt()};
    Cut(before, 1);
  }
  return true;
}

bool InlineLocal(Program& program, const Place& place) {
  const Stmt stmt = Cut(place, 1)[0];
  Expr value = *stmt.expr;
  const Type type = program.variables[stmt.variable].type;
  if (value.type != type) value = {Op::kConstruct, type, 0, {*stmt.expr}};
  Substitute(program.functions[place.function].body, stmt.variable, value);
  return true;
}

// `T x = a; x = b;` as `T x = b;`, with a for any x in b.
bool MergeAssignment(Program& /*program*/, const Place& place) {
  if (place.index + 1 >= place.block->size()) return false;
  const Place next = {place.block, place.index + 1};
  const VariableId id = place.stmt().variable;
  const std::optional<Expr>& assignment = next.stmt().expr;
  if (next.stmt().kind != StmtKind::kExpression || assignment->op != Op::kAssign ||
      !assignment->operands[0].Names(id))
    return false;
  Block merged = {Declaration(id, assignment->operands[1])};
  if (place.stmt().expr) Substitute(merged, id, *place.stmt().expr);
  Cut(place, 2);
  Insert(place, std::move(merged));
  return true;
}

// A call whose result nothing uses.
bool DropResult(Program& program, const Place& place) {
  place.stmt().kind = StmtKind::kExpression;
  return HasEffects(program, *place.stmt().expr);
}

bool UpdateToAssignment(Program& /*program*/, const Place& place) {
  Expr& update = *place.stmt().expr;
  update.op = Op::kAssign;
  return update.operands[0].type == update.operands[1].type;
}

bool InlineAt(Search& search, size_t i) {
  const Stmt& stmt = search.places()[i].stmt();
  if (stmt.kind == StmtKind::kExpression)
    return stmt.expr->op == Op::kUpdate && search.TryAt(i, UpdateToAssignment);
  if (stmt.kind != StmtKind::kDeclare) return false;
  if (!stmt.expr || CountWrites(search.best())[stmt.variable] > 0)
    return search.TryAt(i, MergeAssignment);
  // With more uses than this, the copies are longer than the declaration.
  constexpr int kMaxUses = 8;
  const int uses = CountUses(search.best())[stmt.variable];
  return uses <= kMaxUses && search.TryAt(i, uses == 0 ? DropResult : InlineLocal);
}

void InlineGlobals(Search& search) {
  for (size_t i = search.best().globals.size(); i-- > 0;) {
    if (i >= search.best().globals.size() || !search.best().globals[i].expr) continue;
    search.Try([&](Program& program) {
      const Stmt global = program.globals[i];
      if (CountWrites(program)[global.variable] > 0) return false;
      for (Function& function : program.functions)
        Substitute(function.body, global.variable, *global.expr);
      return true;
    });
  }
}

}  // namespace

void RemoveStatements(Search& search) {
  search.Try(RemoveDeadLocals);
  size_t longest = 1;
  for (const Place& place : search.places()) longest = std::max(longest, place.block->size());
  for (size_t count = std::bit_floor(longest); count > 0; count /= 2) {
    // Backwards, so that uses go before what they use.
    for (size_t i = search.places().size(); i-- > 0 && !search.is_over();) {
      if (i >= search.places().size()) continue;
      const Place& place = search.places()[i];
      // Runs are counted from the end of their block. The first may be shorter.
      const size_t rest = place.block->size() - place.index;
      const size_t length = rest % count == 0 ? count : rest % count;
      if (place.AtEnd() || (length < count && (place.index > 0 || 2 * length <= count))) continue;
      const auto remove = [&](Program& program, const Place& at) {
        return RemoveRun(program, at, length);
      };
      if (search.TryAt(i, remove)) search.Try(RemoveDeadLocals);
    }
  }
}

void FlattenControlFlow(Search& search) {
  for (size_t i = 0; i < search.places().size() && !search.is_over(); ++i) {
    for (const auto edit : {KeepBody, KeepElse, LoopToBranch, SwitchToBranch, InvertBranch,
                            MergeBranches, GatherLoop}) {
      if (i >= search.places().size() || search.places()[i].AtEnd()) break;
      const Stmt& stmt = search.places()[i].stmt();
      if (!stmt.body.empty() || !stmt.other.empty() || stmt.IsLoop()) search.TryAt(i, edit);
    }
  }
}

void InlineVariables(Search& search) {
  for (size_t i = search.places().size(); i-- > 0 && !search.is_over();) {
    if (i < search.places().size() && !search.places()[i].AtEnd()) InlineAt(search, i);
  }
  InlineGlobals(search);
}

}  // namespace wavediff::triage
