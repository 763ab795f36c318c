// IR is only ever searched for words here. What it means is for LLVM's tools to say.
#include "backend/llvm/kernels.h"

#include <fmt/format.h>

#include <algorithm>

#include "backend/llvm/assembler.h"
#include "backend/llvm/emit/spelling.h"
#include "backend/llvm/experiments.h"
#include "backend/llvm/find_tools.h"
#include "backend/llvm/messages.h"
#include "base/errors.h"
#include "base/text.h"

namespace wavediff::backend::llvm {
namespace {

using base::ProgramResult;
using End = ProgramResult::End;
using Words = std::vector<std::string>;

constexpr double kSeconds = 60;
constexpr std::string_view kTriple = "amdgcn-amd-amdhsa";
constexpr std::string_view kCpuKey = "\"target-cpu\"=\"";
constexpr std::string_view kTargetIdKey = ".amdgcn_target \"amdgcn-amd-amdhsa--";

bool Has(std::string_view text, std::string_view words) { return text.find(words) != text.npos; }

std::string_view CodeOf(std::string_view line) { return line.substr(0, line.find(';')); }

// What stands between the key and the next quote.
std::string_view ValueAfter(std::string_view text, std::string_view key) {
  for (const std::string_view line : base::SplitLines(text)) {
    const size_t at = CodeOf(line).find(key);
    if (at != line.npos)
      return line.substr(at + key.size(), line.find('"', at + key.size()) - at - key.size());
  }
  return {};
}

void ReplaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size())
    text.replace(at, from.size(), to);
}

// Gives a string attribute a name that means nothing, which keeps every list of them well formed.
void Disable(std::string& ir, std::string_view attribute) {
  ReplaceAll(ir, fmt::format("\"{}\"=", attribute), fmt::format("\"was-{}\"=", attribute));
}

size_t CountWords(std::string_view ir, std::initializer_list<std::string_view> wanted) {
  size_t count = 0;
  for (const std::string_view line : base::SplitLines(ir)) {
    for (const std::string_view word : base::SplitWords(CodeOf(line)))
      count += std::ranges::count(wanted, word.substr(0, word.find_first_of(",)>")));
  }
  return count;
}

// The target says in words of its own that the chip lacks something.
bool IsLack(std::string_view errors) {
  return Has(errors, "Cannot select: intrinsic") || Has(errors, "not supported") ||
         Has(errors, "unsupported") || Has(errors, "exceeds limit") ||
         Has(errors, "needs target feature");
}

class LlvmKernels final : public KernelCompiler {
 public:
  explicit LlvmKernels(CompilerChoice choice) : choice_(std::move(choice)) {
    choice_.path = FindLlc(choice_.path);
    std::string& opt = choice_.optimiser_path;
    opt = opt.empty() ? FindBeside(choice_.path, "opt") : FindProgram(opt);
    const ProgramResult banner = RunTool(choice_.path, {"--version"}, "", choice_.seconds_to_start);
    version_ = VersionIn(banner.output + banner.errors);
    std::erase_if(choice_.arguments, [&](const std::string& argument) {
      const bool is_level = argument.starts_with("-O") || argument.starts_with("--O");
      if (is_level) level_ = argument.back() - '0';
      return is_level;
    });
  }

  std::string version() const override { return version_; }

  std::string BitcodeAsText(std::string_view bytes) override {
    const ProgramResult run = RunTool(Opt(), {"-S"}, bytes, kSeconds);
    if (run.end != End::kSucceeded) throw ErrorInInput("opt", run);
    return run.output;
  }

  std::string ChipNamedIn(std::string_view text) const override {
    std::string_view name = ValueAfter(text, kTargetIdKey);
    if (name.empty()) name = ValueAfter(text, kCpuKey);
    return std::string(name.substr(0, name.find(':')));
  }

  std::string Assemble(std::string_view assembly, isa::Target target) override {
    Words arguments = {fmt::format("-triple={}", kTriple)};
    // The assembler wants to be told what the text says already.
    const std::string_view id = ValueAfter(assembly, kTargetIdKey);
    for (const std::string_view feature : {"sramecc", "xnack"}) {
      const size_t at = id.find(feature);
      if (at != id.npos)
        arguments.push_back(fmt::format("-mattr={}{}", id.substr(at + feature.size(), 1), feature));
    }
    for (const std::string_view line : base::SplitLines(assembly)) {
      const std::vector<std::string_view> words = base::SplitWords(line);
      if (words.size() > 1 && words[0] == ".amdhsa_wavefront_size32")
        target.wave_size = words[1] == "0" ? 64 : 32;
    }
    return llvm::Assemble(assembly, target, choice_.path, arguments);
  }

  Words Pipelines(bool all) const override {
    if (level_)
      throw base::BadInput(0,
                           "a kernel is checked at several levels, so --llc-arg cannot name one");
    Words names;
    for (const Pipeline pipeline : AllPipelines()) {
      const bool is_usual = pipeline.optimiser == Optimiser::kFull && pipeline.level % 2 == 0;
      if (pipeline.optimiser == Optimiser::kNone || all ||
          (is_usual && !choice_.optimiser_path.empty()))
        names.push_back(Name(pipeline));
    }
    return names;
  }

  std::string PipelineOf(const KernelJob& job) const override { return Name(PipelineFor(job)); }

  CompiledKernel Compile(const KernelJob& job) override {
    ProgramResult run = Optimised(job);
    const std::string_view tool = run.end == End::kSucceeded ? "llc" : "opt";
    if (run.end == End::kSucceeded) run = RunLlc(job, run.output);
    const std::string_view chip = job.target.chip->name;
    if (IgnoresChip(run.errors, chip))
      return {Status::kUnsupported, "",
              fmt::format("{} {} does not know the chip {}", tool, version_, chip)};
    if (run.end == End::kSucceeded) return {.object = std::move(run.output)};
    if (RejectsInput(run.errors)) throw ErrorInInput(tool, run);
    if (IsLack(run.errors)) return {Status::kUnsupported, "", Gist(run.errors)};
    return {run.end == End::kPastLimit ? Status::kHang : Status::kCrash, "", Complaint(tool, run)};
  }

  std::string WithExactFloats(std::string_view ir) override {
    // As opt prints it, with one space between words.
    const std::string plain = choice_.optimiser_path.empty() ? std::string(ir) : BitcodeAsText(ir);
    std::string exact;
    for (const std::string_view line : base::SplitLines(plain)) {
      const bool is_twin =
          line.starts_with("declare") && Has(line, "@llvm.fmuladd.") &&
          Has(plain,
              "@llvm.fma" + std::string(line.substr(line.find("fmuladd.") + 7,
                                                    line.find('(') - line.find("fmuladd.") - 6)));
      if (!is_twin) exact.append(line).append("\n");
    }
    for (const char* flag : {"fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"})
      ReplaceAll(exact, fmt::format(" {} ", flag), " ");
    ReplaceAll(exact, "@llvm.fmuladd.", "@llvm.fma.");
    ReplaceAll(exact, "!fpmath ", "!was.fpmath ");
    for (const char* name :
         {"unsafe-fp-math", "no-nans-fp-math", "no-infs-fp-math", "no-signed-zeros-fp-math",
          "approx-func-fp-math", "less-precise-fpmad", "denormal-fp-math", "denormal-fp-math-f32"})
      Disable(exact, name);
    return base::Trim(exact) == base::Trim(plain) ? "" : exact;
  }

  bool HasFences(std::string_view ir) const override { return CountWords(ir, {"fence"}) != 0; }

  size_t CountUndefined(const KernelJob& job) override {
    const ProgramResult run = choice_.optimiser_path.empty()
                                  ? ProgramResult()
                                  : Optimised({job.ir, job.target, Name({2, Optimiser::kFull})});
    return CountWords(std::string(job.ir) + run.output, {"undef", "poison", "unreachable"});
  }

  // Where opt is in the pipeline, the limit is on its passes.
  Words OptionalPasses(const KernelJob& job) override {
    KernelJob listed = job;
    listed.tweaks.pass_limit = INT32_MAX;
    if (PipelineFor(job).optimiser != Optimiser::kNone)
      return ReadOptionalPasses(Optimised(listed).errors);
    Words passes = ReadOptionalPasses(RunLlc(listed, ForChip(job)).errors);
    listed.tweaks = {.experiments = {"-print-before-all"}};
    const std::string titles = RunLlc(listed, ForChip(job)).errors;
    for (std::string& pass : passes)
      pass = Has(pass, "Instruction Selection") ? "amdgpu-isel" : ShortNameOfPass(pass, titles);
    return passes;
  }

  std::string Command(const KernelJob& job, std::string_view file) const override {
    const std::string llc = "llc " + base::ShellWords(LlcArguments(job));
    if (PipelineFor(job).optimiser == Optimiser::kNone) return fmt::format("{} < {}", llc, file);
    return fmt::format("opt {} < {} | {}", base::ShellWords(OptArguments(job)), file, llc);
  }

  // These passes of it neither change the kernel's arguments nor put in an undefined value.
  Words ReducerCommand(const std::string& script, const std::string& input,
                       const std::string& folder) const override {
    std::string reducer = FindBeside(choice_.path, "llvm-reduce");
    if (reducer.empty()) reducer = FindBeside(FindLlc(""), "llvm-reduce");
    if (reducer.empty()) throw base::BadInput(0, "there is no llvm-reduce beside llc");
    const std::string passes =
        "functions,global-variables,metadata,basic-blocks,instructions,operands-skip,"
        "operands-zero,operands-one,instructions,simplify-cfg,module-data";
    return {reducer, "--test=" + script, "-o", folder + "/output.ll", "--delta-passes=" + passes,
            input};
  }

 private:
  const std::string& Opt() const {
    if (!choice_.optimiser_path.empty()) return choice_.optimiser_path;
    throw base::BadInput(
        0, fmt::format("there is no opt beside {}; name one with --opt", choice_.path));
  }

  Pipeline PipelineFor(const KernelJob& job) const {
    Pipeline pipeline = {.level = level_.value_or(2)};
    if (!job.pipeline.empty()) pipeline = PipelineNamed(job.pipeline);
    for (const std::string& experiment : job.tweaks.experiments) {
      if (experiment.starts_with("-O")) pipeline.level = experiment.back() - '0';
      if (experiment == kWithoutOpt) pipeline.optimiser = Optimiser::kNone;
    }
    return pipeline;
  }

  // A function's own chip and features would outrank the command line's.
  std::string ForChip(const KernelJob& job) const {
    std::string ir(job.ir);
    const std::string_view triple = ValueAfter(ir, "target triple = \"");
    if (!triple.empty() && !triple.starts_with("amdgcn"))
      throw base::BadInput(0, fmt::format("it is IR for {}, not for amdgcn", triple));
    const isa::Chip* named = isa::FindChip(ChipNamedIn(ir));
    const int other_size = job.target.wave_size == 32 ? 64 : 32;
    if (named != job.target.chip) Disable(ir, "target-cpu");
    if (named != job.target.chip || Has(ir, fmt::format("+wavefrontsize{}", other_size)))
      Disable(ir, "target-features");
    return ir;
  }

  static Words TargetArguments(isa::Target target) {
    Words arguments = {fmt::format("-mtriple={}", kTriple),
                       fmt::format("-mcpu={}", target.chip->name)};
    if (target.chip->wave_sizes.size() > 1)
      arguments.push_back(fmt::format("-mattr=+wavefrontsize{}", target.wave_size));
    return arguments;
  }

  static void AddLimit(const KernelJob& job, Words& arguments) {
    if (job.tweaks.pass_limit)
      arguments.push_back(fmt::format("-opt-bisect-limit={}", *job.tweaks.pass_limit));
  }

  Words OptArguments(const KernelJob& job) const {
    Words arguments = TargetArguments(job.target);
    arguments.insert(arguments.end(),
                     {fmt::format("-passes={}", PassesOf(PipelineFor(job).optimiser)), "-S"});
    AddLimit(job, arguments);
    return arguments;
  }

  Words LlcArguments(const KernelJob& job) const {
    const Pipeline pipeline = PipelineFor(job);
    Words arguments = TargetArguments(job.target);
    arguments.push_back(fmt::format("-O{}", pipeline.level));
    arguments.insert(arguments.end(), choice_.arguments.begin(), choice_.arguments.end());
    for (const std::string& experiment : job.tweaks.experiments) {
      if (experiment.starts_with('-') && !experiment.starts_with("-O"))
        arguments.push_back(experiment);
    }
    if (pipeline.optimiser == Optimiser::kNone) AddLimit(job, arguments);
    return arguments;
  }

  ProgramResult Optimised(const KernelJob& job) {
    if (PipelineFor(job).optimiser == Optimiser::kNone) return {.output = ForChip(job)};
    std::pair key(OptArguments(job), ForChip(job));
    if (key != last_optimised_) optimised_ = RunTool(Opt(), key.first, key.second, kSeconds);
    last_optimised_ = std::move(key);
    return optimised_;
  }

  ProgramResult RunLlc(const KernelJob& job, std::string_view ir) const {
    Words arguments = LlcArguments(job);
    arguments.insert(arguments.end(), {"-filetype=obj", "-o", "-"});
    return RunTool(choice_.path, arguments, ir, kSeconds);
  }

  CompilerChoice choice_;  // With whole paths, and no level among its arguments.
  std::optional<int> level_;
  std::string version_;
  std::pair<Words, std::string> last_optimised_;
  ProgramResult optimised_;
};

}  // namespace

std::unique_ptr<KernelCompiler> MakeKernelCompiler(const CompilerChoice& choice) {
  return std::make_unique<LlvmKernels>(choice);
}

}  // namespace wavediff::backend::llvm
