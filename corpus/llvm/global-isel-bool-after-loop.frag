// wavediff case 1
// stage: frag
// inputs: mixed 5
// live: 0x0000000000000f00
// spelling: 0
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A compare is read after a divergent loop as its last round left it.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 2) in vec2 color2;
layout(location = 0) out uvec4 hash;
void main() {
  for (int i16 = 0; i16 < 5; i16++) {
    if (bool(color2)) {
      hash.yz = subgroupBallot(true).xy;
      break;
    }
  }
}
