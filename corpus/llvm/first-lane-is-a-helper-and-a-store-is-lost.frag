// wavediff case 1
// stage: frag
// inputs: mixed 3015296951
// live: 0x0000000000000008
// spelling: 2908634409
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: first-lane-is-stale-helper
// end
// The index of a store's descriptor is read from a helper that never computed it, so the store goes
// nowhere.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 1) in vec3 color1;
layout(location = 2) sample in vec3 color2;
layout(location = 3) flat in uvec2 flat3;
layout(binding = 0) uniform Params4 { i8vec4 bitsD; } params4;
layout(binding = 2) buffer Data6 { uint slots[]; } data6[2];
layout(binding = 3) buffer Data7 { uint64_t slots[]; } data7;
layout(binding = 5) uniform sampler2D pointSet9[4];
void main() {
  data7.slots[uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord)] = (uint64_t(gl_FragCoord.w * 8.0) << 33) - uint64_t(flat3);
  data7.slots[0u] = uint64_t(int16_t(color1) & int16_t(1));
  data6[int(params4.bitsD) & 1].slots[uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord)] = uint(textureGrad(pointSet9[0u], vec2(0.0), vec2(0.0) * color2.xz, vec2(color2)));
  if (bool(texture(pointSet9[0u], vec2(float(color2))))) demote;
}
