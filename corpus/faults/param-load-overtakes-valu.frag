// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: param-load-overtakes-valu
// verdict: hazard
// suspect: hazard
// end
// The parameter goes to a VGPR that has only just been read.
#version 450
layout(location = 0) in float level;
layout(binding = 0) buffer Data { uint words[]; };
layout(location = 0) out uint color;
void main() {
  uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
  color = level != 0.0 ? 1u : 0u;
  words[slot] = 1u;
}
