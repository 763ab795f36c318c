// From a kernel's file and the options of a command line to something that can be run or checked.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "check/kernel/compare.h"
#include "cli/arguments.h"

namespace wavediff::cli {

// By its ending: IR, or also machine code.
bool IsKernelIr(std::string_view path);
bool IsKernel(std::string_view path);

// Throws BadInput if the options are only for kernels.
void RefuseKernelOptions(const Arguments& arguments);

// Its members throw BadInput, and base::Unsupported for a chip that wavediff lacks.
class KernelFile {
 public:
  KernelFile(const std::string& path, const Arguments& arguments);

  const check::KernelLaunch& launch() const { return launch_; }
  const backend::Driver& driver() const { return DriverOf(choice_); }
  const std::string& text() const { return bytes_; }
  // Those that were asked for, or that the file names, or else `usual`.
  std::vector<isa::Target> Targets(std::string_view usual);

  // Signs `result`, and gives it the verdict if there is no code.
  std::optional<backend::hsa::Kernel> Load(check::ChipResult& result);
  check::KernelResult Check(isa::Target target);
  // Throws BadInput if there is none.
  check::KernelResult FirstFinding();

 private:
  enum class Form : uint8_t { kIr, kAssembly, kObject };
  backend::KernelCompiler& Compiler();

  const Arguments& arguments_;
  Form form_ = Form::kIr;
  std::string bytes_;
  check::KernelLaunch launch_;
  backend::CompilerChoice choice_;
  std::shared_ptr<backend::KernelCompiler> compiler_;
  std::shared_ptr<backend::KernelCompiler> base_;
};

}  // namespace wavediff::cli
