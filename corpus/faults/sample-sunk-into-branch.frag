// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: sample-sunk-into-branch
// verdict: derivative-mismatch
// suspect: wqm
// end
// The sample is in uniform flow, and its only use is in a branch that splits every quad.
#version 450
layout(location = 0) in vec2 uv;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) buffer Pixels { float red[]; };
void main() {
  float texel = texture(albedo, uv * 0.25).x;
  int column = int(gl_FragCoord.x);
  if ((column & 1) == 0) red[int(gl_FragCoord.y) * 16 + column] = texel;
}
