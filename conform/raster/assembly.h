// Primitive assembly: a run of vertices becomes points, lines or triangles.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "conform/raster/state.h"

namespace wavediff::conform::raster {

// Among the vertices, this one ends a strip or a fan and is not drawn.
inline constexpr uint32_t kRestart = 0xffffffff;

struct AssembledPrimitive {
  std::array<uint32_t, 3> vertices = {};  // The last is repeated if there are fewer.
  uint32_t count = 3;
  uint32_t provoking = 0;  // The vertex that gives flat inputs; it may be none of the three.
};

std::vector<AssembledPrimitive> Assemble(Topology topology, std::span<const uint32_t> vertices,
                                         bool provoking_vertex_last);

}  // namespace wavediff::conform::raster
