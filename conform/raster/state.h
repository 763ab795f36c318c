// The fixed-function state of a draw. Enumerations are in Vulkan's order, and defaults are
// Vulkan's.
#pragma once

#include <array>
#include <cstdint>

namespace wavediff::conform::raster {

enum class Topology : uint8_t {
  kPointList,
  kLineList,
  kLineStrip,
  kTriangleList,
  kTriangleStrip,
  kTriangleFan,
  kLineListWithAdjacency,
  kLineStripWithAdjacency,
  kTriangleListWithAdjacency,
  kTriangleStripWithAdjacency,
  kLineLoop,
  kQuadList,
  kQuadStrip,
  kPolygon,
};

enum class PolygonMode : uint8_t { kFill, kLine, kPoint };
enum class CullMode : uint8_t { kNone, kFront, kBack, kFrontAndBack };
// As seen with row 0 at the top.
enum class FrontFace : uint8_t { kCounterClockwise, kClockwise };

// Bit 0: passes when less. Bit 1: when equal. Bit 2: when greater.
enum class CompareOp : uint8_t {
  kNever,
  kLess,
  kEqual,
  kLessOrEqual,
  kGreater,
  kNotEqual,
  kGreaterOrEqual,
  kAlways,
};

template <typename T>
constexpr bool Holds(CompareOp op, T left, T right) {
  switch (op) {
    case CompareOp::kNever: return false;
    case CompareOp::kLess: return left < right;
    case CompareOp::kEqual: return left == right;
    case CompareOp::kLessOrEqual: return left <= right;
    case CompareOp::kGreater: return left > right;
    case CompareOp::kNotEqual: return left != right;
    case CompareOp::kGreaterOrEqual: return left >= right;
    case CompareOp::kAlways: return true;
  }
  return false;
}

enum class StencilOp : uint8_t {
  kKeep,
  kZero,
  kReplace,
  kIncrementAndClamp,
  kDecrementAndClamp,
  kInvert,
  kIncrementAndWrap,
  kDecrementAndWrap,
};

// Each odd factor is one minus the factor before it.
enum class BlendFactor : uint8_t {
  kZero,
  kOne,
  kSrcColor,
  kOneMinusSrcColor,
  kDstColor,
  kOneMinusDstColor,
  kSrcAlpha,
  kOneMinusSrcAlpha,
  kDstAlpha,
  kOneMinusDstAlpha,
  kConstantColor,
  kOneMinusConstantColor,
  kConstantAlpha,
  kOneMinusConstantAlpha,
  kSrcAlphaSaturate,
};

enum class BlendOp : uint8_t { kAdd, kSubtract, kReverseSubtract, kMin, kMax };

// A truth table: bits 0 to 3 are the results for source and destination 11, 10, 01 and 00.
enum class LogicOp : uint8_t { kCopy = 3 };

struct Viewport {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  float min_depth = 0;
  float max_depth = 1;
};

struct RasterState {
  Viewport viewport;
  bool discard = false;
  PolygonMode polygon_mode = PolygonMode::kFill;
  CullMode cull = CullMode::kNone;
  FrontFace front_face = FrontFace::kCounterClockwise;
  float line_width = 1;
  bool depth_clamp = false;
  bool depth_bias = false;
  float depth_bias_constant = 0;
  float depth_bias_slope = 0;
  float depth_bias_clamp = 0;
  // OpenGL's conventions.
  bool negative_one_to_one = false;    // Clip z runs from -w, not from 0.
  bool provoking_vertex_last = false;  // Flat inputs come from a primitive's last vertex.
  bool shader_point_size = true;       // Else points are one pixel wide.
};

struct StencilState {
  StencilOp fail = StencilOp::kKeep;
  StencilOp pass = StencilOp::kKeep;
  StencilOp depth_fail = StencilOp::kKeep;
  CompareOp compare = CompareOp::kAlways;
  uint32_t compare_mask = 0xff;
  uint32_t write_mask = 0xff;
  uint32_t reference = 0;
};

struct DepthStencilState {
  bool depth_test = false;
  bool depth_write = false;
  CompareOp depth_compare = CompareOp::kLess;
  bool bounds_test = false;
  float min_bound = 0;
  float max_bound = 1;
  bool stencil_test = false;
  StencilState front;
  StencilState back;
};

struct BlendEquation {
  BlendFactor source = BlendFactor::kOne;
  BlendFactor destination = BlendFactor::kZero;
  BlendOp op = BlendOp::kAdd;
};

// For every colour attachment alike.
struct BlendState {
  bool enable = false;
  BlendEquation color;
  BlendEquation alpha;
  std::array<float, 4> constant = {};
  bool logic_op_enable = false;
  LogicOp logic_op = LogicOp::kCopy;
  uint32_t write_mask = 0xf;
};

struct State {
  bool primitive_restart = false;
  RasterState raster;
  DepthStencilState depth_stencil;
  BlendState blend;
};

}  // namespace wavediff::conform::raster
