// wavediff case 1
// stage: frag
// inputs: mixed 2
// live: 0x0000000009000000
// spelling: 0
// compiler: llvm
// llc-version: 15.0.6
// chip: tahiti
// verdict: output-mismatch
// suspect: wqm
// rule: branch-on-stale-helper
// end
// A uniform value from exact mode is compared in whole quad mode, and a helper then decides the
// branch.
#version 450
layout(location = 0) in vec3 uv0;
layout(binding = 3) buffer Data5 { uint items[8]; int adds[4]; ivec2 slots[]; } data5;
void main() {
  atomicAdd(data5.adds[0], 0);
  int n11 = int(dFdx(uv0.x));
  if (bool(data5.items[2] & 7u)) {
    n11 = 5;
    atomicXor(data5.slots[0u].x, 0);
  }
  if (bool(n11)) atomicAdd(data5.adds[0u], 1);
}
