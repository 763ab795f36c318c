// The chips and their features. Code asks a chip for a feature, never for its generation.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace wavediff::isa {

enum class Family : uint8_t { kGcn, kR600 };

// Picks a column of an opcode table or a field layout. Only isa/ reads it.
enum class Encoding : uint8_t { kGfx6, kGfx7, kGfx8, kGfx9, kR700, kEvergreen, kCayman };

struct Chip {
  std::string_view name;
  Family family = Family::kGcn;
  Encoding encoding = Encoding::kGfx6;
  int wave_size = 64;

  // GCN: registers and counters.
  int sgpr_count = 0;  // Those that an instruction can name, without VCC.
  int vgpr_count = 0;
  int max_vmcnt = 0;
  int max_nop_states = 0;  // Wait states that one s_nop can give.
  int lds_bytes = 0;       // For one workgroup.
  int max_scratch_bytes_per_wave = 0;

  // GCN: scalar memory.
  bool smem_offset_in_bytes = false;  // Else in dwords.
  int smem_offset_bits = 0;
  bool smem_literal_offset = false;
  bool smem_sgpr_plus_immediate = false;

  // GCN: instructions and operand forms.
  bool has_dpp = false;
  bool has_sdwa = false;
  bool has_sdwa_scalar_operands = false;
  bool has_ds_permute = false;
  bool has_inverse_two_pi = false;  // The inline constant.
  bool has_carryless_add = false;
  bool has_buffer_dwordx3 = false;
  bool has_buffer_addr64 = false;
  bool has_flat = false;
  bool has_integer_clamp = false;

  // GCN: behaviour.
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
  bool group_orders_vector_memory = false;  // Its waves share one vector cache.

  // GCN: what the chip leaves to the compiler.
  bool store_data_uses_expcnt = false;
  bool smem_corrupts_vccz = false;
  bool smem_reads_sgprs_early = false;
  bool vmem_reads_sgprs_early = false;
  bool interp_reads_m0_early = false;
  bool message_reads_m0_early = false;
  int setreg_wait_states = 0;  // Between two writes of one hardware register.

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
};

std::span<const Chip> AllChips();

// Null if there is no such chip.
const Chip* FindChip(std::string_view name);

}  // namespace wavediff::isa
