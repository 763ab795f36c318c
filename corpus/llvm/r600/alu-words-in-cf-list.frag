// wavediff case 1
// stage: frag
// inputs: mixed 3546070655
// live: 0x0000000000000002
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: rv770
// verdict: invalid-code
// suspect: other
// rule: clause-out-of-place
// end
// The sample is scheduled after a branch's condition, and the branch then becomes predicated code.
// The predicated instruction gets no ALU clause: its words stand in the control-flow list.
#version 450
layout(location = 1) in vec2 color1;
layout(binding = 1) uniform sampler2D pointTex5;
layout(location = 0) out vec4 sum;
void main() {
  sum.y = 2.0;
  float f11 = texture(pointTex5, vec2(0.0)).w;
  if (mix(int(color1) != 1 ? bool(f11) : bool(color1), false, bool(f11))) sum.x = 1.0;
}
