#include "oracle/amdgpu/cross_lane.h"

namespace wavediff::oracle::amdgpu {
namespace {

constexpr int kRowSize = 16;

int QuadSource(uint32_t permutation, int lane) {
  return (lane & ~3) | static_cast<int>(permutation >> (lane % 4 * 2) & 3);
}

int DppSource(const isa::gcn::Dpp& dpp, int lane, int size) {
  using namespace isa::gcn;
  const uint16_t control = dpp.control;
  const int row = lane & -kRowSize;
  const int column = lane % kRowSize;
  const int distance = control % kRowSize;
  if (control < kDppRowShl) return QuadSource(control, lane);
  if (control < kDppRowShr) return column + distance < kRowSize ? lane + distance : kNoLane;
  if (control < kDppRowRor) return column >= distance ? lane - distance : kNoLane;
  if (control < kDppWaveShl) return row + (column + kRowSize - distance) % kRowSize;
  if (control == kDppEight)
    return (lane & ~7) | static_cast<int>(dpp.eight_lanes >> (lane % 8 * 3) & 7);
  if (control >= kDppRowXmask) return lane ^ distance;
  if (control >= kDppRowShare) return row + distance;
  switch (control) {
    case kDppWaveShl: return lane + 1 < size ? lane + 1 : kNoLane;
    case kDppWaveRol: return (lane + 1) % size;
    case kDppWaveShr: return lane > 0 ? lane - 1 : kNoLane;
    case kDppWaveRor: return (lane + size - 1) % size;
    case kDppRowMirror: return lane ^ 15;
    case kDppRowHalfMirror: return lane ^ 7;
    case kDppRowBcast15: return row > 0 ? row - 1 : kNoLane;
    default: return lane >= 32 ? 31 : kNoLane;
  }
}

int SwizzleSource(uint32_t pattern, int lane) {
  if (pattern >= kSwizzleRotateMode) {
    const uint32_t distance = (pattern >> 10 & 1) != 0 ? -(pattern >> 5) : pattern >> 5;
    const uint32_t kept = pattern | 32;
    return static_cast<int>(((lane & kept) | ((lane + distance) & ~kept)) & 63);
  }
  if ((pattern & isa::gcn::kSwizzleQuadMode) != 0) return QuadSource(pattern, lane);
  const uint32_t within_half = ((lane & pattern) | pattern >> 5) ^ pattern >> 10;
  return (lane & 32) | static_cast<int>(within_half & 31);
}

}  // namespace

int SourceLane(const Wave& wave, const Step& step, int lane) {
  const Instruction& in = step.instruction;
  if (in.form == Form::kDpp) return DppSource(in.dpp, lane, wave.size);
  if (in.opcode == Opcode::ds_swizzle_b32) return SwizzleSource(in.immediate, lane);
  if (in.opcode == Opcode::v_permlane64_b32) return (lane + wave.size / 2) % wave.size;
  if (step.unit == Unit::kVectorAlu) {
    const int column = lane % kRowSize;
    const int row = (lane & -kRowSize) ^ (in.opcode == Opcode::v_permlanex16_b32 ? kRowSize : 0);
    return row + static_cast<int>(wave.Scalar(in.src[1 + column / 8]) >> (column % 8 * 4) & 15);
  }
  const uint32_t address = wave.vgprs[in.src[0].value][lane] + in.immediate;
  return (lane & -wave.permute_lanes) | static_cast<int>(address / 4 & (wave.permute_lanes - 1));
}

LaneMask DppWriteMask(const isa::gcn::Dpp& dpp) {
  LaneMask lanes;
  for (int quad = 0; quad < shader::kMaxQuads; ++quad) {
    if ((dpp.row_mask >> (quad / 4) & dpp.bank_mask >> (quad % 4) & 1) != 0) {
      lanes |= LaneMask::Quad(quad);
    }
  }
  return lanes;
}

int SelectedLane(const Wave& wave, const Step& step) {
  // With no lane on, v_readfirstlane reads lane 0.
  if (step.opcode() == Opcode::v_readfirstlane_b32) return wave.exec().First() % wave.size;
  return static_cast<int>(wave.Scalar(step.instruction.src[1]) % wave.size);
}

bool IsQuadPermutation(const Step& step) {
  const Instruction& in = step.instruction;
  if (in.form == Form::kDpp) return in.dpp.control < isa::gcn::kDppRowShl;
  return in.opcode == Opcode::ds_swizzle_b32 &&
         (in.immediate & kSwizzleRotateMode) == isa::gcn::kSwizzleQuadMode;
}

}  // namespace wavediff::oracle::amdgpu
