#include "glsl/loops.h"

#include <algorithm>
#include <cmath>

#include "glsl/edits.h"
#include "glsl/usage.h"
#include "glsl/walk.h"

namespace wavediff::glsl {
namespace {

constexpr int kMaxStep = 1 << 16;
constexpr double kSmall = 256;

// A loop whose counter and step are those of `i++`, `--i`, `i += 2` and the like.
std::optional<CountedLoop> SteppedBy(const Expr& expr) {
  if (!IsIncrement(expr.op) && expr.op != Op::kUpdate) return std::nullopt;
  const Expr& counter = expr.operands[0];
  if (counter.op != Op::kVariable || !(counter.type.IsInteger() || counter.type == kFloat))
    return std::nullopt;
  if (expr.op != Op::kUpdate) {
    const bool rises = expr.op == Op::kPostIncrement || expr.op == Op::kPreIncrement;
    return CountedLoop{.counter = counter.value, .step = rises ? 1 : -1};
  }
  const auto op = static_cast<Op>(expr.value);
  if ((op != Op::kAdd && op != Op::kSubtract) || expr.operands[1].op != Op::kLiteral) {
    return std::nullopt;
  }
  const double stride = NumberOf(expr.operands[1]);
  if (stride < 1 || stride > kMaxStep || stride != std::floor(stride)) return std::nullopt;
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

// `small` is by variable.
bool IsSmall(const Expr& expr, const std::vector<bool>& small) {
  const auto is_small = [&](const Expr& operand) { return IsSmall(operand, small); };
  if (expr.op == Op::kLiteral) return std::abs(NumberOf(expr)) <= kSmall;
  if (expr.op == Op::kVariable) return small[expr.value];
  if (expr.op == Op::kRemainder || expr.Is(Builtin::kClamp)) return is_small(expr.operands.back());
  if (expr.op == Op::kBitAnd || expr.Is(Builtin::kMin))
    return std::ranges::any_of(expr.operands, is_small);
  return expr.op != Op::kCall && std::ranges::all_of(expr.operands, is_small);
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

int CountOpenLoops(const Program& program) {
  const std::vector<int> writes = CountWrites(program);
  std::vector<bool> small(writes.size());  // A counter's one write is its step.
  int count = 0;
  const auto note = [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::kDeclare && stmt.expr && writes[stmt.variable] <= 1)
      small[stmt.variable] = IsSmall(*stmt.expr, small);
  };
  for (const FunctionId id : ReachableFunctions(program)) {
    ForEachStmt(program.functions[id].body, note);
    ForEachStmt(program.functions[id].body, [&](const Stmt& stmt) {
      const std::optional<CountedLoop> loop = stmt.IsLoop() ? AsCountedLoop(stmt) : std::nullopt;
      const bool is_closed = loop && small[loop->counter] && IsSmall(*loop->limit, small) &&
                             (!loop->flag || writes[*loop->flag] == 1);
      count += stmt.IsLoop() && !is_closed;
    });
  }
  return count;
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

}  // namespace wavediff::glsl
