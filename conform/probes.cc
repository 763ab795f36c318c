#include "conform/probes.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/errors.h"
#include "conform/outcome.h"

namespace wavediff::conform {
namespace {

using Color = std::array<double, 4>;

bool IsNear(long double actual, long double expected, Tolerance tolerance) {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return true;
  const long double allowed =
      tolerance.percent ? std::abs(expected) * tolerance.amount / 100 : tolerance.amount;
  return std::isfinite(expected) && std::abs(actual - expected) <= allowed;
}

Color ColorOf(const raster::Format& format, const uint8_t* texel) {
  const shader::Vec4Bits words = raster::Unpack(format, texel);
  Color color;
  for (int i = 0; i < 4; ++i) {
    switch (format.scalar()) {
      case shader::Scalar::kFloat: color[i] = std::bit_cast<float>(words[i]); break;
      case shader::Scalar::kInt: color[i] = std::bit_cast<int32_t>(words[i]); break;
      default: color[i] = words[i]; break;
    }
  }
  return color;
}

bool Matches(const ProbePixels& probe, const raster::Format& format, const uint8_t* texel) {
  const Color actual = ColorOf(format, texel);
  // Both sides of a step of 1/255 have been rounded to single precision.
  const double rounding = format.channels()[0].numeric == raster::Numeric::kUnorm ? 1e-7 : 0;
  for (uint32_t i = 0; i < probe.components; ++i) {
    const bool is_float = format.scalar() == shader::Scalar::kFloat;
    const double expected = is_float ? static_cast<float>(probe.expected[i]) : probe.expected[i];
    const Tolerance tolerance = {probe.tolerances[i].amount + rounding,
                                 probe.tolerances[i].percent};
    if (!IsNear(actual[i], expected, tolerance)) return false;
  }
  return true;
}

std::string Text(const Color& color, uint32_t components) {
  std::string text;
  for (uint32_t i = 0; i < components; ++i)
    text += fmt::format("{}{:.6g}", i == 0 ? "(" : ", ", color[i]);
  return text + ")";
}

std::string Relation(const ProbeValues& probe, size_t index) {
  constexpr std::string_view kOperators[] = {"", "< ", "", "<= ", "> ", "!= ", ">= ", ""};
  const Field& field = probe.expected.field(index);
  const Tolerance tolerance = probe.tolerances[field.component];
  std::string text = fmt::format("{}{}", kOperators[static_cast<int>(probe.op)],
                                 NumberText(probe.expected.codes[index], field.type));
  if (tolerance.amount != 0)
    text += fmt::format(" within {}{}", tolerance.amount, tolerance.percent ? "%" : "");
  return text;
}

// Calls visit(index of the field, offset, actual code, expected code) for each number.
template <typename Visit>
void ForEachPair(const Layout& layout, const Buffer& actual, const Buffer& expected, Visit visit) {
  for (size_t element = 0; element < actual.bytes.size(); element += layout.stride) {
    for (size_t i = 0; i < layout.fields.size(); ++i) {
      const Field& field = layout.fields[i];
      const size_t offset = element + field.offset;
      if (offset + field.type.bytes > actual.bytes.size()) continue;
      visit(i, offset, LoadNumber(&actual.bytes[offset], field.type),
            LoadNumber(&expected.bytes[offset], field.type));
    }
  }
}

void CheckEqual(const Layout& layout, const Buffer& actual, const Buffer& expected) {
  if (actual.bytes == expected.bytes) return;
  std::string first;
  size_t count = 0;
  ForEachPair(layout, actual, expected,
              [&](size_t field, size_t offset, uint64_t got, uint64_t wanted) {
                if (got == wanted || count++ != 0) return;
                const NumberType type = layout.fields[field].type;
                first = fmt::format("at byte {}: expected {}, got {}", offset,
                                    NumberText(wanted, type), NumberText(got, type));
              });
  throw Failure(fmt::format(
      "{} differs from {} {}", actual.name, expected.name,
      count == 0 ? "in its padding" : fmt::format("{} ({} values differ)", first, count)));
}

double RootMeanSquare(const Layout& layout, const Buffer& actual, const Buffer& expected) {
  long double sum = 0;
  size_t count = 0;
  ForEachPair(layout, actual, expected, [&](size_t field, size_t, uint64_t got, uint64_t wanted) {
    const NumberType type = layout.fields[field].type;
    const long double difference = NumberValue(got, type) - NumberValue(wanted, type);
    sum += difference * difference;
    ++count;
  });
  return count == 0 ? 0 : std::sqrt(static_cast<double>(sum / count));
}

// The earth mover's distance, from 0 to 1, of the channel whose histograms are furthest apart.
double HistogramDistance(const Layout& layout, const Buffer& actual, const Buffer& expected) {
  constexpr int kBins = 256;
  std::vector<std::array<int64_t, kBins>> surplus(layout.fields.size());
  ForEachPair(layout, actual, expected, [&](size_t field, size_t, uint64_t got, uint64_t wanted) {
    ++surplus[field][got];
    --surplus[field][wanted];
  });
  int64_t most = 0;
  for (const auto& bins : surplus) {
    int64_t carried = 0;
    int64_t moved = 0;
    for (const int64_t bin : bins) moved += std::abs(carried += bin);
    most = std::max(most, moved);
  }
  return static_cast<double>(most) / kBins /
         std::max<size_t>(actual.bytes.size() / layout.stride, 1);
}

}  // namespace

void Check(const ProbePixels& probe, Memory& memory) {
  const raster::Surface surface = SurfaceOf(memory, probe.target);
  if (uint64_t{probe.x} + probe.width > surface.width ||
      uint64_t{probe.y} + probe.height > surface.height) {
    throw base::BadInput(0, fmt::format("the probe is outside the {}x{} framebuffer", surface.width,
                                        surface.height));
  }
  const uint8_t* last_match = nullptr;
  std::string first;
  uint32_t wrong = 0;
  for (uint32_t y = probe.y; y < probe.y + probe.height; ++y) {
    for (uint32_t x = probe.x; x < probe.x + probe.width; ++x) {
      const uint8_t* texel = surface.At(x, y);
      if (last_match != nullptr && std::memcmp(texel, last_match, surface.format.bytes) == 0)
        continue;
      if (Matches(probe, surface.format, texel)) {
        last_match = texel;
      } else if (wrong++ == 0) {
        first = fmt::format("probe of {} at ({}, {}): expected {}, got {}",
                            memory[probe.target.buffer].name, x, y,
                            Text(probe.expected, probe.components),
                            Text(ColorOf(surface.format, texel), probe.components));
      }
    }
  }
  if (wrong == 0) return;
  const uint32_t area = probe.width * probe.height;
  throw Failure(area == 1 ? first : fmt::format("{} ({} of {} pixels differ)", first, wrong, area));
}

void Check(const ProbeValues& probe, const Memory& memory) {
  const Buffer& buffer = memory[probe.buffer];
  if (probe.offset + probe.expected.Extent() > buffer.bytes.size()) {
    throw base::BadInput(0, fmt::format("the probe is outside the {} bytes of {}",
                                        buffer.bytes.size(), buffer.name));
  }
  for (size_t i = 0; i < probe.expected.codes.size(); ++i) {
    const Field& field = probe.expected.field(i);
    const uint64_t offset = probe.offset + probe.expected.offset(i);
    const uint64_t code = LoadNumber(&buffer.bytes[offset], field.type);
    const long double actual = NumberValue(code, field.type);
    const long double expected = NumberValue(probe.expected.codes[i], field.type);
    if (probe.op == raster::CompareOp::kEqual
            ? IsNear(actual, expected, probe.tolerances[field.component])
            : raster::Holds(probe.op, actual, expected)) {
      continue;
    }
    throw Failure(fmt::format("probe of {} at byte {}: expected {}, got {}", buffer.name, offset,
                              Relation(probe, i), NumberText(code, field.type)));
  }
}

void Check(const CompareBuffers& compare, const Memory& memory) {
  const Buffer& actual = memory[compare.actual];
  const Buffer& expected = memory[compare.expected];
  if (actual.bytes.size() != expected.bytes.size()) {
    throw base::BadInput(0, fmt::format("{} has {} bytes, but {} has {}", actual.name,
                                        actual.bytes.size(), expected.name, expected.bytes.size()));
  }
  if (compare.metric == Metric::kExact) {
    CheckEqual(compare.layout, actual, expected);
    return;
  }
  const bool histograms = compare.metric == Metric::kHistogramDistance;
  const double distance =
      (histograms ? HistogramDistance : RootMeanSquare)(compare.layout, actual, expected);
  if (distance <= compare.tolerance) return;
  throw Failure(fmt::format("{} between {} and {}: expected at most {}, got {:.6g}",
                            histograms ? "histogram distance" : "root mean square error",
                            actual.name, expected.name, compare.tolerance, distance));
}

}  // namespace wavediff::conform
