// VkRunner's format, which Amber calls VkScript.
#include <algorithm>

#include "base/text.h"
#include "conform/script/limits.h"
#include "conform/script/names.h"
#include "conform/script/parse.h"
#include "conform/script/sections.h"

namespace wavediff::conform {
namespace {

using shader::Stage;

constexpr Syntax kSyntax = {.separators = "(),;|", .hex_floats_are_bits = true};

bool ReadStencilProperty(Words& words, raster::DepthStencilState& state) {
  const std::string_view word = words.Peek();
  if (!word.starts_with("front.") && !word.starts_with("back.")) return false;
  const std::string side(word.substr(0, word.find('.') + 1));
  raster::StencilState& face = side == "front." ? state.front : state.back;
  return ReadIf(words, side + "failOp", face.fail) || ReadIf(words, side + "passOp", face.pass) ||
         ReadIf(words, side + "depthFailOp", face.depth_fail) ||
         ReadIf(words, side + "compareOp", face.compare) ||
         ReadIf(words, side + "compareMask", face.compare_mask) ||
         ReadIf(words, side + "writeMask", face.write_mask) ||
         ReadIf(words, side + "reference", face.reference);
}

bool ReadProperty(Words& words, raster::State& state) {
  auto& [restart, raster, depth, blend] = state;
  if (words.Accept("colorWriteMask")) {
    blend.write_mask = ReadColorMask(words);
    return true;
  }
  return ReadIf(words, "primitiveRestartEnable", restart) ||
         ReadIf(words, "depthClampEnable", raster.depth_clamp) ||
         ReadIf(words, "rasterizerDiscardEnable", raster.discard) ||
         ReadIf(words, "polygonMode", raster.polygon_mode) ||
         ReadIf(words, "cullMode", raster.cull) || ReadIf(words, "frontFace", raster.front_face) ||
         ReadIf(words, "depthBiasEnable", raster.depth_bias) ||
         ReadIf(words, "depthBiasConstantFactor", raster.depth_bias_constant) ||
         ReadIf(words, "depthBiasClamp", raster.depth_bias_clamp) ||
         ReadIf(words, "depthBiasSlopeFactor", raster.depth_bias_slope) ||
         ReadIf(words, "lineWidth", raster.line_width) ||
         ReadIf(words, "logicOpEnable", blend.logic_op_enable) ||
         ReadIf(words, "logicOp", blend.logic_op) || ReadIf(words, "blendEnable", blend.enable) ||
         ReadIf(words, "srcColorBlendFactor", blend.color.source) ||
         ReadIf(words, "dstColorBlendFactor", blend.color.destination) ||
         ReadIf(words, "colorBlendOp", blend.color.op) ||
         ReadIf(words, "srcAlphaBlendFactor", blend.alpha.source) ||
         ReadIf(words, "dstAlphaBlendFactor", blend.alpha.destination) ||
         ReadIf(words, "alphaBlendOp", blend.alpha.op) ||
         ReadIf(words, "depthTestEnable", depth.depth_test) ||
         ReadIf(words, "depthWriteEnable", depth.depth_write) ||
         ReadIf(words, "depthCompareOp", depth.depth_compare) ||
         ReadIf(words, "depthBoundsTestEnable", depth.bounds_test) ||
         ReadIf(words, "minDepthBounds", depth.min_bound) ||
         ReadIf(words, "maxDepthBounds", depth.max_bound) ||
         ReadIf(words, "stencilTestEnable", depth.stencil_test) ||
         ReadStencilProperty(words, depth);
}

void ReadLayoutRules(Words& words, LayoutRules& rules) {
  rules.row_major = false;
  while (!words.empty()) {
    const size_t rule = words.Choice("a layout", {"std430", "std140", "column_major", "row_major"});
    (rule < 2 ? rules.std140 : rules.row_major) = rule % 2 != 0;
  }
}

class VkRunnerParser {
 public:
  explicit VkRunnerParser(VkDefaults defaults) : amber_(defaults == VkDefaults::kAmber) {
    // Amber does not space the scalars and vectors of a uniform buffer as an array's would be.
    uniform_rules_.is_array = !amber_;
    pixel_tolerances_.fill({amber_ ? 0.002 : 0.01});
    value_tolerances_.fill(amber_ ? Tolerance{1e-6, true} : Tolerance{0.01});
  }

  Script Parse(std::span<const std::string_view> lines) {
    std::vector<Section> sections = SplitSections(lines);
    const std::vector<Section> tests = TakeTests(sections);
    for (Section& section : sections) ReadSection(section);
    const Words start({}, 1, kSyntax);
    if (tests.empty() && builder_.script().shaders.empty())
      start.Fail("there is no [test] section");
    AddAttachments(start);
    for (const Section& test : tests) {
      LineReader reader = test.Statements(kSyntax);
      while (std::optional<Words> words = reader.Next()) {
        ReadCommand(*words);
        words->ExpectEnd();
      }
    }
    // Every buffer is bound from the start, even if a later command is the first to name it.
    for (Pipeline& pipeline : builder_.script().pipelines) {
      builder_.Charge(start, descriptors_.size() * sizeof(Descriptor));
      pipeline.descriptors = descriptors_;
    }
    return std::move(builder_.script());
  }

 private:
  void ReadSection(Section& section) {
    Words& header = section.header;
    LineReader reader = section.Statements(kSyntax);
    if (const std::optional<Stage> stage = AcceptShaderHeader(header)) {
      if (header.Accept("spirv") || header.Accept("binary")) header.Lack("shaders given as SPIR-V");
      section.AddShader(*stage, kPassthroughShader, pipeline_, builder_);
    } else if (header.Accept("require")) {
      while (std::optional<Words> words = reader.Next()) ReadRequirement(*words);
    } else if (header.Accept("vertex data")) {
      vertices_ = ReadVertexTable(reader, false, builder_);
    } else if (header.Accept("indices")) {
      ReadIndices(header, reader);
    } else if (!header.Accept("comment")) {
      header.FailExpected("the name of a section");
    }
    header.ExpectEnd();
  }

  void ReadRequirement(Words& words) {
    if (words.Accept("framebuffer")) {
      color_format_ = ReadFormat(words);
      if (color_format_.has_depth || color_format_.has_stencil)
        words.Fail("this is no colour format");
    } else if (words.Accept("depthstencil")) {
      depth_format_ = ReadFormat(words);
    } else if (words.Accept("fbsize")) {
      pipeline_.width = words.Uint("a width", 1, kMaxImageSide);
      pipeline_.height = words.Uint("a height", 1, kMaxImageSide);
    } else if (words.Accept("fence_timeout") || words.Accept("vulkan")) {
      words.Take("a number");
    } else if (words.Accept("subgroup_size")) {
      pipeline_.wave_sizes.fill(ReadWaveSize(words));
    } else {
      RequireVulkanFeature(words);
    }
    words.ExpectEnd();
  }

  void ReadIndices(const Words& header, LineReader reader) {
    Values values{.layout = LayoutOf(DataType{{NumberKind::kUint, kIndexBytes}})};
    while (std::optional<Words> words = reader.Next()) {
      while (!words->empty()) values.codes.push_back(words->Uint("an index", 0, 0xffff));
    }
    indices_ = builder_.AddBuffer(header, "indices", values.Extent());
    Store(values, builder_.buffer(*indices_).bytes);
  }

  void AddAttachments(const Words& at) {
    const auto add = [&](const char* name, const raster::Format& format) {
      return Attachment{builder_.AddImage(at, name, {format, pipeline_.width, pipeline_.height})};
    };
    pipeline_.colors = {add("framebuffer", color_format_)};
    if (depth_format_) pipeline_.depth_stencil = add("depth buffer", *depth_format_);
    pipeline_.push_constants = builder_.AddBuffer(at, "push constants");
  }

  void ReadCommand(Words& words) {
    if (words.Accept("draw rect")) {
      ReadDrawRect(words);
    } else if (words.Accept("draw arrays")) {
      ReadDrawArrays(words);
    } else if (words.Accept("vertex entrypoint") || words.Accept("fragment entrypoint") ||
               words.Accept("compute entrypoint")) {
      if (words.Take("a name") != "main") words.Lack("entry points other than main");
    } else if (words.Accept("compute")) {
      builder_.Add(words, Dispatch{PipelineFor(words, Stage::kCompute), ReadWorkgroups(words)});
    } else if (words.Accept("probe ssbo")) {
      ReadBufferProbe(words);
    } else if (const bool relative = words.Accept("relative probe");
               relative || words.Accept("probe")) {
      const Attachment& target = pipeline_.colors[0];
      builder_.Add(words, ReadColorProbe(words, relative, target,
                                         *builder_.buffer(target.buffer).image, pixel_tolerances_));
    } else if (words.Accept("tolerance")) {
      ReadTolerances(words);
    } else if (words.Accept("clear")) {
      ReadClear(words);
    } else if (words.Accept("topology")) {
      ReadTopology(words);  // Every draw gives its own.
    } else if (words.Accept("patch parameter vertices") || words.Accept("patchControlPoints")) {
      words.Uint("a count");
    } else if (!ReadBufferCommand(words) && !ReadProperty(words, pipeline_.state)) {
      words.FailExpected("a command");
    }
  }

  bool ReadBufferCommand(Words& words) {
    if (words.Accept("push layout")) {
      ReadLayoutRules(words, push_rules_);
    } else if (words.Accept("ubo layout")) {
      ReadLayoutRules(words, uniform_rules_);
    } else if (words.Accept("ssbo layout")) {
      ReadLayoutRules(words, storage_rules_);
    } else if (words.Accept("uniform ubo")) {
      ReadSubdata(words, ReadBinding(words), uniform_rules_);
    } else if (words.Accept("push") || words.Accept("uniform")) {
      ReadSubdata(words, *pipeline_.push_constants, push_rules_);
    } else if (const bool uniform = words.Accept("ubo"); uniform || words.Accept("ssbo")) {
      const BufferId buffer = ReadBinding(words);
      if (words.Accept("subdata")) {
        ReadSubdata(words, buffer, uniform ? uniform_rules_ : storage_rules_);
      } else {
        builder_.Grow(words, buffer, words.Uint("a size or 'subdata'"));
      }
    } else {
      return false;
    }
    return true;
  }

  // [set:]binding[.element]
  BufferId ReadBinding(Words& words) {
    const std::string_view text = words.Peek();
    Words parts = words.Split("a binding", ":.");
    shader::Binding binding;
    if (text.find(':') != std::string_view::npos) binding.set = parts.Uint("a descriptor set");
    binding.binding = parts.Uint("a binding");
    if (!parts.empty()) binding.element = parts.Uint("an element");
    parts.ExpectEnd();
    const auto found = std::ranges::find(descriptors_, binding, &Descriptor::binding);
    if (found != descriptors_.end()) return *found->buffer;
    const BufferId buffer = builder_.AddBuffer(words, "buffer " + std::string(text));
    Bind(words, descriptors_, {.binding = binding, .buffer = buffer});
    return buffer;
  }

  void ReadSubdata(Words& words, BufferId buffer, const LayoutRules& rules) {
    const Layout layout = LayoutOf(ReadGlslType(words), rules);
    Write write = {buffer, words.Uint("an offset"), words.TakeValues(layout)};
    builder_.Grow(words, buffer, write.offset + write.values.Extent());
    builder_.Add(words, std::move(write));
  }

  void ReadBufferProbe(Words& words) {
    const Layout layout = LayoutOf(ReadGlslType(words), storage_rules_);
    ProbeValues probe{.buffer = ReadBinding(words), .offset = words.Uint("an offset")};
    if (!words.Accept("~=")) {
      probe.op = ReadOperator(words);
    } else if (amber_ || layout.fields[0].type.kind == NumberKind::kFloat) {
      probe.tolerances = value_tolerances_;
    }
    probe.expected = words.TakeValues(layout);
    builder_.Add(words, std::move(probe));
  }

  void ReadTolerances(Words& words) {
    value_tolerances_.fill(words.TakeTolerance());
    if (!words.empty()) {
      for (int i = 1; i < 4; ++i) value_tolerances_[i] = words.TakeTolerance();
    }
    pixel_tolerances_ = value_tolerances_;
  }

  void ReadClear(Words& words) {
    if (words.Accept("color")) {
      clear_color_ = ReadColor(words);
    } else if (!ReadIf(words, "depth", clear_depth_) && !ReadIf(words, "stencil", clear_stencil_)) {
      builder_.AddClear(words, pipeline_.colors[0], clear_color_);
      if (pipeline_.depth_stencil) {
        builder_.AddDepthStencilClear(words, *pipeline_.depth_stencil, clear_depth_,
                                      clear_stencil_);
      }
    }
  }

  PipelineId PipelineFor(const Words& at, Stage stage) {
    if (!pipeline_.shader(stage)) {
      at.Fail(stage == Stage::kCompute ? "there is no compute shader"
                                       : "there is no vertex shader");
    }
    return builder_.AddPipeline(at, pipeline_);
  }

  void ReadDrawRect(Words& words) {
    const bool in_pixels = words.Accept("ortho");
    if (words.Accept("patch")) words.Lack("patches");
    Rectangle rectangle = Rectangle::Read(words);
    if (in_pixels) rectangle = rectangle.InClipSpace(pipeline_);
    builder_.Add(words, Draw{.pipeline = PipelineFor(words, Stage::kVertex),
                             .topology = raster::Topology::kTriangleStrip,
                             .inputs = {builder_.AddPoints(words, rectangle.Strip())},
                             .count = 4});
  }

  void ReadDrawArrays(Words& words) {
    bool indexed = words.Accept("indexed");
    const bool instanced = words.Accept("instanced");
    indexed = indexed || words.Accept("indexed");
    if (indexed && !indices_) words.Fail("there is no [indices] section");
    Draw draw{.pipeline = PipelineFor(words, Stage::kVertex),
              .topology = ReadTopology(words),
              .inputs = vertices_.columns,
              .indices = indexed ? indices_ : std::nullopt,
              .index_bytes = kIndexBytes,
              .first_vertex = words.Uint("the first vertex"),
              .count = words.Uint("a number of vertices")};
    if (instanced && !words.empty()) draw.instances = words.Uint("a number of instances");
    builder_.Add(words, std::move(draw));
  }

  static constexpr uint8_t kIndexBytes = 2;

  bool amber_;
  ScriptBuilder builder_;
  Pipeline pipeline_;
  std::vector<Descriptor> descriptors_;
  raster::Format color_format_ = *raster::FormatNamed("B8G8R8A8_UNORM");
  std::optional<raster::Format> depth_format_;
  VertexTable vertices_;
  std::optional<BufferId> indices_;
  LayoutRules push_rules_;
  LayoutRules uniform_rules_ = {.std140 = true};
  LayoutRules storage_rules_;
  Tolerances pixel_tolerances_;
  Tolerances value_tolerances_;
  std::array<double, 4> clear_color_ = {};
  float clear_depth_ = 1;
  uint32_t clear_stencil_ = 0;
};

}  // namespace

Script ParseVkRunner(std::string_view bytes, VkDefaults defaults) {
  const std::string text = base::CleanText(bytes);
  return VkRunnerParser(defaults).Parse(base::SplitLines(text));
}

}  // namespace wavediff::conform
