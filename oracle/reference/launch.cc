#include "oracle/reference/launch.h"

#include <algorithm>
#include <cstring>

namespace wavediff::oracle::reference {
namespace {

using shader::Interpolation;
using shader::kQuadSize;
using shader::Stage;
using Triple = std::array<uint32_t, 3>;

uint32_t GroupSize(const shader::Interface& interface) {
  return interface.workgroup_size[0] * interface.workgroup_size[1] * interface.workgroup_size[2];
}

// x counts fastest.
uint32_t Coordinate(uint32_t index, const Triple& size, uint32_t axis) {
  for (uint32_t n = 0; n < axis; ++n) index /= size[n];
  return index % size[axis];
}

uint32_t MaskWord(LaneMask mask, uint32_t component) {
  return component < 2 ? static_cast<uint32_t>(mask.bits() >> (32 * component)) : 0;
}

void FillFloats(Value& value, const PerLane<float>& floats) {
  std::memcpy(value.bits.data(), floats.data(), sizeof floats);
}

}  // namespace

uint32_t WavesPerGroup(const shader::Interface& interface, int wave_size) {
  return interface.stage == Stage::kCompute ? (GroupSize(interface) + wave_size - 1) / wave_size
                                            : 1;
}

uint64_t WaveCount(const shader::Interface& interface, const shader::Inputs& inputs) {
  switch (interface.stage) {
    case Stage::kFragment: return inputs.fragment_waves.size();
    case Stage::kVertex: return inputs.vertex_waves.size();
    case Stage::kCompute: break;
  }
  uint64_t count = WavesPerGroup(interface, inputs.wave_size);
  for (const uint32_t groups : inputs.workgroups) count = std::min<uint64_t>(count * groups, ~0U);
  return count;
}

Launch::Launch(const shader::Interface& interface, const shader::Inputs& inputs, uint32_t wave)
    : interface_(interface), inputs_(inputs), wave_(wave) {
  switch (interface.stage) {
    case Stage::kFragment: live_ = inputs.fragment_waves[wave].live; break;
    case Stage::kVertex: live_ = inputs.vertex_waves[wave].live; break;
    case Stage::kCompute:
      const uint32_t per_group = WavesPerGroup(interface, inputs.wave_size);
      wave_in_group_ = wave % per_group;
      const int left = static_cast<int>(GroupSize(interface) - wave_in_group_ * inputs.wave_size);
      live_ = LaneMask::FirstN(std::min(left, inputs.wave_size));
      for (uint32_t axis = 0; axis < group_.size(); ++axis) {
        group_[axis] = Coordinate(wave / per_group, inputs.workgroups, axis);
      }
      break;
  }
  running_ = interface.stage == Stage::kFragment ? live_.WholeQuads() : live_;
}

LaneMask Launch::StippledOut() const {
  LaneMask lanes;
  if (interface_.stage != Stage::kFragment || !inputs_.state.polygon_stipple) return lanes;
  const auto& position = inputs_.fragment_waves[wave_].position;
  for (const int lane : live_) {
    const auto pixel = [&](int axis) {
      return static_cast<uint32_t>(Smaller(Larger(position[axis][lane], 0.0F), 0x1p24F)) % 32;
    };
    if ((inputs_.resources.stipple[pixel(1)] >> pixel(0) & 1) == 0) lanes |= LaneMask::Lane(lane);
  }
  return lanes;
}

uint32_t Launch::ComputeBuiltIn(spv::BuiltIn built_in, uint32_t component, int lane) const {
  const uint32_t index = wave_in_group_ * inputs_.wave_size + lane;
  const auto local = [&] { return Coordinate(index, interface_.workgroup_size, component); };
  switch (built_in) {
    case spv::BuiltIn::LocalInvocationIndex: return index;
    case spv::BuiltIn::LocalInvocationId: return local();
    case spv::BuiltIn::WorkgroupId: return group_[component];
    case spv::BuiltIn::GlobalInvocationId:
      return group_[component] * interface_.workgroup_size[component] + local();
    case spv::BuiltIn::NumWorkgroups: return inputs_.workgroups[component];
    case spv::BuiltIn::NumSubgroups: return WavesPerGroup(interface_, inputs_.wave_size);
    case spv::BuiltIn::SubgroupId: return wave_in_group_;
    default: return 0;
  }
}

uint32_t Launch::BuiltIn(spv::BuiltIn built_in, uint32_t component, int lane) const {
  const auto from = [&](int first) {
    return LaneMask::FirstN(inputs_.wave_size) & ~LaneMask::FirstN(first);
  };
  switch (built_in) {
    case spv::BuiltIn::FrontFacing: {
      const uint32_t primitive = inputs_.fragment_waves[wave_].primitive[lane / kQuadSize];
      return primitive >= inputs_.primitives.size() || inputs_.primitives[primitive].front_facing;
    }
    case spv::BuiltIn::VertexIndex:
      return inputs_.base_vertex + inputs_.vertex_waves[wave_].vertex_id[lane];
    case spv::BuiltIn::InstanceIndex:
      return inputs_.base_instance + inputs_.vertex_waves[wave_].instance_id[lane];
    case spv::BuiltIn::BaseVertex: return inputs_.base_vertex;
    case spv::BuiltIn::BaseInstance: return inputs_.base_instance;
    case spv::BuiltIn::SubgroupSize: return inputs_.wave_size;
    case spv::BuiltIn::SubgroupLocalInvocationId: return lane;
    case spv::BuiltIn::SubgroupEqMask: return MaskWord(LaneMask::Lane(lane), component);
    case spv::BuiltIn::SubgroupGeMask: return MaskWord(from(lane), component);
    case spv::BuiltIn::SubgroupGtMask: return MaskWord(from(lane + 1), component);
    case spv::BuiltIn::SubgroupLeMask: return MaskWord(LaneMask::FirstN(lane + 1), component);
    case spv::BuiltIn::SubgroupLtMask: return MaskWord(LaneMask::FirstN(lane), component);
    default: return ComputeBuiltIn(built_in, component, lane);
  }
}

// A vertex with no value for an attribute gets an undefined one.
void Launch::LoadAttribute(const Step& step) const {
  Value& result = step.Result();
  Fill(result, 0);
  result.undefined = kAllLanes;
  for (const shader::VertexAttribute& attribute : inputs_.resources.attributes) {
    if (attribute.location != step.op.a / 4) continue;
    for (const int lane : live_) {
      const uint32_t vertex = BuiltIn(spv::BuiltIn::VertexIndex, 0, lane);
      if (vertex >= attribute.values.size()) continue;
      result.bits[lane] = attribute.values[vertex][step.op.a % 4];
      result.MakeExact(LaneMask::Lane(lane));
    }
  }
}

void Launch::LoadPlane(const Step& step) const {
  using shader::AttributePlane;
  constexpr std::array kParts = {&AttributePlane::p0, &AttributePlane::p10, &AttributePlane::p20};
  Value& result = step.Result();
  const uint32_t location = step.op.a / 4;
  for (int quad = 0; quad < shader::kMaxQuads; ++quad) {
    const uint32_t primitive = inputs_.fragment_waves[wave_].primitive[quad];
    uint32_t bits = 0;
    if (primitive < inputs_.primitives.size() &&
        location < inputs_.primitives[primitive].attributes.size()) {
      bits = (inputs_.primitives[primitive].attributes[location].*kParts[step.op.b])[step.op.a % 4];
    } else {
      result.undefined |= LaneMask::Quad(quad);
    }
    std::fill_n(&result.bits[quad * kQuadSize], kQuadSize, bits);
  }
}

void Launch::LoadBarycentric(const Step& step) const {
  auto kind = static_cast<Interpolation>(step.op.a);
  if (inputs_.state.force_per_sample) {
    kind = kind < Interpolation::kLinearSample ? Interpolation::kPerspectiveSample
                                               : Interpolation::kLinearSample;
  }
  const auto& pair = inputs_.fragment_waves[wave_].barycentrics[static_cast<int>(kind)];
  FillFloats(step.Result(), step.op.b == 0 ? pair.i : pair.j);
}

void Launch::Run(const Step& step) const {
  Value& result = step.Result();
  result.MakeExact();
  const auto built_in = static_cast<spv::BuiltIn>(step.op.a);
  if (step.op.code == Opcode::kAttribute) {
    LoadAttribute(step);
  } else if (step.op.code == Opcode::kPlane) {
    LoadPlane(step);
  } else if (step.op.code == Opcode::kBarycentric) {
    LoadBarycentric(step);
  } else if (built_in == spv::BuiltIn::FragCoord) {
    FillFloats(result, inputs_.fragment_waves[wave_].position[step.op.b]);
  } else {
    for (const int lane : running_) result.bits[lane] = BuiltIn(built_in, step.op.b, lane);
  }
  if (step.op.flag && step.judge) AdmitFloats(result, step.active);
}

}  // namespace wavediff::oracle::reference
