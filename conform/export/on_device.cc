#include "conform/export/on_device.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "conform/export/draft.h"
#include "conform/runner.h"

namespace wavediff::conform {
namespace {

using oracle::Verdict;

// Only a compute shader's size can be asked for in a script.
int WaveSizeOn(const backend::vulkan::DeviceFacts& facts, const check::CheckRequest& request,
               shader::Stage stage) {
  const std::vector<isa::Target> targets = request.Targets();
  const int found = targets.size() == 1 ? targets[0].wave_size : request.wave_size;
  const bool can_choose = stage == shader::Stage::kCompute &&
                          (facts.stages_that_choose_size & VK_SHADER_STAGE_COMPUTE_BIT) != 0 &&
                          found >= facts.least_subgroup_size && found <= facts.most_subgroup_size;
  const int size = can_choose ? found : facts.subgroup_size;
  if (size < shader::kQuadSize || size > shader::kMaxWaveSize)
    throw base::Unsupported(fmt::format("subgroups of {} lanes", size));
  return size;
}

DeviceResult Attempt(device::Gpu& gpu, const Subject& subject, base::Watchdog& watchdog) {
  try {
    const Written written = WriteScript(subject, watchdog);
    if (!written.checks_anything)
      return {.verdict = Verdict::kInconclusive, .detail = written.notes.back()};
    const Outcome outcome = RunScript({.bytes = "#!amber\n" + written.script,
                                       .target = {.wave_size = subject.wave_size, .gpu = &gpu}},
                                      watchdog);
    return {.verdict = outcome.result == Result::kPass   ? Verdict::kAgree
                       : outcome.result == Result::kFail ? Verdict::kOutputMismatch
                                                         : Verdict::kUnsupported,
            .detail = outcome.message};
  } catch (const base::Unsupported& lack) {
    return {.detail = lack.what()};
  }
}

// The reference takes the model's interpolation and lookups for exact. Vulkan leaves their last
// bits, and the level of detail, to the device.
bool UsesFixedFunctions(const shader::Module& module) {
  const auto samples = [](const shader::Instruction& each) {
    return each.op >= spv::Op::OpImageSampleImplicitLod && each.op <= spv::Op::OpImageDrefGather &&
           each.op != spv::Op::OpImageFetch;
  };
  const auto is_position = [&](const shader::Instruction& each) {
    return each.op == spv::Op::OpVariable &&
           module.decorations(each.result).built_in == spv::BuiltIn::FragCoord;
  };
  const auto is_interpolated = [&](const shader::Varying& input) {
    return module.stage() == shader::Stage::kFragment &&
           input.interpolation != shader::Interpolation::kFlat;
  };
  return std::ranges::any_of(module.instructions(), samples) ||
         std::ranges::any_of(module.instructions(), is_position) ||
         std::ranges::any_of(module.interface().inputs, is_interpolated);
}

// The strict script is the more likely to show a bug. But it assumes things that Vulkan does not
// promise, so a failure counts only if it stays without them.
DeviceResult RunSet(device::Gpu& gpu, Subject subject, base::Watchdog& watchdog) {
  gpu.exact_floats = false;
  subject.freedoms = FreedomsUnder(gpu.demands());
  subject.freedoms.rewrites_floats = false;
  DeviceResult strict = Attempt(gpu, subject, watchdog);
  if (strict.verdict != Verdict::kOutputMismatch) return strict;
  gpu.exact_floats = true;
  subject.freedoms.packs_waves_freely = subject.header.stage != shader::Stage::kCompute;
  DeviceResult sure = Attempt(gpu, subject, watchdog);
  if (sure.verdict == Verdict::kOutputMismatch) return sure;
  return {.verdict = Verdict::kInconclusive,
          .detail =
              "a value differs, but the device may have rewritten floats or packed its "
              "waves in another way: " +
              strict.detail};
}

}  // namespace

DeviceResult RunOnDevice(device::Gpu& gpu, const check::CheckRequest& request,
                         base::Watchdog& watchdog) {
  try {
    const shader::CaseHeader header = check::ResolveHeader(request);
    const int wave_size = WaveSizeOn(gpu.facts(), request, header.stage);
    std::optional<DeviceResult> result;
    for (const shader::InputSet set : header.inputs.sets) {
      DeviceResult next = RunSet(gpu, {request.text, header, set, wave_size}, watchdog);
      next.wave_size = wave_size;
      if (next.verdict == Verdict::kOutputMismatch &&
          UsesFixedFunctions(shader::Load(check::SourceOf(request, header)))) {
        next.verdict = Verdict::kInconclusive;
        next.detail.insert(
            0, "a value differs, but the device may interpolate or sample in another way: ");
        return next;
      }
      if (oracle::IsFinding(next.verdict)) return next;
      if (!result || next.verdict == Verdict::kAgree) result = std::move(next);
    }
    return *result;
  } catch (const base::BadInput& error) {
    return {.refusal = check::Refusal{error.line(), error.what()}};
  } catch (const base::Unsupported& lack) {
    return {.detail = lack.what()};
  }
}

DeviceResult AfterDeathOnDevice(const base::Death& death) {
  if (death.phase == base::Phase::kFrontend) return {.refusal = check::RefusalAfter(death)};
  const bool is_ours =
      death.phase != base::Phase::kDevice || death.cause == base::DeathCause::kKilled;
  return {.verdict = is_ours                                  ? Verdict::kError
                     : death.cause == base::DeathCause::kTime ? Verdict::kHang
                                                              : Verdict::kCompilerCrash,
          .detail = Describe(death)};
}

}  // namespace wavediff::conform
