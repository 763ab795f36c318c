// A whole program: the list of control-flow instructions, each with the clause that it runs.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isa/chip.h"
#include "isa/program.h"
#include "isa/r600/instructions.h"

namespace wavediff::isa::r600 {

// ALU instructions that run together, in the order x, y, z, w, t, and the literals after them.
struct Bundle {
  std::array<AluInstruction, kMaxSlots> instructions = {};
  uint8_t size = 0;
  std::array<uint32_t, kMaxLiterals> literals = {};

  std::span<const AluInstruction> Instructions() const { return {instructions.data(), size}; }
  void Add(const AluInstruction& instruction) { instructions.at(size++) = instruction; }
};

// 0, 2 or 4, by the highest literal that an instruction reads.
int LiteralWords(const Bundle& bundle);
// Its size in units of 64 bits, with its literals.
inline uint32_t Units(const Bundle& bundle) { return bundle.size + LiteralWords(bundle) / 2; }

// The slot of each instruction. No field names it: an opcode goes to the slot of its destination
// channel, or to t if it runs only there or a vector slot at or past that one is taken. Whether the
// outcome is legal is not checked.
std::array<uint8_t, kMaxSlots> AssignSlots(const Bundle& bundle, const Chip& chip);

struct Step {
  CfInstruction cf;
  std::vector<Bundle> bundles;            // Of an ALU clause.
  std::vector<FetchInstruction> fetches;  // Of a TEX or VTX clause.
};

// Step n is at unit n.
using Code = std::vector<Step>;

inline constexpr uint32_t kFetchUnits = 2;
constexpr ByteOffset OffsetOfUnit(uint32_t unit) { return ByteOffset{unit * kUnitBytes}; }

// Places the clauses after the list: sets the address and count of each, and every `last` bit.
void LayOut(Code& code);

// Puts each clause at its address. Throws std::logic_error as the encoders of instructions do.
std::vector<uint32_t> Encode(const Code& code, const Chip& chip);

struct DecodeError {
  // The words are not in the tables but may mean something to the chip. Otherwise they cannot.
  bool unknown = false;
  std::string rule;  // A few words joined by hyphens.
  ByteOffset address{};
  std::string text;
};

struct Decoded {
  Code code;  // After an error, as much as could be read.
  std::optional<DecodeError> error;
};

// The list of control-flow instructions is taken to run up to the first clause.
Decoded Decode(std::span<const uint32_t> words, const Chip& chip);

// Whether the chip stops after this instruction.
inline bool EndsProgram(const CfInstruction& cf, const Chip& chip) {
  return chip.has_cf_end ? cf.op == CfOp::kEnd : cf.end_of_program;
}

}  // namespace wavediff::isa::r600
