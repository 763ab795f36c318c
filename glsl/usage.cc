#include "glsl/usage.h"

#include <algorithm>
#include <utility>

#include "glsl/walk.h"

namespace wavediff::glsl {
namespace {

void ForEachBlock(const Program& program, const auto& visit) {
  visit(program.globals);
  for (const FunctionId id : ReachableFunctions(program)) visit(program.functions[id].body);
}

// What the statements of a block may do.
struct Scope {
  std::vector<bool>& visible;  // By variable.
  bool has_result = false;
  bool may_break = false;
  bool may_continue = false;
};

bool Fits(const Program& program, const std::optional<Expr>& expr, const Scope& scope) {
  if (!expr) return true;
  return !AnyExpr(*expr, [&](const Expr& part) {
    for (size_t i = 0; i < part.operands.size(); ++i) {
      if (WritesOperand(program, part, i) && RootOf(part.operands[i]).op != Op::kVariable)
        return true;
    }
    return part.op == Op::kVariable && !scope.visible[part.value];
  });
}

// A copied declaration gets a new name when it is printed, so its end hides the original too.
void Show(const Block& block, const Scope& scope, bool is_visible) {
  for (const Stmt& stmt : block) {
    if (stmt.kind == StmtKind::kDeclare) scope.visible[stmt.variable] = is_visible;
  }
}

bool Fits(const Program& program, const Block& block, const Scope& scope, bool is_switch = false) {
  if (is_switch && !block.empty() && block[0].kind != StmtKind::kCase) return false;
  const bool all_fit = std::ranges::all_of(block, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::kCase) return is_switch;
    if (stmt.kind == StmtKind::kBreak) return scope.may_break;
    if (stmt.kind == StmtKind::kContinue) return scope.may_continue;
    if (stmt.kind == StmtKind::kReturn && stmt.expr.has_value() != scope.has_result) return false;
    if (!Fits(program, stmt.other, scope)) return false;
    Scope inner = scope;
    inner.may_break |= stmt.IsLoop() || stmt.kind == StmtKind::kSwitch;
    inner.may_continue |= stmt.IsLoop();
    Show(stmt.other, scope, stmt.IsLoop());
    const bool fits = Fits(program, stmt.expr, scope) &&
                      Fits(program, stmt.body, inner, stmt.kind == StmtKind::kSwitch) &&
                      Fits(program, stmt.step, scope);
    Show(stmt.other, scope, false);
    if (stmt.kind == StmtKind::kDeclare) scope.visible[stmt.variable] = true;
    return fits;
  });
  Show(block, scope, false);
  return all_fit;
}

}  // namespace

std::vector<FunctionId> ReachableFunctions(const Program& program) {
  std::vector<FunctionId> order;
  std::vector<bool> seen(program.functions.size());
  // A function is on the stack first to be opened, and then, below its callees, to be listed.
  std::vector<std::pair<FunctionId, bool>> stack = {{program.main, false}};
  const auto push_callee = [&](const Expr& expr) {
    if (expr.op == Op::kCall) stack.emplace_back(expr.value, false);
  };
  ForEachExpr(program.globals, push_callee);
  while (!stack.empty()) {
    const auto [id, is_open] = stack.back();
    stack.pop_back();
    if (is_open) {
      order.push_back(id);
    } else if (!seen[id]) {
      seen[id] = true;
      stack.emplace_back(id, true);
      if (program.functions.size() > 1) ForEachExpr(program.functions[id].body, push_callee);
    }
  }
  return order;
}

std::vector<int> CountUses(const Program& program) {
  std::vector<int> uses(program.variables.size());
  ForEachBlock(program, [&](const Block& block) {
    ForEachExpr(block, [&](const Expr& expr) {
      if (expr.op == Op::kVariable) ++uses[expr.value];
    });
  });
  return uses;
}

std::vector<bool> UsedStructs(const Program& program) {
  std::vector<bool> used(program.structs.size());
  const auto use = [&](Type type) {
    if (type.base == Base::kStruct) used[type.id] = true;
  };
  const auto use_block = [&](const Block& block) {
    ForEachExpr(block, [&](const Expr& expr) { use(expr.type); });
    ForEachStmt(block, [&](const Stmt& stmt) {
      if (stmt.kind == StmtKind::kDeclare) use(program.variables[stmt.variable].type);
    });
  };
  use_block(program.globals);
  for (const FunctionId id : ReachableFunctions(program)) {
    const Function& function = program.functions[id];
    use(function.result);
    for (const VariableId parameter : function.parameters) use(program.variables[parameter].type);
    use_block(function.body);
  }
  // A struct is defined after those of its members.
  for (size_t id = used.size(); id-- > 0;) {
    if (!used[id]) continue;
    for (const Variable& member : program.structs[id].members) use(member.type);
  }
  return used;
}

bool DropUnusedGlobals(Program& program) {
  std::vector<int> uses = CountUses(program);
  // An initialiser names only earlier globals.
  for (size_t i = program.globals.size(); i-- > 0;) {
    if (uses[program.globals[i].variable] > 0) continue;
    ForEachExpr(program.globals[i], [&](const Expr& expr) {
      if (expr.op == Op::kVariable) --uses[expr.value];
    });
  }
  return std::erase_if(program.globals, [&](const Stmt& g) { return uses[g.variable] == 0; }) > 0;
}

bool IsWellFormed(const Program& program) {
  std::vector<bool> outer(program.variables.size());
  for (VariableId id = 0; id < outer.size(); ++id)
    outer[id] = program.variables[id].storage > Storage::kPrivate;
  if (!Fits(program, program.globals, {outer})) return false;
  Show(program.globals, {outer}, true);
  return std::ranges::all_of(ReachableFunctions(program), [&](FunctionId id) {
    const Function& function = program.functions[id];
    std::vector<bool> visible = outer;
    for (const VariableId parameter : function.parameters) visible[parameter] = true;
    const Scope scope = {visible, function.result.base != Base::kVoid};
    const auto returns = [](const Stmt& stmt) { return stmt.kind == StmtKind::kReturn; };
    return (!scope.has_result || AnyStmt(function.body, returns)) &&
           Fits(program, function.body, scope);
  });
}

int CountStatements(const Program& program) {
  int count = 0;
  for (const FunctionId id : ReachableFunctions(program)) {
    ForEachStmt(program.functions[id].body, [&](const Stmt& stmt) {
      count += stmt.kind != StmtKind::kBlock && stmt.kind != StmtKind::kCase;
      if (stmt.kind == StmtKind::kFor) count -= static_cast<int>(stmt.other.size());
    });
  }
  return count;
}

}  // namespace wavediff::glsl
