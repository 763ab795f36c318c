// wavediff case 1
// stage: vert
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: wave32-mask-as-pair
// verdict: bad-access
// suspect: control-flow
// end
// The saved exec mask runs over into the SGPR beside it.
#version 450
layout(location = 0) in vec3 position;
layout(location = 0) out uvec4 result;
void main() {
  bool flag = position.x != 0.0;
  for (uint i = uint(flag) + 1u; i > 0u; i--) flag = false;
  result = uvec4(flag);
}
