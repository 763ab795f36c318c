#include "oracle/amdgpu/memory_ops.h"

#include <algorithm>
#include <utility>

#include "oracle/amdgpu/floats.h"

namespace wavediff::oracle::amdgpu {
namespace {

template <typename Word, typename Float>
Word Combine(Action action, Word word, Word data, Word comparand) {
  using Signed = std::make_signed_t<Word>;
  const bool signed_less = static_cast<Signed>(data) < static_cast<Signed>(word);
  const auto x = std::bit_cast<Float>(word);
  const auto y = std::bit_cast<Float>(data);
  switch (action) {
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
    case Action::kFloatAdd: return std::bit_cast<Word>(x + y);
    case Action::kFloatMin: return std::bit_cast<Word>(Min(x, y));
    case Action::kFloatMax: return std::bit_cast<Word>(Max(x, y));
    default: return word;
  }
}

}  // namespace

MemoryOp MemoryOpOf(isa::gcn::Opcode opcode) {
  using enum isa::gcn::Trait;
  const isa::gcn::OpcodeInfo& info = Info(opcode);
  const uint8_t bytes = info.Has(kByte) ? 1 : info.Has(kShort) ? 2 : 4;
  return {info.action,         bytes,
          info.Has(kSigned),   info.Has(kFormatted),
          info.Has(kHighHalf), info.Has(kKeepsOtherHalf)};
}

uint32_t NarrowedChannel(uint32_t channel, shader::Scalar scalar) {
  if (scalar == shader::Scalar::kFloat) return ToHalf(AsFloat(channel), Rounding::kTowardZero);
  if (scalar == shader::Scalar::kUint) return std::min(channel, 0xffffU);
  return std::clamp(static_cast<int32_t>(channel), -0x8000, 0x7fff) & 0xffff;
}

uint32_t WidenedChannel(uint16_t half, shader::Scalar scalar) {
  if (scalar == shader::Scalar::kFloat) return AsBits(HalfToFloat(half));
  return scalar == shader::Scalar::kInt ? static_cast<int16_t>(half) : half;
}

std::optional<Action> CommutingKind(const Step& step) {
  if (step.writes[kDstSlot].count != 0) return std::nullopt;
  switch (const Action action = MemoryOpOf(step.opcode()).action) {
    case Action::kSubtract: return Action::kAdd;
    case Action::kAdd:
    case Action::kSignedMin:
    case Action::kSignedMax:
    case Action::kUnsignedMin:
    case Action::kUnsignedMax:
    case Action::kAnd:
    case Action::kOr:
    case Action::kXor: return action;
    default: return std::nullopt;
  }
}

int CachesPassed(const isa::Chip& chip, const Step& step) {
  using isa::gcn::Scope;
  const Instruction& in = step.instruction;
  if (in.opcode == Opcode::buffer_gl0_inv) return kNearCache;
  if (in.opcode == Opcode::buffer_gl1_inv) return kFarCaches;
  // sc0 alone is the scope of a workgroup, whose waves share the cache of their CU.
  if (chip.has_scope_bits && step.IsVectorMemory()) return in.scc ? kAllCaches : 0;
  if (step.Does(Action::kInvalidate) && in.opcode != Opcode::global_inv) return kAllCaches;
  if (chip.has_scopes)
    return in.scope >= Scope::kDevice         ? kAllCaches
           : in.scope == Scope::kShaderEngine ? kNearCache
                                              : 0;
  const bool passes_far = chip.glc_stops_at_gl1 && step.Does(Action::kLoad) ? in.dlc : in.glc;
  return (in.glc ? kNearCache : 0) | (passes_far ? kFarCaches : 0);
}

uint64_t Update(Action action, std::span<uint32_t> cell, const Row* data, const Row* comparand,
                int lane) {
  if (cell.size() == 1) {
    return std::exchange(
        cell[0], Combine<uint32_t, float>(action, cell[0], data[0][lane], comparand[0][lane]));
  }
  const auto pair = [lane](const Row* rows) {
    return rows[0][lane] | uint64_t{rows[1][lane]} << 32;
  };
  const uint64_t old = cell[0] | uint64_t{cell[1]} << 32;
  const auto result = Combine<uint64_t, double>(action, old, pair(data), pair(comparand));
  cell[0] = static_cast<uint32_t>(result);
  cell[1] = result >> 32;
  return old;
}

}  // namespace wavediff::oracle::amdgpu
