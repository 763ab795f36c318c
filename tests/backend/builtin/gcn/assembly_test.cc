// What the assembly for small shaders must look like.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "isa/gcn/decode.h"
#include "isa/gcn/print.h"
#include "tests/backend/builtin/gcn/compile_glsl.h"

namespace wavediff::backend::gcn {
namespace {

using isa::gcn::Instruction;
using isa::gcn::Opcode;
using isa::gcn::Sgpr;
using shader::Stage;
using Code = std::vector<Instruction>;
using enum isa::gcn::Opcode;

constexpr std::string_view kPreamble = R"(#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 0) in vec4 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Params { vec4 colors[80]; float shade; int mode; };
layout(binding = 2) buffer Pixels { float pixels[]; };
layout(binding = 3) uniform sampler2D layers[4];
)";

class AssemblyTest : public testing::TestWithParam<std::string_view> {
 protected:
  const isa::Chip& chip() const { return *isa::FindChip(GetParam()); }

  // The code of each part. The assembly is shown if the test fails.
  std::vector<Code> Parts(std::string_view glsl, Stage stage, const Options& options) {
    const isa::Program program = CompileGlsl(glsl, stage, GetParam(), options);
    std::vector<Code> parts(1);
    for (size_t at = 0; at < program.code.size();) {
      if (std::ranges::count(program.part_starts, static_cast<isa::ByteOffset>(4 * at)) != 0) {
        parts.emplace_back();
      }
      const auto decoded = isa::gcn::Decode(chip(), std::span(program.code).subspan(at));
      parts.back().push_back(decoded.instruction);
      listing_ += isa::gcn::Print({&chip()}, decoded.instruction) + "\n";
      at += decoded.dwords;
    }
    return parts;
  }

  std::vector<Code> FragmentParts(std::string_view body, bool parts = true) {
    return Parts(std::string(kPreamble) + "void main() {" + std::string(body) + "}",
                 Stage::kFragment, {.parts = parts});
  }
  Code Fragment(std::string_view body) { return FragmentParts(body, false).front(); }

  int CountOf(std::string_view counter, const Instruction& wait) const {
    EXPECT_EQ(wait.opcode, s_waitcnt);
    return isa::gcn::WaitCount(
        *std::ranges::find(chip().wait_fields, counter, &isa::WaitField::counter), wait.immediate);
  }

  void TearDown() override {
    if (HasFailure()) ADD_FAILURE() << listing_;
  }

 private:
  std::string listing_;
};

int Count(const Code& code, Opcode opcode) {
  return static_cast<int>(std::ranges::count(code, opcode, &Instruction::opcode));
}

// Where the opcode first occurs at or after `from`; the size of the code if it does not.
size_t Find(const Code& code, Opcode opcode, size_t from = 0) {
  while (from < code.size() && code[from].opcode != opcode) ++from;
  return from;
}

bool IsRegisterMove(const Instruction& instruction) {
  return instruction.opcode == v_mov_b32 && instruction.form != isa::gcn::Form::kDpp &&
         instruction.src[0].IsVgpr();
}

int WaitStatesBetween(const Code& code, size_t first, size_t second) {
  int states = 0;
  for (size_t i = first + 1; i < second; ++i) {
    states += code[i].opcode == s_nop ? code[i].immediate + 1 : 1;
  }
  return states;
}

TEST_P(AssemblyTest, WholeQuadModeCostsNoMoves) {
  const Code code = Fragment("color = vec4(dFdx(uv.x * uv.y), fwidth(uv.z), uv.xy);");
  EXPECT_EQ(Count(code, s_wqm_b64), 1);
  EXPECT_EQ(std::ranges::count_if(code, IsRegisterMove), 0);
}

TEST_P(AssemblyTest, SoftWholeQuadModeAndSetInactiveCostNoMoves) {
  const Code alone = Fragment("color = vec4(subgroupAdd(uv.x));");
  EXPECT_EQ(Count(alone, s_wqm_b64), 0);
  EXPECT_EQ(Count(alone, s_or_saveexec_b64), 1);
  EXPECT_EQ(std::ranges::count_if(alone, IsRegisterMove), 0);

  const Code with_quads =
      Fragment("float sum = subgroupAdd(uv.x); color = vec4(sum + dFdx(uv.y));");
  EXPECT_LT(Find(with_quads, s_wqm_b64), Find(with_quads, s_or_saveexec_b64));
  EXPECT_EQ(std::ranges::count_if(with_quads, IsRegisterMove), 0);
}

TEST_P(AssemblyTest, WholeWaveModeEndsInARealMove) {
  const Code code = Fragment("color = vec4(subgroupInclusiveAdd(uv.x));");
  const isa::gcn::Operand outer = code.at(Find(code, s_or_saveexec_b64)).dst;
  const auto restore = std::ranges::find_if(code, [&](const Instruction& instruction) {
    return instruction.dst.Is(Sgpr::kExec) && instruction.src[0] == outer;
  });
  ASSERT_NE(restore, code.end());
  const Instruction& move = *(restore + 1);
  EXPECT_TRUE(IsRegisterMove(move));
  EXPECT_NE(move.dst, move.src[0]);
  EXPECT_EQ(std::ranges::count_if(code, IsRegisterMove), 1);
  EXPECT_EQ(Count(code, ds_swizzle_b32) == 0, chip().has_dpp);
}

TEST_P(AssemblyTest, UniformOffsetInAVgprBecomesAScalarLoad) {
  const Code code = Fragment("color = colors[int(shade) & 7];");
  const size_t read = Find(code, v_readfirstlane_b32);
  const size_t load = Find(code, s_buffer_load_dwordx4, read);
  ASSERT_LT(load, code.size());
  EXPECT_EQ(code[load].src[1], code[read].dst);
  EXPECT_EQ(code[load].immediate, 0);
  EXPECT_EQ(WaitStatesBetween(code, read, load), chip().smem_reads_sgprs_early ? 4 : 0);
  EXPECT_EQ(Count(code, buffer_load_dwordx4), 0);
}

TEST_P(AssemblyTest, PromisedUniformIndexBecomesScalarLoads) {
  const int unit = chip().smem_offset_in_bytes ? 1 : 4;
  for (const auto& [member, bytes] : {std::pair("first", 0), std::pair("second", 16)}) {
    const Code code = Parts(std::string(R"(#version 450
        layout(location = 0) flat in int index;
        layout(location = 0) out vec4 color;
        layout(binding = 0) uniform Material { vec4 first; vec4 second; } materials[4];
        void main() { color = materials[index].)") +
                                member + "; }",
                            Stage::kFragment, {})[0];
    const size_t read = Find(code, v_readfirstlane_b32);
    const size_t descriptor = Find(code, s_load_dwordx4, read);
    const size_t load = Find(code, s_buffer_load_dwordx4, descriptor);
    ASSERT_LT(load, code.size());
    EXPECT_EQ(code[descriptor].src[1], code[read].dst);
    EXPECT_EQ(WaitStatesBetween(code, read, descriptor), chip().smem_reads_sgprs_early ? 4 : 0);
    EXPECT_EQ(code[load].immediate, bytes / unit);
    EXPECT_EQ(Count(code, s_cbranch_execnz), 0);
  }
}

TEST_P(AssemblyTest, ScalarOffsetPastEightBitsOfDwords) {
  const Code code = Fragment("color = colors[64];");
  const Instruction& load = code.at(Find(code, s_buffer_load_dwordx4));
  if (GetParam() == "tahiti") {
    const Instruction& offset = code.at(Find(code, s_movk_i32));
    EXPECT_EQ(offset.immediate, 1024);
    EXPECT_EQ(load.src[1], offset.dst);
  } else {
    EXPECT_EQ(load.immediate, GetParam() == "bonaire" ? 256 : 1024);
  }
}

TEST_P(AssemblyTest, NonUniformIndexBecomesAWaterfallLoop) {
  const Code code = Fragment("color = texture(layers[nonuniformEXT(int(uv.z) & 3)], uv.xy);");
  EXPECT_LT(Find(code, v_readfirstlane_b32), Find(code, image_sample));
  EXPECT_LT(code.at(Find(code, s_cbranch_execnz, Find(code, image_sample))).immediate, 0);
}

TEST_P(AssemblyTest, InterpolationWritesStraightIntoTheCoordinates) {
  const Code code = Fragment("color = texture(albedo, uv.zx);");
  const uint32_t address = code.at(Find(code, image_sample)).src[0].value;
  std::vector<std::pair<int, uint32_t>> written;
  for (const Instruction& step : code) {
    if (step.opcode == v_interp_p2_f32) written.emplace_back(step.channel, step.dst.value);
  }
  EXPECT_THAT(written,
              testing::UnorderedElementsAre(std::pair(2, address), std::pair(0, address + 1)));
  EXPECT_EQ(Count(code, v_mov_b32), 0);
}

TEST_P(AssemblyTest, PrologEntersWholeQuadModeOnlyOnRequest) {
  EXPECT_EQ(Count(FragmentParts("color = uv * 2.0;").at(0), s_wqm_b64), 0);
  const std::vector<Code> own_quads = FragmentParts("color = uv + texture(albedo, colors[0].xy);");
  EXPECT_EQ(Count(own_quads.at(0), s_wqm_b64), 0);
  EXPECT_EQ(Count(own_quads.at(1), s_wqm_b64), 1);

  const Code prolog = FragmentParts("color = dFdx(uv);").at(0);
  const size_t enter = Find(prolog, s_wqm_b64);
  const size_t leave = Find(prolog, s_mov_b64, enter);
  ASSERT_LT(leave, prolog.size());
  EXPECT_LT(enter, Find(prolog, v_interp_p1_f32));
  EXPECT_TRUE(prolog[leave].dst.Is(Sgpr::kExec));
  EXPECT_EQ(prolog[leave].src[0], prolog[enter].src[0]);
}

TEST_P(AssemblyTest, APartWaitsForItsLoads) {
  const std::vector<Code> parts =
      Parts("#version 450\nlayout(location = 0) in vec4 p; void main() { gl_Position = p * 2.0; }",
            Stage::kVertex, {.parts = true});
  EXPECT_EQ(CountOf("vmcnt", parts.at(0).back()), 0);
}

TEST_P(AssemblyTest, LoadsOverlapAndWaitsCountDown) {
  const Code code = Fragment(R"(
      int i = int(uv.x) & 7;
      color = vec4(floor(colors[i].x), floor(colors[i + 8].x), floor(colors[i + 16].x), 0.0);)");
  std::vector<int> counts;
  for (size_t i = Find(code, buffer_load_dword); (i = Find(code, s_waitcnt, i)) < code.size();
       ++i) {
    counts.push_back(CountOf("vmcnt", code[i]));
  }
  EXPECT_THAT(counts, testing::ElementsAre(2, 1, 0));
}

TEST_P(AssemblyTest, OnlyDivergentBranchesTouchExec) {
  const std::string store = " pixels[int(uv.x)] = 1.0;";
  const Code on_integer = Fragment("if (mode > 3)" + store);
  EXPECT_EQ(Count(on_integer, s_cbranch_scc0) + Count(on_integer, s_cbranch_scc1), 1);
  EXPECT_EQ(Count(on_integer, s_and_saveexec_b64), 0);
  const Code on_float = Fragment("if (shade > 0.5)" + store);
  EXPECT_EQ(Count(on_float, s_cbranch_vccz), 1);
  EXPECT_EQ(Count(on_float, s_and_b64), 0);
  EXPECT_EQ(Count(Fragment("if (uv.y > 0.5)" + store), s_and_saveexec_b64), 1);
}

TEST_P(AssemblyTest, ACounterIsScalarInsideADivergentLoopButNotAfterIt) {
  const Code code = Fragment(R"(
      int i = 0;
      for (; i < int(uv.x); ++i) color += colors[i];
      color += colors[i];)");
  const size_t back_edge =
      std::ranges::find_if(code,
                           [](const Instruction& branch) {
                             return isa::gcn::Info(branch.opcode).Has(isa::gcn::kBranch) &&
                                    branch.immediate < 0;
                           }) -
      code.begin();
  EXPECT_LT(Find(code, s_buffer_load_dwordx4), back_edge);
  EXPECT_LT(Find(code, buffer_load_dwordx4, back_edge), code.size());
}

TEST_P(AssemblyTest, ModifiersAndClampFoldIntoOneMultiplyAdd) {
  const Code code = Fragment("color = vec4(clamp(-abs(uv.x * uv.y) - uv.z, 0.0, 1.0));");
  const Instruction& mad = code.at(Find(code, v_mad_f32));
  EXPECT_TRUE(mad.clamp);
  EXPECT_TRUE(mad.src[0].abs && mad.src[1].abs && mad.src[2].neg);
  EXPECT_NE(mad.src[0].neg, mad.src[1].neg);
  EXPECT_EQ(Count(code, v_mul_f32) + Count(code, v_max_f32) + Count(code, v_xor_b32), 0);
}

std::string Exchange(int size, std::string_view body) {
  return fmt::format(R"(#version 450
      #extension GL_KHR_memory_scope_semantics : require
      #extension GL_KHR_shader_subgroup_shuffle : require
      layout(local_size_x = {0}) in;
      layout(binding = 0) buffer Data {{ uint words[]; }};
      shared uint cells[{0}];
      void main() {{ uint i = gl_LocalInvocationIndex; uint x = i; {1} words[i] = x; }})",
                     size, body);
}

TEST_P(AssemblyTest, ABarrierWaitsForEachAccessToSharedMemory) {
  for (const std::string access : {"cells[i] = i;", "x = cells[i];", "atomicAdd(cells[i], 1u);"}) {
    for (const char* barrier :
         {"barrier();", "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0);"}) {
      const Code code = Parts(Exchange(65, access + barrier), Stage::kCompute, {})[0];
      EXPECT_EQ(CountOf("lgkmcnt", code.at(Find(code, s_barrier) - 1)), 0) << access << barrier;
    }
  }
}

TEST_P(AssemblyTest, ABarrierWaitsForNothingElse) {
  const Code code =
      Parts(Exchange(128, "x = subgroupShuffleXor(i, 1u); barrier();"), Stage::kCompute, {})[0];
  EXPECT_NE(code.at(Find(code, s_barrier) - 1).opcode, s_waitcnt);
}

TEST_P(AssemblyTest, AGroupOfOneWaveNeedsNoBarrier) {
  const Code code =
      Parts(Exchange(64, "cells[i] = i; barrier(); x = cells[63u - i];"), Stage::kCompute, {})[0];
  EXPECT_EQ(Count(code, s_barrier), 0);
  EXPECT_GT(Find(code, s_waitcnt, Find(code, ds_write_b32)), Find(code, ds_read_b32));
}

TEST_P(AssemblyTest, CoherentLoadsPassTheCaches) {
  for (const char* pragma : {"", "#pragma use_vulkan_memory_model"}) {
    for (const char* block :
         {"coherent buffer B { uint x; }", "volatile buffer B { uint x; }",
          "buffer B { uint y; coherent uint x; }", "readonly buffer B { volatile uint x; }"}) {
      const Code code = Parts(fmt::format(R"(#version 450
          #extension GL_KHR_memory_scope_semantics : require
          {}
          layout(location = 0) out uint result;
          layout(binding = 0) {};
          void main() {{ result = x; }})",
                                          pragma, block),
                              Stage::kFragment, {})[0];
      EXPECT_TRUE(code.at(Find(code, buffer_load_dword)).glc) << pragma << block;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Chips, AssemblyTest, testing::ValuesIn(kChips),
                         [](const auto& info) { return std::string(info.param); });

}  // namespace
}  // namespace wavediff::backend::gcn
