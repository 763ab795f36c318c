// From the registers of a draw or dispatch to the code and its launch description.
#pragma once

#include <cstdint>
#include <vector>

#include "backend/aco/command_stream.h"
#include "backend/aco/markers.h"
#include "isa/program.h"

namespace wavediff::backend::aco {

// What the driver's statistics say, and no register does.
struct CodeSizes {
  uint32_t code_bytes = 0;  // Without the constants that follow.
  uint32_t scratch_bytes_per_wave = 0;
};

struct Submission {
  const isa::Chip& chip;
  Kernel& kernel;
  const Markers& markers;
  const Registers& registers;
  std::span<const shader::Varying> built_ins;  // Among the inputs of a fragment shader.
};

// Which location each parameter of the vertex shader has, if the fragment shader reads them all.
isa::Locations ParameterLocations(const Submission& submission);

// A pixel shader's inputs are found through `parameters`. The driver's addresses differ from run to
// run, so the description has others. What was read is wiped from the driver's memory, or it would
// be taken for a part of the next shader. Throws base::Unsupported.
isa::Program ReadProgram(const Submission& submission, isa::HardwareStage stage,
                         const CodeSizes& sizes, const isa::Locations& parameters);

}  // namespace wavediff::backend::aco
