// The host memory for a driver's objects.
#pragma once

#include "backend/vulkan/api.h"

namespace wavediff::backend::vulkan {

// RADV copies parts of an image view that it never wrote into the padding of a descriptor. What was
// on the heap before could pass for another descriptor there, so this memory starts as zeros.
const VkAllocationCallbacks* ZeroedMemory();

}  // namespace wavediff::backend::vulkan
