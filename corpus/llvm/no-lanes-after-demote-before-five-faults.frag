// wavediff case 1
// stage: frag
// inputs: mixed 2260622471
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: bad-access
// suspect: control-flow
// rule: no-lanes-on
// end
// The kill leaves exec empty. Five instructions then go wrong, each once the one before
// it is skipped.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 6) sample in vec2 color6;
layout(binding = 0) uniform Params9 { vec3 scaleA; ivec3 bitsB; vec4 listC[257]; uint16_t scaleD; } params9;
layout(binding = 1) uniform Sets10 { float scaleA; uvec3 bitsB; } sets10[4];
layout(binding = 4) uniform samplerCube pointCube13;
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void main() {
  if (color6.y >= -0.25) return;
  if (bool(textureLod(pointCube13, vec3(1.0), 0.0))) discard;
  hash.z += sets10[int(sets10[int(params9.scaleA)].scaleA)].bitsB.x;
  for (int i53 = (params9.bitsB.y & 3) + 1; i53 >= 1; i53--) {
    float i54 = 0.0;
    if (bool(i53)) i54++;
    sum.y += i54;
  }
}
