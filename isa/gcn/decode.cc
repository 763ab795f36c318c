#include "isa/gcn/decode.h"

#include <algorithm>
#include <optional>

#include "isa/gcn/layout.h"

namespace wavediff::isa::gcn {
namespace {

std::optional<Opcode> OpcodeOf(const Chip& chip, const Prefix& prefix, uint32_t word) {
  uint32_t number = word >> prefix.opcode_bit & ((1U << prefix.opcode_width) - 1);
  if (prefix.top_opcode_bit_is_first) number |= (word & 1) << prefix.opcode_width;
  number += prefix.first_number;
  if (prefix.layout == Layout::kVopd) return FindDualOpcode(chip, number);
  if (prefix.layout == Layout::kVop3 && chip.has_vop3_interp &&
      number - FirstVop3Interp(chip) < 4) {
    return FindOpcode(chip, Format::kVintrp, number - FirstVop3Interp(chip));
  }
  return FindOpcode(chip, prefix.format, number);
}

Decoded Failure(DecodeStatus status, std::string_view problem, uint32_t dwords = 1) {
  return {.status = status, .dwords = dwords, .problem = problem};
}

}  // namespace

Decoded Decode(const Chip& chip, std::span<const uint32_t> code) {
  const uint32_t word = code[0];
  const std::span<const Prefix> prefixes = Prefixes(chip);
  const auto prefix = std::ranges::find_if(
      prefixes, [word](const Prefix& each) { return (word & each.mask) == each.bits; });
  if (prefix == prefixes.end()) {
    return Failure(DecodeStatus::kInvalid, "an encoding that the chip does not have");
  }
  const std::optional<Opcode> opcode = OpcodeOf(chip, *prefix, word);
  if (!opcode) {
    const bool is_matrix =
        chip.agpr_count != 0 && prefix->layout == Layout::kVop3p && (word >> 16 & 0x7f) >= 0x2c;
    return Failure(DecodeStatus::kUnknown,
                   is_matrix ? "a matrix instruction" : "an opcode that the tables lack",
                   std::min<size_t>(prefix->dwords, code.size()));
  }

  Decoded decoded;
  decoded.instruction.opcode = *opcode;
  if (prefix->layout == Layout::kVop3 && (Info(*opcode).format == Format::kVintrp ||
                                          ShortFormatOf(chip, *opcode) != ShortFormat::kNone)) {
    decoded.instruction.form = Form::kVop3;
  }
  Encoded encoded = {.dwords = prefix->dwords};
  std::copy_n(code.begin(), std::min(code.size(), encoded.words.size()), encoded.words.begin());
  TransferFields(chip, prefix->layout, Direction::kDecode, decoded.instruction, encoded);
  if (encoded.dwords > code.size()) {
    return Failure(DecodeStatus::kInvalid, "an instruction cut off by the end of the code");
  }
  decoded.status = encoded.status;
  decoded.dwords = encoded.dwords;
  decoded.problem = encoded.problem;
  return decoded;
}

}  // namespace wavediff::isa::gcn
