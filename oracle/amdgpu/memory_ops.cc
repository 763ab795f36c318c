#include "oracle/amdgpu/memory_ops.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace wavediff::oracle::amdgpu {
namespace {

// The mnemonics are regular enough to say what each instruction does. The first match counts.
constexpr std::pair<std::string_view, MemoryOp> kMeanings[] = {
    {"load_format", {Action::kLoad, 4, true}},
    {"store_format", {Action::kStore, 4, true}},
    {"load_ubyte", {Action::kLoad, 1}},
    {"load_sbyte", {Action::kLoadSigned, 1}},
    {"load_ushort", {Action::kLoad, 2}},
    {"load_sshort", {Action::kLoadSigned, 2}},
    {"read_u8", {Action::kLoad, 1}},
    {"read_i8", {Action::kLoadSigned, 1}},
    {"read_u16", {Action::kLoad, 2}},
    {"read_i16", {Action::kLoadSigned, 2}},
    {"store_byte", {Action::kStore, 1}},
    {"store_short", {Action::kStore, 2}},
    {"write_b8", {Action::kStore, 1}},
    {"write_b16", {Action::kStore, 2}},
    {"_store", {Action::kStore}},
    {"_write", {Action::kStore}},
    {"_cmps", {Action::kCompareSwap}},
    {"_swap", {Action::kSwap}},
    {"_wrxchg", {Action::kSwap}},
    {"_add", {Action::kAdd}},
    {"_sub", {Action::kSubtract}},
    {"_rsub", {Action::kReverseSubtract}},
    {"_smin", {Action::kSignedMin}},
    {"_min_i", {Action::kSignedMin}},
    {"_min_rtn_i", {Action::kSignedMin}},
    {"min", {Action::kUnsignedMin}},
    {"_smax", {Action::kSignedMax}},
    {"_max_i", {Action::kSignedMax}},
    {"_max_rtn_i", {Action::kSignedMax}},
    {"max", {Action::kUnsignedMax}},
    {"_and", {Action::kAnd}},
    {"_or", {Action::kOr}},
    {"_xor", {Action::kXor}},
    {"_inc", {Action::kIncrement}},
    {"_dec", {Action::kDecrement}},
};

auto MakeTable() {
  std::array<MemoryOp, isa::gcn::kOpcodeCount> table = {};
  for (size_t opcode = 0; opcode < table.size(); ++opcode) {
    const isa::gcn::OpcodeInfo& info = Info(static_cast<isa::gcn::Opcode>(opcode));
    if (info.format < isa::gcn::Format::kDs) continue;
    const auto* meaning = std::ranges::find_if(kMeanings, [&info](const auto& each) {
      return info.name.find(each.first) != std::string_view::npos;
    });
    if (meaning != std::end(kMeanings)) table[opcode] = meaning->second;
    table[opcode].stores_high_half = info.name.ends_with("_d16_hi");
  }
  return table;
}

}  // namespace

MemoryOp MemoryOpOf(isa::gcn::Opcode opcode) {
  static const auto kTable = MakeTable();
  return kTable[static_cast<int>(opcode)];
}

uint32_t Update(MemoryOp op, uint32_t word, uint64_t address, uint32_t data, uint32_t comparand) {
  const bool signed_less = static_cast<int32_t>(data) < static_cast<int32_t>(word);
  switch (op.action) {
    case Action::kLoad:
    case Action::kLoadSigned: return word;
    case Action::kStore: {
      const uint32_t shift = (address & (4 - op.bytes)) * 8;
      const uint32_t mask = ~0U >> (32 - op.bytes * 8) << shift;
      return (word & ~mask) | (data >> (op.stores_high_half ? 16 : 0) << shift & mask);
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
  }
  return word;
}

}  // namespace wavediff::oracle::amdgpu
