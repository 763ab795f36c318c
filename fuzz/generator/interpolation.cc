// Fragment inputs, interpolated at another place than their qualifiers say.
#include "fuzz/generator/expressions.h"

namespace wavediff::fuzz {
namespace {

std::optional<VariableId> DrawInput(Context& c) {
  std::optional<VariableId> chosen;
  int seen = 0;
  for (const VariableId id : c.sources) {
    const Variable& variable = c.program.variables[id];
    const bool suits = variable.storage == Storage::kInput && variable.type.IsVector() &&
                       variable.type.base == Base::kFloat && !variable.name.starts_with("gl_");
    if (suits && c.Between(0, seen++) == 0) chosen = id;
  }
  return chosen;
}

// Sixteenths of a pixel, from -8 to 7. A compiler may step along coarse or fine derivatives, so a
// pixel moves only along the edges of its quad where the two are the same: the top and the left.
Value PixelOffset(Context& c, const Need& need) {
  const Type pair = Vector(Base::kInt, 2);
  Value steps = FitBelow(c, Expression(c, pair, need.Deeper()), 16);
  steps = ApplyNumber(c, std::move(steps), Op::kSubtract, 8);
  const Type floats = Vector(Base::kFloat, 2);
  Value place = Swizzle(c, Read(c, c.BuiltinVariable("gl_FragCoord")), {{1, 0}});
  place = Apply(c, Op::kComplement, {Construct(c, pair, {std::move(place)})});
  Value moves = Construct(c, floats, {ApplyNumber(c, std::move(place), Op::kBitAnd, 1)});
  Value offset =
      Apply(c, Op::kMultiply, {Construct(c, floats, {std::move(steps)}), std::move(moves)});
  return ApplyNumber(c, std::move(offset), Op::kMultiply, 0x1p-4);
}

}  // namespace

std::optional<Value> Interpolation(Context& c, Type type, const Need& need) {
  if (!c.IsFragment() || !c.features.interpolation_qualifiers || need.spread < Spread::kLane) {
    return std::nullopt;
  }
  const std::optional<VariableId> input = DrawInput(c);
  if (!input) return std::nullopt;
  const bool may_move = c.features.interpolation_at_offset && c.features.builtin_inputs &&
                        c.features.derivatives && c.at.HasWholeQuads();
  Value value =
      may_move && c.Percent(60)
          ? Call(c, Builtin::kInterpolateAtOffset, {Read(c, *input), PixelOffset(c, need)})
          : Call(c, Builtin::kInterpolateAtCentroid, {Read(c, *input)});
  return Resize(c, std::move(value), type.rows);
}

}  // namespace wavediff::fuzz
