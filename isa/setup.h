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

// Read-only memory. The driver chooses its address, so a pointer to it is a constant.
struct MemoryBlock {
  uint64_t address = 0;
  std::vector<Words> words;
  bool operator==(const MemoryBlock&) const = default;
};

// Bound resources lie from here up, 4 GiB apart. Blocks, code and scratch must keep clear of them.
inline constexpr uint64_t kFirstBoundAddress = 0x1236'5670'0000;

// SGPRs from s0: the user SGPRs; then the primitive mask (pixel), or the workgroup ids and the
// group-size word (compute); then the scratch wave offset, if scratch_bytes_per_lane is not 0.
// VGPRs from v0: as ps_input_addr lays them out (pixel); vertex id, instance id, garbage and
// instance id again (vertex); local id x, y and z (compute).
struct GcnSetup {
  uint32_t sgprs = 0;  // Allocated. VCC is not among them.
  uint32_t vgprs = 0;
  uint32_t scratch_bytes_per_lane = 0;
  uint32_t lds_bytes = 0;
  uint8_t float_mode = 0xc0;  // Bits 7:0 of MODE. The next two are its bits 8 and 9.
  bool dx10_clamp = true;
  bool ieee = false;

  std::array<bool, 3> workgroup_ids = {};  // TGID_X_EN to TGID_Z_EN
  bool group_size_word = false;            // TG_SIZE_EN
  uint32_t id_vgprs = 1;                   // TIDIG_COMP_CNT or VGPR_COMP_CNT, plus 1
  uint32_t ps_input_ena = 0;               // SPI_PS_INPUT_ENA
  uint32_t ps_input_addr = 0;              // SPI_PS_INPUT_ADDR
  bool float_front_face = false;           // 1.0 or -1.0. Else an integer, 0 for a back face.
  // A fully covered wave gets bit 31 of the primitive mask set, and no centroid barycentrics.
  bool centroid_flag = false;

  std::vector<Words> user_sgprs;
  std::vector<MemoryBlock> blocks;
  uint64_t code_address = 0x1235'5670'0000;
  uint64_t scratch_address = 0x7a00'0000'0000;  // Of 4 GiB, into which wave offsets point.
  bool operator==(const GcnSetup&) const = default;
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
