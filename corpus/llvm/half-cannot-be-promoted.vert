// wavediff case 1
// stage: vert
// inputs: mixed 590266981
// spelling: 1377150173
// compiler: llvm
// llc-version: 19.1.7
// chip: tahiti
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-aborted-llvm-error-do-not-know
// end
// Type legalisation fails on the test of the half.
#version 450
layout(location = 0) in vec4 attr0;
layout(location = 2) in ivec3 attr2;
layout(binding = 0) uniform Params4 { uvec4 bitsC; } params4;
layout(location = 0) out vec4 sum;
void main() {
  for (uint i12 = 0u; i12 < 3u && (bool(params4.bitsC) || bool(unpackHalf2x16(packHalf2x16(vec2(attr0))))); i12++) {
    for (uint i16 = uint(attr2.x) % 3u + 1u; i16 >= 1u; i16--) sum.yz = vec2(1.0);
  }
}
