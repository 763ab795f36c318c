#pragma once

#include "backend/compiler.h"

namespace wavediff::backend {

const Driver& BuiltinDriver();

}  // namespace wavediff::backend
