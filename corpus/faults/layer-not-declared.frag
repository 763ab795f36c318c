// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: layer-not-declared
// verdict: output-mismatch
// suspect: other
// end
// The lookup is in a layer other than the first.
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2DArray pointLayers;
void main() {
  color = textureLod(pointLayers, vec3(uv, 2.0), 0.0);
}
