// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// parts: yes
// chip: gfx1100,gfx1201
// fault: hazard-open-at-part-end
// verdict: hazard
// suspect: hazard
// end
// The main part loads a parameter into a VGPR that the prolog has just used.
#version 450
layout(location = 0) in vec4 uv;
layout(location = 2) in float later;
layout(location = 0) out float color;
void main() { color = later + uv.x; }
