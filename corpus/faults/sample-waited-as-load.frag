// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1201
// fault: sample-waited-as-load
// verdict: missing-wait
// suspect: waitcnt
// end
// A sample with an explicit level is counted on samplecnt too.
#version 450
layout(location = 0) in vec4 uv;
layout(binding = 0) uniform sampler2D pointTex;
layout(location = 0) out float color;
void main() { color = textureLod(pointTex, uv.xy, 1.0).x; }
