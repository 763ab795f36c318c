#include "shader/memory_order.h"

#include <algorithm>

namespace wavediff::shader {
namespace {

using Semantics = spv::MemorySemanticsMask;

constexpr auto kShared = static_cast<uint32_t>(Semantics::WorkgroupMemory);
constexpr auto kBuffers = static_cast<uint32_t>(Semantics::UniformMemory);
constexpr auto kReleases = static_cast<uint32_t>(Semantics::Release) |
                           static_cast<uint32_t>(Semantics::AcquireRelease) |
                           static_cast<uint32_t>(Semantics::SequentiallyConsistent);

// What an instruction releases to the other waves of its workgroup, or further.
struct Release {
  uint32_t memory = 0;
  bool beyond_group = false;
};

uint32_t ValueOf(const Module& module, Id id) {
  return id < module.bound() && module.is_constant(id) ? module.constant(id)[0] : 0;
}

bool IsWithinWave(spv::Scope scope) {
  return scope == spv::Scope::Subgroup || scope == spv::Scope::Invocation;
}

Release ReleaseOf(const Module& module, const Instruction& instruction) {
  using enum spv::Op;
  const bool is_atomic = instruction.op >= OpAtomicStore && instruction.op <= OpAtomicXor;
  if (!is_atomic && instruction.op != OpControlBarrier && instruction.op != OpMemoryBarrier) {
    return {};
  }
  const size_t first = instruction.op == OpMemoryBarrier ? 0 : 1;
  const auto scope = static_cast<spv::Scope>(ValueOf(module, WordAt(instruction.operands, first)));
  const uint32_t semantics = ValueOf(module, WordAt(instruction.operands, first + 1));
  if (IsWithinWave(scope) || (semantics & kReleases) == 0) return {};
  return {semantics & (kShared | kBuffers), scope != spv::Scope::Workgroup};
}

void ReflectFences(const Module& module, MemoryOrder& order) {
  uint32_t released = 0;  // By this instruction and the fences right before it.
  for (const Instruction& instruction : module.instructions()) {
    const Release release = ReleaseOf(module, instruction);
    order.buffers_between_groups |= release.beyond_group && (release.memory & kBuffers) != 0;
    released |= release.memory;
    if (instruction.op == spv::Op::OpControlBarrier) {
      if (IsWithinWave(static_cast<spv::Scope>(ValueOf(module, instruction.operands[0])))) continue;
      order.shared_at_barriers &= (released & kShared) != 0;
      order.buffers_at_barriers &= (released & kBuffers) != 0;
    } else if (instruction.op != spv::Op::OpMemoryBarrier) {
      released = 0;
    }
  }
}

// A member reaches to the next one, and the last to the end of the buffer.
void AddRanges(const Module& module, const Resource& block, std::vector<BlockRange>& ranges) {
  const size_t first = ranges.size();
  for (const Member& member : module.type(block.type).members) {
    ranges.push_back(
        {.set = block.set,
         .binding = block.binding,
         .first_word = member.decorations.offset / 4,
         .coherent = member.decorations.coherent || module.decorations(block.variable).coherent});
  }
  const std::span<BlockRange> own = std::span(ranges).subspan(first);
  std::ranges::sort(own, {}, &BlockRange::first_word);
  for (size_t i = 1; i < own.size(); ++i) own[i - 1].end_word = own[i].first_word;
}

}  // namespace

MemoryOrder ReflectMemoryOrder(const Module& module) {
  MemoryOrder order;
  ReflectFences(module, order);
  for (const Resource& resource : module.interface().resources) {
    if (resource.kind == ResourceKind::kStorageBuffer ||
        resource.kind == ResourceKind::kUniformBuffer) {
      AddRanges(module, resource, order.ranges);
    }
  }
  if (std::ranges::none_of(order.ranges, &BlockRange::coherent)) order.ranges.clear();
  return order;
}

}  // namespace wavediff::shader
