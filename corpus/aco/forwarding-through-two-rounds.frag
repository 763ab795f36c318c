// wavediff case 1
// stage: frag
// inputs: mixed 1
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 64
// verdict: hazard
// suspect: hazard
// rule: forwarding-across-exec-write
// end
// The search for gfx11's partial forwarding hazard passes a loop's header only once. Here one
// operand is written before the loop and the other in the round before.
#version 450
layout(location = 0) flat in float level;
layout(location = 0) out float color;
void main() {
  color = 0.0;
  for (int i = 0; i <= (int(gl_FragCoord.y) & 3); ++i) color = color * 0.5 + level;
}
