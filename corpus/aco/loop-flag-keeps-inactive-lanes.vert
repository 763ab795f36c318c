// wavediff case 1
// stage: vert
// inputs: mixed 1834048444
// live: 0x000000000000000f
// spelling: 3075203399
// compiler: aco
// radv-version: 22.3.6
// chip: tonga
// verdict: output-mismatch
// suspect: control-flow
// rule: mask-keeps-inactive-lanes
// end
// Without optimisation, a uniform flag that steps the counter is taken from a mask with bits of
// lanes that have left.
#version 450
void main() {
  vec4 v9 = vec4(0.0);
  for (int i24 = 0; i24 < (gl_VertexIndex & 3); i24++) v9 += vec4(1.0);
  gl_Position = v9;
}
