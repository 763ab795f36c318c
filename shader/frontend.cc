#include "shader/frontend.h"

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <charconv>
#include <list>
#include <spirv-tools/optimizer.hpp>

#include "base/errors.h"
#include "base/text.h"
#include "shader/limits.h"
#include "shader/module.h"

namespace wavediff::shader {
namespace {

constexpr int kDefaultVersion = 450;
constexpr auto kMessages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

EShLanguage Language(Stage stage) {
  switch (stage) {
    case Stage::kFragment: return EShLangFragment;
    case Stage::kVertex: return EShLangVertex;
    case Stage::kCompute: return EShLangCompute;
  }
  return EShLangFragment;
}

// glslang's tree walks are recursive, so depth is refused before it sees the text.
void CheckBracketDepth(std::string_view text) {
  uint32_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '/' && text.substr(at, 2) == "//") {
      at = std::min(text.find('\n', at), text.size());
    } else if (c == '/' && text.substr(at, 2) == "/*") {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if ((c == ')' || c == ']' || c == '}') && depth > 0) {
      --depth;
    } else if ((c == '(' || c == '[' || c == '{') && ++depth > kMaxNesting) {
      throw base::BadInput(1 + std::count(text.begin(), text.begin() + at, '\n'),
                           fmt::format("brackets nest deeper than the limit of {}", kMaxNesting));
    }
  }
}

// glslang writes "ERROR: 0:14: cause", and leaves the place out when linking.
[[noreturn]] void ThrowFirstError(std::string_view log) {
  constexpr std::string_view kTag = "ERROR: ";
  for (std::string_view cause : base::SplitLines(log)) {
    if (!cause.starts_with(kTag)) continue;
    cause.remove_prefix(kTag.size());
    const char* end = cause.data() + cause.size();
    uint32_t line = 0;
    const char* after = std::from_chars(cause.begin(), end, line).ptr;
    if (after == cause.data() || after == end || *after != ':') {
      // What it says of a recursion goes on in the next line.
      const std::string_view rest = log.substr(end - log.data());
      const std::string_view more =
          cause.ends_with(':') ? base::Trim(rest.substr(0, rest.find('\n', 1))) : "";
      throw base::BadInput(1, std::string(base::Trim(fmt::format("{} {}", cause, more))));
    }
    after = std::from_chars(after + 1, end, line).ptr;
    cause = base::Trim(std::string_view(std::min(after + 1, end), end));
    if (cause.starts_with("'' :")) cause = base::Trim(cause.substr(4));
    if (cause == "memory exhausted") cause = "this nests deeper than the limit of glslang's parser";
    throw base::BadInput(std::max(line, 1U), std::string(cause));
  }
  throw base::BadInput(1, fmt::format("glslang refused the shader: {}", base::Trim(log)));
}

// A glslang shader together with the text pointers that it keeps.
class Unit {
 public:
  Unit(std::string_view text, Stage stage)
      : text_(text.data()), length_(static_cast<int>(text.size())), shader_(Started(stage)) {
    CheckBracketDepth(text);
    shader_.setStringsWithLengths(&text_, &length_, 1);
    shader_.setEnvInput(glslang::EShSourceGlsl, Language(stage), glslang::EShClientVulkan, 100);
    shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  }
  glslang::TShader& shader() { return shader_; }

 private:
  static EShLanguage Started(Stage stage) {
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    return Language(stage);
  }

  const char* text_;
  int length_;
  glslang::TShader shader_;
};

spv_target_env EnvironmentOf(std::span<const uint32_t> words) {
  constexpr uint32_t kSpirv13 = 0x10300;
  return words.size() > 1 && words[1] > kSpirv13 ? SPV_ENV_VULKAN_1_3 : SPV_ENV_VULKAN_1_1;
}

}  // namespace

std::vector<uint32_t> Specialize(std::vector<uint32_t> words,
                                 std::span<const Specialization> specializations) {
  const auto is_open = [](spv::Op op, std::span<const uint32_t> /*operands*/) {
    return op >= spv::Op::OpSpecConstantTrue && op <= spv::Op::OpSpecConstantOp;
  };
  if (!FindInstruction(words, is_open)) return words;
  std::unordered_map<uint32_t, std::vector<uint32_t>> values;
  for (const Specialization& value : specializations) values[value.constant_id] = {value.bits};
  spvtools::Optimizer optimizer(EnvironmentOf(words));
  optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(values))
      .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
      .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass());
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<uint32_t> frozen;
  if (!optimizer.Run(words.data(), words.size(), &frozen, options)) {
    throw base::Unsupported("specialisation constants that cannot be folded");
  }
  return frozen;
}

std::vector<uint32_t> CompileGlsl(std::string_view text, Stage stage,
                                  const FrontendOptions& options) {
  std::list<Unit> units;
  units.emplace_back(text, stage);
  for (const std::string& unit : options.linked) units.emplace_back(unit, stage);
  glslang::TProgram program;
  for (Unit& unit : units) {
    glslang::TShader& shader = unit.shader();
    if (options.relaxed) {
      shader.setEnvInputVulkanRulesRelaxed();
      shader.setAutoMapBindings(true);
      shader.setAutoMapLocations(true);
    }
    if (!shader.parse(GetDefaultResources(), kDefaultVersion, false, kMessages)) {
      ThrowFirstError(shader.getInfoLog());
    }
    program.addShader(&shader);
  }
  if (!program.link(kMessages) || (options.relaxed && !program.mapIO())) {
    ThrowFirstError(program.getInfoLog());
  }

  glslang::SpvOptions spirv_options;
  spirv_options.generateDebugInfo = true;
  spv::SpvBuildLogger logger;
  std::vector<uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(Language(stage)), words, &logger, &spirv_options);
  if (const std::string log = logger.getAllMessages();
      log.find("Missing functionality") != std::string::npos) {
    throw base::Unsupported(fmt::format("something that glslang lacks ({})", base::Trim(log)));
  }
  return Specialize(std::move(words), options.specializations);
}

std::string PreprocessGlsl(std::string_view text, Stage stage) {
  Unit source(text, stage);
  glslang::TShader::ForbidIncluder includer;
  std::string output;
  if (!source.shader().preprocess(GetDefaultResources(), kDefaultVersion, ENoProfile, false, false,
                                  kMessages, &output, includer)) {
    ThrowFirstError(source.shader().getInfoLog());
  }
  return output;
}

std::string DisassembleSpirv(std::span<const uint32_t> words) {
  std::string text;
  spvtools::SpirvTools(EnvironmentOf(words)).Disassemble(words.data(), words.size(), &text);
  return text;
}

std::optional<std::string> ValidateSpirv(std::span<const uint32_t> words, bool checks_layouts) {
  spvtools::SpirvTools tools(EnvironmentOf(words));
  std::string complaint;
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                               const char* message) { complaint += message; });
  // Layouts are the source's to choose, so the loosest rules apply.
  spvtools::ValidatorOptions options;
  options.SetSkipBlockLayout(!checks_layouts);
  options.SetScalarBlockLayout(true);
  if (tools.Validate(words.data(), words.size(), options)) return std::nullopt;
  return complaint;
}

}  // namespace wavediff::shader
