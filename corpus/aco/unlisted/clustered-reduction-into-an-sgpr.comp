// wavediff case 1
// stage: comp
// inputs: mixed 2715737506
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A clustered reduction of a uniform value is given an SGPR, which its code never writes.
#version 450
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 15, local_size_y = 4) in;
vec4 sum = vec4(0.0);
layout(binding = 5) buffer Results18 { vec4 slots[]; } results18;
void main() {
  sum.yz = subgroupClusteredMin(vec2(1.0), 2u);
  results18.slots[0u] = sum;
}
