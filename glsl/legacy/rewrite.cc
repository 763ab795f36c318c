#include "glsl/legacy/rewrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <optional>

#include "base/text.h"

namespace wavediff::glsl::legacy {
namespace {

// A built-in variable of the compatibility profile, and the plain one that stands in for it.
struct BuiltIn {
  std::string_view name;
  std::optional<Stage> stage;  // None: every stage.
  std::string_view declaration;
  uint32_t elements = 0;  // The most that an array can have.
};

constexpr BuiltIn kBuiltIns[] = {
    {"gl_Vertex", Stage::kVertex, "in vec4"},
    {"gl_Normal", Stage::kVertex, "in vec3"},
    {"gl_Color", Stage::kVertex, "in vec4"},
    {"gl_SecondaryColor", Stage::kVertex, "in vec4"},
    {"gl_FogCoord", Stage::kVertex, "in float"},
    {"gl_MultiTexCoord0", Stage::kVertex, "in vec4"},
    {"gl_MultiTexCoord1", Stage::kVertex, "in vec4"},
    {"gl_MultiTexCoord2", Stage::kVertex, "in vec4"},
    {"gl_MultiTexCoord3", Stage::kVertex, "in vec4"},
    {"gl_MultiTexCoord4", Stage::kVertex, "in vec4"},
    {"gl_MultiTexCoord5", Stage::kVertex, "in vec4"},
    {"gl_MultiTexCoord6", Stage::kVertex, "in vec4"},
    {"gl_MultiTexCoord7", Stage::kVertex, "in vec4"},
    {"gl_FrontColor", Stage::kVertex, "out vec4"},
    {"gl_BackColor", Stage::kVertex, "out vec4"},
    {"gl_FrontSecondaryColor", Stage::kVertex, "out vec4"},
    {"gl_BackSecondaryColor", Stage::kVertex, "out vec4"},
    {"gl_FogFragCoord", Stage::kVertex, "out float"},
    {"gl_TexCoord", Stage::kVertex, "out vec4", 8},
    {"gl_ClipVertex", Stage::kVertex, "vec4"},
    {"gl_Color", Stage::kFragment, "in vec4"},
    {"gl_SecondaryColor", Stage::kFragment, "in vec4"},
    {"gl_FogFragCoord", Stage::kFragment, "in float"},
    {"gl_TexCoord", Stage::kFragment, "in vec4", 8},
    {"gl_FragColor", Stage::kFragment, "out vec4"},
    {"gl_FragData", Stage::kFragment, "out vec4", 8},
    {"gl_ModelViewProjectionMatrix", std::nullopt, "uniform mat4"},
    {"gl_ModelViewMatrix", std::nullopt, "uniform mat4"},
    {"gl_ProjectionMatrix", std::nullopt, "uniform mat4"},
    {"gl_NormalMatrix", std::nullopt, "uniform mat3"},
    {"gl_TextureMatrix", std::nullopt, "uniform mat4", 8},
};

struct Synonym {
  std::string_view old_word;
  std::string_view new_word;
};

constexpr Synonym kSynonyms[] = {
    {"attribute", "in"},
    {"texture2D", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture2DProjLod", "textureProjLod"},
    {"texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGradARB", "textureGrad"},
    {"texture2DGradEXT", "textureGrad"},
    {"texture2DProjGradARB", "textureProjGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"textureCube", "texture"},
    {"textureCubeLod", "textureLod"},
    {"textureCubeLodEXT", "textureLod"},
    {"textureCubeGradARB", "textureGrad"},
    {"textureCubeGradEXT", "textureGrad"},
    {"textureQueryLOD", "textureQueryLod"},
    // These let a shader get as far as being told which kind of texture is unsupported.
    {"texture1D", "texture"},
    {"texture1DProj", "textureProj"},
    {"texture1DLod", "textureLod"},
    {"texture3D", "texture"},
    {"texture3DProj", "textureProj"},
    {"texture3DLod", "textureLod"},
    {"texture2DRect", "texture"},
    {"texture2DArray", "texture"},
    {"gl_FragDepthEXT", "gl_FragDepth"},
    {"gl_InstanceIDARB", "gl_InstanceID"},
    {"atomicCounterAddARB", "atomicAdd"},
    {"atomicCounterMinARB", "atomicMin"},
    {"atomicCounterMaxARB", "atomicMax"},
    {"atomicCounterAndARB", "atomicAnd"},
    {"atomicCounterOrARB", "atomicOr"},
    {"atomicCounterXorARB", "atomicXor"},
    {"atomicCounterExchangeARB", "atomicExchange"},
    {"atomicCounterCompSwapARB", "atomicCompSwap"},
};

// Keywords and functions that a shader could take for its own names before a version of GLSL did.
struct Reserved {
  int version;
  std::string_view words;
};

constexpr int kNever = 1000;
constexpr Reserved kReserved[] = {
    {120, "centroid invariant outerProduct transpose"},
    {130,
     "acosh active asinh atanh common cosh filter flat isinf isnan modf noperspective partition "
     "round roundEven sinh smooth tanh texelFetch texture textureSize trunc"},
    {140, "inverse"},
    {150, "determinant"},
    {400, "bitCount findLSB findMSB fma frexp ldexp patch precise sample subroutine"},
    {420, "coherent readonly resource restrict writeonly"},
    {430, "buffer shared"},
    {kNever, "sampler"},
};

constexpr std::array<std::string_view, 2> kEsMacros = {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH"};

constexpr std::array kVersions = {100, 110, 120, 130, 140, 150, 300, 310, 320,
                                  330, 400, 410, 420, 430, 440, 450, 460};

std::optional<uint32_t> Number(std::string_view text) {
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

class Rewriter {
 public:
  Rewriter(std::span<const Token> tokens, Stage stage) : tokens_(tokens), stage_(stage) {
    ReadVersion();
    // The words of OpenGL ES 3.1 are those of OpenGL 4.3.
    const int level = version_ == 310 || version_ == 320 ? 430 : version_;
    for (const Reserved& reserved : kReserved) {
      if (level >= reserved.version) continue;
      for (const std::string_view word : base::SplitWords(reserved.words)) {
        if (Declares(word)) own_words_.push_back(word);
      }
    }
    if (IsEs()) own_words_.insert(own_words_.end(), kEsMacros.begin(), kEsMacros.end());
  }

  std::string Prelude(bool whole_arrays) const {
    std::string prelude = fmt::format("#version {}\n", std::max(version_, 450));
    for (const BuiltIn& built_in : kBuiltIns) {
      if (!IsForStage(built_in) || !NeedsDeclaration(built_in.name)) continue;
      prelude += fmt::format("{} {}{}", built_in.declaration, kPrefix, built_in.name);
      if (built_in.elements != 0) {
        prelude += fmt::format("[{}]", whole_arrays ? built_in.elements : ElementsUsed(built_in));
      }
      prelude += "; ";
    }
    for (const std::string_view macro : kEsMacros) {
      if (IsEs()) prelude += fmt::format("\n#define {}{} 1", kPrefix, macro);
    }
    if (Mentions("ftransform")) {
      prelude += fmt::format(
          "\n#define ftransform() ({0}gl_ModelViewProjectionMatrix * {0}gl_Vertex)", kPrefix);
    }
    return prelude + "\n#line 1\n";
  }

  void AppendToken(size_t index, std::string& text) const {
    const std::string_view word = Word(index);
    if (index < version_tokens_) return;
    if (word == "__VERSION__") {
      text += std::to_string(version_);
    } else if (word == "varying") {
      text += stage_ == Stage::kVertex ? "out" : "in";
    } else if (word == "require" && index >= 3 && Word(index - 3) == "extension") {
      // Many extensions that glslang does not know by name are part of GLSL 4.50.
      text += "enable";
    } else if (const auto* synonym = std::ranges::find(kSynonyms, word, &Synonym::old_word);
               synonym != std::end(kSynonyms)) {
      text += synonym->new_word;
    } else {
      if (NeedsPrefix(word)) text += kPrefix;
      text += word;
    }
  }

 private:
  std::string_view Word(size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : std::string_view();
  }

  // A version that does not exist stays in the text, for glslang to refuse.
  void ReadVersion() {
    if (Word(0) != "#" || Word(1) != "version") return;
    const int version = static_cast<int>(Number(Word(2)).value_or(0));
    if (std::ranges::find(kVersions, version) == kVersions.end()) return;
    version_ = version;
    version_tokens_ = Word(3) == "es" || Word(3) == "core" || Word(3) == "compatibility" ? 4 : 3;
  }

  bool Mentions(std::string_view word) const {
    return std::ranges::find(tokens_, word, &Token::text) != tokens_.end();
  }

  bool IsEs() const { return version_ == 100 || (version_ >= 300 && version_ <= 320); }

  // The word stands between a type and what may follow a name.
  bool Declares(std::string_view word) const {
    for (size_t i = 1; i + 1 < tokens_.size(); ++i) {
      if (Word(i) != word || tokens_[i - 1].in_directive) continue;
      const std::string_view before = Word(i - 1);
      const bool in_list = before == "," && Word(i + 1) != "(" && Word(i + 1) != ")";
      const bool after_type = std::isalpha(static_cast<unsigned char>(before[0])) != 0 &&
                              before != "return" && before != "else";
      if ((in_list || after_type) && Word(i + 1).find_first_of(";,=[()") == 0) return true;
    }
    return false;
  }

  bool IsForStage(const BuiltIn& built_in) const {
    return built_in.stage.value_or(stage_) == stage_;
  }

  bool NeedsPrefix(std::string_view word) const {
    if (!word.starts_with("gl_")) return std::ranges::find(own_words_, word) != own_words_.end();
    return std::ranges::any_of(kBuiltIns, [&](const BuiltIn& built_in) {
      return built_in.name == word && IsForStage(built_in);
    });
  }

  // The shader uses it, and does not redeclare it.
  bool NeedsDeclaration(std::string_view name) const {
    for (size_t i = 1; i < tokens_.size(); ++i) {
      if (Word(i) == name && (Word(i - 1) == "vec4" || Word(i - 1) == "float")) return false;
    }
    const bool transforms = name == "gl_Vertex" || name == "gl_ModelViewProjectionMatrix";
    return Mentions(name) || (transforms && Mentions("ftransform"));
  }

  uint32_t ElementsUsed(const BuiltIn& array) const {
    uint32_t last = 0;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (Word(i) != array.name) continue;
      const std::optional<uint32_t> index = Number(Word(i + 2));
      if (Word(i + 1) != "[" || Word(i + 3) != "]" || !index) return array.elements;
      last = std::max(last, *index);
    }
    return std::min(last, array.elements - 1) + 1;
  }

  std::span<const Token> tokens_;
  Stage stage_;
  int version_ = 110;
  size_t version_tokens_ = 0;
  std::vector<std::string_view> own_words_;
};

}  // namespace

std::string Rewrite(std::string_view source, std::span<const Token> tokens, Stage stage,
                    const RewriteOptions& options) {
  std::span<const Token* const> dropped = options.dropped;
  const Rewriter rewriter(tokens, stage);
  std::string text = rewriter.Prelude(options.whole_arrays);
  const char* copied = source.begin();
  for (size_t i = 0; i < tokens.size(); ++i) {
    text.append(copied, tokens[i].text.begin());
    copied = tokens[i].text.end();
    if (!dropped.empty() && dropped.front() == &tokens[i]) {
      dropped = dropped.subspan(1);
    } else {
      rewriter.AppendToken(i, text);
    }
  }
  return text.append(copied, source.end());
}

}  // namespace wavediff::glsl::legacy
