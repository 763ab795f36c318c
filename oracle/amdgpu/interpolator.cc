// Interpolation: straight from LDS, or from parameters that were loaded into the lanes of a quad.
#include <algorithm>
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

// One lane of each quad, on or off, in all four.
void Broadcast(const Row& from, int lane, Row& to) {
  for (int corner = 0; corner < kMaxWaveSize; corner += shader::kQuadSize) {
    std::fill_n(&to[corner], shader::kQuadSize, from[corner + lane]);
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

void RunParameterLoader(Context& context, Wave& wave, const Step& step) {
  using shader::AttributePlane;
  constexpr LaneMask kCorners(0x1111111111111111);
  const LaneMask quads = wave.exec().WholeQuads();
  Row& dst = wave.vgprs[step.instruction.dst.value];
  Row row;
  // What the last lane gets is not known.
  FillWithGarbage(row.data(), row.size(), context.options.garbage_seed + step.index);
  CopyLanes(dst, row, quads);
  int lane = 0;
  for (const auto parameter : {&AttributePlane::p0, &AttributePlane::p10, &AttributePlane::p20}) {
    GatherParameter(context, wave, step.instruction, parameter, row);
    CopyLanes(dst, row, quads & LaneMask(kCorners.bits() << lane++));
  }
}

void InterpolateFromQuads(const Step& step, const Row& parameters, const Row& barycentric,
                          const Row& addend, Row& result) {
  const bool is_first = step.opcode() == Opcode::v_interp_p10_f32;
  Row slope;
  Row origin;
  Broadcast(parameters, is_first ? 1 : 2, slope);
  if (is_first) Broadcast(addend, 0, origin);
  MultiplyAdd(result.data(), barycentric.data(), slope.data(), (is_first ? origin : addend).data());
}

}  // namespace wavediff::oracle::amdgpu
