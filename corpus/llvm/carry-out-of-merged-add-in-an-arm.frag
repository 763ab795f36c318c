// wavediff case 1
// stage: frag
// inputs: mixed 741912713
// live: 0x0000000000e0000f
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx906
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Two adds become one v_addc_u32, whose carry out is used. The constant at the end of the other arm
// would hide that, but is in its right place.
#version 450
layout(location = 2) in vec3 color2;
layout(location = 4) in vec2 color4;
layout(location = 6) flat in ivec2 flat6;
layout(binding = 1) buffer Data8 { int items[4]; } data8[2];
layout(location = 0) out uvec4 hash;
void main() {
  if (0.0 >= float(color2)) {
    if (bool(color4)) hash.x = 1u;
  } else {
    uint u32;
    uaddCarry(uint(flat6), 1u, u32);
    uint u34;
    uaddCarry(uint(data8[1].items[2]) + uint(data8[1].items[2]), u32, u34);
    hash.yzw = uvec3(u34);
  }
}
