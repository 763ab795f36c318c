// wavediff case 1
// stage: frag
// inputs: mixed 1876629585
// spelling: 2884083433
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The second loop's header reads lanes of three VGPRs of spilled SGPRs, but reloads only two.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 1) in float color1;
layout(location = 2) flat in ivec2 flat2;
layout(binding = 0) uniform Params4 {
  vec2 scaleA;
  int listB[251];
  uvec2 listC[3];
  vec4 listD[67];
  uvec4 bitsE;
  uvec4 listF[69];
} params4;
layout(push_constant) uniform Push5 {
  vec3 scaleA;
  uvec4 bitsB;
  vec3 scaleC;
  vec2 scaleD;
  float listE[6];
} push5;
layout(binding = 1) readonly buffer Table6 { uvec4 items[]; } table6;
layout(binding = 2) uniform sampler2D pointTex7;
layout(location = 0) out vec4 sum;
layout(location = 2) out uvec4 hash;
layout(location = 3) out uvec3 out33;
layout(location = 4) out float out34;
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  bool b9 = bool(push5.listE[5]);
  bool b10 = bool(push5.scaleA);
  vec2 v11 = vec2(color1);
  if (bool(v11)) sum += vec4(0.0);
  int n16 = params4.listB[5];
  vec3 v17 = texture(pointTex7, gl_FragCoord.yz * 0.25).wyx;
  uint u18 = table6.items[209].w;
  bool b19 = false;
  uint i20 = 0u;
  while (!b19) {
    i20++;
    bool b21 = helperInvocationEXT();
    b19 = i20 >= uint(v17) || bool(v17);
    uvec4 u23 = params4.listF[n16];
    b10 = bool(textureLod(pointTex7, vec2(push5.scaleA), float(u18)));
    for (int i25 = 0; i25 < int(color1); i25++) b9 = bool(color1);
    hash.w = uint(b21);
    hash += u23;
  }
  bool b28 = bool(v17);
  for (int i30 = 0; i30 < (flat2.x & 7); i30 += 2) {
    float f31 = float(b28);
    b10 = false;
    sum.yz += vec2(f31);
  }
  out33 = uvec3(b9, b10, 0);
  out34 = float(b19);
}
