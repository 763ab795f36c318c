// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// live: 0x00000000000ffffe
// chip: gcn
// fault: readfirstlane-source-not-wqm
// verdict: bad-access
// suspect: wqm
// end
// Lane 0 is a helper. The uniform index is in a VGPR, and the sample needs it in whole quads.
#version 450
layout(location = 0) in vec2 uv;
layout(binding = 0) uniform Material { float layer; };
layout(binding = 1) uniform sampler2D layers[4];
layout(location = 0) out vec4 color;
void main() {
  int index = int(layer * 8.0) & 3;
  color = texture(layers[index], vec2(layer) * 0.25);
}
