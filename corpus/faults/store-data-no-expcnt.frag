// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: tahiti
// fault: store-data-no-expcnt
// verdict: missing-wait
// suspect: waitcnt
// end
// The register that holds the stored value is reused straight after the store.
#version 450
layout(location = 0) in float x;
layout(binding = 0) buffer Pixels { float doubled[]; };
layout(location = 0) out vec4 color;
void main() {
  doubled[int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x)] = x * 2.0;
  color = x + vec4(1.0, 2.0, 3.0, 4.0);
}
