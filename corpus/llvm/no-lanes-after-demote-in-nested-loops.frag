// wavediff case 1
// stage: frag
// inputs: mixed 1017188624
// spelling: 2289449208
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: hang
// suspect: control-flow
// rule: no-lanes-on
// end
// The kill leaves exec empty, and the inner loop's exit, a branch back to the outer one, is never
// taken.
#version 450
layout(location = 0) in vec4 uv0;
layout(location = 1) flat in uvec3 flat1;
void main() {
  if (bool(uint(uv0.y))) {
    for (uint i20 = uint(true) + 1u; i20 > 0u; i20--) {
      for (int i21 = 0; i21 < 2; i21++) {
        if (bool(flat1)) discard;
      }
    }
  }
}
