// Makes a program out of the functions of an object, as a driver's loader would.
#pragma once

#include <optional>
#include <span>

#include "backend/elf/object_file.h"
#include "isa/program.h"

namespace wavediff::backend::llvm {

// Adds the code and the configuration to what the emitter has filled in. Throws
// base::Unsupported for a relocation that no driver would resolve.
void Link(std::span<const elf::ObjectFunction> parts, isa::Program& program);

// Bits 7:0 of MODE. llc gives them for a compute shader alone.
std::optional<uint8_t> FloatModeOf(const elf::ObjectFunction& function);

}  // namespace wavediff::backend::llvm
