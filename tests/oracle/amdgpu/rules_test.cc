// Each rule of the chip, with a sequence that breaks it and the nearest one that does not.
#include <gtest/gtest.h>

#include "tests/oracle/amdgpu/bench.h"

namespace wavediff::oracle::amdgpu {
namespace {

// In `text`, "{a/b}" has the wrong way first and the right way second.
struct Rule {
  std::string_view name;  // Empty if both ways are legal.
  std::string_view text;
  std::string_view chips = kAllChips;
  std::string_view exempt_chips = {};  // Those on which even the first way is legal.
};

// Calls `check(rule, program, expected rule name)` for both ways on every chip.
template <typename Check>
void ForEachWay(std::span<const Rule> rules, Check check) {
  for (const char chip : kAllChips) {
    std::vector<const Rule*> present;
    std::vector<std::string> bodies;
    for (const Rule& rule : rules) {
      if (rule.chips.find(chip) == rule.chips.npos &&
          rule.exempt_chips.find(chip) == rule.chips.npos) {
        continue;
      }
      present.push_back(&rule);
      for (const bool wrong : {true, false}) bodies.push_back(Variant(rule.text, wrong));
    }
    const std::vector<isa::Program> programs = AssembleAll(chip, bodies);
    for (size_t i = 0; i < programs.size(); ++i) {
      SCOPED_TRACE(std::string(ChipOf(chip).name) + ": " + bodies[i]);
      const Rule& rule = *present[i / 2];
      const bool is_flagged = i % 2 == 0 && rule.chips.find(chip) != rule.chips.npos;
      check(programs[i], is_flagged ? rule.name : "");
    }
  }
}

void CheckAlarms(Verdict verdict, std::span<const Rule> rules) {
  ForEachWay(rules, [verdict](const isa::Program& program, std::string_view name) {
    const Alarm alarm = RunOnBench(program).alarm.value_or(Alarm{.verdict = verdict});
    EXPECT_EQ(alarm.rule, name) << alarm.text;
    EXPECT_EQ(Name(alarm.verdict), Name(verdict));
  });
}

#define LOAD(reg) "buffer_load_dword " #reg ", v3, s[8:11], 0 offen;"
#define STORE(reg) "buffer_store_dword " #reg ", v3, s[8:11], 0 offen;"
#define SCALAR_LOAD(reg) "s_buffer_load_dword " #reg ", s[8:11], 0;"
#define SAMPLE(reg) "image_sample " #reg ", v[4:5], s[16:23], s[24:27] dmask:1;"
#define EXPORT(reg) "exp mrt1 " #reg ", off, off, off;"
#define SWIZZLE(reg) "ds_swizzle_b32 " #reg ", v2 offset:0x8000;"
#define TIMES3(text) text text text

TEST(ScoreboardTest, Loads) {
  constexpr Rule kRules[] = {
      {"no-wait", LOAD(v4) "{/s_waitcnt vmcnt(0);} v_mov_b32 v5, v4"},
      {"no-wait", LOAD(v4) "s_waitcnt {lgkmcnt/vmcnt}(0); v_mov_b32 v5, v4"},
      {"load-overwritten", LOAD(v4) "v_mov_b32 {v4/v5}, 0"},
      {"wait-count-too-high", LOAD(v4) LOAD(v5) "s_waitcnt vmcnt(1); v_mov_b32 v6, {v5/v4}"},
      // Samples, loads and stores leave one queue.
      {"wait-count-too-high", SAMPLE(v6) "{/" STORE(v2) "} s_waitcnt vmcnt(1); v_mov_b32 v7, v6"},
      // A load with no lane on still counts.
      {"wait-count-too-high",
       LOAD(v4) "s_mov_b64 exec, 0; {/" LOAD(v5) "} s_mov_b64 exec, -1;"
                                                 "s_waitcnt vmcnt(1); v_mov_b32 v6, v4"},
      {"no-wait", "s_mov_b64 exec, 3;" LOAD(v4) "s_mov_b64 exec, {6/12}; v_mov_b32 v5, v4"},
      {"no-wait", "s_mov_b64 exec, 3;" LOAD(v4) "s_mov_b64 exec, -1; s_mov_b64 s[30:31], {6/12};"
                                                "v_cndmask_b32 v5, 0, v4, s[30:31]"},
      {"no-wait", "s_mov_b64 exec, 2;" LOAD(v4) "s_mov_b64 exec, {1/16};" SAMPLE(v6)},
      {"no-wait", "s_mov_b64 exec, 2;" LOAD(v4) "v_readlane_b32 s30, v4, {1/2}"},
      {"load-overwritten", LOAD(v6) "{" SAMPLE(v6) "/" LOAD(v6) "}"},
      {"load-overwritten", SWIZZLE(v6) "{" LOAD(v6) "/" SWIZZLE(v6) "}"},
      {"", LOAD(v4) "v_mov_b32 v3, 0; s_mov_b32 s8, 0; s_mov_b64 exec, 1"},
      {"", "s_mov_b32 m0, -1; ds_write_b32 v3, v2; v_mov_b32 v2, 0; ds_read_b32 v4, v3"},
      {"", LOAD(v4) "exp null off, off, off, off done vm; s_endpgm"},
      {"load-pending-at-part-end", LOAD(v4) "{/s_waitcnt vmcnt(0);} part"},
      {"load-pending-at-part-end", "{" SCALAR_LOAD(s30) "/" STORE(v2) "} part"},
      {"no-wait-after-join",
       LOAD(v4) "s_branch 1f; s_waitcnt vmcnt(0); 1: {/s_waitcnt vmcnt(0);} v_mov_b32 v5, v4"},
      {"no-wait-after-back-edge",
       "s_mov_b32 s30, 2; 1: {/s_waitcnt vmcnt(0);} v_mov_b32 v5, v4;" LOAD(
           v4) "s_sub_u32 s30, s30, 1; s_cbranch_scc0 1b"},
      {"no-wait",
       "s_and_b32 s9, s9, 0xffff; v_mov_b32 v4, s8; v_mov_b32 v5, s9;"
       "flat_load_dword v6, v[4:5]; flat_load_dword v7, v[4:5];"
       "{/s_waitcnt vmcnt(1);} v_mov_b32 v8, v6",
       "789"},
      {"no-wait",
       "v_mov_b32 v4, 0; v_mov_b32 v5, 0x10000; flat_load_dword v5, v[4:5];"
       "s_waitcnt {vm/lgkm}cnt(0); v_mov_b32 v8, v5",
       "789"},
  };
  CheckAlarms(Verdict::kMissingWait, kRules);
}

TEST(ScoreboardTest, ScalarLoadsAndLds) {
  constexpr Rule kRules[] = {
      {"no-wait", SCALAR_LOAD(s30) "{/s_waitcnt lgkmcnt(0);} s_mov_b32 s31, s30"},
      {"scalar-load-counted-in-order",
       SCALAR_LOAD(s30) SCALAR_LOAD(s31) "s_waitcnt lgkmcnt({1/0}); v_mov_b32 v4, s30"},
      {"scalar-load-overwritten", SCALAR_LOAD(s30) "{" SCALAR_LOAD(s30) "/" SCALAR_LOAD(s31) "}"},
      {"scalar-load-overwritten", SCALAR_LOAD(s30) "s_mov_b32 {s30/s8}, 0"},
      // Only younger operations of its own kind prove one done.
      {"wait-count-too-high",
       SWIZZLE(v4) SCALAR_LOAD(s30) "{/" SWIZZLE(v5) "}"
                                                     "s_waitcnt lgkmcnt(1); v_mov_b32 v6, v4"},
  };
  CheckAlarms(Verdict::kMissingWait, kRules);
}

TEST(ScoreboardTest, ExportsAndStoreData) {
  constexpr Rule kRules[] = {
      {"export-source-overwritten", EXPORT(v4) "{/s_waitcnt expcnt(0);} v_mov_b32 v4, 0"},
      {"export-source-overwritten", EXPORT(v4) "v_mov_b32 {v4/v0}, v4"},
      {"export-source-overwritten",
       EXPORT(v4) "{" EXPORT(v4) "/" EXPORT(v5) "} s_waitcnt expcnt(1); v_mov_b32 v4, 0"},
      {"export-source-overwritten",
       EXPORT(v4) TIMES3(EXPORT(v5) EXPORT(v5)) "{/" EXPORT(v5) "} v_mov_b32 v4, 0"},
      {"exec-written-during-export", EXPORT(v4) "{/s_waitcnt expcnt(0);} s_mov_b64 exec, 1"},
      {"exec-written-during-export", EXPORT(v4) "{v_cmpx/v_cmp}_eq_u32 vcc, 0, v2"},
      {"store-data-overwritten", STORE(v4) "{/s_waitcnt expcnt(0);} v_mov_b32 v4, 0", "6", "789"},
      {"store-data-overwritten", STORE(v4) "{/s_waitcnt vmcnt(0);}" LOAD(v4), "6", "789"},
  };
  CheckAlarms(Verdict::kMissingWait, kRules);
}

#define FIRST_LANE "v_readfirstlane_b32 s30, v3;"
#define DPP(reg) "v_mov_b32_dpp v5, " #reg " quad_perm:[0,0,0,0];"

TEST(HazardTest, WaitStates) {
  constexpr Rule kRules[] = {
      {"valu-write-then-vmem", FIRST_LANE "s_nop {3/4}; buffer_load_dword v4, off, s[8:11], s30",
       "89", "67"},
      {"valu-write-then-vmem",
       FIRST_LANE "s_buffer_load_dword {s31/s30}, s[8:11], 0; s_waitcnt lgkmcnt(0); "
                  "buffer_load_dword v4, off, s[8:11], s30",
       "89"},
      {"valu-write-then-scalar-load",
       FIRST_LANE "s_nop {2/3}; s_buffer_load_dword s31, s[8:11], s30", "6", "789"},
      {"salu-write-then-scalar-load", "s_mov_b32 s10, 64; s_nop {2/3};" SCALAR_LOAD(s30), "6",
       "789"},
      {"", "s_mov_b32 s0, s0; s_load_dword s30, s[0:1], 0"},
      {"interpolation-then-readlane",
       "v_interp_mov_f32 v4, p0, attr0.x; {/s_nop 0;} v_readfirstlane_b32 s30, v4", "6", "789"},
      {"valu-write-then-lane-select", FIRST_LANE "s_nop {2/3}; v_readlane_b32 s31, v2, s30"},
      {"valu-write-then-lane-select", FIRST_LANE "v_writelane_b32 v4, {0, s30/s30, 0}"},
      {"valu-write-then-div-fmas",
       "v_cmp_eq_u32 vcc, 0, v2;" TIMES3("v_nop;") "{/v_nop;} v_div_fmas_f32 v4, v0, v0, v0"},
      {"setreg-then-access",
       "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3; s_nop {0/1};"
       "s_getreg_b32 s30, hwreg(HW_REG_MODE)"},
      {"setreg-then-access",
       "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3; {/v_nop;}"
       "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0",
       "67"},
      {"setreg-then-access",
       "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3; s_nop {0/1};"
       "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0",
       "89", "67"},
      {"wide-store-then-overwrite",
       "buffer_store_dwordx4 v[4:7], off, s[8:11], 0; {/s_nop 0;} v_mov_b32 v7, 0", "789"},
      {"wide-store-then-overwrite",
       "s_mov_b32 s30, 0; buffer_store_dwordx4 v[4:7], off, s[8:11], {0/s30}; v_mov_b32 v7, 0",
       "789"},
      {"valu-write-then-dpp", "v_mov_b32 v4, 0; s_nop {0/1};" DPP(v4), "89"},
      {"valu-write-then-dpp", "v_mov_b32 v4, 0; v_add_f32_dpp v5, {v4, v2/v2, v4} row_shr:1", "89"},
      {"valu-exec-write-then-dpp", "v_cmpx_lt_u32 vcc, 3, v2; s_nop {3/4};" DPP(v2), "89"},
      {"", "s_mov_b64 exec, 15;" DPP(v2), "89"},
      {"m0-write-then-use", "s_mov_b32 m0, s3; {/s_nop 0;} v_interp_p1_f32 v4, v0, attr0.x", "9",
       "678"},
      {"m0-write-then-use", "s_mov_b32 m0, 1; {/s_nop 0;} s_movrels_b32 s30, s8", "9", "678"},
      {"m0-write-then-use", "s_mov_b32 m0, 1; {/s_nop 0;} s_ttracedata", "89", "67"},
      {"wait-states-across-blocks",
       FIRST_LANE "s_branch 1f; s_nop 7; 1: s_nop {1/2}; v_readlane_b32 s31, v2, s30"},
      {"", "v_cmp_eq_u32 vcc, 0, v2; v_cndmask_b32 v4, 0, v2, vcc; s_cbranch_vccz 0"},
      {"stale-vccz",
       SCALAR_LOAD(s30) "v_cmp_eq_u32 vcc, 0, v2; s_waitcnt lgkmcnt(0);"
                        "{/s_mov_b64 vcc, vcc;} s_cbranch_vccz 0",
       "67", "89"},
      {"stale-vccz",
       SCALAR_LOAD(s30) "{/s_waitcnt lgkmcnt(0);} v_cmp_eq_u32 vcc, 0, v2;"
                        "s_cbranch_vccnz 0",
       "67", "89"},
  };
  CheckAlarms(Verdict::kHazard, kRules);
}

TEST(LegalityTest, InvalidCode) {
  constexpr Rule kRules[] = {
      {"register-not-allocated", "v_mov_b32 {v32/v31}, 0"},
      {"register-not-allocated", "{v_mov_b32 v128, 0;/} exp mrt1 v0, v128, off, off"},
      {"register-not-allocated", "s_mov_b64 {s[64:65]/s[62:63]}, 0"},
      {"register-not-allocated", "{/s_branch 1f;} v_mov_b32 v40, 0; 1:"},
      // v_mad_f32 v4, s0, {s1/s0}, v0, which the assembler would refuse.
      {"constant-bus", ".long 0xd2820004, {0x04000200/0x04000000}", "67"},
      {"constant-bus", ".long 0xd1c10004, {0x04000200/0x04000000}", "89"},
      // v_cndmask_b32 v4, {s0/v0}, v0, vcc
      {"constant-bus", ".long {0x00080000/0x00080100}"},
      // s_and_b64 s[30:31], {s[1:2]/s[0:1]}, s[0:1]
      {"sgpr-alignment", ".long {0x879e0001/0x879e0000}", "67"},
      {"encoding", "{.long 0xfc000000/s_nop 0}"},
      {"encoding", "s_branch {1/2}; v_mov_b32 v4, 1000"},
      {"encoding", "exp null off, off, off, off done vm; {s_branch 1f;/} s_endpgm; 1:"},
      {"export-target", "exp {pos0/mrtz} v0, off, off, off"},
      {"export-after-done", "exp mrt1 v0, off, off, off {done/}"},
      {"export-missing", "exp mrt0 v0, off, off, off {/done} vm; s_endpgm"},
      {"export-missing", "exp mrt0 v0, off, off, off done {/vm}; s_endpgm"},
  };
  CheckAlarms(Verdict::kInvalidCode, kRules);
}

TEST(LegalityTest, BadAccess) {
  constexpr Rule kRules[] = {
      {"junk-pointer", "s_load_dword s30, {s[40:41]/s[0:1]}, 0"},
      {"", "s_load_dwordx16 s[32:47], s[0:1], 0x3c"},
      {"junk-descriptor", "s_xor_b32 s9, s9, {0x4000/0};" LOAD(v4)},
      {"junk-descriptor", "s_xor_b32 s9, s9, 0x4000; s_mov_b64 exec, {1/0};" STORE(v4)},
      {"junk-descriptor", "s_xor_b32 s9, s9, 0x4000; s_mov_b32 s10, {4/0};" LOAD(v4)},
      {"junk-descriptor", "s_xor_b32 {s18/s23}, s18, 1;" SAMPLE(v6)},
      {"outside-scratch", "buffer_store_dword v2, off, s[4:7], s12 offset:{16/12}"},
      {"", "v_mov_b32 v3, -4;" LOAD(v4) STORE(v2) "ds_read_b32 v5, v3"},
  };
  CheckAlarms(Verdict::kBadAccess, kRules);
}

TEST(LegalityTest, WhatIsNotModelledIsUnsupported) {
  constexpr Rule kRules[] = {
      {"not-modelled", "{/s_cbranch_execnz 1f;} s_trap 2; 1:"},
      {"not-modelled", "image_sample_{cl/l} v4, v[4:6], s[16:23], s[24:27] dmask:1"},
      {"not-modelled", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, {0/4}, 2), 3"},
  };
  CheckAlarms(Verdict::kUnsupported, kRules);
}

TEST(LegalityTest, Hang) {
  constexpr Rule kRules[] = {{"endless-loop", "1: s_cbranch_{execnz/execz} 1b"}};
  CheckAlarms(Verdict::kHang, kRules);
}

TEST(WasteTest, CountsWhatIsNeedless) {
  const std::string bodies[] = {
      "v_mov_b32 v4, v4; s_wqm_b64 exec, exec; s_waitcnt vmcnt(0); v_mov_b32 v4, v0; v_mov_b32 v5, "
      "v1;"
      "image_sample_lz v6, v[4:5], s[16:23], s[24:27] dmask:1; buffer_load_dword v10, off, "
      "s[8:11], 0",
      "s_wqm_b64 exec, exec; v_mov_b32 v4, v0; v_add_f32 v5, v0, v1;" SAMPLE(v6) LOAD(v10)};
  const std::vector<isa::Program> programs = AssembleAll('8', bodies);
  const auto counts = [](const isa::Program& program) {
    const Waste waste = RunOnBench(program, ~LaneMask(), {.count_waste = true}).waste;
    return std::vector{waste.self_moves, waste.vector_copies, waste.needless_wqm, waste.idle_waits,
                       waste.uniform_vector_loads};
  };
  EXPECT_EQ(counts(programs[0]), (std::vector<uint32_t>{1, 2, 1, 1, 1}));
  EXPECT_EQ(counts(programs[1]), (std::vector<uint32_t>{0, 0, 0, 0, 0}));
}

}  // namespace
}  // namespace wavediff::oracle::amdgpu
