#include "backend/ir/abi.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/errors.h"
#include "isa/gcn/opcodes.h"

namespace wavediff::backend::ir {

namespace {

void SetUpVertexStage(const Function& last_part, isa::Program& program) {
  isa::GcnSetup& setup = program.gcn;
  if (program.chip->has_attribute_ring) {
    setup.vertex_mode = isa::VertexMode::kNggPassthrough;
    for (const Value value : OrderedExports(last_part, *program.chip)) {
      const uint32_t target = last_part[value].literal;
      if (target >= kParameter) setup.ring_parameters = target - kParameter + 1;
    }
  }
  setup.id_vgprs = program.chip->instance_id_vgpr + 1;
}

}  // namespace

GcnAbi MakeGcnAbi(const Shader& shader, isa::Target target, const shader::PipelineState& state) {
  const Function& function = shader.parts.front();
  if (std::cmp_greater(function.shared_bytes, target.chip->lds_bytes)) {
    throw base::Unsupported(
        fmt::format("more than {} bytes of shared memory", target.chip->lds_bytes));
  }
  using enum isa::HardwareStage;
  const isa::HardwareStage stage = function.stage == shader::Stage::kFragment ? kPixel
                                   : function.stage == shader::Stage::kVertex ? kVertex
                                                                              : kCompute;
  GcnAbi abi = {.program = {.chip = target.chip,
                            .wave_size = target.wave_size,
                            .stage = stage,
                            .workgroup_size = function.workgroup_size,
                            .gcn = {.lds_bytes = function.shared_bytes,
                                    .wgp_mode = stage == kCompute && target.chip->has_wgp_mode,
                                    .workgroup_ids = {true, true, true},
                                    .id_vgprs = stage == kCompute ? 3U : 2U,
                                    .centroid_flag = state.centroid_flag && stage == kPixel,
                                    .blocks = {{.address = kTablePointer.value}}}}};
  if (function.float_controls.keeps_denormals) abi.program.gcn.float_mode |= 0x30;
  if (function.float_controls.flushes_other_denormals) abi.program.gcn.float_mode &= 0x3f;
  if (stage == kVertex) SetUpVertexStage(shader.parts.back(), abi.program);
  // Each descriptor is aligned to its size.
  std::vector<isa::Words>& table = abi.program.gcn.blocks[0].words;
  abi.descriptors.reserve(function.resources.size());
  uint32_t end = 0;
  for (const Resource& resource : function.resources) {
    const uint32_t size = resource.kind == isa::DescriptorKind::kImage ? 32 : 16;
    const uint32_t first = (end + size - 1) / size * size;
    abi.descriptors.push_back({resource.kind, resource.count, first, size});
    if (first != end) table.push_back({isa::Source::kGarbage, (first - end) / 4});
    for (uint32_t element = 0; element < resource.count; ++element) {
      table.push_back({isa::Source::kDescriptor, size / 4, resource.Element(element)});
    }
    end = first + resource.count * size;
  }
  return abi;
}

uint64_t ScratchBase(const isa::Program& program) {
  constexpr uint64_t kSwizzleEnable = uint64_t{1} << 63;
  return program.gcn.scratch_address | kSwizzleEnable;
}

uint32_t RawBufferFormat(const isa::Chip& chip) {
  constexpr uint32_t kChannelsInOrder = 0xfac;
  constexpr uint32_t kFloats = 7 << 12 | 4 << 15;
  // One format field, a bit that must be set, and a range check of bytes.
  constexpr uint32_t kRawFloats = 22 << 12 | 1 << 24 | 3 << 28;
  return kChannelsInOrder |
         (chip.descriptor_layout == isa::DescriptorLayout::kGfx6 ? kFloats : kRawFloats);
}

uint64_t ScratchFormat(const isa::Program& program) {
  constexpr uint64_t kAddThreadId = 1 << 23;
  // With that, the field of the data format is a part of the stride.
  constexpr uint64_t kFourByteElements = 0xfac | 7 << 12 | 1 << 19;
  const bool has_two_formats = program.chip->descriptor_layout == isa::DescriptorLayout::kGfx6;
  const uint64_t format = has_two_formats ? kFourByteElements : RawBufferFormat(*program.chip);
  const uint64_t index_stride = std::countr_zero(program.wave_size / 8U);
  return (format | kAddThreadId | index_stride << 21) << 32 | UINT32_MAX;
}

uint32_t VertexIdVgpr(const isa::Program& program) {
  return IsNgg(program) ? program.chip->ngg_vertex_id_vgpr : 0;
}

uint32_t InstanceIdVgpr(const isa::Program& program) {
  return VertexIdVgpr(program) + program.chip->instance_id_vgpr;
}

std::array<uint32_t, 4> RingDescriptor(const isa::Program& program) {
  constexpr uint32_t kSwizzleBy16Bytes = 3U << 30;
  // Channels x to w, four floats, and an index stride of 32.
  constexpr uint32_t kFormat = 0xfac | 63 << 12 | 2 << 21;
  const uint64_t base = program.gcn.ring_address;
  const uint32_t stride = kRingParameterBytes * program.gcn.ring_parameters;
  return {static_cast<uint32_t>(base),
          static_cast<uint32_t>(base >> 32) | stride << 16 | kSwizzleBy16Bytes, UINT32_MAX,
          kFormat};
}

// Ring stores go first, since the position may have to wait for them. Without a valid-mask bit, the
// first export settles which pixels survive, and that must be the depth.
std::vector<Value> OrderedExports(const Function& function, const isa::Chip& chip) {
  std::vector<Value> exports;
  for (const Value value : function.blocks.back().code) {
    if (function[value].op == Op::kExport) exports.push_back(value);
  }
  std::ranges::sort(exports, {}, [&](Value value) {
    const uint32_t target = function[value].literal;
    const bool goes_first =
        target == kDepth ? !chip.has_export_flags : target >= kParameter && chip.has_attribute_ring;
    return std::pair(!goes_first, target);
  });
  return exports;
}

uint8_t EmptyExportTarget(const isa::Chip& chip) { return chip.has_export_flags ? kNull : kColor; }

isa::gcn::Dim DimOf(const Function& function, Value value) {
  using enum isa::gcn::Dim;
  const shader::ShapeInfo shape = Info(function.resources[function[value].resource].shape);
  if (shape.faces > 1) return kCube;
  if (shape.samples > 1) return shape.is_array ? k2DMsaaArray : k2DMsaa;
  if (shape.is_array && function[value].op != Op::kQueryLod) return k2DArray;
  return shape.axes == 3 ? k3D : k2D;
}

void RequireFitForR600(const Function& function) {
  for (Value value = 1; value < function.bound(); ++value) {
    const Instruction& each = function[value];
    const auto require = [&](bool holds, std::string_view feature) {
      if (!holds) throw base::Unsupported(fmt::format("{} on R600", feature), each.line);
    };
    require(!IsSized(each.op), "doubles");
    require(each.bits == 32, "loads and stores of 8 and 16 bits");
    if (each.op == Op::kExport) {
      require(each.literal < kDistances || each.literal >= kParameter, "clip and cull distances");
      require(each.literal != kDepth || function.operand(value, 2) == kNoValue, "sample masks");
    }
    if (each.op == Op::kLoadBuffer)
      require(!function.resources[each.resource].addressed, "buffer references");
    if (!IsTexture(each.op)) continue;
    const shader::TextureShape shape = function.resources[each.resource].shape;
    require(shape <= shader::TextureShape::kCube, fmt::format("{} textures", Info(shape).name));
    require(function.operand(value, kDepthSlot) == kNoValue, "shadow textures");
    require(HasSampler(each.op) || function.operand(value, kLodSlot) != kNoValue, "images");
  }
}

bool CanShuffle(isa::Target target) {
  const isa::Chip& chip = *target.chip;
  return chip.has_ds_permute && (chip.permute_lanes >= target.wave_size ||
                                 HasOpcode(chip, isa::gcn::Opcode::v_permlane64_b32));
}

std::vector<isa::Bound>& R600Table(isa::DescriptorKind kind, isa::R600Setup& setup) {
  if (kind == isa::DescriptorKind::kImage) return setup.images;
  return kind == isa::DescriptorKind::kSampler ? setup.samplers : setup.buffers;
}

std::optional<uint32_t> NumberForR600(const Resource& resource, uint32_t most,
                                      isa::R600Setup& setup) {
  std::vector<isa::Bound>& table = R600Table(resource.kind, setup);
  const size_t first = table.size();
  if (first + resource.count > most) return std::nullopt;
  table.resize(first + resource.count);
  for (uint32_t i = 0; i < resource.count; ++i) table[first + i] = resource.Element(i);
  setup.constant_banks = setup.buffers;
  return first;
}

}  // namespace wavediff::backend::ir
