// wavediff case 1
// stage: frag
// inputs: mixed 1115485721
// live: 0x0000000000000008
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: fiji
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A store is dropped in favour of a later one to the same place, although a demote between them
// turns the later one off.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec3 uv0;
layout(binding = 2) buffer Data5 { int slots[]; } data5;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
void main() {
  data5.slots[slot] += 1;
  if (bool(uv0)) {
    data5.slots[slot] = 1;
    demote;
    data5.slots[slot] = 0;
  }
}
