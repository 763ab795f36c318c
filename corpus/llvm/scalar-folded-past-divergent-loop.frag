// wavediff case 1
// stage: frag
// inputs: mixed 2987787766
// live: 0x00000000000000fa
// spelling: 2104064718
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: output-mismatch
// suspect: uniform-load
// rule: scalar-rewritten-after-loop-exit
// end
// The loop's counter is copied to a VGPR in each round, but its use after the loop reads the SGPR,
// which has counted on for other lanes.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 1) in vec2 color1;
layout(location = 4) flat in uvec2 flat4;
layout(binding = 1) uniform Sets6 { ivec4 bitsB; } sets6[];
layout(location = 2) out uvec3 out25;
void main() {
  uint u16 = uint(flat4);
  int i23 = 0;
  while (i23 < (int(color1) & 3)) {
    i23++;
    u16 += uint[2][6](uint[6](uint(i23), 0u, 0u, 0u, 1u, 1u), uint[6](u16, 0xc8f61400u, 0u, 1u, 1u, 12u))[sets6[3].bitsB.z & 1][0];
  }
  out25 = uvec3(u16, 0, i23);
}
