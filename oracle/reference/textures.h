// Texture lookups whose operands may be intervals.
#pragma once

#include <cstdint>
#include <vector>

#include "oracle/reference/step.h"
#include "shader/inputs.h"

namespace wavediff::oracle::reference {

class Textures {
 public:
  Textures(const Program& program, const shader::Resources& resources);

  // False if a lane's descriptor is unbound or could be anything, so that the lookup may fault.
  bool Run(const Step& step) const;

  // Leaves an implicit lookup undefined in the quads that use several textures or samplers.
  void RequireOnePerQuad(const Step& step) const;

 private:
  struct Descriptor {
    const shader::Texture* texture = nullptr;
    const shader::Sampler* sampler = nullptr;
  };

  const Program& program_;
  std::vector<uint32_t> first_descriptor_;  // By resource.
  std::vector<Descriptor> descriptors_;
};

}  // namespace wavediff::oracle::reference
