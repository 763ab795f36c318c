// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: waterfall-clobbers-scc
// verdict: output-mismatch
// suspect: control-flow
// end
// The operand of the scalar compare is ready before the waterfall loop, and SCC is read after it.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) readonly buffer Material { vec4 tint; } materials[4];
layout(binding = 1) uniform Params { int mode; vec4 fog; };
layout(location = 0) out vec4 color;
void main() {
  int low = mode & 15;
  color = materials[nonuniformEXT(int(gl_FragCoord.x) & 3)].tint;
  if (low != 7) color += fog;
}
