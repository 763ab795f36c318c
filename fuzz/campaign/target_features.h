// What the generator may use for a compiler and a chip.
#pragma once

#include "fuzz/generator/generator.h"
#include "harness/compiler.h"
#include "isa/chip.h"

namespace wavediff::fuzz {

Features FeaturesOf(harness::CompilerKind compiler, const isa::Chip& chip);

// What both can take.
Features Common(const Features& first, const Features& second);

}  // namespace wavediff::fuzz
