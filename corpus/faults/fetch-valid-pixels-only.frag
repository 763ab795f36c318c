// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: r600
// fault: fetch-valid-pixels-only
// verdict: derivative-mismatch
// suspect: wqm
// end
#version 450
// The derivative reads the sample in helper lanes too, so the fetch must write them.
layout(binding = 0) uniform sampler2D pointHeight;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  float height = textureLod(pointHeight, uv, 0.0).x;
  color = vec4(dFdx(height), dFdy(height), height, 1.0);
}
