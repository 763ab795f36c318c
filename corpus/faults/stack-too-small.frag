// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: rv770,cayman
// fault: stack-too-small
// verdict: invalid-code
// suspect: control-flow
// end
#version 450
// The stack is declared in entries of four elements, so one element shows only at a boundary. With
// the chip's spare elements, three nested ifs are one past it on rv770 and cayman. On redwood,
// which has one spare element fewer, it takes four.
layout(binding = 0) uniform sampler2D pointImage;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  int x = int(gl_FragCoord.x);
  color = vec4(0.0);
  if (x != 1) {
    color += textureLod(pointImage, uv, 0.0);
    if (x != 2) {
      color += textureLod(pointImage, uv, 1.0);
      if (x != 3) {
        color += textureLod(pointImage, uv, 2.0);
      }
    }
  }
}
