// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: waterfall-skipped
// verdict: output-mismatch
// suspect: uniform-load
// end
// Neighbouring pixels read different buffers.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) readonly buffer Material { vec4 tint; } materials[4];
layout(location = 0) out vec4 color;
void main() {
  color = materials[nonuniformEXT(int(gl_FragCoord.x) & 3)].tint;
}
