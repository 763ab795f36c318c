// wavediff case 1
// stage: frag
// inputs: mixed 3
// live: 0x0000000000000040
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: tahiti
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: helper-stores
// end
// A demote enters whole quad mode anew, and the store after it runs with the helpers on.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 1) in vec4 color1;
layout(binding = 1) buffer Table6 { uint bitsB; } table6;
layout(binding = 4) uniform isampler2D pointInts9;
layout(rgba32i, binding = 8) uniform iimage2DArray canvas13;
layout(location = 0) out uvec4 hash;
void main() {
  if (bool(table6.bitsB) && bool(color1)) demote;
  imageStore(canvas13, ivec3(0), ivec4(0));
  hash.w = uint(texture(pointInts9, vec2(0.0)));
}
