#include "conform/device/draw.h"

#include <algorithm>

#include "base/errors.h"
#include "conform/raster/assembly.h"

namespace wavediff::conform::device {
namespace {

using raster::Surface;

// clang-format off
#define WD_FORMAT(name) {#name, VK_FORMAT_##name}
#define WD_INTEGERS(name) WD_FORMAT(name##_UINT), WD_FORMAT(name##_SINT)
#define WD_NORMS(name) WD_FORMAT(name##_UNORM), WD_FORMAT(name##_SNORM), WD_INTEGERS(name)
#define WD_16(name) WD_NORMS(name), WD_FORMAT(name##_SFLOAT)
#define WD_32(name) WD_INTEGERS(name), WD_FORMAT(name##_SFLOAT)
constexpr std::pair<std::string_view, VkFormat> kFormats[] = {
    WD_NORMS(R8), WD_NORMS(R8G8), WD_NORMS(R8G8B8), WD_NORMS(R8G8B8A8), WD_NORMS(B8G8R8A8),
    WD_FORMAT(R8G8B8A8_SRGB), WD_FORMAT(B8G8R8A8_SRGB),
    WD_16(R16), WD_16(R16G16), WD_16(R16G16B16), WD_16(R16G16B16A16),
    WD_32(R32), WD_32(R32G32), WD_32(R32G32B32), WD_32(R32G32B32A32),
    WD_FORMAT(R5G6B5_UNORM_PACK16), WD_FORMAT(A1R5G5B5_UNORM_PACK16),
    WD_FORMAT(A8B8G8R8_UNORM_PACK32), WD_FORMAT(A2B10G10R10_UNORM_PACK32),
    WD_FORMAT(A2B10G10R10_UINT_PACK32), WD_FORMAT(B10G11R11_UFLOAT_PACK32),
    WD_FORMAT(D16_UNORM), WD_FORMAT(X8_D24_UNORM_PACK32), WD_FORMAT(D32_SFLOAT), WD_FORMAT(S8_UINT),
    WD_FORMAT(D16_UNORM_S8_UINT), WD_FORMAT(D24_UNORM_S8_UINT), WD_FORMAT(D32_SFLOAT_S8_UINT)};
// clang-format on

VkFormat VulkanFormat(const raster::Format& format) {
  for (const auto& [name, number] : kFormats) {
    if (raster::FormatNamed(name) == format) return number;
  }
  return VK_FORMAT_UNDEFINED;
}

// The enumerations of raster/state.h are in Vulkan's order.
template <typename To, typename From>
To As(From value) {
  return static_cast<To>(value);
}

VkStencilOpState StencilOf(const raster::StencilState& state) {
  return {As<VkStencilOp>(state.fail),
          As<VkStencilOp>(state.pass),
          As<VkStencilOp>(state.depth_fail),
          As<VkCompareOp>(state.compare),
          state.compare_mask,
          state.write_mask,
          state.reference};
}

class Drawing {
 public:
  Drawing(Job& job, const raster::DrawCall& call, const raster::Framebuffer& framebuffer)
      : job_(job), call_(call), framebuffer_(framebuffer) {}

  std::string Run(const BoundShader& vertex, const BoundShader* fragment) {
    const Job::Shader vertex_shader = job_.AddShader(vertex);
    Job::Shader fragment_shader;
    pipeline_.stages = {vertex_shader.Stage()};
    if (fragment != nullptr) {
      fragment_shader = job_.AddShader(*fragment);
      LinkInputs(*fragment->module, fragment_shader.words);
      pipeline_.stages.push_back(fragment_shader.Stage());
      AddColors(*fragment->module);
    }
    if (framebuffer_.depth_stencil) AddDepthStencil(*framebuffer_.depth_stencil);
    const std::vector<uint32_t> indices = Assemble();
    if (indices.empty() || call_.instances == 0) return {};
    AddAttributes(std::ranges::max(indices));
    SetState(fragment == nullptr);
    VkBuffer index_buffer = job_.BufferWith(std::as_bytes(std::span(indices))).handle;
    VkPipeline pipeline = job_.objects.MakePipeline(pipeline_, job_.MakeLayout());
    job_.Run(VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline,
             [&](VkCommandBuffer commands) { Record(commands, index_buffer, indices.size()); });
    for (const std::function<void()>& fetch : fetches_) fetch();
    return left_out_;
  }

 private:
  // OpenGL links by name, so each input moves to where its output is.
  void LinkInputs(const shader::Module& module, std::vector<uint32_t>& words) {
    if (call_.modes.flip_y || call_.modes.integer_centers) left_out_ = "a layout of gl_FragCoord";
    for (const shader::Varying& input : module.interface().inputs) {
      const auto link = std::ranges::find_if(call_.links, [&](const raster::Link& each) {
        return each.location == input.location && each.component == input.component;
      });
      if (link == call_.links.end()) {
        left_out_ = "zeros for an input that the vertex shader lacks";
        continue;
      }
      if (link->saturate) left_out_ = "clamping or flat shading of OpenGL's colours";
      if (input.word != 0 || link->output.location == input.location) continue;
      vulkan::Redecorate(words, input.variable, spv::Decoration::Location, link->output.location);
    }
  }

  // Vulkan lacks some topologies, and takes flat inputs from the first vertex.
  std::vector<uint32_t> Assemble() {
    const bool has_flat = std::ranges::any_of(call_.links, &raster::Link::flat);
    std::vector<uint32_t> indices;
    for (const raster::AssembledPrimitive& primitive : raster::Assemble(
             call_.topology, call_.indices, call_.state.raster.provoking_vertex_last)) {
      const std::span vertices(primitive.vertices.data(), primitive.count);
      const auto first =
          has_flat ? std::ranges::find(vertices, primitive.provoking) : vertices.begin();
      if (first == vertices.end()) left_out_ = "the provoking vertex of a quad";
      std::ranges::rotate_copy(vertices, first, std::back_inserter(indices));
      pipeline_.topology = primitive.count == 1   ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                           : primitive.count == 2 ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                                  : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    }
    return indices;
  }

  void AddAttributes(uint32_t last_index) {
    for (const raster::VertexStream& stream : call_.streams) {
      std::vector<raster::Vec4Bits> values(stream.per_instance
                                               ? call_.base_instance + call_.instances
                                               : call_.base_vertex + last_index + 1);
      for (uint32_t i = 0; i < values.size(); ++i) values[i] = Fetch(stream, i);
      vertex_buffers_.push_back(job_.BufferWith(std::as_bytes(std::span(values))).handle);
      pipeline_.attributes.push_back(
          {stream.location, stream.format.scalar(), stream.per_instance});
    }
  }

  VkRenderingAttachmentInfo AddAttachment(const Surface& surface, VkImageAspectFlags aspects,
                                          VkImage& image) {
    const VkFormat format = VulkanFormat(surface.format);
    const bool is_color = aspects == VK_IMAGE_ASPECT_COLOR_BIT;
    job_.RequireFormat(format,
                       is_color ? VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT
                                : VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
                       "an attachment of this format");
    const VkImageUsageFlags use = is_color ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                           : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    image = job_.AddImage(
        {.format = format,
         .extent = {surface.width, surface.height, 1},
         .mipLevels = 1,
         .arrayLayers = 1,
         .usage = use | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT},
        aspects);
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = job_.objects.MakeView(
                VkImageViewCreateInfo{.image = image,
                                      .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                      .format = format,
                                      .subresourceRange = {.aspectMask = aspects}}),
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  }

  // Vulkan copies each aspect by itself, with texels of `stride` bytes. Here they begin `first`
  // bytes into a texel of the surface, and have `bytes`.
  void Carry(const Surface& surface, VkImage image, VkImageAspectFlags aspect, size_t first,
             size_t bytes, size_t stride) {
    const size_t texels = size_t{surface.width} * surface.height;
    const vulkan::MappedBuffer buffer = job_.objects.MakeBuffer(texels * stride);
    const auto ours = [=](size_t i) { return surface.bytes + i * surface.format.bytes + first; };
    for (size_t i = 0; i < texels; ++i) std::copy_n(ours(i), bytes, &buffer.bytes[i * stride]);
    job_.AddTransfer(
        {image,
         buffer,
         {.imageSubresource = {aspect, 0, 0, 1}, .imageExtent = {surface.width, surface.height, 1}},
         true});
    fetches_.emplace_back([=] {
      for (size_t i = 0; i < texels; ++i) std::copy_n(&buffer.bytes[i * stride], bytes, ours(i));
    });
  }

  void AddColors(const shader::Module& module) {
    const raster::BlendState& blend = call_.state.blend;
    for (const auto& [location, surface] : framebuffer_.colors) {
      const size_t count = std::max<size_t>(colors_.size(), location + 1);
      colors_.resize(count, {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO});
      if (colors_[location].imageView != nullptr)
        throw base::Unsupported("gl_FragColor for several attachments, in Vulkan");
      if (count > job_.device.limits.maxColorAttachments)
        throw base::Unsupported("so many attachments, on this device");
      VkImage image = nullptr;
      colors_[location] = AddAttachment(surface, VK_IMAGE_ASPECT_COLOR_BIT, image);
      Carry(surface, image, VK_IMAGE_ASPECT_COLOR_BIT, 0, surface.format.bytes,
            surface.format.bytes);
      // What the shader has no output for would be undefined.
      uint32_t declared = 0;
      for (const shader::Varying& output : module.interface().outputs)
        declared |= output.location == location ? 1U << output.component : 0;
      pipeline_.color_formats.resize(count);
      pipeline_.color_formats[location] = VulkanFormat(surface.format);
      pipeline_.blend_by_color.resize(count);
      pipeline_.blend_by_color[location] = {
          blend.enable && surface.format.scalar() == shader::Scalar::kFloat,
          As<VkBlendFactor>(blend.color.source),
          As<VkBlendFactor>(blend.color.destination),
          As<VkBlendOp>(blend.color.op),
          As<VkBlendFactor>(blend.alpha.source),
          As<VkBlendFactor>(blend.alpha.destination),
          As<VkBlendOp>(blend.alpha.op),
          blend.write_mask & declared};
    }
    pipeline_.blend = {.logicOpEnable = blend.logic_op_enable,
                       .logicOp = As<VkLogicOp>(blend.logic_op)};
    std::ranges::copy(blend.constant, pipeline_.blend.blendConstants);
  }

  void AddDepthStencil(const Surface& surface) {
    const raster::Format& format = surface.format;
    VkImage image = nullptr;
    depth_stencil_ = AddAttachment(surface,
                                   (format.has_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
                                       (format.has_stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0),
                                   image);
    for (const raster::Channel& channel : format.channels()) {
      const bool is_depth = channel.component == raster::kDepthComponent;
      Carry(surface, image, is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_STENCIL_BIT,
            channel.first_bit / 8, channel.bits / 8, std::bit_ceil(channel.bits / 8U));
      (is_depth ? pipeline_.depth_format : pipeline_.stencil_format) = VulkanFormat(format);
    }
    const raster::DepthStencilState& state = call_.state.depth_stencil;
    if (state.bounds_test && job_.device.features.depthBounds == 0)
      throw base::Unsupported("the depth bounds test, on this device");
    pipeline_.depth_stencil = {.depthTestEnable = state.depth_test,
                               .depthWriteEnable = state.depth_write,
                               .depthCompareOp = As<VkCompareOp>(state.depth_compare),
                               .depthBoundsTestEnable = state.bounds_test,
                               .stencilTestEnable = state.stencil_test,
                               .front = StencilOf(state.front),
                               .back = StencilOf(state.back),
                               .minDepthBounds = state.min_bound,
                               .maxDepthBounds = state.max_bound};
  }

  void SetState(bool discards) {
    const raster::RasterState& state = call_.state.raster;
    const auto& [x, y, width, height, min_depth, max_depth] = state.viewport;
    pipeline_.viewport = {x, y, width, height, min_depth, max_depth};
    pipeline_.extent = {framebuffer_.width, framebuffer_.height};
    pipeline_.negative_one_to_one =
        state.negative_one_to_one && job_.device.facts.has_depth_clip_control;
    if (state.negative_one_to_one != pipeline_.negative_one_to_one)
      left_out_ = "OpenGL's range of depths";
    if (pipeline_.topology == VK_PRIMITIVE_TOPOLOGY_POINT_LIST && !state.shader_point_size)
      left_out_ = "OpenGL's fixed size of points";
    pipeline_.raster = {.depthClampEnable = state.depth_clamp,
                        .rasterizerDiscardEnable = state.discard || discards,
                        .polygonMode = As<VkPolygonMode>(state.polygon_mode),
                        .cullMode = As<VkCullModeFlags>(state.cull),
                        .frontFace = As<VkFrontFace>(state.front_face),
                        .depthBiasEnable = state.depth_bias,
                        .depthBiasConstantFactor = state.depth_bias_constant,
                        .depthBiasClamp = state.depth_bias_clamp,
                        .depthBiasSlopeFactor = state.depth_bias_slope,
                        .lineWidth = state.line_width};
  }

  void Record(VkCommandBuffer commands, VkBuffer indices, uint32_t count) const {
    const vulkan::Api& vk = job_.device.vk;
    const auto if_there = [&](VkFormat format) {
      return format != VK_FORMAT_UNDEFINED ? &depth_stencil_ : nullptr;
    };
    const VkRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {.extent = pipeline_.extent},
        .layerCount = 1,
        .colorAttachmentCount = static_cast<uint32_t>(colors_.size()),
        .pColorAttachments = colors_.data(),
        .pDepthAttachment = if_there(pipeline_.depth_format),
        .pStencilAttachment = if_there(pipeline_.stencil_format)};
    vk.CmdBeginRendering(commands, &rendering);
    const VkDeviceSize start = 0;
    for (uint32_t i = 0; i < vertex_buffers_.size(); ++i)
      vk.CmdBindVertexBuffers(commands, i, 1, &vertex_buffers_[i], &start);
    vk.CmdBindIndexBuffer(commands, indices, 0, VK_INDEX_TYPE_UINT32);
    vk.CmdDrawIndexed(commands, count, call_.instances, 0, static_cast<int32_t>(call_.base_vertex),
                      call_.base_instance);
    vk.CmdEndRendering(commands);
  }

  Job& job_;
  const raster::DrawCall& call_;
  const raster::Framebuffer& framebuffer_;
  vulkan::GraphicsPipeline pipeline_;
  std::vector<VkBuffer> vertex_buffers_;
  std::vector<VkRenderingAttachmentInfo> colors_;
  VkRenderingAttachmentInfo depth_stencil_ = {};
  std::vector<std::function<void()>> fetches_;
  std::string left_out_;
};

}  // namespace

std::string Draw(Job& job, const raster::DrawCall& call, const BoundShader& vertex,
                 const BoundShader* fragment, const raster::Framebuffer& framebuffer) {
  return Drawing(job, call, framebuffer).Run(vertex, fragment);
}

}  // namespace wavediff::conform::device
