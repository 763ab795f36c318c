#include "isa/gcn/opcodes.h"

#include <array>
#include <string>
#include <utility>

#include "isa/gcn/layout.h"

namespace wavediff::isa::gcn {
namespace {

using enum Encoding;

constexpr Unit UnitOf(Format format, Action action) {
  if (action == Action::kWait || action == Action::kSignal) return Unit::kControl;
  switch (format) {
    case Format::kSop1:
    case Format::kSop2:
    case Format::kSopk:
    case Format::kSopc: return Unit::kScalarAlu;
    case Format::kSopp: return Unit::kControl;
    case Format::kSmem: return Unit::kScalarMemory;
    case Format::kValu:
    case Format::kVinterp:
    case Format::kVop3p: return Unit::kVectorAlu;
    case Format::kVintrp: return Unit::kInterpolator;
    case Format::kLdsDir: return Unit::kParameterLoader;
    case Format::kDs: return Unit::kLds;
    case Format::kMubuf:
    case Format::kMtbuf:
    case Format::kFlat:
    case Format::kScratch:
    case Format::kGlobal: return Unit::kBuffer;
    case Format::kMimg: return Unit::kImage;
    case Format::kExp: return Unit::kExport;
  }
  return Unit::kNone;
}

// The chips between gfx9 and gfx10 have no column of their own. Each has the numbers of the one
// before it, but for these.
struct Change {
  Encoding from;
  Opcode opcode;
  int16_t number;
};
// clang-format off
constexpr auto kChanges = [] {
  using enum Opcode;
  return std::to_array<Change>({
    {kGfx906, v_fmac_f32, 0x13b}, {kGfx906, v_xnor_b32, 0x13d}, {kGfx906, v_mad_mix_f32, -1},
    {kGfx906, v_mad_mixlo_f16, -1}, {kGfx906, v_mad_mixhi_f16, -1}, {kGfx906, v_fma_mix_f32, 0x20},
    {kGfx906, v_fma_mixlo_f16, 0x21}, {kGfx906, v_fma_mixhi_f16, 0x22}, {kGfx906, v_dot2_f32_f16, 0x23},
    {kGfx906, v_dot2_i32_i16, 0x26}, {kGfx906, v_dot2_u32_u16, 0x27}, {kGfx906, v_dot4_i32_i8, 0x28},
    {kGfx906, v_dot4_u32_u8, 0x29}, {kGfx906, v_dot8_i32_i4, 0x2a}, {kGfx906, v_dot8_u32_u4, 0x2b},

    {kGfx90a, v_fmac_f64, 0x104}, {kGfx90a, v_mul_legacy_f32, 0x2a1}, {kGfx90a, v_dot2c_f32_f16, 0x137},
    {kGfx90a, v_dot2c_i32_i16, 0x138}, {kGfx90a, v_dot4c_i32_i8, 0x139}, {kGfx90a, v_dot8c_i32_i4, 0x13a},
    {kGfx90a, v_pk_fmac_f16, 0x13c}, {kGfx90a, v_pk_fma_f32, 0x30}, {kGfx90a, v_pk_mul_f32, 0x31},
    {kGfx90a, v_pk_add_f32, 0x32}, {kGfx90a, v_pk_mov_b32, 0x33}, {kGfx90a, v_accvgpr_read_b32, 0x58},
    {kGfx90a, v_accvgpr_write_b32, 0x59}, {kGfx90a, v_accvgpr_mov_b32, 0x192}, {kGfx90a, buffer_wbl2, 0x28},
    {kGfx90a, buffer_invl2, 0x29}, {kGfx90a, ds_add_f64, 0x5c}, {kGfx90a, ds_add_rtn_f64, 0x7c},
    {kGfx90a, buffer_atomic_add_f32, 0x4d}, {kGfx90a, global_atomic_add_f32, 0x4d},
    {kGfx90a, buffer_atomic_add_f64, 0x4f}, {kGfx90a, global_atomic_add_f64, 0x4f}, {kGfx90a, flat_atomic_add_f64, 0x4f},
    {kGfx90a, buffer_atomic_fmin_x2, 0x50}, {kGfx90a, global_atomic_fmin_x2, 0x50}, {kGfx90a, flat_atomic_fmin_x2, 0x50},
    {kGfx90a, buffer_atomic_fmax_x2, 0x51}, {kGfx90a, global_atomic_fmax_x2, 0x51}, {kGfx90a, flat_atomic_fmax_x2, 0x51},

    {kGfx942, v_mac_f32, -1}, {kGfx942, v_madmk_f32, -1}, {kGfx942, v_madak_f32, -1}, {kGfx942, v_mad_f32, -1},
    {kGfx942, v_mad_legacy_f32, -1}, {kGfx942, v_fmamk_f32, 0x117}, {kGfx942, v_fmaak_f32, 0x118},
    {kGfx942, v_mov_b64, 0x178}, {kGfx942, v_lshl_add_u64, 0x208}, {kGfx942, flat_atomic_add_f32, 0x4d},
    {kGfx942, buffer_wbinvl1, -1}, {kGfx942, buffer_wbinvl1_vol, -1}, {kGfx942, buffer_invl2, -1},
    {kGfx942, buffer_inv, 0x29},

    {kGfx950, v_bitop3_b16, 0x233}, {kGfx950, v_bitop3_b32, 0x234}, {kGfx950, v_ashr_pk_i8_i32, 0x265},
    {kGfx950, v_ashr_pk_u8_i32, 0x266}, {kGfx950, v_cvt_pk_f16_f32, 0x267}, {kGfx950, v_cvt_pk_bf16_f32, 0x268},
    {kGfx950, v_cvt_f32_bf16, 0x19b}, {kGfx950, v_minimum3_f32, 0x2a8}, {kGfx950, v_maximum3_f32, 0x2a9}});
}();
// clang-format on

constexpr std::array<int16_t, kGenerations> NumbersOf(Opcode opcode, Format format,
                                                      const int16_t (&columns)[7]) {
  const auto [gfx6, gfx7, gfx8, gfx9, gfx10, gfx11, gfx12] = columns;
  const bool is_graphics =
      format == Format::kVintrp || format == Format::kExp || format == Format::kMimg;
  const int16_t cdna = is_graphics ? int16_t{-1} : gfx9;
  std::array numbers = {gfx6, gfx7, gfx8, gfx9, gfx9, cdna, cdna, cdna, gfx10, gfx11, gfx12};
  for (const Change& change : kChanges) {
    if (change.opcode != opcode) continue;
    for (auto column = static_cast<int>(change.from); column < static_cast<int>(kGfx10); ++column)
      numbers[column] = change.number;
  }
  return numbers;
}

constexpr OpcodeInfo kOpcodes[] = {
#define WD_OPCODE(name, format, action, dst, src0, src1, src2, src3, traits, ...) \
  {#name,                                                                         \
   Format::k##format,                                                             \
   UnitOf(Format::k##format, Action::k##action),                                  \
   Action::k##action,                                                             \
   Type::k##dst,                                                                  \
   {Type::k##src0, Type::k##src1, Type::k##src2, Type::k##src3},                  \
   traits,                                                                        \
   NumbersOf(Opcode::name, Format::k##format, {__VA_ARGS__})},
#include "isa/gcn/opcodes.inc"
#undef WD_OPCODE
};

// How some generations spell a part of the opcodes' names. The rows apply in turn.
struct Respelling {
  Encoding first;
  Encoding last;
  std::string_view from;
  std::string_view to;
};
// clang-format off
constexpr Respelling kRespellings[] = {
    {kGfx6, kGfx8, "addc_co_", "addc_"}, {kGfx6, kGfx8, "subb_co_", "subb_"},
    {kGfx6, kGfx8, "subbrev_co_", "subbrev_"}, {kGfx6, kGfx7, "_co_u32", "_i32"},
    {kGfx8, kGfx8, "_co_u32", "_u32"}, {kGfx8, kGfx8, "legacy_u16", "u16"},
    {kGfx8, kGfx8, "legacy_i16", "i16"}, {kGfx8, kGfx8, "legacy_f16", "f16"},

    {kGfx90a, kGfx950, "fmin_x2", "min_f64"}, {kGfx90a, kGfx950, "fmax_x2", "max_f64"},

    {kGfx10, kGfx12, "addc_co_", "add_co_ci_"}, {kGfx10, kGfx12, "subb_co_", "sub_co_ci_"},
    {kGfx10, kGfx12, "subbrev_co_", "subrev_co_ci_"}, {kGfx10, kGfx12, "v_subrev_u", "v_subrev_nc_u"},
    {kGfx10, kGfx12, "v_add_u", "v_add_nc_u"}, {kGfx10, kGfx12, "v_add_i", "v_add_nc_i"},
    {kGfx10, kGfx12, "v_sub_u", "v_sub_nc_u"}, {kGfx10, kGfx12, "v_sub_i", "v_sub_nc_i"},

    {kGfx11, kGfx12, "image_atomic", "IMAGE"},
    {kGfx11, kGfx12, "andn1", "and_not0"}, {kGfx11, kGfx12, "andn2", "and_not1"},
    {kGfx11, kGfx12, "orn1", "or_not0"}, {kGfx11, kGfx12, "orn2", "or_not1"},
    {kGfx11, kGfx12, "ff1", "ctz"}, {kGfx11, kGfx12, "flbit_i32_b", "clz_i32_u"},
    {kGfx11, kGfx12, "flbit", "cls"}, {kGfx11, kGfx12, "ffbl", "ctz_i32"},
    {kGfx11, kGfx12, "ffbh_u", "clz_i32_u"}, {kGfx11, kGfx12, "ffbh", "cls"},
    {kGfx11, kGfx12, "legacy", "dx9_zero"}, {kGfx11, kGfx12, "_tru_", "_t_"},
    {kGfx11, kGfx12, "_rpi_", "_nearest_"}, {kGfx11, kGfx12, "_flr_", "_floor_"},
    {kGfx11, kGfx12, "pkrtz", "pk_rtz"}, {kGfx11, kGfx12, "pknorm", "pk_norm"},
    {kGfx11, kGfx12, "dot2c", "dot2acc"}, {kGfx11, kGfx12, "_inreg", ""},
    {kGfx11, kGfx12, "inst_prefetch", "set_inst_prefetch_distance"},
    {kGfx11, kGfx12, "ds_read", "ds_load"}, {kGfx11, kGfx12, "ds_write", "ds_store"},
    {kGfx11, kGfx12, "ds_wrxchg", "ds_storexchg"}, {kGfx11, kGfx12, "2st64_", "2_stride64_"},
    {kGfx11, kGfx12, "load2_", "load_2addr_"}, {kGfx11, kGfx12, "store2_", "store_2addr_"},
    {kGfx11, kGfx12, "dwordx16", "b512"}, {kGfx11, kGfx12, "dwordx8", "b256"},
    {kGfx11, kGfx12, "dwordx4", "b128"}, {kGfx11, kGfx12, "dwordx3", "b96"},
    {kGfx11, kGfx12, "dwordx2", "b64"}, {kGfx11, kGfx12, "dword", "b32"},
    {kGfx11, kGfx12, "ubyte_d16_hi", "d16_hi_u8"}, {kGfx11, kGfx12, "ubyte_d16", "d16_u8"},
    {kGfx11, kGfx12, "sbyte_d16_hi", "d16_hi_i8"}, {kGfx11, kGfx12, "sbyte_d16", "d16_i8"},
    {kGfx11, kGfx12, "byte_d16_hi", "d16_hi_b8"}, {kGfx11, kGfx12, "short_d16_hi", "d16_hi_b16"},
    {kGfx11, kGfx12, "short_d16", "d16_b16"}, {kGfx11, kGfx12, "format_d16", "d16_format"},
    {kGfx11, kGfx12, "load_ubyte", "load_u8"}, {kGfx11, kGfx12, "load_sbyte", "load_i8"},
    {kGfx11, kGfx12, "load_ushort", "load_u16"}, {kGfx11, kGfx12, "load_sshort", "load_i16"},
    {kGfx11, kGfx12, "store_byte", "store_b8"}, {kGfx11, kGfx12, "store_short", "store_b16"},
    {kGfx11, kGfx12, "c_swap", "c_swap_b32"}, {kGfx11, kGfx12, "c_cmpswap", "c_cmpswap_b32"},
    {kGfx11, kGfx12, "atomic_add", "atomic_add_u32"}, {kGfx11, kGfx12, "atomic_sub", "atomic_sub_u32"},
    {kGfx11, kGfx12, "c_smin", "c_min_i32"}, {kGfx11, kGfx12, "c_umin", "c_min_u32"},
    {kGfx11, kGfx12, "c_smax", "c_max_i32"}, {kGfx11, kGfx12, "c_umax", "c_max_u32"},
    {kGfx11, kGfx12, "atomic_and", "atomic_and_b32"}, {kGfx11, kGfx12, "atomic_or", "atomic_or_b32"},
    {kGfx11, kGfx12, "atomic_xor", "atomic_xor_b32"}, {kGfx11, kGfx12, "atomic_inc", "atomic_inc_u32"},
    {kGfx11, kGfx12, "atomic_dec", "atomic_dec_u32"},
    {kGfx11, kGfx12, "32_x2", "64"}, {kGfx11, kGfx12, "add_u32_f32", "add_f32"},
    {kGfx11, kGfx12, "c_fmin", "c_min_f32"}, {kGfx11, kGfx12, "c_fmax", "c_max_f32"},
    {kGfx12, kGfx12, "E_add", "E_add_uint"}, {kGfx12, kGfx12, "E_sub", "E_sub_uint"},
    {kGfx12, kGfx12, "E_smin", "E_min_int"}, {kGfx12, kGfx12, "E_umin", "E_min_uint"},
    {kGfx12, kGfx12, "E_smax", "E_max_int"}, {kGfx12, kGfx12, "E_umax", "E_max_uint"},
    {kGfx11, kGfx12, "IMAGE", "image_atomic"},

    {kGfx12, kGfx12, "s_addc_", "s_add_co_ci_"}, {kGfx12, kGfx12, "s_subb_", "s_sub_co_ci_"},
    {kGfx12, kGfx12, "^s_add_u", "^s_add_co_u"}, {kGfx12, kGfx12, "^s_add_i", "^s_add_co_i"},
    {kGfx12, kGfx12, "^s_sub_u", "^s_sub_co_u"}, {kGfx12, kGfx12, "^s_sub_i", "^s_sub_co_i"},
    {kGfx12, kGfx12, "s_addk_", "s_addk_co_"}, {kGfx12, kGfx12, "mad_u64", "mad_co_u64"},
    {kGfx12, kGfx12, "mad_i64", "mad_co_i64"}, {kGfx12, kGfx12, "min_f", "min_num_f"},
    {kGfx12, kGfx12, "max_f", "max_num_f"}, {kGfx12, kGfx12, "min3_f", "min3_num_f"},
    {kGfx12, kGfx12, "max3_f", "max3_num_f"}, {kGfx12, kGfx12, "med3_f", "med3_num_f"},
    {kGfx12, kGfx12, "waitcnt_depctr", "wait_alu"}, {kGfx12, kGfx12, "lds_param", "ds_param"},
    {kGfx12, kGfx12, "^exp", "^export"},
};
// clang-format on

// While a name is respelt, a ^ marks its start, and capitals hide a part from some rows.
std::string Respell(Encoding encoding, std::string_view own_name) {
  std::string name = "^" + std::string(own_name);
  for (const auto& [first, last, from, to] : kRespellings) {
    if (encoding < first || encoding > last) continue;
    if (const size_t at = name.find(from); at != std::string::npos)
      name.replace(at, from.size(), to);
  }
  return name.substr(1);
}

constexpr std::pair<Opcode, uint32_t> kDualNumbers[] = {
    {Opcode::v_fmac_f32, 0},    {Opcode::v_fmaak_f32, 1},      {Opcode::v_fmamk_f32, 2},
    {Opcode::v_mul_f32, 3},     {Opcode::v_add_f32, 4},        {Opcode::v_sub_f32, 5},
    {Opcode::v_subrev_f32, 6},  {Opcode::v_mul_legacy_f32, 7}, {Opcode::v_mov_b32, 8},
    {Opcode::v_cndmask_b32, 9}, {Opcode::v_max_f32, 10},       {Opcode::v_min_f32, 11},
    {Opcode::v_add_u32, 16},    {Opcode::v_lshlrev_b32, 17},   {Opcode::v_and_b32, 18}};

constexpr int Column(const Chip& chip) { return static_cast<int>(chip.encoding); }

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

std::string Mnemonic(const Chip& chip, Opcode opcode) {
  return Respell(chip.encoding, Info(opcode).name);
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

std::optional<uint32_t> DualNumber(const Chip& chip, Opcode opcode) {
  for (const auto& [known, number] : kDualNumbers) {
    if (chip.has_vopd && known == opcode) return number;
  }
  return std::nullopt;
}

std::optional<Opcode> FindDualOpcode(const Chip& chip, uint32_t number) {
  for (const auto& [opcode, known] : kDualNumbers) {
    if (chip.has_vopd && known == number) return opcode;
  }
  return std::nullopt;
}

}  // namespace wavediff::isa::gcn
