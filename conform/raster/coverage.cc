#include "conform/raster/coverage.h"

#include <algorithm>
#include <cmath>

namespace wavediff::conform::raster {
namespace {

constexpr int kSubpixelBits = 8;
constexpr int64_t kPixel = 1 << kSubpixelBits;
// Products of two coordinates within this many pixels of the origin fit in 64 bits.
constexpr double kGuardBand = 1 << 20;
// Quads are visited a tile at a time, so that a wave covers a compact patch as it does on a chip.
constexpr int64_t kTile = 8;

struct Snapped {
  int64_t x;
  int64_t y;
};

Snapped Snap(Point point) {
  const auto snap = [](double v) {
    return std::llrint(std::clamp(v, -kGuardBand, kGuardBand) * kPixel);
  };
  return {snap(point.x), snap(point.y)};
}

// Not negative at the centre of a pixel that is on the inner side of a clockwise edge.
struct Edge {
  Edge(Snapped from, Snapped to) {
    const int64_t dx = to.x - from.x;
    const int64_t dy = to.y - from.y;
    const bool top_or_left = dy < 0 || (dy == 0 && dx > 0);
    per_x = -dy * kPixel;
    per_y = dx * kPixel;
    at_origin = dx * (kPixel / 2 - from.y) - dy * (kPixel / 2 - from.x) - (top_or_left ? 0 : 1);
  }
  int64_t At(int64_t x, int64_t y) const { return per_x * x + per_y * y + at_origin; }

  int64_t per_x;
  int64_t per_y;
  int64_t at_origin;
};

void CoverTriangle(Snapped a, Snapped b, Snapped c, int64_t width, int64_t height,
                   std::vector<Quad>& quads) {
  const int64_t area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  if (area == 0) return;
  if (area < 0) std::swap(b, c);
  const std::array<Edge, 3> edges = {Edge(a, b), Edge(b, c), Edge(c, a)};
  const auto covers = [&](int64_t x, int64_t y) {
    return (edges[0].At(x, y) | edges[1].At(x, y) | edges[2].At(x, y)) >= 0 && x < width &&
           y < height;
  };
  const int64_t left = std::max<int64_t>(std::min({a.x, b.x, c.x}) >> kSubpixelBits, 0) & ~1;
  const int64_t top = std::max<int64_t>(std::min({a.y, b.y, c.y}) >> kSubpixelBits, 0) & ~1;
  const int64_t right = std::min((std::max({a.x, b.x, c.x}) >> kSubpixelBits) + 1, width);
  const int64_t bottom = std::min((std::max({a.y, b.y, c.y}) >> kSubpixelBits) + 1, height);
  for (int64_t band = top; band < bottom; band += kTile) {
    for (int64_t x = left; x < right; x += 2) {
      for (int64_t y = band; y < std::min(band + kTile, bottom); y += 2) {
        uint8_t covered = 0;
        for (int lane = 0; lane < 4; ++lane) {
          covered |= (covers(x + lane % 2, y + lane / 2) ? 1 : 0) << lane;
        }
        if (covered == 0) continue;
        quads.push_back({static_cast<uint16_t>(x), static_cast<uint16_t>(y), covered});
      }
    }
  }
}

}  // namespace

void Cover(const Shape& shape, uint32_t width, uint32_t height, std::vector<Quad>& quads) {
  for (int i = 1; i + 1 < shape.corner_count; ++i) {
    CoverTriangle(Snap(shape.corners[0]), Snap(shape.corners[i]), Snap(shape.corners[i + 1]), width,
                  height, quads);
  }
}

}  // namespace wavediff::conform::raster
