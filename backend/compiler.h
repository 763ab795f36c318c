// What a compiler under test gives the rest of wavediff. Code outside a compiler's folder asks for
// a trait, never for a name.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/common/options.h"
#include "base/watchdog.h"
#include "isa/program.h"
#include "shader/features.h"
#include "shader/freedoms.h"

namespace wavediff::shader {
class Module;
}  // namespace wavediff::shader

namespace wavediff::backend {

// Which compiler to test, and which build of it.
struct CompilerChoice {
  std::string name = "builtin";  // Of its Driver.
  std::string path;              // Empty: the installed one.
  std::string optimiser_path;    // Empty: the one of the same build.
  std::vector<std::string> arguments;
  double seconds_to_start = 30;
  std::string base_path;  // If set, a build from before a change, which is run in the same way.

  CompilerChoice Base() const {
    return {name, base_path, optimiser_path, arguments, seconds_to_start, ""};
  }
  bool operator==(const CompilerChoice&) const = default;
  void Fields(auto& visit) {
    visit(name, path, optimiser_path, arguments, seconds_to_start, base_path);
  }
};

// A switch, a respelling or another pipeline, which a compiler offers for finding causes.
struct Experiment {
  std::string_view name;
  std::string_view pass = {};  // The one that it holds back, if that is all that it does.
  bool is_pipeline = false;
  bool is_proof = false;  // It changes only one rare construct, so its cure alone names a cause.
};

// Every compiler that may rewrite floats offers this experiment, which forbids that.
inline constexpr std::string_view kExactFloats = "exact-floats";

// What takes the place of the compiler's own work on a shader.
enum class EditedForm : uint8_t { kNone, kIr, kObject };

// Changes to one compilation, which no case stores.
struct Tweaks {
  std::vector<std::string> experiments;  // By name.
  std::optional<uint32_t> pass_limit;    // Only so many of Compiler::OptionalPasses run.
  EditedForm edited_form = EditedForm::kNone;
  std::string edited;

  bool operator==(const Tweaks&) const = default;
  void Fields(auto& visit) { visit(experiments, pass_limit, edited_form, edited); }
};

// The passes whose job it is to prevent a kind of bug. Empty where there is no such one.
struct Duties {
  std::string_view whole_quad_mode;
  std::string_view waits;
  std::string_view hazards;
  std::string_view uniformity;
};

// An experiment that keeps the compiler's front end and swaps its back end, and their names.
struct BackEndSwap {
  std::string_view experiment;  // Empty if there is none.
  std::string_view front_end;
  std::string_view back_end;
};

struct CompileJob {
  const shader::Module* module = nullptr;
  const isa::Chip* chip = nullptr;
  int wave_size = isa::Target::UsualWaveSize(chip);
  Options options;
  uint64_t spelling = 0;  // Picks among the legal ways to hand the shader over; 0 is the plainest.
  std::string pipeline;   // One of Compiler::Pipelines. Empty: the one that the spelling picks.
  Tweaks tweaks;

  isa::Target target() const { return {chip, wave_size}; }
};

enum class Status : uint8_t {
  kCompiled,
  kUnsupported,
  kCrash,
  kHang,
  kRefused,  // This build cannot do what the job asks, which is bad usage.
};

struct Compiled {
  Status status = Status::kCompiled;
  isa::Program program;
  std::string message;  // The missing feature, or the compiler's own words.
  uint32_t line = 0;    // Of the missing feature, if known.
};

// Processor time used by an outside compiler's processes.
struct ChildTime {
  double seconds = 0;
  double starting_seconds = 0;  // The part of that which goes on starting them.
};

// One build, ready to run. Any member throws base::BadInput if the build turns out to be
// unusable.
class Compiler {
 public:
  virtual ~Compiler() = default;

  virtual std::string version() const = 0;
  // Tells apart builds of one version. It may read large files.
  virtual std::string BuildDigest() { return {}; }
  // What this build cannot do, in sentences. Jobs that need it are refused.
  virtual std::vector<std::string> Shortcomings() const { return {}; }

  // Jobs for any other chip are unsupported.
  virtual bool Knows(const isa::Chip& /*chip*/) { return true; }

  // What generated shaders should keep to, since the rest could not be compared with this build.
  // For a chip that Knows has been asked about.
  virtual shader::Features FeaturesOn(const isa::Chip& /*chip*/) const { return {}; }
  // The same for every chip.
  virtual shader::Freedoms FreedomsOf(const CompileJob& /*job*/) const { return {}; }

  // The name of each way in which it can optimise for the chip.
  virtual std::vector<std::string> Pipelines(const isa::Chip& /*chip*/) const { return {""}; }
  virtual std::string PipelineOf(const CompileJob& /*job*/) const { return {}; }
  // A spelling like `spelling` that is not refused. Jobs with the same `batch` can share one run.
  virtual uint64_t SpellingInBatch(uint64_t spelling, uint64_t /*batch*/) const { return spelling; }

  // One result for each job. Jobs for one module should be neighbours.
  virtual std::vector<Compiled> Compile(std::span<const CompileJob> jobs,
                                        base::Watchdog& watchdog) = 0;
  virtual ChildTime child_time() const { return {}; }

  // The rest are for findings, and throw base::Unsupported for a job that Compile calls so.

  // The IR that the back end is given.
  virtual std::string PrintIr(const CompileJob& job) = 0;
  // What the compiler's own checks say of the job; may be empty.
  virtual std::string SecondOpinion(const CompileJob& /*job*/) { return {}; }
  // Fills in program.lines, for a compiler that leaves them out since they cost a run of their own.
  virtual void AddLines(const CompileJob& /*job*/, isa::Program& /*program*/) {}

  // The passes that a limit can leave out, in order.
  virtual std::vector<std::string> OptionalPasses(const CompileJob& /*job*/) { return {}; }
  // From instruction selection on; a list for each part of the shader. May be empty.
  virtual std::vector<std::vector<PassDump>> Dumps(const CompileJob& /*job*/) { return {}; }
  // The pass after which the compiler's own checks first object; empty if they never do.
  virtual std::string PassThatVerifierBlames(const CompileJob& /*job*/) { return {}; }
  // The pass that the compiler was in when it crashed with this message; may be empty.
  virtual std::string PassOfCrash(const CompileJob& /*job*/, std::string_view /*message*/) {
    return {};
  }

  // What compiles the text of PrintIr, from standard input; empty if no command does.
  virtual std::string Command(const CompileJob& /*job*/) { return {}; }
  // IR that means the same as that of PrintIr, and is easier to read; the smallest first.
  virtual std::vector<std::string> SimplerIr(const CompileJob& /*job*/) { return {}; }
};

struct Traits {
  // It runs inside a worker. So it shows its coverage, and needs no batches.
  bool is_linked_in = false;
  bool has_spellings = false;
  // It is a Vulkan driver, and is given the SPIR-V itself. So it has no parts, no register limit
  // and none of OpenGL's state, and its maintainers want a shader and a script rather than IR.
  bool takes_spirv = false;
  std::string_view argument_option = {};  // That gives it an argument on the command line.
  std::string_view issue_tag = "[AMDGPU]";
};

class KernelCompiler;

// A kind of compiler.
class Driver {
 public:
  // `tool` is the program under test, after which its options and a finding's keys are named.
  constexpr Driver(std::string_view name, std::string_view tool, Traits traits)
      : name(name), tool(tool), traits(traits) {}
  virtual ~Driver() = default;

  // Throws base::BadInput, whose text names the program, if it is missing or unusable.
  virtual std::unique_ptr<Compiler> Start(const CompilerChoice& choice) const = 0;

  // Likewise. Null if it takes no kernels.
  virtual std::shared_ptr<KernelCompiler> StartForKernels(const CompilerChoice& /*choice*/) const {
    return nullptr;
  }

  virtual bool CanHave(Fault fault) const = 0;
  // What it takes for the chip, whether or not the chip has it.
  virtual shader::Features FeaturesOn(const isa::Chip& /*chip*/) const { return {}; }

  // `given`, completed with what a finding stores. Throws base::BadInput for a stored argument
  // that is neither portable nor given as well.
  virtual CompilerChoice AsFound(CompilerChoice given, std::string_view /*version*/,
                                 const std::vector<std::string>& /*arguments*/) const {
    return given;
  }
  // Whether an argument only steers code generation, and so is safe to take from a file that
  // someone else wrote. Others could name a plug-in to load or a file to write.
  virtual bool IsPortable(std::string_view /*argument*/) const { return false; }

  // A job may also ask for any portable argument as an experiment.
  virtual std::span<const Experiment> Experiments() const = 0;
  virtual Duties DutiesOn(const isa::Chip& chip) const = 0;
  virtual BackEndSwap swap() const { return {}; }
  // Without the inputs that it never uses. That moves the others, so its code cannot be run.
  virtual std::string WithoutUnusedInputs(std::string_view ir) const { return std::string(ir); }

  // The phase in which a worker is while it compiles.
  base::Phase phase() const {
    return traits.is_linked_in ? base::Phase::kCompiler : base::Phase::kDriver;
  }

  const std::string_view name;
  const std::string_view tool;
  const Traits traits;
};

}  // namespace wavediff::backend
