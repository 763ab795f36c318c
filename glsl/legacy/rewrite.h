// Rewrites OpenGL-style GLSL as text that glslang takes under its relaxed Vulkan rules.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/lexer.h"
#include "glsl/stage.h"

namespace wavediff::glsl::legacy {

// Goes before a name that GLSL 4.50 for Vulkan lacks or reserves.
inline constexpr std::string_view kPrefix = "wd_";

struct RewriteOptions {
  // Built-in arrays get their full size, so that they match in every compilation unit.
  bool whole_arrays = false;
  // Tokens to leave out, in their order.
  std::vector<const Token*> dropped;
};

// `tokens` are those of `source`.
std::string Rewrite(std::string_view source, std::span<const Token> tokens, Stage stage,
                    const RewriteOptions& options);

}  // namespace wavediff::glsl::legacy
