#include "conform/png.h"

#include <stb/stb_image_write.h>

#include <vector>

namespace wavediff::conform {

std::string EncodePng(const raster::Surface& surface, bool row_zero_at_bottom) {
  const bool is_float = surface.format.scalar() == shader::Scalar::kFloat;
  const raster::Format rgba = *raster::FormatNamed(is_float ? "R8G8B8A8_UNORM" : "R8G8B8A8_UINT");
  std::vector<uint8_t> pixels(size_t{surface.width} * surface.height * rgba.bytes);
  const raster::Surface picture = {rgba, surface.width, surface.height, pixels.data()};
  for (uint32_t y = 0; y < surface.height; ++y) {
    for (uint32_t x = 0; x < surface.width; ++x) {
      raster::Pack(rgba, raster::Unpack(surface.format, surface.At(x, y)),
                   picture.At(x, row_zero_at_bottom ? surface.height - 1 - y : y));
    }
  }
  std::string file;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &file, surface.width, surface.height, rgba.bytes, pixels.data(),
                         0);
  return file;
}

}  // namespace wavediff::conform
