// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: flat-input-from-inactive-lane
// verdict: derivative-mismatch
// suspect: wqm
// end
// The first lane of a quad holds the input, and is often a helper.
#version 450
layout(location = 0) flat in float level;
layout(location = 0) out float color;
void main() { color = level; }
