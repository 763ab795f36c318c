// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: loop-exit-uniform
// verdict: output-mismatch
// suspect: uniform-load
// end
// The counter is uniform inside the loop, but each lane leaves with its own count.
#version 450
layout(binding = 0) uniform Palette { vec4 colors[8]; };
layout(location = 0) out vec4 color;
void main() {
  int i = 0;
  while (i < (int(gl_FragCoord.x) & 7)) ++i;
  color = colors[i];
}
