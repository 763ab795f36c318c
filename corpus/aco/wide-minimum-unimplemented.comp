// wavediff case 1
// stage: comp
// inputs: mixed 3194195944
// workgroups: 1 1 1
// spelling: 2959676879
// compiler: aco
// radv-version: 25.0.7
// chip: bonaire
// verdict: compiler-crash
// suspect: other
// rule: unimplemented-nir-instr-bit-size-con-umin
// end
// Without optimisation, two compares of 64 bits become one of an unsigned minimum, which
// instruction selection lacks at that width.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 96) in;
vec4 sum = vec4(0.0);
layout(binding = 6) buffer Results19 { vec4 slots[]; } results19;
void main() {
  bool b28 = false;
  int i29 = 0;
  while (i29 < 3) {
    i29++;
    b28 = uint64_t(1u) << 36 > uint64_t(i29) << uint(gl_WorkGroupID) || b28;
  }
  sum = vec4(b28);
  results19.slots[0u] = sum;
}
