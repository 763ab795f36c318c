// wavediff case 1
// stage: frag
// inputs: mixed 4261588044
// live: 0x0000000000000004
// spelling: 0
// end
// LLVM leaves the helpers on for a plain store, so the emitter must branch around it.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Far4 { uint64_t slots[]; };
layout(binding = 1) uniform Data3 { Far4 at; } data3;
layout(location = 0) out vec4 sum;
void main() {
  data3.at.slots[0u] = uint64_t(0u);
  sum.w = dFdx(float(helperInvocationEXT()));
}
