// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: helper-query-cse
// verdict: derivative-mismatch
// suspect: wqm
// end
// The two queries look alike, but the demote between them changes the answer.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) out vec2 color;
void main() {
  float before = helperInvocationEXT() ? 1.0 : 0.0;
  if ((int(gl_FragCoord.x) & 1) == 0) demote;
  float after = helperInvocationEXT() ? 1.0 : 0.0;
  color = vec2(before, dFdxFine(after));
}
