// A program decoded once, with the registers that each instruction reads and writes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/gcn/decode.h"
#include "isa/gcn/instruction.h"
#include "isa/program.h"
#include "oracle/common/machine.h"

namespace wavediff::oracle::amdgpu {

using isa::gcn::Form;
using isa::gcn::Format;
using isa::gcn::Instruction;
using isa::gcn::Opcode;
using isa::gcn::Operand;
using isa::gcn::Sgpr;
using isa::gcn::Trait;
using isa::gcn::Type;

inline constexpr int kLanes = shader::kMaxWaveSize;
inline constexpr uint32_t kScalarRegisters = 128;  // With vcc, m0 and exec.

constexpr uint32_t Number(Sgpr reg) { return static_cast<uint32_t>(reg); }

// Consecutive registers of one file. It may be empty.
struct Registers {
  uint16_t first = 0;
  uint8_t count = 0;
  bool is_vector = false;

  static constexpr Registers Of(Sgpr reg, uint8_t count) {
    return {static_cast<uint16_t>(reg), count, false};
  }
  constexpr uint32_t end() const { return first + count; }
  constexpr bool IsScalar() const { return count != 0 && !is_vector; }
  constexpr bool Overlaps(Registers other) const {
    return is_vector == other.is_vector && count != 0 && other.count != 0 && first < other.end() &&
           other.first < end();
  }
  // A bit for each register, folded into 64. Ranges that overlap share a bit.
  constexpr uint64_t Footprint() const {
    return std::rotl((uint64_t{1} << count) - 1, is_vector ? first + 32 : first);
  }
  bool operator==(const Registers&) const = default;
};
inline constexpr Registers kExecRegisters = Registers::Of(Sgpr::kExec, 2);
inline constexpr Registers kVccRegisters = Registers::Of(Sgpr::kVcc, 2);
inline constexpr Registers kM0Register = Registers::Of(Sgpr::kM0, 1);

// The part of the chip that runs an instruction.
enum class Unit : uint8_t {
  kScalarAlu,
  kControl,
  kScalarMemory,
  kVectorAlu,
  kInterpolator,
  kLds,
  kBuffer,  // FLAT and global instructions too.
  kImage,
  kExport,
  kNone,  // It could not be decoded, or it is the end of the code.
};

// Step::reads holds the four sources, and then these.
inline constexpr int kOldDstSlot = 4;
inline constexpr int kImpliedSlot = 5;  // vcc or m0.
// Step::writes.
inline constexpr int kDstSlot = 0;
inline constexpr int kCarrySlot = 1;  // Also the second destination of v_swap_b32.
inline constexpr int kSideSlot = 2;   // exec or m0.

struct Step {
  Instruction instruction;
  const isa::gcn::OpcodeInfo* info = nullptr;
  isa::ByteOffset address{};
  uint32_t index = 0;
  uint32_t target = 0;  // The index of the step that a branch goes to.
  Unit unit = Unit::kNone;
  bool is_branch_target = false;
  bool starts_part = false;
  bool is_relative = false;  // M0 is added to one of its register numbers.
  std::array<Registers, 6> reads = {};
  std::array<Registers, 3> writes = {};
  uint64_t footprint = 0;  // Of all of those.
  std::span<const isa::Probe> probes;
  isa::gcn::DecodeStatus status = isa::gcn::DecodeStatus::kOk;
  std::string_view problem;  // Why the unit is kNone.

  Opcode opcode() const { return instruction.opcode; }
  bool Has(Trait trait) const { return info->Has(trait); }
  bool IsVectorAlu() const { return unit == Unit::kVectorAlu || unit == Unit::kInterpolator; }
  bool IsVectorMemory() const { return unit == Unit::kBuffer || unit == Unit::kImage; }
  bool Writes(Registers registers) const {
    return writes[0].Overlaps(registers) || writes[1].Overlaps(registers) ||
           writes[2].Overlaps(registers);
  }
};

// Fills `reads`, `writes` and `footprint` from the instruction.
void FindRegisters(const isa::Chip& chip, Step& step);

// Whether it takes derivatives of its coordinates across each quad.
bool HasImplicitDerivatives(const Step& step);

// Whether it invalidates the cache of its unit: the scalar or the vector one.
bool InvalidatesCache(const Step& step);

// Where each part of an image instruction's address is, counted from its first register.
struct ImageAddress {
  int bias = 0;
  int gradients = 0;
  int coordinates = 0;
  int lod = 0;
};
ImageAddress ImageAddressOf(const Step& step);

class Code {
 public:
  explicit Code(const isa::Program& program);

  const isa::Program& program() const { return program_; }
  const isa::Chip& chip() const { return *program_.chip; }
  // The last stands for the end of the code.
  const std::vector<Step>& steps() const { return steps_; }
  std::optional<uint32_t> StepAt(uint64_t address) const;
  // Which steps a wave could get to from `first`, whichever way its branches go.
  std::vector<bool> ReachableFrom(uint32_t first) const;

  // Such as "0x0048 `v_mul_f32 v2, s4, v2`".
  std::string Quote(uint32_t step) const;
  std::string Name(Registers registers) const;

 private:
  void LinkBranches();

  const isa::Program& program_;
  std::vector<Step> steps_;
};

}  // namespace wavediff::oracle::amdgpu
