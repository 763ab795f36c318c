// Where each slot of a virtual register holds a value that will be read.
//
// An SGPR belongs to the wave, so it is live along the paths that the wave takes: through both
// arms of a divergent if. A VGPR is written only in active lanes, so it is live along the paths
// that one lane takes, and the two arms can use the same VGPR for different things.
#pragma once

#include <cstdint>
#include <vector>

#include "backend/builtin/gcn/mir.h"

namespace wavediff::backend::gcn {

// Instruction n reads at point 2n and writes at point 2n + 1.
constexpr uint32_t ReadPoint(size_t instruction) { return static_cast<uint32_t>(2 * instruction); }
constexpr uint32_t WritePoint(size_t instruction) { return ReadPoint(instruction) + 1; }

struct Segment {
  uint32_t start = 0;
  uint32_t end = 0;      // The first point after it.
  uint32_t earlier = 0;  // The next in its slot's list, or 0.
  uint32_t value = 0;    // Segments with the same value hold the same bits where they overlap.
};

struct Liveness {
  std::vector<Segment> segments = {Segment{}};
  std::vector<uint32_t> latest;  // By slot: its last segment, or 0. A list never overlaps itself.
};

Liveness ComputeLiveness(const Function& function);

}  // namespace wavediff::backend::gcn
