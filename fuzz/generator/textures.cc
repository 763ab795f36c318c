// Samples, fetches, gathers and queries of 2D and cube textures.
#include <array>

#include "fuzz/generator/expressions.h"
#include "fuzz/generator/names.h"
#include "glsl/walk.h"

namespace wavediff::fuzz {
namespace {

// A sampler that an expression names, and what kind it is.
struct Bound {
  Value sampler;
  bool is_cube = false;
};

std::optional<Bound> DrawSampler(Context& c, bool is_point, const Need& need) {
  const std::optional<VariableId> id =
      DrawOpaque(c, [&](const Variable& variable, const Opaque& type) {
        const bool filters = type.IsPlain() && (type.is_combined || type.texel == Base::kVoid);
        if (!is_point && type.texel != Base::kFloat) return false;
        return filters && variable.name.starts_with(kPointSamplerPrefix) == is_point;
      });
  if (!id) return std::nullopt;
  const Opaque& type = OpaqueOf(c.program.variables[*id].type);
  if (type.is_combined) return Bound{Descriptor(c, *id, need), type.IsCube()};
  const std::optional<VariableId> texture =
      DrawOpaque(c, [](const Variable& variable, const Opaque& other) {
        return other.name == "texture2D" && !variable.type.IsArray();
      });
  if (!texture) return std::nullopt;
  return Bound{
      Construct(c, *TypeNamed("sampler2D"), {Read(c, *texture), Descriptor(c, *id, need)})};
}

Value Coordinates(Context& c, bool is_cube, const Need& need) {
  const Type type = Vector(Base::kFloat, is_cube ? 3 : 2);
  Value value = VaryingExpression(c, type, need);
  if (is_cube) {
    // With a different finest bit in each, no two are equal and no quotient is on a texel's edge.
    Value nudge = Construct(c, type,
                            {Constant(Base::kFloat, 0x1p-4), Constant(Base::kFloat, 0x1p-7),
                             Constant(Base::kFloat, 0x1p-10)});
    return Apply(c, Op::kAdd, {Fit(c, std::move(value), {8, 3}), std::move(nudge)});
  }
  // Steep coordinates would all end in the last level, which is one texel.
  if (value.facts.Magnitude() <= 1 || c.Percent(35)) return value;
  return ApplyNumber(c, std::move(value), Op::kMultiply, c.OneOf({0.5, 0.25, 0.125}));
}

Value Offset(Context& c) {
  return Construct(
      c, Vector(Base::kInt, 2),
      {Constant(Base::kInt, c.Between(-8, 7)), Constant(Base::kInt, c.Between(-8, 7))});
}

// A whole number of levels from `low` on, so that no choice of level is a tie.
Value Levels(Context& c, int low, const Need& need) {
  if (c.Percent(35)) return Constant(Base::kFloat, low + c.Between(0, 3));
  Value level = Construct(c, kFloat, {FitBelow(c, Expression(c, kInt, need), 4)});
  return low == 0 ? level : ApplyNumber(c, std::move(level), Op::kAdd, low);
}

Value Gradient(Context& c, bool is_cube, const Need& need) {
  Value value = Fit(c, Expression(c, Vector(Base::kFloat, is_cube ? 3 : 2), need), {2, 6});
  return ApplyNumber(c, std::move(value), Op::kMultiply, c.OneOf({0.25, 0.125}));
}

enum class Form : uint8_t { kPlain, kBias, kLevel, kGradients, kGather, kFetch, kQuery };

std::optional<Form> DrawForm(Context& c, bool is_point) {
  const int implicit = c.IsFragment() && c.at.HasWholeQuads() ? 1 : 0;
  const int variants = c.features.sample_variants ? 1 : 0;
  const int unfiltered = is_point ? variants : 0;
  const int weights[] = {40 * implicit,
                         10 * implicit * variants,
                         12 * variants,
                         6 * variants,
                         c.features.gather ? 4 * unfiltered : 0,
                         5 * unfiltered,
                         unfiltered};
  const std::optional<size_t> form = c.Weighted(weights);
  return form ? std::optional(static_cast<Form>(*form)) : std::nullopt;
}

Value Fetch(Context& c, Value sampler, const Need& need) {
  const int level = c.Between(0, 2);
  const bool has_offset = level == 0 && c.features.texture_offsets && c.Percent(40);
  const uint32_t size = has_offset ? 8 : 16 >> level;
  Operands operands = {std::move(sampler),
                       FitBelow(c, Expression(c, Vector(Base::kInt, 2), need), size)};
  const bool is_fixed = level == 0 || c.Percent(50);
  operands.Add(is_fixed ? Constant(Base::kInt, level) : FitBelow(c, Expression(c, kInt, need), 2));
  if (!has_offset) return Call(c, Builtin::kTexelFetch, std::move(operands));
  operands.Add(Splat(c, Vector(Base::kInt, 2), c.Between(1, 7)));
  return Call(c, Builtin::kTexelFetchOffset, std::move(operands));
}

Value Query(Context& c, Value sampler, const Need& need) {
  if (c.Percent(25)) return Call(c, Builtin::kTextureQueryLevels, {std::move(sampler)});
  return Call(c, Builtin::kTextureSize,
              {std::move(sampler), FitBelow(c, Expression(c, kInt, need), 4)});
}

Builtin BuiltinOf(Form form, bool is_projective, bool has_offset) {
  using enum Builtin;
  const auto pick = [&](std::array<Builtin, 4> row) { return row[2 * is_projective + has_offset]; };
  switch (form) {
    case Form::kLevel:
      return pick({kTextureLod, kTextureLodOffset, kTextureProjLod, kTextureProjLodOffset});
    case Form::kGradients:
      return pick({kTextureGrad, kTextureGradOffset, kTextureProjGrad, kTextureProjGradOffset});
    case Form::kGather: return has_offset ? kTextureGatherOffset : kTextureGather;
    default: return pick({kTexture, kTextureOffset, kTextureProj, kTextureProjOffset});
  }
}

// The divisor comes last, and is a power of two, so that the division is exact.
Value Projective(Context& c, Value coordinates, const Need& need) {
  Operands parts = {std::move(coordinates)};
  const bool has_filler = c.Percent(30);
  if (has_filler) parts.Add(Leaf(c, kFloat, need));
  Value divisor = Constant(Base::kFloat, c.OneOf({2, 4, -2}));
  if (c.Percent(40)) {
    divisor = Call(c, Builtin::kMix,
                   {std::move(divisor), Constant(Base::kFloat, 1), Expression(c, kBool, need)});
  }
  parts.Add(std::move(divisor));
  return Construct(c, Vector(Base::kFloat, has_filler ? 4 : 3), std::move(parts));
}

// A gather alone may take an offset that is computed, or one for each of its texels.
Value GatherOffset(Context& c, const Need& need) {
  const Type pair = Vector(Base::kInt, 2);
  if (c.Percent(35)) return Offset(c);
  if (!c.features.computed_offsets || c.Percent(50)) {
    return Construct(c, ArrayOf(pair, 4), {Offset(c), Offset(c), Offset(c), Offset(c)});
  }
  return ApplyNumber(c, FitBelow(c, Expression(c, pair, need), 16), Op::kSubtract, 8);
}

std::optional<Value> Sample(Context& c, bool is_point, const Need& need) {
  std::optional<Form> form = DrawForm(c, is_point);
  std::optional<Bound> bound = form ? DrawSampler(c, is_point, need) : std::nullopt;
  if (!bound) return std::nullopt;
  const bool is_cube = bound->is_cube;
  // Integers cannot be filtered, so shaders gather them instead.
  const bool has_integers = OpaqueOf(bound->sampler.type()).texel != Base::kFloat;
  if (has_integers && c.features.gather && c.features.sample_variants && c.Percent(30)) {
    form = Form::kGather;
  }
  if (is_cube && (form == Form::kFetch || form == Form::kGather)) form = Form::kLevel;
  const Need operand = need.ForHelpers();
  if (form == Form::kFetch) return Fetch(c, std::move(bound->sampler), operand);
  if (form == Form::kQuery) return Query(c, std::move(bound->sampler), operand);

  Value coordinates = Coordinates(c, is_cube, operand);
  const bool is_projective = !is_cube && form != Form::kGather && c.Percent(10);
  if (is_projective) coordinates = Projective(c, std::move(coordinates), operand);
  Operands operands = {std::move(bound->sampler), std::move(coordinates)};
  if (form == Form::kLevel) operands.Add(Levels(c, 0, operand));
  if (form == Form::kGradients) {
    for (int axis = 0; axis < 2; ++axis) operands.Add(Gradient(c, is_cube, operand));
  }
  const bool has_offset =
      !is_cube && c.features.texture_offsets && c.Percent(form == Form::kGather ? 50 : 20);
  Builtin builtin = BuiltinOf(*form, is_projective, has_offset);
  if (has_offset) {
    operands.Add(form == Form::kGather ? GatherOffset(c, operand) : Offset(c));
    if (operands.exprs.back().type.IsArray()) builtin = Builtin::kTextureGatherOffsets;
  }
  if (form == Form::kBias) operands.Add(Levels(c, -2, operand));
  if (form == Form::kGather && c.Percent(70)) operands.Add(Constant(Base::kInt, c.Between(0, 3)));
  return Call(c, builtin, std::move(operands));
}

}  // namespace

bool StrandsSampler(const Expr& call) {
  if (call.operands.empty()) return false;
  const Expr& sampler = call.operands[0];
  if (sampler.op != Op::kConstruct || sampler.type.base != Base::kOpaque) return false;
  return std::ranges::any_of(std::span(call.operands).subspan(1), [](const Expr& argument) {
    return AnyExpr(argument, [](const Expr& expr) {
      return expr.op == Op::kSelect || expr.op == Op::kAnd || expr.op == Op::kOr;
    });
  });
}

std::optional<Value> ExactSample(Context& c, Type type, const Need& need) {
  std::optional<Value> texel = Sample(c, /*is_point=*/true, need);
  if (!texel || StrandsSampler(texel->expr)) return std::nullopt;
  return ToType(c, *std::move(texel), type);
}

std::optional<Value> FilteredSample(Context& c, Type type, const Need& need) {
  std::optional<Value> texel = Sample(c, /*is_point=*/false, need);
  if (!texel || StrandsSampler(texel->expr)) return std::nullopt;
  return Resize(c, *std::move(texel), type.rows);
}

std::optional<Value> LevelQuery(Context& c, Type type, const Need& need) {
  const bool has_gradients = c.IsFragment() && c.at.HasWholeQuads() && need.spread == Spread::kLane;
  if (!has_gradients || !c.features.sample_variants || !c.features.builtin_inputs) {
    return std::nullopt;
  }
  std::optional<Bound> bound = DrawSampler(c, /*is_point=*/c.Percent(50), need);
  if (!bound || bound->is_cube) return std::nullopt;
  // With a finer step from pixel to pixel than the rest has, no gradient is 0 and no level
  // infinite.
  Value pixel = Swizzle(c, Read(c, c.BuiltinVariable("gl_FragCoord")), {{0, 1}});
  Value coordinates = Apply(c, Op::kAdd,
                            {Fit(c, Coordinates(c, false, need.ForHelpers()), {8, 8}),
                             ApplyNumber(c, std::move(pixel), Op::kMultiply, 0x1p-9)});
  Value levels =
      Call(c, Builtin::kTextureQueryLod, {std::move(bound->sampler), std::move(coordinates)});
  if (StrandsSampler(levels.expr)) return std::nullopt;
  return Resize(c, std::move(levels), type.rows);
}

}  // namespace wavediff::fuzz
