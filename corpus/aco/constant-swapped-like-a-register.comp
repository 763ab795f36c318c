// wavediff case 1
// stage: comp
// inputs: mixed 2178483451
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx900
// verdict: invalid-code
// suspect: other
// rule: register-not-allocated
// end
// A parallel copy of parts of registers swaps with a constant, as if that were a register.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 48) in;
shared int16_t slots0[48];
shared int slots1[48];
uvec4 hash = uvec4(0u);
layout(binding = 3) buffer Results14 { uvec4 slots[]; } results14;
void main() {
  slots0[gl_LocalInvocationIndex] = int16_t(gl_GlobalInvocationID);
  slots1[gl_LocalInvocationIndex] = int(pack64(i16vec4(gl_LocalInvocationID.xy.yyxx)) != int64_t(slots0[gl_LocalInvocationIndex]));
  hash.x = uint(slots1[gl_LocalInvocationIndex]);
  results14.slots[0u] = hash;
}
