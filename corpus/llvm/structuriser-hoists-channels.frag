// wavediff case 1
// stage: frag
// inputs: mixed 1
// spelling: 2204197086
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The structuriser hoists the channels of the sample out of the block that uses them, and then gives
// their phi a constant on a path that should have had them.
#version 450
layout(location = 0) in vec3 normal;
layout(location = 1) in vec3 weight;
layout(binding = 0) uniform sampler2D heights;
layout(location = 0) out vec3 direction;
layout(location = 1) out vec4 base;
void main() {
  vec4 corner = texture(heights, vec2(0.0));
  for (int step = 0;; ++step) {
    if (texelFetch(heights, ivec2(step), 2).x < 0.25) return;
    if (step >= 2 || weight.x < 0.0) break;
  }
  direction = normal;
  base = corner;
}
