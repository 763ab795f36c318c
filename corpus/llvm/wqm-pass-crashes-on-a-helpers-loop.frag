// wavediff case 1
// stage: frag
// inputs: mixed 4035316336
// live: 0x000000000000000f
// spelling: 1959128312
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: compiler-crash
// suspect: other
// rule: in-si-whole-quad-mode
// end
// The whole quad mode pass crashes on a loop with a store that only helpers enter, before a
// derivative.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 1) buffer Data5 { vec2 slots[]; } data5;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
void main() {
  float f33 = 0.0;
  if (helperInvocationEXT()) {
    bool b34 = false;
    uint i35 = 0u;
    do {
      i35 += 2u;
      data5.slots[0u] = vec2(0.0);
      if (b34) break;
      b34 = i35 >= uint(b34) + 1u;
      hash.y = hash.y * 33u;
    } while (!b34);
  }
  sum.y = dFdx(f33);
}
