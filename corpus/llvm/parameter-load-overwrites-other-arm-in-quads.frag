// wavediff case 1
// stage: frag
// inputs: mixed 4156419195
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The other arm reads the overwritten VGPR across the quad, so it needs the lanes of this arm too.
#version 450
layout(location = 0) in vec4 uv0;
layout(location = 1) flat in uvec3 flat1;
layout(location = 1) out uvec2 out21;
void main() {
  int n8 = int(flat1.y);
  float f10 = uv0.z;
  vec4 v11 = uv0;
  if (bool(f10)) {
    n8 = int(flat1.y);
    v11 = vec4(0.0);
  }
  bool b20 = true;
  b20 = bool(v11);
  out21 = uvec2(n8, b20);
}
