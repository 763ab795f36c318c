// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: interp-wait-off-by-one
// verdict: missing-wait
// suspect: waitcnt
// end
// Two parameters are in flight, and the first is used first.
#version 450
layout(location = 0) in vec4 uv;
layout(location = 0) out float color;
void main() { color = uv.x + uv.y; }
