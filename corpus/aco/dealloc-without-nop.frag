// wavediff case 1
// stage: frag
// inputs: mixed 2427704281
// live: 0x0000000000000002
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx1100
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: dealloc-without-nop
// end
// No s_nop comes before the message that frees the VGPRs.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec2 uv0;
layout(location = 1) in vec4 color1;
layout(location = 2) flat in ivec2 flat2;
layout(binding = 1) uniform Sets4 { vec3 scaleA; } sets4[2];
layout(location = 0) out vec4 rough;
void main() {
  rough = vec4(0.0);
  vec3 v16 = sets4[nonuniformEXT(int(flat2) & 1)].scaleA;
  if (bool(v16.y * 8.0)) {
    bool b20 = false;
    for (int i21 = 0; !b20; i21++) {
      b20 = i21 >= 0;
      rough += inverse(mat4(color1 * 8.0, vec4(float(flat2)), v16.xyxy, roundEven(v16.xyzx * 8.0)) + mat4(5.0)) * uv0.xyxy;
    }
  }
}
