#include "backend/llvm/llvm_compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "backend/llvm/emit/emitter.h"
#include "backend/llvm/experiments.h"
#include "backend/llvm/find_tools.h"
#include "backend/llvm/link.h"
#include "backend/llvm/messages.h"
#include "backend/llvm/probe.h"
#include "backend/llvm/tidy_ir.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"

namespace wavediff::backend::llvm {
namespace {

using base::ProgramResult;
using End = ProgramResult::End;

// Each further shader in a batch adds this share of the time limit.
constexpr double kExtraTimeShare = 0.02;
// Once batches have shown how fast llc is, a run is broken off after this many times as long. A
// campaign confirms a hang in a fresh worker, which has seen no batch and so waits the full time.
constexpr double kPatienceWithBatch = 2;
constexpr double kPatienceWithShader = 30;
// Until then, a batch gets this many times what llc takes to start, for each shader.
constexpr double kPatienceAtFirst = 5;

constexpr std::string_view kTrivialModule = "define amdgpu_cs void @main() {\n  ret void\n}\n";
// Every pass runs on it, those for loops too.
constexpr std::string_view kModuleWithLoop = R"(define amdgpu_vs void @main(i32 %n) {
b:
  br label %loop
loop:
  %i = phi i32 [ 0, %b ], [ %j, %loop ]
  %j = add i32 %i, 1
  %c = icmp ne i32 %j, %n
  br i1 %c, label %loop, label %end
end:
  ret void
}
)";
constexpr std::string_view kObjection = "*** Bad machine code";
constexpr std::string_view kWaveSizeFeature = "wavefrontsize";
constexpr std::string_view kNoOpt = "there is no opt beside {}; name one with --opt";
constexpr std::string_view kNoFlush = "{} ignores every known attribute for flushing denormals";

}  // namespace

// Shaders for one target and one pipeline, and the runs of opt and llc on them.
class LlvmCompiler::Batch {
 public:
  Batch(LlvmCompiler& owner, const CompileJob& job)
      : owner_(owner),
        chip_(*job.chip),
        wave_size_(job.wave_size),
        pipeline_(owner.PipelineFor(job)),
        tweaks_(job.tweaks) {}

  bool Takes(const CompileJob& job) const {
    return job.chip == &chip_ && job.wave_size == wave_size_ &&
           owner_.PipelineFor(job) == pipeline_ && tweaks_ == Tweaks() && job.tweaks == tweaks_;
  }

  // A shader that is alone is called "main", so that llc's messages do not depend on its batch.
  void Add(const CompileJob& job, Compiled& result, bool alone, bool with_lines = false) {
    const std::string name = alone ? "main" : fmt::format("shader{}_", members_.size());
    CompileJob respelled = job;
    for (const std::string& experiment : tweaks_.experiments) {
      if (std::ranges::count(kRespellings, experiment) != 0)
        respelled.spelling = Respelled(respelled.spelling, experiment);
    }
    Member member = {EmitShader(respelled, {name, owner_.dialect_, with_lines}), &result};
    if (tweaks_.edited_form == EditedForm::kNone && !with_lines) {
      member.key = fmt::format(
          "{} {}\n{}", Name(pipeline_), base::ShellWords(LlcArguments({})),
          alone ? member.shader.text : EmitShader(respelled, {.dialect = owner_.dialect_}).text);
    }
    members_.push_back(std::move(member));
  }

  void Compile() {
    if (members_.empty()) return;
    if (tweaks_.edited_form == EditedForm::kNone) {
      if (members_.size() > 1) owner_.last_batch_.clear();
      const auto earlier = owner_.last_batch_.find(members_[0].key);
      return earlier != owner_.last_batch_.end() ? Link(earlier->second, members_[0])
                                                 : Compile(members_);
    }
    std::string object = tweaks_.edited;
    if (tweaks_.edited_form == EditedForm::kIr) {
      const ProgramResult run = RunLlc(tweaks_.edited, 1);
      if (RejectsInput(run.errors)) throw ErrorInInput("llc", run);
      if (run.end != End::kSucceeded) {
        *members_[0].result = Failure(members_[0].shader, "llc", run);
        return;
      }
      object = run.output;
    }
    if (elf::HasFunctions(object)) {
      elf::RequireChip(object, chip_);
      return Load(elf::ReadObject(object), members_[0]);
    }
    Compile(members_);
    if (members_[0].result->status == Status::kCompiled)
      elf::ReplaceCode(object, members_[0].result->program);
  }

  std::vector<std::string> LlcArguments(const std::vector<std::string>& more) const {
    std::vector<std::string> arguments = TargetArguments();
    const auto is_level = [](const std::string& argument) {
      return argument.starts_with("-O") || argument.starts_with("--O");
    };
    arguments.push_back(fmt::format("-O{}", pipeline_.level));
    for (const auto* extra : {&std::as_const(owner_.choice_.arguments), &tweaks_.experiments}) {
      std::ranges::copy_if(*extra, std::back_inserter(arguments), [&](const std::string& argument) {
        return !is_level(argument) && (extra != &tweaks_.experiments || argument.starts_with('-'));
      });
    }
    if (tweaks_.pass_limit)
      arguments.push_back(fmt::format("-opt-bisect-limit={}", *tweaks_.pass_limit));
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  // The module as llc gets it, or as opt does if opt fails on it.
  std::string Reproduce() {
    ProgramResult run{.output = ModuleOf(members_)};
    if (pipeline_.optimiser != Optimiser::kNone) run = RunOpt(run.output, 1);
    if (run.end != End::kSucceeded)
      return fmt::format("; opt {}\n{}", base::ShellWords(OptArguments()), ModuleOf(members_));
    return fmt::format("; llc {}\n{}", base::ShellWords(LlcArguments({})), run.output);
  }

  ProgramResult RunLlc(std::string_view module, size_t shaders, const std::string& more = "") {
    std::vector<std::string> arguments = LlcArguments({"-filetype=obj", "-o", "-"});
    if (!more.empty()) arguments.push_back(more);
    return Run(owner_.choice_.path, arguments, module, shaders);
  }

  ProgramResult RunOpt(std::string_view module, size_t shaders, std::string_view passes = {}) {
    const std::vector<std::string> arguments = OptArguments(passes);
    std::string key = base::ShellWords(arguments).append(module);
    auto& [last_key, run] = owner_.last_opt_;
    if (key != last_key || run.end != End::kSucceeded)
      owner_.last_opt_ = {std::move(key),
                          Run(owner_.choice_.optimiser_path, arguments, module, shaders)};
    return run;
  }

 private:
  struct Member {
    EmittedShader shader;
    Compiled* result;
    std::string key = {};  // All that decides its code.
  };

  std::vector<std::string> TargetArguments() const {
    std::vector arguments = {fmt::format("-mtriple={}", Triple(chip_)),
                             fmt::format("-mcpu={}", chip_.name)};
    if (chip_.wave_sizes.size() > 1)
      arguments.push_back(fmt::format("-mattr=+{}{}", kWaveSizeFeature, wave_size_));
    return arguments;
  }

  std::vector<std::string> OptArguments(std::string_view passes = {}) const {
    if (passes.empty()) passes = PassesOf(pipeline_.optimiser);
    std::vector<std::string> arguments = TargetArguments();
    arguments.insert(arguments.end(), {fmt::format("-passes={}", passes), "-S"});
    return arguments;
  }

  ProgramResult Run(const std::string& program, const std::vector<std::string>& arguments,
                    std::string_view input, size_t shaders) {
    const double most = owner_.time_limit_ * (1 + kExtraTimeShare * (shaders - 1));
    const double starting = owner_.starting_seconds_;
    double& pace = owner_.slowest_seconds_per_byte_;
    const double patience = shaders > 1 ? kPatienceWithBatch : kPatienceWithShader;
    const double usual = pace > 0      ? 2 + 2 * starting + patience * pace * input.size()
                         : shaders > 1 ? 2 + kPatienceAtFirst * starting * shaders
                                       : most;
    ProgramResult run = RunTool(program, arguments, input, std::min(most, usual));
    if (run.end == End::kSucceeded && shaders > 1)
      pace = std::max(pace, (run.seconds + run.seconds_asleep - starting) / input.size());
    owner_.child_time_.seconds += run.seconds;
    owner_.child_time_.starting_seconds += std::min(starting, run.seconds);
    return run;
  }

  std::string ModuleOf(std::span<const Member> members) const {
    std::vector<const EmittedShader*> shaders;
    shaders.reserve(members.size());
    for (const Member& member : members) shaders.push_back(&member.shader);
    return EmitModule(chip_, owner_.dialect_, shaders);
  }

  void Compile(std::span<Member> members) {
    if (members.empty()) return;
    ProgramResult run{.output = ModuleOf(members)};
    if (pipeline_.optimiser != Optimiser::kNone) run = RunOpt(run.output, members.size());
    const std::string_view tool = run.end == End::kSucceeded ? "llc" : "opt";
    if (run.end == End::kSucceeded) run = RunLlc(run.output, members.size());
    if (IgnoresChip(run.errors, chip_.name)) {
      for (const Member& member : members) {
        *member.result = {.status = Status::kUnsupported,
                          .message = fmt::format("{} {} does not know the chip {}", tool,
                                                 owner_.version_, chip_.name)};
      }
    } else if (run.end == End::kSucceeded) {
      elf::RequireChip(run.output, chip_);
      const std::vector<elf::ObjectFunction> functions = elf::ReadObject(run.output);
      for (const Member& member : members) Load(functions, member);
    } else if (RejectsInput(run.errors)) {
      throw base::BadInput(0, fmt::format("{} cannot read the IR that it was given, so it is a "
                                          "version that wavediff does not know: {}",
                                          tool, Gist(run.errors)));
    } else if (run.errors.find("target does not support generation") != std::string::npos) {
      // No shader is to blame: R600, for one, has no GlobalISel.
      for (const Member& member : members) {
        *member.result = {.status = Status::kUnsupported,
                          .message = "these arguments, in llc's target for this chip"};
      }
    } else if (members.size() > 1) {
      Split(members, run.errors);
    } else {
      *members[0].result = Failure(members[0].shader, tool, run);
    }
  }

  Compiled Failure(const EmittedShader& shader, std::string_view tool, const ProgramResult& run) {
    // Spills that fill the stack by themselves are the compiler's fault.
    if (const auto limit = StackLimitIn(run.errors); limit && shader.array_bytes > *limit / 2) {
      return {.status = Status::kUnsupported,
              .message = fmt::format("more than {} bytes of scratch memory a lane", *limit)};
    }
    // Code for one chip can crash the target of another before there is an object to show it.
    if (!owner_.choice_.arguments.empty() && chip_.family == isa::Family::kGcn) {
      const ProgramResult trivial = RunLlc(kTrivialModule, 1);
      if (trivial.end == End::kSucceeded) elf::RequireChip(trivial.output, chip_);
    }
    std::string message = Complaint(tool, run);
    const std::string& name = shader.functions[shader.functions.size() / 2];
    for (size_t at = 0; name != "main" && (at = message.find(name)) != std::string::npos;)
      message.replace(at, name.size(), "main");
    return {.status = run.end == End::kPastLimit ? Status::kHang : Status::kCrash,
            .message = std::move(message)};
  }

  // Takes out the shader that the messages name, if they do; or else halves the batch.
  void Split(std::span<Member> members, const std::string& errors) {
    const auto named = std::ranges::find_if(members, [&](const Member& member) {
      const std::vector<std::string>& functions = member.shader.functions;
      return errors.find(functions[functions.size() / 2]) != std::string::npos;
    });
    if (named != members.end()) {
      const size_t index = named - members.begin();
      Compile(members.first(index));
      Compile(members.subspan(index, 1));
      members = members.subspan(index + 1);
    }
    // Each failure wastes the early passes over its whole batch, so batches shrink as failures
    // mount.
    Compile(members.first(members.size() / 2));
    Compile(members.subspan(members.size() / 2));
  }

  void Load(const std::vector<elf::ObjectFunction>& functions, const Member& member) {
    std::vector<elf::ObjectFunction> parts;
    for (const std::string& name : member.shader.functions) {
      const auto found = std::ranges::find(functions, name, &elf::ObjectFunction::name);
      if (found == functions.end()) {
        throw base::BadInput(0, fmt::format("llc's output lacks the function '{}'", name));
      }
      parts.push_back(*found);
    }
    Link(parts, member);
    if (members_.size() > 1) owner_.last_batch_[member.key] = std::move(parts);
  }

  static void Link(std::span<const elf::ObjectFunction> parts, const Member& member) {
    member.result->program = member.shader.program;
    try {
      llvm::Link(parts, member.result->program);
    } catch (const base::Unsupported& error) {
      *member.result = {.status = Status::kUnsupported, .message = error.what()};
    }
  }

  LlvmCompiler& owner_;
  const isa::Chip& chip_;
  int wave_size_;
  Pipeline pipeline_;
  Tweaks tweaks_;
  std::vector<Member> members_;
};

LlvmCompiler::LlvmCompiler(CompilerChoice choice, double time_limit)
    : choice_(std::move(choice)), time_limit_(time_limit) {
  const std::string& llc = choice_.path = FindLlc(choice_.path);
  std::string& opt = choice_.optimiser_path;
  for (const std::string& argument : choice_.arguments) {
    if (argument.starts_with("-O") || argument.starts_with("--O"))
      forced_level_ = argument.back() - '0';
  }
  const auto probe = [&](const std::string& path, std::vector<std::string> arguments,
                         std::string_view input) {
    ProgramResult run = RunTool(path, std::move(arguments), input, choice_.seconds_to_start);
    if (run.end == End::kPastLimit)
      throw base::BadInput(0, fmt::format("{} does not start: {}", path, run.how));
    return run;
  };
  const ProgramResult banner = probe(llc, {"--version"}, "");
  version_ = VersionIn(banner.output + banner.errors);
  int major_version = 0;
  std::from_chars(version_.data(), version_.data() + version_.size(), major_version);

  const std::vector<std::string> arguments =
      Batch(*this, {.chip = &isa::AllChips()[0]}).LlcArguments({"-filetype=obj", "-o", "-"});
  ProgramResult run;
  const std::optional<Dialect> dialect = ProbeDialect(
      major_version, [&](const std::string& module) -> std::optional<elf::ObjectFunction> {
        run = probe(llc, arguments, module);
        if (run.end != End::kSucceeded) return std::nullopt;
        std::vector<elf::ObjectFunction> functions = elf::ReadObject(run.output);
        if (functions.empty()) throw base::BadInput(0, "llc's output has no function");
        return std::move(functions.front());
      });
  if (!dialect) {
    const bool lacks_target = banner.output.find("Registered Targets") != std::string::npos &&
                              banner.output.find("amdgcn") == std::string::npos;
    throw base::BadInput(0, lacks_target
                                ? fmt::format("{} was built without the AMDGPU target", llc)
                                : fmt::format("{} cannot compile an empty shader for AMDGPU: {}",
                                              llc, Complaint("it", run)));
  }
  dialect_ = *dialect;
  starting_seconds_ = run.seconds + run.seconds_asleep;

  if (opt.empty()) {
    opt = FindBeside(llc, "opt");
    return;
  }
  opt = FindProgram(opt);
  run = probe(opt, {"-passes=adce", "-S"}, kTrivialModule);
  if (run.end != End::kSucceeded || run.output.find("define amdgpu_cs") == std::string::npos)
    throw base::BadInput(0, fmt::format("{} does not work as LLVM's opt", opt));
}

// A patch may be in any of LLVM's shared libraries, which the dynamic loader lists.
std::string LlvmCompiler::BuildDigest() {
  if (!digest_.empty()) return digest_;
  const ProgramResult listing = base::RunProgram(
      {choice_.path, {"--version"}, {"LD_TRACE_LOADED_OBJECTS=1"}, "", choice_.seconds_to_start});
  std::vector<std::string> files = {choice_.path};
  for (const std::string_view line : base::SplitLines(listing.output)) {
    const size_t start = line.find(" => ");
    if (line.find("LLVM") < start && start != line.npos)
      files.emplace_back(line.substr(start + 4, line.rfind(" (") - start - 4));
  }
  return digest_ = base::DigestOfFiles(files);
}

std::vector<std::string> LlvmCompiler::Shortcomings() const {
  std::vector<std::string> sentences;
  if (choice_.optimiser_path.empty())
    sentences.push_back("pipelines that use opt are left out: " +
                        fmt::format(kNoOpt, choice_.path));
  if (dialect_.flush_attribute.empty())
    sentences.push_back("denormals are always kept: " + fmt::format(kNoFlush, choice_.path));
  return sentences;
}

// Every version that is supported has the chips from before RDNA and CDNA.
bool LlvmCompiler::Knows(const isa::Chip& chip) {
  return (chip.wave_sizes.size() == 1 && !chip.is_compute_only) ||
         !IgnoresChip(Batch(*this, {.chip = &chip}).RunLlc(kTrivialModule, 1).errors, chip.name);
}

Pipeline LlvmCompiler::PipelineFor(const CompileJob& job) const {
  Pipeline pipeline = llvm::PipelineOf(job.spelling);
  if (!job.pipeline.empty()) pipeline = PipelineNamed(job.pipeline);
  // LLVM's R600 target only works at the default level.
  if (job.chip->family != isa::Family::kGcn) pipeline = {};
  pipeline.level = forced_level_.value_or(pipeline.level);
  for (const std::string& experiment : job.tweaks.experiments) {
    if (experiment.starts_with("-O")) pipeline.level = experiment.back() - '0';
    if (experiment == kWithoutOpt) pipeline.optimiser = Optimiser::kNone;
  }
  if (job.tweaks.edited_form == EditedForm::kIr) pipeline.optimiser = Optimiser::kNone;
  return pipeline;
}

std::string LlvmCompiler::PipelineOf(const CompileJob& job) const { return Name(PipelineFor(job)); }

std::vector<std::string> LlvmCompiler::Pipelines(const isa::Chip& chip) const {
  std::vector<std::string> names;
  for (const Pipeline pipeline : AllPipelines()) {
    if (PipelineFor({.chip = &chip, .pipeline = Name(pipeline)}) == pipeline)
      names.push_back(Name(pipeline));
  }
  return names;
}

void LlvmCompiler::RequireAble(const CompileJob& job) const {
  const Pipeline pipeline = PipelineFor(job);
  if (pipeline.optimiser != Optimiser::kNone && choice_.optimiser_path.empty()) {
    throw base::BadInput(0, fmt::format("the pipeline '{}' cannot be run: {}", Name(pipeline),
                                        fmt::format(kNoOpt, choice_.path)));
  }
  // Neither the code nor the object says which size it was compiled for.
  for (const std::string& argument : choice_.arguments) {
    if (argument.find(kWaveSizeFeature) == std::string::npos) continue;
    if (job.chip->wave_sizes.size() > 1)
      throw base::BadInput(0, fmt::format("choose the wave size with --wave, not '{}'", argument));
  }
  // The plainest spelling is whatever is plainest for this llc.
  if (dialect_.flush_attribute.empty() && job.spelling >= kPipelineSeeds &&
      SpellingOf(job.spelling).flush_denormals && job.chip->family == isa::Family::kGcn) {
    throw base::BadInput(
        0, "this spelling flushes denormals, but " + fmt::format(kNoFlush, choice_.path));
  }
}

uint64_t LlvmCompiler::SpellingInBatch(uint64_t spelling, uint64_t batch) const {
  while (choice_.optimiser_path.empty() && llvm::PipelineOf(batch).optimiser != Optimiser::kNone)
    batch /= kPipelineSeeds;
  while (dialect_.flush_attribute.empty() && SpellingOf(spelling).flush_denormals)
    spelling += kPipelineSeeds;
  return spelling - spelling % kPipelineSeeds + batch % kPipelineSeeds;
}

std::vector<Compiled> LlvmCompiler::Compile(std::span<const CompileJob> jobs,
                                            base::Watchdog& watchdog) {
  watchdog.Enter(base::Phase::kDriver);
  std::vector<Compiled> results(jobs.size());
  std::vector<Batch> batches;
  for (size_t i = 0; i < jobs.size(); ++i) {
    try {
      RequireAble(jobs[i]);
      const auto takes = [&](const Batch& batch) { return batch.Takes(jobs[i]); };
      const auto known = std::ranges::find_if(batches, takes);
      Batch& batch = known != batches.end() ? *known : batches.emplace_back(*this, jobs[i]);
      batch.Add(jobs[i], results[i], jobs[i].tweaks != Tweaks());
    } catch (const base::Unsupported& error) {
      results[i] = {.status = Status::kUnsupported, .message = error.what(), .line = error.line()};
    } catch (const base::BadInput& error) {
      results[i] = {.status = Status::kRefused, .message = error.what()};
    }
  }
  for (Batch& batch : batches) batch.Compile();
  return results;
}

void LlvmCompiler::AddLines(const CompileJob& job, isa::Program& program) {
  if (job.chip->family != isa::Family::kGcn || job.tweaks != Tweaks()) return;
  Compiled result;
  Batch batch(*this, job);
  batch.Add(job, result, true, true);
  batch.Compile();
  if (result.program.code == program.code) program.lines = std::move(result.program.lines);
}

std::string LlvmCompiler::SecondOpinion(const CompileJob& job) {
  if (job.tweaks != Tweaks()) return {};
  const std::string remarks = Remarks(job, "-verify-machineinstrs");
  const size_t objection = remarks.find(kObjection);
  if (objection == std::string::npos) return "-verify-machineinstrs does not object";
  return "-verify-machineinstrs objects too: " + Gist(std::string_view(remarks).substr(objection));
}

std::string LlvmCompiler::Remarks(const CompileJob& job, const std::string& argument) {
  return Batch(*this, job).RunLlc(PrintIr(job), 1, argument).errors;
}

std::string LlvmCompiler::ShortName(const CompileJob& job, std::string_view description) {
  if (description == "Instruction Selection" || description.starts_with("Unnamed pass"))
    return "amdgpu-isel";
  if (pass_titles_.empty())
    pass_titles_ = Batch(*this, job).RunLlc(kModuleWithLoop, 1, "-print-before-all").errors;
  return ShortNameOfPass(description, pass_titles_);
}

std::vector<std::string> LlvmCompiler::OptionalPasses(const CompileJob& job) {
  std::vector<std::string> passes = ReadOptionalPasses(Remarks(job, "-opt-bisect-limit=-1"));
  for (std::string& pass : passes) pass = ShortName(job, pass);
  return passes;
}

std::vector<std::vector<PassDump>> LlvmCompiler::Dumps(const CompileJob& job) {
  return ReadDumps(Remarks(job, "-print-after-all"));
}

std::string LlvmCompiler::PassThatVerifierBlames(const CompileJob& job) {
  constexpr std::string_view kLead = "# After ";
  const std::string remarks = Remarks(job, "-verify-machineinstrs");
  const size_t start = remarks.find(kLead);
  if (start > remarks.find(kObjection) || remarks.find(kObjection) == std::string::npos) return {};
  const std::string_view rest = std::string_view(remarks).substr(start + kLead.size());
  return ShortName(job, rest.substr(0, rest.find('\n')));
}

// An error that is no crash has no stack dump, but llc says which pass it starts.
std::string LlvmCompiler::PassOfCrash(const CompileJob& job, std::string_view message) {
  const auto last_quoted = [](std::string_view text, std::string_view lead) {
    const size_t start = text.rfind(lead);
    if (start == text.npos) return std::string();
    text.remove_prefix(start + lead.size());
    return std::string(text.substr(0, text.find('\'')));
  };
  std::string pass = last_quoted(message, "Running pass '");
  if (pass.empty() && message.starts_with("llc")) {
    const ProgramResult run = Batch(*this, job).RunLlc(PrintIr(job), 1, "-print-before-all");
    const std::string_view before =
        std::string_view(run.errors)
            .substr(0, std::min(run.errors.find("error: "), run.errors.find("LLVM ERROR")));
    const size_t title = before.rfind("Dump Before ");
    if (title == before.npos) return {};
    const std::string_view line = before.substr(title, before.find('\n', title) - title);
    const size_t open = line.rfind('(');
    return open == line.npos ? "" : std::string(line.substr(open + 1, line.rfind(')') - open - 1));
  }
  return ShortName(job, pass);
}

std::string LlvmCompiler::Command(const CompileJob& job) {
  return "llc " + base::ShellWords(Batch(*this, job).LlcArguments({}));
}

std::vector<std::string> LlvmCompiler::SimplerIr(const CompileJob& job) {
  const std::string whole = PrintIr(job);
  std::vector<std::string> modules;
  for (const std::string_view passes :
       {"function(early-cse,instsimplify,simplifycfg,adce)",
        "function(instsimplify,simplifycfg,dce)", "function(instsimplify,dce)"}) {
    if (choice_.optimiser_path.empty()) break;
    const ProgramResult run =
        Batch(*this, job).RunOpt(whole, 1, fmt::format("{},strip-dead-prototypes", passes));
    if (run.end == End::kSucceeded) modules.push_back(WithoutClutter(run.output));
  }
  modules.push_back(WithoutClutter(whole));
  return modules;
}

std::string LlvmCompiler::PrintIr(const CompileJob& job) {
  RequireAble(job);
  Compiled unused;
  Batch batch(*this, job);
  batch.Add(job, unused, true);
  return batch.Reproduce();
}

}  // namespace wavediff::backend::llvm
