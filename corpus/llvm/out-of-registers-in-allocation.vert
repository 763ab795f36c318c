// wavediff case 1
// stage: vert
// inputs: mixed 3258586499
// register-limit: 24
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-error-ran-out-of
// end
// Under a register limit, the allocator gives up instead of spilling.
#version 450
layout(binding = 0) uniform Params2 { vec4 scaleA; ivec4 bitsB; vec3 listD[16]; ivec4 listE[62]; } params2;
layout(binding = 1) buffer Table3 { vec2 scaleA; } table3;
layout(location = 3) out int out18;
void main() {
  float a11[31] = float[31](1.5, -4.0, 0.875, 1.0, -1.0, 2.625, 1.75, 1.0, -1.375, 0.0, 0.375, 0.0, -1.0, 4.0, 0.5, params2.listD[10].z, 1.0, 2.375, -1.0, 0.0, -2.0, 0.0, 0.125, -4.0, 0.0, 1.0, 2.25, -2.0, 0.0, 1.0, table3.scaleA.y);
  uvec4 a13[3] = uvec4[3](uvec4(0u), uvec4(a11[params2.bitsB.z]), uvec4(params2.bitsB));
  a13[0][1] = a13[min(params2.listE[6].w, 2)].x;
  a13[a13[0].y % 3u][a13[1].y] += uint(a11[params2.listE[22].x & 7]);
  out18 = int(a13[0]);
}
