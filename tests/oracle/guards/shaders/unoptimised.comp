// wavediff case 1
// stage: comp
// inputs: mixed 1
// pipeline: -O0
// end
// Unoptimised, each compare goes to the SGPRs that the last select read.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uvec4 slots[]; } data;
void main() {
  uvec4 v = data.slots[gl_GlobalInvocationID.x];
  v = mix(v.yzwx, v.wxyz, lessThan(v, v.yzwx));
  v = mix(v.yzwx, v.wxyz, lessThan(v, v.yzwx));
  v = mix(v.yzwx, v.wxyz, lessThan(v, v.yzwx));
  data.slots[gl_GlobalInvocationID.x] = v;
}
