// wavediff case 1
// stage: frag
// inputs: plain 1
// live: 0x00000000ffffffff
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: output-mismatch
// suspect: control-flow
// rule: mask-from-last-iteration
// end
// The outer loop's exit reads the inner loop's last compare, which is 0 in lanes that left earlier.
// https://github.com/llvm/llvm-project/issues/118081
#version 450
layout(location = 0) out int o;
void main() {
  bool done;
  o = 0;
  do {
    int i = 0;
    do {
      done = o < 2;
      o += done ? 1 : -1;
    } while (++i <= (int(gl_FragCoord.x) & 1));
  } while (!done);
}
