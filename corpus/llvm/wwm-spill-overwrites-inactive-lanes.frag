// wavediff case 1
// stage: frag
// inputs: mixed 1939333747
// parts: yes
// register-limit: 24
// spelling: 1355695426
// compiler: llvm
// llc-version: 19.1.7
// chip: tahiti
// verdict: output-mismatch
// suspect: wqm
// rule: whole-wave-write-reaches-inactive-lane
// end
// The VGPR that holds spilled SGPRs is moved in all lanes, over a value that inactive lanes still
// need.
// https://github.com/llvm/llvm-project/issues/93526
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec2 uv0;
layout(location = 1) in vec3 color1;
layout(location = 3) flat in uvec4 flat3;
layout(binding = 0) uniform Params4 { ivec4 bitsB; } params4;
layout(binding = 3) uniform sampler2D pointSet7[4];
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
layout(location = 2) out uvec3 out28;
layout(location = 3) out vec4 out29;
layout(location = 4) out vec2 out30;
layout(location = 5) out ivec3 out31;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  int i16 = 0;
  while (i16 < (int(flat3) & 7)) {
    i16++;
    bool b18 = false;
    uint i19 = 0u;
    do {
      i19++;
      b18 = i19 > ((bool(color1) ? uint(int(uv0)) : flat3.w) & 3u);
      hash.zw += uvec2(params4.bitsB);
      sum += textureGatherOffset(pointSet7[nonuniformEXT(uint(b18))], vec2(0.0), ivec2(1), 1);
    } while (!b18);
  }
  out28 = uvec3(i16);
  out29 = vec4(0.0);
  out30 = vec2(1.0);
  out31 = ivec3(1);
}
