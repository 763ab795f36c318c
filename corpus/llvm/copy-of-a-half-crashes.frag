// wavediff case 1
// stage: frag
// inputs: mixed 2988768805
// live: 0x000000000000000f
// spelling: 2167211653
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 64
// verdict: compiler-crash
// suspect: other
// rule: in-postra-pseudo-instruction-expansion-pass
// end
// llc crashes as it expands a copy of a 16-bit value.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 1) in vec4 color1;
layout(binding = 0) uniform Params7 { vec4 scaleC; u16vec2 bitsD; } params7;
layout(binding = 2) buffer Data9 { int items[4]; } data9;
layout(rgba32ui, binding = 7) uniform uimage2D canvas14;
void main() {
  uint u17 = 0u;
  if (bool(params7.scaleC)) {
    u16vec3 u27 = u16vec3(0u);
    bool b33 = false;
    for (uint i36 = (uint(1.0 * 8.0) & 3u) + 1u; i36 >= 1u; i36--) {
      b33 = bool(color1);
      if (b33) {
        imageStore(canvas14, ivec2(0), uvec4(u17));
        u27 = bool(data9.items[1]) ? params7.bitsD.xyx : params7.bitsD.xyx;
      }
      u17 = uvec3(u27).y;
    }
  }
}
