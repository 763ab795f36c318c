// What a compiler that takes kernels, as modules of its own IR, gives the rest of wavediff.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "backend/compiler.h"

namespace wavediff::backend {

struct KernelJob {
  std::string_view ir;
  isa::Target target;
  std::string pipeline;  // Empty: the usual one.
  Tweaks tweaks = {};
};

struct CompiledKernel {
  Status status = Status::kCompiled;
  std::string object;   // An HSA code object.
  std::string message;  // The missing feature, or the compiler's own words.
};

// Any member throws base::BadInput for input that the compiler cannot read.
class KernelCompiler {
 public:
  virtual ~KernelCompiler() = default;

  virtual std::string version() const = 0;
  virtual std::string BitcodeAsText(std::string_view bytes) = 0;
  // Of IR or of assembly. Empty if it names none.
  virtual std::string ChipNamedIn(std::string_view text) const = 0;
  virtual std::string Assemble(std::string_view assembly, isa::Target target) = 0;

  // The one that changes least comes first. `all`: also those that seldom differ from another.
  virtual std::vector<std::string> Pipelines(bool all) const = 0;
  virtual std::string PipelineOf(const KernelJob& job) const = 0;
  virtual CompiledKernel Compile(const KernelJob& job) = 0;

  // Without every permission to round or rearrange floats in more than one way. Empty if it has
  // none.
  virtual std::string WithExactFloats(std::string_view ir) = 0;
  // Whether it asks for any order between the memory accesses of its invocations.
  virtual bool HasFences(std::string_view ir) const = 0;
  // How often it, or what the optimiser makes of it, names a value or a path that is undefined.
  virtual size_t CountUndefined(const KernelJob& job) = 0;

  // The passes that Tweaks::pass_limit can leave out, in order.
  virtual std::vector<std::string> OptionalPasses(const KernelJob& job) = 0;
  // A shell command that compiles the file to assembly.
  virtual std::string Command(const KernelJob& job, std::string_view file) const = 0;
  // The program that reduces IR, and its arguments for a test script and an input.
  virtual std::vector<std::string> ReducerCommand(const std::string& script,
                                                  const std::string& input,
                                                  const std::string& folder) const = 0;
};

}  // namespace wavediff::backend
