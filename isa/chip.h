// The chips and their features. Code asks a chip for a feature, never for its generation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace wavediff::isa {

// RDNA is of GCN's family: it runs on the same machine, with other rows and features.
enum class Family : uint8_t { kGcn, kR600 };

// Picks a column of an opcode table or a field layout. Only isa/ reads it.
enum class Encoding : uint8_t {
  kGfx6,
  kGfx7,
  kGfx8,
  kGfx9,
  kGfx906,
  kGfx90a,
  kGfx942,
  kGfx950,
  kGfx10,
  kGfx11,
  kGfx12,
  kR700,
  kEvergreen,
  kCayman
};

// Picks a row from a table of the bit layouts of buffer, image and sampler descriptors.
enum class DescriptorLayout : uint8_t { kGfx6, kGfx10, kGfx11, kGfx12 };

// Where a wait instruction's immediate holds the count for one counter. The largest count is all
// that the counter can hold, and so waits for nothing. A counter's own instruction comes before any
// that waits for it together with another.
struct WaitField {
  std::string_view counter;
  uint8_t bit = 0;
  uint8_t width = 0;
  uint8_t high_bit = 0;  // A field that grew may go on elsewhere.
  uint8_t high_width = 0;
  std::string_view instruction = "s_waitcnt";

  constexpr int most() const { return (1 << (width + high_width)) - 1; }
};

struct Chip {
  std::string_view name;
  std::array<std::string_view, 3> other_names = {};  // LLVM's and Mesa's, for the very same code.
  std::string_view group;  // What --chip calls it together with its like, or else its name.

  Family family = Family::kGcn;
  Encoding encoding = Encoding::kGfx6;
  uint8_t elf_machine = 0;          // EF_AMDGPU_MACH.
  std::span<const int> wave_sizes;  // The usual one first.

  // GCN: registers and counters.
  int sgpr_count = 0;  // Those that an instruction can name, without VCC.
  bool allocates_all_sgprs = false;
  int vgpr_count = 0;
  int agpr_count = 0;               // A second file, which comes out of the same allocation.
  bool aligns_vgpr_tuples = false;  // To an even number.
  // The next three are for waves of 64 lanes. Target has them for any size.
  int vgpr_granule = 0;  // A program asks for VGPRs in multiples of this,
  int vgpr_block = 0;    // and a SIMD hands them out in multiples of this.
  int simd_vgprs = 0;
  int group_simds = 0;  // A workgroup's waves are all resident on these; twice as many in WGP mode.
  int graphics_user_sgprs = 0;  // A compute shader has 16.
  std::span<const WaitField> wait_fields;
  int max_nop_states = 0;  // Wait states that one s_nop can give.
  int lds_bytes = 0;       // For one workgroup.
  int max_scratch_bytes_per_wave = 0;
  int scratch_unit_bytes = 0;  // A wave's scratch is a multiple of this.

  // GCN: how waves are launched. isa/setup.h says what these mean.
  bool is_compute_only = false;  // And its images are not modelled.
  bool has_wgp_mode = false;
  bool has_shared_vgprs = false;
  bool has_packed_local_ids = false;
  bool has_ids_in_ttmps = false;
  bool flat_scratch_in_sgprs = false;  // The pair after the last. Else it is a hardware register.
  bool has_architected_scratch = false;
  bool has_ngg = false;
  bool has_attribute_ring = false;  // And no parameter exports, so every vertex shader is NGG.
  bool passthrough_needs_allocation = false;
  int instance_id_vgpr = 0;  // Counted from the vertex id's.
  int ngg_vertex_id_vgpr = 0;
  int ngg_index_bits = 0;  // From one vertex of an exported primitive to the next.

  // GCN: scalar memory.
  bool smem_offset_in_bytes = false;  // Else in dwords.
  int smem_offset_bits = 0;
  bool smem_signed_offset = false;  // With one more bit, from a plain address.
  bool smem_literal_offset = false;
  bool smem_sgpr_plus_immediate = false;

  // GCN: vector memory.
  DescriptorLayout descriptor_layout = DescriptorLayout::kGfx6;
  int buffer_offset_bits = 0;               // Unsigned.
  int global_offset_bits = 0;               // With the sign. For scratch_* too.
  bool has_constant_scalar_offset = false;  // Else a buffer access names an SGPR, M0 or null.
  bool has_scratch_sgpr_plus_vgpr = false;  // Else scratch_* takes at most one register.
  bool scratch_registers_are_signed = false;
  bool swizzle_covers_scalar_offset = false;
  bool lacks_1d_images = false;  // Drivers bind each as one row of a 2D image.
  bool has_image_dim = false;    // In place of `da`. And a16 does not cover derivatives.
  // Address VGPRs that an image instruction can name one by one, with a sampler and without.
  int sample_address_fields = 1;
  int image_address_fields = 1;
  bool last_address_field_is_range = false;  // It holds all the addresses that are left.
  bool has_dlc = false;
  bool glc_stops_at_gl1 = false;  // To pass the cache behind the CU's own, a load needs dlc too.
  // glc and scc are sc0 and sc1, the two bits of a scope, and slc is nt. In an atomic, glc still
  // says that it returns.
  bool has_scope_bits = false;
  bool has_scc_bit = false;
  bool has_scopes = false;  // In place of glc, slc and dlc.

  // GCN: instructions and operand forms. For single opcodes, ask gcn::HasOpcode.
  int constant_bus_values = 1;  // Scalar values that a VALU can read. 64-bit shifts have only one.
  bool has_null_sgpr = false;
  bool has_vccz_operand = false;  // And execz.
  bool has_vop3_literal = false;
  bool has_vop3_interp = false;
  bool has_op_sel = false;
  bool has_a16 = false;
  bool has_dpp = false;
  bool has_dpp_across_rows = false;    // The wave_* and row_bcast controls.
  bool has_dpp_row_broadcast = false;  // row_newbcast, which has the numbers of row_share.
  bool has_dpp8 = false;               // And row_share, row_xmask and fi.
  bool has_vop3_dpp = false;
  bool has_dpp_scalar_src1 = false;  // In VOP3.
  bool has_true16 = false;           // Any 16-bit operand can be the high half of a VGPR.
  bool has_vopd = false;             // In waves of 32 lanes.
  bool vopd_moves_share_banks = false;
  bool has_parameter_loads = false;  // And v_interp_p10_f32, in place of v_interp_p1_f32.
  bool has_export_flags = false;     // compr and vm, and the null target.
  bool has_split_barrier = false;
  bool can_free_vgprs = false;  // By a message, which needs an s_nop right before it.
  bool has_sdwa = false;
  bool has_sdwa_scalar_operands = false;  // And omod, and any SGPRs for a compare's result.
  bool has_ds_permute = false;
  bool has_inverse_two_pi = false;  // The inline constant.
  bool has_carryless_add = false;
  bool has_buffer_dwordx3 = false;
  bool has_buffer_addr64 = false;
  bool has_flat = false;
  bool has_aperture_operands = false;
  bool has_global = false;  // And offsets for FLAT instructions.
  bool has_integer_clamp = false;

  // GCN: behaviour.
  int permute_lanes = 0;  // ds_permute and ds_bpermute stay within each group of so many lanes.
  bool cmpx_writes_only_exec = false;
  bool narrow_results_keep_other_half = false;  // All of them. Else only some opcodes' do.
  bool has_ieee_mode = false;  // And dx10_clamp. Without them, omod works in any denormal mode.
  bool lds_limited_by_m0 = false;
  bool trig_needs_fract = false;
  bool fract_may_return_one = false;
  bool min_max_flush_denormals = false;
  bool indexed_buffer_size_in_bytes = false;
  // A gather from an integer texture lands half a texel further along each axis.
  bool integer_gather_is_shifted = false;

  // GCN: the accesses that the other waves of a workgroup see in the order of issue, so that they
  // need no wait before a barrier.
  bool group_orders_lds = false;
  bool group_orders_vector_memory = false;  // Its waves share one vector cache, but for WGP mode.

  // GCN: what the chip leaves to the compiler.
  bool store_data_uses_expcnt = false;
  bool smem_corrupts_vccz = false;
  bool smem_reads_sgprs_early = false;
  bool vmem_reads_sgprs_early = false;
  bool interp_reads_m0_early = false;
  bool readlane_after_interp_hangs = false;
  bool message_reads_m0_early = false;
  bool needs_wait_states = false;         // The ones that no flag here names.
  int setreg_wait_states = 0;             // Between two writes of one hardware register.
  bool lacks_valu_interlocks = false;     // So its own results need wait states too.
  bool loads_own_all_lanes = false;       // Against the ALU, also those that are not being loaded.
  bool loads_write_out_of_order = false;  // Even two of one kind, into one VGPR.
  bool ring_stores_need_wait = false;     // Before the last export.
  bool has_transcendental_use_hazard = false;
  bool has_partial_forwarding_hazard = false;  // This and the next: in waves of 64 lanes.
  bool has_mask_write_hazard = false;
  bool has_sgpr_read_hazard = false;
  bool has_cmpx_permlane_hazard = false;

  // R600.
  bool has_trans_slot = false;
  bool has_interp_instructions = false;  // Else varyings arrive interpolated.
  bool has_bitfield_instructions = false;
  bool has_fma = false;
  bool has_fine_derivatives = false;
  bool has_gather = false;
  bool has_extended_kcache = false;
  bool has_cf_end = false;  // Else the last instruction has END_OF_PROGRAM.
  bool float_to_int_rounds = false;
  bool relative_write_needs_nop = false;
  bool push_before_fails_at_stack_boundary = false;
  bool push_before_fails_in_nested_loops = false;
  bool tex_clause_fetches_vertices = false;
  uint32_t stack_spare_elements = 0;    // That the chip takes for itself while a push is open.
  bool loops_need_stack_spare = false;  // It takes them while a loop is open, too.
};

// What code is compiled for and run as. The same bits mean other things at another wave size.
struct Target {
  const Chip* chip = nullptr;
  int wave_size = UsualWaveSize(chip);

  static constexpr int UsualWaveSize(const Chip* chip) {
    return chip == nullptr ? 0 : chip->wave_sizes.front();
  }
  // The SGPRs that a lane mask takes.
  constexpr int mask_registers() const { return (wave_size + 31) / 32; }
  constexpr int vgpr_granule() const { return chip->vgpr_granule * 64 / wave_size; }
  constexpr int vgpr_block() const { return chip->vgpr_block * 64 / wave_size; }
  constexpr int simd_vgprs() const { return chip->simd_vgprs * 64 / wave_size; }
  bool Exists() const { return std::ranges::count(chip->wave_sizes, wave_size) != 0; }
  bool operator==(const Target&) const = default;
};

std::span<const Chip> AllChips();

// By any of its names, in any letter case. Null if there is no such chip.
const Chip* FindChip(std::string_view name);

}  // namespace wavediff::isa
