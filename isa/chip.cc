#include "isa/chip.h"

#include <array>

namespace wavediff::isa {
namespace {

constexpr int kWave64[] = {64};

constexpr WaitField kGfx6Waits[] = {{"vmcnt", 0, 4}, {"expcnt", 4, 3}, {"lgkmcnt", 8, 4}};
constexpr WaitField kGfx9Waits[] = {{"vmcnt", 0, 4, 14, 2}, {"expcnt", 4, 3}, {"lgkmcnt", 8, 4}};

// Each chip is described by how it differs from the one before it.
constexpr Chip Tahiti() {
  return {.name = "tahiti",
          .group = "gcn",
          .family = Family::kGcn,
          .encoding = Encoding::kGfx6,
          .elf_machine = 0x20,
          .wave_sizes = kWave64,
          .sgpr_count = 104,
          .vgpr_count = 256,
          .vgpr_granule = 4,
          .group_simds = 4,
          .wait_fields = kGfx6Waits,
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
  chip.elf_machine = 0x26;
  chip.lds_bytes = 64 << 10;
  chip.smem_literal_offset = chip.has_buffer_dwordx3 = chip.has_flat = true;
  chip.fract_may_return_one = chip.store_data_uses_expcnt = chip.smem_reads_sgprs_early = false;
  return chip;
}

constexpr Chip Tonga() {
  Chip chip = Bonaire();
  chip.name = "tonga";
  chip.encoding = Encoding::kGfx8;
  chip.elf_machine = 0x29;
  chip.sgpr_count = 102;
  chip.max_nop_states = 16;
  chip.smem_offset_in_bytes = true;
  chip.smem_offset_bits = 20;
  chip.smem_literal_offset = chip.has_buffer_addr64 = chip.smem_corrupts_vccz = false;
  chip.has_dpp = chip.has_sdwa = chip.has_ds_permute = chip.has_inverse_two_pi = true;
  chip.has_vop3_interp = chip.has_integer_clamp = chip.indexed_buffer_size_in_bytes = true;
  chip.vmem_reads_sgprs_early = chip.message_reads_m0_early = true;
  chip.setreg_wait_states = 2;
  return chip;
}

constexpr Chip Gfx900() {
  Chip chip = Tonga();
  chip.name = "gfx900";
  chip.encoding = Encoding::kGfx9;
  chip.elf_machine = 0x2c;
  chip.wait_fields = kGfx9Waits;
  chip.smem_signed_offset = chip.has_op_sel = chip.has_a16 = chip.has_global = true;
  chip.smem_sgpr_plus_immediate = chip.has_sdwa_scalar_operands = chip.has_carryless_add = true;
  chip.lds_limited_by_m0 = chip.trig_needs_fract = chip.indexed_buffer_size_in_bytes = false;
  chip.min_max_flush_denormals = chip.interp_reads_m0_early = true;
  chip.integer_gather_is_shifted = false;
  return chip;
}

constexpr Chip Rv770() {
  return {.name = "rv770",
          .group = "r600",
          .family = Family::kR600,
          .encoding = Encoding::kR700,
          .elf_machine = 0x07,
          .wave_sizes = kWave64,
          .has_trans_slot = true,
          .relative_write_needs_nop = true,
          .stack_spare_elements = 2};
}

constexpr Chip Redwood() {
  Chip chip = Rv770();
  chip.name = "redwood";
  chip.encoding = Encoding::kEvergreen;
  chip.elf_machine = 0x0b;
  chip.has_interp_instructions = chip.has_bitfield_instructions = chip.has_fine_derivatives = true;
  chip.has_gather = chip.has_extended_kcache = chip.float_to_int_rounds = true;
  chip.push_before_fails_at_stack_boundary = chip.tex_clause_fetches_vertices = true;
  chip.stack_spare_elements = 1;
  chip.relative_write_needs_nop = false;
  return chip;
}

constexpr Chip Cayman() {
  Chip chip = Redwood();
  chip.name = "cayman";
  chip.encoding = Encoding::kCayman;
  chip.elf_machine = 0x0f;
  chip.has_trans_slot = chip.push_before_fails_at_stack_boundary = false;
  chip.has_fma = chip.has_cf_end = chip.push_before_fails_in_nested_loops = true;
  chip.stack_spare_elements = 2;
  chip.loops_need_stack_spare = true;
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
