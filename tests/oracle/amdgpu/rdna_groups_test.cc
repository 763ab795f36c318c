// Workgroups and NGG vertex shaders on RDNA: what their waves start with, and their rules.
#include <fmt/format.h>

#include "tests/oracle/amdgpu/rdna_rules.h"

namespace wavediff::oracle::amdgpu {
namespace {

// Compute shaders of 128 invocations start with the bench's buffer in s[8:11], the group in s20,
// four times the local index in v1, and that of the invocation 64 further on in v2.
Stand Compute(bool wgp_mode, uint32_t groups) {
  const auto assemble = [wgp_mode](char chip, std::span<const std::string> bodies, int wave_size) {
    std::vector<std::string> texts(bodies.size());
    for (size_t i = 0; i < texts.size(); ++i) {
      texts[i] = fmt::format(
          "s_mov_b32 s20, {}; s_load_dwordx4 s[8:11], s[0:1], 0; v_lshlrev_b32 v1, 2, v0;"
          "v_xor_b32 v2, 256, v1; v_mov_b32 v3, 0; s_waitcnt 0; {}; s_endpgm",
          chip == 'C' ? "ttmp9" : "s8", bodies[i]);
    }
    std::vector<isa::Program> programs = AssembleBare(chip, texts, wave_size);
    for (isa::Program& program : programs) {
      program.stage = isa::HardwareStage::kCompute;
      program.workgroup_size = {128, 1, 1};
      program.gcn.wgp_mode = wgp_mode;
    }
    return programs;
  };
  return {assemble, [groups](int) {
            return shader::Inputs{.resources = BenchInputs().resources,
                                  .memory_order = {.buffers_between_groups = true,
                                                   .ranges = {{.end_word = 256, .coherent = true}}},
                                  .workgroups = {groups, 1, 1}};
          }};
}

#define PUT "buffer_store_dword v0, v1, s[8:11], 0 offen;"
#define GET "buffer_load_dword v4, v2, s[8:11], 0 offen"
#define SIGNAL "s_barrier_signal -1;"
#define PASS "s_barrier_wait -1;"

TEST(RdnaGroups, InWgpModeTheWavesHaveTwoCaches) {
  constexpr std::string_view kStale = "coherent-load-from-vector-cache";
  std::vector<Rule> rules = {
      {"write-pending-at-barrier",
       PUT "{s_waitcnt 0/s_waitcnt_vscnt null, 0}; s_barrier;" GET " glc", "AB"},
      {"write-pending-at-barrier", PUT "s_wait_{load/store}cnt 0; s_barrier;" GET " glc", "C", "",
       32},
      {"read-pending-at-barrier", GET " glc; {/s_waitcnt 0;} s_barrier;" PUT},
      {kStale, PUT "s_wait_idle; s_barrier;" GET "{/ glc}"},
      {kStale, PUT "s_wait_idle; s_barrier; buffer_gl{1/0}_inv;" GET, "AB"},
      {kStale, PUT "s_wait_idle; {buffer_gl0_inv; s_barrier/s_barrier; buffer_gl0_inv};" GET, "AB",
       "", 32},
      {kStale, PUT "s_wait_idle; s_barrier; global_inv scope:SCOPE_{CU/SE};" GET, "C"},
      {kStale, PUT "s_wait_idle; s_barrier;" GET " {th:TH_LOAD_NT/scope:SCOPE_SE}", "C"},
  };
  Check(Compute(true, 1), Verdict::kMissingWait, rules);
  for (Rule& rule : rules) rule.name = "";
  Check(Compute(false, 1), Verdict::kMissingWait, rules);
}

// Each group reads a flag and then a word that every group writes before it sets the flag.
TEST(RdnaGroups, OtherGroupsAreBehindEveryCache) {
  constexpr std::string_view kStale = "coherent-load-from-vector-cache";
#define HEAR "buffer_atomic_add v3, off, s[8:11], 0 offset:1000 glc; s_wait_idle;"
#define GET_OWN "buffer_load_dword v4, v1, s[8:11], 0 offen"
#define TELL "; s_wait_idle;" PUT "s_wait_idle;" HEAR
  Check(Compute(true, 2), Verdict::kMissingWait,
        {
            {kStale, HEAR GET_OWN " glc{/ dlc}" TELL, "A", "B"},
            {kStale, HEAR "buffer_gl0_inv; {/buffer_gl1_inv;}" GET_OWN TELL, "AB"},
            {kStale, HEAR GET_OWN " scope:SCOPE_{SE/DEV}" TELL, "C"},
            {kStale, HEAR "global_inv scope:SCOPE_{SE/DEV};" GET_OWN TELL, "C"},
        });
}

TEST(RdnaGroups, SplitBarriers) {
#define WRITE "ds_write_b32 v1, v0;"
#define READ "ds_read_b32 v4, v2"
  Check(Compute(true, 2), Verdict::kMissingWait,
        {
            {"write-pending-at-barrier",
             WRITE "{" SIGNAL "s_wait_dscnt 0;/s_wait_dscnt 0;" SIGNAL "}" PASS READ, "C"},
            {"write-pending-at-barrier",
             "{" SIGNAL "/}" WRITE "s_wait_dscnt 0; {/" SIGNAL "}" PASS READ, "C", "", 32},
        });
  Check(Compute(true, 2), Verdict::kInvalidCode,
        {
            {"unpaired-barrier", SIGNAL "{/" PASS "}", "C"},
            {"unpaired-barrier", "{/" SIGNAL "}" PASS, "C"},
            {"unpaired-barrier", SIGNAL "{/" PASS "}" SIGNAL PASS, "C"},
        });
}

TEST(RdnaGroups, IdsArePackedOrInTtmps) {
  const auto run = [](char chip, const std::string& value) {
    const Stand stand = Compute(true, 1);
    isa::Program program = stand.assemble(
        chip, std::vector{value + "; buffer_atomic_umax v4, off, s[8:11], 0"}, 32)[0];
    program.workgroup_size = {4, 8, 3};
    shader::Inputs inputs = stand.inputs(32);
    inputs.workgroups = {2, 3, 4};
    inputs.resources.buffers[0][0] = 0;
    return MakeMachine(program)->Run(inputs, {}).buffers[0][0];
  };
  EXPECT_EQ(run('A', "v_mov_b32 v4, v0"), 3);
  EXPECT_EQ(run('B', "v_mov_b32 v4, v0"), 3 | 7 << 10 | 2 << 20);
  EXPECT_EQ(run('B', "v_mov_b32 v4, s20"), 1);
  EXPECT_EQ(run('C', "v_mov_b32 v4, ttmp9"), 1);
  EXPECT_EQ(run('C', "v_mov_b32 v4, ttmp7"), 2 | 3 << 16);
  EXPECT_EQ(run('C', "v_bfe_u32 v4, ttmp8, 25, 5"), 2);
}

TEST(RdnaGroups, ShareTheVgprsOfTheirSimds) {
  const auto fits = [](char chip, int wave_size, bool wgp_mode, uint32_t vgprs) {
    const Stand stand = Compute(wgp_mode, 1);
    isa::Program program = stand.assemble(chip, std::vector<std::string>{"s_nop 0"}, wave_size)[0];
    program.workgroup_size = {1024, 1, 1};
    program.gcn.vgprs = vgprs;
    return !MakeMachine(program)->Run(stand.inputs(wave_size), {}).alarm;
  };
  EXPECT_TRUE(fits('A', 32, true, 128) && !fits('A', 32, true, 136));
  EXPECT_TRUE(fits('A', 64, false, 64) && !fits('A', 64, false, 68));
  EXPECT_TRUE(fits('B', 64, true, 192) && !fits('B', 64, true, 196));
}

// NGG shaders of 37 or 20 vertices start with all lanes on, the lane in v9, the counts of vertices
// and primitives in s20 and s21, and a ring of two parameters in s[8:11], with its offset in s22.
Stand Ngg(isa::VertexMode mode = isa::VertexMode::kNggPassthrough) {
  const auto assemble = [mode](char chip, std::span<const std::string> bodies, int wave_size) {
    std::vector<std::string> texts(bodies.size());
    for (size_t i = 0; i < texts.size(); ++i) {
      texts[i] =
          "s_mov_b64 exec, -1; v_mbcnt_lo_u32_b32 v9, -1, 0; v_mbcnt_hi_u32_b32 v9, -1, v9;"
          "s_and_b32 s20, s3, 0xff; s_bfe_u32 s21, s3, 0x80008; s_and_b32 s22, s5, 0x7fff; "
          "s_lshl_b32 s22, s22, 9;" +
          bodies[i] + "; s_endpgm";
    }
    std::vector<isa::Program> programs = AssembleBare(chip, texts, wave_size);
    for (isa::Program& program : programs) {
      program.stage = isa::HardwareStage::kVertex;
      program.gcn.vertex_mode = mode;
      program.gcn.id_vgprs = 4;
      program.gcn.ring_parameters = 2;
      program.gcn.user_sgprs = {
          isa::ConstantWords(program.gcn.ring_address | uint64_t{0xc020} << 48, 2),
          isa::ConstantWords(0x0043'ffac'0000'0040, 2)};
    }
    return programs;
  };
  return {assemble, [](int wave_size) {
            shader::VertexWave wave = {.live = LaneMask::FirstN(wave_size == 64 ? 37 : 20)};
            for (int lane = 0; lane < wave_size; ++lane) {
              wave.vertex_id[lane] = 100 + lane;
              wave.instance_id[lane] = 7;
            }
            return shader::Inputs{.wave_size = wave_size, .vertex_waves = {wave}};
          }};
}

#define ALLOCATE "s_lshl_b32 s23, s21, 12; s_or_b32 m0, s23, s20; s_sendmsg 9;"
#define BELOW(count) "s_waitcnt 0; s_mov_b64 exec, -1; v_cmpx_gt_u32 " #count ", v9;"
#define PRIMITIVES BELOW(s21) "exp prim v0, off, off, off done;"
#define POSITION BELOW(s20) "exp pos0 v9, v9, v9, v9 done;"
#define TO_RING "buffer_store_dwordx4 v[6:9], v9, s[8:11], s22 idxen"

TEST(RdnaNgg, ExportsFollowTheProtocol) {
  Check(Ngg(), Verdict::kInvalidCode,
        {
            {"export-before-allocation", "{/" ALLOCATE "}" PRIMITIVES POSITION, "A", "BC"},
            {"wrong-allocation", "{s_add_u32 s20, s20, 1;/}" ALLOCATE POSITION PRIMITIVES},
            {"export-missing", ALLOCATE "{/" PRIMITIVES "}" POSITION},
            {"export-after-done", ALLOCATE PRIMITIVES "{" PRIMITIVES "/}" POSITION},
            {"wrong-primitives", ALLOCATE "{s_sub_u32 s21, s21, 1;/}" PRIMITIVES POSITION},
            {"wrong-primitives", ALLOCATE "v_xor_b32 v0, {1/0}, v0;" PRIMITIVES POSITION, kRdna, "",
             32},
            {"ring-store-after-export",
             PRIMITIVES "{" POSITION "/}" TO_RING "; s_wait_idle; {/" POSITION "}", "B", "C"},
        });
  // Without passthrough, the shader packs the indices.
  Check(Ngg(isa::VertexMode::kNgg), Verdict::kInvalidCode,
        {{"export-before-allocation",
          "{/" ALLOCATE "} v_lshrrev_b32 v2, 16, v0; v_and_b32 v0, 0xffff, v0;"
          "v_lshl_or_b32 v0, v2, 10, v0; v_lshl_or_b32 v0, v1, 20, v0;" PRIMITIVES POSITION,
          "AB"}});
  Check(Ngg(), Verdict::kMissingWait,
        {{"ring-store-pending-at-export",
          PRIMITIVES TO_RING "; {/s_wait_idle;} exp pos0 v9, v9, v9, v9 done", "B", "C"},
         {"", POSITION TO_RING "; s_wait_idle;" PRIMITIVES, "BC"}});
  Check(Ngg(), Verdict::kBadAccess,
        {{"outside-attribute-ring",
          "{s_add_u32 s8, s8, 1024;/}" TO_RING "; s_wait_idle;" PRIMITIVES POSITION, "BC"}});
}

TEST(RdnaNgg, ParametersGoThroughTheRing) {
  for (const char chip : {'B', 'C'}) {
    const Stand stand = Ngg();
    const std::string ids =
        chip == 'B' ? "v_mov_b32 v6, v5; v_mov_b32 v7, v8;" : "v_mov_b32 v6, v3; v_mov_b32 v7, v4;";
    isa::Program program = stand.assemble(
        chip, std::vector{ids + PRIMITIVES BELOW(s20) TO_RING " offset:16; s_wait_idle;" POSITION},
        64)[0];
    program.outputs.list = {0, 5};
    Observation seen = MakeMachine(program)->Run(stand.inputs(64), {.garbage_seed = 3});
    ASSERT_FALSE(seen.alarm) << seen.alarm->text;
    const auto channel = [&](uint8_t number) {
      return seen.waves[0].Output({OutputKind::kLocation, 5, number});
    };
    EXPECT_EQ(channel(0).written, LaneMask::FirstN(37));
    EXPECT_EQ(channel(0).values[36], 136);
    EXPECT_EQ(channel(1).values[36], 7);
    EXPECT_EQ(channel(3).values[31], 31);
    program.gcn.vertex_mode = isa::VertexMode::kLegacy;
    EXPECT_EQ(MakeMachine(program)->Run(stand.inputs(64), {}).alarm.value().rule, "launch-mode");
  }
}

}  // namespace
}  // namespace wavediff::oracle::amdgpu
