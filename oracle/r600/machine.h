// The model of rv770, redwood and cayman.
#pragma once

#include <functional>
#include <memory>

#include "isa/program.h"
#include "oracle/common/machine.h"

namespace wavediff::oracle::r600 {

class Watcher;
using WatcherMaker = std::function<std::unique_ptr<Watcher>(Observation&)>;

// Decodes and checks the program, which must outlive the machine. What is wrong with it is the
// alarm of every run. A run can explain only with a watcher, which oracle/explain has.
std::unique_ptr<Machine> MakeMachine(const isa::Program& program, WatcherMaker make_watcher = {});

}  // namespace wavediff::oracle::r600
