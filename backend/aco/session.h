// RADV on one pretended chip, in this process: it compiles a shader and submits a launch of it.
#pragma once

#include "backend/aco/launch_reader.h"
#include "backend/aco/protocol.h"

namespace wavediff::backend::aco {

class Session {
 public:
  // Both throw std::runtime_error.
  explicit Session(const Opening& opening);
  isa::Program Compile(const Request& request);

  const vulkan::DeviceFacts& facts() const { return device_.facts; }
  double seconds_in_driver() const { return seconds_in_driver_; }

 private:
  VkPipeline MakeLibrary(vulkan::Objects& objects, const Request& request, VkPipelineLayout layout);
  VkPipeline Build(vulkan::Objects& objects, const Request& request, VkPipelineLayout layout);
  void Launch(const Request& request, VkPipeline pipeline, const vulkan::Layout& layout);
  CodeSizes SizesOf(VkPipeline pipeline, shader::Stage stage) const;

  const isa::Chip& chip_;
  Kernel kernel_;
  vulkan::Device device_;
  Markers markers_;
  vulkan::Objects lasting_;
  VkPipeline vertex_partner_ = nullptr;
  VkPipeline fragment_partner_ = nullptr;
  isa::Locations partner_parameters_;
  double seconds_in_driver_ = 0;
};

}  // namespace wavediff::backend::aco
