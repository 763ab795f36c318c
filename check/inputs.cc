#include "check/inputs.h"

#include <algorithm>

#include "base/errors.h"
#include "shader/case/make_inputs.h"

namespace wavediff::check {
namespace {

// Each run shows only how far the shader got, so a buffer that is short again grows fast.
bool Grow(shader::Reach& reach, const shader::Reach& wanted) {
  constexpr uint64_t kGrowth = 4;
  bool grows = false;
  for (const auto& [binding, bytes] : wanted) {
    uint32_t& size = reach[binding];
    if (bytes <= size) continue;
    size = std::min<uint64_t>(std::max<uint64_t>(bytes, kGrowth * size), UINT32_MAX);
    grows = true;
  }
  return grows;
}

}  // namespace

ReferenceRun RunReference(const shader::Module& module, const oracle::Reference& reference,
                          const shader::CaseHeader& header, shader::InputSet set, int wave_size,
                          const oracle::ReferenceOptions& options) {
  const auto run_on = [&](shader::Inputs whole) {
    const shader::LaneMask live = LiveLanesOf(whole);
    ReferenceRun run = {set, live, InWavesOf(wave_size, std::move(whole))};
    run.expected = reference.Run(run.inputs, options);
    return run;
  };
  ReferenceRun run = run_on(shader::MakeInputs(module, header, set));
  shader::Reach reach;
  while (header.inputs.fits_buffers && Grow(reach, run.expected.reach)) {
    shader::Inputs larger;
    try {
      larger = shader::MakeInputs(module, header, set, reach);
    } catch (const base::BadInput&) {
      break;  // Past the limit of size.
    }
    if (larger.resources.buffers == run.inputs.resources.buffers) break;
    run = run_on(std::move(larger));
  }
  return run;
}

}  // namespace wavediff::check
