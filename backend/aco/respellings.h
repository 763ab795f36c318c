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
// The second half of a word of two normalised numbers is unpacked as a first one.
inline constexpr std::string_view kHalvesByShift = "halves-by-shift";
// The bits of an exclusive scan's result are reversed twice, which hides its range.
inline constexpr std::string_view kOpaqueScans = "opaque-scans";
// Each part of a vector that is packed into bytes seems to depend on all of them.
inline constexpr std::string_view kOpaqueBytes = "opaque-bytes";
// A store to a buffer that comes after a demote is volatile.
inline constexpr std::string_view kVolatileAfterDemotes = "volatile-after-demotes";
// An atomic's operand seems to depend on a load of its word.
inline constexpr std::string_view kLoadsBeforeAtomics = "loads-before-atomics";
// A load from a variable that a whole array, matrix or struct was copied to is volatile.
inline constexpr std::string_view kVolatileCopies = "volatile-copies";

// Nothing if there is no experiment.
std::optional<shader::Module> Respelled(const shader::Module& module,
                                        std::span<const std::string> experiments);

}  // namespace wavediff::backend::aco
