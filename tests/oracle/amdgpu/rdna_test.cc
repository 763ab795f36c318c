// What RDNA changes in waits, hazards and legality, and the values of the forms that no table of
// opcodes shows.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/random.h"
#include "tests/oracle/amdgpu/rdna_rules.h"

namespace wavediff::oracle::amdgpu {
namespace {

const Stand kPixel = {AssembleAll, [](int size) { return BenchInputs(LaneMask::FirstN(size)); }};

#define LOAD(reg) "buffer_load_dword " #reg ", v3, s[8:11], 0 offen;"
#define STORE(reg) "buffer_store_dword " #reg ", v3, s[8:11], 0 offen;"
#define SAMPLE(reg) "image_sample_lz " #reg ", v[0:1], s[16:23], s[24:27] dmask:1;"
#define SWIZZLE(reg) "ds_swizzle_b32 " #reg ", v2 offset:0x8000;"
#define PARAMETER(reg) "lds_param_load " #reg ", attr0.x;"
#define USE(reg) "v_mov_b32 v10, " #reg ";"
#define TIMES(n, text) ".rept " #n ";" text "; .endr;"
#define DONE "s_waitcnt 0; exp mrt0 v10, v11, off, off done vm;"

TEST(RdnaWaits, EachCounterCountsItsOwn) {
  Check(
      kPixel, Verdict::kMissingWait,
      {
          {"wait-count-too-high", LOAD(v4) STORE(v2) "s_waitcnt vmcnt({1/0});" USE(v4), "AB"},
          {"wait-count-too-high", LOAD(v4) STORE(v2) "s_wait_loadcnt {1/0};" USE(v4), "C"},
          {"wait-count-too-high",
           LOAD(v4) "{buffer_gl0_inv;/" LOAD(v5) "} s_waitcnt vmcnt(1);" USE(v4), "AB"},
          {"wait-count-too-high", LOAD(v4) "{global_wb/global_inv}; s_wait_loadcnt 1;" USE(v4),
           "C"},
          {"wait-count-too-high",
           LOAD(v4) "buffer_atomic_add v5, v3, s[8:11], 0 offen{/ glc}; s_waitcnt vmcnt(1);" USE(
               v4),
           "AB"},
          {"", SAMPLE(v4) LOAD(v5) "s_waitcnt vmcnt(1);" USE(v4), "AB"},
          {"no-wait", SAMPLE(v4) "s_wait_{load/sample}cnt 0;" USE(v4), "C"},
          {"no-wait",
           "image_get_resinfo v4, v2, s[16:23] dmask:1; s_wait_{sample/load}cnt 0;" USE(v4), "C"},
          {"no-wait", SWIZZLE(v4) "s_wait_{km/ds}cnt 0;" USE(v4), "C"},
          {"no-wait", "s_load_dword s40, s[0:1], 0; s_wait_{ds/km}cnt 0;" USE(s40), "C"},
          {"wait-count-too-high",
           LOAD(v4) SWIZZLE(v5) SWIZZLE(v6) "s_wait_loadcnt_dscnt {0x100/1}; v_add_f32 v10, v4, v5",
           "C"},
          {"no-wait", LOAD(v4) TIMES({20 / 0}, "s_nop 0") "{/s_waitcnt 0;}" USE(v4)},
          {"wait-count-too-high",
           SWIZZLE(v4) TIMES(20, SWIZZLE(v5)) "s_waitcnt lgkmcnt({21/20});" USE(v4), "AB"},
      });
}

TEST(RdnaWaits, SamplesAndLoadsPartWithoutMemOrdered) {
  for (const char chip : {'A', 'B'}) {
    isa::Program program = AssembleAll(
        chip, std::vector<std::string>{SAMPLE(v4) LOAD(v5) "s_waitcnt vmcnt(1);" USE(v4)})[0];
    EXPECT_FALSE(RunOnBench(program).alarm);
    program.gcn.mem_ordered = false;
    EXPECT_EQ(RunOnBench(program).alarm.value().rule, "wait-count-too-high");
  }
}

TEST(RdnaWaits, WhatALoadOwns) {
#define IN_LOW "s_mov_b64 exec, 15;"
#define IN_HIGH "s_mov_b64 exec, 0xf0;"
  Check(kPixel, Verdict::kMissingWait,
        {
            {"load-pending-in-other-lanes", IN_LOW LOAD(v4) IN_HIGH "{/s_waitcnt 0;}" USE(v4), "BC",
             "A"},
            {"load-pending-in-other-lanes",
             IN_LOW SWIZZLE(v4) IN_HIGH "{/s_waitcnt 0;} v_mov_b32 v4, 0", "BC", "A"},
            {"", IN_LOW LOAD(v4) IN_HIGH LOAD(v4)},
            {"load-overwritten", LOAD(v4) "{/s_waitcnt 0;}" LOAD(v4), "C", "AB"},
            {"", SWIZZLE(v4) SWIZZLE(v4) STORE(v2) "v_mov_b32 v2, 0"},
            {"no-wait",
             LOAD(v9) "{/s_waitcnt 0;} image_sample v4, [v0, v9], s[16:23], s[24:27] dmask:1"},
            {"", LOAD(v1) "image_sample v4, [v0, v9], s[16:23], s[24:27] dmask:1"},
            {"no-wait",
             "s_mov_b64 exec, 1;" LOAD(
                 v9) "s_mov_b64 exec, 2; {/s_branch 1; s_branch 1; s_branch -2;}"
                     "image_sample v4, [v0, v9], s[16:23], s[24:27] dmask:1",
             "A"},
            {"no-wait", LOAD(v5) "{/s_waitcnt 0;} v_dual_mov_b32 v10, v0 :: v_dual_mov_b32 v11, v5",
             "BC", "", 32},
            {"load-overwritten",
             LOAD(v11) "{/s_waitcnt 0;} v_dual_mov_b32 v10, v0 :: v_dual_mov_b32 v11, v1", "BC", "",
             32},
        });
}

TEST(RdnaWaits, ParameterLoadsCountWithExports) {
#define EXPORT(reg) "exp mrt1 " #reg ", off, off, off;"
#define INTERPOLATE(reg) "v_interp_p10_f32 v10, " #reg ", v0, " #reg
  Check(
      kPixel, Verdict::kMissingWait,
      {
          {"no-wait", PARAMETER(v4) INTERPOLATE(v4) " wait_exp:{7/0}", "BC"},
          {"wait-count-too-high", PARAMETER(v4) PARAMETER(v5) INTERPOLATE(v4) " wait_exp:{2/1}",
           "BC"},
          {"wait-count-too-high",
           PARAMETER(v4) "{" EXPORT(v2) "/" PARAMETER(v5) "}" INTERPOLATE(v4) " wait_exp:1", "BC"},
          {"load-overwritten", PARAMETER(v4) "{/s_waitcnt 0;}" PARAMETER(v4), "BC"},
          {"export-source-overwritten", EXPORT(v4) "{/s_waitcnt 0;}" PARAMETER(v4), "BC"},
          {"no-wait",
           PARAMETER(v4) PARAMETER(v5) PARAMETER(v6) PARAMETER(v7) PARAMETER(v8) PARAMETER(v9)
               PARAMETER(v12) "{/" PARAMETER(v13) "}" USE(v4),
           "BC"},
          // It owns whole quads, and no others. It has no need of exec or m0.
          {"load-overwritten",
           "s_mov_b64 exec, 1;" PARAMETER(
               v4) "s_mov_b32 m0, 0; s_mov_b64 exec, {8/16}; v_mov_b32 v4, 0",
           "BC"},
          {"load-overwritten",
           "s_mov_b64 exec, {8/16};" LOAD(v4) "s_mov_b64 exec, 1;" PARAMETER(v4), "BC"},
      });
}

TEST(RdnaWaits, FreedScratchHasNoStorePending) {
#define FREE "s_nop 0; s_sendmsg 3; s_endpgm"
#define SPILL "scratch_store_dword off, v2, off;"
  Check(
      kPixel, Verdict::kMissingWait,
      {
          {"scratch-store-pending-at-dealloc", SPILL DONE "{/s_waitcnt_vscnt null, 0;}" FREE, "B"},
          {"scratch-store-pending-at-dealloc", DONE SPILL STORE(v2) "s_wait_storecnt {2/1};" FREE,
           "C"},
          {"scratch-store-pending-at-dealloc", DONE SPILL "s_wait_storecnt_dscnt {0x100/1};" FREE,
           "C"},
          {"", DONE STORE(v2) LOAD(v4) FREE, "BC"},
      });
}

#define WAIT(field) "s_waitcnt_depctr depctr_" #field "(0);"
#define OTHER "v_mov_b32 v20, 0"

TEST(RdnaHazards, GcnsWaitStatesAreGone) {
  Check(kPixel, Verdict::kHazard,
        {
            {"",
             "v_readfirstlane_b32 s40, v2; v_readlane_b32 s41, v2, s40; buffer_load_dword v4, off, "
             "s[8:11], s40"},
            {"",
             "v_mov_b32 v4, v2; v_mov_b32_dpp v10, v4 row_shr:1; v_cmpx_eq_u32 v2, v2; "
             "v_mov_b32_dpp v10, v4 row_shr:1"},
            {"", "s_mov_b32 m0, s3; v_interp_p1_f32 v10, v0, attr0.x", "A"},
        });
}

TEST(RdnaHazards, ATranscendentalsResult) {
  constexpr std::string_view kName = "transcendental-then-use";
#define RCP "v_rcp_f32 v4, v0;"
  Check(kPixel, Verdict::kHazard,
        {
            {kName, RCP "{/" WAIT(va_vdst) "}" USE(v4), "B", "AC"},
            {kName, RCP TIMES({5 / 6}, OTHER) USE(v4), "B"},
            {kName, RCP "v_log_f32 v5, v0; {/v_log_f32 v6, v0;}" USE(v4), "B"},
            {kName,
             RCP
             "{" TIMES(20, "s_mov_b32 s40, 0; s_nop 7; s_delay_alu 5") "/" SWIZZLE(v5) "}" USE(v4),
             "B"},
            {kName, RCP "{s_load_dword s40, s[0:1], 0;/" LOAD(v5) "}" USE(v4), "B"},
            {kName, RCP "{s_waitcnt_depctr depctr_va_vdst(1);/" EXPORT(v2) "}" USE(v4), "B"},
            {kName, RCP "lds_param_load v5, attr0.x wait_vdst:{1/0};" USE(v4), "B"},
            {kName, RCP "{v_fmac_f32/v_mul_f32} v4, v0, v1", "B"},
            {kName, "v_rcp_f16 v4.h, v0.l; v_mov_b16 v10.l, v4.{h/l}", "B"},
            {kName,
             RCP TIMES({5 / 6},
                       "v_dual_mov_b32 v20, 0 :: v_dual_mov_b32 v21, 0") "v_dual_mov_b32 v10, 0 :: "
                                                                         "v_dual_mov_b32 v11, v4",
             "B", "", 32},
        });
}

TEST(RdnaHazards, ForwardingAcrossAWriteOfExec) {
  constexpr std::string_view kName = "forwarding-across-exec-write";
#define A "v_mov_b32 v4, 0;"
#define B "v_mov_b32 v5, 0;"
#define EXEC "s_mov_b32 exec_lo, -1;"
#define BOTH "v_add_f32 v10, v4, v5"
  Check(
      kPixel, Verdict::kHazard,
      {
          {kName, A EXEC B "{/" WAIT(va_vdst) "}" BOTH, "B", "AC"},
          {"", A EXEC B BOTH, "B", "", 32},
          {kName, A "{" EXEC "/}" B BOTH, "B"},
          {kName, A "{" EXEC B "/" B EXEC "}" BOTH, "B"},
          {kName, A OTHER ";" EXEC TIMES({1 / 2}, OTHER) B BOTH, "B"},
          {kName, A EXEC B TIMES({4 / 5}, OTHER) BOTH, "B"},
          {kName, A EXEC "{/" SWIZZLE(v6) "}" B BOTH, "B"},
          {kName, A EXEC B "{" BOTH "/v_lshlrev_b64 v[10:11], 1, v[4:5]}", "B"},
          {kName, A OTHER ";" EXEC "{/lds_param_load v4, attr0.x wait_vdst:1; s_waitcnt 0;}" B BOTH,
           "B"},
          {kName, A EXEC B "{v_fmac_f32 v5, v4, v0/v_fma_mixhi_f16 v5, v4, v0, 0}", "B"},
      });
#undef A
#undef B
}

#define SCALAR_LOAD "s_load_dword s50, s[0:1], 0;"

TEST(RdnaHazards, AMaskThatIsRewritten) {
  constexpr std::string_view kScalar = "mask-read-then-salu-write";
  constexpr std::string_view kVector = "mask-read-then-valu-write";
#define SELECT(mask) "v_cndmask_b32 v4, v0, v1, " #mask ";"
#define SET "s_mov_b32 s41, 0;"
#define COMPARE(mask) "v_cmp_eq_u32 " #mask ", v0, v1;"
  Check(kPixel, Verdict::kHazard,
        {
            {kScalar, SELECT(s [40:41]) SET "{/" WAIT(sa_sdst) "}" USE(s41), "B", "A"},
            {"", SELECT(s41) SET USE(s41), "B", "", 32},
            {kScalar,
             SELECT(s [40:41]) SET TIMES(20, "s_mov_b32 s42, 0") "{/" SCALAR_LOAD
                                                                 "} s_mov_b32 s43, s41",
             "B"},
            {kScalar, SELECT(s [40:41]) SET "{" SWIZZLE(v5) "/" LOAD(v5) "}" USE(s41), "B"},
            {kScalar, "{" SELECT(s [40:41]) "/" USE(s41) "}" SET USE(s41), "B"},
            {kScalar, SELECT(s [40:41]) USE({exec_lo / s50}) SET USE(s41), "B"},
            {kScalar, SELECT(s [40:41]) "{/" SET "}" WAIT(sa_sdst) SET USE(s41), "B"},
            {kScalar,
             SELECT(s [40:41]) "s_load_dword {s42/s41}, s[0:1], 0; s_waitcnt 0;" SET USE(s41), "B"},
            {kScalar,
             "v_div_fmas_f32 v4, v0, v0, v0; s_mov_b64 vcc, 0; s_waitcnt_depctr "
             "{0xffff/0xff9e};" SELECT(vcc),
             "B"},
            {kScalar,
             "v_add_co_ci_u32 v4, null, v0, v0, s[40:41];" SET
             "s_waitcnt_depctr {0xffff/0xfffe};" USE(s41),
             "B"},
            {kVector,
             SELECT(s [40:41]) COMPARE(s [40:41]) "{" WAIT(va_vcc) "/" WAIT(va_sdst) "}" USE(s40),
             "B"},
            {kVector, SELECT(vcc) COMPARE(vcc) "{" WAIT(va_sdst) "/" WAIT(va_vcc) "}" SELECT(vcc),
             "B"},
            {kVector, SELECT(vcc) COMPARE(vcc) "{/" WAIT(va_vdst) "}" SELECT(vcc), "B"},
            {kVector, SELECT(vcc) COMPARE(vcc) "s_mov_b32 s42, {s43/vcc_lo};" SELECT(vcc), "B"},
            {kVector, SELECT(vcc) COMPARE(vcc) "s_cbranch_{scc0/vccz} 0;" SELECT(vcc), "B"},
            {kVector, SELECT(s [40:41]) COMPARE(s [40:41]) "s_mov_b32 m0, {0/s43};" USE(s40), "B"},
        });
}

TEST(RdnaHazards, AnSgprPairThatTheVectorAluHasRead) {
  constexpr std::string_view kScalar = "sgpr-read-then-salu-write";
  constexpr std::string_view kVector = "sgpr-read-then-valu-write";
#define READ_LANE "v_readfirstlane_b32 s41, v2;"
  Check(
      kPixel, Verdict::kHazard,
      {
          {kScalar, USE(s41) SET "{/" WAIT(sa_sdst) "}" USE(s41), "C", "AB"},
          {kScalar, USE({s40 / s42}) SET USE(s41), "C", "", 32},
          {kScalar, USE(s40) SET WAIT(sa_sdst) LOAD(v5) USE(s50) SET "{/" SCALAR_LOAD "}" USE(s41),
           "C"},
          {kScalar, USE(s40) SET TIMES({9 / 10}, "s_mov_b32 s42, 0; s_nop 0") "s_mov_b32 s43, s41",
           "C"},
          {kScalar, USE(s40) SET TIMES({10 / 11}, "s_mov_b32 s42, 0") USE(s41), "C"},
          {kScalar,
           USE(s40) SET TIMES(10, "s_mov_b32 s42, 0") "s_barrier_{wait/signal} -1;" USE(s41), "C"},
          {"", USE(m0) "s_mov_b32 m0, 0;" USE(m0) USE(exec_lo) EXEC USE(exec_lo), "C"},
          {kVector, USE(s40) READ_LANE "{" WAIT(va_vdst) "/" WAIT(va_sdst) "}" USE(s41), "C"},
          {kVector, USE(s40) READ_LANE "{" SWIZZLE(v5) "/" LOAD(v5) "}" USE(s41), "C"},
          {kVector, USE(s40) READ_LANE "{v_mov_b32 v10/s_mov_b32 s42}, s41", "C"},
          {"sgpr-read-then-carry-write",
           USE(s40) "v_add_co_u32 v10, s41, v0, v1; {/" WAIT(va_sdst) "}" USE(s41), "C", "", 32},
          {kVector, USE(s40) "v_s_rcp_f32 s41, s42; {/s_mov_b32 s44, s45;}" USE(s41), "C"},
          {kVector, USE(s40) READ_LANE "s_mov_b32 {m0/s44}, 0;" USE(s41), "C"},
          {kVector,
           SELECT(vcc_lo) COMPARE(vcc_lo) "{/" WAIT(
               va_vcc) "} v_dual_mov_b32 v10, 0 :: v_dual_cndmask_b32 v11, v0, v1",
           "C", "", 32},
      });
}

TEST(RdnaHazards, AParameterLoadOvertakesOthers) {
  constexpr std::string_view kAlu = "valu-then-parameter-load";
  constexpr std::string_view kMemory = "memory-read-then-parameter-load";
  Check(kPixel, Verdict::kHazard,
        {
            {kAlu, USE(v4) TIMES(3, OTHER) "lds_param_load v4, attr0.x wait_vdst:{4/3}", "B"},
            {kAlu, "v_mov_b32 v4, 0; ds_param_load v4, attr0.x wait_va_vdst:{1/0}", "C"},
            {kAlu, USE(v4) "v_rcp_f32 v5, v0;" OTHER "; lds_param_load v4, attr0.x wait_vdst:{1/0}",
             "B"},
            {kAlu,
             "v_rcp_f32 v5, v4;" TIMES({14 / 15}, OTHER) "lds_param_load v4, attr0.x wait_vdst:14",
             "B"},
            {kAlu, USE(v4) "{/" SWIZZLE(v5) "} lds_param_load v4, attr0.x wait_vdst:15", "B"},
            {kMemory, STORE(v4) "{/" OTHER ";}" PARAMETER(v4), "B"},
            {kMemory, STORE(v4) "{/" WAIT(vm_vsrc) "}" PARAMETER(v4), "B"},
            {kMemory, STORE(v4) "{/" EXPORT(v2) "}" PARAMETER(v4), "B"},
            {kMemory, STORE(v4) "{s_waitcnt 0/s_waitcnt_vscnt null, 0};" PARAMETER(v4), "B"},
            {kMemory, SWIZZLE(v5) "s_waitcnt {vm/lgkm}cnt(0);" PARAMETER(v2), "B"},
            {kMemory, STORE(v4) "ds_param_load v4, attr0.x wait_vm_vsrc:{1/0}", "C"},
            {kMemory,
             STORE(v4) "ds_param_load v5, attr0.x wait_vm_vsrc:{1/0}; ds_param_load v4, attr0.x "
                       "wait_vm_vsrc:1",
             "C"},
        });
}

TEST(RdnaHazards, TheRest) {
  Check(kPixel, Verdict::kHazard,
        {
            {"cmpx-then-permlane",
             "v_cmpx_eq_u32 v2, v2; s_nop 7; s_branch 0; {/v_nop;} v_permlanex16_b32 v10, v2, 0, 0",
             "BC", "A"},
            {"cmpx-then-permlane",
             "v_cmpx_eq_u32 v2, v2; {/v_mov_b32 v2, v2;} v_permlane64_b32 v10, v2", "BC"},
            {"dealloc-without-nop", DONE "{/s_nop 0;} s_sendmsg 3; s_endpgm", "BC"},
            {"hazard-open-at-part-end", RCP "{/" WAIT(va_vdst) "} part;" USE(v4), "B"},
            {"hazard-open-at-part-end", USE(s40) "part;" SET "{/" WAIT(sa_sdst) "}" USE(s41), "C"},
            // A compiler that has no guard for one hazard does not hide another.
            {"cmpx-then-permlane",
             "{" USE(s40) SET USE(s41) "v_cmpx_eq_u32 v2, v2;/} v_permlane64_b32 v10, v2", "C"},
        });
}

TEST(RdnaHazards, LetTheRunFinishAndGiveWayToOtherAlarms) {
  const std::vector<isa::Program> programs = AssembleAll(
      'B', std::vector<std::string>{"v_rcp_f32 v4, 4.0;" USE(v4), RCP USE(v4) LOAD(v5) USE(v5),
                                    RCP USE(v4) "s_trap 0"});
  const Observation seen = RunOnBench(programs[0]);
  EXPECT_TRUE(seen.alarm.value().let_run_finish);
  EXPECT_EQ(seen.waves[0].outputs.at(0).values[0], std::bit_cast<uint32_t>(0.25F));
  EXPECT_EQ(RunOnBench(programs[1]).alarm.value().rule, "no-wait");
  const Alarm cut_short = RunOnBench(programs[2]).alarm.value();
  EXPECT_EQ(cut_short.verdict, Verdict::kHazard);
  EXPECT_FALSE(cut_short.let_run_finish);
}

// The assembler refuses most of the wrong ways, so those are given as words.
TEST(RdnaLegality, Instructions) {
  Check(
      kPixel, Verdict::kInvalidCode,
      {
          // v_add3_u32 v10, s1, s2, s3
          {"constant-bus", "{.long 0xd655000a, 0x000c0401/v_add3_u32 v10, s1, s2, null}", "BC"},
          // v_lshrrev_b64 v[10:11], s1, s[2:3]
          {"constant-bus", "{.long 0xd73d000a, 0x00000401/v_lshrrev_b64 v[10:11], s1, v[2:3]}",
           "BC"},
          // v_dual_mov_b32 v1, v2 :: v_dual_mov_b32 v2, v5, and then with v6
          {"dual-issue-wave-size", "{.long 0xca100102, 0x01020105/}", "BC"},
          {"dual-issue-banks", ".long 0xca100102, 0x0102010{6/5}", "B", "C", 32},
          // v_dual_mul_f32 v1, v2, v3 :: v_dual_mul_f32 v2, v5, v7, and then with v8
          {"dual-issue-banks", ".long 0xc8c60702, 0x0102{0f/11}05", "BC", "", 32},
          // v_dual_fmamk_f32 v1, v2, 1, v3 :: v_dual_fmac_f32 v2, v5, v7, with v4 for v3 in the
          // wrong way
          {"dual-issue-banks", ".long 0xc8800{9/7}02, 0x01020f05, 1", "BC", "", 32},
          // v_cmp_ne_u32_e64_dpp s3, v19, 0 quad_perm:[1,0,3,2], and with v0 for the constant
          {"dpp-with-scalar-source", ".long 0xd44d0003, 0x000{1/2}00fa, 0xff08b113", "B", "C", 32},
          {"encoding", "{s_code_end/s_nop 0}"},
          // v_mov_b32_dpp v10, v2 row_bcast:15, and row_mirror
          {"encoding", ".long 0x7e1402fa, 0xff014{2/0}02"},
          {"operand-kind", "s_mov_b32 {ttmp9, s0/s0, ttmp9}"},
          {"code-after-dealloc", DONE "s_nop 0; s_sendmsg 3; {s_nop 0;/} s_endpgm", "BC"},
          // An export to null, and one to mrt1
          {"export-target", ".long 0xf80000{9/1}0, 0", "BC", "A"},
          {"export-order", EXPORT(v2) "exp mrt{1/2} v2, off, off, off", "BC", "A"},
          {"export-order", "{" EXPORT(v2) "/} exp mrtz v2, off, off, off", "BC", "A"},
      });
}

void ExpectValues(std::string_view chips, int wave_size, const std::string& body,
                  const std::function<uint32_t(int lane)>& v10) {
  for (const char chip : chips) {
    SCOPED_TRACE(fmt::format("{}: {}", ChipOf(chip).name, body));
    const Observation seen = RunOnBench(AssembleAll(chip, std::vector{body}, wave_size)[0],
                                        LaneMask::FirstN(wave_size), {.checks_alu_hazards = false});
    ASSERT_FALSE(seen.alarm) << seen.alarm->text;
    for (int lane = 0; lane < wave_size; ++lane)
      ASSERT_EQ(seen.waves[0].outputs.at(0).values[lane], v10(lane)) << lane;
  }
}
void ExpectValue(std::string_view chips, int wave_size, const std::string& body, uint32_t v10) {
  ExpectValues(chips, wave_size, body, [v10](int) { return v10; });
}

TEST(RdnaValues, NullReadsZeroAndDropsWrites) {
  ExpectValue(kRdna, 64,
              "s_add_u32 null, -1, 2; s_cselect_b32 s40, 5, 6; v_add_co_u32 v10, null, s40, null",
              5);
  ExpectValue(
      kRdna, 64,
      "s_mov_b32 m0, 7; s_mov_b64 null, -1; s_mov_b64 s[40:41], null; v_add3_u32 v10, s41, m0, 0",
      7);
}

TEST(RdnaValues, SmallWavesLeaveTheHighHalvesAlone) {
  ExpectValue(kRdna, 32, "s_mov_b32 vcc_hi, 9; v_cmp_eq_u32 vcc_lo, v2, v2; v_mov_b32 v10, vcc_hi",
              9);
  ExpectValue(kRdna, 32, "s_mov_b32 vcc_lo, 9; v_cmpx_eq_u32 v2, v2; v_mov_b32 v10, vcc_lo", 9);
  ExpectValue("BC", 32, "v_mov_b32 v10, 9; v_permlane64_b32 v10, v2", 9);
}

TEST(RdnaValues, BothHalvesOfADualReadFirst) {
  ExpectValues("BC", 32,
               "v_mov_b32 v10, 1; v_mov_b32 v11, v2; v_dual_mov_b32 v10, v11 :: v_dual_add_nc_u32 "
               "v11, 5, v10; v_lshl_add_u32 v10, v10, 4, v11",
               [](int lane) { return lane * 16 + 6; });
}

TEST(RdnaValues, Dpp) {
#define EVEN_LANES(text) \
  "v_mov_b32 v10, 99; s_mov_b32 exec_lo, 0x55555555;" text "; s_mov_b32 exec_lo, -1"
  ExpectValues(kRdna, 64, "v_mov_b32_dpp v10, v2 row_share:3",
               [](int lane) { return lane / 16 * 16 + 3; });
  ExpectValues(kRdna, 64, "v_mov_b32_dpp v10, v2 row_xmask:5", [](int lane) { return lane ^ 5; });
  ExpectValues(kRdna, 64, "v_mov_b32_dpp v10, v2 dpp8:[7,6,5,4,3,2,1,0]",
               [](int lane) { return lane ^ 7; });
  ExpectValue(kRdna, 32, EVEN_LANES("v_mov_b32_dpp v10, v2 row_xmask:1"), 99);
  ExpectValues(kRdna, 32, EVEN_LANES("v_mov_b32_dpp v10, v2 row_shr:1 fi:1"),
               [](int lane) { return lane % 2 == 1 || lane % 16 == 0 ? 99 : lane - 1; });
  ExpectValues(kRdna, 32, EVEN_LANES("v_mov_b32_dpp v10, v2 dpp8:[1,1,1,1,1,1,1,1]"),
               [](int lane) { return lane % 2 == 1 ? 99 : 0; });
  ExpectValues("BC", 64, "v_add3_u32_e64_dpp v10, v2, v2, 1 row_xmask:1",
               [](int lane) { return (lane ^ 1) + lane + 1; });
  ExpectValue("BC", 32, "v_cmp_lt_u32_dpp vcc_lo, v2, v2 row_shr:1; v_mov_b32 v10, vcc_lo",
              0xfffefffe);
}

TEST(RdnaValues, PermutesStayWithinHalvesBeforeGfx12) {
  const std::string body = "ds_bpermute_b32 v10, v3, v2 offset:132";
  ExpectValues("AB", 64, body, [](int lane) { return (lane & 32) + (lane + 1) % 32; });
  ExpectValues("C", 64, body, [](int lane) { return (lane + 33) % 64; });
}

TEST(RdnaValues, SharedVgprsCrossTheHalves) {
  isa::Program program = AssembleAll(
      'A',
      std::vector<std::string>{
          "s_mov_b32 exec_hi, 0; v_mov_b32 v32, v2; s_mov_b32 exec_hi, -1; v_mov_b32 v10, v32"})[0];
  EXPECT_EQ(RunOnBench(program).alarm.value().rule, "register-not-allocated");
  program.gcn.shared_vgprs = 8;
  EXPECT_EQ(RunOnBench(program).waves.at(0).outputs.at(0).values[37], 5);
  program.wave_size = 32;
  EXPECT_EQ(RunOnBench(program).alarm.value().rule, "launch-mode");
}

TEST(RdnaValues, Gfx12HasNoFloatModesButDenormals) {
  const std::string doubles = "s_denorm_mode 15; v_add_f32_e64 v10, 1.0, 1.0 mul:2";
  ExpectValue("AB", 64, doubles, std::bit_cast<uint32_t>(2.0F));
  ExpectValue("C", 64, doubles, std::bit_cast<uint32_t>(4.0F));
  ExpectValue("C", 64, "v_add_f32_e64 v10, 0x7fc00000, 1.0 clamp", 0);
}

TEST(RdnaValues, AddressesOfImagesMayBeScattered) {
  ExpectValue(kRdna, 64,
              "v_mov_b32 v9, 3; v_mov_b32 v4, 6; v_mov_b32 v7, 1;"
              "image_load_mip v[12:14], [v9, v4, v7], s[16:23] dmask:7; s_waitcnt 0;"
              "v_lshl_or_b32 v10, v12, 4, v13; v_lshl_or_b32 v10, v10, 4, v14",
              0x136);
}

// As ACO works out textureSize and textureQueryLevels. The image is 16 by 16, with five levels.
TEST(RdnaValues, ImageDescriptorsHaveTheChipsLayout) {
  ExpectValue(kRdna, 64, "v_alignbit_b32 v10, s18, s17, 30; v_and_b32 v10, 0x3fff, v10", 15);
  ExpectValue(kRdna, 64, "v_bfe_u32 v10, s18, 14, 14", 15);
  ExpectValue("AB", 64, "v_bfe_u32 v10, s19, 16, 4", 4);
  ExpectValue("C", 64, "v_bfe_u32 v10, s19, 15, 5", 4);
  ExpectValue("A", 64, "v_mov_b32 v10, s11", 0x31016fac);
  ExpectValue("BC", 64, "v_mov_b32 v10, s11", 0x30016fac);
}

// The buffer is given a stride of 8 and 16 records. Lane n reads at index n and an offset.
TEST(RdnaValues, TheDescriptorPicksTheRangeCheck) {
  const auto load = [](int select, int offset) {
    return fmt::format(
        "s_or_b32 s9, s9, 0x80000; s_mov_b32 s10, 16; s_and_b32 s11, s11, 0xfffffff; s_or_b32 s11, "
        "s11, {};"
        "buffer_load_dword v10, v2, s[8:11], 0 idxen offset:{}",
        select << 28, offset);
  };
  ExpectValues(kRdna, 64, load(0, 4), [](int lane) { return lane < 16 ? 101 + 2 * lane : 0; });
  ExpectValue(kRdna, 64, load(0, 8), 0);
  ExpectValues(kRdna, 64, load(1, 8), [](int lane) { return lane < 16 ? 102 + 2 * lane : 0; });
  ExpectValues(kRdna, 64, load(2, 16), [](int lane) { return 104 + 2 * lane; });
  ExpectValues(kRdna, 64, load(3, 12), [](int lane) { return 103 + 2 * lane; });
  ExpectValue(kRdna, 64, load(3, 16), 0);
}

TEST(RdnaMemory, ScratchRegistersAreSignedOnlyOnGfx12) {
  Check(
      kPixel, Verdict::kBadAccess,
      {
          {"outside-scratch", "v_mov_b32 v4, {-4/4}; scratch_store_dword v4, v2, off offset:8",
           "AB", "C"},
          {"outside-scratch", "s_mov_b32 s40, {16/12}; scratch_store_dword off, v2, s40"},
          {"outside-scratch",
           "s_mov_b32 s40, 8; v_mov_b32 v4, {8/4}; scratch_store_dword v4, v2, s40", "BC", "", 32},
      });
}

TEST(RdnaLegality, DamagedCodeGivesAlarmsAndNothingWorse) {
  const std::string common =
      "image_sample_d v[6:9], [v5, v4, v3, v2, v0, v1], s[16:23], s[24:27] dmask:15; s_load_dword "
      "s40, s[0:1], null;"
      "v_add_co_u32 v12, null, s3, 0x1234; v_permlanex16_b32 v13, v2, s3, 0; v_mov_b32_dpp v14, v2 "
      "dpp8:[1,0,3,2,5,4,7,6];"
      "scratch_store_dword off, v2, off offset:4; v_cmpx_gt_u32 20, v2; v_fma_mixlo_f16 v15, v0, "
      "v1, v2; ds_bpermute_b32 v16, v3, v2;";
  const std::string newer =
      "v_dual_fmac_f32 v17, v0, v1 :: v_dual_cndmask_b32 v18, v1, v2; lds_param_load v19, attr0.x;"
      "v_interp_p10_f32 v20, v19, v0, v19 wait_exp:0; v_swap_b16 v21.h, v22.l; v_add3_u32_e64_dpp "
      "v23, v2, v2, 1 row_xmask:1";
  base::Random random(3);
  const shader::Inputs inputs = BenchInputs(LaneMask::FirstN(32));
  for (const char chip : kRdna) {
    std::string body = common + (chip == 'A' ? "" : newer);
    if (chip != 'A')
      body.replace(body.find("v2, v0, v1]"), 11, chip == 'B' ? "v2, v[0:1]]" : "v[0:2]]");
    if (chip == 'C') body += "; s_fmac_f32 s41, s3, 1.0; v_s_rcp_f32 s42, s3; s_cmp_lt_f16 s3, s41";
    const isa::Program original = AssembleAll(chip, std::vector{body}, 32)[0];
    const Observation sound = MakeMachine(original)->Run(inputs, {.checks_alu_hazards = false});
    ASSERT_FALSE(sound.alarm) << sound.alarm->text;
    int finished = 0;
    for (int round = 0; round < 1500; ++round) {
      isa::Program program = original;
      for (int flips = random.Between(1, 3); flips > 0; --flips) {
        program.code[random.Below(program.code.size())] ^= 1U << random.Below(32);
      }
      RunOptions options = {.max_steps = 200, .count_waste = true};
      if (round % 16 == 0) options.trace = [](std::string_view) {};
      const std::optional<Alarm> alarm = MakeMachine(program)->Run(inputs, options).alarm;
      finished += !alarm || alarm->let_run_finish ? 1 : 0;
    }
    EXPECT_GT(finished, 150);
    EXPECT_LT(finished, 1350);
  }
}

TEST(RdnaExports, ThePixelsThatSurviveAreThoseInExec) {
  for (const char chip : {'B', 'C'}) {
    isa::Program program = AssembleAll(chip, std::vector<std::string>{"s_mov_b64 exec, 0x3c"})[0];
    EXPECT_EQ(RunOnBench(program, LaneMask(0xf)).waves[0].survivors, LaneMask(0xc));
    program.gcn.color_formats[0] = isa::ColorFormat::kFloat16;
    EXPECT_EQ(RunOnBench(program).alarm.value().verdict, Verdict::kUnsupported);
  }
}

}  // namespace
}  // namespace wavediff::oracle::amdgpu
