// Modifiers, modes, operand kinds and sequences, on values that were worked out without the
// machine. Each opcode on its own is in opcodes_test.cc.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "base/random.h"
#include "isa/gcn/encode.h"
#include "tests/oracle/amdgpu/bench.h"

namespace wavediff::oracle::amdgpu {
namespace {

constexpr uint32_t F(float value) { return std::bit_cast<uint32_t>(value); }
constexpr uint32_t kNan = 0x7fc00000;

// The inputs are in v4 to v6 and in s32 to s34. The result is in lane 5 of v10, and of v11 for its
// high half.
struct Sum {
  std::string text;
  std::array<uint32_t, 3> inputs;
  uint64_t result;
  std::string_view chips = kAllChips;
};
constexpr int kLane = 5;

void CheckSums(std::span<const Sum> sums) {
  for (const char chip : kAllChips) {
    std::vector<std::string> bodies;
    std::vector<uint64_t> results;
    for (const Sum& sum : sums) {
      if (sum.chips.find(chip) == std::string_view::npos) continue;
      std::string body = "v_mov_b32 v10, 0; v_mov_b32 v11, 0; s_mov_b64 s[30:31], 0;";
      for (int i = 0; i < 3; ++i) {
        body += fmt::format("s_mov_b32 s{0}, {2:#x}; v_mov_b32 v{1}, s{0};", 32 + i, 4 + i,
                            sum.inputs[i]);
      }
      bodies.push_back(body + "s_nop 1;" + sum.text);
      results.push_back(sum.result);
    }
    const std::vector<isa::Program> programs = AssembleAll(chip, bodies);
    for (size_t i = 0; i < programs.size(); ++i) {
      SCOPED_TRACE(std::string(ChipOf(chip).name) + ": " + bodies[i]);
      const Observation seen = RunOnBench(programs[i]);
      ASSERT_FALSE(seen.alarm) << seen.alarm->text;
      const std::vector<ActualOutput>& outputs = seen.waves[0].outputs;
      const uint64_t actual = outputs[0].values[kLane] | uint64_t{outputs[1].values[kLane]} << 32;
      EXPECT_EQ(fmt::format("{:#x}", actual), fmt::format("{:#x}", results[i]));
    }
  }
}

// For an instruction that writes s30 or s[30:31].
std::string Scalar(const std::string& text) {
  return text + "; s_waitcnt 0; v_mov_b32 v10, s30; v_mov_b32 v11, s31";
}
std::string Unary(const std::string& name) { return name + " v10, v4"; }
std::string Binary(const std::string& name) { return name + " v10, v4, v5"; }
std::string Ternary(const std::string& name) { return name + " v10, v4, v5, v6"; }
constexpr uint64_t kFlag = uint64_t{1} << 32;

TEST(SemanticsTest, ConstantsOf64Bits) {
  const Sum sums[] = {
      {Scalar("s_mov_b64 s[30:31], -2"), {}, ~uint64_t{1}},
      {Scalar("s_mov_b64 s[30:31], 0x80000000"), {}, 0x80000000},
  };
  CheckSums(sums);
}

TEST(SemanticsTest, Floats) {
  const std::string keep = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3;";
  const Sum sums[] = {
      {Binary("v_add_f32"), {1, 1}, 0},
      {keep + Binary("v_add_f32"), {1, 1}, 2},
      {keep + Ternary("v_mad_f32"), {1, F(1), 1}, 0},
      {Binary("v_max_f32"), {1, 0}, 1, "678"},
      {Binary("v_max_f32"), {1, 0}, 0, "9"},
      {Binary("v_min_f32"), {0, F(-0.0F)}, F(-0.0F)},
      {"v_subrev_f32 v10, -|v4|, v5 div:2", {F(-3), F(1)}, F(2)},
      {keep + "v_add_f32 v10, v4, v5 mul:4", {F(3), F(1)}, F(4)},
      {"v_add_f32 v10, v4, v5 clamp mul:2", {F(0.25F), F(0.5F)}, F(1)},
      {"v_add_f32 v10, v4, v4 clamp", {kNan}, 0},
      {Unary("v_fract_f32"), {F(-0x1p-30F)}, F(1), "6"},
      {Unary("v_fract_f32"), {F(-0x1p-30F)}, 0x3f7fffff, "789"},
      {Unary("v_rcp_f32"), {F(3)}, 0x3eaaaaab},
      {Unary("v_rsq_f32"), {F(16)}, F(0.25F)},
      {Unary("v_exp_f32"), {F(-3)}, F(0.125F)},
      {Unary("v_log_f32"), {F(32)}, F(5)},
      {Unary("v_sin_f32"), {F(1.75F)}, F(-1)},
      {Unary("v_cos_f32"), {F(-0.5F)}, F(-1)},
      {Unary("v_sin_f32"), {F(300.25F)}, 0, "678"},
      {Unary("v_sin_f32"), {F(300.25F)}, F(1), "9"},
      {"v_interp_p1_f32 v10, v0, attr0.x; v_interp_p2_f32 v10, v1, attr0.x", {}, F(1.5F)},
  };
  CheckSums(sums);
}

TEST(SemanticsTest, TheDivisionSequenceRoundsCorrectly) {
  const std::string divide =
      "v_div_scale_f32 v7, s[30:31], v5, v5, v4; v_div_scale_f32 v8, vcc, v4, v5, v4; v_rcp_f32 "
      "v9, v7;"
      "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3; v_fma_f32 v12, -v7, v9, 1.0;"
      "v_fma_f32 v9, v12, v9, v9; v_mul_f32 v12, v8, v9; v_fma_f32 v13, -v7, v12, v8;"
      "v_fma_f32 v12, v13, v9, v12; v_fma_f32 v7, -v7, v12, v8; v_div_fmas_f32 v7, v7, v9, v12;"
      "v_div_fixup_f32 v10, v7, v5, v4";
  std::vector<Sum> sums = {{divide, {F(-1), 0}, F(-INFINITY), "8"}, {divide, {0, F(3)}, 0, "8"}};
  base::Random random(7);
  while (sums.size() < 300) {
    const auto a = std::bit_cast<float>(static_cast<uint32_t>(random.Next()));
    const auto b = std::bit_cast<float>(static_cast<uint32_t>(random.Next()));
    if (std::isnormal(a) && std::isnormal(b)) sums.push_back({divide, {F(a), F(b)}, F(a / b), "8"});
  }
  CheckSums(sums);
}

TEST(SemanticsTest, Integers) {
  const Sum sums[] = {
      {"v_mad_i64_i32 v[10:11], vcc, v4, v5, 1", {~0U, 3}, ~uint64_t{1}, "789"},
      {Scalar("s_mov_b64 exec, 60; v_cmp_gt_u32 s[30:31], 4, v2; s_mov_b64 exec, -1"), {}, 12},
      {Scalar("v_cmp_lt_i64 s[30:31], v[4:5], 0"), {0, ~0U}, ~uint64_t{0}},
  };
  CheckSums(sums);
}

TEST(SemanticsTest, NarrowOperations) {
  const std::string ones = "v_mov_b32 v10, -1;";
  const Sum sums[] = {
      {"v_add_f16 v10, 1.0, v4", {0x4000}, 0x4200, "89"},
      {"v_or_b32_sdwa v10, sext(v4), v5 src0_sel:BYTE_1 src1_sel:WORD_1",
       {0x8000, 0x10000},
       0xffffff81,
       "89"},
      {ones + "v_mov_b32_sdwa v10, v4 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE",
       {0x112},
       0xff12ffff,
       "89"},
      {"v_mov_b32_sdwa v10, v4 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", {0x81}, 0xffff8100, "89"},
      {"v_cvt_f32_f16_sdwa v10, -v4 src0_sel:WORD_1", {0x40000000}, F(-2), "89"},
      {"v_pk_sub_i16 v10, v4, v5 op_sel:[1,0] op_sel_hi:[0,1]",
       {0x50003, 0x40001},
       0xffff0004,
       "9"},
      {"v_mad_mix_f32 v10, v4, v5, -v6 op_sel:[1,0,0] op_sel_hi:[1,0,1]",
       {0x40000000, F(3), 0x3c00},
       F(5),
       "9"},
  };
  CheckSums(sums);
}

TEST(SemanticsTest, AcrossLanes) {
  const auto without_lane_4 = [](const std::string& text) {
    return "v_mov_b32 v10, 63; s_mov_b64 exec, 0xef;" + text + "; s_mov_b64 exec, -1";
  };
  const Sum sums[] = {
      {"ds_swizzle_b32 v10, v2 offset:swizzle(QUAD_PERM,0,3,0,0)", {}, 7},
      {"ds_swizzle_b32 v10, v2 offset:swizzle(SWAP,16)", {}, 21},
      {without_lane_4("ds_swizzle_b32 v10, v2 offset:0x8000"), {}, 0},
      {"ds_bpermute_b32 v10, v4, v2 offset:4", {4 * 70}, 7, "89"},
      {"v_mov_b32_dpp v10, v2 row_shr:2; v_mov_b32_dpp v11, v2 row_ror:6", {}, 0xf00000003, "89"},
      {"v_mov_b32_dpp v10, v2 row_mirror; v_mov_b32_dpp v11, v2 wave_shl:1", {}, 0x60000000a, "89"},
      {"v_mov_b32_dpp v10, v2 row_shl:1 bank_mask:0xd", {}, 0, "89"},
      {without_lane_4("v_mov_b32_dpp v10, v2 row_shr:1"), {}, 63, "89"},
      {without_lane_4("v_mov_b32_dpp v10, v2 row_shr:1 bound_ctrl:1"), {}, 0, "89"},
      {Scalar("v_mov_b32_dpp v4, v2 row_bcast:15; v_mov_b32_dpp v5, v2 row_bcast:31;"
              "v_readlane_b32 s30, v4, 50; v_readlane_b32 s31, v5, 50"),
       {},
       31 * kFlag | 47,
       "89"},
  };
  CheckSums(sums);
}

TEST(SemanticsTest, Memory) {
  const std::string store = "buffer_store_dword v4, off, s[8:11], 0;";
  const Sum sums[] = {
      {Scalar("s_buffer_load_dwordx2 s[30:31], s[8:11], 4"), {}, 105 * kFlag | 104, "67"},
      {Scalar("s_buffer_load_dwordx2 s[30:31], s[8:11], 4"), {}, 102 * kFlag | 101, "89"},
      {Scalar("s_buffer_load_dwordx2 s[30:31], s[8:11], s32"), {1020}, 355},
      {Scalar("s_buffer_load_dword s30, s[8:11], s32 offset:8"), {4}, 103, "9"},
      {Scalar(store + "s_waitcnt 0; s_buffer_load_dword s30, s[8:11], 0"), {7}, 100},
      {store + "buffer_load_dwordx2 v[10:11], off, s[8:11], 0", {7}, 101 * kFlag | 7},
      {"buffer_load_dwordx2 v[10:11], v3, s[8:11], s32 offen offset:900", {100}, 355},
      {"buffer_atomic_smin v4, v3, s[8:11], 0 offen glc; buffer_load_dword v11, v3, s[8:11], 0 "
       "offen;"
       "s_waitcnt 0; v_mov_b32 v10, v4",
       {~0U},
       ~0U * kFlag | 105},
      {"buffer_store_dword v2, off, s[4:7], s12 offset:8; buffer_load_dword v10, v4, s[4:7], s12 "
       "offen",
       {8},
       5},
      {"v_mov_b32 v5, 0; buffer_load_dword v10, v[4:5], s[8:11], 0 addr64", {12}, 103, "67"},
      {"global_load_dword v10, v3, s[8:9] offset:4", {}, 106, "9"},
      {"s_mov_b32 m0, 8; ds_write_b32 v3, v2; ds_read_b32 v10, v3", {}, 0, "678"},
      {"s_mov_b32 m0, 8; ds_write_b32 v3, v2; ds_read_b32 v10, v3", {}, 5, "9"},
      // The coordinates move by four texels from pixel to pixel, even where lanes are off.
      {"s_mov_b64 exec, 32; image_sample v[10:11], v[0:1], s[16:23], s[24:27] dmask:3; s_mov_b64 "
       "exec, -1",
       {},
       kFlag | 2},
      {"image_sample_l v[10:11], v[4:6], s[16:23], s[24:27] dmask:5",
       {0, F(0.5F), F(1)},
       4 * kFlag | 1},
      {"image_sample_lz_o v[10:11], v[4:6], s[16:23], s[24:27] dmask:6",
       {0x3f02, 0, F(0.5F)},
       7 * kFlag | 2},
      {"image_load_mip v[10:11], v[4:6], s[16:23] dmask:3", {3, 0, 1}, 3 * kFlag | 1},
      {"image_sample_l v[10:11], v[4:5], s[16:23], s[24:27] dmask:5 a16",
       {0x3800'0000, 0x3c00},
       4 * kFlag | 1,
       "9"},
      {"image_sample_lz_o v[10:11], v[4:5], s[16:23], s[24:27] dmask:6 a16",
       {0x3f02, 0x3800'0000},
       7 * kFlag | 2,
       "9"},
      {"image_load_mip v[10:11], v[4:5], s[16:23] dmask:3 a16", {3, 1}, 3 * kFlag | 1, "9"},
      // At 4.25 texels, a gather of integers has columns 3 and 4, but 4 and 5 before gfx900.
      {"image_gather4_lz v[10:13], v[4:5], s[16:23], s[24:27] dmask:2",
       {F(4.25F / 16)},
       4 * kFlag | 3,
       "9"},
      {"image_gather4_lz v[10:13], v[4:5], s[16:23], s[24:27] dmask:2",
       {F(4.25F / 16)},
       5 * kFlag | 4,
       "678"},
      {"image_gather4_lz v[10:13], v[4:5], s[16:23], s[24:27] dmask:4",
       {0, F(4.25F / 16)},
       5 * kFlag | 5,
       "678"},
      {"image_gather4_lz v[10:13], v[4:5], s[16:23], s[24:27] dmask:2",
       {F(4.75F / 16)},
       5 * kFlag | 4},
  };
  CheckSums(sums);
}

// Each lane stores its id to LDS, and reads that of its twin in the other wave.
TEST(LaunchTest, ABarrierOrdersTheWavesOfAWorkgroup) {
  using namespace isa::gcn;
  const isa::Chip& chip = ChipOf('9');
  const auto run = [&chip](Opcode between, uint64_t seed) {
    const Instruction instructions[] = {
        {.opcode = Opcode::s_load_dwordx4, .dst = S(8), .src = {S(0)}},
        {.opcode = Opcode::v_lshlrev_b32, .dst = V(1), .src = {Constant(chip, 2), V(0)}},
        {.opcode = Opcode::v_xor_b32, .dst = V(2), .src = {Literal(256), V(1)}},
        {.opcode = Opcode::ds_write_b32, .src = {V(1), V(0)}},
        {.opcode = Opcode::s_waitcnt},
        {.opcode = between},
        {.opcode = Opcode::ds_read_b32, .dst = V(3), .src = {V(2)}},
        {.opcode = Opcode::s_waitcnt},
        {.opcode = Opcode::buffer_store_dword,
         .src = {V(1), S(8), Constant(chip, 0), V(3)},
         .offen = true},
        {.opcode = Opcode::s_endpgm}};
    isa::Program program = {.chip = &chip,
                            .stage = isa::HardwareStage::kCompute,
                            .workgroup_size = {128, 1, 1},
                            .gcn = BenchSetup()};
    for (const Instruction& instruction : instructions) Encode(chip, instruction, program.code);
    const std::vector<uint32_t> words =
        MakeMachine(program)->Run(BenchInputs(), {.garbage_seed = seed}).buffers[0];
    return std::pair(words[1] == 65, words[65] == 1);
  };
  int first_wave_won = 0;
  for (uint64_t seed = 0; seed < 16; ++seed) {
    EXPECT_EQ(run(Opcode::s_barrier, seed), std::pair(true, true));
    const auto [first_saw, second_saw] = run(Opcode::s_nop, seed);
    EXPECT_NE(first_saw, second_saw);
    first_wave_won += second_saw ? 1 : 0;
  }
  EXPECT_GT(first_wave_won, 0);
  EXPECT_LT(first_wave_won, 16);
}

TEST(LaunchTest, RegistersStartAsSeededGarbage) {
  const isa::Program program = AssembleAll('6', std::vector<std::string>{"s_nop 0"})[0];
  const auto exported = [&program](uint64_t seed) {
    return RunOnBench(program, ~LaneMask(), {.garbage_seed = seed}).waves[0].outputs[0].values;
  };
  EXPECT_EQ(exported(1), exported(1));
  EXPECT_NE(exported(1), exported(2));
  EXPECT_NE(exported(1)[0], exported(1)[1]);
}

// Damage to real code reaches far more of the machine than random bytes do.
TEST(RobustnessTest, DamagedCodeEndsInAnAlarmOrAResult) {
  const std::vector<std::string> body = {
      "s_wqm_b64 exec, exec; v_interp_p1_f32 v4, v0, attr0.x; v_mad_f32 v5, v0, v1, s3;"
      "image_sample v[6:9], v[4:5], s[16:23], s[24:27] dmask:15; s_mov_b32 m0, 9; s_nop 0;"
      "s_movreld_b32 s30, s3; ds_write2_b32 v3, v2, v2 offset1:3; ds_swizzle_b32 v12, v2;"
      "buffer_atomic_add v2, v3, s[8:11], 0 offen; buffer_store_dword v3, off, s[4:7], s12;"
      "v_cmp_lt_u32 vcc, 3, v3; s_and_saveexec_b64 s[42:43], vcc; v_readfirstlane_b32 s30, v3;"
      "v_writelane_b32 v13, s30, 1; s_cbranch_execz 0; v_xor_b32 v14, v3, v3"};
  const shader::Inputs inputs = BenchInputs(LaneMask(0x0fff'f7f3'00ff'fffe));
  const Expectation nothing;
  base::Random random(3);
  for (const char chip : kAllChips) {
    const isa::Program original = AssembleAll(chip, body)[0];
    int finished = 0;
    for (int round = 0; round < 3000; ++round) {
      isa::Program program = original;
      for (int flips = random.Between(1, 3); flips > 0; --flips) {
        program.code[random.Below(program.code.size())] ^= 1U << random.Below(32);
      }
      RunOptions options = {.max_steps = 200, .count_waste = true};
      if (round % 2 == 0) options.explain = &nothing;
      options.records_history = true;
      if (round % 16 == 0) options.trace = [](std::string_view) {};
      finished += MakeExplainingMachine(program)->Run(inputs, options).alarm ? 0 : 1;
    }
    EXPECT_GT(finished, 300);
    EXPECT_LT(finished, 2700);
  }
}

}  // namespace
}  // namespace wavediff::oracle::amdgpu
