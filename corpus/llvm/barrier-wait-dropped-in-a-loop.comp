// wavediff case 1
// stage: comp
// inputs: mixed 3730691213
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1030
// wave: 32
// verdict: missing-wait
// suspect: waitcnt
// rule: write-pending-at-barrier
// end
// The fence's wait is dropped when the wait pass first visits the loop, with nothing pending. The
// store at the loop's end is then pending at the next round's s_barrier.
#version 450
layout(local_size_x = 192) in;
shared uint slots0[192];
layout(binding = 0) buffer Out { uint done; };
void main() {
  for (int i12 = 0; i12 < 4; i12++) {
    barrier();
    slots0[0u] = 0u;
  }
  done = 1u;
}
