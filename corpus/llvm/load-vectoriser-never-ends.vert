// wavediff case 1
// stage: vert
// inputs: mixed 853341736
// live: 0x000000000000000f
// spelling: 3777739605
// compiler: llvm
// llc-version: 19.1.7
// chip: bonaire
// verdict: hang
// suspect: other
// rule: in-gpu-load-and-store-vectorizer
// end
// The load and store vectoriser never ends on these descriptor addresses.
#version 450
layout(binding = 1) uniform Sets3 { vec4 scaleA; uvec4 bitsB; } sets3[2];
layout(binding = 2) buffer Data4 { int items[8]; } data4;
layout(location = 0) out vec4 sum;
void main() {
  sum.x = dot(vec4(0.0), vec4(0.0, 0.0, float(sets3[(data4.items[6] << 3) & 1].bitsB), sets3[1].scaleA.y));
}
