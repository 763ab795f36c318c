// wavediff case 1
// stage: comp
// inputs: mixed 3498996473
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx906
// verdict: missing-wait
// suspect: waitcnt
// rule: write-pending-at-barrier
// end
// The wait pass drops a memory barrier when it first visits a block. It learns of the loop's store
// only on its second visit, and no wait comes before s_barrier.
#version 450
layout(local_size_x = 192) in;
shared int slots0[192];
layout(binding = 0) uniform Params1 { uvec4 listB[4]; } params1;
vec4 sum = vec4(0.0);
layout(binding = 4) buffer Results20 { vec4 slots[]; } results20;
void main() {
  slots0[0u] = 1;
  for (int i15 = 0; i15 < 20; i15 += 4) {
    barrier();
    for (int i17 = 0;; i17++) {
      sum.z = float(slots0[0u]);
      if (i17 >= i15) break;
    }
    barrier();
    slots0[0u] = int(params1.listB[2]);
  }
  results20.slots[0u] = sum;
}
