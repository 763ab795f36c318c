// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: smem-offset-units
// verdict: output-mismatch
// suspect: uniform-load
// end
// Byte offset 16 is 4 on a chip that counts dwords.
#version 450
layout(binding = 0) uniform Params { vec4 colors[8]; };
layout(location = 0) out vec4 color;
void main() {
  color = colors[1];
}
