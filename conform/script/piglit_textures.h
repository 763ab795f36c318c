// The texture units of a piglit script: its `texture` and `texparameter` commands.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "conform/script/builder.h"

namespace wavediff::conform {

class TextureUnits {
 public:
  static constexpr uint32_t kUnits = 32;

  explicit TextureUnits(ScriptBuilder& builder) : builder_(builder) {}

  // Each takes what follows the command's first word.
  void ReadTexture(Words& words);
  void ReadParameter(Words& words);
  // Takes the number of a unit that has a texture.
  BufferId ReadUnit(Words& words) const;

  bool empty() const { return !active_; }
  // Leaves out a texture that lacks a level which its filter needs: OpenGL samples it as black.
  void AppendDescriptors(std::vector<Descriptor>& descriptors) const;

 private:
  struct Texture {
    BufferId buffer = 0;
    shader::Sampler sampler;
    uint32_t base_level = 0;
    uint32_t max_level = 1000;
    bool immutable = false;
    std::array<uint8_t, 4> swizzle = {0, 1, 2, 3};
  };

  Texture& Create(const Words& at, uint32_t unit, const Image& image);
  // Four colours meet at (x, y): low t first, and low s first within it.
  void Paint(const Texture& texture, uint32_t level, uint32_t x, uint32_t y,
             const std::array<shader::Vec4Bits, 4>& colors);
  void ReadRgbw(Words& words);
  void ReadMiptree(Words& words);
  void ReadPattern(Words& words, bool checkerboard);
  void ReadInteger(Words& words);
  void ReadStorage(Words& words);

  ScriptBuilder& builder_;
  std::array<std::optional<Texture>, kUnits> units_;
  std::optional<uint32_t> active_;
};

}  // namespace wavediff::conform
