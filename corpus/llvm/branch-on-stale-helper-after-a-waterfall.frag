// wavediff case 1
// stage: frag
// inputs: mixed 1062463769
// register-limit: 36
// spelling: 2679871683
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: wqm
// rule: branch-on-stale-helper
// end
// A uniform value from exact mode is compared after a restore of exec has turned the helpers on.
#version 450
layout(location = 0) in vec2 uv0;
layout(location = 1) in float color1;
layout(location = 2) in vec3 color2;
layout(location = 3) noperspective centroid in vec2 color3;
layout(location = 4) in vec4 color4;
layout(location = 5) in vec3 color5;
layout(location = 7) in vec2 color7;
layout(location = 8) flat in uvec2 flat8;
layout(binding = 0) uniform Params9 {
  float scaleA;
  int listB[63];
  uvec4 listC[62];
  layout(row_major) mat4 matrixD;
  mat4 matrixE;
} params9;
layout(binding = 1) readonly buffer Table10 { vec3 items[]; } table10;
layout(binding = 2) buffer Data11 { uint items[8]; ivec2 slots[]; } data11;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 rough;
layout(location = 4) out vec4 out40;
layout(location = 5) out vec4 sum;
void main() {
  hash = uvec4(0u);
  rough = vec4(0.0);
  sum = vec4(0.0);
  vec2 v12 = abs(color2.yz * vec2(color1) - abs(color5.xy));
  vec4 v13 = vec4(1.0, -1.25, 1.0, -0.5);
  uint u14;
  uint u15 = usubBorrow(uint(data11.slots[slot].x), uint(int(color2.x * 8.0)) * flat8.x, u14);
  vec2 v16 = vec2(color1) - color2.xz + color3 - gl_FragCoord.wy;
  data11.slots[slot] += ivec2(int(color3.y * 8.0), int(color2.x * 8.0));
  data11.slots[slot] += ivec2(table10.items[62].yz * 8.0) - params9.listB[(int(data11.items[2]) & 7) + 53];
  data11.slots[slot] = ivec2(v16.yx * 8.0);
  vec3 v18 = table10.items[((int(data11.items[2]) & 7) | 200) - 12];
  if (v18.y * -v18.z - params9.scaleA >= 0.0) {
    hash.x += uint(v18.x < 0.0 ? int(color2.z * 8.0) : int(v13.z * 8.0));
    precise float p20 = color7.y * 0.5 * 2.31 * table10.items[int(color4) & 7].z * (color5.x * 0.5 - -abs(color2.x) * 0.5 * fract(-v16.x * 0.25));
    hash.w += uint(int(p20 * 4194304.0));
    data11.slots[slot] = ivec2(gl_FragCoord.zx * 8.0);
    vec4 v21 = color3.xyxy - vec2(flat8 & 15u).xyxy + gl_FragCoord;
    data11.slots[slot] = ivec2(u15);
    vec2 v22 = asinh(vec2(color5));
    v13.yzwx += v21;
    rough.yz += v22;
  }
  float f23 = gl_FragCoord.y;
  v13 = v13;
  bool b25 = -fma(v16.y, abs(f23) * 8.0 * 0.015625, 0.0) <= 0.0;
  float f26 = 0.0;
  float f29 = abs(v13.w) - uv0.x;
  vec2 v33 = dFdy(roundEven(v12) * 0.03125 * float(b25));
  float f35 = f29 * 0.5;
  data11.slots[0u].y = int(f35);
  out40 = v13;
  sum.yzw += v33.xyx;
}
