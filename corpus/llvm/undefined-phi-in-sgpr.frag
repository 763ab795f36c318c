// wavediff case 1
// stage: frag
// inputs: mixed 3105707102
// live: 0x00000000000000e0
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: output-mismatch
// suspect: uniform-load
// rule: scalar-rewritten-after-loop-exit
// end
// The phi for i16 at the exit is undefined on the path that goes on, so the increment takes its
// SGPR from the lanes that break.
#version 450
layout(location = 1) flat in ivec2 flat1;
layout(location = 2) in float flat2;
layout(location = 1) out vec4 sum;
layout(location = 3) out uint out27;
void main() {
  uint i16 = 0u;
  for (; i16 < 6u; i16 += 3u) {
    if (flat2 < -0.25) continue;
    if (bool(flat2)) break;
    if (bool(flat1)) {
      sum.z += 0.0;
      break;
    }
    sum.z += 1.0;
  }
  out27 = i16;
}
