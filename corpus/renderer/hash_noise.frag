// Fractal value noise from an integer hash, and a dither from the same hash.
#version 450

layout(push_constant) uniform Noise {
  uint seed;
  float frequency;
} noise;

layout(location = 0) in vec2 position;
layout(location = 0) out vec4 fragColor;
layout(location = 1) out uvec2 cellId;

uint mixBits(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

uint hash(ivec2 cell) { return mixBits(uint(cell.x) + mixBits(uint(cell.y) + noise.seed)); }

float unit(ivec2 cell) { return float(hash(cell) >> 8) / 16777216.0; }

float valueNoise(vec2 p) {
  ivec2 cell = ivec2(floor(p));
  vec2 t = fract(p);
  t = t * t * (3.0 - 2.0 * t);
  return mix(mix(unit(cell), unit(cell + ivec2(1, 0)), t.x),
             mix(unit(cell + ivec2(0, 1)), unit(cell + ivec2(1, 1)), t.x), t.y);
}

void main() {
  vec2 p = position * noise.frequency * 4.0;
  float sum = 0.0;
  float amplitude = 0.5;
  for (int octave = 0; octave < 4; ++octave) {
    sum += amplitude * valueNoise(p);
    p = p * 2.0 + 17.0;
    amplitude *= 0.5;
  }
  float dither = (unit(ivec2(gl_FragCoord.xy)) - 0.5) / 255.0;
  fragColor = vec4(vec3(sum, sum * sum, sqrt(sum)) + dither, 1.0);
  cellId = uvec2(hash(ivec2(floor(position))), hash(ivec2(gl_FragCoord.xy)) % 97u);
}
