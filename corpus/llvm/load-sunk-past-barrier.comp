// wavediff case 1
// stage: comp
// inputs: mixed 3412224225
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The load between the barriers is moved below the second, and sees another wave's later store.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 96) in;
shared ivec2 slots1[96];
layout(binding = 0) uniform Params2 { float listA[67]; uvec4 bitsB; vec4 listC[3]; } params2;
layout(push_constant) uniform Push3 { vec3 scaleA; ivec2 bitsB; uvec3 bitsC; vec4 scaleD; } push3;
layout(binding = 1) restrict readonly buffer Table4 { vec4 scaleA; uvec4 bitsB; vec3 items[16]; } table4;
layout(binding = 2) coherent buffer Data5 { int items[4]; vec3 slots[]; } data5;
layout(binding = 3) uniform sampler2D pointTex6;
uint slot = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 96u + gl_LocalInvocationIndex;
uvec4 hash = uvec4(0u);
layout(binding = 5) writeonly buffer Results23 { uvec4 slots[]; } results23;
void main() {
  vec4 v10 = vec4(2.0);
  barrier();
  uvec3 u16 = uvec3(ivec3(data5.slots[(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 96u + uint((int(gl_SubgroupInvocationID) & 7) + 15)] * 8.0));
  barrier();
  int n18 = 11 * data5.items[data5.items[1] & 3];
  if (n18 >= 2) v10.y = table4.scaleA.x + params2.listA[29];
  vec2 v24 = textureGather(pointTex6, push3.scaleD.yx * 1.0 * 0.125, 2).xy;
  slots1[gl_LocalInvocationIndex] = mix(ivec2(1), ivec2(v10.xy * 8.0), lessThan(v24, vec2(0.5)));
  data5.slots[slot].z = clamp(data5.slots[slot].x, -32.0, 32.0);
  vec2 v33 = push3.scaleA.yz;
  if (v33.y <= 0.25) data5.slots[0u] = vec3(0.0);
  hash.yzw += u16;
  results23.slots[slot] = hash;
}
