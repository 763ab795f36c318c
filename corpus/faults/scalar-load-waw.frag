// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: scalar-load-waw
// verdict: missing-wait
// suspect: waitcnt
// end
// Three words are loaded as four, and the register of the fourth is free for something else at once.
#version 450
layout(binding = 0) uniform Params { ivec3 steps; vec4 unused; int count; vec4 spare; int mode; };
layout(location = 0) out ivec4 color;
void main() {
  ivec3 first = steps;
  color = ivec4(first, count + mode);
}
