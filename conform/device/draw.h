// The rasteriser's draw call, as a pipeline and commands of Vulkan.
#pragma once

#include "conform/device/job.h"

namespace wavediff::conform::device {

// As Gpu::Draw.
std::string Draw(Job& job, const raster::DrawCall& call, const BoundShader& vertex,
                 const BoundShader* fragment, const raster::Framebuffer& framebuffer);

}  // namespace wavediff::conform::device
