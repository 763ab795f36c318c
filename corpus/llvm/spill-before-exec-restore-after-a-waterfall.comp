// wavediff case 1
// stage: comp
// inputs: mixed 1842589186
// spelling: 1796215577
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx90a
// verdict: output-mismatch
// suspect: control-flow
// rule: copy-before-exec-restore
// end
// At -O0, a compare that restores SCC comes first after a waterfall loop. The reloads then go
// before the restore of exec, with no lane on.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 60) in;
shared uint slots1[60];
layout(binding = 1) uniform Sets3 { vec4 scaleA; } sets3[3];
layout(binding = 2) buffer Table5 { uvec3 items[16]; } table5[4];
uvec4 hash = uvec4(0u);
layout(binding = 5) writeonly buffer Results17 { uvec4 slots[]; } results17;
vec4 sum = vec4(0.0);
layout(binding = 6) writeonly buffer Results36 { vec4 slots[]; } results36;
void main() {
  bool b20 = subgroupOr(true);
  vec4 v21 = sets3[nonuniformEXT(min(int(gl_LocalInvocationIndex), 2))].scaleA;
  slots1[gl_LocalInvocationIndex] = 1u;
  hash.w = uint(bool(table5[1].items[uint(b20)].zy));
  hash.w += slots1[gl_LocalInvocationIndex];
  sum = v21;
  results17.slots[0u] = hash;
  results36.slots[0u] = sum;
}
