// wavediff case 1
// stage: frag
// inputs: mixed 1
// pipeline: -O0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: derivative-mismatch
// suspect: control-flow
// rule: reload-misses-lane
// end
// The same in the loop's first round, while the rest of the quad waits for its turn.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec2 uv;
layout(binding = 0) uniform sampler2D maps[2];
layout(location = 0) out vec4 color;
void main() {
  color = texture(maps[nonuniformEXT(int(gl_FragCoord.x) & 1)], uv);
}
