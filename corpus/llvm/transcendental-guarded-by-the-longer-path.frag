// wavediff case 1
// stage: frag
// inputs: mixed 2717856441
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1100
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: transcendental-then-use
// end
// Two paths lead from v_rcp to the use of its result. The longer has enough instructions, so
// nothing waits.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 2) in float color2;
layout(binding = 0) uniform Params4 { uvec4 bitsB; uint64_t bitsD; } params4;
layout(binding = 1) buffer Data5 { ivec3 slots[]; } data5;
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void main() {
  if (bool(color2)) hash = uvec4(1u);
  if (bool(params4.bitsB)) {
    vec4 v36 = vec4(color2) - gl_FragCoord;
    switch (uint(params4.bitsD)) {
    default:
      hash.y = uint(data5.slots[0u]);
      break;
    case 2u:
      hash.yzw = uvec3(hash) + uvec3(1u);
    }
    sum = v36;
  }
}
