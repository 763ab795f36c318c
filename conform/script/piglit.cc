// piglit's shader_runner format. As there, words after a command's last argument are ignored.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "conform/script/limits.h"
#include "conform/script/names.h"
#include "conform/script/parse.h"
#include "conform/script/piglit_textures.h"
#include "conform/script/sections.h"

namespace wavediff::conform {
namespace {

using shader::Stage;

constexpr Syntax kSyntax = {
    .separators = "(),;", .hex_floats_are_bits = true, .number_suffixes = true};
constexpr uint32_t kBindingPoints = 32;

// Commands of shader_runner that need more than wavediff has.
constexpr std::string_view kLackingCommands[] = {
    "active uniform",
    "blend",
    "blit",
    "block",
    "clip plane",
    "compute group size",
    "draw arrays indirect",
    "draw elements",
    "draw mesh",
    "fbfetch",
    "image texture",
    "light",
    "link error",
    "newlist",
    "calllist",
    "endlist",
    "deletelist",
    "parameter",
    "patch parameter",
    "probe xfb",
    "program binary",
    "resident",
    "subuniform",
    "uniform handle",
    "verify",
    "vertex attrib",
    "viewport swizzle",
    "xfb",
};
// Commands that cannot change what wavediff computes.
constexpr std::string_view kIdleCommands[] = {
    "active shader program", "hint", "link success", "memory barrier", "probe warn",
};

// Stand-ins for OpenGL's fixed-function stages.
constexpr std::string_view kFixedVertexShader =
    "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; "
    "gl_TexCoord[0] = gl_MultiTexCoord0; }\n";
constexpr std::string_view kFixedFragmentShader = "void main() { gl_FragColor = gl_Color; }\n";
constexpr std::string_view kPassthrough =
    "in vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }\n";

using Matrix = std::array<double, 16>;  // Column by column.

std::vector<uint32_t> FloatWords(std::span<const double> values) {
  std::vector<uint32_t> words;
  words.reserve(values.size());
  for (const double value : values) words.push_back(raster::EncodeFloat(value, 32));
  return words;
}

Matrix Orthographic(const std::array<double, 4>& sides) {
  const auto [l, r, b, t] = sides;
  return {2 / (r - l),       0, 0, 0, 0, 2 / (t - b), 0, 0, 0, 0, -1, 0, (l + r) / (l - r),
          (b + t) / (b - t), 0, 1};
}

Matrix Frustum(const std::array<double, 4>& sides, double near, double far) {
  const auto [l, r, b, t] = sides;
  Matrix matrix = {};
  matrix[0] = 2 * near / (r - l);
  matrix[5] = 2 * near / (t - b);
  matrix[8] = (r + l) / (r - l);
  matrix[9] = (t + b) / (t - b);
  matrix[10] = (far + near) / (near - far);
  matrix[11] = -1;
  matrix[14] = 2 * far * near / (near - far);
  return matrix;
}

std::array<double, 4> ReadSides(Words& words) {
  return {words.Float("left"), words.Float("right"), words.Float("bottom"), words.Float("top")};
}

// `probe ssbo` and `subdata` spell the wide integers without "_t".
Layout ReadBufferType(Words& words) {
  if (words.Accept("int64")) return LayoutOf(DataType{{NumberKind::kInt, 8}});
  if (words.Accept("uint64")) return LayoutOf(DataType{{NumberKind::kUint, 8}});
  return LayoutOf(ReadGlslType(words));
}

Values ReadOneElement(Words& words, const Layout& layout) {
  Values values{.layout = layout};
  for (const Field& field : layout.fields) values.codes.push_back(words.Number(field.type));
  return values;
}

class PiglitParser {
 public:
  PiglitParser() {
    builder_.script().opengl = true;
    tolerances_.fill({0.01});
    // With row 0 at the bottom, OpenGL's counter-clockwise is Vulkan's clockwise.
    pipeline_.state.raster = {.front_face = raster::FrontFace::kClockwise,
                              .negative_one_to_one = true,
                              .provoking_vertex_last = true,
                              .shader_point_size = false};
    pipeline_.state.depth_stencil.depth_write = true;
  }

  Script Parse(std::span<const std::string_view> lines) {
    std::vector<Section> sections = SplitSections(lines);
    const std::vector<Section> tests = TakeTests(sections);
    for (Section& section : sections) ReadSection(section);
    Start(Words({}, 1, kSyntax));
    for (const Section& test : tests) {
      LineReader reader = test.Statements(kSyntax);
      while (std::optional<Words> words = reader.Next()) ReadCommand(*words);
    }
    return std::move(builder_.script());
  }

 private:
  struct Framebuffer {
    std::vector<Attachment> colors;
    std::optional<Attachment> depth;
  };

  void ReadSection(Section& section) {
    Words& header = section.header;
    if (const std::optional<Stage> stage = AcceptShaderHeader(header)) {
      if (header.Accept("spirv") || header.Accept("specializations")) return;  // GLSL is given too.
      section.AddShader(*stage, kPassthrough, pipeline_, builder_);
    } else if (header.Accept("require")) {
      LineReader reader = section.Statements({.separators = "<>="});
      while (std::optional<Words> words = reader.Next()) ReadRequirement(*words);
    } else if (header.Accept("vertex data")) {
      vertices_ = ReadVertexTable(section.Statements(kSyntax), true, builder_);
    } else if (header.Accept("vertex program") || header.Accept("fragment program")) {
      header.Lack("assembly programs");
    } else {
      header.FailExpected("the name of a section");
    }
    header.ExpectEnd();
  }

  // Versions and implementation limits are taken to be met.
  void ReadRequirement(Words& words) {
    const std::string_view name = words.Peek();
    if (words.Accept("SIZE")) {
      pipeline_.width = words.Uint("a width", 1, kMaxImageSide);
      pipeline_.height = words.Uint("a height", 1, kMaxImageSide);
    } else if (words.Accept("SPIRV ONLY")) {
      words.Lack("shaders given as SPIR-V");
    } else if (words.Accept("GL ES")) {
      pipeline_.state.raster.shader_point_size = true;
    } else if (words.Accept("GL_SUBGROUP_SIZE_KHR >=")) {
      builder_.script().least_wave_size = words.Uint("a size");
    } else if (name.starts_with("GL_") || name.starts_with("!GL_")) {
      words.Take("an extension");
      if (words.empty()) RequireOpenGlExtension(words, name);
    } else {
      words.Choice("a requirement",
                   {"GL", "GLSL", "INT", "rlimit", "SSO", "SPIRV", "DEPTH", "depthbuffer"});
    }
  }

  void Start(const Words& at) {
    const auto add = [&](const char* name, const char* format) {
      return Attachment{builder_.AddImage(
          at, name, {*raster::FormatNamed(format), pipeline_.width, pipeline_.height})};
    };
    window_ = {{add("framebuffer", "R8G8B8A8_UNORM")}, add("depth buffer", "D24_UNORM_S8_UINT")};
    read_ = window_;
    DrawTo(window_);
    const Matrix identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    SetProjection(at, identity);
    SetBuiltIn(at, "gl_ModelViewMatrix", identity);
    SetBuiltIn(at, "gl_NormalMatrix", std::array<double, 9>{1, 0, 0, 0, 1, 0, 0, 0, 1});
    for (int i = 0; i < 8; ++i) SetBuiltIn(at, fmt::format("gl_TextureMatrix[{}]", i), identity);
    SetColor(at, {1, 1, 1, 1});
  }

  void SetBuiltIn(const Words& at, std::string name, std::span<const double> values) {
    builder_.Add(at, SetUniform{std::move(name), FloatWords(values), 0, true});
  }

  void SetProjection(const Words& at, const Matrix& matrix) {
    SetBuiltIn(at, "gl_ProjectionMatrix", matrix);
    SetBuiltIn(at, "gl_ModelViewProjectionMatrix", matrix);
  }

  void SetColor(const Words& at, const std::array<double, 4>& color) {
    color_ = builder_.AddPoints(at, std::vector<float>(color.begin(), color.end()));
    color_.name = "gl_Color";
    color_.format = *FormatOf({.rows = 4});
    color_.stride = 0;
  }

  void ReadCommand(Words& words) {
    if (const std::string_view name = words.AcceptAny(kLackingCommands); !name.empty()) {
      words.Lack(fmt::format("the command '{}'", name));
    }
    if (!words.AcceptAny(kIdleCommands).empty()) return;
    if (words.Accept("draw")) {
      ReadDraw(words);
    } else if (words.Accept("compute")) {
      if (!pipeline_.shader(Stage::kCompute)) words.Fail("there is no compute shader");
      builder_.Add(words, Dispatch{Snapshot(words), ReadWorkgroups(words)});
    } else if (const bool relative = words.Accept("relative probe");
               relative || words.Accept("probe")) {
      ReadProbe(words, relative);
    } else if (words.Accept("tolerance")) {
      for (int i = 0; i < 4 && (i == 0 || !words.empty()); ++i)
        tolerances_[i] = words.TakeTolerance();
    } else if (words.Accept("uniform")) {
      ReadUniform(words);
    } else if (words.Accept("ubo array index")) {
      block_element_ = words.Uint("an index");
    } else if (words.Accept("clear")) {
      ReadClear(words);
    } else if (words.Accept("texture")) {
      textures_.ReadTexture(words);
    } else if (words.Accept("texparameter")) {
      textures_.ReadParameter(words);
    } else if (words.Accept("fb")) {
      ReadFramebuffer(words);
    } else if (!ReadBufferCommand(words) && !ReadTransform(words) && !ReadState(words)) {
      words.FailExpected("a command");
    }
  }

  bool ReadTransform(Words& words) {
    if (words.Accept("ortho")) {
      const std::array<double, 4> window = {0, static_cast<double>(pipeline_.width), 0,
                                            static_cast<double>(pipeline_.height)};
      SetProjection(words, Orthographic(words.AtNumber() ? ReadSides(words) : window));
    } else if (words.Accept("frustum")) {
      const std::array<double, 4> sides = ReadSides(words);
      const double near = words.Float("near");
      SetProjection(words, Frustum(sides, near, words.Float("far")));
    } else if (words.Accept("viewport indexed")) {
      const bool first = words.Uint("an index") == 0;
      const auto [x, y, width, height] = Rectangle::Read(words);
      if (first) pipeline_.state.raster.viewport = {x, y, width, height};
    } else {
      return false;
    }
    return true;
  }

  bool ReadState(Words& words) {
    raster::State& state = pipeline_.state;
    if (const bool on = words.Accept("enable"); on || words.Accept("disable")) {
      if (bool* flag = CapabilityNamed(words.Peek())) {
        *flag = on;
      } else if (const std::string_view name = words.Take("a capability"); on) {
        words.Lack(Quoted(name));
      }
    } else if (words.Accept("color")) {
      SetColor(words, ReadColor(words));
    } else if (words.Accept("shade model")) {
      pipeline_.flat_colors = words.Choice("a shade model", {"smooth", "flat"}) != 0;
    } else if (words.Accept("provoking vertex")) {
      state.raster.provoking_vertex_last = words.Choice("a vertex", {"first", "last"}) != 0;
    } else if (words.Accept("polygon mode")) {
      if (!words.Accept("GL_FRONT_AND_BACK")) words.Lack("a polygon mode for one face only");
      Read(words, state.raster.polygon_mode);
    } else {
      return ReadIf(words, "depthfunc", state.depth_stencil.depth_compare);
    }
    return true;
  }

  bool* CapabilityNamed(std::string_view name) {
    raster::State& state = pipeline_.state;
    if (name == "GL_DEPTH_TEST") return &state.depth_stencil.depth_test;
    if (name == "GL_DEPTH_CLAMP") return &state.raster.depth_clamp;
    if (name == "GL_BLEND") return &state.blend.enable;
    if (name == "GL_RASTERIZER_DISCARD") return &state.raster.discard;
    if (name.ends_with("PROGRAM_POINT_SIZE")) return &state.raster.shader_point_size;
    return nullptr;
  }

  void ReadUniform(Words& words) {
    const DataType type = ReadGlslType(words);
    if (type.number.bytes != 4) words.Lack(fmt::format("{}-bit uniforms", type.number.bytes * 8));
    SetUniform uniform{.name = std::string(words.Take("a name")), .block_element = block_element_};
    if (uniform.name[0] >= '0' && uniform.name[0] <= '9') words.Lack("uniforms set by location");
    // shader_runner accepts too few values.
    do {
      uniform.words.push_back(words.Number(type.number));
    } while (uniform.words.size() < size_t{type.rows} * type.columns && !words.empty());
    builder_.Add(words, std::move(uniform));
  }

  // `clear` acts only on the attachments that have been given a value.
  void ReadClear(Words& words) {
    if (words.Accept("color")) {
      clear_color_ = ReadColor(words);
    } else if (words.Accept("depth")) {
      clear_depth_ = words.Float("a depth");
    } else {
      for (const Attachment& target : pipeline_.colors) {
        if (clear_color_) builder_.AddClear(words, target, *clear_color_);
      }
      if (clear_depth_ && pipeline_.depth_stencil) {
        builder_.AddDepthStencilClear(words, *pipeline_.depth_stencil, *clear_depth_, std::nullopt);
      }
    }
  }

  const Image& ImageOf(const Attachment& attachment) {
    return *builder_.buffer(attachment.buffer).image;
  }

  void DrawTo(const Framebuffer& framebuffer) {
    pipeline_.colors = framebuffer.colors;
    pipeline_.depth_stencil = framebuffer.depth;
    pipeline_.width = pipeline_.height = kMaxImageSide;
    for (const Attachment& color : framebuffer.colors) {
      pipeline_.width = std::min(pipeline_.width, ImageOf(color).LevelWidth(color.level));
      pipeline_.height = std::min(pipeline_.height, ImageOf(color).LevelHeight(color.level));
    }
    pipeline_.state.raster.viewport = {};
  }

  Attachment ReadSlice(Words& words) {
    if (!words.Accept("2D") && !words.Accept("Cube")) words.Lack("this kind of texture");
    Attachment slice = {textures_.ReadUnit(words)};
    slice.level = words.Uint("a level", 0, ImageOf(slice).levels - 1);
    slice.face = words.Uint("a face", 0, ImageOf(slice).faces - 1);
    return slice;
  }

  void ReadFramebuffer(Words& words) {
    const bool only_draw = words.Accept("draw");
    const bool only_read = !only_draw && words.Accept("read");
    Framebuffer framebuffer;
    if (words.Accept("tex 2d")) {
      for (uint32_t location = 0; location < kMaxColorAttachments && !words.empty(); ++location) {
        if (words.Accept("-1")) continue;
        framebuffer.colors.push_back({.buffer = textures_.ReadUnit(words), .location = location});
      }
      if (framebuffer.colors.empty()) words.FailExpected("a texture unit");
    } else if (words.Accept("tex slice")) {
      framebuffer.colors = {ReadSlice(words)};
    } else if (words.Accept("ms") || words.Accept("tex layered")) {
      words.Lack("multisampled and layered framebuffers");
    } else {
      words.Expect("winsys");
      framebuffer = window_;
    }
    if (!only_read) DrawTo(framebuffer);
    if (!only_draw) read_ = framebuffer;
  }

  void CreateBuffer(const Words& at, OpenGlSet set, uint32_t point, uint64_t size) {
    const char* kind = set == OpenGlSet::kStorageBuffers ? "ssbo" : "atomic counter buffer";
    Bind(at, pipeline_.descriptors,
         {.binding = {static_cast<uint32_t>(set), point},
          .buffer = builder_.AddBuffer(at, fmt::format("{} {}", kind, point), size)});
  }

  BufferId BufferAt(const Words& at, OpenGlSet set, uint32_t point) const {
    const auto found =
        std::ranges::find(pipeline_.descriptors, shader::Binding{static_cast<uint32_t>(set), point},
                          &Descriptor::binding);
    if (found == pipeline_.descriptors.end()) {
      at.Fail(fmt::format("no buffer has been made for binding {}", point));
    }
    return *found->buffer;
  }

  static uint32_t ReadPoint(Words& words) { return words.Uint("a binding", 0, kBindingPoints - 1); }
  static uint32_t ReadCounters(Words& words) {
    return words.Uint("a number of counters", 0, kMaxBufferBytes / 4) * 4;
  }
  static Layout CounterLayout() { return LayoutOf(DataType{{NumberKind::kUint}}); }

  bool ReadBufferCommand(Words& words) {
    using enum OpenGlSet;
    if (const bool first = words.Accept("atomic counters");
        first || words.Accept("atomic counter buffer")) {
      const uint32_t point = first ? 0 : ReadPoint(words);
      CreateBuffer(words, kAtomicCounters, point, ReadCounters(words));
    } else if (words.Accept("atomic counter")) {
      builder_.Add(words, Write{BufferAt(words, kAtomicCounters, ReadPoint(words)),
                                ReadCounters(words), ReadOneElement(words, CounterLayout())});
    } else if (!words.Accept("ssbo")) {
      return false;
    } else if (const uint32_t point = ReadPoint(words); words.Accept("subdata")) {
      const Layout layout = ReadBufferType(words);
      builder_.Add(words, Write{BufferAt(words, kStorageBuffers, point), words.Uint("an offset"),
                                ReadOneElement(words, layout)});
    } else {
      CreateBuffer(words, kStorageBuffers, point, words.Uint("a size or 'subdata'"));
    }
    return true;
  }

  void ReadProbe(Words& words, bool relative) {
    const auto add = [&](BufferId buffer, uint32_t offset, const Layout& layout) {
      builder_.Add(words,
                   ProbeValues{buffer, offset, ReadOperator(words), ReadOneElement(words, layout)});
    };
    if (words.Accept("ssbo")) {
      const Layout layout = ReadBufferType(words);
      const BufferId buffer = BufferAt(words, OpenGlSet::kStorageBuffers, ReadPoint(words));
      add(buffer, words.Uint("an offset"), layout);
    } else if (words.Accept("atomic counter buffer")) {
      const BufferId buffer = BufferAt(words, OpenGlSet::kAtomicCounters, ReadPoint(words));
      add(buffer, words.Uint("an offset"), CounterLayout());
    } else if (words.Accept("atomic counter")) {
      add(BufferAt(words, OpenGlSet::kAtomicCounters, 0), ReadCounters(words), CounterLayout());
    } else if (words.Accept("depth")) {
      if (!read_.depth) words.Fail("this framebuffer has no depth");
      builder_.Add(words, ProbePixels{.target = *read_.depth,
                                      .x = words.Uint("x"),
                                      .y = words.Uint("y"),
                                      .components = 1,
                                      .expected = {words.Float("a depth")},
                                      .tolerances = {Tolerance{0.01}}});
    } else {
      const Attachment& target = read_.colors[0];
      builder_.Add(words, ReadColorProbe(words, relative, target, ImageOf(target), tolerances_));
    }
  }

  PipelineId Snapshot(const Words& at) {
    Pipeline pipeline = pipeline_;
    textures_.AppendDescriptors(pipeline.descriptors);
    return builder_.AddPipeline(at, std::move(pipeline));
  }

  void AddFixedFunctions(const Words& at) {
    if (!pipeline_.shader(Stage::kFragment) && !textures_.empty())
      at.Lack("fixed-function texturing");
    for (const Stage stage : {Stage::kVertex, Stage::kFragment}) {
      if (pipeline_.shader(stage)) continue;
      const std::string text(stage == Stage::kVertex ? kFixedVertexShader : kFixedFragmentShader);
      pipeline_.shader(stage) =
          builder_.AddShader(at, {{.bytes = text, .stage = stage}, at.line() - 1});
    }
  }

  void ReadDraw(Words& words) {
    AddFixedFunctions(words);
    Draw draw{.pipeline = Snapshot(words)};
    if (words.Accept("arrays")) {
      ReadArrays(words, draw);
    } else {
      ReadRectangle(words, draw);
    }
    draw.inputs.push_back(color_);
    builder_.Add(words, std::move(draw));
  }

  void ReadArrays(Words& words, Draw& draw) const {
    const bool instanced = words.Accept("instanced");
    draw.topology = ReadTopology(words);
    draw.inputs = vertices_.columns;
    draw.first_vertex = words.Uint("the first vertex");
    draw.count = words.Uint("a number of vertices", 1);
    if (instanced) draw.instances = words.Uint("a number of instances");
    if (!vertices_.columns.empty() && uint64_t{draw.first_vertex} + draw.count > vertices_.rows) {
      words.Fail(fmt::format("[vertex data] has only {} rows", vertices_.rows));
    }
  }

  void ReadRectangle(Words& words, Draw& draw) {
    const bool instanced = words.Accept("instanced");
    words.Expect("rect");
    const bool textured = words.Accept("tex");
    const bool in_pixels = words.Accept("ortho");
    if (words.Accept("patch")) words.Lack("patches");
    if (instanced) draw.instances = words.Uint("a number of instances");
    const auto add = [&](const char* name, const Rectangle& rectangle) {
      draw.inputs.push_back(builder_.AddPoints(words, rectangle.Strip()));
      draw.inputs.back().name = name;
    };
    const Rectangle rectangle = Rectangle::Read(words);
    add("gl_Vertex", in_pixels ? rectangle.InClipSpace(pipeline_) : rectangle);
    if (textured) add("gl_MultiTexCoord0", Rectangle::Read(words));
    draw.topology = raster::Topology::kTriangleStrip;
    draw.count = 4;
  }

  ScriptBuilder builder_;
  TextureUnits textures_{builder_};
  Pipeline pipeline_;
  Framebuffer window_;
  Framebuffer read_;
  VertexTable vertices_;
  VertexInput color_;
  Tolerances tolerances_;
  uint32_t block_element_ = 0;
  std::optional<std::array<double, 4>> clear_color_;
  std::optional<double> clear_depth_;
};

}  // namespace

Script ParsePiglit(std::string_view bytes) {
  const std::string text = base::CleanText(bytes);
  return PiglitParser().Parse(base::SplitLines(text));
}

}  // namespace wavediff::conform
