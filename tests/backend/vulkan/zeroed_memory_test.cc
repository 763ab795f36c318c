#include "backend/vulkan/zeroed_memory.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <span>

namespace wavediff::backend::vulkan {
namespace {

using testing::Each;

std::span<uint8_t> Resize(std::span<uint8_t> old, size_t bytes, size_t alignment) {
  void* memory = ZeroedMemory()->pfnReallocation(nullptr, old.data(), bytes, alignment,
                                                 VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
  return {static_cast<uint8_t*>(memory), bytes};
}

TEST(ZeroedMemory, HoldsNothingOfWhatWasFreed) {
  for (int round = 0; round < 3; ++round) {
    const std::span<uint8_t> bytes = Resize({}, 400, 8);
    EXPECT_THAT(bytes, Each(0));
    std::ranges::fill(bytes, 0x55);
    Resize(bytes, 0, 8);
  }
}

TEST(ZeroedMemory, KeepsItsContentsAndItsAlignmentWhenItGrows) {
  const std::span<uint8_t> small = Resize({}, 100, 256);
  std::ranges::fill(small, 0x55);
  const std::span<uint8_t> large = Resize(small, 1000, 256);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(large.data()) % 256, 0);
  EXPECT_THAT(large.first(100), Each(0x55));
  EXPECT_THAT(large.subspan(100), Each(0));
  Resize(large, 0, 256);
}

}  // namespace
}  // namespace wavediff::backend::vulkan
