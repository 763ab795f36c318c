// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: join-phi-uniform
// verdict: output-mismatch
// suspect: uniform-load
// end
// Each arm has a uniform index, but lanes take different arms.
#version 450
layout(binding = 0) uniform Palette { int odd; int even; vec4 colors[8]; };
layout(location = 0) out vec4 color;
void main() {
  int i;
  if ((int(gl_FragCoord.x) & 1) == 0) {
    i = even & 3;
  } else {
    i = 4 + (odd & 3);
  }
  color = colors[i];
}
