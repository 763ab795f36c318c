// SPIR-V as people hand it over: a binary or a text, with any number of entry points.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shader/stage.h"

namespace wavediff::shader {

// All of these throw BadInput for what is no valid module.

bool HasSpirvMagic(std::string_view bytes);
std::vector<uint32_t> ValidWords(std::string_view bytes);

// With one instruction to a line, and the module's version in a comment.
std::string SpirvAsText(std::span<const uint32_t> words);

// Whether line markers give the lines of the text, in place of those of the module's own source.
enum class Lines : uint8_t { kOfText, kNone };
std::vector<uint32_t> AssembleSpirv(std::string_view text, Lines lines = Lines::kOfText);

// The stage of the entry point of this name, or of the only one. Throws Unsupported for others.
Stage StageOfEntryPoint(std::span<const uint32_t> words, std::string_view name);

std::vector<uint32_t> WithOneEntryPoint(std::span<const uint32_t> words, Stage stage,
                                        std::string_view name);

}  // namespace wavediff::shader
