// The fields of the R600 family's instruction words, as plain structs.
#pragma once

#include <array>
#include <cstdint>

#include "isa/r600/opcodes.h"

namespace wavediff::isa::r600 {

inline constexpr int kChannels = 4;
inline constexpr int kGprCount = 128;
inline constexpr int kTransSlot = 4;  // Slots 0 to 3 are x, y, z and w.
inline constexpr int kMaxSlots = 5;
inline constexpr int kMaxLiterals = 4;
inline constexpr int kMaxAluClauseSlots = 128;  // Units of 64 bits, literals included.
inline constexpr int kMaxFetchClauseSize = 16;
// Addresses in control-flow instructions count units of this many bytes.
inline constexpr uint32_t kUnitBytes = 8;

// Values of AluSource::sel. Those below kGprCount are registers.
inline constexpr std::array<uint16_t, 4> kSelKcache = {128, 160, 256, 288};  // The four sets.
inline constexpr uint16_t kKcacheSetSize = 32;
inline constexpr uint16_t kKcacheLineSize = 16;
inline constexpr uint16_t kSelZero = 248;
inline constexpr uint16_t kSelOne = 249;
inline constexpr uint16_t kSelIntOne = 250;
inline constexpr uint16_t kSelIntMinusOne = 251;
inline constexpr uint16_t kSelHalf = 252;
inline constexpr uint16_t kSelLiteral = 253;  // `chan` picks one of the bundle's literals.
inline constexpr uint16_t kSelPv = 254;
inline constexpr uint16_t kSelPs = 255;
inline constexpr uint16_t kSelParameter = 448;  // Plus the interpolation parameter.
inline constexpr uint16_t kParameterCount = 32;

// The constant-cache set that `sel` reads, or -1.
constexpr int KcacheSetOf(uint16_t sel) {
  for (int set = 0; set < 4; ++set) {
    if (sel >= kSelKcache[set] && sel < kSelKcache[set] + kKcacheSetSize) return set;
  }
  return -1;
}

struct AluSource {
  uint16_t sel = 0;
  uint8_t chan = 0;
  bool neg = false;
  bool abs = false;  // Applies before neg.
  bool rel = false;
  bool operator==(const AluSource&) const = default;
};

enum class OutputModifier : uint8_t { kNone, kTimes2, kTimes4, kHalf };
enum class PredicateSelect : uint8_t { kAlways, kReserved, kIfFalse, kIfTrue };

struct AluInstruction {
  AluOp op = AluOp::kNop;
  std::array<AluSource, 3> src = {};
  uint8_t dst_gpr = 0;
  uint8_t dst_chan = 0;
  bool dst_rel = false;
  bool write = true;
  bool clamp = false;
  OutputModifier omod = OutputModifier::kNone;
  uint8_t bank_swizzle = 0;
  PredicateSelect predicate = PredicateSelect::kAlways;
  bool update_exec_mask = false;
  bool update_predicate = false;
  uint8_t index_mode = 0;  // 0: relative operands add AR.x.
  bool last = false;       // Of its bundle.
  bool operator==(const AluInstruction&) const = default;
};

// Selects of fetches and exports: 0 to 3 are channels.
using Swizzle = std::array<uint8_t, kChannels>;
inline constexpr uint8_t kSelectZero = 4;
inline constexpr uint8_t kSelectOne = 5;
inline constexpr uint8_t kSelectMasked = 7;
inline constexpr Swizzle kIdentitySwizzle = {0, 1, 2, 3};

// Vertex-fetch formats of one to four 32-bit channels.
inline constexpr std::array<uint8_t, kChannels> kFloatFormats = {14, 30, 48, 35};
inline constexpr std::array<uint8_t, kChannels> kIntegerFormats = {13, 29, 47, 34};

enum class FetchType : uint8_t { kVertex, kInstance, kNoIndexOffset, kReserved };
enum class NumberFormat : uint8_t { kNormalized, kInteger, kScaled, kReserved };

struct TextureFields {
  uint8_t sampler = 0;
  uint8_t modifier = 0;  // INST_MOD: 1 asks for fine gradients; for GATHER4 it is the channel.
  std::array<bool, kChannels> normalized = {true, true, true, true};
  std::array<int8_t, 3> offset = {};  // In half texels.
  int8_t lod_bias = 0;                // In sixteenths.
  uint8_t sampler_index_mode = 0;
  bool operator==(const TextureFields&) const = default;
};

struct VertexFields {
  FetchType type = FetchType::kNoIndexOffset;
  uint16_t offset = 0;  // In bytes.
  uint8_t format = kFloatFormats[3];
  NumberFormat number_format = NumberFormat::kScaled;
  bool use_const_fields = false;  // The format is the buffer's own.
  bool is_signed = false;
  bool srf_mode = false;
  uint8_t endian_swap = 0;
  bool no_stride = false;
  bool mega_fetch = false;
  uint8_t mega_fetch_count = 0;  // On Cayman these six bits have other uses.
  bool operator==(const VertexFields&) const = default;
};

// Only one of `texture` and `vertex` is encoded: see IsVertexFetch.
struct FetchInstruction {
  FetchOp op = FetchOp::kSample;
  uint8_t resource = 0;  // RESOURCE_ID or BUFFER_ID.
  uint8_t src_gpr = 0;
  Swizzle src_select = kIdentitySwizzle;  // A vertex fetch has only the first, a channel.
  uint8_t dst_gpr = 0;
  Swizzle dst_select = kIdentitySwizzle;  // For each channel of the register, what it gets.
  bool src_rel = false;
  bool dst_rel = false;
  bool whole_quad = false;
  bool alt_const = false;
  uint8_t resource_index_mode = 0;
  TextureFields texture;
  VertexFields vertex;
  bool operator==(const FetchInstruction&) const = default;
};

enum class KcacheMode : uint8_t { kUnused, kLock16, kLock32, kLockLoopIndex };

// A window on constant buffer `bank`, from vector kKcacheLineSize * line on.
struct KcacheSet {
  KcacheMode mode = KcacheMode::kUnused;
  uint8_t bank = 0;
  uint8_t line = 0;
  bool operator==(const KcacheSet&) const = default;
};

enum class ExportType : uint8_t { kPixel, kPosition, kParameter, kReserved };
inline constexpr uint16_t kColorTargets = 8;
inline constexpr uint16_t kDepthBase = 61;
inline constexpr uint16_t kPositionBase = 60;
inline constexpr uint16_t kPointSizeBase = 61;

struct ExportFields {
  ExportType type = ExportType::kPixel;
  uint16_t base = 0;
  uint8_t gpr = 0;
  Swizzle select = kIdentitySwizzle;
  uint8_t burst = 1;  // How many registers: 1 to 16.
  bool rel = false;
  uint8_t index_gpr = 0;
  uint8_t element_size = 3;
  bool operator==(const ExportFields&) const = default;
};

enum class Condition : uint8_t { kActive, kFalse, kBoolean, kNotBoolean };

// Only the fields of the opcode's CfForm are encoded.
struct CfInstruction {
  CfOp op = CfOp::kNop;
  uint32_t address = 0;  // Of the clause or the branch target, in units.
  uint8_t count = 1;     // The size of the clause, not less one: ALU units, or fetches.
  uint8_t pop_count = 0;
  bool end_of_program = false;    // Not in an ALU clause. Cayman ignores it.
  bool valid_pixel_mode = false;  // Not in an ALU clause.
  bool whole_quad_mode = false;
  bool barrier = true;
  Condition condition = Condition::kActive;
  uint8_t constant = 0;
  uint8_t call_count = 0;
  std::array<KcacheSet, 2> kcache = {};  // Sets 0 and 1; in ALU_EXTENDED, sets 2 and 3.
  bool alt_const = false;
  uint8_t kcache_index_modes = 0;  // In ALU_EXTENDED: two bits for each set.
  ExportFields exported;
  bool operator==(const CfInstruction&) const = default;
};

}  // namespace wavediff::isa::r600
