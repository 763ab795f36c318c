#pragma once

#include "glsl/stage.h"

namespace wavediff::shader {

using glsl::Stage;
using glsl::StageName;
using glsl::StageNamed;

}  // namespace wavediff::shader
