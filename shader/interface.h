// What a shader takes and gives: the part of a module that a driver would see.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shader/stage.h"

namespace wavediff::shader {

// A SPIR-V id.
using Id = uint32_t;

enum class Scalar : uint8_t { kFloat, kInt, kUint, kBool };

enum class TextureShape : uint8_t {
  k2D,
  kCube,
  k1D,
  k3D,
  k1DArray,
  k2DArray,
  kCubeArray,
  k2DSamples,
  k2DArraySamples,
  kBuffer,
};

struct ShapeInfo {
  std::string_view name;
  uint32_t axes = 2;  // Of one face or layer.
  bool is_array = false;
  uint32_t faces = 1;
  uint32_t samples = 1;
};

constexpr ShapeInfo Info(TextureShape shape) {
  constexpr std::array<ShapeInfo, 10> kShapes = {{{"2D"},
                                                  {"cube", 2, false, 6},
                                                  {"1D", 1},
                                                  {"3D", 3},
                                                  {"1D array", 1, true},
                                                  {"2D array", 2, true},
                                                  {"cube array", 2, true, 6},
                                                  {"multisampled", 2, false, 1, 4},
                                                  {"multisampled array", 2, true, 1, 4},
                                                  {"buffer", 1}}};
  return kShapes[static_cast<size_t>(shape)];
}

// In the order of the hardware's barycentric inputs; kFlat needs none.
enum class Interpolation : uint8_t {
  kPerspectiveSample,
  kPerspectiveCenter,
  kPerspectiveCentroid,
  kLinearSample,
  kLinearCenter,
  kLinearCentroid,
  kFlat,
};
inline constexpr int kBarycentricKinds = 6;

// The built-in inputs of a fragment shader that come from its primitive, as a varying does.
enum class BuiltInVarying : uint8_t { kNone, kPointCoord, kPrimitiveId, kDistance };

// One word of an input or output variable. A built-in one has a location that no other has.
struct Varying {
  Id variable = 0;
  uint32_t word = 0;  // In the flattened variable.
  uint8_t location = 0;
  uint8_t component = 0;
  Scalar scalar = Scalar::kFloat;
  Interpolation interpolation = Interpolation::kPerspectiveCenter;  // For a fragment input.
  BuiltInVarying built_in = BuiltInVarying::kNone;
};

// One descriptor: `element` counts within an array of buffers, textures or samplers.
struct Binding {
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t element = 0;
  auto operator<=>(const Binding&) const = default;
};

enum class ResourceKind : uint8_t {
  kUniformBuffer,
  kStorageBuffer,
  kPushConstants,
  kAddressed,  // What buffer references reach: an element for each of Interface::pointees.
  kCombinedSampler,
  kTexture,
  kSampler,
  kInputAttachment,
  kStorageImage,
  kUniformTexels,
  kStorageTexels,
};

// Whether it is one of the buffers of a run, as an image is if a shader could store to it.
constexpr bool LiesInBuffer(ResourceKind kind) {
  return kind <= ResourceKind::kStorageBuffer || kind == ResourceKind::kAddressed ||
         kind >= ResourceKind::kStorageImage;
}

// No descriptor set has this number.
inline constexpr uint32_t kAddressedSet = 0xffff;
// Buffer n of a run begins 4 GiB after buffer n - 1. Those that buffer references reach are first.
inline constexpr uint64_t kFirstBufferAddress = 0x1238'5670'0000;
inline constexpr uint32_t kMaxDistances = 8;  // Clip and cull distances together.

struct Resource {
  ResourceKind kind = ResourceKind::kUniformBuffer;
  Id variable = 0;
  Id type = 0;  // Of one element: the block's struct, or the image, sampler or sampled image.
  uint32_t set = 0;
  uint32_t binding = 0;
  bool is_array = false;
  uint32_t count = 1;  // An array with no declared size has kUnsizedArrayCount elements.
  bool read_only = false;
  std::string name;
};
inline constexpr uint32_t kUnsizedArrayCount = 8;

// Words of a buffer block that are all `coherent` or `volatile`, or all neither.
struct BlockRange {
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t first_word = 0;
  uint32_t end_word = ~0U;
  bool coherent = false;
};

// The order that a shader asks for between the memory accesses of different invocations.
struct MemoryOrder {
  bool shared_at_barriers = true;       // Every workgroup barrier orders shared memory.
  bool buffers_at_barriers = true;      // Likewise for buffers.
  bool buffers_between_groups = false;  // Some fence on buffers reaches beyond the workgroup.
  std::vector<BlockRange> ranges;       // Of every block; empty if nothing is coherent.
};

// What a module's execution modes ask of floats.
struct FloatControls {
  bool keeps_denormals = false;          // Of 32 bits.
  bool flushes_other_denormals = false;  // Of halves and doubles.
};

struct Interface {
  Stage stage = Stage::kFragment;
  std::vector<Varying> inputs;  // By variable, then by word. So are the outputs.
  std::vector<Varying> outputs;
  std::vector<Resource> resources;
  std::vector<Id> pointees;     // The types to which the references in blocks point.
  uint32_t clip_distances = 0;  // That a vertex shader has, before its cull distances.
  FloatControls float_controls;
  std::array<uint32_t, 3> workgroup_size = {1, 1, 1};
  MemoryOrder memory_order;
};

// Fixed-function state that a driver compiles into a fragment shader, or into its prolog.
struct PipelineState {
  // Pixels whose bit in Resources::stipple is clear are demoted before the shader starts.
  bool polygon_stipple = false;
  // Inputs that are not flat use the sample barycentrics instead of the centre or centroid ones.
  bool force_per_sample = false;
  // The chip may skip centroid barycentrics for a fully covered wave, and says so in a flag.
  bool centroid_flag = false;
  bool operator==(const PipelineState&) const = default;
};

}  // namespace wavediff::shader
