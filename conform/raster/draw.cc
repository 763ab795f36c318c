#include "conform/raster/draw.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "conform/raster/assembly.h"

namespace wavediff::conform::raster {
namespace {

std::vector<uint32_t> DistinctIds(std::vector<uint32_t> indices) {
  std::erase(indices, kRestart);
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

std::vector<uint32_t> PlacesIn(std::span<const uint32_t> ids, std::vector<uint32_t> indices) {
  for (uint32_t& index : indices) {
    if (index != kRestart) index = std::ranges::lower_bound(ids, index) - ids.begin();
  }
  return indices;
}

// Equal values give 0 even if they are infinite.
uint32_t Difference(uint32_t to, uint32_t from) {
  if (to == from) return 0;
  return std::bit_cast<uint32_t>(std::bit_cast<float>(to) - std::bit_cast<float>(from));
}

void SetPlanes(const AssembledPrimitive& assembled, const ShadedVertices& vertices,
               std::span<const Link> links, shader::Primitive& primitive) {
  for (size_t i = 0; i < links.size(); ++i) {
    const auto word = [&](uint32_t vertex) { return vertices.words[vertex * links.size() + i]; };
    const Link& link = links[i];
    shader::AttributePlane& plane = primitive.attributes[link.location];
    const uint32_t first = word(link.flat ? assembled.provoking : assembled.vertices[0]);
    plane.p0[link.component] = first;
    if (link.flat) continue;
    plane.p10[link.component] = Difference(word(assembled.vertices[1]), first);
    plane.p20[link.component] = Difference(word(assembled.vertices[2]), first);
  }
}

double DepthUnit(const Framebuffer& framebuffer) {
  if (!framebuffer.depth_stencil) return 0;
  return std::ldexp(1, -std::min<int>(framebuffer.depth_stencil->format.channels()[0].bits, 24));
}

void Rasterize(const DrawCall& call, std::span<const AssembledPrimitive> primitives,
               const ShadedVertices& vertices, double depth_unit, FragmentPipe& pipe) {
  shader::Primitive primitive;
  primitive.attributes.resize(call.input_locations);
  std::vector<Shape> shapes;
  for (const AssembledPrimitive& assembled : primitives) {
    std::array<ClipVertex, 3> clip;
    for (int i = 0; i < 3; ++i) clip[i] = vertices.clip[assembled.vertices[i]];
    shapes.clear();
    SetUp(std::span(clip.data(), assembled.count), call.state.raster, depth_unit, shapes);
    SetPlanes(assembled, vertices, call.links, primitive);
    for (const Shape& shape : shapes) pipe.Draw(shape, primitive);
  }
}

}  // namespace

void Draw(const DrawCall& call, ShaderStage& vertex, ShaderStage* fragment,
          const Framebuffer& framebuffer) {
  const std::vector<uint32_t> ids = DistinctIds(call.indices);
  const std::vector<AssembledPrimitive> primitives =
      Assemble(call.topology, PlacesIn(ids, call.indices), call.state.raster.provoking_vertex_last);
  vertex.inputs().base_vertex = call.base_vertex;
  vertex.inputs().base_instance = call.base_instance;
  std::optional<FragmentPipe> pipe;
  if (fragment != nullptr && !call.state.raster.discard) {
    pipe.emplace(call.state, call.modes, *fragment, framebuffer);
  }
  for (uint32_t instance = 0; instance < call.instances; ++instance) {
    const ShadedVertices vertices = ShadeVertices(vertex, call.streams, call.links, ids, instance);
    if (pipe) Rasterize(call, primitives, vertices, DepthUnit(framebuffer), *pipe);
  }
  if (pipe) pipe->Flush();
}

}  // namespace wavediff::conform::raster
