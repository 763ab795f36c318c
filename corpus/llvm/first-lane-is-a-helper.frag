// wavediff case 1
// stage: frag
// inputs: plain 1
// live: 0x000000000000000e
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: output-mismatch
// suspect: wqm
// rule: first-lane-is-stale-helper
// end
// The index is loaded in exact mode, between two stores. v_readfirstlane then runs in whole quad mode
// and takes it from lane 0, a helper.
// https://github.com/llvm/llvm-project/issues/193395
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 o;
layout(binding = 0) buffer B { uint slots[]; };
layout(binding = 1) buffer I { uint index; };
layout(binding = 2) uniform U { vec4 tint; } u[4];
layout(binding = 3) uniform sampler2D t;
void main() {
  uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
  slots[slot] = 1u;
  uint i = index;
  slots[slot] = i;
  if (slot > 256u) index = 0u;
  vec4 first = texture(t, uv);
  o = u[i & 3u].tint + texture(t, first.xy);
}
