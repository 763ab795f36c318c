// wavediff case 1
// stage: frag
// inputs: plain 0
// buffers: fitted
// live: 0x0000000000000005
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: hazard
// suspect: hazard
// rule: interpolation-then-readlane
// end
// No wait state stands between v_interp_mov_f32 and the v_readfirstlane of its result. According to
// Mesa, that can hang this chip.
#version 450
layout(location = 0) flat in int which;
layout(location = 0) out vec4 color;
#extension GL_KHR_shader_subgroup_ballot : require
void main() {
  color = vec4(subgroupBroadcastFirst(which));
}
