// `replay --device`.
#include <fmt/format.h>

#include "base/message.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/json.h"
#include "conform/export/on_device.h"

namespace wavediff::cli {
namespace {

using oracle::Verdict;

// Whether the finding shows, and what that does and does not say.
std::string Meaning(const shader::FindingRecord& found, const conform::DeviceResult& result,
                    const std::string& device) {
  const std::optional<Verdict> stored = oracle::VerdictNamed(found.verdict);
  if (!stored || !oracle::IsFinding(*stored)) return {};
  if (!oracle::IsDecided(result.verdict))
    return "so the device cannot tell whether the finding shows";
  const backend::Driver& driver =
      backend::DriverNamed(found.compiler.empty() ? "builtin" : found.compiler);
  const isa::Chip* chip = isa::FindChip(found.chip);
  const auto is_named = [&](std::string_view name) {
    return !name.empty() && base::Lowered(device).find(name) != std::string::npos;
  };
  const bool is_same = driver.traits.takes_spirv && chip != nullptr && is_named(driver.tool) &&
                       (is_named(chip->name) || std::ranges::any_of(chip->other_names, is_named));
  const bool shows = oracle::IsFinding(result.verdict);
  if (!is_same) {
    return fmt::format(
        "the finding is in code from the {} compiler for {}, which this device does not run; {}",
        driver.name, found.chip,
        shows ? "but it fails too, so suspect the reference or a front end that they share"
              : "it does not show here, and the device confirms only what the reference expects");
  }
  if (shows) return "the finding shows on the device";
  return *stored == Verdict::kMissingWait || *stored == Verdict::kHazard
             ? "the finding does not show on the device, but it is a race, and may at another time"
             : "the finding does not show on the device";
}

}  // namespace

ExitCode RunReplayOnDevice(const Arguments& arguments) {
  const check::Selection selection = SelectionOf(arguments);
  conform::device::Gpu gpu(*arguments.device);
  const backend::vulkan::DeviceFacts& facts = gpu.facts();
  const std::vector<std::string> paths = CaseFilesOf(arguments.paths);
  const auto run = [&](size_t i, base::Watchdog& watchdog) {
    try {
      const check::Task task = check::ReplayTask(ReadCase(paths[i]), paths[i], selection);
      return base::Pack(conform::RunOnDevice(gpu, task.request, watchdog));
    } catch (const base::BadInput& error) {
      return base::Pack(
          conform::DeviceResult{.refusal = check::Refusal{error.line(), error.what()}});
    }
  };
  Outcome outcome;
  const auto print = [&](size_t i, const base::Reply& reply) {
    const std::string& path = paths[i];
    const auto* death = std::get_if<base::Death>(&reply);
    const auto result = death != nullptr
                            ? conform::AfterDeathOnDevice(*death)
                            : base::Unpack<conform::DeviceResult>(std::get<std::string>(reply));
    if (result.refusal) {
      outcome.bad_input = true;
      return PrintError(
          check::Located(path, result.refusal->line, "error: " + result.refusal->cause));
    }
    outcome.finding |= oracle::IsFinding(result.verdict);
    outcome.own_failure |= result.verdict == Verdict::kError;
    outcome.undecided |= !oracle::IsDecided(result.verdict);
    std::string message =
        fmt::format("{}: {} on {} [{}]", path, Name(result.verdict), facts.name, facts.driver);
    const shader::FindingRecord found =
        check::ReadCaseHeader(ReadCase(path), shader::StageOfPath(path)).finding;
    for (const std::string& line : {result.detail, Meaning(found, result, facts.name)}) {
      if (!line.empty()) message += "\n  " + line;
    }
    if (!arguments.json) return PrintLine(message);
    PrintLine(Dump(Json{{"file", path},
                        {"chip", "device"},
                        {"device", facts.name},
                        {"version", facts.driver},
                        {"wave", result.wave_size != 0 ? result.wave_size : facts.subgroup_size},
                        {"verdict", Name(result.verdict)},
                        {"suspect", nullptr},
                        {"message", message}}));
  };
  base::RunInWorkers(paths.size(), JobsOf(arguments), run, print);
  return outcome.Code();
}

}  // namespace wavediff::cli
