#include "conform/draw_call.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/errors.h"
#include "conform/raster/assembly.h"
#include "conform/script/limits.h"

namespace wavediff::conform {
namespace {

using shader::Module;
using shader::Varying;

std::string_view NameOf(const Module& module, const Varying& varying) {
  return shader::SourceName(module.name(varying.variable));
}

// Of its block or struct; empty if it has neither.
std::string_view TypeNameOf(const Module& module, const Varying& varying) {
  shader::Id type = module.type_of(varying.variable).element;
  while (module.type(type).kind == shader::TypeKind::kArray) type = module.type(type).element;
  return module.name(type);
}

// The one name for each thing that goes by two.
std::string_view Canonical(std::string_view name) {
  if (name == "piglit_vertex") return "gl_Vertex";
  if (name == "piglit_texcoord") return "gl_MultiTexCoord0";
  if (name == "gl_FrontColor") return "gl_Color";
  return name == "gl_FrontSecondaryColor" ? "gl_SecondaryColor" : name;
}

template <typename Predicate>
const Varying* FindIf(const std::vector<Varying>& varyings, Predicate predicate) {
  const auto found = std::ranges::find_if(varyings, predicate);
  return found == varyings.end() ? nullptr : &*found;
}

std::vector<uint32_t> ReadIndices(const Draw& draw, bool restart, const Memory& memory) {
  std::vector<uint32_t> indices(draw.count);
  std::iota(indices.begin(), indices.end(), 0);
  if (draw.indices) {
    const std::vector<uint8_t>& bytes = memory[*draw.indices].bytes;
    if (bytes.size() / draw.index_bytes < draw.count) {
      throw base::BadInput(
          0, fmt::format("there are only {} indices", bytes.size() / draw.index_bytes));
    }
    for (uint32_t& index : indices) {
      index = LoadNumber(&bytes[size_t{index} * draw.index_bytes],
                         {NumberKind::kUint, draw.index_bytes});
    }
  }
  const uint32_t all_ones = raster::kRestart >> (32 - 8 * draw.index_bytes);
  for (uint32_t& index : indices) {
    if (restart && draw.indices && index == all_ones) {
      index = raster::kRestart;
    } else if (uint64_t{index} + draw.first_vertex >= kMaxVertices) {
      throw base::BadInput(0, fmt::format("a vertex index is past the limit of {}", kMaxVertices));
    }
  }
  return indices;
}

// OpenGL's position is also generic attribute 0, if the shader does not take it by name.
std::optional<uint32_t> LocationFed(const VertexInput& input, const Module& vertex) {
  if (input.name.empty()) return input.location;
  const std::string_view name = Canonical(input.name);
  const Varying* named = FindIf(vertex.interface().inputs, [&](const Varying& v) {
    return Canonical(NameOf(vertex, v)) == name;
  });
  if (named != nullptr) return named->location + input.location;
  return name == "gl_Vertex" ? std::optional(0U) : std::nullopt;
}

std::vector<raster::VertexStream> MakeStreams(const Draw& draw, const Module& vertex,
                                              const Memory& memory) {
  std::vector<raster::VertexStream> streams;
  for (const Varying& word : vertex.interface().inputs) {
    if (std::ranges::count(streams, word.location, &raster::VertexStream::location) != 0) continue;
    const auto input =
        std::ranges::find(draw.inputs, std::optional<uint32_t>(word.location),
                          [&](const VertexInput& i) { return LocationFed(i, vertex); });
    if (input == draw.inputs.end()) {
      const NumberKind kind =
          word.scalar == shader::Scalar::kFloat ? NumberKind::kFloat : NumberKind::kInt;
      streams.push_back({.location = word.location, .format = *FormatOf({{kind}})});
      continue;
    }
    const std::span<const uint8_t> bytes = memory[input->buffer].bytes;
    streams.push_back({word.location, input->format,
                       bytes.subspan(std::min<size_t>(input->offset, bytes.size())), input->stride,
                       input->per_instance});
  }
  return streams;
}

const Varying* OutputAt(const Module& vertex, const Varying& input) {
  return FindIf(vertex.interface().outputs, [&](const Varying& output) {
    return output.location == input.location && output.component == input.component;
  });
}

// Variables match by name, and blocks by the name of the block, unless both give a location.
const Varying* OutputForOpenGl(const Executable& vertex, const Executable& fragment,
                               const Varying& input) {
  const auto is_located = [](const Executable& stage, const Varying& varying) {
    return std::ranges::count(stage.legacy().located, varying.variable) != 0;
  };
  const Module& module = vertex.module();
  if (const Varying* output = OutputAt(module, input);
      output != nullptr && is_located(vertex, *output) && is_located(fragment, input)) {
    return output;
  }
  const std::string_view type_name = TypeNameOf(fragment.module(), input);
  const auto fits = [&](const Varying& output) {
    return output.word == input.word && TypeNameOf(module, output) == type_name;
  };
  const Varying* named = FindIf(module.interface().outputs, [&](const Varying& output) {
    return fits(output) && Canonical(NameOf(module, output)) == NameOf(fragment.module(), input);
  });
  return named != nullptr || type_name.empty() ? named : FindIf(module.interface().outputs, fits);
}

void LinkStages(const Pipeline& pipeline, const Executable& vertex, const Executable& fragment,
                bool opengl, raster::DrawCall& call) {
  for (const Varying& input : fragment.module().interface().inputs) {
    call.input_locations = std::max(call.input_locations, input.location + 1U);
    const Varying* output =
        opengl ? OutputForOpenGl(vertex, fragment, input) : OutputAt(vertex.module(), input);
    if (output == nullptr) continue;
    const bool is_color = opengl && NameOf(vertex.module(), *output).starts_with("gl_Front");
    call.links.push_back({.output = {.location = output->location, .component = output->component},
                          .location = input.location,
                          .component = input.component,
                          .flat = input.interpolation == shader::Interpolation::kFlat ||
                                  (is_color && pipeline.flat_colors),
                          .saturate = is_color});
  }
}

bool AsksForEarlyTests(const Module& module) {
  const auto asks = [](spv::Op op, std::span<const uint32_t> operands) {
    return op == spv::Op::OpExecutionMode &&
           static_cast<spv::ExecutionMode>(operands[1]) == spv::ExecutionMode::EarlyFragmentTests;
  };
  return shader::FindInstruction(module.words(), asks).has_value();
}

}  // namespace

raster::DrawCall MakeDrawCall(const Draw& draw, const Pipeline& pipeline, const Executable& vertex,
                              const Executable* fragment, bool opengl, const Memory& memory) {
  raster::DrawCall call{.state = pipeline.state,
                        .topology = draw.topology,
                        .indices = ReadIndices(draw, pipeline.state.primitive_restart, memory),
                        .base_vertex = draw.first_vertex,
                        .base_instance = draw.first_instance,
                        .instances = draw.instances,
                        .streams = MakeStreams(draw, vertex.module(), memory)};
  if (fragment == nullptr) return call;
  LinkStages(pipeline, vertex, *fragment, opengl, call);
  call.modes = {.early_tests = AsksForEarlyTests(fragment->module()),
                .flip_y = fragment->legacy().origin_upper_left,
                .integer_centers = fragment->legacy().pixel_center_integer};
  return call;
}

raster::Framebuffer MakeFramebuffer(const Pipeline& pipeline, const Executable* fragment,
                                    Memory& memory) {
  raster::Framebuffer framebuffer{.width = pipeline.width, .height = pipeline.height};
  if (fragment == nullptr) return framebuffer;
  // gl_FragColor goes to every attachment.
  const Varying* broadcast = FindIf(
      fragment->module().interface().outputs,
      [&](const Varying& output) { return NameOf(fragment->module(), output) == "gl_FragColor"; });
  framebuffer.colors.reserve(pipeline.colors.size());
  for (const Attachment& color : pipeline.colors) {
    framebuffer.colors.push_back(
        {broadcast != nullptr ? broadcast->location : color.location, SurfaceOf(memory, color)});
  }
  if (pipeline.depth_stencil)
    framebuffer.depth_stencil = SurfaceOf(memory, *pipeline.depth_stencil);
  return framebuffer;
}

}  // namespace wavediff::conform
