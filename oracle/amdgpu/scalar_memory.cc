// SMRD and SMEM. The scalar cache is taken to hold every line from before the draw, so it sees no
// vector store until s_dcache_inv.
#include <fmt/format.h>

#include <algorithm>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/descriptors.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {

void RunScalarMemory(Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  if (in.dst.IsNone()) {
    if (step.Does(Action::kInvalidate)) context.memory.InvalidateScalarCache();
    return;
  }
  const bool is_buffer = step.reads[0].count == 4;
  // Only the offset of s_load on the newest chip is signed.
  int64_t offset = context.chip().smem_offset_in_bytes
                       ? in.immediate
                       : int64_t{static_cast<uint32_t>(in.immediate)} * 4;
  offset += wave.Scalar(in.src[1]);
  uint64_t base = wave.Pair(in.src[0].value);
  uint64_t limit = 0;
  if (is_buffer) {
    const BufferDescriptor buffer = UnpackBuffer(&wave.sgprs[in.src[0].value]);
    const bool counts_bytes = buffer.stride == 0 || context.chip().indexed_buffer_size_in_bytes;
    base = buffer.base;
    limit = uint64_t{buffer.records} * (counts_bytes ? 1 : buffer.stride);
    offset = static_cast<uint32_t>(offset);
  }

  // It may overwrite its own base, so nothing is written until all is read.
  std::array<uint32_t, 16> words = {};
  const uint8_t count = step.writes[kDstSlot].count;
  for (uint8_t element = 0; element < count; ++element, offset += 4) {
    if (is_buffer && static_cast<uint64_t>(offset) >= limit) {
      context.Note({.element = element});
      continue;
    }
    const uint64_t address = base + offset;
    const auto [region, word] = context.memory.Find(address);
    if (region == nullptr) {
      RaiseBadAccess(context.code, step, {}, is_buffer ? "junk-descriptor" : "junk-pointer",
                     fmt::format("loads from {:#x}, where nothing is mapped", address));
    }
    if (word >= region->size) {
      words[element] = Garbage(context.options.garbage_seed, word);
      context.Note({.element = element});
      continue;
    }
    words[element] = (in.glc ? region->words : region->scalar_words)[word];
    context.Note({region->space, 0, element, region->buffer, word});
  }
  std::copy_n(words.begin(), count, &wave.sgprs[in.dst.value]);
}

}  // namespace wavediff::oracle::amdgpu
