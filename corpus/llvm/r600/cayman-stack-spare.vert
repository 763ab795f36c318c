// wavediff case 1
// stage: vert
// inputs: mixed 1201192645
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: cayman
// verdict: invalid-code
// suspect: control-flow
// rule: stack-lacks-spare
// end
// A loop and three pushes take 7 stack elements. By Mesa's rule cayman needs 2 more of its own, but
// llc reserves 8.
#version 450
layout(binding = 0) uniform Params3 { ivec4 listB[4]; } params3;
layout(location = 0) out vec4 sum;
void main() {
  gl_Position = vec4(1.0);
  uint u4 = 14u;
  for (int i5 = 0; i5 < 4; i5++) {
    if (bool(i5)) {
      if (bool(u4) ? bool(params3.listB[uint(i5)]) : false) u4 = 1u;
      else sum.y = 1.0;
    }
  }
}
