// wavediff case 1
// stage: frag
// inputs: mixed 3
// live: 0x0000000000000f00
// spelling: 3211001844
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: missing-wait
// suspect: waitcnt
// rule: sample-overwrites-flat-load
// end
// A sample goes into a VGPR that a flat load is still loading. After any other kind of load, llc
// would wait.
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) restrict readonly buffer Far11 { vec4 scaleA; };
layout(location = 6) flat in ivec2 flat6;
layout(binding = 0) uniform Params8 { float scaleA; } params8;
layout(push_constant) uniform Push9 { vec4 scaleA; uvec3 bitsB; } push9;
layout(binding = 1) uniform Table10 { Far11 at; } table10;
layout(binding = 2) uniform sampler2D pointTex12;
layout(binding = 3) uniform samplerCube pointCube13;
layout(location = 0) out vec4 sum;
void main() {
  sum = vec4(0.0);
  float f18 = 0.0;
  if (bool(flat6)) discard;
  vec4 v42 = texture(pointTex12, vec2(1.0));
  float f60 = textureGrad(pointTex12, push9.scaleA.wz, vec2(params8.scaleA), push9.scaleA.zy).w;
  vec3 v65 = texture(pointTex12, table10.at.scaleA.xz * 0.5).yxz;
  if (bool(push9.bitsB)) f18 = texture(pointCube13, vec3(v42)).y;
  else v65.z = f60;
  sum.y = f18;
  sum.xyz += v65;
}
