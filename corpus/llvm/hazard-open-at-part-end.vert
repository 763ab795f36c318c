// wavediff case 1
// stage: vert
// inputs: mixed 4111930855
// live: 0x000000000000000f
// parts: yes
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: hazard-open-at-part-end
// end
// The prolog's vector instructions read an SGPR. The next part cannot know that, and so has no
// s_wait_alu between its own write and read of it.
#version 450
layout(location = 0) in vec3 attr0;
layout(location = 0) out vec4 sum;
void main() {
  if (bool(attr0)) sum.x = 1.0;
}
