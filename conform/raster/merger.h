// What happens to a fragment after its shader: depth and stencil tests, blending and the write.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "conform/raster/format.h"
#include "conform/raster/state.h"

namespace wavediff::conform::raster {

// One level of one face of an image. Rows have no padding.
struct Surface {
  Format format;
  uint32_t width = 0;
  uint32_t height = 0;
  uint8_t* bytes = nullptr;

  uint8_t* At(uint32_t x, uint32_t y) const {
    return bytes + (size_t{y} * width + x) * format.bytes;
  }
};

struct ColorTarget {
  uint32_t location = 0;  // Of the shader output that it takes.
  Surface surface;
};

// No surface is smaller than the framebuffer.
struct Framebuffer {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<ColorTarget> colors;
  std::optional<Surface> depth_stencil;
};

// Sets the components in `mask` of every texel.
void Fill(const Surface& surface, const Vec4Bits& value, uint32_t mask = 0xf);

// Whether the fragment passes. Updates the texel, as the state says, either way.
bool TestDepthStencil(const DepthStencilState& state, const Format& format, uint8_t* texel,
                      float depth, bool front_facing);

// Only the components in `written` came from the shader; the texel keeps its others.
void WriteColor(const BlendState& state, const Format& format, uint8_t* texel,
                const Vec4Bits& color, uint32_t written);

}  // namespace wavediff::conform::raster
