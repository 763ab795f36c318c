// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: tahiti,bonaire,tonga
// fault: integer-gather-unshifted
// verdict: output-mismatch
// suspect: other
// end
// The chip takes its four texels from half a texel further on than it would for floats.
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out uvec4 color;
layout(binding = 0) uniform usampler2D ids;
void main() { color = textureGather(ids, uv * 0.125); }
