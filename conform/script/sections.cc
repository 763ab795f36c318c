#include "conform/script/sections.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "conform/script/limits.h"
#include "conform/script/names.h"
#include "shader/limits.h"

namespace wavediff::conform {
namespace {

using enum NumberKind;

struct TypeName {
  std::string_view scalar;
  std::string_view prefix;  // Of "vec" and "mat".
  std::string_view in_table;
  NumberType number;
};

constexpr TypeName kTypeNames[] = {
    {"float", "", "float", {kFloat, 4}},       {"double", "d", "double", {kFloat, 8}},
    {"float16_t", "f16", "half", {kFloat, 2}}, {"int", "i", "int", {kInt, 4}},
    {"uint", "u", "uint", {kUint, 4}},         {"int8_t", "i8", "byte", {kInt, 1}},
    {"uint8_t", "u8", "ubyte", {kUint, 1}},    {"int16_t", "i16", "short", {kInt, 2}},
    {"uint16_t", "u16", "ushort", {kUint, 2}}, {"int64_t", "i64", "int64", {kInt, 8}},
    {"uint64_t", "u64", "uint64", {kUint, 8}},
};

std::optional<DataType> GlslTypeNamed(std::string_view name) {
  const auto is_size = [](char c) { return c >= '2' && c <= '4'; };
  for (const TypeName& entry : kTypeNames) {
    if (name == entry.scalar) return DataType{entry.number};
    if (!name.starts_with(entry.prefix)) continue;
    const std::string_view rest = name.substr(entry.prefix.size());
    if (rest.size() < 4 || !is_size(rest[3])) continue;
    const uint32_t first = rest[3] - '0';
    if (rest.starts_with("vec") && rest.size() == 4) return DataType{entry.number, first};
    if (!rest.starts_with("mat") || entry.number.kind != kFloat) continue;
    if (rest.size() == 4) return DataType{entry.number, first, first};
    if (rest.size() == 6 && rest[4] == 'x' && is_size(rest[5])) {
      return DataType{entry.number, static_cast<uint32_t>(rest[5] - '0'), first};
    }
  }
  return std::nullopt;
}

// GL_TYPE/GLSL_TYPE or GL_TYPE/COUNT. Integers that feed floats are converted by value.
std::optional<raster::Format> AcceptOpenGlFormat(Words& parts) {
  const auto* stored = std::ranges::find(kTypeNames, parts.Peek(), &TypeName::in_table);
  if (stored == std::end(kTypeNames)) return std::nullopt;
  parts.Take("a type");
  const DataType declared = parts.AtNumber() ? DataType{stored->number, parts.Uint("a count", 1, 4)}
                                             : ReadGlslType(parts);
  raster::Format format = *FormatOf({stored->number, declared.rows});
  if (declared.number.kind == kFloat && stored->number.kind != kFloat) {
    for (raster::Channel& channel : format.slots) {
      channel.numeric =
          stored->number.kind == kInt ? raster::Numeric::kSscaled : raster::Numeric::kUscaled;
    }
  }
  return format;
}

VertexInput ReadColumn(Words& header, bool by_name) {
  Words parts = header.Split("a column", "/");
  VertexInput column;
  if (by_name) {
    column.name = parts.Take("a name");
  } else {
    column.location = parts.Uint("a location", 0, shader::kMaxLocations - 1);
  }
  const std::optional<raster::Format> format = AcceptOpenGlFormat(parts);
  column.format = format ? *format : ReadFormat(parts);
  column.stride = column.format.bytes;
  if (by_name && !parts.empty()) column.location = parts.Uint("a column of the matrix", 0, 3);
  parts.ExpectEnd();
  return column;
}

uint32_t ReadPixels(Words& words, std::string_view what, bool relative, uint32_t extent) {
  const double written = words.Float(what);
  // The runners multiply in single precision, and then truncate.
  const double pixels =
      relative ? static_cast<float>(written) * static_cast<float>(extent) : written;
  if (!(pixels > -1 && pixels <= 2 * kMaxImageSide))
    words.Fail("the probe is outside the framebuffer");
  return static_cast<uint32_t>(pixels);
}

}  // namespace

void Section::AddShader(shader::Stage stage, std::string_view passthrough, Pipeline& pipeline,
                        ScriptBuilder& builder) {
  ShaderSource source{{.stage = stage}, header.line()};
  for (const std::string_view line : lines) (source.bytes += line) += '\n';
  if (stage == shader::Stage::kVertex && header.Accept("passthrough")) source.bytes = passthrough;
  std::optional<ShaderId>& id = pipeline.shader(stage);
  if (!id) {
    id = builder.AddShader(header, std::move(source));
    return;
  }
  ShaderSource& first = builder.script().shaders[*id];
  builder.Charge(header, source.line);
  first.linked.push_back(std::string(source.line - first.line, '\n') + source.bytes);
}

std::vector<Section> SplitSections(std::span<const std::string_view> lines) {
  std::vector<Section> sections;
  for (size_t i = 0; i < lines.size(); ++i) {
    // Read as text before the first section or in a comment, these would be lost without a word.
    if (const std::string_view line = base::Trim(lines[i]);
        !lines[i].starts_with('[') && (line == "[test]" || line == "[require]")) {
      throw base::BadInput(i + 1, "a section's header must start its line");
    }
    // Two brackets begin an attribute of GLSL.
    if (!lines[i].starts_with('[') || lines[i].starts_with("[[")) {
      if (sections.empty()) continue;
      std::span<const std::string_view>& body = sections.back().lines;
      body = lines.subspan(i - body.size(), body.size() + 1);
      continue;
    }
    const size_t close = lines[i].find(']');
    if (close == std::string_view::npos) throw base::BadInput(i + 1, "this header has no ']'");
    if (const std::string_view rest = base::Trim(lines[i].substr(close + 1));
        !rest.empty() && !rest.starts_with('#') && !rest.starts_with("//")) {
      throw base::BadInput(i + 1, Quoted(rest) + " must be on a line of its own");
    }
    sections.push_back({Words(base::SplitWords(lines[i].substr(1, close - 1)), i + 1, {}), {}});
  }
  return sections;
}

std::vector<Section> TakeTests(std::vector<Section>& sections) {
  std::vector<Section> tests;
  std::vector<Section> others;
  for (Section& section : sections) {
    const bool is_test = section.header.Accept("test");
    if (is_test) section.header.ExpectEnd();
    (is_test ? tests : others).push_back(std::move(section));
  }
  sections = std::move(others);
  return tests;
}

std::optional<shader::Stage> AcceptShaderHeader(Words& header) {
  if (header.Accept("geometry")) header.Lack("geometry shaders");
  if (header.Accept("tessellation")) header.Lack("tessellation shaders");
  if (header.Accept("task") || header.Accept("mesh")) header.Lack("mesh shaders");
  if (header.Accept("vertex shader")) return shader::Stage::kVertex;
  if (header.Accept("fragment shader")) return shader::Stage::kFragment;
  if (header.Accept("compute shader")) return shader::Stage::kCompute;
  return std::nullopt;
}

DataType ReadGlslType(Words& words) {
  const std::optional<DataType> type = GlslTypeNamed(words.Peek());
  if (!type) words.FailExpected("a type such as float, ivec2 or mat3x4");
  words.Take("a type");
  return *type;
}

VertexTable ReadVertexTable(LineReader reader, bool by_name, ScriptBuilder& builder) {
  VertexTable table;
  std::optional<Words> header = reader.Next();
  std::vector<Layout> layouts;
  while (header && !header->empty()) {
    if (table.columns.size() == shader::kMaxLocations) header->Fail("there are too many columns");
    VertexInput& column = table.columns.emplace_back(ReadColumn(*header, by_name));
    column.buffer = builder.AddBuffer(*header, "vertex data");
    layouts.push_back(LayoutOf(column.format));
  }
  for (; std::optional<Words> row = reader.Next(); ++table.rows) {
    for (size_t i = 0; i < layouts.size(); ++i) {
      const BufferId buffer = table.columns[i].buffer;
      const uint64_t start = uint64_t{table.rows} * layouts[i].stride;
      builder.Grow(*row, buffer, start + layouts[i].stride);
      for (const Field& field : layouts[i].fields) {
        StoreNumber(row->Number(field.type), field.type,
                    &builder.buffer(buffer).bytes[start + field.offset]);
      }
    }
    row->ExpectEnd();
  }
  return table;
}

ProbePixels ReadColorProbe(Words& words, bool relative, const Attachment& target,
                           const Image& image, const Tolerances& tolerances) {
  const uint32_t width = image.LevelWidth(target.level);
  const uint32_t height = image.LevelHeight(target.level);
  const bool all = !relative && words.Accept("all");
  const bool rect = !all && words.Accept("rect");
  ProbePixels probe{.target = target, .tolerances = tolerances};
  probe.components = 3 + words.Choice("the channels", {"rgb", "rgba"});
  if (words.Accept("int")) probe.tolerances = {};
  if (all) {
    probe.width = width;
    probe.height = height;
  } else {
    probe.x = ReadPixels(words, "x", relative, width);
    probe.y = ReadPixels(words, "y", relative, height);
  }
  if (rect) {
    probe.width = ReadPixels(words, "a width", relative, width);
    probe.height = ReadPixels(words, "a height", relative, height);
  } else if (relative) {
    probe.x = std::min(probe.x, width - 1);
    probe.y = std::min(probe.y, height - 1);
  }
  for (uint32_t i = 0; i < probe.components; ++i) probe.expected[i] = words.Float("a colour");
  return probe;
}

std::array<double, 4> ReadColor(Words& words) {
  std::array<double, 4> color;
  for (double& channel : color) channel = words.Float("a colour");
  return color;
}

}  // namespace wavediff::conform
