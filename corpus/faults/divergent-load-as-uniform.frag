// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: divergent-load-as-uniform
// verdict: output-mismatch
// suspect: uniform-load
// end
// The block is uniform, but each lane reads its own element.
#version 450
layout(binding = 0) uniform Palette { vec4 colors[8]; };
layout(location = 0) out vec4 color;
void main() {
  color = colors[int(gl_FragCoord.x) & 7];
}
