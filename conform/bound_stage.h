// A shader together with the buffers, textures and samplers that a pipeline gives it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "conform/executable.h"
#include "conform/memory.h"
#include "conform/raster/stage.h"
#include "conform/uniforms.h"

namespace wavediff::conform {

// It lasts for one draw or dispatch. Each run reads buffers from the memory and writes them back.
class BoundStage : public raster::ShaderStage {
 public:
  // `uniforms` is null for Vulkan. Throws BadInput if the pipeline does not fit the shader.
  BoundStage(Executable& executable, const Uniforms* uniforms, const Pipeline& pipeline,
             Memory& memory);

  shader::Inputs& inputs() override { return inputs_; }
  std::vector<raster::ShadedWave> Run() override;
  device::BoundShader ForDevice();

 private:
  // Where one of Resources::buffers comes from.
  struct Source {
    std::optional<BufferId> buffer;  // None: it is the stage's own.
    bool writable = false;
  };

  const Descriptor* Find(shader::Binding binding) const;
  void BindVulkan(const shader::Resource& resource, shader::Binding binding);
  void BindOpenGl(const shader::Resource& resource, shader::Binding binding,
                  const std::vector<uint32_t>& value);
  void BindPushConstants(const shader::Resource& resource);
  void BindBuffer(const shader::Resource& resource, shader::Binding binding,
                  const Descriptor& descriptor);
  void BindOwnBuffer(shader::Binding binding, std::vector<uint32_t> words);
  void BindTexture(const shader::Resource& resource, shader::Binding binding,
                   const Descriptor& descriptor);
  void BindSampler(shader::Binding binding, shader::Sampler sampler);
  void BindBlack(const shader::Resource& resource, shader::Binding binding);
  uint32_t AddBuffer(Source source, std::vector<uint32_t> words);

  Executable& executable_;
  const shader::Module& module_;
  const Pipeline& pipeline_;
  Memory& memory_;
  shader::Inputs inputs_;
  std::vector<Source> sources_;
  uint64_t bound_bytes_ = 0;
  uint64_t bound_texels_ = 0;
};

}  // namespace wavediff::conform
