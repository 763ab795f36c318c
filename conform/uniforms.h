// What OpenGL keeps in a program: the values of its uniforms and the units of its samplers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "conform/script/script.h"
#include "shader/legacy/legacy.h"
#include "shader/module.h"

namespace wavediff::conform {

// Those of one stage. Both arguments outlive it.
class Uniforms {
 public:
  Uniforms(const shader::Module& module, const shader::LegacyShader& legacy);

  // False if this stage has no uniform of that name.
  bool Set(const SetUniform& uniform);

  // `resource` is a place in the interface. The words of a uniform block; or else one word, the
  // binding point or texture unit.
  const std::vector<uint32_t>& value(size_t resource, uint32_t element) const {
    return values_[resource][element];
  }

 private:
  const shader::Module& module_;
  std::vector<std::vector<std::vector<uint32_t>>> values_;
};

// The words that a block needs, without any array of unknown size at its end.
uint32_t BlockWords(const shader::Module& module, shader::Id block);

}  // namespace wavediff::conform
