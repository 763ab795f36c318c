#include "backend/llvm/llvm_compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "backend/llvm/child.h"
#include "backend/llvm/emitter.h"
#include "backend/llvm/find_tools.h"
#include "backend/llvm/link.h"
#include "backend/llvm/spelling.h"
#include "shader/errors.h"
#include "shader/text.h"

namespace wavediff::backend::llvm {
namespace {

using End = ChildResult::End;

// Each further shader in a batch adds this share of the time limit.
constexpr double kExtraTimeShare = 0.02;
// Once batches have shown how fast llc is, a run is broken off after this many times as long. A
// campaign confirms a hang in a fresh worker, which has seen no batch and so waits the full time.
constexpr double kPatienceWithBatch = 2;
constexpr double kPatienceWithShader = 30;
// Only a child that waits for something meets its limit on wall time, even on a busy machine.
constexpr double kWallTimeFactor = 10;
constexpr ChildLimits kProbeLimit = {30, 60};
constexpr size_t kMaxMessageLines = 6;
constexpr size_t kMaxMessageLineLength = 300;

constexpr std::string_view kTrivialModule = "define amdgpu_cs void @main() {\n  ret void\n}\n";

// What a tool said, without its plea for a bug report, its arguments and its backtrace.
std::string Gist(std::string_view errors) {
  static constexpr std::array<std::string_view, 7> kNoise = {
      "PLEASE ", "Stack dump", "0.\t", "1.\t", "#", "warning:", "0  "};
  std::string gist;
  size_t lines = 0;
  for (std::string_view line : shader::SplitLines(errors)) {
    line = shader::Trim(line);
    if (line.starts_with("Stack dump without") || lines == kMaxMessageLines) break;
    const auto starts = [&](std::string_view noise) { return line.starts_with(noise); };
    if (line.empty() || std::ranges::any_of(kNoise, starts)) continue;
    if (line.substr(1).starts_with(".\t")) line.remove_prefix(3);
    // A diagnostic begins with the function's whole signature.
    if (const size_t end = line.rfind("): "); line.find(" in function ") < end && end != line.npos)
      line.remove_prefix(end + 3);
    // The verifier gives a block's address in llc's heap, which differs from run to run.
    if (line.starts_with("- basic block: ")) line = line.substr(0, line.find(" (0x"));
    if (gist.ends_with(line)) continue;
    gist.append(lines++ == 0 ? "" : "\n").append(line.substr(0, kMaxMessageLineLength));
  }
  return gist;
}

std::string Complaint(std::string_view tool, const ChildResult& run) {
  const std::string gist = Gist(run.errors);
  return fmt::format("{} stopped ({}){}{}", tool, run.how, gist.empty() ? "" : ": ", gist);
}

std::string VersionIn(std::string_view banner) {
  constexpr std::string_view kLead = "LLVM version ";
  const size_t at = banner.find(kLead);
  if (at == std::string_view::npos) return "unknown";
  banner.remove_prefix(at + kLead.size());
  return std::string(banner.substr(0, banner.find_first_of(" \t\r\n")));
}

// LLVM's R600 target only works at the default level.
Pipeline PipelineFor(const Job& job) {
  return job.chip->family == isa::Family::kGcn ? PipelineOf(job.spelling) : Pipeline{};
}

std::string Joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text.append(" ").append(word);
  return text;
}

}  // namespace

// Shaders for one chip and one pipeline, and the runs of opt and llc on them.
class LlvmCompiler::Batch {
 public:
  Batch(LlvmCompiler& owner, const Job& job)
      : owner_(owner), chip_(*job.chip), pipeline_(PipelineFor(job)) {
    if (owner.opt_path_.empty()) pipeline_.opt_passes = "";
  }

  bool Takes(const Job& job) const {
    const Batch other(owner_, job);
    return &other.chip_ == &chip_ && other.pipeline_ == pipeline_;
  }

  // A shader that is alone is called "main", so that llc's messages do not depend on its batch.
  void Add(const Job& job, Result& result, bool alone, bool with_lines = false) {
    const std::string name = alone ? "main" : fmt::format("shader{}_", members_.size());
    members_.push_back({EmitShader(job, {name, owner_.major_version_, with_lines}), &result});
  }

  void Compile() {
    if (!members_.empty()) Compile(members_);
  }

  std::vector<std::string> LlcArguments() const {
    std::vector<std::string> arguments = TargetArguments();
    const std::vector<std::string>& extra = owner_.options_.arguments;
    const auto is_level = [](const std::string& each) { return each.starts_with("-O"); };
    if (std::ranges::none_of(extra, is_level)) {
      arguments.push_back(fmt::format("-O{}", pipeline_.level));
    }
    arguments.insert(arguments.end(), extra.begin(), extra.end());
    return arguments;
  }

  // The module as llc gets it, or as opt does if opt fails on it.
  Reproducer Reproduce() {
    const std::string source = ModuleOf(members_);
    Reproducer reproducer{source, LlcArguments()};
    std::string comment = fmt::format("; llc{}\n", Joined(reproducer.arguments));
    if (!pipeline_.opt_passes.empty()) {
      ChildResult run = RunOpt(source, 1);
      if (run.end == End::kSucceeded) {
        reproducer.text = std::move(run.output);
      } else {
        comment = fmt::format("; opt{}\n", Joined(OptArguments()));
      }
    }
    reproducer.text.insert(0, comment);
    return reproducer;
  }

  ChildResult RunLlc(std::string_view module, size_t shaders, bool verify = false) {
    std::vector<std::string> arguments = LlcArguments();
    if (verify) arguments.emplace_back("-verify-machineinstrs");
    arguments.insert(arguments.end(), {"-filetype=obj", "-o", "-"});
    return Run(owner_.options_.path, arguments, module, shaders);
  }

 private:
  struct Member {
    EmittedShader shader;
    Result* result;
  };

  std::vector<std::string> TargetArguments() const {
    return {fmt::format("-mtriple={}", Triple(chip_)), fmt::format("-mcpu={}", chip_.name)};
  }

  std::vector<std::string> OptArguments() const {
    std::vector<std::string> arguments = TargetArguments();
    arguments.insert(arguments.end(), {fmt::format("-passes={}", pipeline_.opt_passes), "-S"});
    return arguments;
  }

  ChildResult Run(const std::string& program, const std::vector<std::string>& arguments,
                  std::string_view input, size_t shaders) {
    const double most = owner_.options_.time_limit * (1 + kExtraTimeShare * (shaders - 1));
    double& pace = owner_.slowest_seconds_per_byte_;
    const double patience = shaders > 1 ? kPatienceWithBatch : kPatienceWithShader;
    const double usual = pace > 0 ? 1 + patience * pace * input.size() : most;
    ChildResult run =
        RunChild(program, arguments, input, {std::min(most, usual), kWallTimeFactor * most});
    if (run.end == End::kSucceeded && shaders > 1) {
      pace = std::max(pace, (run.seconds - owner_.starting_seconds_) / input.size());
    }
    ++owner_.usage_.runs;
    owner_.usage_.seconds += run.seconds;
    owner_.usage_.starting_seconds += std::min(owner_.starting_seconds_, run.seconds);
    return run;
  }

  ChildResult RunOpt(std::string_view module, size_t shaders) {
    return Run(owner_.opt_path_, OptArguments(), module, shaders);
  }

  std::string ModuleOf(std::span<const Member> members) const {
    std::vector<const EmittedShader*> shaders;
    shaders.reserve(members.size());
    for (const Member& member : members) shaders.push_back(&member.shader);
    return EmitModule(chip_, shaders);
  }

  void Compile(std::span<Member> members) {
    if (members.empty()) return;
    ChildResult run{.output = ModuleOf(members)};
    if (!pipeline_.opt_passes.empty()) run = RunOpt(run.output, members.size());
    const bool opt_failed = run.end != End::kSucceeded;
    if (!opt_failed) run = RunLlc(run.output, members.size());
    if (run.end == End::kSucceeded) {
      const std::vector<ObjectFunction> functions = ReadObject(run.output);
      for (const Member& member : members) Load(functions, member);
    } else if (run.errors.find("target does not support generation") != std::string::npos) {
      // No shader is to blame: R600, for one, has no GlobalISel.
      for (const Member& member : members) {
        *member.result = {.status = Status::kUnsupported,
                          .message = "these arguments, in llc's target for this chip"};
      }
    } else if (members.size() > 1) {
      Split(members, run.errors);
    } else {
      std::string message = Complaint(opt_failed ? "opt" : "llc", run);
      const std::string& name = members[0].shader.functions[members[0].shader.functions.size() / 2];
      for (size_t at = 0; name != "main" && (at = message.find(name)) != std::string::npos;) {
        message.replace(at, name.size(), "main");
      }
      *members[0].result = {.status = run.end == End::kPastLimit ? Status::kHang : Status::kCrash,
                            .message = std::move(message)};
    }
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

  static void Load(const std::vector<ObjectFunction>& functions, const Member& member) {
    std::vector<const ObjectFunction*> parts;
    for (const std::string& name : member.shader.functions) {
      const auto found = std::ranges::find(functions, name, &ObjectFunction::name);
      if (found == functions.end()) {
        throw shader::BadInput(0, "llc's output lacks a function that its input defines");
      }
      parts.push_back(&*found);
    }
    member.result->program = member.shader.program;
    try {
      Link(parts, member.result->program);
    } catch (const shader::Unsupported& error) {
      *member.result = {.status = Status::kUnsupported, .message = error.what()};
    }
  }

  LlvmCompiler& owner_;
  const isa::Chip& chip_;
  Pipeline pipeline_;
  std::vector<Member> members_;
};

LlvmCompiler::LlvmCompiler(LlcOptions options) : options_(std::move(options)) {
  options_.path = FindLlc(options_.path);
  opt_path_ = FindOptBeside(options_.path);
  const ChildResult banner = RunChild(options_.path, {"--version"}, "", kProbeLimit);
  version_ = VersionIn(banner.output + banner.errors);
  std::from_chars(version_.data(), version_.data() + version_.size(), major_version_);

  const Job job{.chip = &isa::AllChips()[0]};
  std::vector<std::string> arguments = Batch(*this, job).LlcArguments();
  arguments.insert(arguments.end(), {"-filetype=obj", "-o", "-"});
  const ChildResult run = RunChild(options_.path, arguments, kTrivialModule, kProbeLimit);
  if (run.end != End::kSucceeded) {
    const bool lacks_target = banner.output.find("Registered Targets") != std::string::npos &&
                              banner.output.find("amdgcn") == std::string::npos;
    throw shader::BadInput(
        0, lacks_target ? fmt::format("{} was built without the AMDGPU target", options_.path)
                        : fmt::format("{} cannot compile an empty shader for AMDGPU: {}",
                                      options_.path, Complaint("it", run)));
  }
  ReadObject(run.output);
  starting_seconds_ = run.seconds;
}

std::vector<Result> LlvmCompiler::Compile(std::span<const Job> jobs) {
  std::vector<Result> results(jobs.size());
  std::vector<Batch> batches;
  for (size_t i = 0; i < jobs.size(); ++i) {
    const auto takes = [&](const Batch& batch) { return batch.Takes(jobs[i]); };
    const auto known = std::ranges::find_if(batches, takes);
    Batch& batch = known != batches.end() ? *known : batches.emplace_back(*this, jobs[i]);
    try {
      batch.Add(jobs[i], results[i], false);
    } catch (const shader::Unsupported& error) {
      results[i] = {.status = Status::kUnsupported, .message = error.what(), .line = error.line()};
    }
  }
  for (Batch& batch : batches) batch.Compile();
  return results;
}

void LlvmCompiler::AddLines(const Job& job, isa::Program& program) {
  if (job.chip->family != isa::Family::kGcn) return;
  Result result;
  Batch batch(*this, job);
  batch.Add(job, result, true, true);
  batch.Compile();
  if (result.program.code == program.code) program.lines = std::move(result.program.lines);
}

std::optional<std::string> LlvmCompiler::VerifyMachineCode(const Job& job) {
  const ChildResult run = Batch(*this, job).RunLlc(Reproduce(job).text, 1, true);
  const size_t objection = run.errors.find("*** Bad machine code");
  if (objection == std::string::npos) return std::nullopt;
  return Gist(std::string_view(run.errors).substr(objection));
}

Reproducer LlvmCompiler::Reproduce(const Job& job) {
  Result unused;
  Batch batch(*this, job);
  batch.Add(job, unused, true);
  return batch.Reproduce();
}

}  // namespace wavediff::backend::llvm
