// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: tahiti
// fault: smem-no-wait-states
// verdict: hazard
// suspect: hazard
// end
// The uniform offset is computed in a VGPR, and v_readfirstlane hands it straight to a scalar load.
#version 450
layout(binding = 0) uniform Palette { vec4 colors[8]; float shade; };
layout(location = 0) out vec4 color;
void main() {
  color = colors[int(shade * 8.0) & 7];
}
