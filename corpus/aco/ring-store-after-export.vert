// wavediff case 1
// stage: vert
// inputs: mixed 2937208282
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx1100
// wave: 32
// verdict: invalid-code
// suspect: other
// rule: ring-store-after-export
// end
// Parameters are stored to the attribute ring after the last export, which lets the pixels start.
#version 450
void main() { gl_Position = vec4(1.0); }
