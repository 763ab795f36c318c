// A conformance script, whatever its format: shaders, buffers, pipelines, and commands to run.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "conform/raster/state.h"
#include "conform/script/values.h"
#include "shader/inputs.h"
#include "shader/source/source.h"

namespace wavediff::conform {

// Places in the vectors of a Script.
using ShaderId = uint32_t;
using BufferId = uint32_t;
using PipelineId = uint32_t;

struct ShaderSource : shader::Source {
  // Line n of the text is line `line + n` of the script. Blank lines before each linked unit make
  // that hold for it too.
  uint32_t line = 0;
};

// Levels follow one another, and each holds its faces in order.
struct Image {
  raster::Format format;
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t levels = 1;
  uint32_t faces = 1;

  uint32_t LevelWidth(uint32_t level) const { return std::max(width >> level, 1U); }
  uint32_t LevelHeight(uint32_t level) const { return std::max(height >> level, 1U); }
  // In bytes. With level == levels, the size of the whole.
  uint64_t Offset(uint32_t level, uint32_t face = 0) const {
    uint64_t texels = uint64_t{face} * LevelWidth(level) * LevelHeight(level);
    for (uint32_t i = 0; i < level; ++i) texels += uint64_t{faces} * LevelWidth(i) * LevelHeight(i);
    return texels * format.bytes;
  }
};

struct Buffer {
  std::string name;
  std::vector<uint8_t> bytes;  // Before the first command; at least the size of the image.
  std::optional<Image> image;
};

// OpenGL numbers each kind of binding point by itself. In a Descriptor, each kind is a set.
enum class OpenGlSet : uint32_t { kStorageBuffers, kAtomicCounters, kTextureUnits };

inline constexpr uint32_t kAllThatRemain = 0xffffffff;

// A range of a buffer, levels of an image, a sampler, or the last two together.
struct Descriptor {
  shader::Binding binding;
  std::optional<BufferId> buffer;
  uint32_t first = 0;  // Bytes or levels, as the shader uses it.
  uint32_t count = kAllThatRemain;
  std::optional<shader::Sampler> sampler;
  std::array<uint8_t, 4> swizzle = {0, 1, 2, 3};
};

struct Attachment {
  BufferId buffer = 0;
  uint32_t level = 0;
  uint32_t face = 0;
  uint32_t location = 0;
};

struct Pipeline {
  std::array<std::optional<ShaderId>, 3> shaders;  // By stage.
  std::array<int, 3> wave_sizes = {};              // Those that it requires, by stage; 0: any.
  std::vector<Descriptor> descriptors;
  std::optional<BufferId> push_constants;
  uint32_t width = 250;
  uint32_t height = 250;
  std::vector<Attachment> colors;
  std::optional<Attachment> depth_stencil;
  raster::State state;
  bool flat_colors = false;  // OpenGL's flat shade model.

  std::optional<ShaderId>& shader(shader::Stage stage) { return shaders[static_cast<int>(stage)]; }
  std::optional<ShaderId> shader(shader::Stage stage) const {
    return shaders[static_cast<int>(stage)];
  }
};

struct VertexInput {
  uint32_t location = 0;  // With a name, it counts from the location of the input so named.
  std::string name;
  BufferId buffer = 0;
  raster::Format format;
  uint32_t offset = 0;
  uint32_t stride = 0;
  bool per_instance = false;
};

struct Write {
  BufferId buffer = 0;
  uint32_t offset = 0;
  Values values;
};

// OpenGL's: sets a loose uniform, a member of a block or the unit of a sampler, in every stage.
struct SetUniform {
  std::string name;
  std::vector<uint32_t> words;
  uint32_t block_element = 0;
  bool optional = false;  // No shader need have it.
};

struct Clear {
  Attachment target;
  shader::Vec4Bits value = {};
  uint32_t components = 0xf;
};

struct Copy {
  BufferId from = 0;
  BufferId to = 0;
};

struct Draw {
  PipelineId pipeline = 0;
  raster::Topology topology = raster::Topology::kTriangleList;
  std::vector<VertexInput> inputs;
  std::optional<BufferId> indices;
  uint8_t index_bytes = 4;
  uint32_t first_vertex = 0;  // Added to each index.
  uint32_t count = 0;
  uint32_t first_instance = 0;
  uint32_t instances = 1;
};

struct Dispatch {
  PipelineId pipeline = 0;
  std::array<uint32_t, 3> workgroups = {1, 1, 1};
};

struct Tolerance {
  double amount = 0;
  bool percent = false;  // Of the expected value.
};
using Tolerances = std::array<Tolerance, 4>;  // By component.

struct ProbePixels {
  Attachment target;
  uint32_t x = 0;
  uint32_t y = 0;
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t components = 4;  // The first so many are compared.
  std::array<double, 4> expected = {};
  Tolerances tolerances = {};
};

struct ProbeValues {
  BufferId buffer = 0;
  uint32_t offset = 0;
  raster::CompareOp op = raster::CompareOp::kEqual;  // The actual value is on its left.
  Values expected;
  Tolerances tolerances = {};  // For kEqual.
};

enum class Metric : uint8_t { kExact, kRootMeanSquare, kHistogramDistance };

struct CompareBuffers {
  BufferId actual = 0;
  BufferId expected = 0;
  Layout layout;
  Metric metric = Metric::kExact;
  double tolerance = 0;
};

using Action = std::variant<Write, SetUniform, Clear, Copy, Draw, Dispatch, ProbePixels,
                            ProbeValues, CompareBuffers>;

struct Command {
  uint32_t line = 0;
  Action action;
};

struct Script {
  // The shaders are OpenGL's, stages link by name, and a picture has row 0 at the bottom.
  bool opengl = false;
  uint32_t least_wave_size = 0;
  std::vector<ShaderSource> shaders;
  std::vector<Buffer> buffers;
  std::vector<Pipeline> pipelines;
  std::vector<Command> commands;
};

}  // namespace wavediff::conform
