// wavediff case 1
// stage: comp
// inputs: mixed 3715263338
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: bonaire
// verdict: hazard
// suspect: hazard
// rule: stale-vccz
// end
// A uniform branch on a v_cmp that runs while a scalar load is in flight. The s_and of vcc after the
// wait would have made vccz good again, but the last peephole pass removes it.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 32) in;
struct Record13 { float b; };
layout(binding = 0) uniform Params1 { vec4 scaleA; ivec4 bitsB; vec3 scaleD; } params1;
layout(push_constant) uniform Push2 { vec4 scaleA; } push2;
vec4 sum = vec4(0.0);
layout(binding = 2) buffer Results11 { vec4 totals[]; } results11;
void main() {
  vec4 v4 = -vec4(float(gl_SubgroupInvocationID), abs(params1.scaleD.x), push2.scaleA.x, 0.0);
  float f6 = v4.x * v4.x * (bool(v4) ? v4.yzx.y : 0.0);
  f6 -= bool(params1.bitsB) ? 0.0 : params1.scaleA.x;
  if (v4.yzx.y >= -2.5 && bool(v4.y)) f6 -= dot(vec4(0.0), v4);
  Record13 a14[2] = Record13[2](Record13(0.0), Record13(0.0));
  a14[0].b = f6;
  sum.x = a14[0].b;
  results11.totals[0u] = sum;
}
