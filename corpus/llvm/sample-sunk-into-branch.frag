// wavediff case 1
// stage: frag
// inputs: mixed 1
// live: 0x00000000ffffffff
// spelling: 32
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: derivative-mismatch
// suspect: wqm
// rule: derivative-in-divergent-flow
// end
// The sample's only use is in a branch that splits quads, and the sample is moved there.
// https://github.com/llvm/llvm-project/issues/122908
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 o;
layout(binding = 0) uniform sampler2D t;
void main() {
  vec4 texel = texture(t, uv * 0.0625 + 3.0);
  o = vec4(0.0);
  if ((int(gl_FragCoord.x) & 1) == 1) o = texel * texel;
}
