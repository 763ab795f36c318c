// The chip's arithmetic, on all 64 lanes at once.
#pragma once

#include <array>
#include <cstdint>

#include "isa/r600/instructions.h"
#include "shader/inputs.h"
#include "shader/lanes.h"

namespace wavediff::oracle::r600 {

// One channel of one register.
struct alignas(32) Row {
  shader::PerLane<uint32_t> lanes;
  uint32_t& operator[](int lane) { return lanes[lane]; }
  uint32_t operator[](int lane) const { return lanes[lane]; }
};

using Operands = std::array<const Row*, 3>;

// In all of these `out` is none of the operands, unless it is the only row.

void Broadcast(uint32_t bits, Row& out);
void FillWithGarbage(uint64_t seed, Row& out);
void CopyLanes(const Row& from, shader::LaneMask lanes, Row& out);
shader::LaneMask NonZeroLanes(const Row& row);

// abs and neg act on the sign bit alone, whatever the operand's type.
void ApplySignModifiers(const Row& from, bool abs, bool neg, Row& out);
void ApplyOutputModifiers(isa::r600::OutputModifier omod, bool clamp, Row& out);

// What one slot computes from its own operands. PRED_SET and KILL give ~0 where their comparison
// holds and 0 elsewhere; DOT4 gives the slot's product, and MAX4 its operand.
void Compute(isa::r600::AluOp op, const isa::Chip& chip, const Operands& operands, Row& out);

// The results of slots x to w: tc, sc, twice the major coordinate, and the face.
void ComputeCube(const Row& x, const Row& y, const Row& z, Row* out);

// p0 + i * p10 + j * p20, with the plane of each quad's primitive.
using QuadPlanes = std::array<const shader::AttributePlane*, shader::kMaxQuads>;
void Interpolate(const QuadPlanes& planes, int channel, const Row& i, const Row& j, Row& out);
void LoadFirstVertex(const QuadPlanes& planes, int channel, Row& out);

// The difference across each quad: right minus left, or bottom minus top.
void QuadDifference(const Row& from, bool vertical, bool fine, Row& out);

}  // namespace wavediff::oracle::r600
