#version 450
// Selects, phis, arrays and bitcasts only move a denormal, and must not flush it.
layout(location = 0) in vec2 uv;
layout(location = 0) out uvec4 bits;
layout(location = 1) out vec4 floats;

void main() {
  uint pixel = uint(gl_FragCoord.x) + 16u * uint(gl_FragCoord.y);
  float tiny = uintBitsToFloat(pixel + 1u);
  float other = uintBitsToFloat(0x80000100u + pixel);
  float carried = tiny;
  float table[12];
  for (uint i = 0u; i < 12u; ++i) {
    table[i] = carried;
    carried = (pixel >> i & 1u) != 0u ? other : tiny;
  }
  floats = vec4(uv.x > 0.0 ? tiny : other, mix(tiny, other, uv.y == 0.0), carried,
                table[pixel % 12u]);
  bits = floatBitsToUint(floats);
}
