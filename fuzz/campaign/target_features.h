// What the generator may use for a compiler and a chip.
#pragma once

#include "backend/compiler.h"
#include "fuzz/generator/generator.h"
#include "isa/chip.h"

namespace wavediff::fuzz {

Features FeaturesOf(const backend::Driver& compiler, const isa::Chip& chip);

// What both can take.
Features Common(const Features& first, const Features& second);

}  // namespace wavediff::fuzz
