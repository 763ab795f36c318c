#include "backend/vulkan/zeroed_memory.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace wavediff::backend::vulkan {
namespace {

void* Allocate(void* /*user*/, size_t bytes, size_t alignment, VkSystemAllocationScope /*scope*/) {
  void* memory = memalign(alignment, bytes);
  return memory == nullptr ? nullptr : std::memset(memory, 0, malloc_usable_size(memory));
}

void Free(void* /*user*/, void* memory) { std::free(memory); }

void* Reallocate(void* user, void* old, size_t bytes, size_t alignment,
                 VkSystemAllocationScope scope) {
  void* memory = bytes == 0 ? nullptr : Allocate(user, bytes, alignment, scope);
  if (memory != nullptr && old != nullptr)
    std::memcpy(memory, old, std::min(bytes, malloc_usable_size(old)));
  if (memory != nullptr || bytes == 0) Free(user, old);
  return memory;
}

constexpr VkAllocationCallbacks kCallbacks = {
    .pfnAllocation = Allocate, .pfnReallocation = Reallocate, .pfnFree = Free};

}  // namespace

const VkAllocationCallbacks* ZeroedMemory() { return &kCallbacks; }

}  // namespace wavediff::backend::vulkan
