// The names by which generated shaders say what a global is for. A mutant is only text, so they are
// how the mutator learns the rules that keep its memory accesses free of races.
#pragma once

#include <string_view>

#include "glsl/builtins.h"

namespace wavediff::fuzz {

using namespace glsl;

// A number below kSlotCount that no other invocation has.
inline constexpr int kSlotCount = 256;
inline constexpr std::string_view kSlotName = "slot";
// An array in a buffer, indexed by the slot, or in shared memory, indexed by the local index.
inline constexpr std::string_view kSlotsName = "slots";
// An array in a buffer, indexed by the slot, whose elements are written once for all to read.
inline constexpr std::string_view kLettersName = "letters";
// Seeded inputs give such a sampler nearest filters, so its texels are exact.
inline constexpr std::string_view kPointSamplerPrefix = "point";

// An image of integers with a texel for each slot, in rows of 2^kCanvasWidthBits.
inline constexpr std::string_view kCanvasPrefix = "canvas";
inline constexpr int kCanvasWidthBits = 4;

// Running totals that end in outputs. Nothing else reads them.
inline constexpr std::string_view kHashName = "hash";    // Integers.
inline constexpr std::string_view kSumName = "sum";      // Exact floats.
inline constexpr std::string_view kRoughName = "rough";  // Inexact floats.

// An array in a buffer that any lane may update with one operation, whose order does not matter.
struct Counter {
  std::string_view name;
  Builtin atomic;
};
inline constexpr Counter kCounters[] = {
    {"adds", Builtin::kAtomicAdd}, {"mins", Builtin::kAtomicMin}, {"maxes", Builtin::kAtomicMax},
    {"ands", Builtin::kAtomicAnd}, {"ors", Builtin::kAtomicOr},   {"xors", Builtin::kAtomicXor},
};

// With one of these directly before it, a barrier orders coherent buffers too.
inline constexpr Builtin kBufferFences[] = {Builtin::kMemoryBarrier, Builtin::kMemoryBarrierBuffer,
                                            Builtin::kGroupMemoryBarrier};

constexpr const Counter* CounterNamed(std::string_view name) {
  for (const Counter& counter : kCounters) {
    if (counter.name == name) return &counter;
  }
  return nullptr;
}

constexpr bool IsWrittenMember(std::string_view name) {
  return name == kSlotsName || name == kLettersName || CounterNamed(name) != nullptr;
}

constexpr bool IsSinkName(std::string_view name) {
  return name == kHashName || name == kSumName || name == kRoughName;
}

}  // namespace wavediff::fuzz
