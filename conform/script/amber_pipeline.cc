// AmberScript's PIPELINE and DERIVE_PIPELINE blocks.
#include <fmt/format.h>

#include <algorithm>

#include "conform/script/amber_objects.h"
#include "conform/script/limits.h"
#include "conform/script/names.h"
#include "shader/limits.h"

namespace wavediff::conform::amber {
namespace {

using shader::Stage;

bool ReadDepthOption(Words& words, raster::State& state) {
  raster::DepthStencilState& depth = state.depth_stencil;
  raster::RasterState& raster = state.raster;
  if (words.Accept("BOUNDS")) {
    depth.bounds_test = true;
    return ReadIf(words, "min", depth.min_bound) && ReadIf(words, "max", depth.max_bound);
  }
  if (words.Accept("BIAS")) {
    raster.depth_bias = true;
    return ReadIf(words, "constant", raster.depth_bias_constant) &&
           ReadIf(words, "clamp", raster.depth_bias_clamp) &&
           ReadIf(words, "slope", raster.depth_bias_slope);
  }
  return ReadIf(words, "TEST", depth.depth_test) || ReadIf(words, "WRITE", depth.depth_write) ||
         ReadIf(words, "COMPARE_OP", depth.depth_compare) ||
         ReadIf(words, "CLAMP", raster.depth_clamp);
}

bool ReadStencilOption(Words& words, raster::StencilState& face) {
  return ReadIf(words, "FAIL_OP", face.fail) || ReadIf(words, "PASS_OP", face.pass) ||
         ReadIf(words, "DEPTH_FAIL_OP", face.depth_fail) ||
         ReadIf(words, "COMPARE_OP", face.compare) ||
         ReadIf(words, "COMPARE_MASK", face.compare_mask) ||
         ReadIf(words, "WRITE_MASK", face.write_mask) || ReadIf(words, "REFERENCE", face.reference);
}

bool ReadBlendOption(Words& words, raster::BlendState& blend) {
  return ReadIf(words, "SRC_COLOR_FACTOR", blend.color.source) ||
         ReadIf(words, "DST_COLOR_FACTOR", blend.color.destination) ||
         ReadIf(words, "COLOR_OP", blend.color.op) ||
         ReadIf(words, "SRC_ALPHA_FACTOR", blend.alpha.source) ||
         ReadIf(words, "DST_ALPHA_FACTOR", blend.alpha.destination) ||
         ReadIf(words, "ALPHA_OP", blend.alpha.op);
}

// Waves are filled in order, which meets every option but a required size.
bool ReadSubgroupOption(Words& words, const Objects& objects, int& wave_size) {
  const std::string_view feature = words.Peek() == "FULLY_POPULATED"
                                       ? "SubgroupSizeControl.computeFullSubgroups"
                                       : "SubgroupSizeControl.subgroupSizeControl";
  if (!objects.features.contains(feature))
    words.Fail(fmt::format("{} needs DEVICE_FEATURE {}", Quoted(words.Peek()), feature));
  if (bool on = false; ReadIf(words, "FULLY_POPULATED", on) || ReadIf(words, "VARYING_SIZE", on)) {
    return true;
  }
  if (!words.Accept("REQUIRED_SIZE")) return false;
  if (!words.Accept("MIN") && !words.Accept("MAX")) wave_size = ReadWaveSize(words);
  return true;
}

shader::Binding ReadBindingPoint(Words& words) {
  shader::Binding binding;
  if (words.Accept("KERNEL")) words.Lack("OpenCL kernels");
  words.Expect("DESCRIPTOR_SET");
  binding.set = words.Uint("a descriptor set");
  words.Expect("BINDING");
  binding.binding = words.Uint("a binding");
  return binding;
}

class PipelineReader {
 public:
  PipelineReader(NamedPipeline& named, LineReader& lines, Objects& objects)
      : named_(named), pipeline_(named.pipeline), lines_(lines), objects_(objects) {}

  void ReadBody(const Words& opening) {
    while (std::optional<Words> words = lines_.NextInBlock(opening)) {
      ReadStatement(*words);
      words->ExpectEnd();
    }
    if (!pipeline_.shader(named_.is_compute ? Stage::kCompute : Stage::kVertex)) {
      opening.Fail(
          fmt::format("the pipeline has no {} shader", named_.is_compute ? "compute" : "vertex"));
    }
    if (!named_.is_compute) SizeAttachments(opening);
    named_.id = objects_.builder.AddPipeline(opening, pipeline_);
  }

 private:
  template <typename ReadOption>
  void ReadOptions(const Words& opening, ReadOption read) {
    opening.ExpectEnd();
    while (std::optional<Words> words = lines_.NextInBlock(opening)) {
      while (!words->empty()) {
        if (!read(*words)) words->FailExpected("an option of this block");
      }
    }
  }

  void ReadStatement(Words& words) {
    if (words.Accept("ATTACH")) {
      ReadAttach(words);
    } else if (words.Accept("BIND")) {
      ReadBind(words);
    } else if (words.Accept("VERTEX_DATA")) {
      ReadVertexData(words);
    } else if (words.Accept("INDEX_DATA")) {
      named_.index_data = &objects_.buffers.Read(words);
    } else if (words.Accept("FRAMEBUFFER_SIZE")) {
      pipeline_.width = words.Uint("a width", 1, kMaxImageSide);
      pipeline_.height = words.Uint("a height", 1, kMaxImageSide);
    } else if (words.Accept("SHADER_OPTIMIZATION") || words.Accept("COMPILE_OPTIONS")) {
      objects_.shaders.Read(words);  // No optimisation may change what a shader computes.
      lines_.TakeRawBlock(words);
    } else if (words.Accept("SUBGROUP")) {
      int& size = pipeline_.wave_sizes[static_cast<int>(objects_.shaders.Read(words).stage)];
      ReadOptions(words, [&](Words& option) { return ReadSubgroupOption(option, objects_, size); });
    } else if (words.Accept("PATCH_CONTROL_POINTS")) {
      words.Uint("a count");
    } else if (words.Accept("SET KERNEL")) {
      words.Lack("OpenCL kernels");
    } else if (!ReadState(words)) {
      words.FailExpected("a statement of a pipeline");
    }
  }

  bool ReadState(Words& words) {
    raster::State& state = pipeline_.state;
    if (words.Accept("VIEWPORT")) {
      ReadViewport(words, state.raster.viewport);
    } else if (words.Accept("DEPTH")) {
      ReadOptions(words, [&](Words& option) { return ReadDepthOption(option, state); });
    } else if (words.Accept("BLEND")) {
      state.blend.enable = true;
      ReadOptions(words, [&](Words& option) { return ReadBlendOption(option, state.blend); });
    } else if (words.Accept("STENCIL")) {
      ReadStencil(words, state.depth_stencil);
    } else {
      return ReadIf(words, "POLYGON_MODE", state.raster.polygon_mode);
    }
    return true;
  }

  static void ReadViewport(Words& words, raster::Viewport& viewport) {
    Read(words, viewport.x);
    Read(words, viewport.y);
    words.Expect("SIZE");
    Read(words, viewport.width);
    Read(words, viewport.height);
    while (ReadIf(words, "MIN_DEPTH", viewport.min_depth) ||
           ReadIf(words, "MAX_DEPTH", viewport.max_depth)) {
    }
  }

  void ReadStencil(Words& words, raster::DepthStencilState& state) {
    const size_t faces = words.Choice("the faces", {"front", "back", "front_and_back"});
    raster::StencilState& face = faces == 1 ? state.back : state.front;
    ReadOptions(words, [&](Words& option) {
      return ReadIf(option, "TEST", state.stencil_test) || ReadStencilOption(option, face);
    });
    if (faces == 2) state.back = state.front;
  }

  void ReadAttach(Words& words) {
    ShaderSource source = objects_.shaders.Read(words);
    if ((source.stage == Stage::kCompute) != named_.is_compute) {
      words.Fail("this kind of pipeline cannot have this kind of shader");
    }
    if (words.Accept("TYPE")) words.Take("a kind of shader");
    if (words.Accept("ENTRY_POINT") && words.Take("a name") != "main") {
      words.Lack("entry points other than main");
    }
    while (words.Accept("SPECIALIZE")) {
      const uint32_t id = words.Uint("a constant's id");
      words.Expect("AS");
      const NumberType type = ReadNumberType(words);
      if (type.bytes != 4) words.Fail("only 32-bit values can specialise a shader");
      source.specializations.push_back({id, static_cast<uint32_t>(words.Number(type))});
    }
    const Stage stage = source.stage;
    pipeline_.shader(stage) = objects_.builder.AddShader(words, std::move(source));
  }

  void ReadVertexData(Words& words) {
    const TypedBuffer& buffer = objects_.buffers.Read(words);
    words.Expect("LOCATION");
    VertexInput input{.location = words.Uint("a location", 0, shader::kMaxLocations - 1),
                      .buffer = buffer.id};
    std::optional<raster::Format> format;
    while (!words.empty()) {
      switch (words.Choice("an option", {"RATE", "FORMAT", "OFFSET", "STRIDE"})) {
        case 0: input.per_instance = words.Choice("a rate", {"vertex", "instance"}) != 0; break;
        case 1: format = ReadFormat(words); break;
        case 2: input.offset = words.Uint("an offset"); break;
        default: input.stride = words.Uint("a stride", 1); break;
      }
    }
    if (!format && !buffer.format) words.Fail("this buffer's type is no vertex format");
    input.format = format ? *format : *buffer.format;
    if (input.stride == 0) input.stride = format ? format->bytes : buffer.layout.stride;
    std::erase_if(named_.vertex_data,
                  [&](const VertexInput& old) { return old.location == input.location; });
    named_.vertex_data.push_back(input);
  }

  void ReadBind(Words& words) {
    const size_t kind =
        words.Choice("what to bind", {"BUFFER", "BUFFER_ARRAY", "SAMPLER", "SAMPLER_ARRAY"});
    std::vector<Descriptor> elements;
    const TypedBuffer* buffer = nullptr;
    do {
      if (kind < 2) {
        buffer = &objects_.buffers.Read(words);
        elements.push_back({.buffer = buffer->id});
      } else {
        elements.push_back({.sampler = objects_.samplers.Read(words)});
      }
    } while (kind % 2 != 0 && words.Peek() != "AS" && words.Peek() != "DESCRIPTOR_SET");

    if (buffer == nullptr) {
      BindAll(words, ReadBindingPoint(words), elements);
    } else if (words.Accept("AS color")) {
      ReadColorAttachment(words, *buffer);
    } else if (words.Accept("AS depth_stencil")) {
      pipeline_.depth_stencil = {buffer->id};
    } else if (words.Accept("AS push_constant")) {
      pipeline_.push_constants = buffer->id;
    } else {
      ReadDescriptors(words, elements);
    }
  }

  void ReadColorAttachment(Words& words, const TypedBuffer& buffer) {
    words.Expect("LOCATION");
    Attachment color{.buffer = buffer.id,
                     .location = words.Uint("a location", 0, kMaxColorAttachments - 1)};
    if (words.Accept("BASE_MIP_LEVEL")) color.level = words.Uint("a level", 0, buffer.levels - 1);
    std::erase_if(pipeline_.colors,
                  [&](const Attachment& old) { return old.location == color.location; });
    pipeline_.colors.push_back(color);
  }

  void ReadDescriptors(Words& words, std::vector<Descriptor>& elements) {
    if (words.Peek() == "KERNEL") words.Lack("OpenCL kernels");
    words.Expect("AS");
    for (const std::string_view lacking :
         {"storage_image", "uniform_texel_buffer", "storage_texel_buffer", "resolve"}) {
      if (words.Accept(lacking)) words.Lack("binding a buffer as " + Quoted(lacking));
    }
    const bool combined = words.Accept("combined_image_sampler");
    const bool is_image = combined || words.Accept("sampled_image");
    if (combined) {
      words.Expect("SAMPLER");
      const shader::Sampler& sampler = objects_.samplers.Read(words);
      for (Descriptor& element : elements) element.sampler = sampler;
    } else if (!is_image) {
      words.Choice("a use", {"uniform", "storage", "uniform_dynamic", "storage_dynamic"});
    }
    const shader::Binding binding = ReadBindingPoint(words);
    if (is_image && words.Accept("BASE_MIP_LEVEL")) {
      const uint32_t level = words.Uint("a level");
      for (Descriptor& element : elements) element.first = level;
    }
    while (!is_image && !words.empty()) ReadRanges(words, elements);
    BindAll(words, binding, elements);
  }

  static void ReadRanges(Words& words, std::vector<Descriptor>& elements) {
    const bool is_range =
        words.Choice("an option", {"DESCRIPTOR_RANGE", "DESCRIPTOR_OFFSET", "OFFSET"}) == 0;
    for (Descriptor& element : elements) {
      if (is_range) {
        element.count = words.Accept("-1") ? kAllThatRemain : words.Uint("a range");
      } else {
        element.first =
            std::min(element.first + uint64_t{words.Uint("an offset")}, kMaxBufferBytes + 1);
      }
    }
  }

  void BindAll(const Words& at, shader::Binding binding, std::vector<Descriptor>& elements) {
    std::erase_if(pipeline_.descriptors, [&](const Descriptor& old) {
      return old.binding.set == binding.set && old.binding.binding == binding.binding;
    });
    for (Descriptor& element : elements) {
      element.binding = binding;
      Bind(at, pipeline_.descriptors, element);
      ++binding.element;
    }
  }

  // Pipelines that bind no attachment share one with this name, which expectations may use.
  Attachment DefaultAttachment(const Words& at, std::string_view name,
                               std::string_view format_name) {
    if (const TypedBuffer* existing = objects_.buffers.Find(name)) return {existing->id};
    const raster::Format format = *raster::FormatNamed(format_name);
    const BufferId id = objects_.builder.AddBuffer(at, std::string(name));
    objects_.buffers.Add(at, name, {id, LayoutOf(format), format});
    return {id};
  }

  void SizeAttachments(const Words& at) {
    if (pipeline_.colors.empty())
      pipeline_.colors = {DefaultAttachment(at, "framebuffer", "B8G8R8A8_UNORM")};
    const raster::DepthStencilState& tests = pipeline_.state.depth_stencil;
    if (!pipeline_.depth_stencil && (tests.depth_test || tests.stencil_test || tests.bounds_test)) {
      pipeline_.depth_stencil = DefaultAttachment(at, "depth_buffer", "D32_SFLOAT_S8_UINT");
    }
    for (const Attachment& color : pipeline_.colors) Size(at, color, false);
    if (pipeline_.depth_stencil) Size(at, *pipeline_.depth_stencil, true);
  }

  void Size(const Words& at, const Attachment& attachment, bool for_depth) {
    const Buffer& buffer = objects_.builder.buffer(attachment.buffer);
    const TypedBuffer& typed = *objects_.buffers.Find(buffer.name);
    if (!typed.format || (typed.format->has_depth || typed.format->has_stencil) != for_depth) {
      at.Fail(
          fmt::format("{} has no {} format", Quoted(buffer.name), for_depth ? "depth" : "colour"));
    }
    if (!buffer.image) {
      objects_.builder.SetImage(at, typed.id,
                                {*typed.format, pipeline_.width << attachment.level,
                                 pipeline_.height << attachment.level, typed.levels});
    }
    if (attachment.level >= buffer.image->levels)
      at.Fail(Quoted(buffer.name) + " has no such level");
    const uint32_t width = buffer.image->LevelWidth(attachment.level);
    const uint32_t height = buffer.image->LevelHeight(attachment.level);
    if (width < pipeline_.width || height < pipeline_.height) {
      at.Fail(fmt::format("{} is {}x{}, but the framebuffer is {}x{}", Quoted(buffer.name), width,
                          height, pipeline_.width, pipeline_.height));
    }
  }

  NamedPipeline& named_;
  Pipeline& pipeline_;
  LineReader& lines_;
  Objects& objects_;
};

}  // namespace

void ReadPipeline(Words& words, bool derived, LineReader& lines, Objects& objects) {
  NamedPipeline pipeline;
  if (!derived) {
    if (words.Accept("raytracing")) words.Lack("ray tracing");
    pipeline.is_compute = words.Choice("a kind of pipeline", {"graphics", "compute"}) != 0;
  }
  const std::string_view name = words.Take("a name");
  if (derived) {
    words.Expect("FROM");
    pipeline = objects.pipelines.Read(words);
  }
  words.ExpectEnd();
  PipelineReader(objects.pipelines.Add(words, name, std::move(pipeline)), lines, objects)
      .ReadBody(words);
}

}  // namespace wavediff::conform::amber
