// wavediff case 1
// stage: vert
// inputs: mixed 1 2 3
// chip: gfx1201
// fault: sgpr-hazard-ignores-pair
// verdict: hazard
// suspect: hazard
// end
// Even the start of an NGG wave has a VALU read one SGPR, and an SALU write its neighbour.
#version 450
void main() { gl_Position = vec4(1.0); }
