// Rewrites OpenGL-style GLSL as text that glslang takes under its relaxed Vulkan rules.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "shader/legacy/tokens.h"
#include "shader/stage.h"

namespace wavediff::shader::legacy {

// Goes before a name that GLSL 4.50 for Vulkan lacks or reserves.
inline constexpr std::string_view kPrefix = "wd_";

// `tokens` are those of `source`. The ones in `dropped`, which is in their order, are left out.
std::string Rewrite(std::string_view source, std::span<const Token> tokens, Stage stage,
                    std::span<const Token* const> dropped = {});

}  // namespace wavediff::shader::legacy
