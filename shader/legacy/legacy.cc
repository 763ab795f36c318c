#include "shader/legacy/legacy.h"

#include <algorithm>
#include <bit>
#include <charconv>

#include "base/errors.h"
#include "glsl/legacy/declarations.h"
#include "glsl/legacy/rewrite.h"
#include "shader/limits.h"
#include "shader/module.h"

namespace wavediff::shader {
namespace {

using glsl::Token;
using glsl::legacy::Declaration;

// How the names begin of the fixed-function state that has no stand-in.
constexpr std::string_view kLackingState[] = {
    "gl_BackLight",   "gl_BackMaterial", "gl_ClipPlane",     "gl_DepthRange", "gl_EyePlane",
    "gl_Fog",         "gl_FrontLight",   "gl_FrontMaterial", "gl_Light",      "gl_ModelView",
    "gl_NormalScale", "gl_ObjectPlane",  "gl_Point",         "gl_Projection", "gl_Texture",
    "noise",          "shadow1D",        "shadow2D",
};

void RefuseLackingState(const base::BadInput& error) {
  const std::string_view cause = error.what();
  if (cause.starts_with("'subroutine'")) throw base::Unsupported("subroutines", error.line());
  if (!cause.ends_with("undeclared identifier") && !cause.ends_with("function found")) return;
  const std::string_view name = cause.substr(1, cause.find('\'', 1) - 1);
  for (const std::string_view start : kLackingState) {
    if (name.starts_with(start))
      throw base::Unsupported("OpenGL's " + std::string(name), error.line());
  }
}

struct Unit {
  explicit Unit(std::string_view source)
      : text(source),
        tokens(glsl::Tokenize(source)),
        declarations(glsl::legacy::FindDeclarations(tokens)) {}

  std::string_view text;
  std::vector<Token> tokens;
  std::vector<Declaration> declarations;
};

bool InitializesUniform(const Declaration& declaration) {
  return declaration.uniform != nullptr && declaration.has_initializer;
}

// With `as_globals`, each uniform that has an initialiser becomes a plain global.
std::vector<uint32_t> CompileRelaxed(std::span<const Unit> units, Stage stage, bool as_globals,
                                     std::span<const Specialization> values = {}) {
  std::vector<std::string> texts;
  for (const Unit& unit : units) {
    glsl::legacy::RewriteOptions options{.whole_arrays = units.size() > 1};
    for (const Declaration& declaration : unit.declarations) {
      if (as_globals && InitializesUniform(declaration))
        options.dropped.push_back(declaration.uniform);
    }
    texts.push_back(glsl::legacy::Rewrite(unit.text, unit.tokens, stage, options));
  }
  try {
    return CompileGlsl(texts[0], stage,
                       {.relaxed = true,
                        .specializations = {values.begin(), values.end()},
                        .linked = {texts.begin() + 1, texts.end()}});
  } catch (const base::BadInput& error) {
    RefuseLackingState(error);
    std::string cause = error.what();
    for (size_t at = 0; (at = cause.find(glsl::legacy::kPrefix, at)) != std::string::npos;) {
      cause.erase(at, glsl::legacy::kPrefix.size());
    }
    throw base::BadInput(error.line(), cause);
  }
}

void Redecorate(std::vector<uint32_t>& words, Id id, spv::Decoration decoration, uint32_t value) {
  const auto found = FindInstruction(words, [&](spv::Op op, std::span<const uint32_t> operands) {
    return op == spv::Op::OpDecorate && operands[0] == id &&
           static_cast<spv::Decoration>(operands[1]) == decoration;
  });
  if (found) words[&(*found)[2] - words.data()] = value;
}

// Vulkan forbids the mode, which only the rasteriser acts on.
void RemovePixelCenterMode(std::vector<uint32_t>& words) {
  const auto found = FindInstruction(words, [](spv::Op op, std::span<const uint32_t> operands) {
    return op == spv::Op::OpExecutionMode &&
           static_cast<spv::ExecutionMode>(operands[1]) == spv::ExecutionMode::PixelCenterInteger;
  });
  if (!found) return;
  const auto operands = words.begin() + (found->data() - words.data());
  words.erase(operands - 1, operands + found->size());
}

// glslang numbers what the source left unnumbered without regard for the numbers that it gave.
class Renumberer {
 public:
  Renumberer(std::span<const Declaration> declarations, LegacyShader& shader)
      : declarations_(declarations), module_(shader.words), shader_(shader) {}

  void Run() {
    for (const Resource& resource : module_.interface().resources) Bind(resource);
    Locate(module_.interface().inputs, false);
    Locate(module_.interface().outputs, true);
  }

 private:
  // The name of a variable's block, or else its own.
  std::string_view DeclaredName(Id variable) const {
    Id type = module_.type_of(variable).element;
    while (module_.type(type).kind == TypeKind::kArray) type = module_.type(type).element;
    const std::string_view name = module_.name(variable);
    return SourceName(name.empty() ? module_.name(type) : name);
  }

  template <typename Predicate>
  bool IsDeclared(Id variable, Predicate predicate) const {
    const std::string_view name = DeclaredName(variable);
    return std::ranges::any_of(declarations_, [&](const Declaration& declaration) {
      return predicate(declaration) &&
             std::ranges::find(declaration.names, name) != declaration.names.end();
    });
  }

  void Bind(const Resource& resource) {
    std::optional<uint32_t> source_binding;
    if (const std::string_view block = module_.name(resource.type);
        block.starts_with(kAtomicCounterBlock)) {
      std::from_chars(block.begin() + kAtomicCounterBlock.size(), block.end(),
                      source_binding.emplace());
    } else if (IsDeclared(resource.variable, [](const Declaration& d) { return d.has_binding; })) {
      source_binding = resource.binding;
    }
    Redecorate(shader_.words, resource.variable, spv::Decoration::DescriptorSet, 0);
    Redecorate(shader_.words, resource.variable, spv::Decoration::Binding,
               shader_.source_bindings.size());
    shader_.source_bindings.push_back(source_binding);
  }

  void Locate(std::span<const Varying> varyings, bool outputs) {
    struct Footprint {
      Id variable;
      uint64_t locations;
    };
    std::vector<Footprint> footprints;
    for (const Varying& varying : varyings) {
      if (footprints.empty() || footprints.back().variable != varying.variable) {
        footprints.push_back({varying.variable, 0});
      }
      footprints.back().locations |= uint64_t{1} << varying.location;
    }
    uint64_t taken = 0;
    std::erase_if(footprints, [&](const Footprint& footprint) {
      const bool given = IsDeclared(footprint.variable, [&](const Declaration& d) {
        return d.has_location && d.is_output == outputs;
      });
      if (given) {
        taken |= footprint.locations;
        shader_.located.push_back(footprint.variable);
      }
      return given;
    });
    for (const Footprint& footprint : footprints) {
      const uint64_t run = footprint.locations >> std::countr_zero(footprint.locations);
      uint32_t first = 0;
      while (first < kMaxLocations && (taken & run << first) != 0) ++first;
      taken |= run << first;
      Redecorate(shader_.words, footprint.variable, spv::Decoration::Location, first);
    }
  }

  std::span<const Declaration> declarations_;
  const Module module_;
  LegacyShader& shader_;
};

// glslang drops the initialiser of a loose uniform. Without the keyword, the same declaration is of
// a plain global, to which the entry point first stores the folded value.
std::vector<UniformInitializer> ReadInitializers(std::span<const Unit> units,
                                                 std::span<const Declaration> declarations,
                                                 Stage stage) {
  std::vector<std::string_view> names;
  for (const Declaration& declaration : declarations) {
    if (!InitializesUniform(declaration)) continue;
    names.insert(names.end(), declaration.names.begin(), declaration.names.end());
  }
  if (names.empty()) return {};
  const Module module(CompileRelaxed(units, stage, true));
  std::vector<UniformInitializer> initializers;
  for (const Instruction& store : module.entry().blocks.front().instructions) {
    if (store.op != spv::Op::OpStore || !module.is_constant(store.operands[1]) ||
        module.type_of(store.operands[0]).storage != spv::StorageClass::Private) {
      continue;
    }
    const std::string_view name = SourceName(module.name(store.operands[0]));
    if (std::ranges::find(names, name) == names.end()) continue;
    const std::span<const uint32_t> value = module.constant(store.operands[1]);
    initializers.push_back({std::string(name), {value.begin(), value.end()}});
  }
  return initializers;
}

}  // namespace

LegacyShader CompileLegacyGlsl(std::string_view text, Stage stage,
                               std::span<const std::string> linked,
                               std::span<const Specialization> specializations) {
  std::vector<Unit> units;
  units.reserve(1 + linked.size());
  units.emplace_back(text);
  for (const std::string& more : linked) units.emplace_back(more);
  std::vector<Declaration> declarations;
  for (const Unit& unit : units) {
    declarations.insert(declarations.end(), unit.declarations.begin(), unit.declarations.end());
  }
  const auto mentions = [&](std::string_view word) {
    return std::ranges::any_of(units, [&](const Unit& unit) {
      return std::ranges::count(unit.tokens, word, &Token::text) != 0;
    });
  };
  LegacyShader shader{.words = CompileRelaxed(units, stage, false, specializations),
                      .initializers = ReadInitializers(units, declarations, stage),
                      .origin_upper_left = mentions("origin_upper_left"),
                      .pixel_center_integer = mentions("pixel_center_integer")};
  RemovePixelCenterMode(shader.words);
  Renumberer(declarations, shader).Run();
  return shader;
}

std::string_view SourceName(std::string_view name) {
  if (name.starts_with(glsl::legacy::kPrefix)) name.remove_prefix(glsl::legacy::kPrefix.size());
  return name;
}

}  // namespace wavediff::shader
