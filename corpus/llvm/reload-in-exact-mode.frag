// wavediff case 1
// stage: frag
// inputs: mixed 2093132358
// spelling: 1416684985
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: spill-in-exact-mode
// end
// At -O0, n10 is reloaded from scratch while exec is exact for the store. The helpers never get it,
// and the derivative reads them.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_basic : require
layout(location = 0) in vec3 uv0;
layout(location = 2) in vec4 color2;
layout(binding = 1) buffer Data5 { int slots[]; } data5;
void main() {
  ivec3 n10 = ivec3(gl_SubgroupInvocationID);
  if (color2.z >= -0.25 == uv0.y < -0.25) data5.slots[0u] = 0;
  else n10.x = int(helperInvocationEXT());
  if (bool(dFdx(float(n10)))) demote;
}
