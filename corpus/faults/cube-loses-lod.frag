// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: r600
// fault: cube-loses-lod
// verdict: output-mismatch
// suspect: other
// end
#version 450
// CUBE turns a direction into four new words. The level must be put back beside them.
layout(binding = 0) uniform samplerCube pointSky;
layout(location = 0) in vec2 tilt;
layout(location = 0) out vec4 color;

void main() {
  color = textureLod(pointSky, vec3(tilt, 8.0), 2.0);
}
