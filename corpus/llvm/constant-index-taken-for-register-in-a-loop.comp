// wavediff case 1
// stage: comp
// inputs: mixed 2229028679
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx950
// verdict: compiler-crash
// suspect: other
// rule: in-postra-machine-instruction-scheduler
// end
// The index becomes a constant late, and s_set_gpr_idx_on reads a register that nothing defines.
#version 450
layout(local_size_x = 128) in;
uvec4 hash = uvec4(0u);
layout(binding = 4) buffer Results18 { uvec4 slots[]; } results18;
void main() {
  bool b9 = false;
  for (int i10 = 0; !b9; i10++) {
    int i12 = 0;
    do {
      i12++;
      b9 = i10 >= 0;
      if (b9) hash.y = uint(int[13](1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)[(int(uvec2(i10) << 3u) & 3) + 7]);
    } while (i12 < 5);
  }
  results18.slots[0u] = hash;
}
