// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: export-source-overwritten
// verdict: missing-wait
// suspect: waitcnt
// end
// One register goes to two targets, and is then reused for a constant of the third.
#version 450
layout(location = 0) in float x;
layout(location = 0) out float first;
layout(location = 1) out float second;
layout(location = 2) out float third;
void main() {
  first = x;
  second = x;
  third = 3.0;
}
