#include "fuzz/mutator/loops.h"

#include <algorithm>

namespace wavediff::fuzz {
namespace {

constexpr int kMaxStep = 1 << 16;

// A loop whose counter and step are those of `i++`, `--i`, `i += 2` and the like.
std::optional<CountedLoop> SteppedBy(const Expr& expr) {
  if (!IsIncrement(expr.op) && expr.op != Op::kUpdate) return std::nullopt;
  const Expr& counter = expr.operands[0];
  if (counter.op != Op::kVariable || !counter.type.IsInteger()) return std::nullopt;
  if (expr.op != Op::kUpdate) {
    const bool rises = expr.op == Op::kPostIncrement || expr.op == Op::kPreIncrement;
    return CountedLoop{.counter = counter.value, .step = rises ? 1 : -1};
  }
  const auto op = static_cast<Op>(expr.value);
  if ((op != Op::kAdd && op != Op::kSubtract) || expr.operands[1].op != Op::kLiteral) {
    return std::nullopt;
  }
  const double stride = NumberOf(expr.operands[1]);
  if (stride < 1 || stride > kMaxStep) return std::nullopt;
  return CountedLoop{.counter = counter.value,
                     .step = static_cast<int>(op == Op::kAdd ? stride : -stride)};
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

bool MayLeave(const Stmt& stmt) {
  const auto leaves = [](const Stmt& inner) {
    return inner.kind == StmtKind::kBreak || inner.kind == StmtKind::kContinue;
  };
  return leaves(stmt) || (!stmt.IsLoop() && (std::ranges::any_of(stmt.body, MayLeave) ||
                                             std::ranges::any_of(stmt.other, MayLeave)));
}

// The value that `body` is sure to assign to `flag`, itself or in a loop that runs at least once.
// A break from the flag's own loop does no harm; one from an inner loop does.
const Expr* SureValue(const Block& body, VariableId flag, bool is_inner) {
  for (const Stmt& stmt : body) {
    if (stmt.kind == StmtKind::kExpression && stmt.expr->op == Op::kAssign &&
        stmt.expr->operands[0].Names(flag)) {
      return &stmt.expr->operands[1];
    }
    if (stmt.kind == StmtKind::kDoWhile || (stmt.kind == StmtKind::kFor && !stmt.expr)) {
      if (const Expr* value = SureValue(stmt.body, flag, true)) return value;
    }
    if (is_inner && MayLeave(stmt)) break;
  }
  return nullptr;
}

// The comparison that holds where `op` does not.
Op Opposite(Op op) {
  switch (op) {
    case Op::kLess: return Op::kGreaterEqual;
    case Op::kGreaterEqual: return Op::kLess;
    case Op::kGreater: return Op::kLessEqual;
    case Op::kLessEqual: return Op::kGreater;
    default: return Op::kNotEqual;
  }
}

bool EndsInJump(const Stmt& stmt) {
  return stmt.kind == StmtKind::kBlock ? !stmt.body.empty() && EndsInJump(stmt.body.back())
                                       : stmt.IsJump();
}

}  // namespace

std::optional<CountedLoop> AsCountedLoop(const Stmt& loop) {
  std::optional<CountedLoop> counted;
  if (loop.step) {
    counted = SteppedBy(*loop.step);
  } else if (!loop.body.empty() && loop.body[0].kind == StmtKind::kExpression) {
    counted = SteppedBy(*loop.body[0].expr);
  }
  const Expr* condition = loop.expr ? &*loop.expr : FinalExit(loop);
  if (!counted || condition == nullptr) return std::nullopt;
  bool is_exit = !loop.expr;
  const Expr& tested = condition->op == Op::kNot ? condition->operands[0] : *condition;
  if (tested.op == Op::kVariable) {
    is_exit ^= condition->op == Op::kNot;
    counted->flag = tested.value;
    condition = Continues(loop.body) ? nullptr : SureValue(loop.body, tested.value, false);
    if (condition == nullptr) return std::nullopt;
  }
  const Expr& test = FirstTerm(condition, is_exit ? Op::kOr : Op::kAnd);
  const Op goes_on = is_exit ? Opposite(test.op) : test.op;
  counted->includes_limit = goes_on == (counted->step > 0 ? Op::kLessEqual : Op::kGreaterEqual);
  const bool bounds =
      counted->includes_limit || goes_on == (counted->step > 0 ? Op::kLess : Op::kGreater);
  if (!bounds || !test.operands[0].Names(counted->counter)) return std::nullopt;
  counted->limit = &test.operands[1];
  counted->steps_before_test =
      loop.kind == StmtKind::kDoWhile || counted->flag || (!loop.expr && !loop.step);
  return counted;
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
