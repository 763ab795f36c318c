// wavediff case 1
// stage: frag
// inputs: mixed 2276440057
// live: 0x0000000000000f02
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The atomic optimiser takes the address for uniform, and one lane adds for the whole wave.
#version 450
layout(push_constant) uniform Push5 { vec4 scaleA; } push5;
layout(binding = 1) buffer Data6 { int items[8]; int adds[4]; } data6;
layout(location = 1) out vec4 sum;
void main() {
  bool b13 = true;
  if (gl_FrontFacing) {
    b13 = false;
    sum.y = bool(data6.items[4]) ? 0.0 : push5.scaleA.w;
  } else if (bool(data6.items[3])) atomicAdd(data6.adds[0], 0);
  atomicAdd(data6.adds[int(b13)], 1);
}
