// The chips and their features. Code asks a chip for a feature, never for its generation.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace wavediff::isa {

enum class Family : uint8_t { kGcn, kR600 };

// Picks a column of an opcode table or a field layout. Only isa/ reads it.
enum class Encoding : uint8_t { kGfx6, kGfx7, kGfx8, kGfx9, kR700, kEvergreen, kCayman };

// Where a wait instruction's immediate holds the count for one counter. The largest count is all
// that the counter can hold, and so waits for nothing.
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
  std::string_view group;  // What --chip calls it together with its like.
  Family family = Family::kGcn;
  Encoding encoding = Encoding::kGfx6;
  uint8_t elf_machine = 0;          // EF_AMDGPU_MACH.
  std::span<const int> wave_sizes;  // The usual one first.

  // GCN: registers and counters.
  int sgpr_count = 0;  // Those that an instruction can name, without VCC.
  int vgpr_count = 0;
  int vgpr_granule = 0;  // VGPRs are allocated in multiples of this.
  int group_simds = 0;   // A workgroup's waves are all resident on these, of vgpr_count VGPRs each.
  std::span<const WaitField> wait_fields;
  int max_nop_states = 0;  // Wait states that one s_nop can give.
  int lds_bytes = 0;       // For one workgroup.
  int max_scratch_bytes_per_wave = 0;

  // GCN: scalar memory.
  bool smem_offset_in_bytes = false;  // Else in dwords.
  int smem_offset_bits = 0;
  bool smem_signed_offset = false;  // With one more bit, from a plain address.
  bool smem_literal_offset = false;
  bool smem_sgpr_plus_immediate = false;

  // GCN: instructions and operand forms.
  int constant_bus_values = 1;  // Scalar values that one vector instruction can read.
  bool has_vop3_literal = false;
  bool has_vop3_interp = false;
  bool has_op_sel = false;
  bool has_a16 = false;
  bool has_dpp = false;
  bool has_sdwa = false;
  bool has_sdwa_scalar_operands = false;  // And omod, and any SGPRs for a compare's result.
  bool has_ds_permute = false;
  bool has_inverse_two_pi = false;  // The inline constant.
  bool has_carryless_add = false;
  bool has_buffer_dwordx3 = false;
  bool has_buffer_addr64 = false;
  bool has_flat = false;
  bool has_global = false;  // And offsets for FLAT instructions.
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
  bool Exists() const { return std::ranges::count(chip->wave_sizes, wave_size) != 0; }
  bool operator==(const Target&) const = default;
};

std::span<const Chip> AllChips();

// Null if there is no such chip.
const Chip* FindChip(std::string_view name);

}  // namespace wavediff::isa
