// wavediff case 1
// stage: comp
// inputs: mixed 1
// workgroups: 1 1 1
// spelling: 3150461007
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Of two coordinates of 16 bits, the uniform one is never computed: only the high half of their
// VGPR is written.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 48) in;
layout(binding = 0) uniform Params2 { vec4 scaleA; i16vec3 bitsC; } params2;
layout(binding = 1) buffer Data3 { float slots[]; } data3;
layout(binding = 2) uniform sampler2D pointTex4;
void main() {
  ivec3 n8 = ivec3(int(params2.bitsC), int(gl_LocalInvocationIndex), 0);
  for (int i18 = 0; i18 < (int(params2.scaleA) & 3); i18++) data3.slots[0u] = float(texture(pointTex4, vec2(f16vec4((n8 - 1).xyxy))));
}
