// wavediff case 1
// stage: vert
// inputs: mixed 1
// live: 0x000000000000000f
// spelling: 2762930413
// compiler: aco
// radv-version: 22.3.6
// chip: tahiti
// verdict: missing-wait
// suspect: waitcnt
// rule: no-wait-after-join
// end
// On tahiti, a load goes into the data of an atomic with no wait for expcnt.
#version 450
layout(binding = 1) buffer Table3 { float items[16]; } table3;
layout(binding = 2) buffer Data4 { ivec4 slots[]; } data4;
layout(r32i, binding = 5) uniform iimage2D canvas7;
layout(location = 0) out uvec4 hash;
void main() {
  float f9 = 0.0;
  int n10 = atomicExchange(data4.slots[uint(gl_VertexIndex)].x, 0);
  if (bool(int(table3.items[0]))) {
    for (int i16 = 0;; i16++) {
      uint u17 = 1u;
      f9 += 0.0;
      u17 = uint(n10);
      hash.x += u17;
      if (i16 >= 1 || bool(f9)) break;
    }
  }
  if (bool(data4.slots[0u])) imageAtomicXor(canvas7, ivec2(0), 0);
}
