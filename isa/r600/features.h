// Features in which the R600 chips differ, beyond those of isa::Chip.
#pragma once

#include <cstdint>

#include "isa/chip.h"

namespace wavediff::isa::r600 {

struct Features {
  // Stack elements that the chip takes for itself while a push is open.
  uint32_t stack_spare_elements = 0;
  bool loops_need_stack_spare = false;  // It takes them while a loop is open, too.
  bool tex_clause_fetches_vertices = false;
};

constexpr Features FeaturesOf(const Chip& chip) {
  if (chip.encoding == Encoding::kR700) return {2, false, false};
  if (chip.encoding == Encoding::kEvergreen) return {1, false, true};
  return {2, true, true};
}

}  // namespace wavediff::isa::r600
