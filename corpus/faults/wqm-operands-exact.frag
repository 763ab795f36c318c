// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: wqm-operands-exact
// verdict: derivative-mismatch
// suspect: wqm
// end
// The sample reads its neighbours' coordinates, so helpers must run the whole chain that makes them.
#version 450
layout(location = 0) in vec2 uv;
layout(binding = 0) uniform sampler2D albedo;
layout(location = 0) out vec4 color;
void main() {
  color = texture(albedo, uv * 0.25);
}
