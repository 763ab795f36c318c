// wavediff case 1
// stage: comp
// inputs: mixed 822913700
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1030
// wave: 32
// verdict: compiler-crash
// suspect: other
// rule: never-defined
// end
// The lane mask of a compare on the local index is used by a branch, but nothing defines it.
#version 450
layout(local_size_x = 16) in;
layout(binding = 2) buffer Table3 { vec4 scaleA; } table3;
layout(binding = 7) uniform sampler2DArray pointShape8;
layout(rgba32i, binding = 9) uniform iimage2D canvas10;
void main() {
  imageStore(canvas10, ivec2(0), ivec4(textureLod(pointShape8, vec3(bool(bool(gl_LocalInvocationIndex) ? table3.scaleA.zy : vec2(0.0))), float(int(bool(gl_LocalInvocationIndex)) + int(gl_LocalInvocationIndex)))));
}
