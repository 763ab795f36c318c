// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: tahiti,bonaire
// fault: smem-offset-overflow
// verdict: output-mismatch
// suspect: uniform-load
// end
// Byte offset 1024 is the first that does not fit a field of eight bits of dwords.
#version 450
layout(binding = 0) uniform Params { vec4 colors[80]; };
layout(location = 0) out vec4 color;
void main() {
  color = colors[64];
}
