// From machine code to instructions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "isa/chip.h"
#include "isa/gcn/instruction.h"

namespace wavediff::isa::gcn {

enum class DecodeStatus : uint8_t {
  kOk,
  kUnknown,  // It may be legal, but the tables lack its opcode or one of its features.
  kInvalid,  // The chip has no such encoding.
};

struct Decoded {
  Instruction instruction;
  DecodeStatus status = DecodeStatus::kOk;
  uint32_t dwords = 1;       // Never 0, so that a reader always moves on.
  std::string_view problem;  // A noun phrase, unless the status is kOk.
};

// The instruction at the start of `code`, which is not empty. An opcode that has only a VOP3
// encoding comes back as Form::kNative. Branch offsets and signed immediates are sign-extended.
Decoded Decode(const Chip& chip, std::span<const uint32_t> code);

}  // namespace wavediff::isa::gcn
