#include "conform/raster/merger.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace wavediff::conform::raster {
namespace {

using Color = std::array<float, 4>;
using Texel = std::array<uint8_t, 32>;  // Room for the largest format.

constexpr uint32_t kMaxStencil = 0xff;

uint32_t Apply(StencilOp op, uint32_t value, uint32_t reference) {
  switch (op) {
    case StencilOp::kKeep: return value;
    case StencilOp::kZero: return 0;
    case StencilOp::kReplace: return reference;
    case StencilOp::kIncrementAndClamp: return std::min(value + 1, kMaxStencil);
    case StencilOp::kDecrementAndClamp: return std::max(value, 1U) - 1;
    case StencilOp::kInvert: return ~value;
    case StencilOp::kIncrementAndWrap: return value + 1;
    case StencilOp::kDecrementAndWrap: return value - 1;
  }
  return value;
}

// The depth as the attachment would hold it.
float Quantized(const Format& format, float depth) {
  Texel texel = {};
  Pack(format, {std::bit_cast<uint32_t>(depth)}, texel.data());
  return std::bit_cast<float>(Unpack(format, texel.data())[kDepthComponent]);
}

struct BlendInputs {
  Color source;
  Color destination;
  Color constant;

  float Factor(BlendFactor factor, int component) const {
    using enum BlendFactor;
    switch (factor) {
      case kZero: return 0;
      case kSrcColor: return source[component];
      case kDstColor: return destination[component];
      case kSrcAlpha: return source[3];
      case kDstAlpha: return destination[3];
      case kConstantColor: return constant[component];
      case kConstantAlpha: return constant[3];
      case kSrcAlphaSaturate: return component == 3 ? 1 : std::min(source[3], 1 - destination[3]);
      default: return 1 - Factor(static_cast<BlendFactor>(static_cast<int>(factor) - 1), component);
    }
  }

  float Blend(const BlendEquation& equation, int component) const {
    const float s = source[component] * Factor(equation.source, component);
    const float d = destination[component] * Factor(equation.destination, component);
    switch (equation.op) {
      case BlendOp::kAdd: return s + d;
      case BlendOp::kSubtract: return s - d;
      case BlendOp::kReverseSubtract: return d - s;
      case BlendOp::kMin: return std::min(source[component], destination[component]);
      case BlendOp::kMax: return std::max(source[component], destination[component]);
    }
    return s;
  }
};

// What goes into the blend of a normalised format is first clamped to its range.
Color ClampedFor(const Format& format, Color color) {
  const Numeric numeric = format.channels()[0].numeric;
  if (numeric != Numeric::kUnorm && numeric != Numeric::kSnorm && numeric != Numeric::kSrgb) {
    return color;
  }
  for (float& v : color) v = std::clamp(v, numeric == Numeric::kSnorm ? -1.0F : 0.0F, 1.0F);
  return color;
}

Vec4Bits Blended(const BlendState& state, const Format& format, const uint8_t* texel,
                 const Vec4Bits& color) {
  const BlendInputs inputs = {ClampedFor(format, std::bit_cast<Color>(color)),
                              std::bit_cast<Color>(Unpack(format, texel)),
                              ClampedFor(format, state.constant)};
  Color result;
  for (int i = 0; i < 4; ++i) result[i] = inputs.Blend(i == 3 ? state.alpha : state.color, i);
  return std::bit_cast<Vec4Bits>(result);
}

Vec4Bits Combined(LogicOp op, const Format& format, const uint8_t* texel, const Vec4Bits& color) {
  const auto row = [&](int index) { return (static_cast<int>(op) >> index & 1) * 0xff; };
  Texel bytes = {};
  Pack(format, color, bytes.data());
  for (int i = 0; i < format.bytes; ++i) {
    const int s = bytes[i];
    const int d = texel[i];
    bytes[i] = (s & d & row(0)) | (s & ~d & row(1)) | (~s & d & row(2)) | (~s & ~d & row(3));
  }
  return Unpack(format, bytes.data());
}

bool TakesLogicOps(const Format& format) {
  return std::ranges::none_of(format.channels(), [](const Channel& channel) {
    return channel.numeric == Numeric::kSfloat || channel.numeric == Numeric::kUfloat ||
           channel.numeric == Numeric::kSrgb;
  });
}

}  // namespace

void Fill(const Surface& surface, const Vec4Bits& value, uint32_t mask) {
  Texel whole = {};
  Pack(surface.format, value, whole.data());
  for (uint32_t y = 0; y < surface.height; ++y) {
    for (uint32_t x = 0; x < surface.width; ++x) {
      if (mask == 0xf) {
        std::memcpy(surface.At(x, y), whole.data(), surface.format.bytes);
      } else {
        Pack(surface.format, value, surface.At(x, y), mask);
      }
    }
  }
}

bool TestDepthStencil(const DepthStencilState& state, const Format& format, uint8_t* texel,
                      float depth, bool front_facing) {
  Vec4Bits value = Unpack(format, texel);
  const auto old_depth = std::bit_cast<float>(value[kDepthComponent]);
  if (state.bounds_test && format.has_depth &&
      (old_depth < state.min_bound || old_depth > state.max_bound)) {
    return false;
  }
  const bool tests_depth = state.depth_test && format.has_depth;
  bool passes = !tests_depth || Holds(state.depth_compare, Quantized(format, depth), old_depth);
  if (state.stencil_test && format.has_stencil) {
    const StencilState& face = front_facing ? state.front : state.back;
    const uint32_t old = value[kStencilComponent];
    const uint32_t mask = face.compare_mask & kMaxStencil;
    const bool stencil_passes = Holds(face.compare, face.reference & mask, old & mask);
    const StencilOp op = !stencil_passes ? face.fail : passes ? face.pass : face.depth_fail;
    const uint32_t updated = Apply(op, old, face.reference);
    value[kStencilComponent] = (old ^ ((old ^ updated) & face.write_mask)) & kMaxStencil;
    Pack(format, value, texel, 1U << kStencilComponent);
    passes &= stencil_passes;
  }
  if (passes && tests_depth && state.depth_write) {
    value[kDepthComponent] = std::bit_cast<uint32_t>(depth);
    Pack(format, value, texel, 1U << kDepthComponent);
  }
  return passes;
}

void WriteColor(const BlendState& state, const Format& format, uint8_t* texel,
                const Vec4Bits& color, uint32_t written) {
  Vec4Bits result = color;
  if (state.logic_op_enable) {
    if (TakesLogicOps(format)) result = Combined(state.logic_op, format, texel, color);
  } else if (state.enable && format.scalar() == shader::Scalar::kFloat) {
    result = Blended(state, format, texel, color);
  }
  Pack(format, result, texel, written & state.write_mask);
}

}  // namespace wavediff::conform::raster
