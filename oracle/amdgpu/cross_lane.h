// Which lane a lane reads, for the instructions that move data across the wave.
#pragma once

#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {

// Offsets of ds_swizzle_b32 from these on.
inline constexpr uint16_t kSwizzleRotateMode = 0xc000;
inline constexpr uint16_t kSwizzleFftMode = 0xe000;

inline constexpr int kNoLane = -1;

// For DPP, v_permlane*, ds_swizzle_b32 and ds_bpermute_b32, whether or not that lane is on. kNoLane
// if a DPP shift runs off the end.
int SourceLane(const Wave& wave, const Step& step, int lane);

// The lanes that the row and bank masks of a DPP instruction let it write.
LaneMask DppWriteMask(const isa::gcn::Dpp& dpp);

// For v_readlane_b32, v_writelane_b32 and v_readfirstlane_b32.
int SelectedLane(const Wave& wave, const Step& step);

// Whether it is a DPP or ds_swizzle_b32 instruction that stays within each quad.
bool IsQuadPermutation(const Step& step);

}  // namespace wavediff::oracle::amdgpu
