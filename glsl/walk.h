// Visits every node below one, parents first. The tree may be const or not.
#pragma once

#include <concepts>
#include <type_traits>

#include "glsl/tree.h"

namespace wavediff::glsl {

template <typename T, typename Node>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Node>;

void ForEachStmt(MaybeConst<Block> auto& block, const auto& visit);

void ForEachStmt(MaybeConst<Stmt> auto& stmt, const auto& visit) {
  visit(stmt);
  ForEachStmt(stmt.body, visit);
  ForEachStmt(stmt.other, visit);
}

void ForEachStmt(MaybeConst<Block> auto& block, const auto& visit) {
  for (auto& stmt : block) ForEachStmt(stmt, visit);
}

void ForEachExpr(MaybeConst<Expr> auto& expr, const auto& visit) {
  visit(expr);
  for (auto& operand : expr.operands) ForEachExpr(operand, visit);
}

template <typename Node>
  requires MaybeConst<Node, Stmt> || MaybeConst<Node, Block>
void ForEachExpr(Node& node, const auto& visit) {
  ForEachStmt(node, [&](auto& stmt) {
    if (stmt.expr) ForEachExpr(*stmt.expr, visit);
    if (stmt.step) ForEachExpr(*stmt.step, visit);
  });
}

bool AnyExpr(const auto& node, const auto& holds) {
  bool found = false;
  ForEachExpr(node, [&](const Expr& expr) { found = found || holds(expr); });
  return found;
}

bool AnyStmt(const auto& node, const auto& holds) {
  bool found = false;
  ForEachStmt(node, [&](const Stmt& stmt) { found = found || holds(stmt); });
  return found;
}

}  // namespace wavediff::glsl
