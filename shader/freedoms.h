// What a compiler may do with a shader beyond what the reference otherwise allows. One that is
// given SPIR-V itself has those that Vulkan grants; see docs/reference.md.
#pragma once

namespace wavediff::shader {

struct Freedoms {
  // It may regroup float arithmetic that is not `precise`, as if the numbers were real.
  bool rewrites_floats = false;
  // After a `discard`, a lane may run on as a helper.
  bool discard_may_demote = false;
  // A division by zero, or a conversion that does not fit, may spoil anything.
  bool has_undefined_behaviour = false;
  // Lanes are sure to run together only where the whole wave does.
  bool lanes_may_stay_apart = false;
  // An implicit level of detail is undefined in a quad whose lanes use different textures.
  bool quad_needs_one_texture = false;
  // Nothing says which quads or vertices share a wave, or in which lanes.
  bool packs_waves_freely = false;
};

}  // namespace wavediff::shader
