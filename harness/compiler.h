// The compilers under test behind one call, and the machine and disassembler for their output.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/common/options.h"
#include "harness/process/watchdog.h"
#include "isa/program.h"
#include "oracle/common/machine.h"
#include "shader/module.h"

namespace wavediff::harness {

enum class CompilerKind : uint8_t { kBuiltin, kLlvm };

constexpr std::string_view Name(CompilerKind kind) {
  return kind == CompilerKind::kBuiltin ? "builtin" : "llvm";
}

struct CompilerChoice {
  CompilerKind kind = CompilerKind::kBuiltin;
  std::string llc;  // Empty: the newest on PATH.
  std::vector<std::string> llc_args;
  bool operator==(const CompilerChoice&) const = default;
  void Fields(auto& visit) { visit(kind, llc, llc_args); }
};

struct CompileJob {
  const shader::Module* module = nullptr;
  const isa::Chip* chip = nullptr;
  backend::Options options;
  uint64_t spelling = 0;  // Picks among the legal ways to write the shader for an outside compiler.
};

struct Compiled {
  std::optional<isa::Program> program;
  // Without a program: kUnsupported, kCompilerCrash or kHang, and why.
  oracle::Verdict failure = oracle::Verdict::kUnsupported;
  std::string message;
  uint32_t line = 0;
};

// Processor time used by an outside compiler's processes.
struct ChildTime {
  double seconds = 0;
  double starting_seconds = 0;  // The part of that which goes on starting them.
};

class Compiler {
 public:
  virtual ~Compiler() = default;
  virtual CompilerKind kind() const = 0;
  // Of the outside compiler, such as "19.1.7"; empty for the builtin one.
  virtual std::string version() const { return {}; }
  // One result for each job. Jobs for one module should be neighbours. Throws shader::BadInput if
  // the outside compiler itself is unusable.
  virtual std::vector<Compiled> Compile(std::span<const CompileJob> jobs, Watchdog& watchdog) = 0;
  // The IR that the back end is given. Throws shader::Unsupported.
  virtual std::string PrintIr(const CompileJob& job) = 0;
  // What the compiler's own checks say about a job that gave a finding; may be empty.
  virtual std::string SecondOpinion(const CompileJob& /*job*/, Watchdog& /*watchdog*/) {
    return {};
  }
  // Fills in program.lines, for a compiler that leaves them out since they cost a run of their own.
  virtual void AddLines(const CompileJob& /*job*/, isa::Program& /*program*/,
                        Watchdog& /*watchdog*/) {}
  virtual ChildTime child_time() const { return {}; }
};

// `spelling`, changed so that the jobs which share `batch` can share one run of an outside
// compiler.
uint64_t SpellingInBatch(uint64_t spelling, uint64_t batch);

// Throws shader::BadInput, whose text names the program, if llc is missing or lacks the target.
std::unique_ptr<Compiler> MakeLlvmCompiler(const CompilerChoice& choice);
std::unique_ptr<Compiler> MakeBuiltinCompiler();

inline std::unique_ptr<Compiler> MakeCompiler(const CompilerChoice& choice) {
  return choice.kind == CompilerKind::kLlvm ? MakeLlvmCompiler(choice) : MakeBuiltinCompiler();
}

std::unique_ptr<oracle::Machine> MakeMachine(const isa::Program& program);

std::vector<isa::AssemblyLine> Disassemble(const isa::Program& program);

}  // namespace wavediff::harness
