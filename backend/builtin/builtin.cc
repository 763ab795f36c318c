#include "backend/builtin/builtin.h"

#include <utility>

#include "backend/builtin/gcn/compile.h"
#include "backend/builtin/r600/compile.h"

namespace wavediff::backend {

const ir::Shader& BuiltinCompiler::Cleaned(isa::Target target) {
  RequireExists(target);
  if (target.chip->is_compute_only)
    throw base::Unsupported("the compute chips, in the builtin compiler");
  const uint32_t wave_size = target.wave_size;
  const bool is_gcn = target.chip->family == isa::Family::kGcn;
  const std::pair key(target.chip->family, target.wave_size);
  if (const auto known = cleaned_.find(key); known != cleaned_.end()) return known->second;
  ir::LowerOptions wanted{wave_size, options_.state, options_.parts && is_gcn, false,
                          is_gcn ? options_.faults : Faults()};
  wanted.state.centroid_flag &= is_gcn;
  if (lowered_for_ != wanted) {
    lowered_ = ir::Lower(module_, wanted);
    lowered_for_ = wanted;
    Check(lowered_);
  }
  ir::Shader shader;
  shader.parts.reserve(lowered_.parts.size());
  for (const ir::Function& part : lowered_.parts) {
    shader.parts.push_back(ir::Clean(part, is_gcn ? ir::kExpandedForGcn : ir::kExpandedForR600,
                                     options_.faults, options_.skipped));
  }
  Check(shader);
  return cleaned_[key] = std::move(shader);
}

void BuiltinCompiler::Check(const ir::Shader& shader) const {
  if (!options_.verify) return;
  for (const ir::Function& part : shader.parts) ir::Verify(part);
}

isa::Program BuiltinCompiler::Compile(isa::Target target) {
  const ir::Shader& shader = Cleaned(target);
  switch (target.chip->family) {
    case isa::Family::kGcn: return gcn::Compile(shader, target, options_);
    case isa::Family::kR600: return r600::Compile(shader.parts[0], *target.chip, options_);
  }
  return {};
}

std::string BuiltinCompiler::PrintIr(isa::Target target) {
  std::string text;
  for (const ir::Function& part : Cleaned(target).parts) text += ir::Print(part);
  return text;
}

}  // namespace wavediff::backend
