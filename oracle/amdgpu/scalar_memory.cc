// SMRD and SMEM. The scalar cache is taken to hold every line from before the draw, so it sees no
// vector store until s_dcache_inv.
#include <fmt/format.h>

#include <algorithm>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/descriptors.h"
#include "oracle/amdgpu/memory_ops.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {

void RunScalarMemory(Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  if (in.dst.IsNone()) {
    if (step.Does(Action::kInvalidate)) context.memory.InvalidateScalarCache();
    return;
  }
  const bool is_buffer = step.reads[0].count == 4;
  // Only the offset of s_load is ever signed.
  int64_t offset = context.chip().smem_offset_in_bytes
                       ? in.immediate
                       : int64_t{static_cast<uint32_t>(in.immediate)} * 4;
  offset += wave.Scalar(in.src[1]);
  uint64_t base = wave.Pair(in.src[0].value);
  uint64_t limit = 0;
  if (is_buffer) {
    const BufferDescriptor buffer =
        UnpackBuffer(context.chip().descriptor_layout, &wave.sgprs[in.src[0].value]);
    const bool counts_bytes = buffer.stride == 0 || context.chip().indexed_buffer_size_in_bytes;
    base = buffer.base;
    limit = uint64_t{buffer.records} * (counts_bytes ? 1 : buffer.stride);
    offset = static_cast<uint32_t>(offset);
  }

  // It may overwrite its own base, so nothing is written until all is read.
  std::array<uint32_t, 16> words = {};
  const MemoryOp op = MemoryOpOf(in.opcode);
  const bool is_fresh = (CachesPassed(context.chip(), step) & kNearCache) != 0;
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
    words[element] = Extract(op, (is_fresh ? region->words : region->scalar_words)[word], address);
    context.Note({region->space, 0, element, region->buffer, word, op.BytesAt(address)});
  }
  std::copy_n(words.begin(), count, &wave.sgprs[step.writes[kDstSlot].first]);
}

}  // namespace wavediff::oracle::amdgpu
