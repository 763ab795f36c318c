#include "glsl/usage.h"

#include <utility>

#include "glsl/walk.h"

namespace wavediff::glsl {
namespace {

void ForEachBlock(const Program& program, const auto& visit) {
  visit(program.globals);
  for (const FunctionId id : ReachableFunctions(program)) visit(program.functions[id].body);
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
