#include "conform/script/piglit_textures.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "conform/script/limits.h"

namespace wavediff::conform {
namespace {

using shader::Vec4Bits;

constexpr uint32_t kOne = std::bit_cast<uint32_t>(1.0F);
constexpr std::array<Vec4Bits, 4> kRgbw = {
    {{kOne, 0, 0, kOne}, {0, kOne, 0, kOne}, {0, 0, kOne, kOne}, {kOne, kOne, kOne, kOne}}};

raster::Format Rgba8() { return *raster::FormatNamed("R8G8B8A8_UNORM"); }

// An internal format such as GL_RGBA, GL_RG16F or GL_R32UI.
raster::Format ReadInternalFormat(Words& words) {
  const std::string_view name = words.Take("an internal format");
  constexpr std::pair<std::string_view, std::string_view> kSuffixes[] = {
      {"", "UNORM"}, {"_SNORM", "SNORM"}, {"F", "SFLOAT"}, {"I", "SINT"}, {"UI", "UINT"}};
  for (const int bits : {8, 16, 32}) {
    std::string channels;
    for (const std::string_view base : {"R", "RG", "RGB", "RGBA"}) {
      channels += fmt::format("{}{}", base.back(), bits);
      for (const auto& [suffix, numeric] : kSuffixes) {
        const bool unsized = name == fmt::format("GL_{}", base);
        if (!unsized && name != fmt::format("GL_{}{}{}", base, bits, suffix)) continue;
        if (const auto format = raster::FormatNamed(fmt::format("{}_{}", channels, numeric))) {
          return *format;
        }
      }
    }
  }
  words.Lack("the texture format " + Quoted(name));
}

Image ReadSize(Words& words) {
  return {Rgba8(), words.Uint("a width", 1, kMaxImageSide),
          words.Uint("a height", 1, kMaxImageSide)};
}

Vec4Bits ReadTexel(Words& words) {
  Vec4Bits texel;
  for (uint32_t& channel : texel) channel = words.Number({});
  return texel;
}

// Whether it is a cube.
bool ReadTarget(Words& words) {
  if (words.Accept("Cube")) return true;
  if (!words.Accept("2D")) words.Lack(Quoted(words.Take("a texture target")) + " textures");
  return false;
}

shader::Wrap ReadWrap(Words& words) {
  return static_cast<shader::Wrap>(words.Choice(
      "a wrap mode", {"repeat", "mirrored_repeat", "clamp_to_edge", "clamp_to_border"}));
}

uint32_t ReadUnitNumber(Words& words) {
  return words.Uint("a texture unit", 0, TextureUnits::kUnits - 1);
}

}  // namespace

TextureUnits::Texture& TextureUnits::Create(const Words& at, uint32_t unit, const Image& image) {
  active_ = unit;
  units_[unit] = Texture{.buffer = builder_.AddImage(at, fmt::format("texture {}", unit), image)};
  units_[unit]->sampler.mip = shader::MipFilter::kNone;
  units_[unit]->sampler.wrap.fill(shader::Wrap::kClampToEdge);
  return *units_[unit];
}

void TextureUnits::Paint(const Texture& texture, uint32_t level, uint32_t x, uint32_t y,
                         const std::array<Vec4Bits, 4>& colors) {
  Buffer& buffer = builder_.buffer(texture.buffer);
  const Image& image = *buffer.image;
  uint8_t* texel = &buffer.bytes[image.Offset(level)];
  for (uint32_t t = 0; t < image.LevelHeight(level); ++t) {
    for (uint32_t s = 0; s < image.LevelWidth(level); ++s, texel += image.format.bytes) {
      raster::Pack(image.format, colors[(t < y ? 0 : 2) + (s < x ? 0 : 1)], texel);
    }
  }
}

void TextureUnits::ReadRgbw(Words& words) {
  if (!words.empty() && !words.AtNumber()) ReadTarget(words);
  const uint32_t unit = ReadUnitNumber(words);
  Image image = ReadSize(words);
  if (!words.empty()) image.format = ReadInternalFormat(words);
  Paint(Create(words, unit, image), 0, image.width / 2, image.height / 2, kRgbw);
}

void TextureUnits::ReadMiptree(Words& words) {
  Texture& texture = Create(words, ReadUnitNumber(words), {Rgba8(), 8, 8, 4});
  texture.sampler.mip = shader::MipFilter::kNearest;
  for (uint32_t level = 0; level < 4; ++level) Paint(texture, level, 8, 8, {kRgbw[level]});
}

void TextureUnits::ReadPattern(Words& words, bool checkerboard) {
  const uint32_t unit = ReadUnitNumber(words);
  if (words.Uint("a level") != 0) words.Lack("a texture that has no level 0");
  const Image image = ReadSize(words);
  const uint32_t x = checkerboard ? image.width / 2 : words.Uint("x");
  const uint32_t y = checkerboard ? image.height / 2 : words.Uint("y");
  std::array<Vec4Bits, 4> colors = {ReadTexel(words), ReadTexel(words)};
  colors[2] = checkerboard ? colors[1] : ReadTexel(words);
  colors[3] = checkerboard ? colors[0] : ReadTexel(words);
  Texture& texture = Create(words, unit, image);
  texture.sampler.wrap.fill(shader::Wrap::kClampToBorder);
  texture.sampler.border = kRgbw[0];
  Paint(texture, 0, x, y, colors);
}

// Each texel holds its own x and y, and then the two numbers given.
void TextureUnits::ReadInteger(Words& words) {
  const uint32_t unit = ReadUnitNumber(words);
  Image image = ReadSize(words);
  const uint32_t blue = words.Number({NumberKind::kInt});
  const uint32_t alpha = words.Number({NumberKind::kInt});
  image.format = ReadInternalFormat(words);
  uint8_t* texel = builder_.buffer(Create(words, unit, image).buffer).bytes.data();
  for (uint32_t y = 0; y < image.height; ++y) {
    for (uint32_t x = 0; x < image.width; ++x, texel += image.format.bytes) {
      raster::Pack(image.format, {x, y, blue, alpha}, texel);
    }
  }
}

void TextureUnits::ReadStorage(Words& words) {
  const uint32_t unit = ReadUnitNumber(words);
  const bool cube = ReadTarget(words);
  const raster::Format format = ReadInternalFormat(words);
  const uint32_t levels = words.Uint("a number of levels", 1);
  const Image size = ReadSize(words);
  if (cube && size.width != size.height) words.Fail("the faces of a cube must be square");
  Texture& texture = Create(words, unit, {format, size.width, size.height, levels, cube ? 6U : 1U});
  texture.immutable = true;
  texture.sampler = {.magnify = shader::Filter::kLinear, .mip = shader::MipFilter::kLinear};
}

void TextureUnits::ReadTexture(Words& words) {
  if (words.Accept("rgbw")) {
    ReadRgbw(words);
  } else if (words.Accept("miptree")) {
    ReadMiptree(words);
  } else if (const bool checkerboard = words.Accept("checkerboard");
             checkerboard || words.Accept("quads")) {
    ReadPattern(words, checkerboard);
  } else if (words.Accept("integer")) {
    ReadInteger(words);
  } else if (words.Accept("storage")) {
    ReadStorage(words);
  } else {
    words.Lack(Quoted(fmt::format("texture {}", words.Take("a kind of texture"))));
  }
}

void TextureUnits::ReadParameter(Words& words) {
  ReadTarget(words);
  // With no texture made, the command changes OpenGL's default one, which has no texels.
  Texture unused;
  Texture& texture = active_ ? *units_[*active_] : unused;
  shader::Sampler& sampler = texture.sampler;
  if (words.Accept("min")) {
    const size_t filter = words.Choice(
        "a filter", {"nearest", "linear", "nearest_mipmap_nearest", "linear_mipmap_nearest",
                     "nearest_mipmap_linear", "linear_mipmap_linear"});
    sampler.minify = static_cast<shader::Filter>(filter % 2);
    sampler.mip = static_cast<shader::MipFilter>(filter / 2);
  } else if (words.Accept("mag")) {
    sampler.magnify = static_cast<shader::Filter>(words.Choice("a filter", {"nearest", "linear"}));
  } else if (const bool t = words.Accept("wrap_t"); t || words.Accept("wrap_s")) {
    sampler.wrap[t ? 1 : 0] = ReadWrap(words);
  } else if (words.Accept("wrap_r")) {
    ReadWrap(words);
  } else if (words.Accept("lod_bias")) {
    sampler.lod_bias = ReadLevelOfDetail(words);
  } else if (words.Accept("base_level")) {
    texture.base_level = words.Uint("a level");
  } else if (words.Accept("max_level")) {
    texture.max_level = words.Uint("a level");
  } else if (words.Accept("border_color")) {
    sampler.border = ReadTexel(words);
  } else if (words.Accept("swizzle_r")) {
    texture.swizzle[0] = words.Choice("a channel", {"red", "green", "blue", "alpha"});
  } else if (words.Accept("compare_func") || words.Accept("depth_mode")) {
    words.Lack("depth textures");
  } else {
    words.FailExpected("a texture parameter");
  }
}

BufferId TextureUnits::ReadUnit(Words& words) const {
  const uint32_t unit = ReadUnitNumber(words);
  if (!units_[unit]) words.Fail(fmt::format("unit {} has no texture", unit));
  return units_[unit]->buffer;
}

void TextureUnits::AppendDescriptors(std::vector<Descriptor>& descriptors) const {
  for (uint32_t unit = 0; unit < kUnits; ++unit) {
    if (!units_[unit]) continue;
    const Texture& texture = *units_[unit];
    const Image& image = *builder_.buffer(texture.buffer).image;
    const uint32_t full = std::bit_width(std::max(image.width, image.height));
    const uint32_t wanted =
        std::min(texture.max_level, (texture.immutable ? image.levels : full) - 1);
    const uint32_t last = std::min(wanted, image.levels - 1);
    const bool mipmapped = texture.sampler.mip != shader::MipFilter::kNone;
    if (texture.base_level > last || (mipmapped && last < wanted)) continue;
    descriptors.push_back({.binding = {static_cast<uint32_t>(OpenGlSet::kTextureUnits), unit},
                           .buffer = texture.buffer,
                           .first = texture.base_level,
                           .count = last - texture.base_level + 1,
                           .sampler = texture.sampler,
                           .swizzle = texture.swizzle});
  }
}

}  // namespace wavediff::conform
