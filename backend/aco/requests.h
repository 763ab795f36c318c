// What a driver needs to be told of a shader to build a pipeline around it.
#pragma once

#include "backend/aco/protocol.h"
#include "backend/vulkan/spirv_edits.h"

namespace wavediff::backend::aco {

Partners MakePartners();

// Throws base::Unsupported for what no pipeline of RADV can have.
Request RequestFor(const CompileJob& job, const vulkan::Demands& demands);

// Whether its results would differ if a wave were only half of a subgroup.
bool SeesSubgroupSize(const shader::Module& module);

}  // namespace wavediff::backend::aco
