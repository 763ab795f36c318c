#pragma once

namespace wavediff::shader {

// What the compiler and chip under test can take. A generated shader uses nothing that is off.
struct Features {
  bool compute = true;          // For whoever picks the stage: the generator obeys `stage`.
  bool graphics = true;         // Likewise; and textures, in any stage.
  bool storage_buffers = true;  // Loads, stores and fences. Compute shaders always use them.
  bool atomics = true;
  bool float_adds = true;  // These two are atomics too; the second stands for exchanges as well.
  bool float_extremes = true;
  bool references = true;  // Buffer references.
  bool push_constants = true;
  bool descriptor_arrays = true;  // Of buffers and samplers, with nonuniformEXT or without.
  bool subgroups = true;          // Quad operations too.
  bool subgroup_size = true;      // gl_SubgroupSize, which is the size of the wave.
  // Lanes run together again after a branch or loop, and a whole quad that takes a branch runs it
  // together. When off, derivatives and subgroup operations stay in control flow that is uniform.
  bool reconvergence = true;

  bool demote = true;       // With helperInvocationEXT() and gl_HelperInvocation.
  bool derivatives = true;  // dFdx, dFdy, fwidth and their coarse forms.
  bool fine_derivatives = true;
  bool depth_output = true;  // gl_FragDepth, and gl_PointSize.
  bool interpolation_qualifiers =
      true;  // centroid, sample and noperspective; interpolateAtCentroid.
  bool interpolation_at_offset = true;
  bool builtin_inputs = true;  // gl_FragCoord, gl_FrontFacing, gl_VertexIndex, gl_InstanceIndex.

  // Bias, level, gradients, texelFetch and size queries. When off, only fragment shaders sample.
  bool sample_variants = true;
  bool texture_offsets = true;
  bool computed_offsets = true;  // Of gathers.
  bool gather = true;
  bool cube = true;
  bool images = true;  // Storage images, texel buffers, and textures of every other shape.

  bool sizes = true;  // Integers of 8, 16 and 64 bits, their dot products, and doubles.
  bool float_controls = true;
  bool halves = true;

  bool bitfield = true;      // bitfieldExtract, -Insert, -Reverse, bitCount, findLSB, findMSB.
  bool half_packing = true;  // packHalf2x16 and unpackHalf2x16.
  bool dynamic_local_indexing = true;  // Of local arrays, vectors and matrices.
  bool scratch = true;                 // Private memory beyond the registers.

  bool operator==(const Features&) const = default;
};

}  // namespace wavediff::shader
