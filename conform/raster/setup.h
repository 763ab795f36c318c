// Clipping, culling and setup: a primitive in clip space becomes convex shapes in the window.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "conform/raster/state.h"

namespace wavediff::conform::raster {

struct ClipVertex {
  std::array<double, 4> position = {};
  double point_size = 1;
};

struct Point {
  double x = 0;
  double y = 0;
};

// A function that is linear in window coordinates.
struct Plane {
  double per_x = 0;
  double per_y = 0;
  double at_origin = 0;
  double At(double x, double y) const { return per_x * x + per_y * y + at_origin; }
};

// The most corners that six clipping planes can give a triangle.
inline constexpr int kMaxCorners = 9;

struct Shape {
  std::array<Point, kMaxCorners> corners = {};
  int corner_count = 0;
  // For each vertex of the primitive before clipping: its perspective-correct weight, divided by
  // the clip w at the pixel. So their sum is 1/w.
  std::array<Plane, 3> weights = {};
  std::array<double, 3> w = {};  // Of those vertices.
  Plane depth;                   // In the viewport's range, with its bias.
  bool front_facing = true;
};

// Appends the shapes of a point, a line or a triangle. `depth_unit` is the smallest difference that
// the depth attachment resolves.
void SetUp(std::span<const ClipVertex> vertices, const RasterState& state, double depth_unit,
           std::vector<Shape>& shapes);

}  // namespace wavediff::conform::raster
