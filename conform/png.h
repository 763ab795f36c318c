#pragma once

#include <string>

#include "conform/raster/merger.h"

namespace wavediff::conform {

// The bytes of an 8-bit RGBA PNG file. Integer channels are clamped to 0..255.
std::string EncodePng(const raster::Surface& surface, bool row_zero_at_bottom);

}  // namespace wavediff::conform
