// EXPECT lines from what the reference defines.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "harness/conform/export/draft.h"

namespace wavediff::harness::conform {
namespace {

using oracle::Certainty;
using oracle::ExpectedWord;
using oracle::OutputKind;
using shader::Scalar;

using Words = std::map<uint32_t, ExpectedWord>;  // By their place in a buffer.

ExpectedWord Exactly(uint32_t bits) { return {.bits = bits, .certainty = Certainty::kExactBits}; }

// The lowest and the highest value, as numbers of the buffer's type; nothing if it cannot say them.
std::optional<std::pair<uint32_t, uint32_t>> BoundsOf(const ExpectedWord& word, Scalar scalar) {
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

std::string Lines(std::string_view name, Scalar scalar, const Words& words) {
  std::string text;
  uint32_t continues = 0;  // The place that may join the last line, which then has up to 4 values.
  for (const auto& [place, word] : words) {
    const auto bounds = BoundsOf(word, scalar);
    if (!bounds) continue;
    const std::string low = AmberNumber(bounds->first, scalar);
    if (bounds->first != bounds->second) {
      text += fmt::format("EXPECT {0} IDX {1} GE {2}\nEXPECT {0} IDX {1} LE {3}\n", name, place * 4,
                          low, AmberNumber(bounds->second, scalar));
      continue;
    }
    if (place == continues && place % 4 != 0) {
      text.insert(text.size() - 1, " " + low);
    } else {
      text += fmt::format("EXPECT {} IDX {} EQ {}\n", name, place * 4, low);
    }
    continues = place + 1;
  }
  return text;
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
std::string BufferLines(uint32_t index, const Draft& draft, std::span<const uint32_t> at_start,
                        std::span<const oracle::ExpectedMemoryWord> at_end) {
  Words words;
  for (size_t i = 0; i < at_end.size(); ++i) {
    const bool changes = at_end[i].written || at_end[i].value.certainty == Certainty::kUndefined;
    words[i] = changes ? at_end[i].value : Exactly(at_start[i]);
  }
  return Lines(fmt::format("buffer{}", index),
               draft.float_buffers[index] ? Scalar::kFloat : Scalar::kUint, words);
}

bool IsWritable(const shader::Module& module, shader::Binding binding) {
  return std::ranges::any_of(module.interface().resources, [&](const shader::Resource& resource) {
    return !resource.read_only && resource.set == binding.set &&
           resource.binding == binding.binding;
  });
}

}  // namespace

std::string Expectations(const Draft& draft, const shader::Module& module,
                         const shader::Inputs& case_inputs, const shader::Inputs& inputs,
                         const oracle::Expectation& expected) {
  std::string text;
  for (const ExportedImage& image : draft.images) {
    Words words;
    for (size_t i = 0; i < expected.waves.size(); ++i)
      AddWave(image, inputs, i, expected.waves[i], words);
    text += Lines(image.name, image.scalar, words);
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

}  // namespace wavediff::harness::conform
