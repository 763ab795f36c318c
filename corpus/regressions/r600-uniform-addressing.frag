#version 450
// More lines of constants than a clause can lock, and indices that are not whole vectors.
layout(binding = 0) uniform Table { vec4 table[400]; };
layout(push_constant) uniform Push { float scalars[9]; vec2 pairs[5]; };
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 cached;
layout(location = 1) out vec4 fetched;

void main() {
  int x = int(gl_FragCoord.x);
  cached = v + table[17] + table[15] + table[70] + table[130] + table[190] + table[260] + table[399];
  cached.x += dot(vec4(table[1].x, table[2].z, table[100].y, 3.0), vec4(2.0, 5.0, 6.0, table[3].w));
  fetched = vec4(scalars[x % 9], pairs[x % 5], table[x + 300][x & 3]);
}
