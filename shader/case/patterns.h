// The input patterns of the case format. Stored cases depend on every draw made here, so a change
// is a new Pattern, never an edit.
#pragma once

#include <cstdint>

#include "base/random.h"
#include "shader/case/header.h"
#include "shader/case/make_inputs.h"
#include "shader/inputs.h"
#include "shader/module.h"

namespace wavediff::shader {

// Each input has a stream of its own, so removing one from a shader leaves the others as they were.
enum class Stream : uint8_t {
  kLaunch,
  kBuffer,
  kPush,
  kTexture,
  kSampler,
  kVarying,
  kAttribute,
  kStipple,
};

uint64_t StreamSeed(InputSet set, Stream stream, Binding which = {});

// One word of a buffer, an attribute or a flat input.
uint32_t PatternWord(Pattern pattern, Scalar scalar, base::Random& random);

// Buffers, push constants, textures and samplers.
void FillResources(const Module& module, InputSet set, const Reach& reach, Resources& resources);

// A texture or a sampler, or both, for each element.
void AddTexturesAndSamplers(const Module& module, const Resource& resource, InputSet set,
                            Resources& resources);

// The wave or the dispatch, with its attributes.
void FillLaunch(const Interface& interface, InputSet set, Inputs& inputs);

}  // namespace wavediff::shader
