// Draws and dispatches on a Vulkan device.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "backend/vulkan/device.h"
#include "backend/vulkan/spirv_edits.h"
#include "conform/raster/draw.h"

namespace wavediff::conform::device {

// A shader with what is bound to it.
struct BoundShader {
  const shader::Module* module = nullptr;
  const shader::Resources* resources = nullptr;
  // For each of the resources' buffers, the memory that it stands for, which a run reads and
  // writes. Empty: the buffer's own words are read, and nothing is written back.
  std::vector<std::span<uint8_t>> memory;
  int required_wave_size = 0;
};

// The device itself is opened on first use, since a driver does not survive a fork.
class Gpu {
 public:
  // Asks the device what it is, in a worker. Throws base::BadInput.
  explicit Gpu(uint32_t index);

  const backend::vulkan::DeviceFacts& facts() const { return facts_; }
  // The strictest that the device offers, but for floats.
  backend::vulkan::Demands demands() const;

  // These throw base::Unsupported for what the device lacks, and vulkan::Error if it fails.
  void Dispatch(const BoundShader& compute, std::array<uint32_t, 3> workgroups);
  // Returns what Vulkan could not do as the call asks, if anything; the draw is made without it.
  std::string Draw(const raster::DrawCall& call, const BoundShader& vertex,
                   const BoundShader* fragment, const raster::Framebuffer& framebuffer);

  bool exact_floats = false;

 private:
  const backend::vulkan::Device& Opened();

  uint32_t index_;
  backend::vulkan::DeviceFacts facts_;
  std::unique_ptr<backend::vulkan::Device> device_;
};

}  // namespace wavediff::conform::device
