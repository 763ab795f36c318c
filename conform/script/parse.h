// Reads conformance scripts. Each function takes any bytes, and throws BadInput for a script that
// is malformed or past a limit, and Unsupported for one that needs something which we lack.
#pragma once

#include <cstdint>
#include <string_view>

#include "conform/script/script.h"

namespace wavediff::conform {

// Amber runs VkRunner's format too, with tighter tolerances and its own layout of uniform data.
enum class VkDefaults : uint8_t { kVkRunner, kAmber };

Script ParsePiglit(std::string_view bytes);
Script ParseVkRunner(std::string_view bytes, VkDefaults defaults = VkDefaults::kVkRunner);
Script ParseAmber(std::string_view bytes);

// The content decides the format. Of the path, only the ending .vkscript matters: Amber's defaults.
Script ParseScript(std::string_view bytes, std::string_view path = {});

// Whether a file found in a folder is named like a script.
bool HasScriptExtension(std::string_view path);

}  // namespace wavediff::conform
