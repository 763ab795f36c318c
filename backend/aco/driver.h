#pragma once

#include "backend/compiler.h"

namespace wavediff::backend::aco {

const Driver& TheDriver();

}  // namespace wavediff::backend::aco
