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
  return instruction.clamp || instruction.omod != OutputModifier::kNone;
}

// Whether the four-byte encodings can name the halves that it uses.
bool HalvesFitShortForm(const Chip& chip, const Instruction& instruction) {
  if (!chip.has_true16) return instruction.halves.op_sel == 0;
  const OpcodeInfo& info = Info(instruction.opcode);
  const auto fits = [&](Operand operand, Type type, int bit) {
    return operand.IsVgpr() && IsNarrow(type) ? operand.value < 128
                                              : (instruction.halves.op_sel >> bit & 1) == 0;
  };
  return fits(instruction.dst, info.dst, 3) && fits(instruction.src[0], info.src[0], 0) &&
         fits(instruction.src[1], info.src[1], 1) && fits(instruction.src[2], info.src[2], 2);
}

Layout LayoutOf(const Chip& chip, const Instruction& instruction) {
  if (instruction.form == Form::kVop3 || instruction.dpp.in_vop3) return Layout::kVop3;
  if (instruction.form == Form::kDual) return Layout::kVopd;
  if (Info(instruction.opcode).Has(kSampler) && PrefixOf(chip, Layout::kSample).mask != 0)
    return Layout::kSample;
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
  const bool has_modifier = HasSourceModifier(instruction) || HasOutputModifier(instruction);
  if ((is_short || layout == Layout::kVintrp) && !HalvesFitShortForm(chip, instruction)) {
    return "a half of a register that a four-byte encoding cannot name";
  }
  switch (instruction.form) {
    case Form::kNative:
      return (is_short || layout == Layout::kVintrp) && has_modifier
                 ? "a modifier in a four-byte encoding"
                 : "";
    case Form::kDual:
      if (has_modifier) return "a modifier in VOPD";
      return DualNumber(chip, instruction.opcode).value_or(kSecondHalfOnly) < kSecondHalfOnly &&
                     DualNumber(chip, instruction.second.opcode)
                 ? ""
                 : "no VOPD form";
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
      if (layout == Layout::kVop3 || layout == Layout::kVop3p)
        return chip.has_vop3_dpp ? "" : "no DPP form";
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
  if (Info(instruction.opcode).format != prefix.format) number += FirstVop3Interp(chip);
  if (layout == Layout::kVopd) number = DualNumber(chip, instruction.opcode).value_or(0);

  const uint32_t low_bits = number & ((1U << prefix.opcode_width) - 1);
  Encoded encoded = {
      .words = {prefix.bits | low_bits << prefix.opcode_bit | number >> prefix.opcode_width},
      .dwords = prefix.dwords};
  Instruction fields = instruction;
  TransferFields(chip, layout, Direction::kEncode, fields, encoded);
  if (encoded.status != DecodeStatus::kOk) Refuse(chip, instruction, encoded.problem);
  for (uint32_t i = 0; i < encoded.dwords; ++i) code.push_back(encoded.words[i]);
}

bool FitsShortForm(const Chip& chip, const Instruction& instruction) {
  const ShortFormat format = ShortFormatOf(chip, instruction.opcode);
  if (format == ShortFormat::kNone) return false;
  if (HasSourceModifier(instruction) || HasOutputModifier(instruction) ||
      !HalvesFitShortForm(chip, instruction))
    return false;
  const OpcodeInfo& info = Info(instruction.opcode);
  if (info.Has(kShortOnly)) return true;
  const Sgpr mask = info.Has(kWritesExec) && chip.cmpx_writes_only_exec ? Sgpr::kExec : Sgpr::kVcc;
  return (format == ShortFormat::kVop1 || instruction.src[1].IsVgpr()) &&
         (format != ShortFormat::kVopc || instruction.dst.Is(mask)) &&
         (!info.Has(kCarryOut) || instruction.carry.Is(Sgpr::kVcc)) &&
         (info.src[2] != Type::kMask || instruction.src[2].Is(Sgpr::kVcc));
}

}  // namespace wavediff::isa::gcn
