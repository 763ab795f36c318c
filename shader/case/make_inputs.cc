#include "shader/case/make_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "shader/case/patterns.h"
#include "shader/limits.h"

namespace wavediff::shader {
namespace {

template <typename Item>
Item& Bound(std::vector<Item>& items, const Binding& binding, std::string_view what,
            uint32_t line) {
  const auto found = std::ranges::find(items, binding, &Item::binding);
  if (found != items.end()) return *found;
  throw base::BadInput(line, fmt::format("the shader has no {} at set {}, binding {}, element {}",
                                         what, binding.set, binding.binding, binding.element));
}

void StoreWords(const StoredValues& values, std::vector<uint32_t>& words) {
  if (values.at / 4 + values.words.size() > words.size()) {
    throw base::BadInput(
        values.line, fmt::format("these values go past the end of the block, which has {} bytes",
                                 words.size() * 4));
  }
  std::ranges::transform(values.words, words.begin() + values.at / 4, &StoredWord::bits);
}

// The values repeat until every channel has one.
void StoreRepeating(const StoredValues& values, std::vector<Vec4Bits>& vectors) {
  size_t next = 0;
  for (Vec4Bits& vector : vectors) {
    for (uint32_t& channel : vector) channel = values.words[next++ % values.words.size()].bits;
  }
}

void StorePlane(const StoredValues& values, Inputs& inputs) {
  if (inputs.primitives.empty() || values.at >= inputs.primitives[0].attributes.size()) {
    throw base::BadInput(values.line,
                         fmt::format("the shader has no fragment input at location {}", values.at));
  }
  const bool constant = values.words.size() == 1;
  for (Primitive& primitive : inputs.primitives) {
    AttributePlane& plane = primitive.attributes[values.at];
    plane.p0[values.component] = values.words[0].bits;
    plane.p10[values.component] = constant ? 0 : values.words[1].bits;
    plane.p20[values.component] = constant ? 0 : values.words[2].bits;
  }
}

void ReplaceBuffer(const StoredValues& values, Resources& resources) {
  BufferBinding& bound = Bound(resources.buffer_bindings, values.binding, "buffer", values.line);
  const auto image = std::ranges::find(resources.textures, bound.buffer, &Texture::buffer);
  if (image != resources.textures.end() && values.words.size() != bound.word_count) {
    throw base::BadInput(values.line, fmt::format("that is an image of {} words, not {}",
                                                  bound.word_count, values.words.size()));
  }
  bound.word_count = values.words.size();
  resources.buffers[bound.buffer].resize(bound.word_count);
  StoreWords(values, resources.buffers[bound.buffer]);
  size_t total = 0;
  for (const std::vector<uint32_t>& buffer : resources.buffers) total += buffer.size();
  if (total > kMaxBlockWords) {
    throw base::BadInput(
        values.line,
        fmt::format("the buffers are larger than the limit of {} words", kMaxBlockWords));
  }
}

void Store(const StoredValues& values, Inputs& inputs) {
  Resources& resources = inputs.resources;
  switch (values.kind) {
    case StoredKind::kBuffer: {
      const auto& bound = Bound(resources.buffer_bindings, values.binding, "buffer", values.line);
      return StoreWords(values, resources.buffers[bound.buffer]);
    }
    case StoredKind::kContents: return ReplaceBuffer(values, resources);
    case StoredKind::kPush: return StoreWords(values, resources.push_constants);
    case StoredKind::kInput: return StorePlane(values, inputs);
    case StoredKind::kAttribute: {
      const auto found =
          std::ranges::find(resources.attributes, values.at, &VertexAttribute::location);
      if (found == resources.attributes.end()) {
        throw base::BadInput(values.line,
                             fmt::format("the shader has no attribute at location {}", values.at));
      }
      return StoreRepeating(values, found->values);
    }
    case StoredKind::kTexture: {
      Texture& texture = Bound(resources.textures, values.binding, "texture", values.line);
      if (texture.buffer)
        throw base::BadInput(values.line, "that image is a buffer; use a 'buffer' line for it");
      if (values.at >= texture.levels.size()) {
        throw base::BadInput(values.line,
                             fmt::format("the texture has only {} levels", texture.levels.size()));
      }
      return StoreRepeating(values, texture.levels[values.at].texels);
    }
  }
}

void SetLiveLanes(LaneMask live, Inputs& inputs) {
  for (FragmentWave& wave : inputs.fragment_waves) wave.live = live;
  // Vertices fill a wave from its first lane, so those that are kept move down.
  for (VertexWave& wave : inputs.vertex_waves) {
    int count = 0;
    for (const int lane : live) {
      wave.vertex_id[count] = wave.vertex_id[lane];
      wave.instance_id[count++] = wave.instance_id[lane];
    }
    wave.live = LaneMask::FirstN(count);
  }
}

// The last of the `count` is repeated to the end.
void MoveDown(auto& values, int first, int count) {
  std::shift_left(values.begin(), values.end(), first);
  std::fill(values.begin() + count, values.end(), values[count - 1]);
}

void KeepLanes(VertexWave& wave, int first, int count) {
  MoveDown(wave.vertex_id, first, count);
  MoveDown(wave.instance_id, first, count);
}

void KeepLanes(FragmentWave& wave, int first, int count) {
  MoveDown(wave.primitive, first / kQuadSize, count / kQuadSize);
  for (PerLane<float>& coordinate : wave.position) MoveDown(coordinate, first, count);
  for (Barycentrics& pair : wave.barycentrics) {
    MoveDown(pair.i, first, count);
    MoveDown(pair.j, first, count);
  }
}

template <typename Wave>
void Split(std::vector<Wave>& waves, int size) {
  for (const Wave& whole : std::exchange(waves, {})) {
    for (int first = 0; first < kMaxWaveSize; first += size) {
      const LaneMask live = LaneMask(whole.live.bits() >> first) & LaneMask::FirstN(size);
      if (live.None()) continue;
      waves.emplace_back(whole).live = live;
      KeepLanes(waves.back(), first, size);
    }
  }
}

}  // namespace

std::vector<InputSet> SetsFromSeed(uint64_t seed) {
  const uint64_t first = seed * 4;
  return {{Pattern::kPlain, first},
          {Pattern::kPlain, first + 1},
          {Pattern::kPlain, first + 2},
          {Pattern::kMixed, first + 3}};
}

Inputs MakeInputs(const Module& module, const CaseHeader& header, InputSet set,
                  const Reach& reach) {
  Inputs inputs;
  if (module.stage() == Stage::kFragment) inputs.state = header.state;
  inputs.memory_order = module.interface().memory_order;
  FillResources(module, set, reach, inputs.resources);
  FillLaunch(module.interface(), set, inputs);

  const InputRecipe& recipe = header.inputs;
  if (recipe.live) SetLiveLanes(*recipe.live, inputs);
  if (recipe.workgroups) inputs.workgroups = *recipe.workgroups;
  for (const StoredValues& values : recipe.values) Store(values, inputs);
  for (const StoredSampler& stored : recipe.samplers) {
    Sampler& sampler = Bound(inputs.resources.samplers, stored.binding, "sampler", stored.line);
    sampler.magnify = sampler.minify = stored.filter;
    sampler.mip = stored.mip;
    sampler.wrap = {stored.wrap, stored.wrap};
    sampler.wrap_r = stored.wrap;
  }
  return inputs;
}

LaneMask LiveLanesOf(const Inputs& inputs) {
  if (!inputs.fragment_waves.empty()) return inputs.fragment_waves[0].live;
  return inputs.vertex_waves.empty() ? LaneMask() : inputs.vertex_waves[0].live;
}

Inputs InWavesOf(int wave_size, Inputs inputs) {
  inputs.wave_size = wave_size;
  Split(inputs.fragment_waves, wave_size);
  Split(inputs.vertex_waves, wave_size);
  return inputs;
}

}  // namespace wavediff::shader
