// wavediff case 1
// stage: frag
// inputs: mixed 4037480162
// live: 0x000000000000000f
// compiler: builtin
// chip: tahiti
// fault: constant-bus-overflow
// verdict: invalid-code
// suspect: other
// rule: constant-bus
// end
#version 450
layout(binding = 0) uniform Params3 { float listD[16]; uvec4 listE[70]; } params3;
layout(location = 0) out vec4 sum;
void main() {
  sum = (vec2(params3.listE[0]) * 0.125).xxyy + -params3.listD[7];
}
