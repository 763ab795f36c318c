// wavediff case 1
// stage: frag
// inputs: mixed 2899083719
// live: 0x0000000000000004
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx900
// verdict: invalid-code
// suspect: other
// rule: constant-bus
// end
// Where denormals are kept, the v_cndmask_b32 that scales the operand of a reciprocal reads an SGPR
// beside its mask.
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4464], 4459, 32);
layout(binding = 3) uniform sampler2D pointTex8;
layout(location = 2) out vec4 rough;
void main() {
  rough.xy = vec2(1.0) / float(uvec3(texelFetchOffset(pointTex8, ivec2(1), 0, ivec2(1))));
}
