// Builds a Script within the limits. Each call takes the statement to blame for passing one.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "conform/script/reader.h"
#include "conform/script/script.h"

namespace wavediff::conform {

struct Rectangle {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  static Rectangle Read(Words& words);
  // From pixels to clip space.
  Rectangle InClipSpace(const Pipeline& pipeline) const;
  // x and y of each vertex of a triangle strip, going along x first.
  std::array<float, 8> Strip() const;
};

class ScriptBuilder {
 public:
  ShaderId AddShader(const Words& at, ShaderSource source);
  BufferId AddBuffer(const Words& at, std::string name, uint64_t size = 0);
  BufferId AddImage(const Words& at, std::string name, const Image& image);
  // A buffer never shrinks.
  void Grow(const Words& at, BufferId buffer, uint64_t size);
  void SetImage(const Words& at, BufferId buffer, const Image& image);
  // A viewport with no size becomes the whole framebuffer.
  PipelineId AddPipeline(const Words& at, Pipeline pipeline);
  // A new buffer of points with an x and a y.
  VertexInput AddPoints(const Words& at, std::span<const float> coordinates);
  void Add(const Words& at, Action action);
  // Clears to floats, which an integer format takes by value.
  void AddClear(const Words& at, const Attachment& target, const std::array<double, 4>& color,
                uint32_t components = 0xf);
  void AddDepthStencilClear(const Words& at, const Attachment& target, double depth,
                            std::optional<uint32_t> stencil);
  // Counts memory, or work in proportion to it, against the limit for a script.
  void Charge(const Words& at, uint64_t bytes);

  Script& script() { return script_; }
  Buffer& buffer(BufferId id) { return script_.buffers[id]; }

 private:
  Script script_;
  uint64_t charged_ = 0;
};

// Adds a descriptor, in place of any with the same binding.
void Bind(const Words& at, std::vector<Descriptor>& descriptors, const Descriptor& descriptor);

// Rounded and clamped to what a sampler can hold.
float ReadLevelOfDetail(Words& words);
std::array<uint32_t, 3> ReadWorkgroups(Words& words);

// Vulkan GLSL that copies location 0 to gl_Position.
inline constexpr std::string_view kPassthroughShader =
    "#version 450\nlayout(location = 0) in vec4 position; void main() { gl_Position = position; "
    "}\n";

// Throws Unsupported for a size that no wave has.
int ReadWaveSize(Words& words);

}  // namespace wavediff::conform
