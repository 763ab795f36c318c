// Copies and spills that stand just before exec is restored, and so miss the lanes that come back.
// Those of phis belong there, and those of a register allocator do not.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "oracle/amdgpu/code.h"

namespace wavediff::oracle::amdgpu {

// A plain move, or a swap.
bool IsVectorCopy(const Step& step);
// A load or store at a fixed address is how a spill looks.
bool MayBeSpill(const Step& step);
// A copy, a spill, or something that may stand among them.
bool IsFiller(const Step& step);

// Whether nothing but fillers lie between this step and one that widens exec.
bool RestoresExecLate(const Code& code, uint32_t first);

// Whether nothing but fillers lie between this step and a join that restores exec. That is the
// place of a phi's copies.
bool EndsArm(const Code& code, uint32_t first);

// Moves each such copy in turn, with those that follow it, below the restore that comes next.
std::optional<Clue> TryLateCopyRepairs(const Code& code,
                                       const std::function<bool(Machine&)>& mends);

}  // namespace wavediff::oracle::amdgpu
