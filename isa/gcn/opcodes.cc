#include "isa/gcn/opcodes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "isa/gcn/layout.h"

namespace wavediff::isa::gcn {
namespace {

constexpr Unit UnitOf(Format format) {
  switch (format) {
    case Format::kSop1:
    case Format::kSop2:
    case Format::kSopk:
    case Format::kSopc: return Unit::kScalarAlu;
    case Format::kSopp: return Unit::kControl;
    case Format::kSmem: return Unit::kScalarMemory;
    case Format::kValu:
    case Format::kVop3p: return Unit::kVectorAlu;
    case Format::kVintrp: return Unit::kInterpolator;
    case Format::kDs: return Unit::kLds;
    case Format::kMubuf:
    case Format::kMtbuf:
    case Format::kFlat:
    case Format::kGlobal: return Unit::kBuffer;
    case Format::kMimg: return Unit::kImage;
    case Format::kExp: return Unit::kExport;
  }
  return Unit::kNone;
}

constexpr OpcodeInfo kOpcodes[] = {
#define WD_OPCODE(name, format, action, dst, src0, src1, src2, src3, traits, ...) \
  {#name,                                                                         \
   Format::k##format,                                                             \
   UnitOf(Format::k##format),                                                     \
   Action::k##action,                                                             \
   Type::k##dst,                                                                  \
   {Type::k##src0, Type::k##src1, Type::k##src2, Type::k##src3},                  \
   traits,                                                                        \
   std::to_array<int16_t>({__VA_ARGS__})},
#include "isa/gcn/opcodes.inc"
#undef WD_OPCODE
};

// What an opcode is called in each generation, where that is not its own name.
constexpr std::pair<Opcode, std::array<std::string_view, kGenerations>> kOtherNames[] = {
    {Opcode::v_add_co_u32, {"v_add_i32", "v_add_i32", "v_add_u32"}},
    {Opcode::v_sub_co_u32, {"v_sub_i32", "v_sub_i32", "v_sub_u32"}},
    {Opcode::v_subrev_co_u32, {"v_subrev_i32", "v_subrev_i32", "v_subrev_u32"}},
    {Opcode::v_addc_co_u32, {"v_addc_u32", "v_addc_u32", "v_addc_u32"}},
    {Opcode::v_subb_co_u32, {"v_subb_u32", "v_subb_u32", "v_subb_u32"}},
    {Opcode::v_subbrev_co_u32, {"v_subbrev_u32", "v_subbrev_u32", "v_subbrev_u32"}},
    {Opcode::v_mad_legacy_u16, {"", "", "v_mad_u16"}},
    {Opcode::v_mad_legacy_i16, {"", "", "v_mad_i16"}},
    {Opcode::v_mad_legacy_f16, {"", "", "v_mad_f16"}},
    {Opcode::v_fma_legacy_f16, {"", "", "v_fma_f16"}},
};

constexpr int Column(const Chip& chip) {
  return std::min(static_cast<int>(chip.encoding), kGenerations - 1);
}

// Every (format, number) pair has a slot: 256 for each format, and then those of kValu.
constexpr uint32_t kValuNumbers = 1024;
constexpr uint32_t kOtherNumbers = 256;
constexpr uint32_t kFirstValuSlot = (static_cast<uint32_t>(Format::kExp) + 1) * kOtherNumbers;
constexpr uint32_t Slot(Format format, uint32_t number) {
  return number +
         (format == Format::kValu ? kFirstValuSlot : static_cast<uint32_t>(format) * kOtherNumbers);
}

// An opcode plus one, or 0.
constexpr auto kByNumber = [] {
  std::array<std::array<uint16_t, kFirstValuSlot + kValuNumbers>, kGenerations> table = {};
  for (int opcode = 0; opcode < kOpcodeCount; ++opcode) {
    for (int column = 0; column < kGenerations; ++column) {
      const int number = kOpcodes[opcode].numbers[column];
      if (number >= 0) table[column][Slot(kOpcodes[opcode].format, number)] = opcode + 1;
    }
  }
  return table;
}();

}  // namespace

const OpcodeInfo& Info(Opcode opcode) { return kOpcodes[static_cast<int>(opcode)]; }

bool HasOpcode(const Chip& chip, Opcode opcode) {
  return chip.family == Family::kGcn && Info(opcode).numbers[Column(chip)] >= 0;
}

std::string_view Mnemonic(const Chip& chip, Opcode opcode) {
  for (const auto& [renamed, names] : kOtherNames) {
    if (renamed == opcode && !names[Column(chip)].empty()) return names[Column(chip)];
  }
  return Info(opcode).name;
}

uint32_t OpcodeNumber(const Chip& chip, Opcode opcode) {
  return Info(opcode).numbers[Column(chip)];
}

std::optional<Opcode> FindOpcode(const Chip& chip, Format format, uint32_t number) {
  if (number >= (format == Format::kValu ? kValuNumbers : kOtherNumbers)) return std::nullopt;
  const uint16_t entry = kByNumber[Column(chip)][Slot(format, number)];
  if (entry == 0) return std::nullopt;
  return static_cast<Opcode>(entry - 1);
}

ShortFormat ShortFormatOf(const Chip& chip, Opcode opcode) {
  if (Info(opcode).format != Format::kValu || !HasOpcode(chip, opcode)) return ShortFormat::kNone;
  const uint32_t number = OpcodeNumber(chip, opcode);
  const uint32_t first_vop2 = PrefixOf(chip, Layout::kVop2).first_number;
  const uint32_t first_vop1 = PrefixOf(chip, Layout::kVop1).first_number;
  if (number < first_vop2) return ShortFormat::kVopc;
  if (number < first_vop2 + 64) return ShortFormat::kVop2;
  if (number >= first_vop1 && number < first_vop1 + 128) return ShortFormat::kVop1;
  return ShortFormat::kNone;
}

}  // namespace wavediff::isa::gcn
