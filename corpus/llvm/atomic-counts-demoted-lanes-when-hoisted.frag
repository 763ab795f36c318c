// wavediff case 1
// stage: frag
// inputs: mixed 5
// live: 0x00000f00000f0000
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The live mask is hoisted likewise, in a shader that samples after the loop.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec2 uv0;
layout(binding = 1) buffer Data5 { uint adds[4]; } data5;
layout(binding = 2) uniform sampler2D pointTex6;
layout(location = 0) out uvec4 hash;
void main() {
  for (int i12 = 0;; i12++) {
    atomicAdd(data5.adds[0], 1u);
    if (1.0 < uv0.y) demote;
    if (i12 >= 1) break;
  }
  if (bool(texture(pointTex6, vec2(0.0)))) hash.xy = uvec2(1u);
}
