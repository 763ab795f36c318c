// wavediff case 1
// stage: frag
// inputs: mixed 3980258803
// register-limit: 24
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The descriptor of data6 is loaded again from dword 0x38, not 0x2c. Hiding the bit field from LLVM
// cures it by chance.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_memory_scope_semantics : require
layout(location = 0) in vec3 uv0;
layout(location = 1) in vec2 color1;
layout(location = 2) in float color2;
layout(location = 3) flat in ivec2 flat3;
layout(binding = 0) uniform Params4 { float scaleA; uvec4 bitsB; uvec4 bitsC; uvec2 bitsD; } params4;
layout(push_constant) uniform Push5 { vec3 scaleA; ivec2 bitsB; } push5;
layout(binding = 1) buffer Data6 { int items[4]; uint mins[4]; uvec4 slots[]; } data6;
layout(binding = 2) uniform sampler2D pointTex7;
layout(binding = 3) uniform sampler2D pointSet8[3];
layout(binding = 4) uniform samplerCube pointCube9;
layout(binding = 5) uniform texture2D image10;
layout(binding = 6) uniform sampler pointSampler11[4];
layout(location = 0) out vec4 sum;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
void main() {
  sum = vec4(0.0);
  uint u13 = bitfieldExtract(params4.bitsC.x, int(color2 * 8.0) & 15, 1);
  ivec3 n14 = flat3.xxy << (push5.bitsB.x & 31);
  bool b15 = texture(sampler2D(image10, pointSampler11[nonuniformEXT(int(u13) & 3)]), (color1 * uv0.yx + color1) * 0.25, float((n14.y >> 1) & 3) + -2.0).y < 0.625;
  uint u16 = uint(texture(pointCube9, floor(color1.xxy * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625)).z * 8.0) >> 3u;
  vec2 v17 = dFdx(dFdxFine(color1.yx));
  float f18 = texture(sampler2D(image10, pointSampler11[nonuniformEXT(uint(textureLod(pointCube9, roundEven(vec3(color2) * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625), float(flat3.x & 3)).x * 8.0) & 3u)]), color1 * uv0.xz * 0.5).x;
  vec3 v19 = texture(sampler2D(image10, pointSampler11[data6.items[0] & 3]), dFdx(-uv0.yx)).yzw;
  float f20 = texture(pointTex7, vec2(params4.scaleA, v17.x)).w;
  bool b21 = (v19.y < 0.5 ? uint(v19.z * 8.0) : uint(n14.z)) >= ~uint(f18 * 8.0);
  bool b26 = texture(pointSet8[params4.bitsD.x & 1u], texture(pointTex7, v19.yz).wy).y < 0.625;
  if (b26) {
    bool b28 = bool(data6.items[3]);
    float f37 = float(b21);
    if (u16 < 1u) {
      if (b15) {
        if (b28) demote;
        atomicStore(data6.slots[slot].y, uint(textureLodOffset(pointSet8[nonuniformEXT(int(v19))], vec2(f20) * vec2(f37), 1.0, ivec2(0))), 1, 0, 0);
        sum.zw += vec2(1.0);
      }
    }
  }
}
