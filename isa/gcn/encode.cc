#include "isa/gcn/encode.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "isa/gcn/layout.h"
#include "isa/gcn/print.h"

namespace wavediff::isa::gcn {
namespace {

bool HasSourceModifier(const Instruction& instruction) {
  return std::ranges::any_of(instruction.src, [](Operand src) { return src.abs || src.neg; });
}

bool HasOutputModifier(const Instruction& instruction) {
  return instruction.clamp || instruction.omod != OutputModifier::kNone ||
         instruction.halves.op_sel != 0;
}

Layout LayoutOf(const Chip& chip, const Instruction& instruction) {
  if (instruction.form == Form::kVop3) return Layout::kVop3;
  const Format format = Info(instruction.opcode).format;
  if (format != Format::kValu) {
    return std::ranges::find(Prefixes(chip), format, &Prefix::format)->layout;
  }
  switch (ShortFormatOf(chip, instruction.opcode)) {
    case ShortFormat::kNone: break;
    case ShortFormat::kVop1: return Layout::kVop1;
    case ShortFormat::kVop2: return Layout::kVop2;
    case ShortFormat::kVopc: return Layout::kVopc;
  }
  return Layout::kVop3;
}

// What is wrong with the choice of Form, or nothing.
std::string_view FormProblem(const Chip& chip, const Instruction& instruction, Layout layout) {
  const OpcodeInfo& info = Info(instruction.opcode);
  const bool is_short = IsShortVector(layout);
  switch (instruction.form) {
    case Form::kNative:
      if ((is_short || layout == Layout::kVintrp) &&
          (HasSourceModifier(instruction) || HasOutputModifier(instruction))) {
        return "a modifier in a four-byte encoding";
      }
      return {};
    case Form::kVop3:
      if (info.format == Format::kVintrp && chip.has_vop3_interp) return {};
      if (info.format == Format::kValu &&
          !(info.Has(kShortOnly) &&
            ShortFormatOf(chip, instruction.opcode) != ShortFormat::kNone)) {
        return {};
      }
      return "no VOP3 form";
    case Form::kSdwa: return is_short && chip.has_sdwa ? "" : "no SDWA form";
    case Form::kDpp:
      return is_short && chip.has_dpp && !HasOutputModifier(instruction) ? "" : "no DPP form";
  }
  return {};
}

[[noreturn]] void Refuse(const Chip& chip, const Instruction& instruction,
                         std::string_view problem) {
  throw std::invalid_argument(fmt::format("cannot encode `{}` for {}: {}",
                                          Print({&chip}, instruction), chip.name, problem));
}

}  // namespace

void Encode(const Chip& chip, const Instruction& instruction, std::vector<uint32_t>& code) {
  if (!HasOpcode(chip, instruction.opcode)) Refuse(chip, instruction, "no such opcode");
  const Layout layout = LayoutOf(chip, instruction);
  if (const std::string_view problem = FormProblem(chip, instruction, layout); !problem.empty()) {
    Refuse(chip, instruction, problem);
  }
  const Prefix& prefix = PrefixOf(chip, layout);
  uint32_t number = OpcodeNumber(chip, instruction.opcode) - prefix.first_number;
  if (Info(instruction.opcode).format != prefix.format) number += kFirstVop3Interp;

  Encoded encoded = {.words = {prefix.bits | number << prefix.opcode_bit}, .dwords = prefix.dwords};
  Instruction fields = instruction;
  TransferFields(chip, layout, Direction::kEncode, fields, encoded);
  if (encoded.status != DecodeStatus::kOk) Refuse(chip, instruction, encoded.problem);
  for (uint32_t i = 0; i < encoded.dwords; ++i) code.push_back(encoded.words[i]);
}

bool FitsShortForm(const Chip& chip, const Instruction& instruction) {
  const ShortFormat format = ShortFormatOf(chip, instruction.opcode);
  if (format == ShortFormat::kNone) return false;
  if (HasSourceModifier(instruction) || HasOutputModifier(instruction)) return false;
  const OpcodeInfo& info = Info(instruction.opcode);
  if (info.Has(kShortOnly)) return true;
  return (format == ShortFormat::kVop1 || instruction.src[1].IsVgpr()) &&
         (format != ShortFormat::kVopc || instruction.dst.Is(Sgpr::kVcc)) &&
         (!info.Has(kCarryOut) || instruction.carry.Is(Sgpr::kVcc)) &&
         (info.src[2] != Type::kMask || instruction.src[2].Is(Sgpr::kVcc));
}

}  // namespace wavediff::isa::gcn
