#include "oracle/amdgpu/memory_ops.h"

#include <algorithm>

namespace wavediff::oracle::amdgpu {

MemoryOp MemoryOpOf(isa::gcn::Opcode opcode) {
  using enum isa::gcn::Trait;
  const isa::gcn::OpcodeInfo& info = Info(opcode);
  const uint8_t bytes = info.Has(kByte) ? 1 : info.Has(kShort) ? 2 : 4;
  return {info.action,         bytes,
          info.Has(kSigned),   info.Has(kFormatted),
          info.Has(kHighHalf), info.Has(kKeepsOtherHalf)};
}

int CachesPassed(const isa::Chip& chip, const Step& step) {
  using isa::gcn::Scope;
  const Instruction& in = step.instruction;
  if (in.opcode == Opcode::buffer_gl0_inv) return kNearCache;
  if (in.opcode == Opcode::buffer_gl1_inv) return kFarCaches;
  if (step.Does(Action::kInvalidate) && in.opcode != Opcode::global_inv) return kAllCaches;
  if (chip.has_scopes)
    return in.scope >= Scope::kDevice         ? kAllCaches
           : in.scope == Scope::kShaderEngine ? kNearCache
                                              : 0;
  const bool passes_far = chip.glc_stops_at_gl1 && step.Does(Action::kLoad) ? in.dlc : in.glc;
  return (in.glc ? kNearCache : 0) | (passes_far ? kFarCaches : 0);
}

uint32_t Update(MemoryOp op, uint32_t word, uint64_t address, uint32_t data, uint32_t comparand) {
  const bool signed_less = static_cast<int32_t>(data) < static_cast<int32_t>(word);
  switch (op.action) {
    case Action::kStore: {
      const uint32_t shift = (address & (4 - op.bytes)) * 8;
      const uint32_t mask = ~0U >> (32 - op.bytes * 8) << shift;
      return (word & ~mask) | (data >> (op.in_high_half ? 16 : 0) << shift & mask);
    }
    case Action::kSwap: return data;
    case Action::kCompareSwap: return word == comparand ? data : word;
    case Action::kAdd: return word + data;
    case Action::kSubtract: return word - data;
    case Action::kReverseSubtract: return data - word;
    case Action::kSignedMin: return signed_less ? data : word;
    case Action::kSignedMax: return signed_less ? word : data;
    case Action::kUnsignedMin: return std::min(word, data);
    case Action::kUnsignedMax: return std::max(word, data);
    case Action::kAnd: return word & data;
    case Action::kOr: return word | data;
    case Action::kXor: return word ^ data;
    case Action::kIncrement: return word >= data ? 0 : word + 1;
    case Action::kDecrement: return word == 0 || word > data ? data : word - 1;
    default: return word;
  }
}

}  // namespace wavediff::oracle::amdgpu
