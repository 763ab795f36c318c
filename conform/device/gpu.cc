#include "conform/device/gpu.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/message.h"
#include "base/worker.h"
#include "conform/device/draw.h"
#include "conform/device/job.h"

namespace wavediff::conform::device {
namespace {

struct Probe {
  vulkan::DeviceFacts facts;
  std::string error;
  void Fields(auto& visit) { visit(facts, error); }
};

}  // namespace

Gpu::Gpu(uint32_t index) : index_(index) {
  const base::Reply reply = base::Worker([this](std::string_view, base::Watchdog& watchdog) {
                              watchdog.Enter(base::Phase::kDevice);
                              try {
                                return base::Pack(Probe{Opened().facts, ""});
                              } catch (const vulkan::Error& error) {
                                return base::Pack(Probe{.error = error.what()});
                              }
                            }).Call("");
  const auto* death = std::get_if<base::Death>(&reply);
  const Probe probe = death != nullptr ? Probe{.error = Describe(*death)}
                                       : base::Unpack<Probe>(std::get<std::string>(reply));
  if (!probe.error.empty())
    throw base::BadInput(0, fmt::format("Vulkan device {} cannot be used: {}", index, probe.error));
  facts_ = probe.facts;
}

const vulkan::Device& Gpu::Opened() {
  if (!device_) device_ = std::make_unique<vulkan::Device>(vulkan::LoadLoader(), index_);
  return *device_;
}

vulkan::Demands Gpu::demands() const {
  return {.uniform_flow = facts_.has_uniform_flow,
          .reconvergence = facts_.has_reconvergence,
          .exact_floats = exact_floats};
}

void Gpu::Dispatch(const BoundShader& compute, std::array<uint32_t, 3> workgroups) {
  Job job(Opened(), demands());
  const Job::Shader shader = job.AddShader(compute);
  VkPipeline pipeline = job.objects.MakePipeline(shader.Stage(), job.MakeLayout());
  job.Run(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline, [&](VkCommandBuffer commands) {
    device_->vk.CmdDispatch(commands, workgroups[0], workgroups[1], workgroups[2]);
  });
}

std::string Gpu::Draw(const raster::DrawCall& call, const BoundShader& vertex,
                      const BoundShader* fragment, const raster::Framebuffer& framebuffer) {
  Job job(Opened(), demands());
  return device::Draw(job, call, vertex, fragment, framebuffer);
}

}  // namespace wavediff::conform::device
