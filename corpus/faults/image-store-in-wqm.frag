// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: image-store-in-wqm
// verdict: exec-mask-mismatch
// suspect: wqm
// end
// A derivative follows the store, so helpers are on around it.
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 color;
layout(binding = 0, r32ui) uniform writeonly uimage2D canvas;
void main() {
  color = dFdx(uv);
  imageStore(canvas, ivec2(gl_FragCoord.xy), uvec4(77u));
  color += dFdy(uv);
}
