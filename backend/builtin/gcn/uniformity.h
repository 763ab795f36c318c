// Which values are the same in every lane, and which of those the scalar unit can compute.
#pragma once

#include <cstdint>
#include <vector>

#include "backend/common/faults.h"
#include "backend/ir/ir.h"
#include "isa/chip.h"

namespace wavediff::backend::gcn {

enum class Spread : uint8_t {
  kScalar,   // A constant, or in an SGPR. As a bool, a mask of all ones or all zeros.
  kUniform,  // The same in every active lane, but computed by the vector unit.
  kDivergent,
};

struct Uniformity {
  std::vector<Spread> values;
  // By the block that opens it: an if that splits the wave, or a loop that lanes leave at different
  // times. A loop's own values may well be uniform then, but not as seen from after it.
  std::vector<bool> divergent_constructs;

  bool IsScalar(ir::Value value) const { return values[value] == Spread::kScalar; }
  bool IsDivergent(ir::Value value) const { return values[value] == Spread::kDivergent; }
};

Uniformity AnalyzeUniformity(const ir::Function& function, isa::Target target, Faults faults);

}  // namespace wavediff::backend::gcn
