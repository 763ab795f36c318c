// wavediff case 1
// stage: frag
// inputs: mixed 3602506127
// live: 0x0000000000000c00
// spelling: 539005966
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 64
// verdict: bad-access
// suspect: wqm
// rule: helper-loads-from-stale-address
// end
// An address is made in exact mode, and the end of a branch turns the helpers on before the load
// through it.
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Far7 { uvec2 slots[]; };
layout(location = 1) in vec2 color1;
layout(binding = 2) uniform Data6 { Far7 at; } data6;
layout(r32ui, binding = 5) uniform uimage2D canvas10;
layout(location = 0) out vec4 sum;
layout(location = 2) out vec4 out29;
void main() {
  sum = vec4(0.0);
  if (float(color1) < -0.5) sum.z = float(data6.at.slots[uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord)]);
  else imageStore(canvas10, ivec2(0), uvec4(0u));
  out29 = vec4(data6.at.slots[uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord)].xyxy);
  sum += dFdy(color1).xyxy;
}
