#version 450
// A kill leaves an R600 lane running. The discarded lanes would never leave either of these loops.
layout(location = 0) out vec4 color;

void main() {
  int x = int(gl_FragCoord.x);
  int steps = 0;
  for (int i = 0; i != 4; i += x & 1) {
    if ((x & 1) == 0) discard;
    ++steps;
  }
  for (int i = 0; i != 3; i += x & 1) steps += i;
  color = vec4(steps);
}
