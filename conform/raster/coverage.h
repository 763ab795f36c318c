// Which pixels a shape covers, two by two.
#pragma once

#include <cstdint>
#include <vector>

#include "conform/raster/setup.h"

namespace wavediff::conform::raster {

struct Quad {
  uint16_t x = 0;  // Of its top left pixel; both are even.
  uint16_t y = 0;
  uint8_t covered = 0;  // A bit for each lane of the quad. The others will be helpers.
};

// Appends the quads with a covered pixel in a window of this size. Corners snap to 1/256 of a
// pixel, and a centre that lies on an edge belongs to the shape if the edge is a top or a left one.
void Cover(const Shape& shape, uint32_t width, uint32_t height, std::vector<Quad>& quads);

}  // namespace wavediff::conform::raster
