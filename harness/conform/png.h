#pragma once

#include <string>

#include "oracle/raster/merger.h"

namespace wavediff::harness::conform {

// The bytes of an 8-bit RGBA PNG file. Integer channels are clamped to 0..255.
std::string EncodePng(const oracle::raster::Surface& surface, bool row_zero_at_bottom);

}  // namespace wavediff::harness::conform
