// What the chip forbids, as far as that shows without running the code.
#pragma once

#include <optional>

#include "oracle/gcn/code.h"

namespace wavediff::oracle::gcn {

// The first thing wrong with the setup, or with an instruction that a wave could reach.
std::optional<Alarm> FindInvalidCode(const Code& code);

}  // namespace wavediff::oracle::gcn
