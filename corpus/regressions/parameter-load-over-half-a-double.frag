// wavediff case 1
// stage: frag
// inputs: mixed 2932106017
// live: 0x000000000000000e
// end
// A parameter load takes the high register of a double that was written just before exec changed.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) in vec4 uv0;
layout(binding = 2) buffer Data6 { vec4 slots[]; } data6[2];
layout(binding = 4) uniform sampler2D pointSet8[3];
layout(location = 0) out vec4 sum;
void main() {
  data6[0].slots[0u].z = 0.0;
  int8_t n14 = int8_t(0);
  bool b17 = bool(float(double(n14)));
  if (bool(uv0)) sum = vec4(vec2(double(n14)), 1.0, float(b17));
  sum.zw += texture(pointSet8[2], vec2(uv0)).xz;
}
