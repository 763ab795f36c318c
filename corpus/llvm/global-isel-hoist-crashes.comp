// wavediff case 1
// stage: comp
// inputs: mixed 605443649
// workgroups: 1 1 1
// spelling: 2946816428
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: compiler-crash
// suspect: other
// rule: in-early-machine-loop-invariant-code-motion
// end
// At -O1, machine LICM crashes on what GlobalISel makes of this atomic.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 12, local_size_y = 2) in;
shared uvec2 slots0[24];
layout(binding = 0) buffer Out { uint done; };
void main() {
  atomicXor(slots0[0u].x, gl_SubgroupID);
  done = 1u;
}
