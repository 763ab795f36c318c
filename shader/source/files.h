// From a file as people have it to cases that stand alone: with what it includes, its macros
// expanded, as text, and with a header for what its name and the command line say.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shader/case/header.h"

namespace wavediff::shader {

struct FileOptions {
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;  // NAME or NAME=VALUE.
  std::optional<Stage> stage;
  std::string entry;
  std::vector<Specialization> specializations = {};
  std::vector<StoredValues> buffers = {};
  std::optional<std::array<uint32_t, 3>> workgroups = {};
};

// Whether a scan of a folder should take it: a shader or a case, but not what one includes.
bool IsShaderFile(const std::string& path, std::optional<Stage> stage = std::nullopt);

// Whether ReadCases would run glslang or SPIRV-Tools, whose time only a worker's limits bound.
bool NeedsTools(const std::string& path, const FileOptions& options);

// One case, but for a .slang file one for each stage. Throws BadInput, and Unsupported for a stage
// that wavediff lacks.
std::vector<std::string> ReadCases(const std::string& path, const FileOptions& options);

struct Origin {
  std::string path;
  uint32_t line = 0;
};
// Where a line of a case from the file at `path` came from.
Origin OriginOf(std::string_view path, std::string_view text, uint32_t line);
// The case without the comments that OriginOf goes by, which name the user's files.
std::string WithoutOrigins(std::string_view text);

}  // namespace wavediff::shader
