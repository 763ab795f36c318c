// wavediff case 1
// stage: comp
// inputs: mixed 1667792181
// workgroups: 1 1 1
// spelling: 3661714106
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-error-illegal-instruction-detected
// end
// A lane mask is copied into one VGPR, for int(b18).
#version 450
layout(local_size_x = 16, local_size_y = 4) in;
uvec4 hash = uvec4(0u);
layout(binding = 1) buffer Results20 { uvec4 slots[]; } results20;
void main() {
  bool b18 = true;
  int i19 = 0;
  do {
    i19++;
    b18 = i19 < int(b18);
  } while (b18);
  hash.x = uint(i19);
  results20.slots[0u] = hash;
}
