// The names that scripts give to Vulkan's and OpenGL's enumerations and features. A name may have
// either API's prefix or none, in any case.
#pragma once

#include <cstdint>
#include <string_view>

#include "conform/raster/format.h"
#include "conform/raster/state.h"
#include "conform/script/reader.h"

namespace wavediff::conform {

raster::Format ReadFormat(Words& words);
raster::Topology ReadTopology(Words& words);
// `==`, `<` and so on.
raster::CompareOp ReadOperator(Words& words);

void Read(Words& words, bool& value);
void Read(Words& words, float& value);
void Read(Words& words, uint32_t& value);
void Read(Words& words, raster::PolygonMode& value);
void Read(Words& words, raster::CullMode& value);
void Read(Words& words, raster::FrontFace& value);
void Read(Words& words, raster::CompareOp& value);
void Read(Words& words, raster::StencilOp& value);
void Read(Words& words, raster::BlendFactor& value);
void Read(Words& words, raster::BlendOp& value);
void Read(Words& words, raster::LogicOp& value);
uint32_t ReadColorMask(Words& words);

// If the statement begins with `keyword`, reads the value that follows.
template <typename T>
bool ReadIf(Words& words, std::string_view keyword, T& value) {
  if (!words.Accept(keyword)) return false;
  Read(words, value);
  return true;
}

// Takes the name of a Vulkan feature or extension, and throws Unsupported unless we have it.
void RequireVulkanFeature(Words& words);
// Throws Unsupported if we lack this OpenGL extension; with `!` before it, if we have it.
void RequireOpenGlExtension(const Words& at, std::string_view name);

}  // namespace wavediff::conform
