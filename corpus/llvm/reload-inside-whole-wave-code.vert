// wavediff case 1
// stage: vert
// inputs: mixed 692832520
// register-limit: 28
// spelling: 2530571949
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 64
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A VGPR is spilled inside a branch, and reloaded inside a scan, where all lanes are on. The lanes
// outside the branch were never stored, and lose their values.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 1) in uvec2 attr1;
layout(location = 2) in int attr2;
layout(location = 3) in vec4 attr3;
layout(binding = 0) uniform Params4 { vec4 listA[255]; uvec4 listB[4]; vec3 groupC[2]; } params4;
layout(binding = 1) restrict readonly buffer Table6 { vec4 scaleA; int items[]; } table6;
layout(binding = 2) buffer Data7 { int items[8]; uvec3 slots[]; } data7;
uint slot = uint(gl_VertexIndex);
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
layout(location = 2) out ivec4 out30;
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  bool b9 = data7.items[int(attr1.x) & 7] <= 12;
  vec4 v10 = vec4(-1.0, 2.75, -1.25, -0.5);
  if (slot == 1u) {
    data7.slots[slot].y = uint(attr2) / 3u;
    uvec3 u17 = params4.listB[params4.listB[1].y & 3u].wyz;
    hash.yzw += u17;
  }
  bool b20 = !(params4.listA[32].z >= -0.25);
  ivec4 n21 = ivec4(int(1u)) ^ data7.items[(int(1u) & 3) + 3];
  hash.zw += subgroupBallot(true).xy;
  vec2 v22 = vec2(data7.slots[slot].xy & 15u) * 0.125;
  if (b9 && b9) {
    vec3 v23 = subgroupInclusiveMax(vec3(1.0));
    v22[uint(int(attr3.z * 8.0)) & 1u] = trunc(table6.scaleA.z);
    vec4 v25 = subgroupShuffle(vec3(1.0).zyxx, subgroupBallotFindMSB(subgroupBallot(true)));
    int n26 = int(v23.y * 8.0);
    hash.zw += subgroupBallot(b9 == v25.w < 1.0).xy;
    uint u27 = subgroupXor(max(uint(int(v23.z * 8.0)), uint(b20)));
    data7.slots[slot] = uvec3(uint(table6.items[70])) | 5u;
    hash.xy = uvec2(hash) + uvec2(n26, u27);
    sum.xyz += v25.xyz;
  }
  v10 += vec4(params4.groupC[0].x, v22.x, 0.0, 0.0);
  out30 = n21;
  sum += v10;
}
