// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: constant-bus-overflow
// verdict: invalid-code
// suspect: other
// end
// Two of the three sources of the multiply-add are in different SGPRs.
#version 450
layout(location = 0) in float x;
layout(binding = 0) uniform Params { float scale; float bias; };
layout(location = 0) out float color;
void main() {
  color = x * scale + bias;
}
