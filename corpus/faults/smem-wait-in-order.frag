// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: smem-wait-in-order
// verdict: missing-wait
// suspect: waitcnt
// end
// Two scalar loads are in flight. The older one may be the last to arrive.
#version 450
layout(location = 0) in float x;
layout(binding = 0) uniform Params { float scale; vec4 unused; float bias; };
layout(location = 0) out float color;
void main() {
  color = floor(x * scale) + bias;
}
