#include "conform/script/builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "conform/script/limits.h"

namespace wavediff::conform {
namespace {

uint64_t SizeOf(const Layout& layout) { return layout.fields.size() * sizeof(Field); }

// What an action holds that can be larger than the text that gave it.
uint64_t HeapBytes(const Action& action) {
  if (const auto* probe = std::get_if<ProbeValues>(&action)) return SizeOf(probe->expected.layout);
  if (const auto* compare = std::get_if<CompareBuffers>(&action)) return SizeOf(compare->layout);
  uint64_t bytes = 0;
  if (const auto* draw = std::get_if<Draw>(&action)) {
    for (const VertexInput& input : draw->inputs) bytes += sizeof(input) + input.name.size();
  }
  return bytes;
}

uint32_t ClearWord(double value, shader::Scalar scalar) {
  if (scalar == shader::Scalar::kFloat) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return std::isnan(value) ? 0 : std::llrint(std::clamp(value, -0x1p31, 0x1p32 - 1));
}

}  // namespace

Rectangle Rectangle::Read(Words& words) {
  const auto next = [&](std::string_view what) { return static_cast<float>(words.Float(what)); };
  return {next("x"), next("y"), next("a width"), next("a height")};
}

Rectangle Rectangle::InClipSpace(const Pipeline& pipeline) const {
  const auto across = [&](float v) { return v / static_cast<float>(pipeline.width) * 2; };
  const auto down = [&](float v) { return v / static_cast<float>(pipeline.height) * 2; };
  return {across(x) - 1, down(y) - 1, across(width), down(height)};
}

std::array<float, 8> Rectangle::Strip() const {
  return {x, y, x + width, y, x, y + height, x + width, y + height};
}

int ReadWaveSize(Words& words) {
  const uint32_t size = words.Uint("a size");
  if (!std::has_single_bit(size) || size < shader::kQuadSize || size > shader::kMaxWaveSize)
    words.Lack("this subgroup size");
  return static_cast<int>(size);
}

ShaderId ScriptBuilder::AddShader(const Words& at, ShaderSource source) {
  Charge(at, sizeof(source) + source.bytes.size());
  source.language = script_.opengl ? shader::Language::kOpenGlGlsl : shader::Language::kVulkanGlsl;
  script_.shaders.push_back(std::move(source));
  return script_.shaders.size() - 1;
}

BufferId ScriptBuilder::AddBuffer(const Words& at, std::string name, uint64_t size) {
  Charge(at, sizeof(Buffer));
  script_.buffers.push_back({.name = std::move(name)});
  Grow(at, script_.buffers.size() - 1, size);
  return script_.buffers.size() - 1;
}

BufferId ScriptBuilder::AddImage(const Words& at, std::string name, const Image& image) {
  const BufferId id = AddBuffer(at, std::move(name));
  SetImage(at, id, image);
  return id;
}

void ScriptBuilder::Grow(const Words& at, BufferId id, uint64_t size) {
  std::vector<uint8_t>& bytes = buffer(id).bytes;
  if (size <= bytes.size()) return;
  if (size > kMaxBufferBytes) {
    at.Fail(fmt::format("a buffer of {} bytes is past the limit of {}", size, kMaxBufferBytes));
  }
  Charge(at, size - bytes.size());
  bytes.resize(size);
}

void ScriptBuilder::SetImage(const Words& at, BufferId id, const Image& image) {
  const uint32_t side = std::max(image.width, image.height);
  if (side > kMaxImageSide) {
    at.Fail(fmt::format("an image of {}x{} is past the limit of {} on a side", image.width,
                        image.height, kMaxImageSide));
  }
  if (image.levels > static_cast<uint32_t>(std::bit_width(side))) {
    at.Fail(fmt::format("an image of {}x{} cannot have {} levels", image.width, image.height,
                        image.levels));
  }
  Grow(at, id, image.Offset(image.levels));
  buffer(id).image = image;
}

PipelineId ScriptBuilder::AddPipeline(const Words& at, Pipeline pipeline) {
  Charge(at, sizeof(pipeline) + pipeline.descriptors.size() * sizeof(Descriptor));
  raster::Viewport& viewport = pipeline.state.raster.viewport;
  if (viewport.width == 0 && viewport.height == 0) {
    viewport.width = static_cast<float>(pipeline.width);
    viewport.height = static_cast<float>(pipeline.height);
  }
  script_.pipelines.push_back(std::move(pipeline));
  return script_.pipelines.size() - 1;
}

VertexInput ScriptBuilder::AddPoints(const Words& at, std::span<const float> coordinates) {
  const BufferId id = AddBuffer(at, "vertices", coordinates.size_bytes());
  std::memcpy(buffer(id).bytes.data(), coordinates.data(), coordinates.size_bytes());
  return {
      .buffer = id, .format = *raster::FormatNamed("R32G32_SFLOAT"), .stride = 2 * sizeof(float)};
}

void ScriptBuilder::Add(const Words& at, Action action) {
  if (const auto* draw = std::get_if<Draw>(&action)) {
    if (uint64_t{draw->count} * draw->instances > kMaxVertices || draw->count > kMaxVertices ||
        draw->instances > kMaxVertices) {
      at.Fail(fmt::format("the draw is past the limit of {} vertices", kMaxVertices));
    }
  }
  Charge(at, sizeof(Command) + HeapBytes(action));
  script_.commands.push_back({at.line(), std::move(action)});
}

void ScriptBuilder::AddClear(const Words& at, const Attachment& target,
                             const std::array<double, 4>& color, uint32_t components) {
  Clear clear{.target = target, .components = components};
  const shader::Scalar scalar = buffer(target.buffer).image->format.scalar();
  for (int i = 0; i < 4; ++i) clear.value[i] = ClearWord(color[i], scalar);
  Add(at, clear);
}

void ScriptBuilder::AddDepthStencilClear(const Words& at, const Attachment& target, double depth,
                                         std::optional<uint32_t> stencil) {
  Add(at, Clear{.target = target,
                .value = {ClearWord(depth, shader::Scalar::kFloat), stencil.value_or(0) & 0xff},
                .components = stencil ? 0xfU : 1U << raster::kDepthComponent});
}

void ScriptBuilder::Charge(const Words& at, uint64_t bytes) {
  charged_ += bytes;
  if (charged_ > kMaxScriptMemory) {
    at.Fail(fmt::format("the script's buffers and commands are past the limit of {} MiB",
                        kMaxScriptMemory >> 20));
  }
}

void Bind(const Words& at, std::vector<Descriptor>& descriptors, const Descriptor& descriptor) {
  const auto found = std::ranges::find(descriptors, descriptor.binding, &Descriptor::binding);
  if (found != descriptors.end()) {
    *found = descriptor;
  } else if (descriptors.size() == kMaxDescriptors) {
    at.Fail(fmt::format("the pipeline is past the limit of {} descriptors", kMaxDescriptors));
  } else {
    descriptors.push_back(descriptor);
  }
}

float ReadLevelOfDetail(Words& words) {
  const double lod = words.Float("a level of detail");
  return std::isnan(lod) ? 0
                         : static_cast<float>(std::round(std::clamp(lod, -15.0, 15.0) * 256) / 256);
}

std::array<uint32_t, 3> ReadWorkgroups(Words& words) {
  std::array<uint32_t, 3> counts;
  for (uint32_t& count : counts)
    count = words.Uint("a number of workgroups", 0, kMaxWorkgroupsPerAxis);
  return counts;
}

}  // namespace wavediff::conform
