#include "conform/raster/vertices.h"

#include <algorithm>
#include <bit>

namespace wavediff::conform::raster {

Vec4Bits Fetch(const VertexStream& stream, uint32_t element) {
  const uint64_t offset = uint64_t{element} * stream.stride;
  if (offset + stream.format.bytes > stream.bytes.size()) {
    return DefaultTexel(stream.format.scalar());
  }
  return Unpack(stream.format, &stream.bytes[offset]);
}

namespace {

void FetchAttributes(std::span<const VertexStream> streams, std::span<const uint32_t> ids,
                     uint32_t instance, shader::Inputs& inputs) {
  inputs.resources.attributes.resize(streams.size());
  for (size_t i = 0; i < streams.size(); ++i) {
    shader::VertexAttribute& attribute = inputs.resources.attributes[i];
    attribute.location = streams[i].location;
    attribute.values.resize(inputs.base_vertex + ids.back() + 1);
    for (const uint32_t id : ids) {
      const uint32_t index = inputs.base_vertex + id;
      attribute.values[index] =
          Fetch(streams[i], streams[i].per_instance ? inputs.base_instance + instance : index);
    }
  }
}

void PackWaves(std::span<const uint32_t> ids, uint32_t instance, shader::Inputs& inputs) {
  inputs.vertex_waves.clear();
  for (size_t first = 0; first < ids.size(); first += inputs.wave_size) {
    shader::VertexWave& wave = inputs.vertex_waves.emplace_back();
    wave.live = LaneMask::FirstN(std::min<size_t>(ids.size() - first, inputs.wave_size));
    for (const int lane : wave.live) {
      wave.vertex_id[lane] = ids[first + lane];
      wave.instance_id[lane] = instance;
    }
  }
}

uint32_t Saturated(uint32_t word) {
  const auto value = std::bit_cast<float>(word);
  return std::bit_cast<uint32_t>(value > 0 ? std::min(value, 1.0F) : 0.0F);
}

void Collect(const ShadedOutput& output, LaneMask live, size_t first_vertex,
             std::span<const Link> links, ShadedVertices& vertices) {
  const LaneMask lanes = output.written & live;
  for (const int lane : lanes) {
    ClipVertex& clip = vertices.clip[first_vertex + lane];
    const auto value = std::bit_cast<float>(output.values[lane]);
    if (output.id.kind == oracle::OutputKind::kPosition) clip.position[output.id.component] = value;
    if (output.id.kind == oracle::OutputKind::kPointSize) clip.point_size = value;
  }
  for (size_t i = 0; i < links.size(); ++i) {
    if (links[i].output != output.id) continue;
    for (const int lane : lanes) {
      vertices.words[(first_vertex + lane) * links.size() + i] =
          links[i].saturate ? Saturated(output.values[lane]) : output.values[lane];
    }
  }
}

}  // namespace

ShadedVertices ShadeVertices(ShaderStage& stage, std::span<const VertexStream> streams,
                             std::span<const Link> links, std::span<const uint32_t> ids,
                             uint32_t instance) {
  ShadedVertices vertices = {std::vector<ClipVertex>(ids.size()),
                             std::vector<uint32_t>(ids.size() * links.size())};
  shader::Inputs& inputs = stage.inputs();
  const size_t most = kBatchWaves * inputs.wave_size;
  for (size_t first = 0; first < ids.size(); first += most) {
    const auto batch = ids.subspan(first, std::min(most, ids.size() - first));
    FetchAttributes(streams, batch, instance, inputs);
    PackWaves(batch, instance, inputs);
    const std::vector<ShadedWave> waves = stage.Run();
    for (size_t i = 0; i < waves.size(); ++i) {
      for (const ShadedOutput& output : waves[i].outputs) {
        Collect(output, inputs.vertex_waves[i].live, first + i * inputs.wave_size, links, vertices);
      }
    }
  }
  return vertices;
}

}  // namespace wavediff::conform::raster
