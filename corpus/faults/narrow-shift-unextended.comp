// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// chip: gcn
// fault: narrow-shift-unextended
// verdict: output-mismatch
// suspect: other
// end
// The value that is shifted is negative.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  words[i] = uint(int(int16_t(~i) >> int16_t(3)));
}
