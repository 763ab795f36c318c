// AmberScript: shaders, and the commands that run pipelines and check buffers.
#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "conform/script/amber_objects.h"
#include "conform/script/limits.h"
#include "conform/script/names.h"
#include "conform/script/parse.h"

namespace wavediff::conform {
namespace amber {
namespace {

constexpr double kFullScale = 255;  // Colours are written from 0 to this.
// The work of reading a character again in a REPEAT, in bytes of the limit for a script.
constexpr uint64_t kRepeatCost = 16;

// Two triangles for each cell, in the order in which Amber gives them.
std::vector<float> GridVertices(const Rectangle& area, uint32_t columns, uint32_t rows) {
  const auto x = [&](uint32_t i) { return area.x + area.width * i / columns; };
  const auto y = [&](uint32_t i) { return area.y + area.height * i / rows; };
  std::vector<float> points;
  for (uint32_t row = 0; row < rows; ++row) {
    for (uint32_t column = 0; column < columns; ++column) {
      const float left = x(column);
      const float right = x(column + 1);
      const float top = y(row);
      const float bottom = y(row + 1);
      points.insert(points.end(),
                    {right, bottom, left, bottom, left, top, right, bottom, left, top, right, top});
    }
  }
  return points;
}

// One tolerance is for every component; of several, the rest keep their default.
void ReadTolerances(Words& words, Tolerances& tolerances) {
  const Tolerance first = words.TakeTolerance();
  if (!words.AtNumber()) tolerances.fill(first);
  tolerances[0] = first;
  for (int i = 1; i < 4 && words.AtNumber(); ++i) tolerances[i] = words.TakeTolerance();
}

// Of the features that wavediff has. Amber knows those of Vulkan 1.0 by their bare names, and of
// later ones only those of subgroups, after the name of their structure.
bool IsAmberFeature(std::string_view name) {
  constexpr std::string_view kLater[] = {"NonUniformIndexing", "DescriptorArray", "BlockLayout",
                                         "Invocation", "UniformControlFlow"};
  constexpr std::pair<std::string_view, std::string_view> kStructures[] = {
      {"SubgroupSizeControl.", "subgroupSizeControl computeFullSubgroups"},
      {"SubgroupSupportedStages.", "vertex fragment compute"},
      {"SubgroupSupportedOperations.",
       "basic vote arithmetic ballot shuffle shuffleRelative clustered quad"}};
  const std::string_view member = name.substr(name.rfind('.') + 1);
  for (const auto& [structure, members] : kStructures) {
    if (std::ranges::count(base::SplitWords(members), member) != 0)
      return name.substr(0, name.size() - member.size()) == structure;
  }
  return name == member && !name.starts_with("VK_") &&
         std::ranges::none_of(kLater, [&](std::string_view end) { return name.ends_with(end); });
}

class AmberParser {
 public:
  explicit AmberParser(std::span<const std::string_view> lines) : lines_(lines, 0, {}) {}

  Script Parse() {
    while (std::optional<Words> words = lines_.Next()) {
      if (!ReadDeclaration(*words) && !ReadCommand(*words)) words->FailExpected("a statement");
      words->ExpectEnd();
    }
    return std::move(builder_.script());
  }

 private:
  bool ReadDeclaration(Words& words) {
    if (words.Accept("SHADER")) {
      ReadShader(words);
    } else if (words.Accept("VIRTUAL_FILE")) {
      const std::string_view name = words.Take("a path");
      objects_.files.Add(words, name, ReadText(words));
    } else if (words.Accept("STRUCT")) {
      ReadStruct(words, lines_, objects_);
    } else if (words.Accept("BUFFER")) {
      ReadBuffer(words, lines_, objects_);
    } else if (words.Accept("IMAGE")) {
      ReadImage(words, lines_, objects_);
    } else if (words.Accept("SAMPLER")) {
      ReadSampler(words, objects_);
    } else if (const bool derived = words.Accept("DERIVE_PIPELINE");
               derived || words.Accept("PIPELINE")) {
      ReadPipeline(words, derived, lines_, objects_);
    } else if (words.Accept("DEVICE_FEATURE")) {
      ReadFeature(words);
    } else if (words.Accept("DEVICE_PROPERTY") || words.Accept("DEVICE_EXTENSION") ||
               words.Accept("INSTANCE_EXTENSION")) {
      RequireVulkanFeature(words);
    } else if (words.Accept("SET ENGINE_DATA fence_timeout_ms")) {
      words.Uint("a time");
    } else if (words.Accept("ACCELERATION_STRUCTURE")) {
      words.Lack("ray tracing");
    } else if (words.Accept("DEBUG")) {
      words.Lack("the debugger");
    } else if (words.Accept("REPEAT")) {
      ReadRepeat(words);
    } else {
      return false;
    }
    return true;
  }

  void ReadFeature(Words& words) {
    const std::string_view name = words.Peek();
    RequireVulkanFeature(words);
    if (!IsAmberFeature(name)) words.Fail("Amber has no feature named " + Quoted(name));
    objects_.features.emplace(name);
  }

  ShaderSource ReadText(const Words& opening) {
    opening.ExpectEnd();
    ShaderSource source{.line = lines_.line()};
    source.bytes = lines_.TakeRawBlock(opening);
    return source;
  }

  void ReadShader(Words& words) {
    const std::string_view kind = words.Peek();
    for (const std::string_view lacking :
         {"geometry", "tessellation_", "multi", "ray_", "any_hit", "closest_hit", "miss",
          "intersection", "callable", "mesh", "task"}) {
      if (kind.starts_with(lacking)) words.Lack(Quoted(kind) + " shaders");
    }
    const auto stage = static_cast<shader::Stage>(
        words.Choice("a kind of shader", {"fragment", "vertex", "compute"}));
    const std::string_view name = words.Take("a name");
    ShaderSource source;
    if (stage == shader::Stage::kVertex && words.Accept("PASSTHROUGH")) {
      source = {{.bytes = std::string(kPassthroughShader)}, words.line() - 1};
    } else {
      const std::string_view language = words.Peek();
      if (words.Choice("a language",
                       {"GLSL", "HLSL", "SPIRV-ASM", "SPIRV-HEX", "SPIRV-BIN", "OPENCL-C"}) != 0) {
        words.Lack(fmt::format("shaders in {}", language));
      }
      if (words.Accept("TARGET_ENV")) words.Take("an environment");
      if (words.Accept("FILE")) words.Lack("a shader from another file");
      source = words.Accept("VIRTUAL_FILE") ? objects_.files.Read(words) : ReadText(words);
    }
    source.stage = stage;
    builder_.Charge(words, source.bytes.size());
    objects_.shaders.Add(words, name, std::move(source));
  }

  // Reads the body once for each round, since it may change what the next round clears to.
  void ReadRepeat(Words& words) {
    const uint32_t rounds = words.Uint("a count", 1);
    words.ExpectEnd();
    const LineReader start = lines_;
    for (uint32_t round = 0; round < rounds; ++round) {
      lines_ = start;
      while (std::optional<Words> command = lines_.NextInBlock(words)) {
        if (!ReadCommand(*command)) command->FailExpected("a command that can be repeated");
        command->ExpectEnd();
      }
      builder_.Charge(words, (lines_.characters() - start.characters()) * kRepeatCost);
    }
  }

  bool ReadCommand(Words& words) {
    if (words.Accept("RUN")) {
      ReadRun(words);
    } else if (words.Accept("EXPECT")) {
      ReadExpect(words);
    } else if (words.Accept("CLEAR")) {
      ReadClear(words);
    } else if (words.Accept("CLEAR_COLOR")) {
      for (double& channel : ReadGraphics(words).clear_color)
        channel = words.Uint("a colour", 0, 255) / kFullScale;
    } else if (words.Accept("CLEAR_DEPTH")) {
      Read(words, ReadGraphics(words).clear_depth);
    } else if (words.Accept("CLEAR_STENCIL")) {
      Read(words, ReadGraphics(words).clear_stencil);
    } else if (words.Accept("COPY")) {
      ReadCopy(words);
    } else {
      return false;
    }
    return true;
  }

  NamedPipeline& ReadGraphics(Words& words) {
    NamedPipeline& named = objects_.pipelines.Read(words);
    if (named.is_compute) words.Fail("this command needs a graphics pipeline");
    return named;
  }

  void ReadClear(Words& words) {
    const NamedPipeline& named = ReadGraphics(words);
    for (const Attachment& target : named.pipeline.colors) {
      std::array<double, 4> color = named.clear_color;
      for (double& channel : color) channel *= IsInteger(target.buffer) ? kFullScale : 1;
      builder_.AddClear(words, target, color);
    }
    if (const std::optional<Attachment>& target = named.pipeline.depth_stencil) {
      builder_.AddDepthStencilClear(words, *target, named.clear_depth, named.clear_stencil);
    }
  }

  bool IsInteger(BufferId image) {
    return builder_.buffer(image).image->format.scalar() != shader::Scalar::kFloat;
  }

  void ReadCopy(Words& words) {
    const TypedBuffer& from = objects_.buffers.Read(words);
    words.Expect("TO");
    const TypedBuffer& to = objects_.buffers.Read(words);
    builder_.Charge(words, from.layout.fields.size());
    if (from.layout != to.layout) words.Fail("the two buffers have different types");
    const Buffer& source = builder_.buffer(from.id);
    if (source.image && !builder_.buffer(to.id).image)
      builder_.SetImage(words, to.id, *source.image);
    builder_.Grow(words, to.id, source.bytes.size());
    builder_.Add(words, Copy{from.id, to.id});
  }

  void ReadRun(Words& words) {
    words.Accept("TIMED_EXECUTION");
    const NamedPipeline& named = objects_.pipelines.Read(words);
    if (named.is_compute) {
      builder_.Add(words, Dispatch{named.id, ReadWorkgroups(words)});
      return;
    }
    Draw draw{.pipeline = named.id};
    switch (words.Choice("a draw", {"DRAW_RECT", "DRAW_GRID", "DRAW_ARRAY"})) {
      case 0: ReadRect(words, named, draw); break;
      case 1: ReadGrid(words, named, draw); break;
      default: ReadArray(words, named, draw); break;
    }
    builder_.Add(words, std::move(draw));
  }

  static Rectangle ReadArea(Words& words, const NamedPipeline& named) {
    Rectangle area;
    words.Expect("POS");
    Read(words, area.x);
    Read(words, area.y);
    words.Expect("SIZE");
    Read(words, area.width);
    Read(words, area.height);
    return area.InClipSpace(named.pipeline);
  }

  void ReadRect(Words& words, const NamedPipeline& named, Draw& draw) {
    const auto [x, y, width, height] = ReadArea(words, named);
    const std::array strip = {x, y + height, x, y, x + width, y + height, x + width, y};
    draw.topology = raster::Topology::kTriangleStrip;
    draw.inputs = {builder_.AddPoints(words, strip)};
    draw.count = 4;
  }

  void ReadGrid(Words& words, const NamedPipeline& named, Draw& draw) {
    const Rectangle area = ReadArea(words, named);
    words.Expect("CELLS");
    const uint32_t columns = words.Uint("a number of columns", 1, kMaxVertices / 6);
    const uint32_t rows = words.Uint("a number of rows", 1, kMaxVertices / 6 / columns);
    draw.inputs = {builder_.AddPoints(words, GridVertices(area, columns, rows))};
    draw.count = columns * rows * 6;
  }

  // As in Amber, START_IDX of an indexed draw is added to each index.
  void ReadArray(Words& words, const NamedPipeline& named, Draw& draw) {
    words.Expect("AS");
    draw.topology = ReadTopology(words);
    draw.inputs = named.vertex_data;
    std::optional<uint32_t> count;
    while (!words.empty()) {
      switch (words.Choice("an option",
                           {"INDEXED", "START_IDX", "COUNT", "START_INSTANCE", "INSTANCE_COUNT"})) {
        case 0: UseIndices(words, named, draw); break;
        case 1: draw.first_vertex = words.Uint("an index"); break;
        case 2: count = words.Uint("a count", 1); break;
        case 3: draw.first_instance = words.Uint("an instance"); break;
        default: draw.instances = words.Uint("a count", 1); break;
      }
    }
    if (count) {
      draw.count = *count;
    } else if (const uint64_t available = Available(draw); draw.first_vertex < available) {
      draw.count = available - draw.first_vertex;
    } else {
      words.Fail("there are no vertices to draw");
    }
  }

  static void UseIndices(const Words& at, const NamedPipeline& named, Draw& draw) {
    if (named.index_data == nullptr) at.Fail("the pipeline has no INDEX_DATA");
    const NumberType type = named.index_data->layout.fields[0].type;
    if (type.kind == NumberKind::kFloat || type.bytes > 4)
      at.Fail("indices must be integers of up to 32 bits");
    draw.indices = named.index_data->id;
    draw.index_bytes = type.bytes;
  }

  uint64_t Available(const Draw& draw) {
    if (draw.indices) return builder_.buffer(*draw.indices).bytes.size() / draw.index_bytes;
    const auto input = std::ranges::find(draw.inputs, false, &VertexInput::per_instance);
    if (input == draw.inputs.end()) return 0;
    const uint64_t size = builder_.buffer(input->buffer).bytes.size();
    const uint64_t first_end = uint64_t{input->offset} + input->format.bytes;
    return size < first_end ? 0 : (size - first_end) / input->stride + 1;
  }

  void ReadExpect(Words& words) {
    const TypedBuffer& buffer = objects_.buffers.Read(words);
    const size_t kind =
        words.Choice("a check", {"EQ_BUFFER", "RMSE_BUFFER", "EQ_HISTOGRAM_EMD_BUFFER", "IDX"});
    if (kind < 3) {
      ReadComparison(words, buffer, static_cast<Metric>(kind));
      return;
    }
    const uint32_t index = words.Uint("an index");
    if (words.AtNumber()) {
      ReadPixelProbe(words, buffer, index);
    } else {
      ReadValueProbe(words, buffer, index);
    }
  }

  void ReadComparison(Words& words, const TypedBuffer& buffer, Metric metric) {
    CompareBuffers compare = {buffer.id, objects_.buffers.Read(words).id, buffer.layout, metric};
    if (metric != Metric::kExact) {
      words.Expect("TOLERANCE");
      compare.tolerance = words.Float("a tolerance");
    }
    const bool bytes =
        std::ranges::all_of(buffer.layout.fields, [](const Field& f) { return f.type.bytes == 1; });
    if (metric == Metric::kHistogramDistance && (!bytes || buffer.layout.fields.size() > 4)) {
      words.Fail("histograms need up to four channels of 8 bits");
    }
    builder_.Add(words, std::move(compare));
  }

  void ReadPixelProbe(Words& words, const TypedBuffer& buffer, uint32_t x) {
    const std::optional<Image>& image = builder_.buffer(buffer.id).image;
    if (!image) words.Fail("this buffer is no image");
    ProbePixels probe{.target = {buffer.id}, .x = x, .y = words.Uint("y")};
    if (words.Accept("SIZE")) {
      probe.width = words.Uint("a width", 1);
      probe.height = words.Uint("a height", 1);
    }
    const uint32_t given = 3 + words.Choice("a comparison", {"EQ_RGB", "EQ_RGBA"});
    probe.components = std::min<uint32_t>(given, image->format.channel_count);
    const double scale = IsInteger(buffer.id) ? 1 : kFullScale;
    for (uint32_t i = 0; i < given; ++i) probe.expected[i] = words.Uint("a colour", 0, 255) / scale;
    probe.tolerances.fill({0.002});
    if (words.Accept("TOLERANCE")) ReadTolerances(words, probe.tolerances);
    // A tolerance of 1 or more would pass any colour, so it is on the scale of the colours beside
    // it.
    for (Tolerance& tolerance : probe.tolerances) {
      if (!tolerance.percent && tolerance.amount >= 1) tolerance.amount /= scale;
    }
    builder_.Add(words, probe);
  }

  void ReadValueProbe(Words& words, const TypedBuffer& buffer, uint32_t offset) {
    if (offset % buffer.layout.stride != 0) {
      words.Fail(fmt::format("the offset {} is not a multiple of the {} bytes of an element",
                             offset, buffer.layout.stride));
    }
    ProbeValues probe{.buffer = buffer.id, .offset = offset, .expected = {.layout = buffer.layout}};
    if (words.Accept("TOLERANCE")) {
      ReadTolerances(words, probe.tolerances);
      words.Expect("EQ");
    } else {
      probe.op = static_cast<raster::CompareOp>(
          1 + words.Choice("a comparison", {"LT", "EQ", "LE", "GT", "NE", "GE"}));
    }
    do {
      probe.expected.codes.push_back(
          words.Number(probe.expected.field(probe.expected.codes.size()).type));
    } while (!words.empty());
    builder_.Add(words, std::move(probe));
  }

  LineReader lines_;
  Objects objects_;
  ScriptBuilder& builder_ = objects_.builder;
};

}  // namespace
}  // namespace amber

Script ParseAmber(std::string_view bytes) {
  const std::string text = base::CleanText(bytes);
  if (!base::Trim(text).starts_with("#!amber")) {
    throw base::BadInput(1, "an AmberScript begins with '#!amber'");
  }
  return amber::AmberParser(base::SplitLines(text)).Parse();
}

}  // namespace wavediff::conform
