// wavediff case 1
// stage: vert
// inputs: mixed 1 2 3
// parts: yes
// chip: gcn
// fault: part-end-no-wait
// verdict: missing-wait
// suspect: waitcnt
// end
// The prolog fetches the attribute and never uses it, so nothing else makes it wait.
#version 450
layout(location = 0) in vec4 position;
void main() {
  gl_Position = position * 2.0;
}
