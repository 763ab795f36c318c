// Textures of the shapes beyond 2D and cube, and storage images. An invocation touches only the
// texel of its own slot.
#include "fuzz/generator/names.h"
#include "fuzz/generator/statements.h"

namespace wavediff::fuzz {
namespace {

Value IntegersBelow(Context& c, int rows, uint32_t count, const Need& need) {
  return FitBelow(c, Expression(c, Vector(Base::kInt, rows), need), count);
}

// The layer is a whole number, so that its rounding is no tie.
Value Coordinates(Context& c, const Opaque& type, const Need& need) {
  const bool is_layered = type.shape.find("Array") != std::string_view::npos;
  Value place = VaryingExpression(c, Vector(Base::kFloat, type.dimensions - is_layered), need);
  if (place.facts.Magnitude() > 1) place = ApplyNumber(c, std::move(place), Op::kMultiply, 0.25);
  if (!is_layered && !type.IsShadow()) return place;
  Operands parts = {std::move(place)};
  if (is_layered) parts.Add(Construct(c, kFloat, {IntegersBelow(c, 1, 4, need)}));
  if (type.IsShadow()) parts.Add(FitBetween(c, Expression(c, kFloat, need), 0, 1));
  return Construct(c, Vector(Base::kFloat, type.dimensions + type.IsShadow()), std::move(parts));
}

std::optional<VariableId> DrawCanvas(Context& c) {
  return DrawOpaque(c, [](const Variable& variable, const Opaque& type) {
    return type.is_image && type.texel != Base::kFloat && !variable.type.IsArray() &&
           variable.name.starts_with(kCanvasPrefix);
  });
}

Value OwnTexel(Context& c, const Opaque& type) {
  Value slot = Construct(c, kInt, {Slot(c)});
  if (type.dimensions == 1) return slot;
  Operands parts = {ApplyNumber(c, slot, Op::kBitAnd, (1 << kCanvasWidthBits) - 1),
                    ApplyNumber(c, slot, Op::kShiftRight, kCanvasWidthBits)};
  if (type.dimensions == 3) parts.Add(ApplyNumber(c, slot, Op::kBitAnd, 1));
  return Construct(c, Vector(Base::kInt, type.dimensions), std::move(parts));
}

}  // namespace

std::optional<Value> ShapedSample(Context& c, Type wanted, const Need& need) {
  const std::optional<VariableId> id = DrawOpaque(c, [](const Variable& v, const Opaque& type) {
    return type.is_combined && !type.IsPlain() && v.name.starts_with(kPointSamplerPrefix);
  });
  if (!id) return std::nullopt;
  const Opaque& type = OpaqueOf(c.program.variables[*id].type);
  const Need operand = need.ForHelpers();
  Operands operands = {Descriptor(c, *id, need)};
  Builtin builtin = Builtin::kTexelFetch;
  if (type.shape == "Buffer") {
    operands.Add(IntegersBelow(c, 1, kSlotCount, operand));
  } else if (type.shape == "2DMS" || (!type.IsShadow() && c.Percent(20))) {
    operands.Add(IntegersBelow(c, type.dimensions, 2, operand));
    operands.Add(IntegersBelow(c, 1, type.shape == "2DMS" ? 4 : 2, operand));
  } else {
    const bool is_implicit = c.IsFragment() && c.at.HasWholeQuads() && c.Percent(70);
    // GLSL has no textureLod for it.
    if (!is_implicit && type.shape == "2DArrayShadow") return std::nullopt;
    builtin = is_implicit ? Builtin::kTexture : Builtin::kTextureLod;
    operands.Add(Coordinates(c, type, operand));
    if (!is_implicit) operands.Add(Construct(c, kFloat, {IntegersBelow(c, 1, 4, operand)}));
  }
  return ToType(c, Call(c, builtin, std::move(operands)), wanted);
}

std::optional<Value> CanvasLoad(Context& c, Type type, const Need& need) {
  const std::optional<VariableId> id = DrawCanvas(c);
  if (id && c.Percent(15)) return ToType(c, Call(c, Builtin::kImageSize, {Read(c, *id)}), type);
  // A helper's stores are dropped, so what it reads back is not defined.
  if (!id || need.spread < Spread::kLane || (c.HasHelpers() && need.in_helpers))
    return std::nullopt;
  Value texel = OwnTexel(c, OpaqueOf(c.program.variables[*id].type));
  return ToType(c, Call(c, Builtin::kImageLoad, {Read(c, *id), std::move(texel)}), type);
}

bool PaintCanvas(Context& c, Block& out) {
  const std::optional<VariableId> id = DrawCanvas(c);
  if (!id) return false;
  const Opaque& type = OpaqueOf(c.program.variables[*id].type);
  const Qualifiers& qualifiers = c.program.variables[*id].qualifiers;
  const bool is_atomic = (qualifiers.Has("r32ui") || qualifiers.Has("r32i")) && c.Percent(50);
  const Builtin builtin =
      is_atomic ? static_cast<Builtin>(c.Between(static_cast<int>(Builtin::kImageAtomicAdd),
                                                 static_cast<int>(Builtin::kImageAtomicCompSwap)))
                : Builtin::kImageStore;
  const Type data = Vector(type.texel, is_atomic ? 1 : 4);
  Operands operands = {Read(c, *id), OwnTexel(c, type)};
  if (builtin == Builtin::kImageAtomicCompSwap)
    operands.Add(FitBelow(c, Expression(c, data, {Spread::kLane, false, 0}), 16));
  operands.Add(Expression(c, data, DrawNeed(c)));
  Value call = Call(c, builtin, std::move(operands));
  if (is_atomic && c.Percent(70)) {
    DeclareFixed(c, out, std::move(call));
  } else {
    Emit(c, out, Statement(StmtKind::kExpression, std::move(call.expr)));
  }
  return true;
}

}  // namespace wavediff::fuzz
