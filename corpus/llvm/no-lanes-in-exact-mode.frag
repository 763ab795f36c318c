// wavediff case 1
// stage: frag
// inputs: mixed 1702290925
// spelling: 533382589
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: bad-access
// suspect: control-flow
// rule: no-lanes-on
// end
// Only helpers take the branch, so v_readfirstlane runs with no lane on, and its result is an
// address.
// https://github.com/llvm/llvm-project/issues/101157
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) noperspective centroid in vec4 uv0;
layout(location = 2) in vec3 color2;
layout(binding = 0) uniform Params5 { ivec4 bitsB; } params5;
layout(binding = 1) buffer Data6 { uint slots[]; } data6[2];
layout(location = 1) out vec4 sum;
void main() {
  if (uv0.x < -0.5) demote;
  if (uv0.x < 0.0) data6[params5.bitsB.w].slots[0u] = 0u;
  sum.z = dFdx(float(color2));
}
