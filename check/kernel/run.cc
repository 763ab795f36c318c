#include "check/kernel/run.h"

#include <algorithm>

#include "check/machines.h"

namespace wavediff::check {

KernelRun RunKernel(const backend::hsa::Kernel& kernel, const KernelLaunch& complete,
                    oracle::RunOptions options, bool has_fences) {
  KernelInputs bound = Bind(kernel, complete);
  bound.inputs.memory_order = {.shared_at_barriers = has_fences, .buffers_at_barriers = false};
  options.max_steps = kMostKernelSteps;
  oracle::Observation seen = MakeMachine(bound.program)->Run(bound.inputs, options);
  KernelRun run = {.buffers = std::move(seen.buffers),
                   .buffer_arguments = std::move(bound.buffer_arguments),
                   .liberties = std::move(seen.liberties),
                   .steps = seen.steps,
                   .stores = std::ranges::any_of(seen.waves, [](const oracle::ActualWave& wave) {
                     return wave.stored.Any();
                   })};
  if (const std::optional<oracle::Alarm>& alarm = seen.alarm) {
    run.judgement = {.verdict = alarm->verdict,
                     .suspect = alarm->suspect,
                     .rule = alarm->rule,
                     .detail = alarm->text,
                     .symptom = alarm->address};
  }
  return run;
}

}  // namespace wavediff::check
