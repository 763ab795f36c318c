// Seeded edits of a shader's typed syntax tree. Comments, and so a case's header, are dropped.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fuzz/generator/generator.h"

namespace wavediff::fuzz {

// The shader after a few edits. Nothing if the parser cannot read `source`, or it is too large
// to analyse. Any bytes are safe.
std::optional<std::string> MutateShader(std::string_view source, uint64_t seed,
                                        const GeneratorOptions& options);

// `a` with statements of `b` spliced in. Nothing if either cannot be read.
std::optional<std::string> CrossOverShaders(std::string_view a, std::string_view b, uint64_t seed,
                                            const GeneratorOptions& options);

}  // namespace wavediff::fuzz
