// wavediff case 1
// stage: vert
// inputs: mixed 1
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A load of one component through a reference is given the first component of the store before it.
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Far6 { uvec4 slots[]; };
layout(push_constant) uniform Push4 { uvec4 bitsB; } push4;
layout(binding = 1) uniform Data5 { Far6 at; } data5;
layout(location = 0) out vec4 sum;
void main() {
  sum = vec4(0.0);
  data5.at.slots[uint(gl_VertexIndex)] = push4.bitsB;
  if (bool(data5.at.slots[uint(gl_VertexIndex)].w)) sum.zw = vec2(1.0);
}
