// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: param-copied-in-exact
// verdict: derivative-mismatch
// suspect: wqm
// end
// A copy misses the parts of the parameter that helpers hold.
#version 450
layout(location = 0) in vec4 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(uv.x + uv.y, uv.z, uv.w, 1.0); }
