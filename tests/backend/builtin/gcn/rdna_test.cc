// What the assembly for small shaders must look like on RDNA.
#include <gmock/gmock.h>

#include <string>

#include "backend/builtin/builtin.h"
#include "isa/gcn/disassemble.h"
#include "shader/frontend.h"
#include "shader/module.h"

namespace wavediff::backend::gcn {
namespace {

using shader::Stage;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string Assembly(const std::string& glsl, Stage stage, std::string_view chip, int wave_size) {
  const shader::Module module(shader::CompileGlsl("#version 450\n" + glsl, stage));
  const isa::Program program =
      BuiltinCompiler(module, {.verify = true}).Compile({isa::FindChip(chip), wave_size});
  std::string text;
  for (const isa::AssemblyLine& line : isa::gcn::Disassemble(program)) {
    const std::string instruction = line.text.substr(0, line.text.find(';'));
    const size_t first = instruction.find_first_not_of(' ');
    if (first == std::string::npos) continue;
    text.append(instruction, first, instruction.find_last_not_of(' ') + 1 - first).append("\n");
  }
  return text;
}

std::string Fragment(const std::string& body, std::string_view chip, int wave_size = 32) {
  return Assembly(R"(layout(location = 0) in vec4 uv;
      layout(location = 0) out vec4 color;
      layout(binding = 0) uniform sampler2D albedo;
      layout(binding = 1) uniform Params { float shade; };
      layout(binding = 2) buffer Pixels { float pixels[]; };
      void main() {)" +
                      body + "}",
                  Stage::kFragment, chip, wave_size);
}

TEST(Rdna, MasksAreAsWideAsTheWaveAndABranchComparesIntoExec) {
  const std::string body = "if (uv.y > 0.5) pixels[int(uv.x)] = 1.0;";
  EXPECT_THAT(Fragment(body, "gfx1030", 32),
              AllOf(ContainsRegex("s_mov_b32 s[0-9]+, exec_lo\nv_cmpx_"), Not(HasSubstr("_b64"))));
  EXPECT_THAT(Fragment(body, "gfx1030", 64), ContainsRegex("s_mov_b64 [^\n]*, exec\nv_cmpx_"));
}

TEST(Rdna, OnlyWhatIsNotPreciseIsFused) {
  EXPECT_THAT(Fragment("color.x = uv.x * uv.y + uv.z;", "gfx1030"), HasSubstr("v_fma"));
  EXPECT_THAT(Fragment("precise float r = uv.x * uv.y + uv.z; color.x = r;", "gfx1030"),
              Not(HasSubstr("v_fma")));
}

TEST(Rdna, ParametersOverlapAndInterpolationCountsDown) {
  EXPECT_THAT(Fragment("color = uv;", "gfx1100"),
              ContainsRegex("(lds_param_load[^\n]*\n){4}v_interp_p10[^\n]*wait_exp:3.*wait_exp:2.*"
                            "wait_exp:1.*wait_exp:0"));
}

TEST(Rdna, OperationsArePairedInWavesOf32Only) {
  const std::string body = "color = uv + 1.0;";
  EXPECT_THAT(Fragment(body, "gfx1100", 32), HasSubstr(" :: v_dual_"));
  EXPECT_THAT(Fragment(body, "gfx1100", 64), Not(HasSubstr("v_dual_")));
  EXPECT_THAT(Fragment(body, "gfx1030", 32), Not(HasSubstr("v_dual_")));
}

TEST(Rdna, CoordinatesNeedNoCopyToBeSwapped) {
  EXPECT_THAT(Fragment("color = texture(albedo, uv.xy) * texture(albedo, uv.yx);", "gfx1030"),
              AllOf(ContainsRegex("image_sample[^\n]*, \\[v[0-9]+, v[0-9]+\\]"),
                    Not(ContainsRegex("v_mov_b32 v[0-9]+, v"))));
}

TEST(Rdna, SamplesAndLoadsHaveTheirOwnWaits) {
  EXPECT_THAT(Fragment("color = texture(albedo, uv.xy) * pixels[int(uv.z)];", "gfx1201"),
              AllOf(HasSubstr("s_wait_samplecnt 0"), HasSubstr("s_wait_loadcnt 0"),
                    HasSubstr("s_wait_kmcnt 0")));
}

TEST(Rdna, UniformFloatsAreScalarWhereTheChipHasThem) {
  EXPECT_THAT(Fragment("color.x = floor(shade * 3.0);", "gfx1201"), HasSubstr("s_floor_f32"));
  EXPECT_THAT(Fragment("color.x = floor(shade * 3.0);", "gfx1100"), HasSubstr("v_floor_f32"));
}

TEST(Rdna, ATranscendentalIsAwaitedOnlyWhereThatIsAHazard) {
  const std::string body = "color.x = exp2(uv.x) * uv.x;";
  EXPECT_THAT(Fragment(body, "gfx1100"), ContainsRegex("v_exp_f32[^\n]*\ns_waitcnt_depctr"));
  EXPECT_THAT(Fragment(body, "gfx1201"), ContainsRegex("v_exp_f32[^\n]*\nv_mul_f32"));
}

TEST(Rdna, VgprsAreFreedUnlessScratchIsBeingWritten) {
  EXPECT_THAT(Fragment("color = uv;", "gfx1100"),
              ContainsRegex("s_nop 0\ns_sendmsg[^\n]*\ns_endpgm"));
  EXPECT_THAT(Fragment("float a[40]; a[int(uv.x)] = 1.0; color.x = a[int(uv.y)];", "gfx1100"),
              AllOf(HasSubstr("scratch_store"), Not(HasSubstr("s_sendmsg"))));
}

TEST(Rdna, ParametersGoToTheRingBeforeThePosition) {
  const std::string glsl = R"(layout(location = 0) in vec4 p; layout(location = 1) out vec4 q;
      void main() { gl_Position = p; q = p; })";
  EXPECT_THAT(Assembly(glsl, Stage::kVertex, "gfx1030", 32), HasSubstr("exp param1"));
  EXPECT_THAT(
      Assembly(glsl, Stage::kVertex, "gfx1100", 32),
      ContainsRegex("exp prim.*buffer_store_b128[^\n]*offset:16.*s_waitcnt_vscnt.*exp pos0"));
  EXPECT_THAT(Assembly(glsl, Stage::kVertex, "gfx1201", 32), Not(HasSubstr("s_wait_storecnt")));
}

TEST(Rdna, AGroupOf64NeedsABarrierInWavesOf32) {
  const std::string glsl = R"(layout(local_size_x = 64) in;
      layout(binding = 0) coherent buffer Data { uint words[]; };
      void main() {
        uint i = gl_LocalInvocationIndex;
        words[i] = i; memoryBarrierBuffer(); barrier(); words[64u + i] = words[63u - i];
      })";
  EXPECT_THAT(Assembly(glsl, Stage::kCompute, "gfx1030", 32),
              ContainsRegex("s_waitcnt_vscnt.*s_barrier.*buffer_load[^\n]*glc dlc"));
  EXPECT_THAT(Assembly(glsl, Stage::kCompute, "gfx1201", 32),
              ContainsRegex("s_wait_storecnt 0.*s_barrier_signal.*s_barrier_wait.*SCOPE_DEV"));
  EXPECT_THAT(Assembly(glsl, Stage::kCompute, "gfx1201", 64), Not(HasSubstr("s_barrier")));
}

}  // namespace
}  // namespace wavediff::backend::gcn
