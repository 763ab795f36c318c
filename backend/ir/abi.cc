#include "backend/ir/abi.h"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "base/errors.h"

namespace wavediff::backend::ir {

GcnAbi MakeGcnAbi(const Function& function, isa::Target target,
                  const shader::PipelineState& state) {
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
                                    .workgroup_ids = {true, true, true},
                                    .id_vgprs = stage == kCompute ? 3U : 2U,
                                    .centroid_flag = state.centroid_flag && stage == kPixel,
                                    .blocks = {{.address = kTablePointer.value}}}}};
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

uint64_t ScratchFormat(const isa::Program& program) {
  // Channels x to w, floats, 4-byte elements and add_tid. The size is the largest.
  constexpr uint64_t kFlags = 0xfac | 7 << 12 | 1 << 19 | 1 << 23;
  const uint64_t index_stride = std::countr_zero(program.wave_size / 8U);
  return (kFlags | index_stride << 21) << 32 | UINT32_MAX;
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
