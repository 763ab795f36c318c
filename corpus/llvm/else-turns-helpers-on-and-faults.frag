// wavediff case 1
// stage: frag
// inputs: mixed 3107727665
// spelling: 882437710
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: bad-access
// suspect: wqm
// rule: helper-stores
// end
// Helpers of the first arm are on in the second, and their registers no longer hold the descriptor.
#version 450
layout(location = 0) noperspective in vec3 uv0;
layout(location = 3) flat in uvec2 flat3;
layout(binding = 2) buffer Data7 { int items[8]; int ands[4]; uvec3 slots[]; } data7;
layout(binding = 3) uniform sampler2D pointTex8;
layout(location = 1) out vec4 sum;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
void main() {
  sum = vec4(0.0);
  float f9 = textureGather(pointTex8, abs(uv0.xz) * 0.125, 3).x;
  if (bool(texture(pointTex8, abs(uv0.xy)))) atomicAnd(data7.ands[0u], int(flat3));
  atomicAnd(data7.ands[1], 0);
  if (f9 >= 0.375) {
    vec4 v53 = texture(pointTex8, abs(uv0.yz));
    sum += v53;
  } else {
    uint u55 = atomicXor(data7.slots[slot].z, 0u);
  }
}
