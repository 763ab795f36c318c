// One decoded instruction, with the registers that it reads and writes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "isa/gcn/decode.h"
#include "isa/gcn/instruction.h"
#include "isa/program.h"
#include "shader/lanes.h"

namespace wavediff::oracle::amdgpu {

using isa::gcn::Action;
using isa::gcn::Form;
using isa::gcn::Format;
using isa::gcn::Instruction;
using isa::gcn::Opcode;
using isa::gcn::Operand;
using isa::gcn::Sgpr;
using isa::gcn::Trait;
using isa::gcn::Type;
using isa::gcn::Unit;
using shader::kMaxWaveSize;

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
// Both halves. A small wave has its mask in the first.
inline constexpr Registers kExecRegisters = Registers::Of(Sgpr::kExec, 2);
inline constexpr Registers kVccRegisters = Registers::Of(Sgpr::kVcc, 2);
inline constexpr Registers kM0Register = Registers::Of(Sgpr::kM0, 1);

// Step::reads holds the four sources, and then these. After them come the addresses that an image
// instruction names one by one, or what the second half of a VOPD reads.
inline constexpr int kOldDstSlot = 4;
inline constexpr int kImpliedSlot = 5;  // vcc or m0.
// Step::writes.
inline constexpr int kDstSlot = 0;
inline constexpr int kCarrySlot = 1;  // Also the second destination of a swap or a VOPD.
inline constexpr int kSideSlot = 2;   // exec or m0.

class Reads {
 public:
  static constexpr size_t kFixed = kImpliedSlot + 1;
  static constexpr size_t kMost = kFixed + std::tuple_size_v<decltype(Instruction::more_addresses)>;

  const Registers* begin() const { return slots_.data(); }
  const Registers* end() const { return begin() + size_; }
  size_t size() const { return size_; }
  const Registers& operator[](size_t slot) const { return slots_[slot]; }
  Registers& operator[](size_t slot) { return slots_[slot]; }
  Registers& Add() { return slots_[size_++]; }

 private:
  uint8_t size_ = kFixed;
  std::array<Registers, kMost> slots_ = {};
};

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
  bool writes_shared_vgprs = false;
  const Step* second_half = nullptr;  // Of a VOPD, as a step of its own.
  // A bit for each row of Rules: the queues that it joins, and the hazards that it starts or ends.
  uint16_t queues = 0;
  uint32_t first_of = 0;
  uint32_t second_of = 0;
  Reads reads = {};
  std::array<Registers, 3> writes = {};
  uint64_t footprint = 0;  // Of all of those.
  std::span<const isa::Probe> probes;
  isa::gcn::DecodeStatus status = isa::gcn::DecodeStatus::kOk;
  std::string_view problem;  // Why the unit is kNone.

  Opcode opcode() const { return instruction.opcode; }
  bool Has(Trait trait) const { return info->Has(trait); }
  bool Does(Action action) const { return info->action == action; }
  bool IsVectorAlu() const { return unit == Unit::kVectorAlu || unit == Unit::kInterpolator; }
  bool IsVectorMemory() const { return unit == Unit::kBuffer || unit == Unit::kImage; }
  bool Writes(Registers registers) const {
    return writes[0].Overlaps(registers) || writes[1].Overlaps(registers) ||
           writes[2].Overlaps(registers);
  }
};

}  // namespace wavediff::oracle::amdgpu
