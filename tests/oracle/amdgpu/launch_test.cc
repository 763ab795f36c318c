// The same machine runs code under launch descriptions that none of our compilers uses.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "tests/isa/gcn/llvm_assembler.h"
#include "tests/oracle/amdgpu/bench.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::DescriptorKind;
using enum isa::Source;
using isa::ConstantWords;
using isa::HardwareStage;
using testing::ElementsAre;

// The high half of RADV's 32-bit pointers on gfx900.
constexpr uint64_t kHigh = 0xffff'8000'0000'0000;

isa::Program Assemble(HardwareStage stage, std::string source, const isa::GcnSetup& setup) {
  std::ranges::replace(source, ';', '\n');
  return {.chip = &ChipOf('9'),
          .stage = stage,
          .code = isa::gcn::AssembleWithLlvm(ChipOf('9'), std::vector{source})[0],
          .gcn = setup};
}

Observation RunCleanly(const isa::Program& program, const shader::Inputs& inputs) {
  Observation seen = MakeMachine(program)->Run(inputs, {.garbage_seed = 7});
  EXPECT_FALSE(seen.alarm) << seen.alarm->text;
  return seen;
}

std::string RuleOf(const isa::Program& program, const shader::Inputs& inputs = {}) {
  return MakeMachine(program)->Run(inputs, {}).alarm.value_or(Alarm{.rule = "ok"}).rule;
}

uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

// The channels that one lane exported to a location, in the order of export.
std::vector<uint32_t> Exported(const Observation& seen, uint8_t location, int lane) {
  std::vector<uint32_t> values;
  for (const ActualOutput& output : seen.waves.at(0).outputs) {
    const bool wanted = output.id.kind == OutputKind::kLocation && output.id.location == location;
    if (wanted) values.push_back(output.values[lane]);
  }
  return values;
}

// out[id] = u.k * push[2] + push[1] + the index of the wave, by way of scratch.
TEST(RadvLaunchTest, Compute) {
  constexpr uint64_t kScratch = 0x1'0040'0000;
  isa::Program program = Assemble(
      HardwareStage::kCompute,
      "s_mov_b32 s2, -1; s_mov_b32 s20, s3; s_mov_b32 s3, 0xe80000; s_mov_b32 s21, 0xffff8000;"
      "s_load_dwordx4 s[12:15], s[20:21], 16;"
      "s_mov_b32 s20, s4; s_load_dwordx4 s[16:19], s[20:21], 0;"
      "s_mov_b32 s20, s5; s_load_dword s22, s[20:21], 4; s_waitcnt 0;"
      "s_buffer_load_dword s23, s[12:15], 0; s_waitcnt 0;"
      "s_mul_i32 s23, s23, s6; s_add_u32 s23, s23, s22;"
      "s_bfe_u32 s22, s8, 0x60006; s_add_u32 s23, s23, s22; v_mov_b32 v1, s23;"
      "buffer_store_dword v1, off, s[0:3], s9; buffer_load_dword v2, off, s[0:3], s9; s_waitcnt 0;"
      "v_lshl_add_u32 v0, s7, 7, v0; v_lshlrev_b32 v0, 2, v0;"
      "buffer_store_dword v2, v0, s[16:19], 0 offen; s_endpgm",
      {.sgprs = 24,
       .vgprs = 4,
       .scratch_bytes_per_lane = 4,
       .workgroup_ids = {true},
       .group_size_word = true,
       .user_sgprs = {ConstantWords(kScratch | uint64_t{1} << 63, 2),
                      {kGarbage},
                      ConstantWords(0x2000),
                      ConstantWords(0x2020),
                      ConstantWords(0x9000),
                      {kContents, 1, {kPushConstants}, 2}},
       // The two sets are next to each other.
       .blocks = {{kHigh | 0x2000, {{kGarbage, 4}, {kDescriptor, 4, {kBuffer, 0, 1}}}},
                  {kHigh | 0x2020, {{kDescriptor, 4, {kBuffer, 1, 0}}}},
                  {kHigh | 0x9000, {{kContents, 3, {kPushConstants}}}}},
       .scratch_address = kScratch});
  program.workgroup_size = {128, 1, 1};
  shader::Inputs inputs = {.workgroups = {2, 1, 1}};
  inputs.resources = {.buffers = {{0, 7}, std::vector<uint32_t>(256)},
                      .buffer_bindings = {{{0, 1}, 0, 1, 1}, {{1, 0}, 1, 0, 256}},
                      .push_constants = {5, 20, 100}};
  const std::vector<uint32_t> out = RunCleanly(program, inputs).buffers[1];
  for (uint32_t id = 0; id < 256; ++id) EXPECT_EQ(out[id], 720 + id / 64 % 2) << id;

  program.gcn.user_sgprs[2] = ConstantWords(0x1000);
  EXPECT_EQ(RuleOf(program, inputs), "junk-pointer");
}

TEST(RadvLaunchTest, Fragment) {
  constexpr uint32_t kCenterAndFace = 1 << 1 | 1 << 12;
  isa::Program program = Assemble(
      HardwareStage::kPixel,
      "s_mov_b32 m0, s3; s_mov_b32 s3, 0xffff8000;"
      "s_load_dwordx8 s[8:15], s[2:3], 0; s_load_dwordx4 s[16:19], s[2:3], 0x50; s_waitcnt 0;"
      "v_interp_mov_f32 v4, p0, attr0.x; v_mov_b32 v5, 0.5;"
      "image_sample_lz v[6:7], v[4:5], s[8:15], s[16:19] dmask:6; s_waitcnt 0;"
      "exp mrt0 v4, v2, off, off; exp mrt1 v6, v7, off, off done vm; s_endpgm",
      {.sgprs = 24,
       .vgprs = 8,
       .ps_input_ena = kCenterAndFace,
       .ps_input_addr = kCenterAndFace,
       .float_front_face = true,
       .user_sgprs = {{kGarbage, 2}, ConstantWords(0x4000)},
       .blocks = {{kHigh | 0x4000,
                   {{kDescriptor, 8, {kImage, 0, 1}},
                    {kGarbage, 12},
                    {kDescriptor, 4, {kSampler, 0, 1}}}}}});
  program.inputs = {{3}};
  program.outputs = {{0, 2}};
  shader::Inputs inputs = BenchInputs();
  inputs.primitives[0].attributes.resize(4);
  inputs.primitives[0].attributes[3].p0 = {Bits(0.2F)};
  inputs.primitives[0].front_facing = false;
  const Observation seen = RunCleanly(program, inputs);
  EXPECT_THAT(Exported(seen, 0, 9), ElementsAre(Bits(0.2F), Bits(-1)));
  EXPECT_THAT(Exported(seen, 1, 9), ElementsAre());
  EXPECT_THAT(Exported(seen, 2, 9), ElementsAre(3, 8));
}

TEST(RadvLaunchTest, VertexWithConstantsAfterItsCode) {
  isa::Program program = Assemble(
      HardwareStage::kVertex,
      "s_getpc_b64 s[6:7]; s_load_dword s5, s[6:7], 0x3fc;"
      "v_add_u32 v0, s3, v0; v_add_u32 v3, s4, v3; s_mov_b32 s3, s7;"
      "s_load_dwordx4 s[8:11], s[2:3], 0; s_waitcnt 0; v_mov_b32 v2, s5;"
      "buffer_load_format_x v1, v0, s[8:11], 0 idxen; s_waitcnt 0;"
      "exp pos0 v1, v1, v1, v1 done; exp param0 v1, v2, v3, off; s_endpgm",
      {.sgprs = 16,
       .vgprs = 4,
       .id_vgprs = 4,
       .user_sgprs = {{kGarbage, 2}, ConstantWords(0x4000), {kBaseVertex}, {kBaseInstance}},
       .blocks = {{kHigh | 0x4000, {{kDescriptor, 4, {kAttribute, 0, 6}}}},
                  {kHigh | 0x10400, {ConstantWords(77)}}},
       .code_address = kHigh | 0x10000});
  program.outputs = {{5}};
  shader::Inputs inputs = {.vertex_waves = {{LaneMask::FirstN(2), {0, 1}, {4, 4}}},
                           .base_vertex = 1,
                           .base_instance = 30};
  inputs.resources.attributes = {{6, {{10}, {11}, {12}}}};
  EXPECT_THAT(Exported(RunCleanly(program, inputs), 5, 1), ElementsAre(12, 77, 34));
}

// kernel(uint *out, uint k): out[id] = k + grid size + hidden block count, over the y axis.
TEST(KernelLaunchTest, ArgumentsAndDispatchPacket) {
  constexpr uint64_t kPacket = 0x7f00'0000'1000;
  constexpr uint64_t kArguments = 0x7f00'0002'0000;
  isa::Program program = Assemble(
      HardwareStage::kCompute,
      "s_load_dwordx4 s[12:15], s[6:7], 0; s_load_dword s16, s[6:7], 20;"
      "s_load_dword s17, s[4:5], 4; s_load_dword s18, s[4:5], 16; s_waitcnt 0;"
      "s_lshr_b32 s17, s17, 16; s_mul_i32 s17, s17, s8; v_add_lshl_u32 v0, v1, s17, 2;"
      "s_add_u32 s14, s14, s18; s_add_u32 s14, s14, s16; v_add_u32 v1, s14, v0;"
      "global_store_dword v0, v1, s[12:13]; s_endpgm",
      {.sgprs = 24,
       .vgprs = 4,
       .workgroup_ids = {false, true, false},
       .id_vgprs = 2,
       .user_sgprs = {ConstantWords(0, 4), ConstantWords(kPacket, 2), ConstantWords(kArguments, 2)},
       .blocks = {
           {kPacket,
            {ConstantWords(2 << 16), ConstantWords(2 << 16 | 1), ConstantWords(1), {kGridSize, 3}}},
           {kArguments,
            {{kAddress, 2, {kBuffer}}, ConstantWords(1000), {kGarbage}, {kWorkgroupCount, 3}}}}});
  program.workgroup_size = {1, 2, 1};
  shader::Inputs inputs = {.workgroups = {1, 3, 1}};
  inputs.resources = {.buffers = {std::vector<uint32_t>(7)}, .buffer_bindings = {{{}, 0, 1, 6}}};
  EXPECT_THAT(RunCleanly(program, inputs).buffers[0],
              ElementsAre(0, 1009, 1013, 1017, 1021, 1025, 1029));

  inputs.resources.buffer_bindings.clear();
  EXPECT_EQ(RuleOf(program, inputs), "junk-pointer");
}

TEST(LaunchTest, IdsThatAreNotEnabledAreGarbage) {
  isa::Program program =
      Assemble(HardwareStage::kCompute,
               "v_mov_b32 v2, s4; buffer_store_dwordx2 v[1:2], off, s[0:3], 0; s_endpgm",
               {.sgprs = 8, .vgprs = 4, .user_sgprs = {{kDescriptor, 4, {kBuffer}}}});
  const shader::Inputs inputs = {
      .resources = {.buffers = {{0, 0}}, .buffer_bindings = {{.word_count = 2}}}};
  EXPECT_THAT(RunCleanly(program, inputs).buffers[0], testing::Each(testing::Ne(0)));
  program.gcn.workgroup_ids[0] = true;
  program.gcn.id_vgprs = 2;
  EXPECT_THAT(RunCleanly(program, inputs).buffers[0], ElementsAre(0, 0));
}

TEST(LaunchTest, ClampKeepsNanWithoutDx10Clamp) {
  isa::Program program = AssembleAll(
      '9', std::vector<std::string>{"v_mov_b32 v4, 0x7fc00000; v_add_f32 v10, v4, v4 clamp"})[0];
  EXPECT_EQ(Exported(RunOnBench(program), 0, 0).at(0), 0);
  program.gcn.dx10_clamp = false;
  EXPECT_EQ(Exported(RunOnBench(program), 0, 0).at(0), 0x7fc00000);
}

// These are the counts at which llc starts to spill.
TEST(LaunchTest, AWorkgroupsVgprsMustFitOneComputeUnit) {
  isa::Program program = Assemble(HardwareStage::kCompute, "s_endpgm", {});
  for (const auto& [size, share] :
       {std::pair(256U, 256U), {257, 128}, {576, 84}, {832, 64}, {1024, 64}}) {
    program.workgroup_size = {size, 1, 1};
    program.gcn.vgprs = share;
    EXPECT_EQ(RuleOf(program), "ok") << size;
    program.gcn.vgprs = share + 1;
    EXPECT_EQ(RuleOf(program), "resource-count") << size;
  }
}

}  // namespace
}  // namespace wavediff::oracle::amdgpu
