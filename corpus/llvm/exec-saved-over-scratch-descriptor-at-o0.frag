// wavediff case 1
// stage: frag
// inputs: mixed 1536562690
// live: 0x0000900000000008
// register-limit: 24
// spelling: 1667213897
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx906
// verdict: bad-access
// suspect: other
// rule: mask-saved-over-descriptor
// end
// The scratch descriptor is in s[40:43], and each spill of the VGPR that holds SGPRs saves exec in
// s[42:43].
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) readonly buffer Far8 { vec4 scaleA; };
layout(location = 3) in vec3 color3;
layout(location = 5) flat in ivec2 flat5;
layout(binding = 0) uniform Params6 { vec4 listA[4]; } params6;
layout(binding = 1) uniform Table7 { Far8 at; } table7;
layout(binding = 7) uniform usampler2DArray pointShape16[3];
layout(location = 2) out uvec4 out37;
void main() {
  u64vec3 u29 = u64vec3(flat5.xyx) / (u64vec3(params6.listA[1]) | uint64_t(1u));
  gl_FragDepth = table7.at.scaleA.w;
  out37 = uvec4(uvec3(u29), int(texture(pointShape16[nonuniformEXT(int(color3.xz * 0.25))], vec3(0.0))));
}
