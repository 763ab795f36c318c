// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: phi-copy-in-exact
// verdict: derivative-mismatch
// suspect: wqm
// end
// One arm's value reaches the join by a move, which helpers need for the derivative after it.
#version 450
layout(location = 0) in float x;
layout(location = 0) out float color;
void main() {
  float y = 0.5;
  if (gl_FragCoord.x > 8.0) y = floor(x * 4.0) * x + ceil(x * 2.0) * fract(x);
  color = dFdx(y);
}
