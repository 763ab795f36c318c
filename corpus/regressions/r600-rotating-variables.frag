#version 450
// Cycles of copies: one that fits a bundle, one too long for it, and one with a tail that reads it.
layout(location = 0) in vec4 u;
layout(location = 1) in vec4 v;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out vec4 third;

void main() {
  vec3 three = u.xyz;
  vec4 five = v;
  float fifth = u.w;
  vec4 tailed = u + v;
  for (int i = 0; i < int(gl_FragCoord.x); ++i) {
    three = three.yzx;
    float carried = five.x;
    five = vec4(five.yzw, fifth);
    fifth = carried;
    tailed = vec4(tailed.yxx, -tailed.z);
  }
  first = vec4(three, fifth);
  second = five;
  third = tailed;
}
