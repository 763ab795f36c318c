// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: redwood,cayman
// fault: dot4-wrong-opcode
// verdict: output-mismatch
// suspect: other
// end
#version 450
// DOT4_IEEE has one number on R700 and another on Evergreen and Cayman, where the first means
// BFREV_INT. On rv770 the second is no opcode at all, so there the verdict is invalid-code.
layout(location = 0) in vec4 normal;
layout(location = 1) in vec4 light;
layout(location = 0) out vec4 color;

void main() {
  color = vec4(dot(normal.xyz, light.xyz));
}
