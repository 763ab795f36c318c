// A shader in any language, and the one way from it to a module.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shader/frontend.h"
#include "shader/legacy/legacy.h"
#include "shader/module.h"

namespace wavediff::shader {

struct Source {
  Language language = Language::kGlsl;
  std::string bytes;  // Text is clean: see base::CleanText.
  Stage stage = Stage::kFragment;
  std::vector<Specialization> specializations = {};
  std::vector<std::string> linked = {};  // More compilation units of the same stage.
  std::string entry = {};                // Empty: `main`, or a module's only one of the stage.
};

// Throws BadInput or Unsupported. What OpenGL needs beside the module goes to `linkage`.
//
// The module is valid, with one exception. Validation costs most of what glslang does, so what
// glslang has just made is trusted: call ValidateSpirv before reporting a failure.
Module Load(const Source& source, LegacyShader* linkage = nullptr);

}  // namespace wavediff::shader
