// Input past one of these limits is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace wavediff::shader {

// Brackets of any kind in the text, and branches, loops and calls once every call is inlined.
inline constexpr uint32_t kMaxNesting = 256;
inline constexpr uint32_t kMaxIncludeDepth = 32;
// SPIR-V instructions once every call is inlined. One on a large value counts once per 4 words.
inline constexpr uint32_t kMaxInlinedInstructions = 100'000;
// 32-bit words in one value, or in one variable that is not a buffer.
inline constexpr uint32_t kMaxVariableWords = 16'384;
// 32-bit words in all such variables together, once every call is inlined.
inline constexpr uint32_t kMaxTotalVariableWords = 65'536;
// 32-bit words in the fixed-size part of a buffer block.
inline constexpr uint32_t kMaxBlockWords = 1 << 20;
// Elements in an array of buffers, textures or samplers.
inline constexpr uint32_t kMaxDescriptorArray = 256;
inline constexpr uint32_t kMaxLocations = 32;
// SPIR-V instructions that one wave may run. A shader that needs more is inconclusive.
inline constexpr uint64_t kMaxSteps = 1'000'000;

}  // namespace wavediff::shader
