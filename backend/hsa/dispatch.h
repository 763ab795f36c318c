// What the HSA runtime does to start a kernel.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "backend/hsa/code_object.h"

namespace wavediff::backend::hsa {

struct Grid {
  std::array<uint32_t, 3> workgroups = {1, 1, 1};
  std::array<uint32_t, 3> workgroup_size = {1, 1, 1};
};

// `values` has the words of each argument that is not hidden: its bytes, a buffer's address, or the
// size of the shared memory that it points to.
isa::Program Dispatch(const Kernel& kernel, const Grid& grid,
                      std::span<const std::vector<uint32_t>> values);

}  // namespace wavediff::backend::hsa
