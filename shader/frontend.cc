#include "shader/frontend.h"

#define ENABLE_HLSL  // glslang's header hides a part of its library without it.

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <list>
#include <map>
#include <set>
#include <spirv-tools/optimizer.hpp>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "shader/limits.h"
#include "shader/module.h"

namespace wavediff::shader {
namespace {

constexpr int kDefaultVersion = 450;
constexpr auto kMessages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
constexpr auto kHlslMessages = static_cast<EShMessages>(kMessages | EShMsgReadHlsl |
                                                        EShMsgHlslOffsets | EShMsgHlslLegalization);

EShLanguage StageForGlslang(Stage stage) {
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
  Unit(std::string_view text, Stage stage, glslang::EShSource source = glslang::EShSourceGlsl,
       const char* name = nullptr)
      : text_(text.data()),
        length_(static_cast<int>(text.size())),
        name_(name),
        shader_(Started(stage)) {
    CheckBracketDepth(text);
    shader_.setStringsWithLengthsAndNames(&text_, &length_, name != nullptr ? &name_ : nullptr, 1);
    shader_.setEnvInput(source, StageForGlslang(stage), glslang::EShClientVulkan, 100);
    shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  }
  glslang::TShader& shader() { return shader_; }

 private:
  static EShLanguage Started(Stage stage) {
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    return StageForGlslang(stage);
  }

  const char* text_;
  int length_;
  const char* name_;
  glslang::TShader shader_;
};

class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(const FindInclude& find) : find_(find) {}

  IncludeResult* includeLocal(const char* wanted, const char* includer, size_t depth) override {
    return Include(wanted, includer, depth, true);
  }
  IncludeResult* includeSystem(const char* wanted, const char* includer, size_t depth) override {
    return Include(wanted, includer, depth, false);
  }
  void releaseInclude(IncludeResult* /*result*/) override {}

 private:
  IncludeResult* Include(const char* wanted, const char* includer, size_t depth, bool is_quoted) {
    if (depth > kMaxIncludeDepth) {
      throw base::BadInput(1, fmt::format("'{}' is included deeper than the limit of {}; does it "
                                          "include itself?",
                                          wanted, kMaxIncludeDepth));
    }
    std::optional<IncludedFile> found = find_(wanted, includer, is_quoted);
    if (!found) return nullptr;
    const IncludedFile& file = files_.emplace_back(*std::move(found));
    return &results_.emplace_back(file.name, file.text.data(), file.text.size(), nullptr);
  }

  const FindInclude& find_;
  std::list<IncludedFile> files_;
  std::list<IncludeResult> results_;
};

// Older versions of glslang forget that a built-in function on narrow numbers is arithmetic.
void DeclareNarrowArithmetic(std::vector<uint32_t>& words) {
  constexpr size_t kHeaderWords = 5;
  std::map<uint32_t, spv::Capability> types;
  std::set<spv::Capability> declared;
  std::vector<uint32_t> missing;
  FindInstruction(words, [&](spv::Op op, std::span<const uint32_t> operands) {
    if (op == spv::Op::OpCapability) declared.insert(static_cast<spv::Capability>(operands[0]));
    if (op == spv::Op::OpTypeFloat && operands[1] == 16)
      types[operands[0]] = spv::Capability::Float16;
    if (op == spv::Op::OpTypeInt && operands[1] < 32)
      types[operands[0]] = operands[1] == 8 ? spv::Capability::Int8 : spv::Capability::Int16;
    if (op == spv::Op::OpTypeVector && types.contains(operands[1]))
      types[operands[0]] = types[operands[1]];
    if (op == spv::Op::OpExtInst && types.contains(operands[0]) &&
        declared.insert(types[operands[0]]).second)
      Append(missing, spv::Op::OpCapability, {static_cast<uint32_t>(types[operands[0]])});
    return op == spv::Op::OpFunction && types.empty();
  });
  words.insert(words.begin() + kHeaderWords, missing.begin(), missing.end());
}

std::vector<uint32_t> ToSpirv(const glslang::TProgram& program, Stage stage) {
  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  spv::SpvBuildLogger logger;
  std::vector<uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(StageForGlslang(stage)), words, &logger, &options);
  if (const std::string log = logger.getAllMessages();
      log.find("Missing functionality") != std::string::npos) {
    throw base::Unsupported(fmt::format("something that glslang lacks ({})", base::Trim(log)));
  }
  DeclareNarrowArithmetic(words);
  return words;
}

template <typename Number>
std::optional<uint64_t> BitsOfNumber(std::string_view text, auto... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base...);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  uint64_t bits = 0;
  std::memcpy(&bits, &number, sizeof number);
  return bits;
}

// `type` is the operands of its declaration.
std::optional<uint64_t> BitsOfText(std::string_view text, spv::Op kind,
                                   std::span<const uint32_t> type) {
  if (kind == spv::Op::OpTypeBool) {
    const bool is_true = text == "true" || text == "1";
    return is_true || text == "false" || text == "0" ? std::optional(is_true) : std::nullopt;
  }
  const uint32_t width = WordAt(type, 1);
  if (kind == spv::Op::OpTypeFloat) {
    const auto bits = width == 64 ? BitsOfNumber<double>(text) : BitsOfNumber<float>(text);
    if (!bits || width != 16) return bits;
    return std::bit_cast<uint16_t>(static_cast<_Float16>(std::bit_cast<float, uint32_t>(*bits)));
  }
  const auto bits = text.starts_with("0x")  ? BitsOfNumber<uint64_t>(text.substr(2), 16)
                    : text.starts_with('-') ? BitsOfNumber<int64_t>(text)
                                            : BitsOfNumber<uint64_t>(text);
  const bool fits =
      bits && std::cmp_less_equal(std::bit_width(text[0] == '-' ? ~*bits << 1 : *bits), width);
  return fits ? bits : std::nullopt;
}

// The text of a value, as its constant's type has it.
std::vector<uint32_t> BitsOf(std::span<const uint32_t> words, const Specialization& value) {
  using Operands = std::span<const uint32_t>;
  const auto mark = FindInstruction(words, [&](spv::Op op, Operands operands) {
    return op == spv::Op::OpDecorate && operands.size() == 3 &&
           operands[1] == static_cast<uint32_t>(spv::Decoration::SpecId) &&
           operands[2] == value.constant_id;
  });
  const auto constant = FindInstruction(words, [&](spv::Op op, Operands operands) {
    return mark && op >= spv::Op::OpSpecConstantTrue && op <= spv::Op::OpSpecConstant &&
           WordAt(operands, 1) == (*mark)[0];
  });
  spv::Op kind = spv::Op::OpNop;
  const auto type = FindInstruction(words, [&](spv::Op op, Operands operands) {
    kind = op;
    return constant && op >= spv::Op::OpTypeBool && op <= spv::Op::OpTypeFloat &&
           WordAt(operands, 0) == (*constant)[0];
  });
  if (!type) {
    throw base::BadInput(
        0, fmt::format("the shader has no specialisation constant {}", value.constant_id));
  }
  const std::optional<uint64_t> bits = BitsOfText(value.text, kind, *type);
  if (!bits) {
    throw base::BadInput(0, fmt::format("'{}' is no value for specialisation constant {}",
                                        value.text, value.constant_id));
  }
  std::vector<uint32_t> result = {static_cast<uint32_t>(*bits)};
  if (type->size() > 1 && (*type)[1] == 64) result.push_back(*bits >> 32);
  return result;
}

spv_target_env EnvironmentOf(std::span<const uint32_t> words) {
  constexpr uint32_t kSpirv13 = 0x10300;
  return words.size() > 1 && words[1] > kSpirv13 ? SPV_ENV_VULKAN_1_3 : SPV_ENV_VULKAN_1_1;
}

// Nothing if a pass fails.
std::optional<std::vector<uint32_t>> RunPasses(
    std::span<const uint32_t> words, const std::function<void(spvtools::Optimizer&)>& add_passes) {
  spvtools::Optimizer optimizer(EnvironmentOf(words));
  add_passes(optimizer);
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<uint32_t> result;
  if (!optimizer.Run(words.data(), words.size(), &result, options)) return std::nullopt;
  return result;
}

}  // namespace

std::vector<uint32_t> Specialize(std::vector<uint32_t> words,
                                 std::span<const Specialization> specializations) {
  const auto is_open = [](spv::Op op, std::span<const uint32_t> /*operands*/) {
    return op >= spv::Op::OpSpecConstantTrue && op <= spv::Op::OpSpecConstantOp;
  };
  std::unordered_map<uint32_t, std::vector<uint32_t>> values;
  for (const Specialization& value : specializations) {
    if (value.text.empty()) {
      values[value.constant_id] = {value.bits};
      continue;
    }
    values[value.constant_id] = BitsOf(words, value);
  }
  if (!FindInstruction(words, is_open)) return words;
  auto frozen = RunPasses(words, [&](spvtools::Optimizer& passes) {
    passes.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(values))
        .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
        .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass());
  });
  if (!frozen) throw base::Unsupported("specialisation constants that cannot be folded");
  return *std::move(frozen);
}

std::vector<uint32_t> WithoutUnused(std::span<const uint32_t> words) {
  auto rest = RunPasses(words, [](spvtools::Optimizer& passes) {
    passes.RegisterPass(spvtools::CreateFlattenDecorationPass())
        .RegisterPass(spvtools::CreateStripNonSemanticInfoPass())
        .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
        .RegisterPass(spvtools::CreateDeadVariableEliminationPass());
  });
  if (!rest) throw base::Unsupported("a module that SPIRV-Tools cannot take apart");
  return *std::move(rest);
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

  return Specialize(ToSpirv(program, stage), options.specializations);
}

std::vector<uint32_t> CompileHlsl(std::string_view text, Stage stage, const std::string& entry) {
  Unit unit(text, stage, glslang::EShSourceHlsl);
  glslang::TShader& shader = unit.shader();
  shader.setEntryPoint(entry.c_str());
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  // Direct3D numbers each class of register on its own.
  if (text.find("vk::binding") == std::string_view::npos) {
    shader.setShiftBinding(glslang::EResTexture, 100);
    shader.setShiftBinding(glslang::EResSampler, 200);
    for (const auto kind : {glslang::EResUav, glslang::EResImage})
      shader.setShiftBinding(kind, 300);
    shader.setShiftBinding(glslang::EResSsbo, 100);
    shader.setHlslIoMapping(true);
  }
  if (!shader.parse(GetDefaultResources(), kDefaultVersion, false, kHlslMessages))
    ThrowFirstError(shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(kHlslMessages) || !program.mapIO()) ThrowFirstError(program.getInfoLog());
  if (std::string_view(program.getInfoLog()).find("Entry point not found") != std::string::npos) {
    throw base::BadInput(
        0, fmt::format("there is no function '{}'; name the entry point with --entry", entry));
  }
  auto legal = RunPasses(ToSpirv(program, stage),
                         [](spvtools::Optimizer& passes) { passes.RegisterLegalizationPasses(); });
  if (!legal) throw base::Unsupported("HLSL that SPIRV-Tools cannot make legal for Vulkan");
  return *std::move(legal);
}

std::string Preprocess(const IncludedFile& file, Language language, Stage stage,
                       const std::string& defines, const FindInclude& find) {
  const bool is_hlsl = language == Language::kHlsl;
  const std::string preamble =
      (is_hlsl ? "" : "#extension GL_GOOGLE_include_directive : enable\n") + defines;
  Unit unit(file.text, stage, is_hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl,
            file.name.c_str());
  unit.shader().setPreamble(preamble.c_str());
  Includer includer(find);
  std::string output;
  if (unit.shader().preprocess(GetDefaultResources(), kDefaultVersion, ENoProfile, false, false,
                               is_hlsl ? kHlslMessages : kMessages, &output, includer))
    return output;
  std::string log = unit.shader().getInfoLog();
  const std::string here = fmt::format("ERROR: {}:", file.name);
  if (const size_t at = log.find(here); at != std::string::npos)
    log.replace(at, here.size(), "ERROR: 0:");
  ThrowFirstError(log);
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
