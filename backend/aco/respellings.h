// Experiments that write one construct in another way, which means the same.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shader/module.h"

namespace wavediff::backend::aco {

// A cube's gradients point away from its centre. Their signs do not change the level of detail.
inline constexpr std::string_view kOutwardCubeGradients = "outward-cube-gradients";
// An atomic on a buffer that lanes choose freely becomes a `switch` over the buffers.
inline constexpr std::string_view kAtomicsByElement = "atomics-by-element";
// A gather with four offsets from a texture that lanes choose freely becomes four gathers.
inline constexpr std::string_view kGathersByOffset = "gathers-by-offset";
// With a texture that lanes choose freely, the coordinates seem to depend on the choice.
inline constexpr std::string_view kCoordinatesByLane = "coordinates-by-lane";
// findMSB of a signed number is that of an unsigned one.
inline constexpr std::string_view kUnsignedMsb = "unsigned-msb";
// A fence for buffers comes before each atomic.
inline constexpr std::string_view kFencedAtomics = "fenced-atomics";

// Nothing if there is no experiment.
std::optional<shader::Module> Respelled(const shader::Module& module,
                                        std::span<const std::string> experiments);

}  // namespace wavediff::backend::aco
