#version 450
// Arrays of scalars and pairs that are longer than one channel of the register file.
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;

void main() {
  int x = int(gl_FragCoord.x);
  int y = int(gl_FragCoord.y);
  float scalars[131];
  vec2 pairs[70];
  for (int i = 0; i < 131; ++i) scalars[i] = float(i);
  for (int i = 0; i < 70; ++i) pairs[i] = vec2(i, -i);
  scalars[130] = v.x;
  scalars[x * 7 + y] = v.y;
  pairs[x + y].y = v.z;
  color = vec4(scalars[130 - x] + scalars[21], scalars[y * 7 + x], pairs[2 * y]) + pairs[69 - x].x;
}
