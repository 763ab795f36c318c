// Single bundles, fetches and exports in the chip's own terms, once registers are allocated.
#pragma once

#include "backend/builtin/r600/schedule.h"
#include "backend/common/faults.h"
#include "isa/r600/code.h"

namespace wavediff::backend::r600 {

hw::Bundle TranslateBundle(const Function& function, const Bundle& bundle, const KcacheSets& kcache,
                           Faults faults);

// A sample with explicit gradients is three instructions, of which it is the last.
struct FetchSequence {
  std::span<const hw::FetchInstruction> Instructions() const { return {fetches.data(), size}; }

  std::array<hw::FetchInstruction, 3> fetches;
  size_t size = 0;
};
FetchSequence TranslateFetch(const Function& function, const Instruction& instruction);

hw::ExportFields TranslateExport(const Function& function, const Export& exported);

}  // namespace wavediff::backend::r600
