// What makes Amber run a case's shader on the case's lanes: a triangle for each quad of a fragment
// shader, a point for each vertex of a vertex shader, or a dispatch.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/errors.h"
#include "conform/export/draft.h"
#include "conform/script/limits.h"
#include "shader/limits.h"

namespace wavediff::conform {
namespace {

using oracle::OutputKind;
using shader::Scalar;
using shader::Varying;

// The words of one location of one variable.
struct Vector {
  Varying first;
  uint32_t components = 1;

  std::string Type() const { return GlslType(first.scalar, components); }
  std::string Layout() const {
    return fmt::format(
        "layout(location = {}{})", first.location,
        first.component == 0 ? "" : fmt::format(", component = {}", first.component));
  }
};

std::vector<Vector> VectorsOf(std::span<const Varying> words) {
  std::vector<Vector> vectors;
  for (const Varying& word : words) {
    if (!vectors.empty() && vectors.back().first.variable == word.variable &&
        vectors.back().first.location == word.location) {
      ++vectors.back().components;
    } else {
      vectors.push_back({word});
    }
  }
  return vectors;
}

// False if there is no room for it.
bool AddImage(ExportedImage image, uint32_t attachment, Draft& draft) {
  if (attachment >= kMaxColorAttachments) {
    draft.Note(fmt::format("outputs beyond {} attachments are not checked", kMaxColorAttachments));
    return false;
  }
  draft.declarations += fmt::format("IMAGE {0} FORMAT {1} DIM_2D WIDTH {2} HEIGHT {2} FILL {3}\n\n",
                                    image.name, ImageFormat(image.scalar), kExportSide, kUntouched);
  draft.pipeline += fmt::format("  BIND BUFFER {} AS color LOCATION {}\n", image.name, attachment);
  draft.images.push_back(std::move(image));
  return true;
}

bool HasImageFor(const Draft& draft, uint8_t location) {
  return std::ranges::any_of(draft.images, [&](const ExportedImage& image) {
    return image.kind == OutputKind::kLocation && image.location == location;
  });
}

void AddAttribute(uint32_t location, Scalar scalar, uint32_t components,
                  std::span<const uint32_t> words, Draft& draft) {
  draft.AddBuffer(fmt::format("attribute{}", location), scalar, components, words);
  draft.pipeline += fmt::format("  VERTEX_DATA attribute{0} LOCATION {0}\n", location);
}

struct Corner {
  float x;
  float y;
};

struct QuadShape {
  uint32_t lanes;
  std::array<Corner, 3> corners;  // In pixels from the quad's corner, clockwise.
};

// With their rotations, these cover each set of a quad's pixels and no other pixel. Twice the area
// of each is a power of two, so that barycentrics are exact.
constexpr QuadShape kQuadShapes[] = {
    {0b0001, {{{0, 1}, {0, 0.5}, {2, 0}}}},  {0b0011, {{{0.5, 1}, {-0.5, -1}, {2.5, 1}}}},
    {0b1001, {{{1, -0.5}, {2, 2}, {0, 1}}}}, {0b0111, {{{0, -0.5}, {2.25, 0}, {-0.25, 3}}}},
    {0b1111, {{{0, 0}, {2, 0}, {1, 4}}}},
};

std::array<Corner, 3> TriangleOver(uint32_t lanes, bool front_facing) {
  for (QuadShape shape : kQuadShapes) {
    if (front_facing) std::swap(shape.corners[1], shape.corners[2]);
    for (int turn = 0; turn < 4; ++turn) {
      if (shape.lanes == lanes) return shape.corners;
      for (Corner& corner : shape.corners) corner = {2 - corner.y, corner.x};
      const auto moved = [&](int from, int to) { return (shape.lanes >> from & 1) << to; };
      shape.lanes = moved(0, 1) | moved(1, 3) | moved(3, 2) | moved(2, 0);
    }
  }
  return {};
}

class QuadMesh {
 public:
  QuadMesh(const shader::Inputs& inputs, std::span<const Vector> vectors)
      : wave_(inputs.fragment_waves.front()), vectors_(vectors), values_(vectors.size()) {
    for (int quad = 0; quad < shader::kMaxQuads; ++quad) {
      const int first = quad * shader::kQuadSize;
      const uint32_t lanes = wave_.live.bits() >> first & 15;
      if (lanes == 0) continue;
      const shader::Primitive& primitive = inputs.primitives[wave_.primitive[quad]];
      for (const Corner corner : TriangleOver(lanes, primitive.front_facing))
        AddVertex(first, corner, primitive);
    }
  }

  void Write(Draft& draft) const {
    if (positions_.empty()) throw base::Unsupported("the case has no live lane");
    if (vectors_.size() >= shader::kMaxLocations)
      throw base::Unsupported("the shader has too many inputs");
    std::string text = "#version 450\nlayout(location = 0) in vec4 position;\n";
    std::string body = "  gl_Position = position;\n";
    AddAttribute(0, Scalar::kFloat, 4, positions_, draft);
    for (size_t i = 0; i < vectors_.size(); ++i) {
      const Vector& vector = vectors_[i];
      text += fmt::format("layout(location = {0}) in {1} in{0};\n{2} out {1} out{0};\n", i + 1,
                          vector.Type(), vector.Layout());
      body += fmt::format("  out{0} = in{0};\n", i + 1);
      AddAttribute(i + 1, vector.first.scalar, vector.components, values_[i], draft);
    }
    draft.Attach("vertex", "feeder", fmt::format("{}void main() {{\n{}}}\n", text, body));
    draft.command = fmt::format("RUN main DRAW_ARRAY AS TRIANGLE_LIST START_IDX 0 COUNT {}\n",
                                positions_.size() / 4);
  }

 private:
  // On the plane through the first three lanes of the quad.
  static float Extended(const shader::PerLane<float>& values, int first, Corner at) {
    return values[first] + (at.x - 0.5F) * (values[first + 1] - values[first]) +
           (at.y - 0.5F) * (values[first + 2] - values[first]);
  }

  void AddVertex(int first, Corner corner, const shader::Primitive& primitive) {
    const float w = wave_.position[3][first];
    const auto in_clip_space = [&](int axis) {
      return (Extended(wave_.position[axis], first, corner) * 2 / kExportSide - 1) * w;
    };
    for (const float v : {in_clip_space(0), in_clip_space(1), wave_.position[2][first] * w, w}) {
      positions_.push_back(std::bit_cast<uint32_t>(v));
    }
    for (size_t i = 0; i < vectors_.size(); ++i) {
      const Varying& input = vectors_[i].first;
      const shader::AttributePlane& plane = primitive.attributes[input.location];
      for (uint32_t c = input.component; c < input.component + vectors_[i].components; ++c) {
        if (input.interpolation == shader::Interpolation::kFlat) {
          values_[i].push_back(plane.p0[c]);
          continue;
        }
        const shader::Barycentrics& at = wave_.barycentrics[static_cast<int>(input.interpolation)];
        values_[i].push_back(std::bit_cast<uint32_t>(
            std::bit_cast<float>(plane.p0[c]) +
            Extended(at.i, first, corner) * std::bit_cast<float>(plane.p10[c]) +
            Extended(at.j, first, corner) * std::bit_cast<float>(plane.p20[c])));
      }
    }
  }

  const shader::FragmentWave& wave_;
  std::span<const Vector> vectors_;
  std::vector<uint32_t> positions_;
  std::vector<std::vector<uint32_t>> values_;
};

bool WritesDepth(const shader::Module& module) {
  return std::ranges::any_of(module.globals(), [&](const shader::Instruction* global) {
    return module.decorations(global->result).built_in == spv::BuiltIn::FragDepth;
  });
}

// Where depth is written only for pixels that survive, it shows them whatever the outputs are.
bool DepthShowsKills(const shader::Module& module, std::string_view text) {
  return text.find("early_fragment_tests") == std::string_view::npos &&
         std::ranges::any_of(module.instructions(), [](const shader::Instruction& instruction) {
           return instruction.op == spv::Op::OpKill ||
                  instruction.op == spv::Op::OpTerminateInvocation ||
                  instruction.op == spv::Op::OpDemoteToHelperInvocation;
         });
}

void AddFragmentLaunch(const shader::Module& module, std::string_view text,
                       const shader::Inputs& inputs, Draft& draft) {
  draft.Attach("fragment", "subject", text);
  const std::vector<Vector> vectors = VectorsOf(module.interface().inputs);
  QuadMesh(inputs, vectors).Write(draft);
  for (const Varying& output : module.interface().outputs) {
    if (HasImageFor(draft, output.location)) continue;
    // Amber wants no gap among the locations of attachments.
    for (uint8_t location = 0; location <= output.location; ++location) {
      const auto word = std::ranges::find(module.interface().outputs, location, &Varying::location);
      const Scalar scalar =
          word == module.interface().outputs.end() ? Scalar::kFloat : word->scalar;
      if (HasImageFor(draft, location)) continue;
      AddImage({fmt::format("color{}", location), OutputKind::kLocation, location, scalar},
               location, draft);
    }
  }
  if (WritesDepth(module) || DepthShowsKills(module, text)) {
    draft.declarations += fmt::format(
        "IMAGE depth FORMAT D32_SFLOAT DIM_2D WIDTH {0} HEIGHT {0} FILL 1.0\n\n", kExportSide);
    draft.pipeline +=
        "  BIND BUFFER depth AS depth_stencil\n  DEPTH\n    TEST on\n    WRITE on\n    COMPARE_OP "
        "always\n  END\n";
    draft.images.push_back(
        {.name = "depth", .kind = OutputKind::kDepth, .is_interpolated = !WritesDepth(module)});
  }
  if (inputs.state != shader::PipelineState()) {
    draft.Note("Amber has no polygon stipple, forced per-sample interpolation or centroid flag");
  }
}

// Moves each vertex to the pixel that its index names, and passes its own position on.
constexpr std::string_view kVertexWrapper = R"(
#undef main
layout(location = {0}) out vec4 exported_position;
void main() {{
  gl_Position = vec4(0.0);
  exported_main();
  exported_position = gl_Position;
  vec2 pixel = vec2(gl_VertexIndex % {1}, gl_VertexIndex / {1}) + 0.5;
  gl_Position = vec4(pixel * (2.0 / {1}.0) - 1.0, 0.0, 1.0);
  gl_PointSize = 1.0;
}}
)";

void AddOutputCatcher(std::span<const Varying> outputs, uint32_t position_location, Draft& draft) {
  AddImage({"position", OutputKind::kPosition}, 0, draft);
  std::string text = fmt::format(
      "#version 450\nlayout(location = {}) flat in vec4 position;\n"
      "layout(location = 0) out vec4 out_position;\n",
      position_location);
  std::string body = "  out_position = position;\n";
  for (const Vector& vector : VectorsOf(outputs)) {
    const Varying& first = vector.first;
    if (!HasImageFor(draft, first.location)) {
      const size_t attachment = draft.images.size();
      if (!AddImage({fmt::format("output{}", first.location), OutputKind::kLocation, first.location,
                     first.scalar},
                    attachment, draft)) {
        continue;
      }
      text += fmt::format("layout(location = {}) out {} out{};\n", attachment,
                          GlslType(first.scalar, 4), first.location);
    }
    const std::string name = fmt::format("in{}_{}", first.location, first.component);
    text += fmt::format("{} flat in {} {};\n", vector.Layout(), vector.Type(), name);
    body += fmt::format("  out{}.{} = {};\n", first.location,
                        std::string_view("xyzw").substr(first.component, vector.components), name);
  }
  draft.Attach("fragment", "catcher", fmt::format("{}void main() {{\n{}}}\n", text, body));
}

void AddVertexLaunch(const shader::Module& module, std::string_view text,
                     const shader::Inputs& inputs, Draft& draft) {
  const shader::Interface& interface = module.interface();
  uint32_t free_location = 0;
  while (std::ranges::count(interface.outputs, free_location, &Varying::location) != 0)
    ++free_location;
  if (free_location == shader::kMaxLocations)
    throw base::Unsupported("the shader has too many outputs");
  const size_t after_version = text.find('\n', text.find("#version")) + 1;
  draft.Attach("vertex", "subject",
               fmt::format("{}#define main exported_main\n{}{}", text.substr(0, after_version),
                           text.substr(after_version),
                           fmt::format(kVertexWrapper, free_location, kExportSide)));
  AddOutputCatcher(interface.outputs, free_location, draft);
  draft.Note("a wrapper around main draws each vertex as a point, and all are of one instance");

  const shader::VertexWave& wave = inputs.vertex_waves.front();
  std::vector<uint32_t> indices;
  for (const int lane : wave.live) indices.push_back(inputs.base_vertex + wave.vertex_id[lane]);
  if (indices.empty()) throw base::Unsupported("the case has no live lane");
  for (const shader::VertexAttribute& attribute : inputs.resources.attributes) {
    const Scalar scalar =
        std::ranges::find(interface.inputs, attribute.location, &Varying::location)->scalar;
    AddAttribute(attribute.location, scalar, 4,
                 {attribute.values[0].data(), (std::ranges::max(indices) + size_t{1}) * 4}, draft);
  }
  // Amber draws nothing without vertex data.
  if (inputs.resources.attributes.empty()) {
    AddAttribute(0, Scalar::kUint, 1, std::vector<uint32_t>(std::ranges::max(indices) + 1), draft);
  }
  draft.AddBuffer("indices", Scalar::kUint, 1, indices);
  draft.pipeline += "  INDEX_DATA indices\n";
  draft.command = fmt::format(
      "RUN main DRAW_ARRAY AS POINT_LIST INDEXED START_IDX 0 COUNT {} START_INSTANCE {}\n",
      indices.size(), inputs.base_instance);
}

}  // namespace

void AddLaunch(const shader::Module& module, std::string_view text, const shader::Inputs& inputs,
               Draft& draft) {
  switch (module.stage()) {
    case shader::Stage::kFragment: AddFragmentLaunch(module, text, inputs, draft); break;
    case shader::Stage::kVertex: AddVertexLaunch(module, text, inputs, draft); break;
    case shader::Stage::kCompute: {
      draft.Attach("compute", "subject", text);
      const auto [x, y, z] = inputs.workgroups;
      draft.command = fmt::format("RUN main {} {} {}\n", x, y, z);
      return;
    }
  }
  draft.pipeline += fmt::format("  FRAMEBUFFER_SIZE {0} {0}\n", kExportSide);
}

}  // namespace wavediff::conform
