#include <algorithm>
#include <utility>

#include "glsl/usage.h"
#include "glsl/walk.h"
#include "triage/reducer/passes.h"

namespace wavediff::triage {
namespace {

void ForEveryExpr(Program& program, const auto& visit) {
  ForEachExpr(program.globals, visit);
  for (Function& function : program.functions) ForEachExpr(function.body, visit);
}

Expr* FirstCall(Stmt& stmt) {
  Expr* call = nullptr;
  if (!stmt.expr) return call;
  ForEachExpr(*stmt.expr, [&](Expr& expr) {
    if (call == nullptr && expr.op == Op::kCall) call = &expr;
  });
  return call;
}

// Gives each local that `block` declares a new entry, since the function may have other calls.
void RenewLocals(Program& program, Block& block) {
  std::vector<Stmt*> declarations;
  ForEachStmt(block, [&](Stmt& stmt) {
    if (stmt.kind == StmtKind::kDeclare) declarations.push_back(&stmt);
  });
  for (Stmt* declaration : declarations) {
    const VariableId renewed = program.Add(program.variables[declaration->variable]);
    program.variables[renewed].qualifiers = {};
    Substitute(block, std::exchange(declaration->variable, renewed), NameOf(program, renewed));
  }
}

// The body goes before the statement that calls it. It must have no return but at its end.
bool InlineCall(Program& program, const Place& place) {
  Expr& call = *FirstCall(place.stmt());
  const Function& function = program.functions[call.value];
  Block body = function.body;
  for (size_t i = call.operands.size(); i-- > 0;) {
    const VariableId parameter = function.parameters[i];
    if (WritesOperand(program, call, i) || call.operands[i].type.base == Base::kOpaque) {
      Substitute(body, parameter, call.operands[i]);
    } else {
      body.insert(body.begin(), Declaration(parameter, call.operands[i]));
    }
  }
  RenewLocals(program, body);
  std::optional<Expr> result;
  if (!body.empty() && body.back().kind == StmtKind::kReturn) {
    result = std::move(body.back().expr);
    body.pop_back();
  }
  if (AnyStmt(body, [](const Stmt& stmt) { return stmt.kind == StmtKind::kReturn; })) return false;
  if (place.stmt().kind == StmtKind::kExpression && &call == &*place.stmt().expr) {
    Cut(place, 1);
  } else if (result) {
    call = *std::move(result);
  } else {
    return false;
  }
  Insert(place, std::move(body));
  return true;
}

bool RemoveParameter(Program& program, FunctionId id, size_t index) {
  std::vector<VariableId>& parameters = program.functions[id].parameters;
  if (CountUses(program)[parameters[index]] > 0) return false;
  parameters.erase(parameters.begin() + index);
  ForEveryExpr(program, [&](Expr& expr) {
    if (expr.op == Op::kCall && expr.value == id)
      expr.operands.erase(expr.operands.begin() + index);
  });
  return true;
}

bool RemoveMember(Program& program, size_t id, size_t index) {
  const Type type = StructType(id);
  const auto is_field = [&](const Expr& expr) {
    return expr.op == Op::kMember && expr.operands[0].type == type;
  };
  const auto is_removed = [&](const Expr& expr) { return is_field(expr) && expr.value == index; };
  // A function that nothing calls is not printed, but must not keep a stale index.
  const std::vector<FunctionId> reachable = ReachableFunctions(program);
  for (FunctionId function = 0; function < program.functions.size(); ++function) {
    if (std::ranges::count(reachable, function) == 0) program.functions[function].body.clear();
    if (AnyExpr(program.functions[function].body, is_removed)) return false;
  }
  std::vector<Variable>& members = program.structs[id].members;
  if (members.size() == 1 || AnyExpr(program.globals, is_removed)) return false;
  ForEveryExpr(program, [&](Expr& expr) {
    if (is_field(expr) && expr.value > index) --expr.value;
    if (expr.op == Op::kConstruct && expr.type == type && expr.operands.size() == members.size()) {
      expr.operands.erase(expr.operands.begin() + index);
    }
  });
  members.erase(members.begin() + index);
  return true;
}

}  // namespace

void InlineFunctions(Search& search) {
  for (size_t i = 0; i < search.places().size() && !search.is_over(); ++i) {
    const Place& place = search.places()[i];
    if (!place.AtEnd() && FirstCall(place.stmt()) != nullptr) search.TryAt(i, InlineCall);
  }
}

void RemoveParameters(Search& search) {
  for (const FunctionId id : ReachableFunctions(search.best())) {
    for (size_t i = search.best().functions[id].parameters.size(); i-- > 0;) {
      search.Try([&](Program& program) { return RemoveParameter(program, id, i); });
    }
  }
}

void RemoveMembers(Search& search) {
  const std::vector<bool> used = UsedStructs(search.best());
  for (size_t id = 0; id < used.size(); ++id) {
    for (size_t i = used[id] ? search.best().structs[id].members.size() : 0; i-- > 0;) {
      search.Try([&](Program& program) { return RemoveMember(program, id, i); });
    }
  }
}

void RemoveQualifiers(Search& search) {
  for (size_t i = 0; i < search.best().globals.size(); ++i) {
    search.Try([&](Program& program) {
      // The last word is the one that says where the variable lives.
      std::string& words = program.variables[program.globals[i].variable].qualifiers.words;
      return !words.empty() && !words.erase(0, words.rfind(' ') + 1).empty();
    });
  }
  for (size_t i = search.best().directives.size(); i-- > 0;) {
    search.Try([&](Program& program) {
      program.directives.erase(program.directives.begin() + i);
      return true;
    });
  }
}

}  // namespace wavediff::triage
