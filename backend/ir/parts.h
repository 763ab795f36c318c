// The fixed-function code around a shader: what goes before it, and its exports. A whole shader has
// that code inline. A prolog or an epilog has it as a function, built from a key alone.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "backend/ir/builder.h"
#include "shader/interface.h"

namespace wavediff::backend::ir {

// Fragment inputs below this location are the colours, which a prolog interpolates.
inline constexpr uint32_t kColorInputs = 2;

// One per-lane word that a main part may ask of a prolog. Registers are in this type's order.
struct LaneInput {
  enum class Kind : uint8_t { kLaunch, kVarying, kAttribute };
  Kind kind = Kind::kLaunch;
  uint16_t index = 0;  // The Launch, the location, or the attribute's resource.
  uint8_t component = 0;
  shader::Interpolation interpolation = shader::Interpolation::kFlat;  // Of a varying.
  auto operator<=>(const LaneInput&) const = default;
};

// One word that a main part hands to an epilog. Registers are in this type's order.
struct LaneOutput {
  uint8_t target = kColor;
  uint8_t component = 0;
  auto operator<=>(const LaneOutput&) const = default;
};

// Barycentrics come out as the state wants them.
Value EmitLaneInput(Builder& b, const shader::PipelineState& state, const LaneInput& input);
// Demotes the pixels that the polygon stipple hides, if it is on.
void EmitStipple(Builder& b, const shader::PipelineState& state);
void EmitExports(Builder& b, std::span<const LaneOutput> outputs, std::span<const Value> values);

// `header` gives the stage and the resources.
Function BuildProlog(const Function& header, const shader::PipelineState& state,
                     std::span<const LaneInput> inputs);
Function BuildEpilog(const Function& header, std::span<const LaneOutput> outputs);

}  // namespace wavediff::backend::ir
