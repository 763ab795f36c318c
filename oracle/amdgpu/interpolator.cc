// v_interp_p1_f32, v_interp_p2_f32 and v_interp_mov_f32.
#include <cmath>

#include "oracle/amdgpu/floats.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

WD_VECTORISED void MultiplyAdd(uint32_t* __restrict result, const uint32_t* a, const uint32_t* b,
                               const uint32_t* c) {
#pragma clang loop unroll(disable)
  for (int lane = 0; lane < kMaxWaveSize; ++lane) {
    result[lane] = AsBits(std::fma(AsFloat(a[lane]), AsFloat(b[lane]), AsFloat(c[lane])));
  }
}

// One parameter of each lane's primitive.
void GatherParameter(const Context& context, const Wave& wave, const Instruction& in,
                     shader::Vec4Bits shader::AttributePlane::* parameter, Row& row) {
  const std::vector<shader::Primitive>& primitives = context.inputs.primitives;
  const auto& primitive_of_quad = context.inputs.fragment_waves[wave.index].primitive;
  // M0 says where the parameters are in LDS. With anything else there, the result is garbage.
  const bool m0_is_right = (wave.m0() ^ wave.primitive_mask) << 1 == 0;
  const uint8_t location = context.code.program().inputs[in.attribute];
  uint32_t value = 0;
  for (int quad = 0; quad < shader::kMaxQuads; ++quad) {
    const uint32_t primitive = primitive_of_quad[quad];
    if (quad == 0 || primitive != primitive_of_quad[quad - 1]) {
      const bool exists = m0_is_right && primitive < primitives.size() &&
                          location < primitives[primitive].attributes.size();
      value = exists ? (primitives[primitive].attributes[location].*parameter)[in.channel]
                     : Garbage(context.options.garbage_seed, wave.m0() + in.attribute + quad);
    }
    std::fill_n(&row[quad * shader::kQuadSize], shader::kQuadSize, value);
  }
}

}  // namespace

void Interpolate(const Context& context, const Wave& wave, const Step& step, const Row& barycentric,
                 Row& result) {
  using shader::AttributePlane;
  const Instruction& in = step.instruction;
  if (in.opcode == Opcode::v_interp_mov_f32) {
    constexpr std::array kParameters = {&AttributePlane::p10, &AttributePlane::p20,
                                        &AttributePlane::p0};
    return GatherParameter(context, wave, in, kParameters[in.immediate], result);
  }
  Row slope;
  Row origin;
  const bool is_first = in.opcode == Opcode::v_interp_p1_f32;
  GatherParameter(context, wave, in, is_first ? &AttributePlane::p10 : &AttributePlane::p20, slope);
  if (is_first) GatherParameter(context, wave, in, &AttributePlane::p0, origin);
  const Row& addend = is_first ? origin : wave.vgprs[in.dst.value];
  MultiplyAdd(result.data(), barycentric.data(), slope.data(), addend.data());
}

}  // namespace wavediff::oracle::amdgpu
