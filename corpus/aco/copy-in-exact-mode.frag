// wavediff case 1
// stage: frag
// inputs: mixed 3836764453
// spelling: 2079811026
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 64
// verdict: output-mismatch
// suspect: wqm
// rule: copy-in-exact-mode
// end
// The register allocator moves a value while exec is exact for a store. A sample then needs it in
// the helpers too.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_basic : require
layout(location = 0) centroid in vec2 uv0;
layout(location = 1) noperspective sample in vec3 color1;
layout(location = 2) in vec3 color2;
layout(location = 3) in vec4 color3;
layout(location = 4) in vec2 color4;
layout(location = 5) in vec3 color5;
layout(location = 6) in vec4 color6;
layout(location = 7) flat in uvec4 flat7;
layout(binding = 1) readonly buffer Table9 { vec4 items[16]; } table9[4];
layout(binding = 2) buffer Data10 { int slots[]; } data10[2];
layout(binding = 3) uniform sampler2D pointTex11;
layout(binding = 4) uniform sampler2D pointSet12[3];
float g14 = 4.0;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 2) out uvec4 out43;
layout(location = 3) out vec3 out44;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  uint u15 = 0u;
  float f17 = 0.0;
  float f18 = 1.0;
  vec4 v19 = vec4(uint(int(table9[0].items[6].x * 8.0)) & 15u);
  vec2 v20 = fwidthCoarse(color3.zx) * vec2(f18, v19.x);
  vec4 t28;
  float p23 = 0.0;
  t28 = dFdx(color2.xxyz);
  vec2 v25 = vec2(color1) + color4 + vec2(gl_SubgroupInvocationID);
  g14 = dot(floor(color5.xyxy * 16.0), v25.xyxy);
  if (bool(flat7.y & 1u)) discard;
  uvec4 u29 = uvec4(0u);
  data10[0].slots[0u] = 0;
  vec2 v32 = uv0 + color1.zy + color5.zx - vec2(flat7.xw & 7u);
  for (int i33 = 0; i33 < 2 && bool(v32); i33++) {
    sum += color3;
    data10[nonuniformEXT(uint(texelFetch(pointSet12[0], ivec2(v20), 1)))].slots[slot] += 1;
  }
  v20 = vec2(texture(pointTex11, v32).w, g14);
  uint i38 = 0u;
  uint i40 = 0u;
  precise vec4 p42 = color6 * (color2.xxzy * t28);
  hash += uvec4(ivec4(p42));
  if (false) {}
  out43 = uvec4(0u);
  out44 = vec3(v20, 1.0);
}
