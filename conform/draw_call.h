// Turns a script's draw into the rasteriser's: indices, attributes, links between stages, targets.
#pragma once

#include "conform/executable.h"
#include "conform/memory.h"
#include "conform/raster/draw.h"

namespace wavediff::conform {

// `fragment` may be null. OpenGL links by name and Vulkan by location. Throws BadInput.
raster::DrawCall MakeDrawCall(const Draw& draw, const Pipeline& pipeline, const Executable& vertex,
                              const Executable* fragment, bool opengl, const Memory& memory);

raster::Framebuffer MakeFramebuffer(const Pipeline& pipeline, const Executable* fragment,
                                    Memory& memory);

}  // namespace wavediff::conform
