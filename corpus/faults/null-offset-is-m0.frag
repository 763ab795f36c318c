// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: null-offset-is-m0
// verdict: output-mismatch
// suspect: uniform-load
// end
// M0 holds the primitive mask, which is added to the offset.
#version 450
layout(location = 0) in vec4 uv;
layout(binding = 0) uniform Params { float shade; };
layout(location = 0) out float color;
void main() { color = uv.x + shade; }
