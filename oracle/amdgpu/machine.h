// The model of a GCN chip. docs/gcn-machine.md says what it enforces.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "isa/program.h"
#include "oracle/amdgpu/rules.h"
#include "oracle/common/machine.h"

namespace wavediff::oracle::amdgpu {

class Code;
class Watcher;
struct Context;

// What oracle/explain adds to a machine, for RunOptions::explain and Machine::TryRepairs.
struct Explaining {
  std::unique_ptr<Watcher> (*make_watcher)(Context&) = nullptr;
  std::optional<Clue> (*try_repairs)(const Code&, const std::function<bool(Machine&)>&) = nullptr;
};

std::unique_ptr<Machine> MakeMachine(const isa::Program& program, Explaining explaining = {},
                                     Rules (*rules_of)(const isa::Chip&) = RulesOf);

}  // namespace wavediff::oracle::amdgpu
