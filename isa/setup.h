// The launch description: which registers and memory a wave starts with. A compiler's driver
// returns it with the code, so that the machines know the hardware and nobody's conventions.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace wavediff::isa {

enum class DescriptorKind : uint8_t {
  kBuffer,         // GCN: 4 dwords, raw.
  kPushConstants,  // Like kBuffer.
  kStipple,        // Like kBuffer: the 32 rows of the polygon stipple.
  kAttribute,      // GCN: 4 dwords, four 32-bit channels a vertex. `binding` is the location.
  kImage,          // GCN: 8 dwords.
  kSampler,        // GCN: 4 dwords.
  kTexels,         // GCN: 4 dwords, with the format and the stride of a texel buffer.
  kNothing,
};

// Names a resource that each run binds anew.
struct Bound {
  DescriptorKind kind = DescriptorKind::kNothing;
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t element = 0;
  bool operator==(const Bound&) const = default;
};

// Each is a row of 32-bit words, with zeros after its end. An unbound resource gives only zeros.
enum class Source : uint8_t {
  kGarbage,
  kConstant,        // `value`, the low half first.
  kAddress,         // Of a resource that is no image or sampler; the low half first.
  kDescriptor,      // Of a resource.
  kContents,        // Of a resource that is no image or sampler, as the run begins.
  kWorkgroupCount,  // x, y and z.
  kGridSize,        // The same, in invocations.
  kBaseVertex,
  kBaseInstance,
};

// Some words of a source.
struct Words {
  Source source = Source::kGarbage;
  uint32_t count = 1;
  Bound resource = {};
  uint32_t first = 0;
  uint64_t value = 0;
  bool operator==(const Words&) const = default;
};

constexpr Words ConstantWords(uint64_t value, uint32_t count = 1) {
  return {.source = Source::kConstant, .count = count, .value = value};
}

constexpr uint32_t CountOf(std::span<const Words> list) {
  uint32_t count = 0;
  for (const Words& words : list) count += words.count;
  return count;
}

// Memory that is no resource. The driver chooses its address, so a pointer to it is a constant.
struct MemoryBlock {
  uint64_t address = 0;
  std::vector<Words> words;
  bool is_writable = false;
  bool operator==(const MemoryBlock&) const = default;
  void Fields(auto& visit) { visit(address, words, is_writable); }
};

// Bound resources lie from here up, 4 GiB apart. What the driver places must keep clear of them.
inline constexpr uint64_t kFirstBoundAddress = 0x1236'5670'0000;

// The high words of the flat addresses that reach LDS, and a lane's scratch.
inline constexpr uint32_t kSharedAperture = 0x10000;
inline constexpr uint32_t kPrivateAperture = 0x20000;

// How the chip takes the channels of a colour export.
enum class ColorFormat : uint8_t {
  k32Bit,
  kFloat16,  // Red and green are the halves of the first source, blue and alpha of the second.
};

enum class VertexMode : uint8_t { kLegacy, kNgg, kNggPassthrough };

// SGPRs from s0: the user SGPRs; then the primitive mask (pixel), or the workgroup ids and the
// group-size word (compute); then the scratch wave offset, if scratch_bytes_per_lane is not 0.
// The group-size word has the count of the group's waves in 5:0 and this one's index in 11:6, and
// on a chip with WGP mode in 24:20 too.
//
// VGPRs from v0: as ps_input_addr lays them out (pixel); local id x, y and z (compute); the vertex
// id, and the instance id Chip::instance_id_vgpr further on and in v3 (vertex). Only the first
// `id_vgprs` of the ids' registers are filled.
//
// Some chips differ:
//
//   has_packed_local_ids     v0 is x | y << 10 | z << 20, of which `id_vgprs` fields are filled.
//   has_ids_in_ttmps         No SGPR has a workgroup id, and `workgroup_ids` means nothing: ttmp9
//                            is x, and ttmp7 is y | z << 16. ttmp8 has the wave's index in 29:25.
//   has_architected_scratch  No SGPR has a wave offset, and scratch_* needs no setting up. On other
//                            chips a buffer descriptor reaches scratch, or scratch_* does once the
//                            shader has put scratch_address plus the wave offset in FLAT_SCRATCH.
//
// An NGG vertex shader runs as a group of one wave, with a seeded number of triangles, at least 1.
//
//   exec      Garbage.
//   s0, s1    `ngg_pointer`.
//   s2        The group's vertices in 20:12, and its primitives in 30:22.
//   s3        The wave's vertices in 7:0 and primitives in 15:8, its index (0) in 27:24, and the
//             group's waves (1) in 31:28.
//   s5        With an attribute ring, the group's offset in it in 14:0, in units of 512 bytes, and
//             garbage above. Else the scratch wave offset.
//   s8 on     The user SGPRs.
//   v0        For each primitive: as it is to be exported, with passthrough or with ids in ttmps.
//             Else v0 has its first two vertices in 16 bits each, and v1 the third.
//   The ids   As above, but from Chip::ngg_vertex_id_vgpr.
//
// It must send message 9 before any export, with M0 = vertices | primitives << 12, unless it is a
// passthrough on a chip that needs none. It must export every primitive, and no more, to target 20
// with `done`: the vertices' indices, Chip::ngg_index_bits apart. Position has a `done` of its own.
//
// With an attribute ring, channel c of parameter p of the group's vertex i is what was stored at
// ring_address + 512 * (the group's offset + i / 32 * ring_parameters + p) + i % 32 * 16 + 4 * c.
// The driver makes the descriptor, as it does that of scratch.
struct GcnSetup {
  uint32_t sgprs = 0;  // Allocated. VCC is not among them.
  uint32_t vgprs = 0;
  // In waves of 64 lanes. They follow the others, and their lanes n and n + 32 are one cell.
  uint32_t shared_vgprs = 0;
  uint32_t agprs = 0;
  uint32_t scratch_bytes_per_lane = 0;
  uint32_t lds_bytes = 0;
  uint8_t float_mode = 0xc0;  // Bits 7:0 of MODE. The next two are its bits 8 and 9.
  bool dx10_clamp = true;
  bool ieee = false;
  bool wgp_mode = false;    // Compute: the group's waves spread over two CUs, each with a cache.
  bool mem_ordered = true;  // Else samples and loads on one counter may overtake each other.

  std::array<bool, 3> workgroup_ids = {};  // TGID_X_EN to TGID_Z_EN
  bool group_size_word = false;            // TG_SIZE_EN
  uint32_t id_vgprs = 1;                   // TIDIG_COMP_CNT or VGPR_COMP_CNT, plus 1
  uint32_t ps_input_ena = 0;               // SPI_PS_INPUT_ENA
  uint32_t ps_input_addr = 0;              // SPI_PS_INPUT_ADDR
  bool float_front_face = false;           // 1.0 or -1.0. Else an integer, 0 for a back face.
  // A fully covered wave gets bit 31 of the primitive mask set, and no centroid barycentrics.
  bool centroid_flag = false;
  std::array<ColorFormat, 8> color_formats = {};  // By export target.
  // The second position export has the point size. Clip and cull distances follow either way.
  bool exports_point_size = true;
  bool binds_1d_as_2d = true;
  VertexMode vertex_mode = VertexMode::kLegacy;
  uint32_t ring_parameters = 0;  // Of each vertex. The ring's stride is 16 bytes for each.

  std::vector<Words> user_sgprs;
  Words ngg_pointer = {Source::kGarbage, 2};
  std::vector<MemoryBlock> blocks;
  uint64_t code_address = 0x1235'5670'0000;
  uint64_t scratch_address = 0x7a00'0000'0000;  // Of 4 GiB, into which wave offsets point.
  uint64_t ring_address = 0x7b00'0000'0000;     // Of 4 GiB too.
  bool operator==(const GcnSetup&) const = default;
  void Fields(auto& visit) {
    visit(sgprs, vgprs, shared_vgprs, agprs, scratch_bytes_per_lane, lds_bytes, float_mode,
          dx10_clamp, ieee, wgp_mode, mem_ordered, workgroup_ids, group_size_word, id_vgprs,
          ps_input_ena, ps_input_addr, float_front_face, centroid_flag, color_formats,
          exports_point_size, binds_1d_as_2d, vertex_mode, ring_parameters, user_sgprs, ngg_pointer,
          blocks, code_address, scratch_address, ring_address);
  }
};

enum class R600InputKind : uint8_t {
  kVarying,       // One parameter, already interpolated, in the channels of `channel_mask`.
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
  uint8_t location = 0;  // Of a varying: its parameter.
  // 0 to 2: perspective sample, centre, centroid. 3 to 5: the linear ones. 6: flat.
  uint8_t interpolation = 1;
  bool operator==(const R600Input&) const = default;
};

struct R600Setup {
  uint32_t gprs = 0;
  uint32_t stack_size = 0;  // In entries of four elements.
  bool kills = false;
  std::vector<R600Input> inputs;
  // By the numbers that the code uses.
  std::vector<Bound> constant_banks;
  std::vector<Bound> buffers;  // For vertex fetches, with a stride of 16 bytes.
  std::vector<Bound> images;
  std::vector<Bound> samplers;
  bool operator==(const R600Setup&) const = default;
};

// The shader's location behind each of the chip's numbers. One past the list stands for itself.
struct Locations {
  std::vector<uint8_t> list;
  uint8_t operator[](uint8_t number) const { return number < list.size() ? list[number] : number; }
};

}  // namespace wavediff::isa
