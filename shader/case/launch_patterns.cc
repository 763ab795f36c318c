// The patterns for which lanes run, and for what each is given. Every float is on a coarse grid, so
// that interpolation and a few products after it are exact.
#include <algorithm>
#include <bit>

#include "shader/case/patterns.h"

namespace wavediff::shader {
namespace {

// Pixels, vertex indices and global invocations stay below this, to serve as private buffer slots.
constexpr uint32_t kSlots = 256;

float Fraction(int numerator, int denominator) {
  return static_cast<float>(numerator) / static_cast<float>(denominator);
}

int NonZero(base::Random& random, int size) {
  const int value = random.Between(1, size);
  return random.Percent(50) ? value : -value;
}

LaneMask LiveLanes(base::Random& random) {
  const uint32_t style = random.Below(100);
  if (style < 10) return LaneMask::FirstN(kMaxWaveSize);
  // With few live lanes, some branches get only helpers and some get no lane at all.
  const uint32_t launch_chance = style < 25 ? 25 : 90;
  const uint32_t full_chance = style < 60 ? 10 : 45;
  uint64_t bits = 0;
  for (int quad = 0; quad < kMaxQuads; ++quad) {
    if (quad > 0 && !random.Percent(launch_chance)) continue;
    const uint64_t lanes = random.Percent(full_chance) ? 15 : random.Between(1, 14);
    bits |= lanes << (quad * kQuadSize);
  }
  if (random.Percent(50)) bits = (bits & 15) == 1 ? bits ^ 3 : bits & ~uint64_t{1};
  return LaneMask(bits);
}

// A gradient for each quad. Its fourth lane may be off the plane, as under perspective, so that
// fine and coarse derivatives differ.
Barycentrics CenterBarycentrics(base::Random& random) {
  Barycentrics result;
  for (int first = 0; first < kMaxWaveSize; first += kQuadSize) {
    const bool i_along_x = random.Percent(50);
    for (PerLane<float>* values : {&result.i, &result.j}) {
      const int base = random.Between(0, 8);
      const int along = NonZero(random, 2);
      const int across = random.Percent(50) ? 0 : NonZero(random, 1);
      const int twist = random.Percent(60) ? 0 : NonZero(random, 1);
      const bool along_x = i_along_x == (values == &result.i);
      (*values)[first] = Fraction(base, 16);
      (*values)[first + 1] = Fraction(base + (along_x ? along : across), 16);
      (*values)[first + 2] = Fraction(base + (along_x ? across : along), 16);
      (*values)[first + 3] = Fraction(base + along + across + twist, 16);
    }
  }
  return result;
}

Barycentrics Displaced(Barycentrics center, base::Random& random) {
  for (PerLane<float>* values : {&center.i, &center.j}) {
    for (float& value : *values) value += Fraction(random.Between(-1, 1), 16);
  }
  return center;
}

void FillPositions(base::Random& random, FragmentWave& wave) {
  const int left = 2 * random.Between(0, 4);
  const int top = 2 * random.Between(0, 4);
  for (int lane = 0; lane < kMaxWaveSize; ++lane) {
    const int quad = lane / kQuadSize;
    wave.position[0][lane] = static_cast<float>(left + quad % 4 * 2 + lane % 2) + 0.5F;
    const int y = top + quad / 4 * 2 + lane % 4 / 2;
    wave.position[1][lane] = static_cast<float>(y) + 0.5F;
    wave.position[2][lane] = Fraction(random.Between(0, 64), 64);
    wave.position[3][lane] = Fraction(1 << random.Below(3), 2);
  }
}

void FillPlane(const Varying& input, InputSet set, uint32_t primitive, AttributePlane& plane) {
  base::Random random(
      StreamSeed(set, Stream::kVarying, {input.location, input.component, primitive}));
  // Built-ins are never negative.
  if (input.built_in != BuiltInVarying::kNone) set.pattern = Pattern::kPlain;
  const bool plain = set.pattern == Pattern::kPlain;
  const float p0 = Fraction(plain ? random.Between(4, 16) : random.Between(-32, 32), 16);
  plane.p10[input.component] =
      std::bit_cast<uint32_t>(Fraction(NonZero(random, plain ? 3 : 12), 4));
  plane.p20[input.component] =
      std::bit_cast<uint32_t>(Fraction(NonZero(random, plain ? 3 : 12), 4));
  plane.p0[input.component] = input.interpolation == Interpolation::kFlat
                                  ? PatternWord(set.pattern, input.scalar, random)
                                  : std::bit_cast<uint32_t>(p0);
}

void FillFragmentWave(const Interface& interface, InputSet set, base::Random& random,
                      Inputs& inputs) {
  FragmentWave& wave = inputs.fragment_waves.emplace_back();
  wave.live = LiveLanes(random);
  wave.fully_covered = random.Percent(wave.live.Count() == kMaxWaveSize ? 70 : 0);
  FillPositions(random, wave);
  for (const Interpolation kind :
       {Interpolation::kPerspectiveCenter, Interpolation::kLinearCenter}) {
    const auto center = static_cast<size_t>(kind);
    const Barycentrics& values = wave.barycentrics[center] = CenterBarycentrics(random);
    wave.barycentrics[center - 1] = Displaced(values, random);
    wave.barycentrics[center + 1] = wave.fully_covered ? values : Displaced(values, random);
  }

  const uint32_t new_primitive_chance = random.Percent(10) ? 0 : random.Between(20, 70);
  for (int quad = 1; quad < kMaxQuads; ++quad) {
    wave.primitive[quad] =
        wave.primitive[quad - 1] + (random.Percent(new_primitive_chance) ? 1 : 0);
  }
  inputs.primitives.resize(wave.primitive.back() + 1);
  for (uint32_t index = 0; index < inputs.primitives.size(); ++index) {
    Primitive& primitive = inputs.primitives[index];
    primitive.front_facing = random.Percent(60);
    for (const Varying& input : interface.inputs) {
      primitive.attributes.resize(
          std::max<size_t>(primitive.attributes.size(), input.location + 1));
      FillPlane(input, set, index, primitive.attributes[input.location]);
    }
  }
}

void FillVertexWave(const Interface& interface, InputSet set, base::Random& random,
                    Inputs& inputs) {
  VertexWave& wave = inputs.vertex_waves.emplace_back();
  wave.live = LaneMask::FirstN(random.Percent(30) ? kMaxWaveSize : random.Between(1, kMaxWaveSize));
  inputs.base_vertex = random.Percent(50) ? 0 : random.Below(kSlots / 2);
  inputs.base_instance = random.Percent(50) ? 0 : random.Below(4);
  // An odd step visits each index once, in an order that is not the lanes'.
  const uint32_t step = random.Percent(50) ? 1 : 2 * random.Below(16) + 1;
  const uint32_t lanes_per_instance = random.Between(8, kMaxWaveSize);
  for (uint32_t lane = 0; lane < kMaxWaveSize; ++lane) {
    wave.vertex_id[lane] = lane * step % (kSlots / 2);
    wave.instance_id[lane] = lane / lanes_per_instance;
  }

  std::vector<VertexAttribute>& attributes = inputs.resources.attributes;
  for (const Varying& input : interface.inputs) {
    auto attribute = std::ranges::find(attributes, input.location, &VertexAttribute::location);
    if (attribute == attributes.end()) {
      attribute = attributes.insert(attribute, {input.location, std::vector<Vec4Bits>(kSlots)});
    }
    base::Random values(StreamSeed(set, Stream::kAttribute, {input.location, input.component}));
    for (Vec4Bits& value : attribute->values) {
      value[input.component] = PatternWord(set.pattern, input.scalar, values);
    }
  }
}

void FillDispatch(const Interface& interface, base::Random& random, Inputs& inputs) {
  const auto& [x, y, z] = interface.workgroup_size;
  uint64_t invocations = uint64_t{x} * y * z;
  for (const int axis : {0, 1}) {
    if (random.Percent(axis == 0 ? 50 : 25) && invocations * 2 <= kSlots) {
      inputs.workgroups[axis] = 2;
      invocations *= 2;
    }
  }
}

}  // namespace

void FillLaunch(const Interface& interface, InputSet set, Inputs& inputs) {
  base::Random random(StreamSeed(set, Stream::kLaunch));
  switch (interface.stage) {
    case Stage::kFragment: FillFragmentWave(interface, set, random, inputs); break;
    case Stage::kVertex: FillVertexWave(interface, set, random, inputs); break;
    case Stage::kCompute: FillDispatch(interface, random, inputs); break;
  }
}

}  // namespace wavediff::shader
