// wavediff case 1
// stage: frag
// inputs: plain 1
// live: 0x00000000ffffffff
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: inactive-lane-killed
// end
// The lanes to kill are taken as keep XOR exec, so lanes outside the branch that would be kept die.
// https://github.com/llvm/llvm-project/issues/122736
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec4 v;
layout(location = 0) out float o;
void main() {
  bool keep = gl_FragCoord.x > -1.0 ^^ gl_FragCoord.y > 20.0;
  o = keep ? v.w : 2.0;
  if ((int(gl_FragCoord.x) & 1) == 1) {
    if (!keep) demote;
    o = v.x * v.y;
  }
  o += dFdx(v.z);
}
