// Compares what a run leaves behind: the pixels that survive, their outputs, and memory.
#include <fmt/format.h>

#include <algorithm>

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
};

std::string WordName(const Sides& sides, WordPlace place) {
  for (const shader::BufferBinding& bound : sides.inputs.resources.buffer_bindings) {
    for (const shader::Resource& resource : sides.module.interface().resources) {
      if (bound.buffer != place.buffer || resource.kind == shader::ResourceKind::kPushConstants ||
          resource.set != bound.binding.set || resource.binding != bound.binding.binding) {
        continue;
      }
      return fmt::format("byte {} of {}{}", (place.word - bound.first_word) * 4, resource.name,
                         resource.is_array ? fmt::format("[{}]", bound.binding.element) : "");
    }
  }
  return fmt::format("byte {} of buffer {}", place.word * 4, place.buffer);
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

std::vector<WrongWord> WrongWords(const Sides& sides) {
  // Enough to show a wave's lanes, while each costs a search of the stores.
  constexpr size_t kMost = 1024;
  std::vector<WrongWord> words;
  for (uint32_t buffer = 0; buffer < sides.expected.buffers.size(); ++buffer) {
    const std::vector<ExpectedMemoryWord>& expected = sides.expected.buffers[buffer];
    const std::vector<uint32_t>& actual = sides.actual.buffers[buffer];
    for (uint32_t word = 0; word < expected.size() && words.size() < kMost; ++word) {
      if (Allows(expected[word].value, actual[word])) continue;
      const auto store =
          std::ranges::find_if(sides.actual.stores, [&](const ActualStore& candidate) {
            return candidate.buffer == buffer && candidate.word == word;
          });
      words.push_back({{buffer, word},
                       &expected[word],
                       store != sides.actual.stores.end() ? &*store : nullptr,
                       actual[word]});
    }
  }
  return words;
}

// Tells a wrong value from a wrong address, and both from a lane that ran or skipped a store.
void Classify(const Sides& sides, const WrongWord& word, const std::vector<WrongWord>& all,
              Mismatch& mismatch) {
  mismatch.rule = "wrong-value";
  if (word.wave() >= sides.expected.waves.size()) return;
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
    mismatch.rule = "helper-stores";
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
  mismatch.suspect = mismatch.rule == "helper-stores" ? Suspect::kWqm : Suspect::kControlFlow;
}

}  // namespace

std::optional<Mismatch> FindHelperStore(const Sides& sides, uint32_t wave) {
  const ExpectedWave& expected = sides.expected.waves[wave];
  const ActualWave& actual = sides.actual.waves[wave];
  const LaneMask wrong = actual.stored & ~expected.launched;
  if (wrong.None()) return std::nullopt;
  const int lane = wrong.First();
  Mismatch mismatch = MaskMismatch(wave, wrong, actual.stored, actual.stored & expected.launched);
  const bool is_helper =
      sides.module.stage() == shader::Stage::kFragment && expected.launched.WholeQuads().Has(lane);
  if (is_helper) mismatch.suspect = Suspect::kWqm;
  mismatch.rule = is_helper ? "helper-stores" : "dead-lane-stores";
  mismatch.text = fmt::format("lane {} is {}, and wrote to a buffer", lane,
                              is_helper ? "a helper" : "not launched");
  mismatch.address = actual.first_store[lane];
  for (const ActualStore& store : sides.actual.stores) {
    if (store.wave == wave && store.lane == lane && store.address == mismatch.address) {
      mismatch.provenance = store.provenance;
    }
  }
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
  mismatch.provenance = ProvenanceOf(actual.survivor_provenance, lane);
  // Kills and demotes are carried out on the live mask, which is the WQM pass's to keep.
  mismatch.suspect = Suspect::kWqm;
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
  const std::vector<ActualOutput>& exported = sides.actual.waves[wave].outputs;
  static const ActualOutput never_exported;
  for (const ExpectedOutput& output : expected.outputs) {
    const auto found = std::ranges::find(exported, output.id, &ActualOutput::id);
    const ActualOutput& actual = found != exported.end() ? *found : never_exported;
    const LaneMask lanes = output.written & expected.survivors & ~expected.undecided;
    LaneMask wrong = WrongLanes(output.values, actual.values, lanes & actual.written);
    for (const int lane : lanes & ~actual.written) {
      if (output.values[lane].certainty != Certainty::kUndefined) wrong |= LaneMask::Lane(lane);
    }
    if (wrong.None()) continue;

    const int lane = wrong.First();
    Mismatch mismatch{.rule = actual.written.Has(lane) ? "wrong-value" : "output-not-exported",
                      .line = output.lines[lane],
                      .wave = wave,
                      .wrong = wrong,
                      .provenance = ProvenanceOf(actual.provenance, lane),
                      .lanes = ValuesByLane(output.values, actual.values, lanes)};
    if (found != exported.end()) mismatch.address = actual.address;
    for (const int missing : lanes & ~actual.written) mismatch.lanes[missing].actual = "no export";
    mismatch.text =
        fmt::format("{} in lane {}: expected {}, got {}", OutputName(sides.module, output.id), lane,
                    mismatch.lanes[lane].expected, mismatch.lanes[lane].actual);
    return mismatch;
  }
  return std::nullopt;
}

std::optional<Mismatch> FindMemoryMismatch(const Sides& sides) {
  const std::vector<WrongWord> words = WrongWords(sides);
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
  mismatch.is_in_memory = true;
  if (word.store != nullptr) {
    mismatch.address = word.store->address;
    mismatch.provenance = word.store->provenance;
  }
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
