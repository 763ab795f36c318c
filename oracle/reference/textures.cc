#include "oracle/reference/textures.h"

#include <algorithm>

#include "oracle/texture/texture_unit.h"

namespace wavediff::oracle::reference {
namespace {

using shader::Filter;
using shader::Sampler;
using shader::Texture;
using shader::Vec4Bits;

// A coordinate that is less sure than this many texels gives an undefined result.
constexpr int64_t kMaxTexelSpread = 6;
// A gather's offset, which need not be constant, has six bits.
constexpr uint32_t kMaxOffset = 32;
constexpr int32_t kHalfTexel = kTextureOne / 2;

// The least and the greatest of several texels, channel by channel. Integers are ordered as if they
// were floats, which is enough to tell whether they are all the same.
struct TexelBounds {
  std::array<Range, 4> channels;
  Vec4Bits first = {};
  std::array<bool, 4> differ = {};
  bool empty = true;
  bool defined = true;

  void Include(const Vec4Bits& texel) {
    for (int c = 0; c < 4; ++c) {
      const auto value = std::bit_cast<float>(texel[c]);
      if (empty) first[c] = texel[c];
      differ[c] = differ[c] || texel[c] != first[c];
      // Hull would lose a NaN.
      const bool lost = !IsDefined({value, value}) || (!empty && !IsDefined(channels[c]));
      channels[c] =
          lost ? kNoRange : Hull(empty ? Range{value, value} : channels[c], {value, value});
    }
    empty = false;
  }
};

// Where filtering turns, along one axis: the ends of a range, and the texel centres between them.
struct Stops {
  std::array<int64_t, kMaxTexelSpread + 3> at;
  int count = 0;

  Stops(int64_t low, int64_t high) {
    at[count++] = low;
    const int64_t after = ((low - kHalfTexel) | (kTextureOne - 1)) + 1 + kHalfTexel;
    for (int64_t centre = after; centre < high; centre += kTextureOne) at[count++] = centre;
    if (high != low) at[count++] = high;
  }
};

// Remembers the last level of detail, which is mostly a whole quad's.
class LodCache {
 public:
  Lod Get(const Texture& texture, const Sampler& sampler, const std::array<float, 7>& operands) {
    if (&texture != texture_ || &sampler != sampler_ || operands != operands_) {
      texture_ = &texture;
      sampler_ = &sampler;
      operands_ = operands;
      lod_ = GradientLod(
          texture, sampler,
          {operands[1], operands[2], operands[4], operands[5], operands[3], operands[6]},
          operands[0]);
    }
    return lod_;
  }

 private:
  const Texture* texture_ = nullptr;
  const Sampler* sampler_ = nullptr;
  std::array<float, 7> operands_ = {};  // The bias, then the gradients.
  Lod lod_{};
};

// One lane of one lookup.
class LaneLookup {
 public:
  LaneLookup(const Step& step, int lane, const Texture& texture, const Sampler& sampler,
             bool compares)
      : step_(step), lane_(lane), texture_(texture), sampler_(sampler), compares_(compares) {}

  // `pick` is as for PickLod.
  SamplePoint Point(auto pick) const {
    const auto at = [&](int source) {
      return pick(step_.Source(source).FloatRange(lane_), step_.Source(source).Float(lane_));
    };
    const auto offset = [&](int axis) { return step_.Source(kOffsetSource + axis).Int(lane_); };
    return {at(kSSource),
            at(kTSource),
            step_.Source(kFaceSource).bits[lane_],
            {offset(0), offset(1), offset(2)},
            at(kRSource),
            compares_ ? std::optional(at(kDepthSource)) : std::nullopt};
  }
  SamplePoint GuessedPoint() const {
    return Point([](Range, float guess) { return guess; });
  }
  SamplePoint LowPoint() const {
    return Point([](Range range, float) { return range.low; });
  }
  SamplePoint HighPoint() const {
    return Point([](Range range, float) { return range.high; });
  }

  // `pick` chooses a number from a source's range and its guess.
  template <typename Pick>
  Lod PickLod(LookupKind kind, LodCache& cache, Pick pick) const {
    const Value& level = step_.Source(kLevelSource);
    const float bias = pick(level.FloatRange(lane_), level.Float(lane_));
    if (kind == LookupKind::kLevel) return ExplicitLod(sampler_, bias);
    const auto size = [&](int n) {
      const Value& gradient = step_.Source(kGradientSource + n);
      return pick(Abs(gradient.FloatRange(lane_)), gradient.Float(lane_));
    };
    return cache.Get(texture_, sampler_,
                     {bias, size(0), size(1), size(2), size(3), size(4), size(5)});
  }

  TexelBounds SampleBounds(Lod low, Lod high) const {
    TexelBounds bounds;
    // The choice of levels turns only at whole and half levels, and just above them.
    const int32_t last = static_cast<int32_t>(texture_.levels.size()) * kTextureOne;
    LevelChoice previous = ChooseLevel(texture_, sampler_, low);
    IncludeChoice(bounds, previous);
    for (auto at = static_cast<int32_t>(low); at < static_cast<int32_t>(high);) {
      const int32_t next = at % kHalfTexel == 0 ? at + 1 : (at | (kHalfTexel - 1)) + 1;
      at = std::min(at > last ? static_cast<int32_t>(high) : std::max(next, 0),
                    static_cast<int32_t>(high));
      const LevelChoice choice = ChooseLevel(texture_, sampler_, static_cast<Lod>(at));
      if (choice != previous) IncludeChoice(bounds, choice);
      previous = choice;
    }
    return bounds;
  }

  TexelBounds GatherBounds(uint32_t channel) const {
    TexelBounds bounds;
    const auto [low, high] = Corners(0);
    for (int axis = 0; axis < 2; ++axis) {
      bounds.defined = bounds.defined && high[axis] - low[axis] < kTextureOne;
    }
    for (const float s : {LowPoint().s, HighPoint().s}) {
      for (const float t : {LowPoint().t, HighPoint().t}) {
        for (SamplePoint point : {LowPoint(), HighPoint()}) {
          point.s = s;
          point.t = t;
          bounds.Include(Gather(texture_, sampler_, point, channel));
        }
      }
    }
    return bounds;
  }

  // Whether the intervals of the coordinates vanish when they are rounded, in the levels used.
  bool HasOnePosition(const LevelChoice& choice) const {
    const auto [low, high] = Corners(choice.level);
    if (low != high || LowPoint().depth != HighPoint().depth) return false;
    return choice.next_weight == 0 || HasOnePosition({.level = choice.level + 1});
  }

 private:
  std::array<TexelPosition, 2> Corners(uint32_t level) const {
    return {Locate(texture_, sampler_, LowPoint(), level),
            Locate(texture_, sampler_, HighPoint(), level)};
  }

  // Each comparison turns only one way as the depth grows, so the two ends bound it.
  void IncludeLevel(TexelBounds& bounds, Filter filter, uint32_t level) const {
    const auto [low, high] = Corners(level);
    if (std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]}) >
        kMaxTexelSpread * kTextureOne) {
      bounds.defined = false;
      return;
    }
    const Stops xs(low[0], high[0]);
    const Stops ys(low[1], high[1]);
    const Stops zs(low[2], high[2]);
    const int count = xs.count * ys.count * zs.count;
    step_.steps += count / 2;
    const std::array ends = {LowPoint(), HighPoint()};
    for (const SamplePoint& point : std::span(ends).first(compares_ ? 2 : 1)) {
      for (int n = 0; n < count; ++n) {
        const TexelPosition at = {xs.at[n % xs.count], ys.at[n / xs.count % ys.count],
                                  zs.at[n / xs.count / ys.count]};
        bounds.Include(FilterLevel(texture_, sampler_, filter, level, point, at));
      }
    }
  }

  void IncludeChoice(TexelBounds& bounds, const LevelChoice& choice) const {
    if (choice.next_weight == 0) return IncludeLevel(bounds, choice.filter, choice.level);
    TexelBounds first;
    TexelBounds next;
    IncludeLevel(first, choice.filter, choice.level);
    IncludeLevel(next, choice.filter, choice.level + 1);
    bounds.defined = bounds.defined && first.defined && next.defined;
    for (const auto end : {&Range::low, &Range::high}) {
      Vec4Bits texel;
      for (int c = 0; c < 4; ++c) {
        texel[c] = std::bit_cast<uint32_t>(
            BlendLevels(first.channels[c].*end, next.channels[c].*end, choice.next_weight));
      }
      bounds.Include(texel);
    }
  }

  const Step& step_;
  int lane_;
  const Texture& texture_;
  const Sampler& sampler_;
  bool compares_;
};

void SetTexel(const Step& step, int lane, const Vec4Bits& texel) {
  for (int c = 0; c < 4; ++c) step.Result(c).bits[lane] = texel[c];
}

void SetBounds(const Step& step, int lane, const TexelBounds& bounds, bool is_float) {
  for (int c = 0; c < 4; ++c) {
    Value& result = step.Result(c);
    const Range range = bounds.channels[c];
    if (bounds.defined && !bounds.differ[c]) {
      result.bits[lane] = bounds.first[c];
    } else if (bounds.defined && is_float) {
      result.SetFloatRange(lane, RoundOut(range.low, range.high));
    } else {
      result.MakeUndefined(LaneMask::Lane(lane));
    }
  }
}

Vec4Bits LodWords(const Texture& texture, const Sampler& sampler, Lod lod) {
  const auto [level, detail] = QueryLod(texture, sampler, lod);
  return {std::bit_cast<uint32_t>(level), std::bit_cast<uint32_t>(detail), 0, 0};
}

// False if the result is undefined.
bool RunWithoutSampler(const Step& step, int lane, LookupKind kind, const Texture& texture) {
  const int32_t level = step.LastSource().Int(lane);
  const Vec4Bits size = QuerySize(texture, level);
  if (kind == LookupKind::kSize) {
    SetTexel(step, lane, size);
    return size[0] != 0;
  }
  const Value& x = step.Source(kSSource);
  const Value& y = step.Source(kTSource);
  const uint32_t slice = step.Source(kRSource).bits[lane];
  SetTexel(step, lane, Fetch(texture, x.Int(lane), y.Int(lane), level, slice));
  return x.bits[lane] < size[0] && y.bits[lane] < size[1] && slice < texture.Slices(level);
}

void RunWithSampler(const Step& step, int lane, const Lookup& lookup, const Texture& texture,
                    const Sampler& sampler, bool has_interval, std::array<LodCache, 2>& caches) {
  const LaneLookup lane_lookup(step, lane, texture, sampler, lookup.compares);
  if (lookup.kind == LookupKind::kGather) {
    const uint32_t channel = step.LastSource().bits[lane];
    SetTexel(step, lane, Gather(texture, sampler, lane_lookup.GuessedPoint(), channel));
    if (has_interval) SetBounds(step, lane, lane_lookup.GatherBounds(channel), lookup.is_float);
    return;
  }
  const Lod low = has_interval ? lane_lookup.PickLod(lookup.kind, caches[0],
                                                     [](Range range, float) { return range.low; })
                               : lane_lookup.PickLod(lookup.kind, caches[0],
                                                     [](Range, float guess) { return guess; });
  const Lod high = has_interval ? lane_lookup.PickLod(lookup.kind, caches[1],
                                                      [](Range range, float) { return range.high; })
                                : low;
  if (lookup.kind == LookupKind::kQueryLod) {
    TexelBounds bounds;
    bounds.Include(LodWords(texture, sampler, low));
    bounds.Include(LodWords(texture, sampler, high));
    SetTexel(step, lane, bounds.first);
    SetBounds(step, lane, bounds, true);
    // With no gradient at all, the level of detail is minus infinity.
    if (static_cast<int32_t>(low) < -32 * kTextureOne) {
      step.Result(1).MakeUndefined(LaneMask::Lane(lane));
    }
    return;
  }
  if (!has_interval) {
    return SetTexel(step, lane, Sample(texture, sampler, lane_lookup.GuessedPoint(), low));
  }
  SetTexel(step, lane, Sample(texture, sampler, lane_lookup.LowPoint(), low));
  const LevelChoice choice = ChooseLevel(texture, sampler, low);
  if (choice == ChooseLevel(texture, sampler, high) && lane_lookup.HasOnePosition(choice)) return;
  SetBounds(step, lane, lane_lookup.SampleBounds(low, high), lookup.is_float);
}

bool TakesFloat(LookupKind kind, int source) {
  if (kind == LookupKind::kFetch || kind == LookupKind::kSize) return false;
  return (source >= kSSource && source <= kRSource) || source == kDepthSource ||
         (source >= kLevelSource && kind != LookupKind::kGather);
}

}  // namespace

Textures::Textures(const Program& program, const shader::Resources& resources) : program_(program) {
  const std::vector<shader::Resource>& declared = program.module->interface().resources;
  first_descriptor_.reserve(declared.size());
  for (const shader::Resource& resource : declared) {
    const size_t first = descriptors_.size();
    first_descriptor_.push_back(static_cast<uint32_t>(first));
    if (resource.kind < shader::ResourceKind::kCombinedSampler) continue;
    descriptors_.resize(first + resource.count);
    const auto belongs = [&](const shader::Binding& binding) {
      return binding.set == resource.set && binding.binding == resource.binding &&
             binding.element < resource.count;
    };
    for (const Texture& texture : resources.textures) {
      if (belongs(texture.binding) && !texture.levels.empty()) {
        descriptors_[first + texture.binding.element].texture = &texture;
      }
    }
    for (const Sampler& sampler : resources.samplers) {
      if (belongs(sampler.binding))
        descriptors_[first + sampler.binding.element].sampler = &sampler;
    }
  }
}

bool Textures::Run(const Step& step) const {
  const Lookup& lookup = program_.lookups[step.op.a];
  const bool needs_sampler = lookup.kind != LookupKind::kFetch && lookup.kind != LookupKind::kSize;
  LaneMask undefined;
  LaneMask interval;
  for (int n = 0; n < step.op.sources; ++n) {
    undefined |= step.Source(n).undefined;
    (TakesFloat(lookup.kind, n) ? interval : undefined) |= step.Source(n).interval;
  }
  if (lookup.kind == LookupKind::kGather) {
    for (const int axis : {kOffsetSource + 0, kOffsetSource + 1}) {
      undefined |= LanesWhere(
          [&](int lane) { return step.Source(axis).bits[lane] + kMaxOffset >= 2 * kMaxOffset; });
    }
  }
  interval &= ~undefined;
  LaneMask faults = step.Source(kTextureSource).undefined | step.Source(kSamplerSource).undefined;
  std::array<LodCache, 2> caches;
  for (int c = 0; c < 4; ++c) Fill(step.Result(c), 0);
  for (const int lane : step.active) {
    const auto descriptor = [&](uint32_t resource, LookupSource element) {
      return descriptors_[first_descriptor_[resource] + step.Source(element).bits[lane]];
    };
    const Texture* texture = descriptor(lookup.texture, kTextureSource).texture;
    const Sampler* sampler = descriptor(lookup.sampler, kSamplerSource).sampler;
    if (texture == nullptr || (needs_sampler && sampler == nullptr)) {
      faults |= LaneMask::Lane(lane);
    } else if (needs_sampler) {
      RunWithSampler(step, lane, lookup, *texture, *sampler, interval.Has(lane), caches);
    } else if (!RunWithoutSampler(step, lane, lookup.kind, *texture)) {
      undefined |= LaneMask::Lane(lane);
    }
  }
  for (int c = 0; c < 4; ++c) {
    step.Result(c).MakeUndefined(undefined | faults);
    if (lookup.is_float && step.judge) AdmitFloats(step.Result(c), step.active);
  }
  return (faults & step.active).None();
}

void Textures::RequireOnePerQuad(const Step& step) const {
  if (!program_.lookups[step.op.a].has_implicit_level) return;
  LaneMask mixed;
  for (const LookupSource source : {kTextureSource, kSamplerSource}) {
    const Value& element = step.Source(source);
    mixed |= element.undefined |
             LanesWhere([&](int lane) { return element.bits[lane] != element.bits[lane & ~3]; });
  }
  for (int c = 0; c < 4; ++c) step.Result(c).MakeUndefined(mixed.WholeQuads());
}

}  // namespace wavediff::oracle::reference
