// The model of a GCN chip. docs/gcn-machine.md says what it enforces.
#pragma once

#include <memory>

#include "isa/program.h"
#include "oracle/amdgpu/rules.h"
#include "oracle/common/machine.h"

namespace wavediff::oracle::amdgpu {

class Experimenter;
struct Context;
using ExperimenterMaker = std::unique_ptr<Experimenter> (*)(Context&);

std::unique_ptr<Machine> MakeMachine(const isa::Program& program,
                                     ExperimenterMaker make_experimenter = nullptr,
                                     Rules (*rules_of)(const isa::Chip&) = RulesOf);

}  // namespace wavediff::oracle::amdgpu
