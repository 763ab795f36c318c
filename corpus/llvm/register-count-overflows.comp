// wavediff case 1
// stage: comp
// inputs: mixed 1950978912
// workgroups: 1 1 1
// spelling: 2822462745
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx950
// verdict: invalid-code
// suspect: other
// rule: register-not-allocated
// end
// At -O0 llc counts more than 512 vector registers, and the count wraps in its field.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 48, local_size_z = 2) in;
layout(binding = 0) uniform Params0 { vec3 scaleA; } params0;
layout(binding = 1) uniform Sets1 { uvec4 bitsB; } sets1[2];
vec4 rough = vec4(0.0);
layout(binding = 4) buffer Results13 { vec4 slots[]; } results13;
uvec4 hash = uvec4(0u);
layout(binding = 5) buffer Results27 { uvec4 slots[]; } results27;
vec4 sum = vec4(0.0);
layout(binding = 6) buffer Results28 { vec4 slots[]; } results28;
void main() {
  vec3 v6 = vec3(1.0);
  if (bool(gl_SubgroupInvocationID)) {
    v6 -= params0.scaleA;
    uvec4 u7 = uvec4(gl_LocalInvocationIndex);
    bool b8 = true;
    uint i9 = (gl_LocalInvocationID.x & 1u) + 2u;
    do {
      i9 -= 2u;
      vec4 v10 = vec4(sets1[0].bitsB);
      int i11 = 0;
      do {
        i11--;
        b8 = i9 >= 2u;
        if (b8) {
          rough.w = 1.0;
          break;
        }
        if (b8) {
          int n15 = int(gl_LocalInvocationIndex);
          float f16 = 1.0 + v10.z;
          for (int i17 = 0; i17 < 5; i17++) {
            int n19 = 6;
            if (b8) {
              vec2 v20 = v10.xy * 0.5;
              n19 = int(gl_LocalInvocationIndex);
              if (bool(i11)) sum.xyz += vec3(f16);
              rough.xy = v20;
            }
            u7.w = uint(n19);
            hash.y += 0u;
          }
          u7.x = uint(n15);
        }
      } while (i11 > 0);
    } while (b8);
    hash += u7;
    hash.yz = uvec2(hash) + uvec2(i9);
  }
  hash.xyz = uvec3(hash) + uvec3(v6);
  results13.slots[gl_LocalInvocationIndex] = rough;
  results27.slots[gl_LocalInvocationIndex] = hash;
  results28.slots[gl_LocalInvocationIndex] = sum;
}
