#include "cli/files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "base/files.h"
#include "base/message.h"
#include "base/numbers.h"
#include "base/text.h"
#include "cli/common.h"
#include "cli/kernel_files.h"
#include "shader/limits.h"

namespace wavediff::cli {
namespace {

uint32_t NumberIn(std::string_view text, uint32_t least, uint32_t most) {
  const std::optional<uint32_t> number = base::NumberIn<uint32_t>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw base::BadInput(
      0, fmt::format("expected a number from {} to {}, found '{}'", least, most, text));
}

std::pair<std::string_view, std::string_view> SplitAtEquals(std::string_view text,
                                                            std::string_view form) {
  const size_t at = text.find('=');
  if (at == std::string_view::npos)
    throw base::BadInput(0, fmt::format("expected {}, found '{}'", form, text));
  return {text.substr(0, at), text.substr(at + 1)};
}

std::vector<shader::StoredWord> WordsOfFile(const std::string& path) {
  const std::string bytes = base::ReadBinaryFile(path, size_t{4} * shader::kMaxBlockWords);
  std::vector<shader::StoredWord> words((bytes.size() + 3) / 4);
  for (size_t n = 0; n < words.size(); ++n)
    std::memcpy(&words[n].bits, &bytes[4 * n], std::min<size_t>(4, bytes.size() - 4 * n));
  return words;
}

// What a worker made of a file.
struct Reading {
  std::vector<std::string> cases;
  std::optional<check::Refusal> refusal;
  bool is_unsupported = false;
  void Fields(auto& visit) { visit(cases, refusal, is_unsupported); }
};

Reading TryToRead(const std::string& path, const shader::FileOptions& options) {
  try {
    return {.cases = shader::ReadCases(path, options)};
  } catch (const base::BadInput& error) {
    return {.refusal = check::Refusal{error.line(), error.what()}};
  } catch (const base::Unsupported& lack) {
    return {.refusal = check::Refusal{lack.line(), lack.what()}, .is_unsupported = true};
  }
}

}  // namespace

void NotePassedOver(std::span<const std::string> files) {
  constexpr size_t kMostNamed = 3;
  if (files.empty()) return;
  PrintError(
      fmt::format("wavediff: note: passed over {} (hidden, included, or with another ending): {}{}",
                  base::Counted(files.size(), "file"),
                  fmt::join(files.first(std::min(files.size(), kMostNamed)), ", "),
                  files.size() > kMostNamed ? ", ..." : ""));
}

std::vector<std::string> FilesOf(const std::vector<std::string>& paths,
                                 const std::function<bool(std::string_view)>& wanted) {
  base::Scan scan = base::ExpandPaths(paths, wanted);
  NotePassedOver(scan.passed_over);
  return std::move(scan.files);
}

std::vector<std::string> CaseFilesOf(const std::vector<std::string>& paths,
                                     std::optional<shader::Stage> stage) {
  return FilesOf(paths, [stage](std::string_view path) {
    return shader::IsShaderFile(std::string(path), stage);
  });
}

ShadersAndKernels ShadersAndKernelsOf(const Arguments& arguments) {
  const std::optional<shader::Stage> stage = StageOf(arguments);
  // Beside a finding there may be its IR, which is no kernel.
  const auto is_wanted = [&](std::string_view path) {
    if (!IsKernelIr(path)) return shader::IsShaderFile(std::string(path), stage);
    std::string bytes = base::ReadBytes(std::string(path)).value_or("");
    std::erase(bytes, '\0');
    return bytes.starts_with("BC") || bytes.find("amdgpu_kernel") != std::string::npos;
  };
  ShadersAndKernels files;
  for (std::string& path : FilesOf(arguments.paths, is_wanted))
    (IsKernel(path) ? files.kernels : files.shaders).push_back(std::move(path));
  if (files.kernels.empty()) RefuseKernelOptions(arguments);
  return files;
}

std::vector<shader::StoredWord> WordsOf(std::string_view option, std::string_view text) {
  constexpr std::string_view kFile = "file:";
  return InFile(option, [&] {
    if (!text.starts_with(kFile)) return shader::ReadWords(base::SplitAtCommas(text));
    const std::string path(text.substr(kFile.size()));
    return InFile(path, [&] { return WordsOfFile(path); });
  });
}

std::array<uint32_t, 3> SizeOf(std::string_view option, std::string_view text, uint32_t most) {
  return InFile(option, [&] { return check::ReadSize(text, most); });
}

shader::FileOptions FileOptionsOf(const Arguments& arguments) {
  if (std::ranges::none_of(arguments.paths, [](const std::string& path) {
        return IsKernel(path) || base::IsFolder(path);
      }))
    RefuseKernelOptions(arguments);
  shader::FileOptions options = {arguments.include_folders, arguments.defines, StageOf(arguments),
                                 arguments.entry};
  for (const std::string& folder : options.include_folders) {
    if (!base::IsFolder(folder))
      throw base::BadInput(0, fmt::format("-I: {} is no folder", folder));
  }
  for (const std::string& given : arguments.specializations) {
    options.specializations.push_back(InFile("--spec", [&] {
      const auto [id, value] = SplitAtEquals(given, "ID=VALUE");
      return shader::Specialization{.constant_id = NumberIn(id, 0, UINT32_MAX),
                                    .text = std::string(value)};
    }));
  }
  for (const std::string& given : arguments.buffers) {
    const auto parts =
        InFile("--buffer", [&] { return SplitAtEquals(given, "SET.BINDING=WORDS"); });
    options.buffers.push_back(
        {.kind = shader::StoredKind::kContents,
         .binding = InFile("--buffer", [&] { return shader::ReadBinding(parts.first); }),
         .words = WordsOf("--buffer", parts.second)});
  }
  if (!arguments.workgroups.empty())
    options.workgroups = SizeOf("--workgroups", arguments.workgroups, shader::kMaxWorkgroups);
  return options;
}

std::vector<std::string> ReadCases(const std::string& path, const shader::FileOptions& options) {
  if (base::IsFolder(path)) throw base::BadInput(0, "this folder cannot be read, or has no shader");
  if (IsKernel(path)) throw base::BadInput(0, "it is a kernel, which this command does not take");
  if (!shader::NeedsTools(path, options)) return shader::ReadCases(path, options);
  const base::Reply reply =
      base::Worker([&](std::string_view /*request*/, base::Watchdog& watchdog) {
        watchdog.Enter(base::Phase::kFrontend);
        return base::Pack(TryToRead(path, options));
      }).Call("");
  const auto* death = std::get_if<base::Death>(&reply);
  Reading reading = death != nullptr ? Reading{.refusal = check::RefusalAfter(*death)}
                                     : base::Unpack<Reading>(std::get<std::string>(reply));
  if (!reading.refusal) return std::move(reading.cases);
  if (reading.is_unsupported)
    throw base::Unsupported(reading.refusal->cause, reading.refusal->line);
  throw base::BadInput(reading.refusal->line, reading.refusal->cause);
}

std::string ReadCase(const std::string& path, const shader::FileOptions& options) {
  std::vector<std::string> cases = cli::ReadCases(path, options);
  if (cases.size() > 1) throw base::BadInput(0, "it has several stages; choose one with --stage");
  return std::move(cases.front());
}

}  // namespace wavediff::cli
