// wavediff case 1
// stage: frag
// inputs: mixed 1456725406
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: bonaire
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: sample-overwrites-coordinates
// end
// The first round of the waterfall loop puts texels over coordinates that the rest of the quad
// still needs.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec4 uv0;
layout(location = 1) noperspective in vec4 color1;
layout(location = 2) in float color2;
layout(location = 3) flat in ivec4 flat3;
layout(binding = 5) uniform sampler2D pointSet10[2];
layout(binding = 6) uniform texture2D image11;
layout(binding = 7) uniform sampler pointSampler12[3];
layout(location = 4) out vec4 out37;
void main() {
  uint u14 = uint(int(color1.y * 8.0)) ^ uint(textureProj(pointSet10[nonuniformEXT(uint(textureLod(sampler2D(image11, pointSampler12[nonuniformEXT(flat3.x & 1)]), color1.wy * 0.125, 2.0).x * 8.0) & 1u)], vec3(abs(uv0.yw), 2.0)).y * 8.0);
  vec2 v16 = textureProj(sampler2D(image11, pointSampler12[nonuniformEXT(min(u14 & 3u, 2u))]), vec3(vec2(color2), 1.0)).wz;
  if (float(int(v16) & 1) > 0.625 && bool(color1)) demote;
  vec4 v22 = uv0;
  out37 = vec4(1.0, v16.y, v22.xy);
}
