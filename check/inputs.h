// A case's inputs, with buffers that are as long as the shader needs.
#pragma once

#include "oracle/reference/reference.h"
#include "shader/case/header.h"

namespace wavediff::check {

struct ReferenceRun {
  shader::InputSet set;
  shader::LaneMask live;
  shader::Inputs inputs;
  oracle::Expectation expected = {};
};

// Throws as shader::MakeInputs does.
ReferenceRun RunReference(const shader::Module& module, const oracle::Reference& reference,
                          const shader::CaseHeader& header, shader::InputSet set, int wave_size,
                          const oracle::ReferenceOptions& options);

}  // namespace wavediff::check
