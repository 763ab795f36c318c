// Compares what a run leaves behind: the pixels that survive, their outputs, and memory.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "oracle/compare/mismatch.h"
#include "oracle/compare/words.h"

namespace wavediff::oracle {
namespace {

std::string OutputName(const shader::Module& module, OutputId id) {
  const char component = "xyzw"[id.component % 4];
  switch (id.kind) {
    case OutputKind::kDepth: return "gl_FragDepth";
    case OutputKind::kPosition: return fmt::format("gl_Position.{}", component);
    case OutputKind::kPointSize: return "gl_PointSize";
    case OutputKind::kDistance:
      return fmt::format("clip or cull distance {}", id.location * 4 + id.component);
    case OutputKind::kSampleMask: return "gl_SampleMask";
    case OutputKind::kLocation: break;
  }
  const auto output =
      std::ranges::find_if(module.interface().outputs, [&](const shader::Varying& varying) {
        return varying.location == id.location && varying.component == id.component;
      });
  if (output != module.interface().outputs.end()) {
    const shader::Type& type = module.type(module.type_of(output->variable).element);
    const std::string_view name = module.name(output->variable);
    if (type.kind == shader::TypeKind::kScalar) return std::string(name);
    if (type.kind == shader::TypeKind::kVector)
      return fmt::format("{}.{}", name, "xyzw"[output->word]);
  }
  return fmt::format("output {}.{}", id.location, component);
}

struct WordPlace {
  uint32_t buffer = 0;
  uint32_t word = 0;
  uint32_t byte = 0;  // Within it.
};

std::string WordName(const Sides& sides, WordPlace place) {
  for (const shader::BufferBinding& bound : sides.inputs.resources.buffer_bindings) {
    for (const shader::Resource& resource : sides.module.interface().resources) {
      if (bound.buffer != place.buffer || resource.kind == shader::ResourceKind::kPushConstants ||
          resource.set != bound.binding.set || resource.binding != bound.binding.binding) {
        continue;
      }
      return fmt::format("byte {} of {}{}", (place.word - bound.first_word) * 4 + place.byte,
                         resource.name,
                         resource.is_array ? fmt::format("[{}]", bound.binding.element) : "");
    }
  }
  return fmt::format("byte {} of buffer {}", place.word * 4, place.buffer);
}

struct ActualStore {
  uint32_t wave = 0;
  int lane = 0;
  isa::ByteOffset address{};
};

// The last write to each word, as far as the run has a history.
std::map<Place, ActualStore> LastStores(const History& history) {
  std::map<Place, ActualStore> stores;
  for (const Event& event : history) {
    for (const Access& write : event.writes) {
      if (event.is_result) stores[write.place] = {event.wave, write.by.First(), event.address};
    }
  }
  return stores;
}

// A wrong word, with the write that each side last made to it.
struct WrongWord {
  WordPlace place;
  const ExpectedMemoryWord* expected = nullptr;
  const ActualStore* store = nullptr;
  uint32_t actual = 0;

  uint32_t wave() const { return store != nullptr ? store->wave : expected->wave; }
  int lane() const { return store != nullptr ? store->lane : expected->lane; }
  bool IsStray() const { return !expected->written; }
};

std::vector<WrongWord> WrongWords(const Sides& sides, const std::map<Place, ActualStore>& stores) {
  constexpr size_t kMost = 1024;  // Enough to show a wave's lanes.
  std::vector<WrongWord> words;
  const auto check = [&](WordPlace place, const ExpectedMemoryWord& expected, uint32_t actual) {
    if (Allows(expected.value, actual) || words.size() == kMost) return;
    const auto store = stores.find(PlaceInMemory(place.buffer, place.word));
    words.push_back({place, &expected, store != stores.end() ? &store->second : nullptr, actual});
  };
  for (uint32_t buffer = 0; buffer < sides.expected.buffers.size(); ++buffer) {
    const std::vector<ExpectedMemoryWord>& expected = sides.expected.buffers[buffer];
    const std::vector<uint32_t>& actual = sides.actual.buffers[buffer];
    for (uint32_t word = 0; word < expected.size(); ++word)
      check({buffer, word}, expected[word], actual[word]);
  }
  for (const auto& [buffer, byte, part] : sides.expected.parts) {
    const uint32_t word = sides.actual.buffers[buffer][byte / 4];
    check({buffer, byte / 4, byte % 4}, part, word >> byte % 4 * 8 & ((1U << 8 * part.bytes) - 1));
  }
  return words;
}

// Tells a wrong value from a wrong address, and both from a lane that ran or skipped a store.
void Classify(const Sides& sides, const WrongWord& word, const std::vector<WrongWord>& all,
              Mismatch& mismatch) {
  mismatch.rule = "wrong-value";
  if (word.wave() >= sides.expected.waves.size() || sides.actual.history.size() == kMostEvents)
    return;
  const std::string_view state = WhyNotLive(sides.expected.waves[word.wave()], word.lane());
  const bool lane_also_missed_a_word = std::ranges::any_of(all, [&](const WrongWord& other) {
    return !other.IsStray() && other.store == nullptr && other.wave() == word.wave() &&
           other.lane() == word.lane();
  });
  const bool other_lane_wrote = word.IsStray() || word.expected->lane != word.lane();
  if (word.store == nullptr) {
    mismatch.rule = "lane-skipped-side-effect";
    mismatch.text += "; nothing was stored there";
  } else if (other_lane_wrote && state == "demoted") {
    mismatch.rule = "lane-ran-side-effect";
    mismatch.text += fmt::format("; lane {} is demoted, and stored there", word.lane());
  } else if (word.IsStray() && !lane_also_missed_a_word) {
    mismatch.rule = "lane-ran-side-effect";
    mismatch.text += fmt::format("; lane {} stored there, and no lane should", word.lane());
  } else {
    if (word.IsStray())
      mismatch.text += fmt::format("; lane {} stored to the wrong address", word.lane());
    return;
  }
  mismatch.verdict = Verdict::kExecMaskMismatch;
}

const ActualOutput never_exported;

const ActualOutput* OutputLike(const ExpectedOutput& output, const ActualWave& wave) {
  const auto found = std::ranges::find(wave.outputs, output.id, &ActualOutput::id);
  return found != wave.outputs.end() ? &*found : nullptr;
}

LaneMask ComparedLanes(const ExpectedOutput& output, const ExpectedWave& wave) {
  return output.written & wave.survivors & ~wave.undecided;
}

LaneMask WrongOutputLanes(const ExpectedOutput& output, LaneMask lanes,
                          const ActualOutput& actual) {
  LaneMask wrong = WrongLanes(output.values, actual.values, lanes & actual.written);
  for (const int lane : lanes & ~actual.written) {
    if (output.values[lane].certainty != Certainty::kUndefined) wrong |= LaneMask::Lane(lane);
  }
  return wrong;
}

}  // namespace

uint64_t CountWrongResults(const Sides& sides) {
  uint64_t count = WrongWords(sides, {}).size();
  for (size_t wave = 0; wave < sides.expected.waves.size(); ++wave) {
    const ExpectedWave& expected = sides.expected.waves[wave];
    const ActualWave& actual = sides.actual.waves[wave];
    count += ((expected.survivors ^ actual.survivors) & ~expected.undecided).Count();
    for (const ExpectedOutput& output : expected.outputs) {
      const ActualOutput* found = OutputLike(output, actual);
      count += WrongOutputLanes(output, ComparedLanes(output, expected),
                                found != nullptr ? *found : never_exported)
                   .Count();
    }
  }
  return count;
}

std::optional<Mismatch> FindHelperStore(const Sides& sides, uint32_t wave) {
  const ExpectedWave& expected = sides.expected.waves[wave];
  const ActualWave& actual = sides.actual.waves[wave];
  const LaneMask wrong = actual.stored & ~expected.launched;
  if (wrong.None()) return std::nullopt;
  const int lane = wrong.First();
  Mismatch mismatch = MaskMismatch(wave, wrong, actual.stored, actual.stored & expected.launched);
  const bool is_helper =
      sides.module.stage() == shader::Stage::kFragment && expected.launched.WholeQuads().Has(lane);
  mismatch.rule = is_helper ? "lane-ran-side-effect" : "dead-lane-stores";
  mismatch.text = fmt::format("lane {} is {}, and wrote to a buffer", lane,
                              is_helper ? "a helper" : "not launched");
  mismatch.address = actual.first_store[lane];
  return mismatch;
}

std::optional<Mismatch> FindSurvivorMismatch(const Sides& sides, uint32_t wave) {
  const ExpectedWave& expected = sides.expected.waves[wave];
  const ActualWave& actual = sides.actual.waves[wave];
  const LaneMask wrong = (expected.survivors ^ actual.survivors) & ~expected.undecided;
  if (wrong.None()) return std::nullopt;
  const int lane = wrong.First();
  Mismatch mismatch = MaskMismatch(wave, wrong, actual.survivors, expected.survivors);
  mismatch.address = actual.last_export;
  if (actual.survivors.Has(lane)) {
    mismatch.rule = "killed-pixel-survives";
    mismatch.text =
        fmt::format("lane {} is {}, but its pixel was exported", lane, WhyNotLive(expected, lane));
  } else {
    mismatch.rule = "live-pixel-killed";
    mismatch.text = fmt::format("lane {} is never discarded, but its pixel was not exported", lane);
  }
  return mismatch;
}

std::optional<Mismatch> FindOutputMismatch(const Sides& sides, uint32_t wave) {
  const ExpectedWave& expected = sides.expected.waves[wave];
  for (const ExpectedOutput& output : expected.outputs) {
    const ActualOutput* found = OutputLike(output, sides.actual.waves[wave]);
    const ActualOutput& actual = found != nullptr ? *found : never_exported;
    const LaneMask lanes = ComparedLanes(output, expected);
    const LaneMask wrong = WrongOutputLanes(output, lanes, actual);
    if (wrong.None()) continue;

    const int lane = wrong.First();
    Mismatch mismatch{.rule = actual.written.Has(lane) ? "wrong-value" : "output-not-exported",
                      .line = output.lines[lane],
                      .wave = wave,
                      .wrong = wrong,
                      .output = output.id,
                      .lanes = ValuesByLane(output.values, actual.values, lanes)};
    if (found != nullptr) mismatch.address = actual.address;
    for (const int missing : lanes & ~actual.written) mismatch.lanes[missing].actual = "no export";
    mismatch.text =
        fmt::format("{} in lane {}: expected {}, got {}", OutputName(sides.module, output.id), lane,
                    mismatch.lanes[lane].expected, mismatch.lanes[lane].actual);
    return mismatch;
  }
  return std::nullopt;
}

std::optional<Mismatch> FindMemoryMismatch(const Sides& sides) {
  const std::map<Place, ActualStore> stores = LastStores(sides.actual.history);
  const std::vector<WrongWord> words = WrongWords(sides, stores);
  if (words.empty()) return std::nullopt;
  // A store that happened has a provenance to explain it; one that did not has none.
  const WrongWord& word = *std::ranges::min_element(words, {}, [](const WrongWord& candidate) {
    return candidate.store != nullptr ? isa::Bytes(candidate.store->address) : UINT32_MAX;
  });
  const ExpectedWord& value = word.expected->value;
  Mismatch mismatch{.text = fmt::format("{}: expected {}, got {}", WordName(sides, word.place),
                                        ExpectedText(value), ActualText(value, word.actual)),
                    .line = word.IsStray() ? 0 : word.expected->line,
                    .wave = word.wave(),
                    .lanes = std::vector<LaneValues>(shader::kMaxWaveSize)};
  if (word.store != nullptr) mismatch.address = word.store->address;
  for (const WrongWord& other : words) {
    if (other.wave() != word.wave() || other.lane() < word.lane()) continue;
    if (other.lane() == word.lane() && &other != &word) continue;
    mismatch.wrong |= LaneMask::Lane(other.lane());
    mismatch.lanes[other.lane()] = {ExpectedText(other.expected->value),
                                    ActualText(other.expected->value, other.actual)};
  }
  Classify(sides, word, words, mismatch);
  return mismatch;
}

}  // namespace wavediff::oracle
