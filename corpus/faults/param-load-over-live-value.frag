// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: param-load-over-live-value
// verdict: output-mismatch
// suspect: wqm
// end
// The load in the branch lands on a value that only the other lanes of the quad still need.
#version 450
layout(location = 0) in vec4 uv;
layout(location = 0) out float color;
void main() {
  color = gl_FragCoord.y;
  if ((int(gl_FragCoord.x) & 1) == 0) color = floor(uv.x * 8.0) + floor(uv.y * 8.0);
}
