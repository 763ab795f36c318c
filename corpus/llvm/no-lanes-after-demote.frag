// wavediff case 1
// stage: frag
// inputs: mixed 3419964109
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tahiti
// verdict: bad-access
// suspect: control-flow
// rule: no-lanes-on
// end
// The demote leaves no lane on in its branch, and the code runs on. v_readfirstlane reads a lane that
// is off, and a scalar load goes through the result.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) centroid in vec2 uv0;
layout(location = 2) flat in uvec3 flat2;
layout(binding = 0) uniform Params3 {
  vec2 listA[3];
  ivec4 bitsB;
  int bitsC;
  uvec2 listD[61];
  ivec3 bitsE;
  vec4 scaleF;
} params3;
layout(binding = 1) buffer Table4 { float scaleA; uvec4 bitsB; uint items[16]; } table4[3];
layout(binding = 2) buffer Data5 { uint ands[4]; int slots[]; } data5;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
void main() {
  if (((flat2.z & 3u) >= 1u || (table4[nonuniformEXT(int(flat2.z) & 1)].bitsB.x & 7u) >= 5u) && table4[nonuniformEXT(min(flat2.z & 3u, 2u))].scaleA >= 0.5) return;
  if ((bitfieldReverse(uint(int(uv0.y * 8.0))) & 1u) != 1u && uv0.y >= -0.5) demote;
  data5.slots[slot] += int(uv0.x * 8.0);
  data5.slots[slot] = int(packUnorm4x8(vec4(table4[findMSB(int(params3.listA[1].x * 8.0)) & 1].scaleA) + 0.0078125)) | (params3.bitsE.x * int(params3.scaleF.z * 8.0));
  vec2 v9 = mix(params3.listA[params3.bitsE.x & 1].yx, params3.scaleF.yx, bvec2((table4[min(int(table4[1].items[8]) & 3, 2)].items[params3.listD[58].x & 15u] & 7u) >= 4u)) * vec2(2.375, 2.625) + (params3.scaleF.wz - vec2(float(table4[0].items[15] & 7u)));
  v9 = vec2(table4[min((params3.bitsC ^ int(params3.listA[2].x * 8.0)) & 3, 2)].bitsB);
  data5.slots[0u] += int(v9);
}
