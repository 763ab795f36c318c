#include "backend/aco/radv_compiler.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "backend/aco/boards.h"
#include "backend/aco/find_mesa.h"
#include "backend/aco/requests.h"
#include "backend/aco/respellings.h"
#include "backend/elf/object_file.h"
#include "base/files.h"
#include "base/message.h"
#include "base/text.h"
#include "shader/frontend.h"

namespace wavediff::backend::aco {
namespace {

constexpr std::string_view kDefault = "default";
// A spelling picks one of these, and then what else the module demands.
constexpr std::string_view kPipelines[] = {kDefault,     kDefault,       kDefault,
                                           kDefault,     kExactFloats,   kExactFloats,
                                           kExactFloats, kNoOptimisation};
constexpr uint64_t kSpellingsPerPromise = 16;

constexpr size_t kMostHosts = 24;
// The shim never gives memory back.
constexpr int kShadersPerHost = 4000;
// For a driver that waits for ever. One that spins meets the host's own, shorter limit.
constexpr double kSecondsAsleep = 100;

bool Tries(const CompileJob& job, std::string_view experiment) {
  return std::ranges::count(job.tweaks.experiments, experiment) != 0;
}

// "Mesa 25.0.7-2 (git-0123abc)" gives 25.0.7.
std::string VersionIn(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  return std::string(text.substr(0, text.find_first_not_of("0123456789.")));
}

std::string OnOneLine(const std::string& message) {
  return fmt::to_string(fmt::join(base::SplitLines(message), "; "));
}

// ACO's own words come first, since a finding's rule is made of the first line. The dump of the
// whole program that may follow them is left out.
std::string WithComplaintFirst(const std::string& message) {
  const std::vector<std::string_view> lines = base::SplitLines(message);
  for (size_t i = 0; i + 1 < lines.size(); ++i) {
    if (base::Trim(lines[i]).starts_with("In file "))
      return fmt::format("{}\n{}", base::Trim(lines[i + 1]), base::Trim(lines[i]));
  }
  for (const std::string_view line : lines) {
    if (const size_t at = line.find("Assertion "); at != line.npos)
      return fmt::format("{}\n{}", line.substr(at), line.substr(0, at));
  }
  return message;
}

}  // namespace

RadvCompiler::RadvCompiler(CompilerChoice choice)
    : choice_(std::move(choice)), partners_(MakePartners()) {
  choice_.path = FindRadv(choice_.path);
  shim_ = FindShim(choice_.path);
  // Every version has this chip, and on it every feature that is asked about.
  const isa::Chip& chip = *isa::FindChip("gfx1030");
  Running& running = HostFor(chip, VariablesFor(chip, false, {}));
  if (running.opened.status != Status::kCompiled) {
    throw base::BadInput(0, fmt::format("{} does not start on {}: {}", choice_.path, shim_,
                                        OnOneLine(running.opened.message)));
  }
  facts_ = running.opened.facts;
  version_ = VersionIn(facts_.driver);
  // Some versions take a subgroup size for more stages than they say.
  const auto obeys = [&](int size) {
    Request request = {.stage = shader::Stage::kVertex, .words = partners_.vertex};
    request.subgroup_size = size;
    return running.host->is_alive() &&
           Ask(running, base::Pack(std::move(request)), kSecondsAsleep).program.wave_size == size;
  };
  if (std::ranges::all_of(chip.wave_sizes, obeys))
    facts_.stages_that_choose_size |= VK_SHADER_STAGE_ALL_GRAPHICS;
  hosts_.clear();
}

RadvCompiler::~RadvCompiler() { LeaveHostsOfParent(); }

// A worker has a copy of this object, but not the files that lead to the hosts.
void RadvCompiler::LeaveHostsOfParent() {
  if (std::exchange(owner_, getpid()) == getpid()) return;
  for (Running& running : hosts_) std::ignore = running.host.release();
  hosts_.clear();
}

std::string RadvCompiler::BuildDigest() {
  if (digest_.empty()) digest_ = base::DigestOfFiles({&choice_.path, 1});
  return digest_;
}

bool RadvCompiler::Knows(const isa::Chip& chip) {
  if (BoardOf(chip) == nullptr) return false;
  const Answer opened = HostFor(chip, VariablesFor(chip, false, {})).opened;
  hosts_.pop_front();
  facts_by_chip_[&chip] = opened.facts;
  return opened.status == Status::kCompiled;
}

shader::Features RadvCompiler::FeaturesOn(const isa::Chip& chip) const {
  const vulkan::DeviceFacts& own = facts_by_chip_.at(&chip);
  const bool can_choose = (facts_.stages_that_choose_size & VK_SHADER_STAGE_FRAGMENT_BIT) != 0;
  return {.float_adds = own.has_float_adds,
          .float_extremes = own.has_float_extremes,
          .subgroup_size = can_choose || chip.wave_sizes.size() == 1,
          .reconvergence = facts_.has_reconvergence};
}

std::vector<std::string> RadvCompiler::Pipelines(const isa::Chip& /*chip*/) const {
  return {std::string(kDefault), std::string(kExactFloats), std::string(kNoOptimisation)};
}

std::string RadvCompiler::PipelineOf(const CompileJob& job) const {
  if (job.pipeline.empty()) return std::string(kPipelines[job.spelling % std::size(kPipelines)]);
  if (std::ranges::count(kPipelines, job.pipeline) != 0) return job.pipeline;
  throw base::BadInput(0, fmt::format("unknown pipeline '{}'", job.pipeline));
}

vulkan::Demands RadvCompiler::DemandsOf(const CompileJob& job) const {
  const uint64_t rest = job.spelling / std::size(kPipelines);
  return {.uniform_flow = facts_.has_uniform_flow,
          .reconvergence = facts_.has_reconvergence && rest % kSpellingsPerPromise != 0,
          .exact_floats = Tries(job, kExactFloats) || PipelineOf(job) == kExactFloats,
          .true_kills = Tries(job, kTrueKills) || rest / kSpellingsPerPromise % 3 != 0};
}

shader::Freedoms RadvCompiler::FreedomsOf(const CompileJob& job) const {
  return FreedomsUnder(DemandsOf(job));
}

std::vector<std::string> RadvCompiler::VariablesFor(
    const isa::Chip& chip, bool forces_wave32, std::span<const std::string> experiments) const {
  // The machine has no culling. Old versions hide pipeline libraries.
  std::map<std::string, std::string> values = {
      {"AMDGPU_GPU_ID", std::string(BoardOf(chip)->shim_name)},
      {"LD_PRELOAD", shim_},
      {"MESA_SHADER_CACHE_DISABLE", "true"},
      {"RADV_DEBUG", "nonggc,nocache"},
      {"RADV_PERFTEST", forces_wave32 ? "gpl,gewave32,pswave32" : "gpl"}};
  for (const std::span<const std::string> list : {std::span(choice_.arguments), experiments}) {
    for (const std::string& setting : list) {
      const size_t equals = setting.find('=');
      if (equals == std::string::npos) continue;
      std::string& value = values[setting.substr(0, equals)];
      value.append(value.empty() ? "" : ",").append(setting, equals + 1);
    }
  }
  std::vector<std::string> variables;
  variables.reserve(values.size());
  for (const auto& [name, value] : values) variables.push_back(fmt::format("{}={}", name, value));
  return variables;
}

Answer RadvCompiler::Ask(Running& running, std::string_view message, double seconds) {
  Answer answer = running.host->Ask(message, seconds);
  if (answer.seconds_in_driver == 0) return answer;
  const double all = answer.seconds - std::exchange(running.opened.seconds, answer.seconds);
  const double in_driver =
      answer.seconds_in_driver -
      std::exchange(running.opened.seconds_in_driver, answer.seconds_in_driver);
  child_time_.seconds += all;
  child_time_.starting_seconds += all - in_driver;
  return answer;
}

RadvCompiler::Running& RadvCompiler::HostFor(const isa::Chip& chip,
                                             const std::vector<std::string>& variables) {
  LeaveHostsOfParent();
  hosts_.remove_if([](const Running& running) {
    return running.opened.status == Status::kCompiled &&
           (!running.host->is_alive() || running.compiled >= kShadersPerHost);
  });
  const auto found = std::ranges::find_if(hosts_, [&](const Running& running) {
    return running.chip == &chip && running.variables == variables;
  });
  if (found != hosts_.end()) {
    hosts_.splice(hosts_.begin(), hosts_, found);
    return hosts_.front();
  }
  if (hosts_.size() == kMostHosts) hosts_.pop_back();
  Running& running = hosts_.emplace_front(&chip, variables, std::make_unique<Host>(variables));
  running.opened =
      Ask(running, base::Pack(Opening{choice_.path, std::string(chip.name), partners_}),
          choice_.seconds_to_start);
  return running;
}

Compiled RadvCompiler::CompileOne(CompileJob job) {
  RequireExists(job.target());
  if (BoardOf(*job.chip) == nullptr)
    throw base::Unsupported(fmt::format("RADV does not know the chip {}", job.chip->name));
  const bool can_choose =
      job.chip->wave_sizes.size() > 1 &&
      (facts_.stages_that_choose_size & vulkan::FlagOf(job.module->stage())) != 0;
  const bool forces_wave32 = !can_choose && job.wave_size != facts_.subgroup_size;
  if (forces_wave32 && SeesSubgroupSize(*job.module)) {
    throw base::Unsupported(fmt::format("Mesa {} gives this stage subgroups of {} in any wave",
                                        version_, facts_.subgroup_size));
  }
  const std::optional<shader::Module> respelled = Respelled(*job.module, job.tweaks.experiments);
  if (respelled) job.module = &*respelled;
  Request request = RequestFor(job, DemandsOf(job));
  request.subgroup_size = can_choose ? job.wave_size : 0;
  request.optimises = !Tries(job, kNoOptimisation) && PipelineOf(job) != kNoOptimisation;

  Running& running =
      HostFor(*job.chip, VariablesFor(*job.chip, forces_wave32, job.tweaks.experiments));
  if (running.opened.status != Status::kCompiled) {
    throw base::Unsupported(fmt::format("Mesa {} does not start on the chip {}: {}", version_,
                                        job.chip->name, OnOneLine(running.opened.message)));
  }
  ++running.compiled;
  Answer answer = Ask(running, base::Pack(std::move(request)), kSecondsAsleep);
  if (answer.status != Status::kCompiled)
    return {.status = answer.status, .message = WithComplaintFirst(answer.message)};
  if (answer.program.wave_size != job.wave_size) {
    throw base::Unsupported(
        fmt::format("RADV launches this shader in waves of {} lanes", answer.program.wave_size));
  }
  answer.program.chip = job.chip;
  return {.program = std::move(answer.program)};
}

std::vector<Compiled> RadvCompiler::Compile(std::span<const CompileJob> jobs,
                                            base::Watchdog& watchdog) {
  watchdog.Enter(base::Phase::kDriver);
  std::vector<Compiled> results(jobs.size());
  for (size_t i = 0; i < jobs.size(); ++i) {
    try {
      results[i] = CompileOne(jobs[i]);
    } catch (const base::Unsupported& lack) {
      results[i] = {.status = Status::kUnsupported, .message = lack.what(), .line = lack.line()};
    }
    if (jobs[i].tweaks.edited_form == EditedForm::kObject && results[i].status == Status::kCompiled)
      elf::ReplaceCode(jobs[i].tweaks.edited, results[i].program);
  }
  return results;
}

std::string RadvCompiler::PrintIr(const CompileJob& job) {
  return shader::DisassembleSpirv(WithDemands(*job.module, DemandsOf(job)));
}

Compiled RadvCompiler::WithSwitch(CompileJob job, std::string_view experiment) {
  job.tweaks.experiments.emplace_back(experiment);
  return CompileOne(std::move(job));
}

std::string RadvCompiler::SecondOpinion(const CompileJob& job) {
  if (job.tweaks != Tweaks() || CompileOne(job).status != Status::kCompiled) return {};
  const Compiled checked = WithSwitch(job, "ACO_DEBUG=validateir,validatera");
  if (checked.status != Status::kCrash) return "ACO's validators do not object";
  return "ACO's validators object too: " + checked.message.substr(0, checked.message.find('\n'));
}

std::string RadvCompiler::PassThatVerifierBlames(const CompileJob& job) {
  const bool objects =
      WithSwitch(job, "ACO_DEBUG=validatera").message.find("RA error") != std::string::npos;
  return objects ? "aco_register_allocation" : "";
}

// ACO's errors and failed assertions name their file, and each pass has one.
std::string RadvCompiler::PassOfCrash(const CompileJob& /*job*/, std::string_view message) {
  for (const std::string_view ending : {".cpp:", ".c:"}) {
    const size_t end = message.find(ending);
    if (end == message.npos) continue;
    message = message.substr(0, end);
    return std::string(message.substr(message.find_last_of("/ \n") + 1));
  }
  return {};
}

}  // namespace wavediff::backend::aco
