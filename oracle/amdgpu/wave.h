// The state of one wave, and what all the waves of a run share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "oracle/amdgpu/address_space.h"
#include "oracle/amdgpu/alu_hazards.h"
#include "oracle/amdgpu/code.h"
#include "oracle/amdgpu/hazards.h"
#include "oracle/amdgpu/rows.h"
#include "oracle/amdgpu/scoreboard.h"

namespace wavediff::oracle::amdgpu {

// The MODE register.
struct Mode {
  static constexpr uint32_t kRounding = 0xf;
  static constexpr uint32_t kTruncatesHalves = 0xc;
  static constexpr uint32_t kDenormals = 0xf0;
  static constexpr uint32_t kKeepsInputDenormals = 1 << 4;
  static constexpr uint32_t kKeepsOutputDenormals = 1 << 5;
  static constexpr uint32_t kKeepsHalfInputDenormals = 1 << 6;  // These two are for doubles too.
  static constexpr uint32_t kKeepsHalfOutputDenormals = 1 << 7;
  static constexpr uint32_t kDx10Clamp = 1 << 8;
  static constexpr uint32_t kIeee = 1 << 9;
  static constexpr uint32_t kIndexesVgprs = 1 << 27;

  uint32_t bits = 0;
  bool Has(uint32_t flag) const { return (bits & flag) != 0; }
  // Other rounding modes are not.
  bool IsModelled() const {
    const uint32_t rest = bits & ~(kDenormals | kDx10Clamp | kIeee | kIndexesVgprs);
    return rest == 0 || rest == kTruncatesHalves;
  }
};

enum class WaveStatus : uint8_t { kRunning, kAtBarrier, kEnded };

struct Wave {
  uint32_t index = 0;     // In Observation::waves.
  uint32_t slot = 0;      // Among the waves that are resident together.
  int size = 0;           // A row has room for more lanes, which are never on.
  int permute_lanes = 0;  // The chip's, but at most the size.
  WaveStatus status = WaveStatus::kRunning;
  uint32_t next_step = 0;
  uint64_t steps = 0;

  std::array<uint32_t, kScalarRegisters> sgprs = {};
  std::vector<Row> vgprs;
  std::vector<uint32_t> scratch;
  bool scc = false;
  Mode mode;
  Nudge nudge = Nudge::kNone;
  Scoreboard scoreboard;
  Hazards hazards;
  AluHazards alu_hazards;

  LaneMask launched;
  uint32_t scratch_offset = 0;
  uint32_t primitive_mask = 0;
  uint64_t flat_scratch = 0;
  uint32_t ring_offset = 0;
  uint32_t primitives = 0;     // Of an NGG wave.
  bool has_signalled = false;  // A split barrier, which has not let it go on yet.
  struct Exports {
    bool allocated = false;
    bool done = false;
    bool valid_mask = false;
    bool position = false;
    bool primitives = false;
    uint32_t pixel_targets = 0;  // A bit for each.
  } exports;
  struct Store {
    Scoreboard::Ticket ticket;
    uint32_t step = 0;
  };
  std::optional<Store> last_scratch_store;
  std::optional<Store> last_ring_store;

  uint64_t Pair(uint32_t first) const { return sgprs[first] | uint64_t{sgprs[first + 1]} << 32; }
  void SetPair(uint32_t first, uint64_t value) {
    sgprs[first] = static_cast<uint32_t>(value);
    sgprs[first + 1] = value >> 32;
  }
  // A lane mask is as wide as the wave. In a small one, the next SGPR is no part of it.
  LaneMask lanes() const { return LaneMask::FirstN(size); }
  LaneMask exec() const { return LaneMask(Pair(Number(Sgpr::kExec))) & lanes(); }
  LaneMask vcc() const { return LaneMask(Pair(Number(Sgpr::kVcc))) & lanes(); }
  LaneMask Mask(Operand operand) const {
    return LaneMask(size > 32 ? Scalar64(operand) : Scalar(operand)) & lanes();
  }
  // Writes one SGPR or two, or for null none.
  void Set(Registers registers, uint64_t value) {
    if (registers.count == 0) return;
    sgprs[registers.first] = static_cast<uint32_t>(value);
    if (registers.count == 2) sgprs[registers.first + 1] = value >> 32;
  }
  uint32_t m0() const { return sgprs[Number(Sgpr::kM0)]; }

  // The value of an operand that is not a VGPR.
  uint32_t Scalar(Operand operand) const {
    if (!operand.IsSgpr()) return operand.value;
    if (operand.value < kScalarRegisters) return sgprs[operand.value];
    if (operand.Is(Sgpr::kNull)) return 0;
    if (operand.value <= Number(Sgpr::kPrivateLimit))
      return static_cast<uint32_t>(Scalar64(operand));
    return operand.Is(Sgpr::kScc) ? scc : operand.Is(Sgpr::kVccz) ? vcc().None() : exec().None();
  }
  // A literal has 32 bits, and keeps its sign only for an opcode that is signed.
  uint64_t Scalar64(Operand operand, bool is_signed = false) const;
};

// One word that one lane of a memory instruction touched.
struct Touch {
  Space space = Space::kOutOfRange;
  uint8_t lane = 0;
  uint8_t element = 0;  // Which of the instruction's data registers.
  uint32_t buffer = 0;
  uint32_t word = 0;
  uint8_t bytes = 0xf;  // A bit for each byte of the word.

  // Tells the words of LDS and of buffers apart.
  uint64_t Key() const { return uint64_t{space == Space::kLds ? ~0U : buffer} << 32 | word; }
};

// Such as "LDS word 64", for a touch of LDS or of a buffer.
std::string Describe(const Touch& touch);

class Experimenter;

struct Context {
  const Code& code;
  const shader::Inputs& inputs;
  const RunOptions& options;
  Observation& observation;
  AddressSpace memory;
  std::vector<uint32_t> lds;  // Of the workgroup that is running.
  // Those of the instruction that is running. They are kept only while somebody watches.
  std::vector<Touch> touches;
  bool keeps_touches = false;
  Experimenter* experimenter = nullptr;

  std::vector<bool> is_legal = {};               // By step, once a wave has jumped.
  std::optional<BrokenGuard> broken_guard = {};  // The one to report, of all so far.

  const isa::Chip& chip() const { return code.chip(); }
  bool ChecksAluHazards() const { return options.checks_alu_hazards && HasAluHazards(chip()); }
  // Whether the waves of a group see each other's vector memory accesses in the order of issue.
  bool GroupSharesVectorCache() const {
    return chip().group_orders_vector_memory && !code.program().gcn.wgp_mode;
  }
  // To a buffer or an image.
  void NoteStore(const Wave& wave, const Step& step, int lane) {
    ActualWave& actual = observation.waves[wave.index];
    if (!actual.stored.Has(lane)) actual.first_store[lane] = step.address;
    actual.stored |= LaneMask::Lane(lane);
  }
  void Note(const Touch& touch) {
    if (keeps_touches) touches.push_back(touch);
  }
};

}  // namespace wavediff::oracle::amdgpu
