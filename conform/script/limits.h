// A script past one of these limits is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace wavediff::conform {

inline constexpr size_t kMaxScriptBytes = 4 << 20;
// Either side of a framebuffer or a texture.
inline constexpr uint32_t kMaxImageSide = 4096;
inline constexpr uint32_t kMaxColorAttachments = 8;
inline constexpr uint64_t kMaxBufferBytes = 64 << 20;
// What one run of a shader can reach: all its buffers together, and all its textures' texels.
inline constexpr uint64_t kMaxBoundBytes = 16 << 20;
inline constexpr uint64_t kMaxBoundTexels = 8 << 20;
// Every buffer, pipeline and command together, with repeats written out.
inline constexpr uint64_t kMaxScriptMemory = 192 << 20;
inline constexpr size_t kMaxDescriptors = 1024;
// The numbers in one element of a buffer.
inline constexpr size_t kMaxFields = 65'536;
// The vertices of one draw, over all its instances; also the highest vertex index.
inline constexpr uint32_t kMaxVertices = 1 << 20;
inline constexpr uint32_t kMaxWorkgroupsPerAxis = 65'535;
inline constexpr uint64_t kMaxDispatchWaves = 1 << 17;

}  // namespace wavediff::conform
