// wavediff case 1
// stage: frag
// inputs: mixed 394640979
// spelling: 1272370521
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: output-mismatch
// suspect: control-flow
// rule: mask-from-last-iteration
// end
// At -O0, each round of the inner loop overwrites b23 for the lanes that have left it too.
#version 450
layout(location = 0) in vec2 uv0;
layout(location = 1) noperspective in float color1;
layout(location = 2) flat in ivec2 flat2;
layout(binding = 0) uniform Params3 { vec4 scaleA; uvec3 bitsB; vec4 scaleC; } params3;
layout(binding = 1) buffer Data4 { uint items[8]; vec3 slots[]; } data4;
layout(location = 0) out uvec4 hash;
layout(location = 2) out uvec3 out29;
void main() {
  bool b5 = bool(color1);
  uvec4 u6 = uvec4(0u);
  int n7 = int(data4.items[7]);
  uint u8 = uint(int(data4.slots[0u]));
  u6.wxy = uvec3(params3.bitsB.x + data4.items[data4.items[0] & 7u]);
  uint u9 = u6.x ^ 11u;
  float f11 = 0.0;
  bool b12 = bool(data4.items[3]);
  if (!(bool(flat2) || uint(b12) < 1u)) {
    bool b14 = bool(bool(params3.scaleA) ? uv0.x : 1.0);
    hash.z += uint(b14);
  }
  bool b17 = bool(u8);
  int n18 = int(dFdx(b5 ? uv0.x : 0.0));
  bool b19 = u6.w >= uint(n18);
  bool b21 = bool(f11);
  bool b23 = false;
  int i24 = 2;
  do {
    i24--;
    bool b25 = true;
    uint i26 = 0u;
    do {
      i26++;
      b23 = i24 < 1 || bool(n7) == b21;
      if (b25) {
        n7 ^= int(b19);
      } else {
        int i27 = 10;
        i27 -= 2;
        b25 = bool(b21 ? 0 : int(u6)) != b25;
        bool b28 = bool(u6);
        n7 += int(b28);
        break;
      }
      b25 = bool(u9);
    } while (i26 < 4u && color1 < 0.5);
    if (b25) break;
  } while (!b23);
  out29 = uvec3(n7, b17, 0);
}
