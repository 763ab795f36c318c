// One build of Mesa's RADV as a compiler under test.
#pragma once

#include <sys/types.h>

#include <list>
#include <map>
#include <memory>

#include "backend/aco/host.h"
#include "backend/compiler.h"
#include "backend/vulkan/spirv_edits.h"

namespace wavediff::backend::aco {

// These experiments are no switch of the driver's.
inline constexpr std::string_view kNoOptimisation = "no-optimisation";
inline constexpr std::string_view kTrueKills = "true-kills";

class RadvCompiler final : public Compiler {
 public:
  // Throws base::BadInput if the driver does not start.
  explicit RadvCompiler(CompilerChoice choice);
  ~RadvCompiler() override;

  std::string version() const override { return version_; }
  std::string BuildDigest() override;
  bool Knows(const isa::Chip& chip) override;
  shader::Features FeaturesOn(const isa::Chip& chip) const override;
  shader::Freedoms FreedomsOf(const CompileJob& job) const override;
  std::vector<std::string> Pipelines(const isa::Chip& chip) const override;
  std::string PipelineOf(const CompileJob& job) const override;

  std::vector<Compiled> Compile(std::span<const CompileJob> jobs,
                                base::Watchdog& watchdog) override;
  ChildTime child_time() const override { return child_time_; }

  std::string PrintIr(const CompileJob& job) override;
  std::string SecondOpinion(const CompileJob& job) override;
  std::string PassThatVerifierBlames(const CompileJob& job) override;
  std::string PassOfCrash(const CompileJob& job, std::string_view message) override;

 private:
  struct Running {
    const isa::Chip* chip = nullptr;
    std::vector<std::string> variables;
    std::unique_ptr<Host> host;
    Answer opened;  // With the times of the last answer.
    int compiled = 0;
  };

  vulkan::Demands DemandsOf(const CompileJob& job) const;
  std::vector<std::string> VariablesFor(const isa::Chip& chip, bool forces_wave32,
                                        std::span<const std::string> experiments) const;
  Running& HostFor(const isa::Chip& chip, const std::vector<std::string>& variables);
  Answer Ask(Running& running, std::string_view message, double seconds);
  Compiled CompileOne(CompileJob job);
  Compiled WithSwitch(CompileJob job, std::string_view experiment);
  void LeaveHostsOfParent();

  CompilerChoice choice_;
  std::string shim_;
  Partners partners_;
  std::map<const isa::Chip*, vulkan::DeviceFacts> facts_by_chip_;
  vulkan::DeviceFacts facts_;
  std::string version_;
  std::string digest_;
  pid_t owner_ = 0;
  std::list<Running> hosts_;  // The one last used is first.
  ChildTime child_time_;
};

}  // namespace wavediff::backend::aco
