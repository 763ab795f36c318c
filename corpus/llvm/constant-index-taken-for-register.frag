// wavediff case 1
// stage: frag
// inputs: mixed 3752044166
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx900
// verdict: compiler-crash
// suspect: other
// rule: in-postra-machine-instruction-scheduler
// end
// The index is folded to 11, which the expansion of the read takes for a register.
// https://github.com/llvm/llvm-project/issues/179699
#version 450
layout(location = 2) out uvec4 out37;
void main() {
  uvec2 u22 = uvec2(0u);
  vec3 v29 = vec3(0.0);
  for (int i31 = 0; i31 < 0; i31++) {
    for (int i32 = 0;; i32++) {
      u22.x += uint[16](1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u)[uint(i31) + 11u];
      if (i32 >= 0) break;
    }
    if (uint(v29) == 0u) break;
  }
  out37 = u22.xyxy;
}
