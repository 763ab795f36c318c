// Each stage is a pipeline library of its own. Within a whole pipeline the driver would drop, merge
// and repack varyings, and then nothing would say which is which.
#include "backend/aco/session.h"

#include <ctime>

namespace wavediff::backend::aco {
namespace {

using shader::Stage;

// Without the fixed functions beside it, a shader would be compiled to jump to a prolog or epilog.
constexpr VkFlags kVertexParts = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT |
                                 VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
constexpr VkFlags kFragmentParts = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
                                   VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;

VkPipelineCreateFlags FlagsOf(const Request& request) {
  return VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
         (request.optimises ? 0 : VK_PIPELINE_CREATE_DISABLE_OPTIMIZATION_BIT);
}

isa::HardwareStage HardwareStageOf(Stage stage) {
  return stage == Stage::kFragment ? isa::HardwareStage::kPixel
         : stage == Stage::kVertex ? isa::HardwareStage::kVertex
                                   : isa::HardwareStage::kCompute;
}

}  // namespace

Session::Session(const Opening& opening)
    : chip_(*isa::FindChip(opening.chip)),
      kernel_(*BoardOf(chip_)),
      device_(vulkan::LoadDriver(opening.library), 0),
      markers_(device_, kernel_),
      lasting_(device_) {
  if (device_.vk.GetPipelineExecutableStatisticsKHR == nullptr)
    throw vulkan::Error(device_.facts.name + " gives no statistics of its code");
  const Request vertex = {.stage = Stage::kVertex, .words = opening.partners.vertex};
  const Request fragment = {.stage = Stage::kFragment,
                            .words = opening.partners.fragment,
                            .color_formats = {vulkan::WideFormat(shader::Scalar::kFloat)}};
  VkPipelineLayout layout = markers_.MakeLayout(lasting_, {}, 0).handle;
  vertex_partner_ = MakeLibrary(lasting_, vertex, layout);
  fragment_partner_ = MakeLibrary(lasting_, fragment, layout);
  // This also wipes the memory in which all later code will lie.
  partner_parameters_ = Compile(vertex).outputs;
}

VkPipeline Session::MakeLibrary(vulkan::Objects& objects, const Request& request,
                                VkPipelineLayout layout) {
  vulkan::GraphicsPipeline pipeline = {
      .flags = FlagsOf(request),
      .library_parts = request.stage == Stage::kVertex ? kVertexParts : kFragmentParts,
      .stages = {{request.stage, request.words, request.subgroup_size}},
      .attributes = request.attributes,
      // Points keep gl_PointSize alive, and several samples keep the centroid apart from the
      // centre.
      .raster = {.polygonMode = VK_POLYGON_MODE_POINT, .lineWidth = 1},
      .samples = VK_SAMPLE_COUNT_4_BIT,
      .blend_by_color = {request.color_formats.size(), {.colorWriteMask = 0xf}},
      .color_formats = request.color_formats,
      .depth_format = VK_FORMAT_D32_SFLOAT};
  pipeline.depth_stencil.depthTestEnable = pipeline.depth_stencil.depthWriteEnable = VK_TRUE;
  return objects.MakePipeline(std::move(pipeline), layout);
}

VkPipeline Session::Build(vulkan::Objects& objects, const Request& request,
                          VkPipelineLayout layout) {
  if (request.stage == Stage::kCompute) {
    return objects.MakePipeline({request.stage, request.words, request.subgroup_size}, layout,
                                FlagsOf(request));
  }
  const std::array libraries = {
      MakeLibrary(objects, request, layout),
      request.stage == Stage::kVertex ? fragment_partner_ : vertex_partner_};
  return objects.Link(libraries, layout, FlagsOf(request));
}

void Session::Launch(const Request& request, VkPipeline pipeline, const vulkan::Layout& layout) {
  const vulkan::Api& vk = device_.vk;
  device_.Submit([&](VkCommandBuffer commands) {
    const bool is_compute = request.stage == Stage::kCompute;
    lasting_.Bind(commands,
                  is_compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS,
                  pipeline, layout, markers_.push_constants());
    const auto [x, y, z] = Markers::kWorkgroups;
    if (is_compute) return vk.CmdDispatch(commands, x, y, z);
    markers_.BindAttributes(commands, request.attributes);
    const std::vector<VkRenderingAttachmentInfo> colors(
        request.color_formats.size(), {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO});
    const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                       .renderArea = {.extent = {1, 1}},
                                       .layerCount = 1,
                                       .colorAttachmentCount = static_cast<uint32_t>(colors.size()),
                                       .pColorAttachments = colors.data()};
    vk.CmdBeginRendering(commands, &rendering);
    vk.CmdDraw(commands, 3, 2, Markers::kBaseVertex, Markers::kBaseInstance);
    vk.CmdEndRendering(commands);
  });
}

CodeSizes Session::SizesOf(VkPipeline pipeline, Stage stage) const {
  const VkPipelineInfoKHR whole = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, pipeline};
  const auto executables = vulkan::ListOf<VkPipelineExecutablePropertiesKHR>(
      {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR},
      device_.vk.GetPipelineExecutablePropertiesKHR, device_.handle, &whole);
  CodeSizes sizes;
  for (uint32_t i = 0; i < executables.size(); ++i) {
    if ((executables[i].stages & vulkan::FlagOf(stage)) == 0) continue;
    const VkPipelineExecutableInfoKHR part = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                              nullptr, pipeline, i};
    for (const auto& statistic : vulkan::ListOf<VkPipelineExecutableStatisticKHR>(
             {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR},
             device_.vk.GetPipelineExecutableStatisticsKHR, device_.handle, &part)) {
      const std::string_view name = statistic.name;
      if (name == "Code size") sizes.code_bytes = statistic.value.u64;
      if (name == "Scratch size") sizes.scratch_bytes_per_wave = statistic.value.u64;
    }
  }
  return sizes;
}

isa::Program Session::Compile(const Request& request) {
  const std::clock_t start = std::clock();
  markers_.Reset();
  vulkan::Objects objects(device_);
  const vulkan::Layout layout = markers_.MakeLayout(objects, request.slots, request.push_words);
  VkPipeline pipeline = Build(objects, request, layout.handle);
  Launch(request, pipeline, layout);
  const CodeSizes sizes = SizesOf(pipeline, request.stage);
  seconds_in_driver_ += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  const Registers registers(kernel_);
  const Submission submission = {chip_, kernel_, markers_, registers, request.built_ins};
  return ReadProgram(
      submission, HardwareStageOf(request.stage), sizes,
      request.stage == Stage::kVertex ? ParameterLocations(submission) : partner_parameters_);
}

}  // namespace wavediff::backend::aco
