// wavediff case 1
// stage: comp
// inputs: mixed 1160923663
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1201
// wave: 64
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A uniform vector of four bytes is put together in an SGPR without those that are constant.
#version 450
layout(local_size_x = 32) in;
uvec4 hash = uvec4(0u);
layout(binding = 7) buffer Results27 { uvec4 slots[]; } results27;
void main() {
  vec4 v12 = vec4(0.0);
  if (bool(gl_WorkGroupID)) v12.y = 1.0;
  hash.y = packUnorm4x8(v12 + 0.0078125);
  results27.slots[0u] = hash;
}
