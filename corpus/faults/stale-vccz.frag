// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: tahiti,bonaire
// fault: stale-vccz
// verdict: hazard
// suspect: hazard
// end
// A uniform float compare branches on vccz, with the scalar load of the tint in flight.
#version 450
layout(binding = 0) uniform Params { float level; };
layout(binding = 1) uniform More { vec4 tints[8]; };
layout(location = 0) out vec4 color;
void main() {
  float rounded = floor(level);
  color = tints[int(rounded) & 7];
  if (rounded > 0.0) color += tints[2];
}
