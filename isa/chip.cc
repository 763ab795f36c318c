#include "isa/chip.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace wavediff::isa {
namespace {

constexpr int kWave64[] = {64};
constexpr int kWave32And64[] = {32, 64};

constexpr WaitField kGfx6Waits[] = {{"vmcnt", 0, 4}, {"expcnt", 4, 3}, {"lgkmcnt", 8, 4}};
constexpr WaitField kGfx9Waits[] = {{"vmcnt", 0, 4, 14, 2}, {"expcnt", 4, 3}, {"lgkmcnt", 8, 4}};
constexpr WaitField kStoreWait = {"vscnt", 0, 6, 0, 0, "s_waitcnt_vscnt"};
constexpr WaitField kGfx10Waits[] = {
    {"vmcnt", 0, 4, 14, 2}, {"expcnt", 4, 3}, {"lgkmcnt", 8, 6}, kStoreWait};
constexpr WaitField kGfx11Waits[] = {
    {"vmcnt", 10, 6}, {"expcnt", 0, 3}, {"lgkmcnt", 4, 6}, kStoreWait};
constexpr WaitField kGfx12Waits[] = {
    {"loadcnt", 0, 6, 0, 0, "s_wait_loadcnt"},
    {"samplecnt", 0, 6, 0, 0, "s_wait_samplecnt"},
    {"storecnt", 0, 6, 0, 0, "s_wait_storecnt"},
    {"dscnt", 0, 6, 0, 0, "s_wait_dscnt"},
    {"kmcnt", 0, 5, 0, 0, "s_wait_kmcnt"},
    {"expcnt", 0, 3, 0, 0, "s_wait_expcnt"},
    {"loadcnt", 8, 6, 0, 0, "s_wait_loadcnt_dscnt"},
    {"dscnt", 0, 6, 0, 0, "s_wait_loadcnt_dscnt"},
    {"storecnt", 8, 6, 0, 0, "s_wait_storecnt_dscnt"},
    {"dscnt", 0, 6, 0, 0, "s_wait_storecnt_dscnt"},
};

// Each chip is described by how it differs from the one before it.
constexpr Chip Tahiti() {
  return {.name = "tahiti",
          .other_names = {"gfx600"},
          .group = "gcn",
          .family = Family::kGcn,
          .encoding = Encoding::kGfx6,
          .elf_machine = 0x20,
          .wave_sizes = kWave64,
          .sgpr_count = 104,
          .vgpr_count = 256,
          .vgpr_granule = 4,
          .vgpr_block = 4,
          .simd_vgprs = 256,
          .group_simds = 4,
          .graphics_user_sgprs = 16,
          .wait_fields = kGfx6Waits,
          .max_nop_states = 8,
          .lds_bytes = 32 << 10,
          .max_scratch_bytes_per_wave = 8191 << 10,
          .scratch_unit_bytes = 1024,
          .instance_id_vgpr = 1,
          .smem_offset_bits = 8,
          .buffer_offset_bits = 12,
          .has_constant_scalar_offset = true,
          .has_vccz_operand = true,
          .has_export_flags = true,
          .has_buffer_addr64 = true,
          .permute_lanes = 64,
          .has_ieee_mode = true,
          .lds_limited_by_m0 = true,
          .trig_needs_fract = true,
          .fract_may_return_one = true,
          .integer_gather_is_shifted = true,
          .group_orders_vector_memory = true,
          .store_data_uses_expcnt = true,
          .smem_corrupts_vccz = true,
          .smem_reads_sgprs_early = true,
          .readlane_after_interp_hangs = true,
          .needs_wait_states = true,
          .setreg_wait_states = 1};
}

constexpr Chip Bonaire() {
  Chip chip = Tahiti();
  chip.name = "bonaire";
  chip.other_names = {"gfx704"};
  chip.encoding = Encoding::kGfx7;
  chip.elf_machine = 0x26;
  chip.lds_bytes = 64 << 10;
  chip.smem_literal_offset = chip.has_buffer_dwordx3 = chip.has_flat = true;
  chip.fract_may_return_one = chip.store_data_uses_expcnt = chip.smem_reads_sgprs_early = false;
  chip.readlane_after_interp_hangs = false;
  return chip;
}

constexpr Chip Tonga() {
  Chip chip = Bonaire();
  chip.name = "tonga";
  chip.other_names = {"gfx802"};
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
  chip.has_dpp_across_rows = true;
  chip.setreg_wait_states = 2;
  return chip;
}

constexpr Chip Gfx900() {
  Chip chip = Tonga();
  chip.name = "gfx900";
  chip.other_names = {"vega10"};
  chip.encoding = Encoding::kGfx9;
  chip.elf_machine = 0x2c;
  chip.wait_fields = kGfx9Waits;
  chip.graphics_user_sgprs = 32;
  chip.flat_scratch_in_sgprs = true;
  chip.global_offset_bits = 13;
  chip.smem_signed_offset = chip.has_op_sel = chip.has_a16 = chip.has_global = true;
  chip.smem_sgpr_plus_immediate = chip.has_sdwa_scalar_operands = chip.has_carryless_add = true;
  chip.lds_limited_by_m0 = chip.trig_needs_fract = chip.indexed_buffer_size_in_bytes = false;
  chip.min_max_flush_denormals = chip.interp_reads_m0_early = true;
  chip.integer_gather_is_shifted = false;
  chip.lacks_1d_images = chip.has_aperture_operands = true;
  return chip;
}

// The chip under another name, outside its group.
constexpr Chip Relative(Chip chip, std::string_view name, std::string_view other_name,
                        uint8_t elf_machine) {
  chip.name = chip.group = name;
  chip.other_names = {other_name};
  chip.elf_machine = elf_machine;
  return chip;
}

// LLVM's gfx803 is both of these.
constexpr Chip Fiji() { return Relative(Tonga(), "fiji", "gfx803", 0x2a); }
constexpr Chip Polaris10() { return Relative(Tonga(), "polaris10", "polaris11", 0x2a); }

constexpr Chip Gfx906() {
  Chip chip = Relative(Gfx900(), "gfx906", "vega20", 0x2f);
  chip.encoding = Encoding::kGfx906;
  return chip;
}

constexpr Chip Gfx90a() {
  Chip chip = Relative(Gfx900(), "gfx90a", "mi200", 0x3f);
  chip.other_names[1] = "aldebaran";
  chip.group = "cdna";
  chip.encoding = Encoding::kGfx90a;
  chip.agpr_count = 256;
  chip.vgpr_granule = chip.vgpr_block = 8;
  chip.simd_vgprs = 512;
  chip.is_compute_only = chip.aligns_vgpr_tuples = chip.has_packed_local_ids = true;
  chip.has_scc_bit = chip.has_dpp_row_broadcast = true;
  chip.has_vop3_interp = false;
  return chip;
}

constexpr Chip Gfx942() {
  Chip chip = Gfx90a();
  chip.name = "gfx942";
  chip.other_names = {"mi300"};
  chip.encoding = Encoding::kGfx942;
  chip.elf_machine = 0x4c;
  chip.flat_scratch_in_sgprs = false;
  chip.has_architected_scratch = chip.has_scratch_sgpr_plus_vgpr = true;
  chip.has_scope_bits = chip.lacks_valu_interlocks = true;
  return chip;
}

constexpr Chip Gfx950() {
  Chip chip = Gfx942();
  chip.name = "gfx950";
  chip.other_names = {"mi350"};
  chip.encoding = Encoding::kGfx950;
  chip.elf_machine = 0x4f;
  chip.lds_bytes = 160 << 10;
  return chip;
}

constexpr Chip Gfx1030() {
  Chip chip = Relative(Gfx900(), "gfx1030", "navi21", 0x36);
  chip.other_names[1] = "sienna_cichlid";
  chip.group = "rdna";
  chip.encoding = Encoding::kGfx10;
  chip.wave_sizes = kWave32And64;
  chip.sgpr_count = 106;
  chip.allocates_all_sgprs = true;
  chip.vgpr_block = 8;
  chip.simd_vgprs = 512;
  chip.group_simds = 2;
  chip.flat_scratch_in_sgprs = chip.lacks_1d_images = false;
  chip.wait_fields = kGfx10Waits;
  chip.has_wgp_mode = chip.has_shared_vgprs = true;
  chip.has_ngg = chip.passthrough_needs_allocation = true;
  chip.instance_id_vgpr = 3;
  chip.ngg_vertex_id_vgpr = 5;
  chip.ngg_index_bits = 10;
  chip.descriptor_layout = DescriptorLayout::kGfx10;
  chip.global_offset_bits = 12;
  chip.sample_address_fields = chip.image_address_fields = 13;
  chip.has_image_dim = chip.has_dlc = chip.glc_stops_at_gl1 = true;
  chip.constant_bus_values = 2;
  chip.has_null_sgpr = chip.has_vop3_literal = chip.has_dpp8 = true;
  chip.has_dpp_across_rows = false;
  chip.permute_lanes = 32;
  chip.cmpx_writes_only_exec = chip.narrow_results_keep_other_half = true;
  chip.vmem_reads_sgprs_early = chip.interp_reads_m0_early = chip.message_reads_m0_early = false;
  chip.needs_wait_states = false;
  chip.setreg_wait_states = 0;
  return chip;
}

constexpr Chip Gfx1100() {
  Chip chip = Gfx1030();
  chip.name = "gfx1100";
  chip.other_names = {"navi31"};
  chip.encoding = Encoding::kGfx11;
  chip.elf_machine = 0x41;
  chip.vgpr_block = 12;
  chip.simd_vgprs = 768;
  chip.wait_fields = kGfx11Waits;
  chip.scratch_unit_bytes = 256;
  chip.max_scratch_bytes_per_wave = 0x7fff * 256;
  chip.has_packed_local_ids = chip.has_architected_scratch = chip.has_attribute_ring = true;
  chip.passthrough_needs_allocation = false;
  chip.descriptor_layout = DescriptorLayout::kGfx11;
  chip.global_offset_bits = 13;
  chip.sample_address_fields = chip.image_address_fields = 5;
  chip.has_scratch_sgpr_plus_vgpr = chip.last_address_field_is_range = true;
  chip.glc_stops_at_gl1 = chip.has_vccz_operand = chip.has_export_flags = false;
  chip.has_sdwa = chip.has_sdwa_scalar_operands = chip.has_vop3_interp = false;
  chip.has_vop3_dpp = chip.has_true16 = chip.has_vopd = chip.has_parameter_loads = true;
  chip.can_free_vgprs = chip.loads_own_all_lanes = chip.ring_stores_need_wait = true;
  chip.has_transcendental_use_hazard = chip.has_partial_forwarding_hazard = true;
  chip.has_mask_write_hazard = chip.has_cmpx_permlane_hazard = true;
  return chip;
}

constexpr Chip Gfx1201() {
  Chip chip = Gfx1100();
  chip.name = "gfx1201";
  chip.other_names = {"navi48", "gfx1200", "navi44"};
  chip.encoding = Encoding::kGfx12;
  chip.elf_machine = 0x4e;
  chip.wait_fields = kGfx12Waits;
  chip.max_scratch_bytes_per_wave = 0x3ffff * 256;
  chip.has_ids_in_ttmps = true;
  chip.has_shared_vgprs = false;
  chip.instance_id_vgpr = 1;
  chip.ngg_vertex_id_vgpr = 3;
  chip.ngg_index_bits = 9;
  chip.smem_offset_bits = chip.buffer_offset_bits = 23;
  chip.descriptor_layout = DescriptorLayout::kGfx12;
  chip.global_offset_bits = 24;
  chip.sample_address_fields = 4;
  chip.scratch_registers_are_signed = chip.swizzle_covers_scalar_offset = chip.has_scopes = true;
  chip.has_constant_scalar_offset = chip.has_dlc = chip.has_ieee_mode = false;
  chip.has_dpp_scalar_src1 = chip.vopd_moves_share_banks = chip.has_split_barrier = true;
  chip.permute_lanes = 64;
  chip.loads_write_out_of_order = chip.has_sgpr_read_hazard = true;
  chip.ring_stores_need_wait = chip.has_transcendental_use_hazard = false;
  chip.has_partial_forwarding_hazard = chip.has_mask_write_hazard = false;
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

constexpr std::array kChips = {Tahiti(),  Bonaire(), Tonga(),     Gfx900(), Rv770(),   Redwood(),
                               Cayman(),  Fiji(),    Polaris10(), Gfx906(), Gfx1030(), Gfx1100(),
                               Gfx1201(), Gfx90a(),  Gfx942(),    Gfx950()};

}  // namespace

std::span<const Chip> AllChips() { return kChips; }

const Chip* FindChip(std::string_view name) {
  const auto matches = [name](std::string_view known) {
    return !known.empty() && std::ranges::equal(known, name, {}, {}, [](unsigned char letter) {
      return std::tolower(letter);
    });
  };
  for (const Chip& chip : kChips) {
    if (matches(chip.name) || std::ranges::any_of(chip.other_names, matches)) return &chip;
  }
  return nullptr;
}

}  // namespace wavediff::isa
