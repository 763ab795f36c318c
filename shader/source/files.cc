#include "shader/source/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <set>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "shader/limits.h"
#include "shader/module.h"
#include "shader/source/spirv.h"

namespace wavediff::shader {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxSpirvBytes = 16 << 20;
// Followed by a number and a path: the next line is that line of that file.
constexpr std::string_view kOriginMark = "//# ";

std::string EndingOfPath(const fs::path& path) { return base::Lowered(path.extension().string()); }

Language LanguageOf(const std::string& path) {
  const std::string ending = EndingOfPath(path);
  if (ending == ".spv") return Language::kSpirv;
  if (ending == ".spvasm") return Language::kSpirvText;
  return ending == ".hlsl" ? Language::kHlsl : Language::kGlsl;
}

// By an ending, or by a word of glslc's pragma.
std::optional<spv::ExecutionModel> OtherStageNamed(std::string_view name) {
  using enum spv::ExecutionModel;
  constexpr std::pair<std::string_view, spv::ExecutionModel> kNames[] = {
      {"geom", Geometry},
      {"geometry", Geometry},
      {"tesc", TessellationControl},
      {"tesscontrol", TessellationControl},
      {"tese", TessellationControl},
      {"tesseval", TessellationControl},
      {"mesh", MeshEXT},
      {"task", MeshEXT},
      {"rgen", MissKHR},
      {"rint", MissKHR},
      {"rahit", MissKHR},
      {"rchit", MissKHR},
      {"rmiss", MissKHR},
      {"rcall", MissKHR}};
  for (const auto& [known, model] : kNames) {
    if (known == name) return model;
  }
  return std::nullopt;
}

std::optional<spv::ExecutionModel> OtherStageOf(const std::string& path) {
  const std::string ending = EndingOfPath(path);
  const std::string inner =
      ending == ".glsl" || ending == ".hlsl" ? EndingOfPath(fs::path(path).stem()) : ending;
  return inner.empty() ? std::nullopt : OtherStageNamed(std::string_view(inner).substr(1));
}

// What follows `#name` on a line, if it is that directive.
std::optional<std::string_view> Directive(std::string_view line, std::string_view name) {
  line = base::Trim(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = base::Trim(line.substr(1));
  return line.starts_with(name) ? std::optional(base::Trim(line.substr(name.size())))
                                : std::nullopt;
}

bool HasDirective(std::string_view text, std::string_view name) {
  return std::ranges::any_of(base::SplitLines(text), [&](std::string_view line) {
    return Directive(line, name).has_value();
  });
}

// The first word after `#pragma name`, with or without brackets.
std::optional<std::string_view> Pragma(std::string_view line, std::string_view name) {
  const std::optional<std::string_view> rest = Directive(line, "pragma");
  if (!rest || !rest->starts_with(name)) return std::nullopt;
  const size_t first = std::min(rest->find_first_not_of(" \t(", name.size()), rest->size());
  if (first == name.size() && first != rest->size()) return std::nullopt;
  return rest->substr(first, rest->find_first_of(" \t)/", first) - first);
}

Stage StageOfPragma(std::string_view word, uint32_t line) {
  if (word == "fragment") return Stage::kFragment;
  if (word == "vertex") return Stage::kVertex;
  if (word == "compute") return Stage::kCompute;
  if (const auto other = OtherStageNamed(word))
    throw base::Unsupported(std::string(FeatureOfStage(*other)), line);
  throw base::BadInput(line, fmt::format("there is no stage '{}'", word));
}

std::optional<Stage> StageInText(std::string_view text) {
  uint32_t number = 0;
  for (const std::string_view line : base::SplitLines(text)) {
    ++number;
    if (const auto word = Pragma(line, "shader_stage")) return StageOfPragma(*word, number);
  }
  return std::nullopt;
}

class IncludeFinder {
 public:
  explicit IncludeFinder(const FileOptions& options) : folders_(options.include_folders) {}

  std::optional<IncludedFile> operator()(const std::string& wanted, const std::string& includer,
                                         bool is_quoted) {
    std::vector<std::string> folders = folders_;
    if (is_quoted) folders = {fs::path(includer).parent_path()};
    for (const std::string& folder : folders) {
      const std::string path = (fs::path(folder) / wanted).lexically_normal();
      std::error_code error;
      if (fs::is_regular_file(path, error)) return Read(path);
    }
    return std::nullopt;
  }

 private:
  IncludedFile Read(const std::string& path) {
    if (once_.contains(fs::canonical(path)) || fs::is_empty(path)) return {path, "\n"};
    try {
      IncludedFile file = {path, base::ReadTextFile(path) + "\n"};
      for (const std::string_view line : base::SplitLines(file.text)) {
        if (Pragma(line, "once")) once_.insert(fs::canonical(path));
      }
      return file;
    } catch (const base::BadInput& error) {
      throw base::BadInput(0, fmt::format("{}: {}", path, error.what()));
    }
  }

  std::vector<std::string> folders_;
  std::set<fs::path> once_;
};

std::string DefineLines(std::span<const std::string> defines) {
  std::string lines;
  for (std::string define : defines) {
    if (define.find('=') == std::string::npos) define += "=1";
    define[define.find('=')] = ' ';
    lines += fmt::format("#define {}\n", define);
  }
  return lines;
}

void CheckFlatSize(std::string_view text) {
  if (text.size() > base::kMaxFileBytes)
    throw base::BadInput(0, "with what it includes, it is larger than the limit of 1 MiB");
}

// With marks of origin in place of #line, and without what only the preprocessor needed.
std::string Flattened(const IncludedFile& file, Language language, Stage stage,
                      const FileOptions& options) {
  const std::string output =
      Preprocess(file, language, stage, DefineLines(options.defines), IncludeFinder(options));
  std::string text;
  std::string path = file.name;
  bool is_first = true;
  for (const std::string_view line : base::SplitLines(output)) {
    const std::optional<std::string_view> extension = Directive(line, "extension");
    const bool is_ours = extension && extension->starts_with("GL_GOOGLE_");
    if (const std::optional<std::string_view> place = Directive(line, "line")) {
      const size_t quote = place->find('"');
      if (quote != std::string_view::npos)
        path = place->substr(quote + 1, place->rfind('"') - quote - 1);
      text += fmt::format("{}{} {}", kOriginMark, base::SplitWords(*place).at(0), path);
    } else if (!is_ours) {
      text += line;
    }
    // The first line is the preamble's, and no line of the file.
    if (!std::exchange(is_first, false) || !is_ours) text += '\n';
  }
  CheckFlatSize(text);
  return text;
}

// As libretro does it: includes are pasted in and the stages parted before any macro is seen. The
// lines before the first `#pragma stage` belong to every stage.
class SlangSplitter {
 public:
  SlangSplitter(const IncludedFile& file, const FileOptions& options) : options_(options) {
    Add(file, 0);
    std::erase_if(stages_, [&](const auto& each) { return !seen_.contains(each.first); });
    if (stages_.empty()) {
      throw base::BadInput(
          1,
          "it has no '#pragma stage', so it is not libretro's kind of .slang file; "
          "compile the Slang language to SPIR-V first");
    }
  }

  const std::vector<std::pair<Stage, std::string>>& stages() const { return stages_; }

 private:
  void Add(const IncludedFile& file, size_t depth) {
    uint32_t number = 0;
    for (const std::string_view line : base::SplitLines(file.text)) {
      ++number;
      const auto wanted = Directive(line, "include");
      const auto word = Pragma(line, "stage");
      if (word) seen_.insert(*(current_ = StageOfPragma(*word, depth == 0 ? number : 0)));
      if (wanted) {
        const IncludedFile included = Find(*wanted, file, number, depth);
        Mark(1, included.name);
        Add(included, depth + 1);
      } else {
        for (auto& [stage, text] : stages_)
          text.append(!word && current_.value_or(stage) == stage ? line : "").append("\n");
      }
      const bool takes_defines = Directive(line, "version") && !options_.defines.empty();
      if (takes_defines) {
        for (auto& [stage, text] : stages_) text += DefineLines(options_.defines);
      }
      if (wanted || takes_defines) Mark(number + 1, file.name);
    }
    for (const auto& [stage, text] : stages_) CheckFlatSize(text);
  }

  void Mark(uint32_t line, const std::string& path) {
    for (auto& [stage, text] : stages_) text += fmt::format("{}{} {}\n", kOriginMark, line, path);
  }

  IncludedFile Find(std::string_view quoted, const IncludedFile& includer, uint32_t line,
                    size_t depth) const {
    const auto error = [&](const std::string& cause) {
      return depth == 0 ? base::BadInput(line, cause)
                        : base::BadInput(0, fmt::format("{}:{}: {}", includer.name, line, cause));
    };
    const size_t end = quoted.find(quoted.starts_with('<') ? '>' : '"', 1);
    if (end == std::string_view::npos || quoted.find_first_of("<\"") != 0)
      throw error("#include needs a name in quotes");
    if (depth == kMaxIncludeDepth)
      throw error(fmt::format("includes nest deeper than the limit of {}", kMaxIncludeDepth));
    const std::string name(quoted.substr(1, end - 1));
    for (const bool is_beside : {quoted.starts_with('"'), false}) {
      if (auto found = IncludeFinder(options_)(name, includer.name, is_beside)) return *found;
    }
    throw error(fmt::format("there is no file '{}' to include", name));
  }

  const FileOptions& options_;
  std::vector<std::pair<Stage, std::string>> stages_ = {{Stage::kVertex, ""},
                                                        {Stage::kFragment, ""}};
  std::optional<Stage> current_;
  std::set<Stage> seen_;
};

std::string WithOptions(CaseHeader header, const std::string& text, const FileOptions& options) {
  if (!options.entry.empty()) header.entry = options.entry;
  if (options.workgroups) {
    if (header.stage != Stage::kCompute)
      throw base::BadInput(0, "--workgroups is for compute shaders");
    header.inputs.workgroups = options.workgroups;
  }
  std::ranges::copy(options.specializations, std::back_inserter(header.specializations));
  std::ranges::copy(options.buffers, std::back_inserter(header.inputs.values));
  return WithHeaderLast(header, text);
}

std::string ReadText(const std::string& path) {
  if (LanguageOf(path) != Language::kSpirv) {
    const bool is_spirv = LanguageOf(path) == Language::kSpirvText;
    return base::ReadTextFile(path, is_spirv ? kMaxSpirvBytes : base::kMaxFileBytes);
  }
  return SpirvAsText(ValidWords(base::ReadBinaryFile(path, base::kMaxFileBytes)));
}

}  // namespace

bool IsShaderFile(const std::string& path, std::optional<Stage> stage) {
  const std::string ending = EndingOfPath(path);
  if (ending == ".spv" || ending == ".spvasm" || OtherStageOf(path)) return true;
  const bool names_stage = StageOfPath(path).has_value();
  if (!names_stage && !ending.empty() && ending != ".glsl" && ending != ".hlsl" &&
      ending != ".slang")
    return false;
  std::string text;
  try {
    text = base::ReadTextFile(path);
  } catch (const base::BadInput&) {
    return names_stage;  // For the reader to refuse.
  }
  // libFuzzer gives its files no ending.
  if (base::Lowered(text).find("wavediff case") < 100) return true;
  if (ending.empty()) return false;
  if (ending == ".slang") return text.find("#pragma stage") != std::string::npos;
  const bool is_whole = HasDirective(text, "version") || text.find("main") != std::string::npos;
  if (ending == ".hlsl") return names_stage || (stage && is_whole);
  return is_whole && (names_stage || stage || text.find("shader_stage") != std::string::npos);
}

bool NeedsTools(const std::string& path, const FileOptions& options) {
  return LanguageOf(path) >= Language::kSpirvText || !options.defines.empty() ||
         HasDirective(ReadText(path), "include");
}

std::vector<std::string> ReadCases(const std::string& path, const FileOptions& options) {
  if (const auto other = OtherStageOf(path))
    throw base::Unsupported(std::string(FeatureOfStage(*other)));
  std::string text = ReadText(path);
  const Language language = std::min(LanguageOf(path), Language::kSpirvText);
  if (EndingOfPath(path) == ".slang" && !HasHeader(text)) {
    std::vector<std::string> cases;
    const SlangSplitter splitter({path, text}, options);
    for (const auto& [stage, own] : splitter.stages()) {
      if (options.stage.value_or(stage) == stage)
        cases.push_back(WithOptions(ReadHeader(own, stage), own, options));
    }
    if (cases.empty()) throw base::BadInput(0, "it does not have the stage of --stage");
    return cases;
  }

  const std::optional<Stage> named = StageOfPath(path);
  std::optional<Stage> stage = options.stage ? options.stage : StageInText(text);
  if (stage && named && stage != named) {
    throw base::BadInput(0,
                         fmt::format("its name says stage {}, but {} says {}", StageName(*named),
                                     options.stage ? "--stage" : "its pragma", StageName(*stage)));
  }
  if (!stage && language == Language::kSpirvText && !HasHeader(text))
    stage = StageOfEntryPoint(AssembleSpirv(text), options.entry);
  CaseHeader header = ReadHeader(text, stage ? stage : named);
  const bool has_work = language != Language::kSpirvText &&
                        (!options.defines.empty() || HasDirective(text, "include"));
  const std::string flat =
      has_work ? Flattened({path, text}, language, header.stage, options) : text;
  const bool has_options = !options.entry.empty() || !options.specializations.empty() ||
                           !options.buffers.empty() || options.workgroups;
  const bool says_all = HasHeader(text) ? header.language == language || language == Language::kGlsl
                                        : named && language == Language::kGlsl;
  if (says_all && !has_options && flat == text) return {text};
  if (language != Language::kGlsl) header.language = language;
  return {WithOptions(header, flat, options)};
}

Origin OriginOf(std::string_view path, std::string_view text, uint32_t line) {
  const std::vector<std::string_view> lines = base::SplitLines(text);
  for (uint32_t at = line <= lines.size() ? line : 0; at-- > 0;) {
    if (!lines[at].starts_with(kOriginMark)) continue;
    uint32_t first = 0;
    const auto [end, error] =
        std::from_chars(lines[at].begin() + kOriginMark.size(), lines[at].end(), first);
    if (error != std::errc()) continue;
    return {std::string(base::Trim({end, lines[at].end()})), first + line - at - 2};
  }
  return {std::string(path), line};
}

std::string WithoutOrigins(std::string_view text) {
  if (text.find(kOriginMark) == std::string_view::npos) return std::string(text);
  std::string rest;
  for (const std::string_view line : base::SplitLines(text))
    rest.append(line.starts_with(kOriginMark) ? "" : line).append("\n");
  return rest;
}

}  // namespace wavediff::shader
