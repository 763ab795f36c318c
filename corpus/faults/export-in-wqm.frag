// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: export-in-wqm
// verdict: exec-mask-mismatch
// suspect: wqm
// end
// Demoted lanes stay on for the derivative, but their pixels must not be written.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in float x;
layout(location = 0) out float color;
void main() {
  if ((int(gl_FragCoord.x) & 1) == 0) demote;
  color = dFdx(x);
}
