// wavediff case 1
// stage: frag
// inputs: mixed 1675245120
// live: 0x000000000000000f
// spelling: 4164294895
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 22.1.8
// chip: bonaire
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-llvm-error-unable-to
// end
// opt makes a three-way comparison of sign(), for which GlobalISel has no rule.
#version 450
layout(binding = 0) uniform Params4 { ivec4 bitsB; } params4;
layout(location = 0) out uvec4 hash;
void main() {
  hash = uvec4(sign(params4.bitsB.x));
}
