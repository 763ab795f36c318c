// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: break-mask-from-inner-loop
// verdict: output-mismatch
// suspect: control-flow
// end
// Lanes leave the inner loop at different times, each with its own answer for the outer exit.
#version 450
layout(location = 0) out int rounds;
void main() {
  int column = int(gl_FragCoord.x);
  for (rounds = 0; rounds < 4; ++rounds) {
    bool found;
    int i = 0;
    do {
      found = ((column + i + rounds) & 4) == 0;
    } while (++i <= (column & 3));
    if (found) break;
  }
}
