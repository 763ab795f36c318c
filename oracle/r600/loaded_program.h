// A program decoded once, with the address and slots of every bundle worked out.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "isa/program.h"
#include "isa/r600/code.h"
#include "oracle/common/machine.h"

namespace wavediff::oracle::r600 {

namespace hw = isa::r600;
using hw::AluOp;
using hw::CfOp;
using hw::FetchOp;
using hw::kChannels;
using isa::ByteOffset;

struct PlacedBundle {
  const hw::Bundle* bundle = nullptr;
  uint32_t unit = 0;
  std::array<uint8_t, hw::kMaxSlots> slots = {};

  int size() const { return bundle->size; }
  const hw::AluInstruction& operator[](int index) const { return bundle->instructions[index]; }
  ByteOffset Address(int index) const { return hw::OffsetOfUnit(unit + index); }
};

struct AluClause {
  std::array<hw::KcacheSet, 4> kcache = {};
  std::vector<PlacedBundle> bundles;
};

// One vector of a constant buffer.
struct ConstantAddress {
  uint32_t bank = 0;
  uint32_t vector = 0;
  bool operator==(const ConstantAddress&) const = default;
};
// `sel` must be in one of the constant-cache sets.
ConstantAddress ResolveConstant(const AluClause& clause, uint16_t sel);

struct LoadedProgram {
  LoadedProgram(const isa::Program& source, hw::Code decoded);
  LoadedProgram(const LoadedProgram&) = delete;
  LoadedProgram& operator=(const LoadedProgram&) = delete;

  // The text of the instruction at an address.
  std::string Print(ByteOffset address) const;
  // For messages: "0x0048 `MOV R1.x, R0.y`".
  std::string Quote(ByteOffset address) const;

  const isa::Program& program;
  const isa::Chip& chip;
  const isa::R600Setup& setup;
  hw::Code code;
  std::vector<AluClause> alu_clauses;  // By step; empty for a step that is not an ALU clause.
};

inline ByteOffset FetchAddress(const hw::Step& step, size_t index) {
  return hw::OffsetOfUnit(step.cf.address + index * hw::kFetchUnits);
}

// Whether the fetch takes differences between the lanes of a quad.
bool ReadsNeighbours(FetchOp op);

// A bit for each operand (x, y, z, w, before the source selects) that the fetch uses.
uint32_t UsedOperands(const hw::FetchInstruction& fetch, bool cube);

// Thrown inside the model to end a run.
struct Stop {
  Alarm alarm;
};

// These throw Stop. `text` follows the quoted instruction.
[[noreturn]] void Raise(const LoadedProgram& program, Verdict verdict, Suspect suspect,
                        ByteOffset address, const char* rule, const std::string& text);
[[noreturn]] void RaiseInvalid(const LoadedProgram& program, ByteOffset address, const char* rule,
                               const std::string& text);
[[noreturn]] void RaiseUnsupported(const LoadedProgram& program, ByteOffset address,
                                   const char* feature);

}  // namespace wavediff::oracle::r600
