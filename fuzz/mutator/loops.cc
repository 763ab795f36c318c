#include "fuzz/mutator/loops.h"

#include <algorithm>

namespace wavediff::fuzz {
namespace {

std::optional<VariableId> Incremented(const Expr& expr) {
  if (expr.op != Op::kPostIncrement && expr.op != Op::kPreIncrement) return std::nullopt;
  const Expr& counter = expr.operands[0];
  if (counter.op != Op::kVariable || !counter.type.IsInteger()) return std::nullopt;
  return counter.value;
}

const Expr& FirstTerm(const Expr* expr, Op joint) {
  while (expr->op == joint) expr = expr->operands.data();
  return *expr;
}

bool Continues(const Block& block) {
  return std::ranges::any_of(block, [](const Stmt& stmt) {
    return stmt.kind == StmtKind::kContinue ||
           (!stmt.IsLoop() && (Continues(stmt.body) || Continues(stmt.other)));
  });
}

// The condition of an `if (...) break;` that every trip ends with.
const Expr* FinalExit(const Stmt& loop) {
  if (loop.body.empty() || Continues(loop.body)) return nullptr;
  const Stmt& last = loop.body.back();
  const bool breaks = !last.body.empty() && last.body.back().kind == StmtKind::kBreak;
  return last.kind == StmtKind::kIf && breaks ? &*last.expr : nullptr;
}

bool EndsInJump(const Stmt& stmt) {
  return stmt.kind == StmtKind::kBlock ? !stmt.body.empty() && EndsInJump(stmt.body.back())
                                       : stmt.IsJump();
}

}  // namespace

std::optional<CountedLoop> AsCountedLoop(const Stmt& loop) {
  std::optional<VariableId> counter;
  if (loop.step) {
    counter = Incremented(*loop.step);
  } else if (!loop.body.empty() && loop.body[0].kind == StmtKind::kExpression) {
    counter = Incremented(*loop.body[0].expr);
  }
  const Expr* condition = loop.expr ? &*loop.expr : FinalExit(loop);
  if (!counter || condition == nullptr) return std::nullopt;
  const Expr& test = FirstTerm(condition, loop.expr ? Op::kAnd : Op::kOr);
  const bool bounds =
      loop.expr ? test.op == Op::kLess || test.op == Op::kLessEqual : test.op == Op::kGreaterEqual;
  if (!bounds || !test.operands[0].Names(*counter)) return std::nullopt;
  return CountedLoop{*counter, &test.operands[1], test.op == Op::kLessEqual};
}

bool FallsThrough(const Stmt& choice) {
  for (size_t i = 1; i < choice.body.size(); ++i) {
    const Stmt& before = choice.body[i - 1];
    if (choice.body[i].kind == StmtKind::kCase && before.kind != StmtKind::kCase &&
        !EndsInJump(before))
      return true;
  }
  return false;
}

}  // namespace wavediff::fuzz
