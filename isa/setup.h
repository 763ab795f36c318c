// Register counts, and where each input of a program arrives.
//
// On every chip, interpolation parameter n, colour target n and parameter export n are GLSL
// location n, and exports carry full 32-bit channels. Depth is the first channel of the depth
// target, and the point size is the first channel of the second position.
#pragma once

#include <cstdint>
#include <vector>

namespace wavediff::isa {

enum class DescriptorKind : uint8_t {
  kBuffer,         // GCN: 4 dwords, raw.
  kPushConstants,  // Like kBuffer.
  kStipple,        // Like kBuffer: the 32 rows of the polygon stipple.
  kAttribute,      // GCN: 4 dwords, four 32-bit channels a vertex. `binding` is the location.
  kImage,          // GCN: 8 dwords.
  kSampler,        // GCN: 4 dwords.
};

// Element e of the binding is at `first + e * stride`: in bytes from the start of the descriptor
// table on GCN, and as a constant buffer, resource or sampler number on R600.
struct DescriptorRange {
  DescriptorKind kind = DescriptorKind::kBuffer;
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t count = 1;
  uint32_t first = 0;
  uint32_t stride = 0;
};

enum class UserData : uint8_t {
  kDescriptorTable,    // 2 SGPRs: a 64-bit address.
  kPushConstants,      // 2 SGPRs: a 64-bit address. Reading up to 64 bytes past the end is safe.
  kScratchDescriptor,  // 4 SGPRs: swizzled, with add_tid, based at kScratchAddress.
  kWorkgroupCount,     // 3 SGPRs.
  kBaseVertex,         // 1 SGPR.
  kBaseInstance,       // 1 SGPR.
};

// Where scratch memory begins, for code that builds its own descriptor.
inline constexpr uint64_t kScratchAddress = 0x7a00'0000'0000;

// SGPRs from s0: the user data in order; then the primitive mask (pixel) or the workgroup id x, y
// and z (compute); then the scratch wave offset, if scratch_bytes_per_lane is not 0.
// VGPRs from v0: as ps_input_addr lays them out (pixel); vertex id and instance id (vertex); local
// id x, y and z (compute). The front-face input is an integer, 0 for a back face.
struct GcnSetup {
  uint32_t sgprs = 0;  // Allocated. VCC is not among them.
  uint32_t vgprs = 0;
  uint32_t scratch_bytes_per_lane = 0;
  uint32_t lds_bytes = 0;
  uint8_t float_mode = 0xc0;   // Bits 7:0 of MODE. dx10_clamp is on and ieee is off.
  uint32_t ps_input_ena = 0;   // SPI_PS_INPUT_ENA
  uint32_t ps_input_addr = 0;  // SPI_PS_INPUT_ADDR
  // A fully covered wave gets bit 31 of the primitive mask set, and no centroid barycentrics.
  bool centroid_flag = false;
  std::vector<UserData> user_data;
  std::vector<DescriptorRange> descriptors;
};

enum class R600InputKind : uint8_t {
  kVarying,       // One location, already interpolated, in the channels of `channel_mask`.
  kBarycentrics,  // i and j, in the two channels of `channel_mask`.
  kPosition,      // x, y, z and the clip w.
  kFrontFace,     // In x: a float, above 0 for a front face.
  kVertexIds,     // gl_VertexIndex in x, gl_InstanceIndex in w.
  kAttribute,     // One location of a vertex, as the fetch shader leaves it.
};

struct R600Input {
  R600InputKind kind = R600InputKind::kVarying;
  uint8_t gpr = 0;
  uint8_t channel_mask = 0xf;
  uint8_t location = 0;
  // 0 to 2: perspective sample, centre, centroid. 3 to 5: the linear ones. 6: flat.
  uint8_t interpolation = 1;
};

// A buffer's number is both its constant-cache bank and its BUFFER_ID in a vertex fetch, where its
// stride is 16 bytes. Images and samplers each have numbers of their own.
struct R600Setup {
  uint32_t gprs = 0;
  uint32_t stack_size = 0;  // In entries of four elements.
  bool kills = false;
  std::vector<R600Input> inputs;
  std::vector<DescriptorRange> descriptors;
};

}  // namespace wavediff::isa
