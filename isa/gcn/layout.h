// Where the fields of each encoding lie. One description serves both directions, so the encoder and
// the decoder cannot drift apart. Only isa/gcn includes this.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "isa/chip.h"
#include "isa/gcn/decode.h"
#include "isa/gcn/instruction.h"

namespace wavediff::isa::gcn {

// A longer prefix comes before any shorter one that it extends.
enum class Layout : uint8_t {
  kVopc,
  kVop1,
  kVop2,
  kSop1,
  kSopc,
  kSopp,
  kSopk,
  kSop2,
  kSmrd,
  kSmem,
  kVop3p,
  kVop3,
  kVopd,
  kVintrp,
  kVinterp,
  kLdsDir,
  kDs,
  kMubuf,
  kMtbuf,
  kMimg,
  kSample,  // Where image instructions with a sampler have an encoding of their own.
  kGlobal,
  kScratch,
  kFlat,
  kExp,
};
constexpr bool IsShortVector(Layout layout) {
  return layout == Layout::kVopc || layout == Layout::kVop1 || layout == Layout::kVop2;
}

// What the first dword of an encoding is known by.
struct Prefix {
  Layout layout = Layout::kVop2;
  Format format = Format::kValu;
  uint32_t mask = 0;
  uint32_t bits = 1;  // So nothing matches one that a generation lacks.
  uint8_t opcode_bit = 0;
  uint8_t opcode_width = 0;
  uint8_t dwords = 1;                    // Without a literal, SDWA or DPP dword.
  uint16_t first_number = 0;             // What OpcodeNumber gives for an opcode field of 0.
  bool top_opcode_bit_is_first = false;  // One more bit of the opcode is bit 0 of the dword.
};
std::span<const Prefix> Prefixes(const Chip& chip);
const Prefix& PrefixOf(const Chip& chip, Layout layout);

// The VOP3 opcode number of v_interp_p1_f32, on chips that have it.
uint32_t FirstVop3Interp(const Chip& chip);

// The operand number of an inline constant, and the reverse.
std::optional<uint32_t> InlineCode(const Chip& chip, uint32_t bits);
std::optional<uint32_t> InlineValue(const Chip& chip, uint32_t code);

// The longest instruction of any AMD chip is an image access with three dwords of addresses.
struct Encoded {
  std::array<uint32_t, 5> words = {};
  uint32_t dwords = 1;
  DecodeStatus status = DecodeStatus::kOk;
  std::string_view problem;
};

enum class Direction : uint8_t { kEncode, kDecode };

// Copies every field but the prefix and the opcode, one way or the other.
void TransferFields(const Chip& chip, Layout layout, Direction direction, Instruction& instruction,
                    Encoded& encoded);

}  // namespace wavediff::isa::gcn
