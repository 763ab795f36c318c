// wavediff case 1
// stage: frag
// inputs: mixed 1339469924
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: wqm
// rule: parameter-load-reaches-inactive-lane
// end
// A parameter load in a branch fills whole quads, in a VGPR that holds a value of the lanes in the
// other arm.
#version 450
layout(location = 0) in vec3 uv0;
layout(location = 1) in vec4 color1;
layout(location = 2) noperspective in float color2;
layout(location = 3) flat in uvec3 flat3;
layout(binding = 0) uniform Params4 {
  vec2 scaleA;
  ivec4 bitsB;
  ivec2 bitsC;
  uvec4 bitsD;
  ivec4 listE[3];
} params4;
layout(binding = 1) uniform sampler2D pointTex5;
layout(location = 1) out vec4 sum;
void main() {
  sum = vec4(0.0);
  ivec2 n6 = ivec2(flat3.yx);
  vec3 v7 = color1.wzx + vec3(flat3 & 7u) * 0.125 - gl_FragCoord.zwy;
  vec2 v8 = textureLod(pointTex5, abs(textureGatherOffset(pointTex5, v7.zy * 0.25, (n6 & 15) - 8).wx), float((params4.bitsB.z * n6.y) & 3)).wy;
  if (textureGradOffset(pointTex5, v8, vec2(params4.listE[0].wz & 63) * 0.03125 * 0.25, fract(-v7.xz) * 0.25, ivec2(0, -7)).y >= 0.75) {
    int i9 = 0;
    float t20 = floor((float(i9) + (v7.z * color1.y - color2)) * 32.0) * 0.00390625;
    float t21 = min(v8.x, v8.y);
    float t22 = v7.z - -v8.y;
    uint u23 = max(flat3.y, uint(gl_FragCoord.x * 2.0)) ^ 0x9b710665u;
    bool b27 = gl_FragCoord.w + color1.y < -0.25;
    if (!b27) {
      vec4 v34 = vec4(int(u23) & 3);
      sum.yzw += v34.xzw;
    }
    if (false) {}
  } else {
    float f38 = textureProjGradOffset(pointTex5, vec3(1.0), vec2(0.0), vec2(uv0), ivec2(0)).z;
    sum.y += f38;
  }
}
