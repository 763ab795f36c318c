// wavediff case 1
// stage: frag
// inputs: mixed 3432199163
// live: 0x000000000000000c
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: tonga
// verdict: invalid-code
// suspect: other
// rule: register-not-allocated
// end
// A uniform vector of bytes is put together in the VGPR that has the number of its SGPR.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [6019, 6016, 6017], id = 4454) uint unsignedDotSaturated(u8vec4, u8vec4, uint);
layout(binding = 2) buffer Data7 { uint items[4]; } data7;
layout(location = 1) out vec4 sum;
void main() {
  sum = vec4(1.0);
  if (bool(unsignedDotSaturated(u8vec4(data7.items[2]), u8vec4(1u), 0u))) {
    vec4 v38 = vec4(0.0);
    v38.wy = vec2(data7.items[0]);
    sum = v38;
  }
}
