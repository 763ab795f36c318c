// wavediff case 1
// stage: frag
// inputs: mixed 423606525
// live: 0x000000000000000f
// spelling: 1250845831
// compiler: aco
// radv-version: 25.0.7
// chip: tahiti
// verdict: invalid-code
// suspect: other
// rule: attribute-not-set-up
// end
// Without optimisation, an input is found to be dead only after the inputs have their numbers. The
// launch leaves it out, and the code still counts it.
#version 450
layout(location = 0) in vec2 uv0;
layout(location = 3) in vec3 color3;
layout(location = 0) out vec4 sum;
layout(location = 6) out uvec2 out33;
void main() {
  sum = vec4(float(uv0 * vec2(0.0)));
  out33 = uvec2(color3);
}
