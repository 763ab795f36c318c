// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: spill-before-exec-restore
// verdict: output-mismatch
// suspect: control-flow
// end
// The first instruction after the join is a move, which lanes that skipped the branch need too.
#version 450
layout(binding = 0) buffer Pixels { int seen[]; };
layout(location = 0) out float color;
void main() {
  int column = int(gl_FragCoord.x);
  if ((column & 1) == 0) seen[int(gl_FragCoord.y) * 16 + column] = column;
  color = 3.0;
}
