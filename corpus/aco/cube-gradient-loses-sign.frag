// wavediff case 1
// stage: frag
// inputs: mixed 3
// live: 0x0000000000600000
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// ac_nir_lower_tex takes the absolute value of a gradient along the cube's major axis, where it
// should multiply by the sign of that axis. A gradient that points inward then gives the wrong
// level of detail.
#version 450
layout(location = 1) in vec3 change;
layout(binding = 0) uniform samplerCube cube;
layout(location = 0) out vec4 color;
void main() {
  color = textureGrad(cube, vec3(1.0), vec3(0.0), change);
}
