// EXPECT lines from what the reference defines.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "conform/export/draft.h"

namespace wavediff::conform {
namespace {

using oracle::Certainty;
using oracle::ExpectedWord;
using oracle::OutputKind;
using shader::Scalar;

using Words = std::map<uint32_t, ExpectedWord>;  // By their place in a buffer.
using Bounds = std::pair<uint32_t, uint32_t>;

ExpectedWord Exactly(uint32_t bits) { return {.bits = bits, .certainty = Certainty::kExactBits}; }

// The lowest and the highest value, as numbers of the buffer's type; nothing if it cannot say them.
std::optional<Bounds> BoundsOf(const ExpectedWord& word, Scalar scalar) {
  if (word.certainty == Certainty::kUndefined) return std::nullopt;
  const bool is_interval = word.certainty == Certainty::kInterval;
  const float low = is_interval ? word.low : std::bit_cast<float>(word.bits);
  const float high = is_interval ? word.high : low;
  const std::pair bits = {std::bit_cast<uint32_t>(low), std::bit_cast<uint32_t>(high)};
  if (scalar == Scalar::kFloat)
    return std::isfinite(low) && std::isfinite(high) ? std::optional(bits) : std::nullopt;
  if (word.certainty == Certainty::kExactBits || low > 0) return bits;
  // The bits of floats of one sign are in the order of their sizes.
  return high < 0 ? std::optional(std::pair(bits.second, bits.first)) : std::nullopt;
}

// Of consecutive words, from `first` on.
std::string RunLines(std::string_view name, Scalar scalar, uint32_t first,
                     std::span<const Bounds> run) {
  std::string lows;
  std::string highs;
  for (const auto& [low, high] : run) {
    lows += " " + AmberNumber(low, scalar);
    highs += " " + AmberNumber(high, scalar);
  }
  const std::string start = fmt::format("EXPECT {} IDX {}", name, first * 4);
  return lows == highs ? fmt::format("{} EQ{}\n", start, lows)
                       : fmt::format("{0} GE{1}\n{0} LE{2}\n", start, lows, highs);
}

// Amber reads a probe's values from the start of an element, which has so many `channels`. Any
// integer can stand in for one that is undefined, but no bounds hold every float.
std::string Lines(std::string_view name, Scalar scalar, uint32_t channels, const Words& words,
                  Draft& draft) {
  constexpr uint32_t kPerLine = 4;
  const Bounds any = scalar == Scalar::kInt ? Bounds(1U << 31, INT32_MAX) : Bounds(0, UINT32_MAX);
  std::string text;
  uint32_t first = 0;
  std::vector<Bounds> run;
  for (const auto& [place, word] : words) {
    const std::optional<Bounds> bounds = BoundsOf(word, scalar);
    if (!bounds) continue;
    const bool continues = place == first + run.size() && place % kPerLine != 0;
    if (!continues && place % channels != 0 && scalar == Scalar::kFloat) {
      draft.Note("Amber cannot skip a channel, so those after an undefined float are not checked");
      continue;
    }
    if (const uint32_t element = place - place % channels;
        run.empty() || (!continues && element != first)) {
      if (!run.empty()) text += RunLines(name, scalar, first, run);
      run.clear();
      first = element;
    }
    run.resize(place - first, any);
    run.push_back(*bounds);
  }
  return run.empty() ? text : text + RunLines(name, scalar, first, run);
}

uint32_t PixelOf(const shader::Inputs& inputs, size_t wave, int lane) {
  if (inputs.fragment_waves.empty())
    return inputs.base_vertex + inputs.vertex_waves[wave].vertex_id[lane];
  const auto& position = inputs.fragment_waves[wave].position;
  return static_cast<uint32_t>(position[1][lane]) * kExportSide +
         static_cast<uint32_t>(position[0][lane]);
}

// A depth outside 0..1 is clamped or undefined, as the implementation has it.
bool IsStorableDepth(const ExpectedWord& word) {
  const auto bounds = BoundsOf(word, Scalar::kFloat);
  return bounds && std::bit_cast<float>(bounds->first) >= 0 &&
         std::bit_cast<float>(bounds->second) <= 1;
}

void AddWave(const ExportedImage& image, const shader::Inputs& inputs, size_t index,
             const oracle::ExpectedWave& wave, Words& words) {
  const bool is_depth = image.kind == OutputKind::kDepth;
  const uint32_t channels = is_depth ? 1 : 4;
  const float untouched = is_depth ? 1 : kUntouched;
  for (const int lane : wave.launched & ~wave.undecided & ~wave.survivors) {
    words[PixelOf(inputs, index, lane) * channels] =
        Exactly(image.scalar == Scalar::kFloat ? std::bit_cast<uint32_t>(untouched) : kUntouched);
  }
  if (image.is_interpolated) {
    // All that matters is that it is not the far plane's, which a killed pixel keeps.
    constexpr float kSlack = 1.0F / 1024;
    for (const int lane : wave.launched & wave.survivors & ~wave.undecided) {
      const float depth = inputs.fragment_waves[index].position[2][lane];
      ExpectedWord& word = words[PixelOf(inputs, index, lane)];
      word.certainty = Certainty::kInterval;
      word.low = depth - kSlack;
      word.high = depth + kSlack;
    }
  }
  for (const oracle::ExpectedOutput& output : wave.outputs) {
    if (output.id.kind != image.kind || output.id.location != image.location) continue;
    for (const int lane : output.written & wave.launched & wave.survivors & ~wave.undecided) {
      if (is_depth && !IsStorableDepth(output.values[lane])) continue;
      words[PixelOf(inputs, index, lane) * channels + output.id.component] = output.values[lane];
    }
  }
}

// Words that nothing writes are checked too, since a stray store may hit them.
std::string BufferLines(uint32_t index, Draft& draft, std::span<const uint32_t> at_start,
                        std::span<const oracle::ExpectedMemoryWord> at_end) {
  Words words;
  for (size_t i = 0; i < at_end.size(); ++i) {
    const bool changes = at_end[i].written || at_end[i].value.certainty == Certainty::kUndefined;
    words[i] = changes ? at_end[i].value : Exactly(at_start[i]);
  }
  return Lines(fmt::format("buffer{}", index),
               draft.float_buffers[index] ? Scalar::kFloat : Scalar::kUint, 1, words, draft);
}

bool IsWritable(const shader::Module& module, shader::Binding binding) {
  return std::ranges::any_of(module.interface().resources, [&](const shader::Resource& resource) {
    return !resource.read_only && resource.set == binding.set &&
           resource.binding == binding.binding;
  });
}

}  // namespace

std::string Expectations(Draft& draft, const shader::Module& module,
                         const shader::Inputs& case_inputs, const shader::Inputs& inputs,
                         const oracle::Expectation& expected) {
  std::string text;
  for (const ExportedImage& image : draft.images) {
    Words words;
    for (size_t i = 0; i < expected.waves.size(); ++i)
      AddWave(image, inputs, i, expected.waves[i], words);
    text += Lines(image.name, image.scalar, image.kind == OutputKind::kDepth ? 1 : 4, words, draft);
  }
  for (const shader::BufferBinding& named : case_inputs.resources.buffer_bindings) {
    if (!IsWritable(module, named.binding)) continue;
    const uint32_t run = std::ranges::find(inputs.resources.buffer_bindings, named.binding,
                                           &shader::BufferBinding::binding)
                             ->buffer;
    text += BufferLines(named.buffer, draft, inputs.resources.buffers[run], expected.buffers[run]);
  }
  return text;
}

}  // namespace wavediff::conform
