// Chips and faults by name. A bad name throws BadInput, which lists the good ones.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/common/faults.h"
#include "isa/chip.h"

namespace wavediff::check {

using Chips = std::vector<const isa::Chip*>;

// NAME[,NAME...], where a name is any of a chip's, a group or all, in any letter case. In the order
// given, each chip once.
Chips ChipsNamed(std::string_view names);

// The shortest text that ChipsNamed turns back into these chips.
std::string NameOf(const Chips& chips);

// The chips on which a planted fault can show.
Chips ChipsWith(const backend::FaultInfo& fault);

// One fault, or "none".
backend::Faults FaultsNamed(std::string_view name);

}  // namespace wavediff::check
