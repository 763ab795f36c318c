// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: r600
// fault: fetch-sunk-below-branch
// verdict: output-mismatch
// suspect: control-flow
// end
#version 450
// Nothing needs the first sample until after the branch, but lanes that skip the branch need it too.
layout(binding = 0) uniform sampler2D pointImage;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec4 base = textureLod(pointImage, uv, 0.0);
  vec4 detail = vec4(0.0);
  if ((int(gl_FragCoord.x) & 1) == 0) detail = textureLod(pointImage, uv, 1.0);
  color = base + detail;
}
