// One draw, from vertex buffers to pixels, with either oracle running its shaders.
#pragma once

#include <cstdint>
#include <vector>

#include "conform/raster/fragments.h"
#include "conform/raster/merger.h"
#include "conform/raster/stage.h"
#include "conform/raster/state.h"
#include "conform/raster/vertices.h"

namespace wavediff::conform::raster {

struct DrawCall {
  State state;
  Topology topology = Topology::kTriangleList;
  // In order. Each is kRestart, or gives gl_VertexIndex when added to base_vertex.
  std::vector<uint32_t> indices;
  uint32_t base_vertex = 0;
  uint32_t base_instance = 0;
  uint32_t instances = 1;
  std::vector<VertexStream> streams;
  std::vector<Link> links;
  uint32_t input_locations = 0;  // Every input of the fragment shader is below this.
  FragmentModes modes;
};

// The vertex shader runs once for each distinct vertex of each instance. With no fragment stage,
// nothing is rasterised.
void Draw(const DrawCall& call, ShaderStage& vertex, ShaderStage* fragment,
          const Framebuffer& framebuffer);

}  // namespace wavediff::conform::raster
