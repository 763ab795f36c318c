// What one wave may miss of another's accesses: at barriers, and through caches.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

#include "tests/isa/gcn/llvm_assembler.h"
#include "tests/oracle/amdgpu/bench.h"

namespace wavediff::oracle::amdgpu {
namespace {

// Compute shaders start with the bench's buffer in s[8:11], scratch in s[4:7], and:
//
//   s20 the group   s21 the scratch offset   s22 the wave's slot   v0 the local index
//   v1 four times that   v2 the same lane's v1 in the other wave   v3 zero
std::vector<isa::Program> AssembleCompute(char chip, std::vector<std::string> bodies) {
  for (std::string& body : bodies) {
    body.insert(
        0,
        "s_mov_b32 s20, s8; s_mov_b32 s21, s11; s_mov_b32 m0, -1;"
        "s_load_dwordx4 s[8:11], s[0:1], 0; v_readfirstlane_b32 s22, v0; s_lshr_b32 s22, s22, 6;"
        "v_lshlrev_b32 v1, 2, v0; v_xor_b32 v2, 256, v1; v_mov_b32 v3, 0; s_waitcnt 0; s_nop 7;");
    body += "; s_endpgm";
    std::ranges::replace(body, ';', '\n');
  }
  isa::GcnSetup setup = BenchSetup();
  setup.scratch_bytes_per_lane = 0;
  std::vector<isa::Program> programs;
  for (const std::vector<uint32_t>& code : isa::gcn::AssembleWithLlvm(ChipOf(chip), bodies)) {
    programs.push_back({.chip = &ChipOf(chip),
                        .stage = isa::HardwareStage::kCompute,
                        .code = code,
                        .workgroup_size = {128, 1, 1},
                        .gcn = setup});
  }
  return programs;
}

// Words 0 to 199 are coherent, and the shader asks for every order.
shader::Inputs ComputeInputs(uint32_t groups) {
  return {.resources = BenchInputs().resources,
          .memory_order = {.buffers_between_groups = true,
                           .ranges = {{.end_word = 200, .coherent = true}, {.first_word = 200}}},
          .workgroups = {groups, 1, 1}};
}

// In `text`, "{a/b}" has the way that breaks `rule` first, and the nearest legal way second.
struct Row {
  std::string_view rule;  // Empty if both are legal.
  std::string text;
  // Makes even the first way legal.
  std::function<void(isa::Chip&, shader::Inputs&)> excuse = {};
};

// The verdict must not depend on the order in which waves and groups run.
void Check(std::string_view chips, uint32_t groups, const std::vector<Row>& rows,
           const std::function<void(isa::Chip&)>& change_chip = {}) {
  std::vector<std::string> bodies;
  for (const Row& row : rows) {
    for (const bool wrong : {true, false}) bodies.push_back(Variant(row.text, wrong));
  }
  for (const char digit : chips) {
    std::vector<isa::Program> programs = AssembleCompute(digit, bodies);
    for (size_t i = 0; i < programs.size(); ++i) {
      const Row& row = rows[i / 2];
      isa::Chip chip = ChipOf(digit);
      if (change_chip) change_chip(chip);
      programs[i].chip = &chip;
      shader::Inputs inputs = ComputeInputs(groups);
      const auto expect = [&](std::string_view rule) {
        for (uint64_t seed = 0; seed < 12; ++seed) {
          const Alarm alarm = MakeMachine(programs[i])
                                  ->Run(inputs, {.garbage_seed = seed})
                                  .alarm.value_or(Alarm{.verdict = Verdict::kMissingWait});
          ASSERT_EQ(alarm.rule, rule) << chip.name << ": " << bodies[i] << "\n" << alarm.text;
          ASSERT_EQ(alarm.verdict, Verdict::kMissingWait);
        }
      };
      expect(i % 2 == 0 ? row.rule : "");
      if (!row.excuse) continue;
      row.excuse(chip, inputs);
      expect("");
    }
  }
}

#define IF(sgpr, n, body) "s_cmp_eq_u32 " #sgpr ", " #n "; s_cbranch_scc0 1f;" body "; 1:"
#define IN_WAVE(n, body) IF(s22, n, body)
#define WAIT "s_waitcnt 0;"
#define BARRIER "s_barrier;"
#define WRITE "ds_write_b32 v1, v0;"
#define READ_OTHER "ds_read_b32 v4, v2;"
#define STORE "buffer_store_dword v0, v1, s[8:11], 0 offen;"
#define LOAD_OTHER "buffer_load_dword v4, v2, s[8:11], 0 offen"

constexpr std::string_view kWrite = "write-pending-at-barrier";
constexpr std::string_view kRead = "read-pending-at-barrier";
constexpr std::string_view kVector = "coherent-load-from-vector-cache";
constexpr std::string_view kScalar = "coherent-load-from-scalar-cache";

void AskNoSharedOrder(isa::Chip& /*chip*/, shader::Inputs& inputs) {
  inputs.memory_order.shared_at_barriers = false;
}
void AskNoBufferOrder(isa::Chip& /*chip*/, shader::Inputs& inputs) {
  inputs.memory_order.buffers_at_barriers = inputs.memory_order.buffers_between_groups = false;
}
void DeclareNothingCoherent(isa::Chip& /*chip*/, shader::Inputs& inputs) {
  inputs.memory_order.ranges.clear();
}

TEST(BarrierTest, PendingLdsAccesses) {
  const std::vector<Row> rows = {
      {kWrite, WRITE "{/" WAIT "}" BARRIER READ_OTHER, AskNoSharedOrder},
      {kWrite, WRITE "s_waitcnt {vmcnt/lgkmcnt}(0);" BARRIER "ds_write_b32 v2, v0",
       [](isa::Chip& chip, shader::Inputs&) { chip.group_orders_lds = true; }},
      {kRead, READ_OTHER "{/" WAIT "}" BARRIER WRITE, AskNoSharedOrder},
      {kRead, READ_OTHER BARRIER "{" WRITE "/ds_read_b32 v5, v1}"},
      // A wait or an end after the barrier comes too late, even if that wave runs first.
      {kWrite, IN_WAVE(0, WRITE) "{" BARRIER WAIT "/" WAIT BARRIER "}" IN_WAVE(1, READ_OTHER)},
      {kWrite, WRITE BARRIER "{/" WAIT "}" BARRIER READ_OTHER},
      {kWrite, IN_WAVE(0, WRITE "{" BARRIER "/} s_endpgm") BARRIER READ_OTHER},
      {kWrite, WRITE "ds_write_b32 v1, v0 offset:512; s_waitcnt lgkmcnt(1);" BARRIER
                     "ds_read_b32 v4, v2 offset:{512/0}"},
      // A wave sees its own accesses in order, and a race with no barrier is the shader's.
      {kWrite, WRITE BARRIER "ds_read_b32 v4, {v2/v1}"},
      {kWrite, WRITE "{" BARRIER "/}" READ_OTHER},
      {kWrite, "s_mov_b64 exec, 1;" WRITE BARRIER "s_mov_b64 exec, {1/2};" READ_OTHER},
      {kWrite, "ds_write_b8 v1, v0 offset:1;" BARRIER "ds_read_u16 v4, v2 offset:{0/2}"},
      {kWrite, "ds_add_u32 v3, v0; {/" WAIT "}" BARRIER "ds_read_b32 v4, v3"},
      {kWrite, "ds_add_u32 v3, v0;" BARRIER "{ds_max_u32/ds_sub_u32} v3, v0"},
      {kWrite, "ds_add_u32 v3, v0;" BARRIER "{ds_add_rtn_u32 v4,/ds_add_u32} v3, v0"},
      {kWrite, "{ds_add_rtn_u32 v4,/ds_add_u32} v3, v0;" BARRIER "ds_add_u32 v3, v0"},
      {kRead, "ds_read_b32 v4, v3; {/" WAIT "}" BARRIER "ds_add_u32 v3, v0"},
      // Nothing is left over for the next group.
      {"", READ_OTHER WAIT BARRIER WRITE BARRIER},
  };
  Check(kAllChips, 2, rows);
}

TEST(BarrierTest, NamesBothInstructionsAndWaves) {
  const isa::Program program =
      AssembleCompute('8', {IN_WAVE(1, WRITE) BARRIER IN_WAVE(0, READ_OTHER)})[0];
  const Alarm alarm = MakeMachine(program)->Run(ComputeInputs(1), {}).alarm.value_or(Alarm());
  EXPECT_EQ(alarm.suspect, Suspect::kWaitcnt);
  EXPECT_THAT(alarm.text, testing::ContainsRegex("ds_read_b32.* in wave 0 reads LDS word 64 while "
                                                 ".*ds_write_b32.* in wave 1"));
}

TEST(BarrierTest, BuffersNeedAWaitOnlyOnSeparatePaths) {
  Check(kAllChips, 1, {{"", STORE BARRIER LOAD_OTHER}, {"", LOAD_OTHER ";" BARRIER STORE}});
  Check("89", 1,
        {{kWrite, STORE "{/" WAIT "}" BARRIER "s_buffer_load_dword s30, s[8:11], 0 glc",
          AskNoBufferOrder}});
  const std::vector<Row> rows = {
      {kWrite, STORE "{/" WAIT "}" BARRIER LOAD_OTHER " glc", AskNoBufferOrder},
      {kRead, LOAD_OTHER " glc; {/" WAIT "}" BARRIER STORE, DeclareNothingCoherent},
      {kVector, STORE WAIT BARRIER "{/buffer_wbinvl1;}" LOAD_OTHER, AskNoBufferOrder},
  };
  Check("9", 1, rows, [](isa::Chip& chip) { chip.group_orders_vector_memory = false; });
}

// Each of two groups writes its own word, 1 or 0, and takes a ticket at word 220.
#define PUBLISH                                    \
  "s_lshl_b32 s23, s20, 2; s_xor_b32 s24, s23, 4;" \
  "buffer_store_dword v0, off, s[8:11], s23;" WAIT
#define TICKET(glc) \
  "v_mov_b32 v5, 1; buffer_atomic_add v5, off, s[8:11], 0 offset:880 " glc ";" WAIT
#define CONSUME "buffer_load_dword v4, off, s[8:11], s24"

TEST(CacheTest, VectorLoadsAfterAnotherGroupsSignal) {
  const std::vector<Row> rows = {
      {kVector, IN_WAVE(0, PUBLISH TICKET("glc") CONSUME " {/glc}"), DeclareNothingCoherent},
      {kVector, IN_WAVE(0, PUBLISH TICKET("glc") "{/buffer_wbinvl1;}" CONSUME), AskNoBufferOrder},
      {kVector, IN_WAVE(0, PUBLISH "buffer_wbinvl1;" TICKET("glc") CONSUME " {/glc}")},
      {kVector, IN_WAVE(0, PUBLISH TICKET("glc") "{s_dcache_inv/buffer_wbinvl1};" CONSUME)},
      // Another block on the binding may be what the load came from.
      {kVector, IN_WAVE(0, PUBLISH TICKET("glc") CONSUME " {/glc}"),
       [](isa::Chip&, shader::Inputs& inputs) { inputs.memory_order.ranges.emplace_back(); }},
      // The second ways race: nobody hears the signal, or it comes before the write.
      {kVector, IN_WAVE(0, PUBLISH TICKET("{glc/}") CONSUME)},
      {kVector, IN_WAVE(0, "{" PUBLISH "/}" TICKET("glc") "{/" PUBLISH "}" CONSUME)},
      // One wave can signal, hear and invalidate for its group, given barriers.
      {kVector, "s_lshl_b32 s23, s20, 2; s_xor_b32 s24, s23, 4;" IN_WAVE(
                    1, PUBLISH) "{" BARRIER "/}" IN_WAVE(0, TICKET("glc") CONSUME)},
      {kVector, PUBLISH BARRIER IN_WAVE(0, TICKET("glc")) "{" BARRIER "/}" IN_WAVE(1, CONSUME)},
      {kVector, PUBLISH BARRIER IN_WAVE(0, TICKET("glc") "{/buffer_wbinvl1}")
                    IN_WAVE(1, "buffer_wbinvl1") BARRIER CONSUME},
  };
  Check(kAllChips, 2, rows);
}

TEST(CacheTest, ScalarLoads) {
#define SCALAR_LOAD(offset) "s_buffer_load_dword s30, s[8:11], " #offset
  Check(
      kAllChips, 1,
      {{kScalar, IN_WAVE(0, STORE WAIT "{/s_dcache_inv;}" SCALAR_LOAD(0)), DeclareNothingCoherent},
       {kScalar, STORE WAIT "{" BARRIER "/}" IN_WAVE(1, SCALAR_LOAD(0)), AskNoBufferOrder},
       {kScalar, "{" STORE "/}" WAIT SCALAR_LOAD(0)}});
  Check("89", 1, {{kScalar, STORE WAIT SCALAR_LOAD(0) " {/glc}"}});
  Check(kAllChips, 2,
        {{kScalar,
          IN_WAVE(0, PUBLISH TICKET("glc") "{buffer_wbinvl1/s_dcache_inv};" SCALAR_LOAD(s24))}});
}

TEST(ScratchTest, EveryWaveReachesTheEndOfTheLargestAllocation) {
  const uint32_t most = ChipOf('8').max_scratch_bytes_per_wave / 64;
  isa::Program program = AssembleCompute(
      '8', {fmt::format("v_mov_b32 v4, {}; buffer_store_dword v0, v4, s[4:7], s21 offen;"
                        "buffer_load_dword v5, v4, s[4:7], s21 offen;" WAIT
                        "buffer_store_dword v5, v1, s[8:11], 0 offen",
                        most - 4)})[0];
  program.gcn.scratch_bytes_per_lane = most;
  const Observation seen = MakeMachine(program)->Run(ComputeInputs(6), {});
  ASSERT_FALSE(seen.alarm) << seen.alarm->text;
  EXPECT_EQ(seen.buffers[0][127], 127);
}

}  // namespace
}  // namespace wavediff::oracle::amdgpu
