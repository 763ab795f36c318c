// Chips that exist only here, to show that the machine does what its tables say: gfx900 with waves
// of 32 lanes, or with more hazards.
#include <gmock/gmock.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/isa/gcn/llvm_assembler.h"
#include "tests/oracle/amdgpu/bench.h"

namespace wavediff::oracle::amdgpu {
namespace {

using testing::HasSubstr;

isa::Program Assemble(const isa::Chip& chip, const std::string& body) {
  isa::Program program = AssembleAll('9', std::vector{body})[0];
  program.chip = &chip;
  program.wave_size = chip.wave_sizes.front();
  return program;
}

const isa::Chip& SmallChip() {
  static constexpr int kSizes[] = {32};
  static const isa::Chip kChip = [] {
    isa::Chip chip = ChipOf('9');
    chip.wave_sizes = kSizes;
    return chip;
  }();
  return kChip;
}

// The assembler knows only pairs for this chip, but `vcc` and `s[40:41]` encode as `vcc_lo` and
// `s40` do.
void ExpectInSmallWave(const std::string& body, const std::function<uint32_t(int lane)>& v10) {
  const Observation seen = RunOnBench(Assemble(SmallChip(), body), LaneMask::FirstN(32));
  ASSERT_FALSE(seen.alarm) << body << "\n" << seen.alarm->text;
  const ActualOutput& output = seen.waves.at(0).outputs.at(0);
  EXPECT_EQ(output.written, LaneMask::FirstN(32)) << body;
  for (int lane = 0; lane < 32; ++lane)
    EXPECT_EQ(output.values[lane], v10(lane)) << body << " " << lane;
}

void ExpectInSmallWave(const std::string& body, uint32_t v10) {
  ExpectInSmallWave(body, [v10](int) { return v10; });
}

TEST(SmallWaves, AMaskIsOneSgpr) {
  ExpectInSmallWave("v_cmp_gt_u32 s[40:41], 3, v2; v_mov_b32 v10, s40", 7);
  ExpectInSmallWave("s_mov_b32 s41, 9; v_cmp_gt_u32 s[40:41], 3, v2; v_mov_b32 v10, s41", 9);
  ExpectInSmallWave("s_mov_b32 vcc_hi, 9; v_add_co_u32 v4, vcc, -1, v2; v_mov_b32 v10, vcc_hi", 9);
  ExpectInSmallWave("v_add_co_u32 v4, vcc, -1, v2; v_mov_b32 v10, vcc_lo", ~1U);
  ExpectInSmallWave("s_mov_b32 exec_hi, 9; v_cmpx_eq_u32 vcc, v2, v2; v_mov_b32 v10, exec_hi", 9);
  // v_cndmask_b32_e64 v10, 0, 1, s41
  ExpectInSmallWave("s_mov_b32 s41, 5; .long 0xd100000a, 0x00a50280",
                    [](int lane) { return lane == 0 || lane == 2; });
}

TEST(SmallWaves, TheSgprAfterAMaskMayBeLoading) {
  const std::string body =
      "s_load_dword s41, s[0:1], 0; v_cmp_gt_u32 s[40:41], 3, v2; v_mov_b32 v10, s40";
  ExpectInSmallWave(body, 7);
  EXPECT_EQ(RunOnBench(Assemble(ChipOf('9'), body)).alarm.value().rule, "scalar-load-overwritten");
}

TEST(SmallWaves, HighHalvesHoldNoLanes) {
  ExpectInSmallWave("s_mov_b32 exec_hi, -1; v_mov_b32 v10, 1", 1);
  ExpectInSmallWave("v_mov_b32 v10, 1; s_mov_b32 vcc_hi, -1; s_cbranch_vccz 1; v_mov_b32 v10, 2",
                    1);
  ExpectInSmallWave(
      "s_mov_b32 s40, 1; s_mov_b32 exec_hi, -1; s_mov_b32 exec_lo, 0; s_cbranch_execz 1;"
      "s_mov_b32 s40, 2; s_mov_b32 exec_lo, -1; v_mov_b32 v10, s40",
      1);
}

TEST(SmallWaves, LaneNumbersWrapAtTheWaveSize) {
  ExpectInSmallWave("v_readlane_b32 s40, v2, 37; v_mov_b32 v10, s40", 5);
  ExpectInSmallWave("ds_bpermute_b32 v10, v3, v2 offset:12",
                    [](int lane) { return (lane + 3) % 32; });
  ExpectInSmallWave("v_mov_b32_dpp v10, v2 wave_ror:1", [](int lane) { return (lane + 31) % 32; });
  ExpectInSmallWave("v_mbcnt_lo_u32_b32 v10, -1, 0; v_mbcnt_hi_u32_b32 v10, -1, v10",
                    [](int lane) { return lane; });
}

// The descriptor is set to swizzle by 32 lanes, and then to read the same memory unswizzled.
TEST(SmallWaves, ScratchHoldsThirtyTwoLanesToARow) {
  ExpectInSmallWave(
      "s_bitset0_b32 s7, 21; buffer_store_dword v2, off, s[4:7], s12 offset:4; s_waitcnt 0;"
      "s_and_b32 s5, s5, 0xffff; s_mov_b32 s7, s11; buffer_load_dword v10, v3, s[4:7], s12 offen "
      "offset:128",
      [](int lane) { return lane; });
}

TEST(SmallWaves, AWorkgroupIsSplitByTheWaveSize) {
  // Each invocation stores its wave's exec at its own index.
  isa::Program program = Assemble(SmallChip(), "s_endpgm");
  program.code = isa::gcn::AssembleWithLlvm(
      ChipOf('9'),
      std::vector<std::string>{
          "s_load_dwordx4 s[20:23], s[0:1], 0\nv_lshlrev_b32 v1, 2, v0\nv_mov_b32 v2, exec_lo\n"
          "s_waitcnt 0\nbuffer_store_dword v2, v1, s[20:23], 0 offen\ns_endpgm"})[0];
  program.stage = isa::HardwareStage::kCompute;
  program.workgroup_size = {72, 1, 1};
  shader::Inputs inputs = BenchInputs();
  inputs.workgroups = {1, 1, 1};
  const Observation seen = MakeMachine(program)->Run(inputs, {});
  ASSERT_FALSE(seen.alarm) << seen.alarm->text;
  EXPECT_EQ(seen.waves.size(), 3);
  for (int word = 0; word < 80; ++word) {
    EXPECT_EQ(seen.buffers[0][word], word < 64 ? ~0U : word < 72 ? 0xff : 100 + word) << word;
  }
}

TEST(SmallWaves, AreInvalidOnAChipWithoutThem) {
  isa::Program program = Assemble(ChipOf('9'), "s_nop 0");
  program.wave_size = 32;
  EXPECT_EQ(RunOnBench(program).alarm.value().rule, "wave-size");
}

// Of the text, {a/b} gives a in the wrong version and b in the right one.
void ExpectEnforced(const isa::Chip& chip, Rules (*rules_of)(const isa::Chip&),
                    std::string_view body, std::string_view rule, const std::string& text) {
  const auto run = [&](bool wrong) {
    const isa::Program program = Assemble(chip, Variant(body, wrong));
    return MakeMachine(program, {}, rules_of)->Run(BenchInputs(), {}).alarm;
  };
  const std::optional<Alarm> wrong = run(true);
  ASSERT_TRUE(wrong) << body;
  EXPECT_EQ(wrong->rule, rule) << body;
  EXPECT_THAT(wrong->text, HasSubstr(text));
  if (const std::optional<Alarm> right = run(false)) ADD_FAILURE() << body << "\n" << right->text;
}

constexpr Hazard::Side kReciprocal = {{Unit::kVectorAlu}, [](const Step& step) {
                                        return Hazard::Operands{step.opcode() == Opcode::v_rcp_f32
                                                                    ? step.writes[kDstSlot]
                                                                    : Registers()};
                                      }};
constexpr Hazard::Side kReader = {{Unit::kVectorAlu}, [](const Step& step) {
                                    return Hazard::Operands{step.reads[0], step.reads[1]};
                                  }};

TEST(MadeUpRows, AHazardOfTwelveStatesIsEnforced) {
  const auto slow = [](const isa::Chip& chip) {
    Rules rules = RulesOf(chip);
    rules.hazards.push_back({"slow-reciprocal", 12, kReciprocal, kReader, "a reciprocal"});
    return rules;
  };
  ExpectEnforced(ChipOf('9'), slow,
                 "v_rcp_f32 v4, v0; .rept {11/12}; s_mov_b32 s40, 0; .endr; v_mov_b32 v10, v4",
                 "slow-reciprocal", "comes 11 wait states after");
  ExpectEnforced(ChipOf('9'), slow, "v_rcp_f32 v4, v0; s_nop {10/11}; v_mov_b32 v10, v4",
                 "slow-reciprocal", "a reciprocal needs 12");
  ExpectEnforced(ChipOf('9'), slow, "v_rcp_f32 v4, v0; v_add_f32 v10, v1, {v4/v0}",
                 "slow-reciprocal", "comes 0 wait states");
}

// Only vector instructions count here, however many others there are, and any load is a cure.
TEST(MadeUpRows, AHazardMayCountInstructionsOfOneKind) {
  const auto picky = [](const isa::Chip& chip) {
    Rules rules = RulesOf(chip);
    rules.hazards.push_back(
        {"picky", 2, kReciprocal, kReader, "a reciprocal", [](const Step& step) {
           return step.IsVectorMemory() ? 2 : step.IsVectorAlu() ? 1 : 0;
         }});
    return rules;
  };
  ExpectEnforced(ChipOf('9'), picky,
                 "v_rcp_f32 v4, v0; v_nop; .rept 100; s_nop 7; .endr; {/v_nop;} v_mov_b32 v10, v4",
                 "picky", "comes 1 wait state after");
  ExpectEnforced(ChipOf('9'), picky,
                 "v_rcp_f32 v4, v0; {/buffer_load_dword v5, off, s[8:11], 0;} v_mov_b32 v10, v4",
                 "picky", "needs 2");
}

TEST(MadeUpRows, AWiderConstantBusTakesAnSgprAndAVop3Literal) {
  isa::Chip chip = ChipOf('9');
  chip.has_vop3_literal = true;
  // v_add3_u32 v10, 0x1234, s40, v2
  const isa::Program program =
      Assemble(chip, "s_mov_b32 s40, 1; .long 0xd1ff000a, 0x040850ff, 0x1234");
  EXPECT_EQ(RunOnBench(program).alarm.value().rule, "constant-bus");
  chip.constant_bus_values = 2;
  const Observation seen = RunOnBench(program);
  ASSERT_FALSE(seen.alarm) << seen.alarm->text;
  EXPECT_EQ(seen.waves[0].outputs.at(0).values[7], 0x123c);
}

}  // namespace
}  // namespace wavediff::oracle::amdgpu
