#include "isa/chip.h"

#include <array>

namespace wavediff::isa {
namespace {

// Each chip is described by how it differs from the one before it.
constexpr Chip Tahiti() {
  return {.name = "tahiti",
          .family = Family::kGcn,
          .encoding = Encoding::kGfx6,
          .sgpr_count = 104,
          .vgpr_count = 256,
          .max_vmcnt = 15,
          .max_nop_states = 8,
          .lds_bytes = 32 << 10,
          .max_scratch_bytes_per_wave = 8191 << 10,
          .smem_offset_bits = 8,
          .has_buffer_addr64 = true,
          .lds_limited_by_m0 = true,
          .trig_needs_fract = true,
          .fract_may_return_one = true,
          .integer_gather_is_shifted = true,
          .group_orders_vector_memory = true,
          .store_data_uses_expcnt = true,
          .smem_corrupts_vccz = true,
          .smem_reads_sgprs_early = true,
          .setreg_wait_states = 1};
}

constexpr Chip Bonaire() {
  Chip chip = Tahiti();
  chip.name = "bonaire";
  chip.encoding = Encoding::kGfx7;
  chip.lds_bytes = 64 << 10;
  chip.smem_literal_offset = chip.has_buffer_dwordx3 = chip.has_flat = true;
  chip.fract_may_return_one = chip.store_data_uses_expcnt = chip.smem_reads_sgprs_early = false;
  return chip;
}

constexpr Chip Tonga() {
  Chip chip = Bonaire();
  chip.name = "tonga";
  chip.encoding = Encoding::kGfx8;
  chip.sgpr_count = 102;
  chip.max_nop_states = 16;
  chip.smem_offset_in_bytes = true;
  chip.smem_offset_bits = 20;
  chip.smem_literal_offset = chip.has_buffer_addr64 = chip.smem_corrupts_vccz = false;
  chip.has_dpp = chip.has_sdwa = chip.has_ds_permute = chip.has_inverse_two_pi = true;
  chip.has_integer_clamp = chip.indexed_buffer_size_in_bytes = true;
  chip.vmem_reads_sgprs_early = chip.message_reads_m0_early = true;
  chip.setreg_wait_states = 2;
  return chip;
}

constexpr Chip Gfx900() {
  Chip chip = Tonga();
  chip.name = "gfx900";
  chip.encoding = Encoding::kGfx9;
  chip.max_vmcnt = 63;
  chip.smem_sgpr_plus_immediate = chip.has_sdwa_scalar_operands = chip.has_carryless_add = true;
  chip.lds_limited_by_m0 = chip.trig_needs_fract = chip.indexed_buffer_size_in_bytes = false;
  chip.min_max_flush_denormals = chip.interp_reads_m0_early = true;
  chip.integer_gather_is_shifted = false;
  return chip;
}

constexpr Chip Rv770() {
  return {.name = "rv770",
          .family = Family::kR600,
          .encoding = Encoding::kR700,
          .has_trans_slot = true,
          .relative_write_needs_nop = true};
}

constexpr Chip Redwood() {
  Chip chip = Rv770();
  chip.name = "redwood";
  chip.encoding = Encoding::kEvergreen;
  chip.has_interp_instructions = chip.has_bitfield_instructions = chip.has_fine_derivatives = true;
  chip.has_gather = chip.has_extended_kcache = chip.float_to_int_rounds = true;
  chip.push_before_fails_at_stack_boundary = true;
  chip.relative_write_needs_nop = false;
  return chip;
}

constexpr Chip Cayman() {
  Chip chip = Redwood();
  chip.name = "cayman";
  chip.encoding = Encoding::kCayman;
  chip.has_trans_slot = chip.push_before_fails_at_stack_boundary = false;
  chip.has_fma = chip.has_cf_end = chip.push_before_fails_in_nested_loops = true;
  return chip;
}

constexpr std::array kChips = {Tahiti(), Bonaire(), Tonga(), Gfx900(),
                               Rv770(),  Redwood(), Cayman()};

}  // namespace

std::span<const Chip> AllChips() { return kChips; }

const Chip* FindChip(std::string_view name) {
  for (const Chip& chip : kChips) {
    if (chip.name == name) return &chip;
  }
  return nullptr;
}

}  // namespace wavediff::isa
