// From the paths and options of a command line to the texts of cases.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"
#include "shader/source/files.h"

namespace wavediff::cli {

void NotePassedOver(std::span<const std::string> files);

// The files among the paths, and the wanted ones below the folders. Says what it passes over.
std::vector<std::string> FilesOf(const std::vector<std::string>& paths,
                                 const std::function<bool(std::string_view)>& wanted);
std::vector<std::string> CaseFilesOf(const std::vector<std::string>& paths,
                                     std::optional<shader::Stage> stage = std::nullopt);

struct ShadersAndKernels {
  std::vector<std::string> shaders;
  std::vector<std::string> kernels;
};
ShadersAndKernels ShadersAndKernelsOf(const Arguments& arguments);

// These throw BadInput that names the option.
std::vector<shader::StoredWord> WordsOf(std::string_view option, std::string_view text);
std::array<uint32_t, 3> SizeOf(std::string_view option, std::string_view text, uint32_t most);
shader::FileOptions FileOptionsOf(const Arguments& arguments);

// As shader::ReadCases, in a worker where that is needed.
std::vector<std::string> ReadCases(const std::string& path, const shader::FileOptions& options);
// Throws BadInput too if the file has several.
std::string ReadCase(const std::string& path, const shader::FileOptions& options = {});

}  // namespace wavediff::cli
