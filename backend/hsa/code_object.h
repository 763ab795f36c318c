// Loads a kernel from an HSA code object, of version 3 or later, linked or not.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/program.h"

namespace wavediff::backend::hsa {

struct Argument {
  std::string kind;  // Its .value_kind, such as "global_buffer" or "hidden_grid_dims".
  std::string name;  // These two may be empty.
  std::string type_name;
  uint32_t offset = 0;
  uint32_t size = 0;

  bool IsHidden() const { return kind.starts_with("hidden_"); }
  bool IsBuffer() const { return kind == "global_buffer"; }
  bool IsSharedPointer() const { return kind == "dynamic_shared_pointer"; }
};

struct Kernel {
  std::string name;
  isa::Program program;  // With the object's data, but nothing of a dispatch.
  std::vector<Argument> arguments;
  uint32_t argument_bytes = 0;
  uint32_t most_invocations = 0;  // Of a workgroup.
  std::optional<std::array<uint32_t, 3>> required_size;
  uint32_t user_sgpr_flags = 0;  // The descriptor's kernel_code_properties.
  uint32_t user_sgpr_count = 0;
};

// Both throw base::BadInput, or base::Unsupported for a chip or a feature that is not modelled.
const isa::Chip& ChipOf(std::string_view object);
// `name` may be empty if there is only one kernel.
Kernel LoadKernel(std::string_view object, std::string_view name);

}  // namespace wavediff::backend::hsa
