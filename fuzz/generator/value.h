// Expressions with their facts: how to build them, and how to bring one into a range or a type.
#pragma once

#include <concepts>
#include <utility>
#include <vector>

#include "fuzz/generator/context.h"

namespace wavediff::fuzz {

struct Value {
  Expr expr;
  Facts facts;

  Type type() const { return expr.type; }
  Base base() const { return expr.type.base; }
};

// Written in braces, so that operands are drawn from left to right with any compiler.
struct Operands {
  template <std::convertible_to<Value>... Values>
  Operands(Values&&... values) {  // NOLINT(bugprone-forwarding-reference-overload): constrained.
    exprs.reserve(sizeof...(values));
    facts.reserve(sizeof...(values));
    (Add(std::forward<Values>(values)), ...);
  }
  void Add(Value value);

  std::vector<Expr> exprs;
  std::vector<Facts> facts;
};

Value Constant(Base base, double number);
// The same number in each component.
Value Splat(Context& c, Type type, double number);
Value Read(Context& c, VariableId variable);
Value Apply(Context& c, Op op, Operands operands);
// `value op number`, with the number in the value's base.
Value ApplyNumber(Context& c, Value value, Op op, double number);
Value Call(Context& c, Builtin builtin, Operands operands);
Value Construct(Context& c, Type type, Operands operands);
Value Member(Context& c, Value whole, size_t member);
Value Swizzle(Context& c, Value vector, std::span<const int> components);
Value Component(Context& c, Value vector, int component);
// `count` components at random. None comes twice unless there are too few.
Value Resize(Context& c, Value vector, int count);

// `target = value` or `target op= value`.
Stmt Assign(Expr target, Expr value, Op op = Op::kAssign);

// These take exact vectors and give exact ones, and keep as much of the value as they can.
// The envelope reaches to 1 at least, in steps of a quarter or finer.
Value Fit(Context& c, Value value, Envelope envelope);
// Floats that are half a step off the envelope's grid, and so neither 0 nor a tie.
Value NonZero(Context& c, Value value, Envelope envelope);
// From 0 to count - 1.
Value FitBelow(Context& c, Value integer, uint32_t count);
// Floats from `low` to `high`, which are multiples of a quarter at least 1 apart.
Value FitBetween(Context& c, Value value, double low, double high);
Value ToBase(Context& c, Value value, Base base);
// As unsigned integers that differ if the values do.
Value ToBits(Context& c, Value value);

// A literal that some values in the range are below and some are not.
Value Threshold(Context& c, const Value& value);
// A bool for each component.
Value Compare(Context& c, Op op, Value left, Value right);

}  // namespace wavediff::fuzz
