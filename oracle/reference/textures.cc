#include "oracle/reference/textures.h"

#include <algorithm>

#include "oracle/texture/texture_unit.h"

namespace wavediff::oracle::reference {
namespace {

using shader::Filter;
using shader::Sampler;
using shader::Texture;
using shader::Vec4Bits;

// The places of a lookup's sources; see LookupKind.
enum Source : uint8_t {
  kTextureElement,
  kSamplerElement,
  kS,
  kT,
  kFace,
  kOffsetX,
  kOffsetY,
  kLevel
};
constexpr int kFirstGradient = kLevel + 1;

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
  Lod Get(const Texture& texture, const Sampler& sampler, const std::array<float, 5>& operands) {
    if (&texture != texture_ || &sampler != sampler_ || operands != operands_) {
      texture_ = &texture;
      sampler_ = &sampler;
      operands_ = operands;
      lod_ = GradientLod(texture, sampler, {operands[1], operands[2], operands[3], operands[4]},
                         operands[0]);
    }
    return lod_;
  }

 private:
  const Texture* texture_ = nullptr;
  const Sampler* sampler_ = nullptr;
  std::array<float, 5> operands_ = {};  // The bias, then the gradients.
  Lod lod_{};
};

// One lane of one lookup.
class LaneLookup {
 public:
  LaneLookup(const Step& step, int lane, const Texture& texture, const Sampler& sampler)
      : step_(step), lane_(lane), texture_(texture), sampler_(sampler) {}

  SamplePoint Point(float s, float t) const {
    return {s,
            t,
            step_.Source(kFace).bits[lane_],
            {step_.Source(kOffsetX).Int(lane_), step_.Source(kOffsetY).Int(lane_)}};
  }
  SamplePoint GuessedPoint() const {
    return Point(step_.Source(kS).Float(lane_), step_.Source(kT).Float(lane_));
  }

  // `pick` chooses a number from a source's range and its guess.
  template <typename Pick>
  Lod PickLod(LookupKind kind, LodCache& cache, Pick pick) const {
    const Value& level = step_.Source(kLevel);
    const float bias = pick(level.FloatRange(lane_), level.Float(lane_));
    if (kind == LookupKind::kLevel) return ExplicitLod(sampler_, bias);
    const auto size = [&](int n) {
      const Value& gradient = step_.Source(kFirstGradient + n);
      return pick(Abs(gradient.FloatRange(lane_)), gradient.Float(lane_));
    };
    return cache.Get(texture_, sampler_, {bias, size(0), size(1), size(2), size(3)});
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
    const Range s = step_.Source(kS).FloatRange(lane_);
    const Range t = step_.Source(kT).FloatRange(lane_);
    for (const float x : {s.low, s.high}) {
      for (const float y : {t.low, t.high}) {
        bounds.Include(Gather(texture_, sampler_, Point(x, y), channel));
      }
    }
    return bounds;
  }

  // Whether the intervals of the coordinates vanish when they are rounded, in the levels used.
  bool HasOnePosition(const LevelChoice& choice) const {
    const auto [low, high] = Corners(choice.level);
    if (low != high) return false;
    return choice.next_weight == 0 || HasOnePosition({.level = choice.level + 1});
  }

  SamplePoint LowPoint() const {
    return Point(step_.Source(kS).FloatRange(lane_).low, step_.Source(kT).FloatRange(lane_).low);
  }

 private:
  std::array<TexelPosition, 2> Corners(uint32_t level) const {
    const SamplePoint high =
        Point(step_.Source(kS).FloatRange(lane_).high, step_.Source(kT).FloatRange(lane_).high);
    return {Locate(texture_, sampler_, LowPoint(), level), Locate(texture_, sampler_, high, level)};
  }

  void IncludeLevel(TexelBounds& bounds, Filter filter, uint32_t level) const {
    const auto [low, high] = Corners(level);
    if (std::max(high[0] - low[0], high[1] - low[1]) > kMaxTexelSpread * kTextureOne) {
      bounds.defined = false;
      return;
    }
    const Stops xs(low[0], high[0]);
    const Stops ys(low[1], high[1]);
    step_.steps += xs.count * ys.count / 2;
    const uint32_t face = step_.Source(kFace).bits[lane_];
    for (int y = 0; y < ys.count; ++y) {
      for (int x = 0; x < xs.count; ++x) {
        bounds.Include(FilterLevel(texture_, sampler_, filter, level, face, {xs.at[x], ys.at[y]}));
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
  const Value& x = step.Source(kS);
  const Value& y = step.Source(kT);
  SetTexel(step, lane, Fetch(texture, x.Int(lane), y.Int(lane), level));
  return x.bits[lane] < size[0] && y.bits[lane] < size[1];
}

void RunWithSampler(const Step& step, int lane, const Lookup& lookup, const Texture& texture,
                    const Sampler& sampler, bool has_interval, std::array<LodCache, 2>& caches) {
  const LaneLookup lane_lookup(step, lane, texture, sampler);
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
  return source == kS || source == kT || (source >= kLevel && kind != LookupKind::kGather);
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
    for (const Source axis : {kOffsetX, kOffsetY}) {
      undefined |= LanesWhere(
          [&](int lane) { return step.Source(axis).bits[lane] + kMaxOffset >= 2 * kMaxOffset; });
    }
  }
  interval &= ~undefined;
  LaneMask faults = step.Source(kTextureElement).undefined | step.Source(kSamplerElement).undefined;
  std::array<LodCache, 2> caches;
  for (int c = 0; c < 4; ++c) Fill(step.Result(c), 0);
  for (const int lane : step.active) {
    const auto descriptor = [&](uint32_t resource, Source element) {
      return descriptors_[first_descriptor_[resource] + step.Source(element).bits[lane]];
    };
    const Texture* texture = descriptor(lookup.texture, kTextureElement).texture;
    const Sampler* sampler = descriptor(lookup.sampler, kSamplerElement).sampler;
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
  for (const Source source : {kTextureElement, kSamplerElement}) {
    const Value& element = step.Source(source);
    mixed |= element.undefined |
             LanesWhere([&](int lane) { return element.bits[lane] != element.bits[lane & ~3]; });
  }
  for (int c = 0; c < 4; ++c) step.Result(c).MakeUndefined(mixed.WholeQuads());
}

}  // namespace wavediff::oracle::reference
