// Vertex fetch, and the vertex shader's run over the vertices of one instance.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "conform/raster/format.h"
#include "conform/raster/setup.h"
#include "conform/raster/stage.h"

namespace wavediff::conform::raster {

// An element that lies past the end of the bytes reads as 0, 0, 0, 1.
struct VertexStream {
  uint32_t location = 0;
  Format format;
  std::span<const uint8_t> bytes;
  uint32_t stride = 0;
  bool per_instance = false;
};

Vec4Bits Fetch(const VertexStream& stream, uint32_t element);

// One word that passes from the vertex shader to the fragment shader.
struct Link {
  oracle::OutputId output;
  uint8_t location = 0;  // These two name the input.
  uint8_t component = 0;
  bool flat = false;
  bool saturate = false;  // Clamped to 0..1 at each vertex, as OpenGL's colours are.
};

// What the vertex shader gave. A word that it did not write is 0.
struct ShadedVertices {
  std::vector<ClipVertex> clip;
  std::vector<uint32_t> words;  // For each vertex, one for each link.
};

// `ids` are distinct and ascending. The stage's base_vertex and base_instance add to them and to
// `instance`.
ShadedVertices ShadeVertices(ShaderStage& stage, std::span<const VertexStream> streams,
                             std::span<const Link> links, std::span<const uint32_t> ids,
                             uint32_t instance);

}  // namespace wavediff::conform::raster
