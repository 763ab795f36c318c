#include "backend/builtin/builtin.h"

#include <optional>

#include "backend/builtin/gcn/compile.h"
#include "backend/builtin/r600/compile.h"
#include "backend/ir/passes.h"
#include "shader/module.h"

namespace wavediff::backend {

class BuiltinCompiler::MiddleEnd {
 public:
  MiddleEnd(const shader::Module& module, const Options& options)
      : module_(module), options_(options) {}

  const ir::Shader& For(const isa::Chip& chip) {
    const bool is_gcn = chip.family == isa::Family::kGcn;
    std::optional<ir::Shader>& cleaned = is_gcn ? gcn_ : r600_;
    if (cleaned) return *cleaned;
    ir::LowerOptions wanted{.state = options_.state, .parts = options_.parts && is_gcn};
    wanted.state.centroid_flag &= is_gcn;
    ir::Shader shader;
    for (const ir::Function& part : Lowered(wanted).parts) {
      shader.parts.push_back(
          ir::Clean(part, is_gcn ? ir::kExpandedForGcn : ir::kExpandedForR600, options_.faults));
    }
    Check(shader);
    return cleaned.emplace(std::move(shader));
  }

 private:
  const ir::Shader& Lowered(const ir::LowerOptions& wanted) {
    if (!lowered_ || lowered_for_.parts != wanted.parts || lowered_for_.state != wanted.state) {
      lowered_ = ir::Lower(module_, wanted);
      lowered_for_ = wanted;
      Check(*lowered_);
    }
    return *lowered_;
  }

  void Check(const ir::Shader& shader) const {
    if (!options_.verify) return;
    for (const ir::Function& part : shader.parts) ir::Verify(part);
  }

  const shader::Module& module_;
  const Options options_;
  ir::LowerOptions lowered_for_;
  std::optional<ir::Shader> lowered_;
  std::optional<ir::Shader> gcn_;
  std::optional<ir::Shader> r600_;
};

BuiltinCompiler::BuiltinCompiler(const shader::Module& module, const Options& options)
    : options_(options), middle_(std::make_unique<MiddleEnd>(module, options)) {}

BuiltinCompiler::~BuiltinCompiler() = default;

isa::Program BuiltinCompiler::Compile(const isa::Chip& chip) const {
  const ir::Shader& shader = middle_->For(chip);
  switch (chip.family) {
    case isa::Family::kGcn: return gcn::Compile(shader, chip, options_);
    case isa::Family::kR600: return r600::Compile(shader.parts[0], chip, options_);
  }
  return {};
}

std::string BuiltinCompiler::PrintIr(const isa::Chip& chip) const {
  std::string text;
  for (const ir::Function& part : middle_->For(chip).parts) text += ir::Print(part);
  return text;
}

}  // namespace wavediff::backend
