// wavediff case 1
// stage: frag
// inputs: mixed 1741104351
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx900
// verdict: compiler-crash
// suspect: other
// rule: the-compiler-died-segmentation-fault
// end
// The driver dies on a loop whose counter indexes an array of samplers, in it and after it.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(push_constant) uniform Push4 { uvec4 bitsB; } push4;
layout(binding = 2) buffer Data6 { uint mins[4]; } data6;
layout(binding = 5) uniform sampler2D pointSet9[3];
layout(location = 1) out vec4 sum;
void main() {
  sum = texture(pointSet9[nonuniformEXT(0)], ivec2(0));
  int i21 = 0;
  do {
    i21++;
    sum += texture(pointSet9[uint(i21)], vec2(1.0));
  } while (i21 < (int(push4.bitsB) & 1));
  atomicMin(data6.mins[0u], uint(texture(pointSet9[uint(i21)], vec2(0.0))));
}
