// wavediff case 1
// stage: frag
// inputs: mixed 3246554890
// live: 0x000000000000000e
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: valu-then-parameter-load
// end
// Two paths lead from the last use of a VGPR to a parameter load into it. wait_vdst is 6, as the
// longer has six vector instructions; the shorter has five.
#version 450
layout(location = 0) in vec4 uv0;
layout(location = 2) flat in uvec3 flat2;
layout(binding = 0) uniform Params4 { vec4 scaleA; } params4;
layout(push_constant) uniform Push5 { ivec4 bitsB; vec3 scaleC; } push5;
layout(location = 0) out uvec4 hash;
void main() {
  if (bool(uv0)) {
    if (bool(params4.scaleA) ? bool(push5.bitsB) : bool(push5.scaleC)) hash.y = uint(flat2);
    else hash.w = 1u;
  }
}
