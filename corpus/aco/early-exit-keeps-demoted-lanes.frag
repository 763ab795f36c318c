// wavediff case 1
// stage: frag
// inputs: mixed 2214593529
// live: 0x000d000000000000
// spelling: 2941946437
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1030
// wave: 32
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: export-in-whole-quad-mode
// end
// A discard ends the last live lane, and the early exit exports with the demoted lanes still in
// exec.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) noperspective centroid in vec2 uv0;
layout(binding = 0) buffer Out { uint seen; };
void main() {
  seen = 1u;
  if (uv0.x >= 0.0) demote;
  if (bool(uv0)) discard;
  for (int i14 = 0; i14 < (int(uv0) & 1); i14++) demote;
}
