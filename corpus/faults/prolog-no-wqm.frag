// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// parts: yes
// chip: gcn
// fault: prolog-no-wqm
// verdict: derivative-mismatch
// suspect: wqm
// end
// The prolog interpolates the input and has no derivative of its own. The main part has one.
#version 450
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
void main() {
  color = dFdx(tint);
}
