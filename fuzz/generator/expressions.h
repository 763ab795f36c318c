// Random expressions. All are free of side effects and, but for Inexact's, exact.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "fuzz/generator/value.h"

namespace wavediff::fuzz {

// What the user of a value asks of it.
struct Need {
  Spread spread = Spread::kLane;  // It is at least this uniform.
  bool in_helpers = false;        // Helper lanes hold it too.
  int depth = 0;                  // Levels of operators.

  Need Deeper() const { return {spread, in_helpers, depth - 1}; }
  // Helpers take branches and form addresses like any other lane.
  Need ForHelpers() const { return {spread, true, depth - 1}; }
  bool Admits(const Facts& facts) const {
    return facts.spread <= spread && !(in_helpers && facts.live_only);
  }
};

using ValueRule = Rule<std::optional<Value>(Context&, Type, const Need&)>;

// A need with a depth that suits the mix. Now and then it asks for more uniformity than `spread`.
Need DrawNeed(Context& c, Spread spread = Spread::kLane);
Base DrawBase(Context& c);
Base DrawIntegerBase(Context& c);
Type DrawVectorType(Context& c);
Type DrawAggregateType(Context& c);

// Of any type that has no opaque part. Floats are within kExpressionEnvelope, and those of a
// matrix, array or struct within kAssignedEnvelope, unless they are copied from a variable.
Value Expression(Context& c, Type type, const Need& need);
// One that is no more uniform than it has to be, if such a one turns up.
Value VaryingExpression(Context& c, Type type, const Need& need);
// A bool for a branch. It is defined in helpers.
Value Condition(Context& c, Spread spread);
// An integer below `count`.
Value Index(Context& c, uint32_t count, const Need& need);
// With that chance, the floats under a negation, an abs, or both.
Value WithModifiers(Context& c, Value value, int percent);
// A vector, or now and then a scalar, for the right of an operator.
Type VectorOrScalar(Context& c, Type type);

// access.cc: variables and their parts.
Value LiteralValue(Context& c, Type type);
Value Leaf(Context& c, Type type, const Need& need);
// Goes down through arrays, members and columns to a vector, of base `wanted` if there is one.
Value Descend(Context& c, Value whole, Base wanted, const Need& need);
// A resource, or an element of it if it is an array of descriptors.
Value Descriptor(Context& c, VariableId resource, const Need& need);
// A texture, image or sampler that suits.
std::optional<VariableId> DrawOpaque(
    Context& c, const std::function<bool(const Variable&, const Opaque&)>& suits);
// A variable, or a member of a block, of just that type.
std::optional<Value> WholeValue(Context& c, Type type, const Need& need);

// The rules of one kind of value, each in a file of its own.
std::optional<Value> FloatOperation(Context& c, Type type, const Need& need);
std::optional<Value> IntegerOperation(Context& c, Type type, const Need& need);
std::optional<Value> BoolOperation(Context& c, Type type, const Need& need);
std::optional<Value> SubgroupOperation(Context& c, Type type, const Need& need);
std::optional<Value> Derivative(Context& c, Type type, const Need& need);
std::optional<Value> Interpolation(Context& c, Type type, const Need& need);
std::optional<Value> ExactSample(Context& c, Type type, const Need& need);
std::optional<Value> FilteredSample(Context& c, Type type, const Need& need);
std::optional<Value> LevelQuery(Context& c, Type type, const Need& need);
std::optional<Value> SlotLoad(Context& c, Type type, const Need& need);
std::optional<Value> ShapedSample(Context& c, Type type, const Need& need);
std::optional<Value> CanvasLoad(Context& c, Type type, const Need& need);
std::optional<Value> Selection(Context& c, Type type, const Need& need);
Value MatrixValue(Context& c, Type type, const Need& need);
// Floats with a small error, which only an output may take.
Value Inexact(Context& c, Type type, const Need& need);
// Sums and products, `levels` deep, of exact floats and of constants that fill all 24 bits.
Value RoundedArithmetic(Context& c, Type type, const Need& need, int levels);

// sizes.cc: numbers that are not 32 bits wide. The floats among them are exact.
Type DrawSizedInteger(Context& c);
Type DrawSizedType(Context& c);
Value SizedExpression(Context& c, Type type, const Need& need);
// A 32-bit value that is computed at another width.
std::optional<Value> ThroughSizes(Context& c, Type type, const Need& need);
// As a vector of 32-bit numbers that keeps most of it. One that is already stays as it is.
Value ToWords(Context& c, Value vector);

// Whether a call makes a sampler of two parts, and branches in a later argument. glslang then puts
// OpSampledImage in another block than its use, which is invalid.
bool StrandsSampler(const Expr& call);

// True in helper lanes.
Value HelperQuery(Context& c);
// The live lanes that are here and, perhaps, meet a condition. Nothing where that is not defined.
std::optional<Value> Ballot(Context& c, const Need& need);

// A vector of any size and base as one of `type`.
Value ToType(Context& c, Value vector, Type type);

}  // namespace wavediff::fuzz
