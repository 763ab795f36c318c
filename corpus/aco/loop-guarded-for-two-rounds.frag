// wavediff case 1
// stage: frag
// inputs: mixed 121325508
// live: 0x000000000000000c
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1201
// wave: 64
// verdict: hazard
// suspect: hazard
// rule: sgpr-read-then-salu-write
// end
// The hazard pass walks a loop only twice. This SGPR is marked in one round, written in the next
// and read in the third, with no wait.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(location = 2) in vec4 color2;
layout(binding = 0) uniform Params4 { vec4 scaleD; } params4;
layout(binding = 1) uniform Sets5 { uvec2 bitsB; } sets5[4];
layout(location = 1) out vec4 sum;
layout(location = 2) out uint out34;
void main() {
  bvec3 b10 = bvec3(sets5[2].bitsB.x);
  for (uint i12 = 0u; i12 < 4u && bool(color2); i12++) {
    if (bool(int(gl_SubgroupInvocationID) & 3)) {
      sum = vec4(1.0);
    } else if (bool(gl_SubgroupInvocationID)) break;
    sum.w += params4.scaleD.y;
  }
  bool b27 = false;
  if (b10.y) b27 = true;
  out34 = uint(b27);
}
