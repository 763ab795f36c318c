// The experiments that the GCN machine offers. docs/causes.md lists them.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "oracle/explain/amdgpu/facts.h"
#include "oracle/explain/amdgpu/lane_scalars.h"
#include "oracle/explain/loans.h"

namespace wavediff::oracle::amdgpu {

// What experiments keep about one wave.
struct Workbench {
  LaneMask exec;  // As it last was outside whole-wave mode.
  Loans loans;
  LaneScalars scalars;
  // Steps that wait for the next write of exec, each with the lanes that are to sit it out.
  std::vector<std::pair<Step, LaneMask>> after_restore;
  // Scalar loads that wait for their first reader, with the SGPRs that they were issued with.
  std::vector<std::pair<Step, std::array<uint32_t, kScalarRegisters>>> until_use;
  // By step and register: what it gave when each lane was last on.
  std::map<std::pair<uint32_t, uint32_t>, Row> last_results;
};

// A step that is about to run.
struct Scene {
  const Context& context;
  const Code& code;
  const Facts& facts;
  Wave& wave;
  const Step& step;
  Workbench& bench;
  const StepRunner& run;
};

struct ExperimentRow : ExperimentKind {
  // The lanes for which it would change the step; none if it does not apply.
  LaneMask (*offer)(const Scene&);
  void (*run)(const Scene&, LaneMask offered);
  std::optional<isa::ByteOffset> (*witness)(const Scene&) = nullptr;
};

std::span<const ExperimentRow> AllExperiments();

// Before each step of an experiment, and after each one that writes exec.
void PrepareStep(const Scene& scene);
void NoteNewExec(const Scene& scene);

}  // namespace wavediff::oracle::amdgpu
