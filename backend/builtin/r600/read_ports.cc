#include "backend/builtin/r600/read_ports.h"

#include <bit>

namespace wavediff::backend::r600 {
namespace {

using Cycles = std::array<uint8_t, 3>;
constexpr std::array<Cycles, 6> kVectorCycles = {
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
constexpr std::array<Cycles, 4> kTransCycles = {{{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}}};
constexpr uint8_t kInterpolationSwizzle = 5;
constexpr int kMaxTransConstants = 2;

// Two temps that one bundle reads in the same channel are both live, so their registers differ.
uint32_t RegisterOf(const Operand& operand) {
  return operand.value << 8 | uint32_t{operand.relative} << 7 | operand.element;
}

int CountConstants(const Slot& slot) {
  int count = 0;
  for (const Operand& source : slot.Sources()) {
    count += source.kind == Operand::Kind::kImmediate || source.kind == Operand::Kind::kUniform;
  }
  return count;
}

// May leave the table half changed if it fails.
bool Reserve(ReadPorts::Table& table, const Slot& slot, bool is_trans, uint8_t swizzle) {
  // The t slot reads its constants in the first cycles, one in each.
  const int first_cycle = is_trans ? CountConstants(slot) : 0;
  if (first_cycle > kMaxTransConstants) return false;
  const Cycles& cycles = is_trans ? kTransCycles[swizzle] : kVectorCycles[swizzle];
  for (int i = 0; i < slot.source_count; ++i) {
    const Operand& source = slot.sources[i];
    if (!source.IsTemp() && source.kind != Operand::Kind::kPrevious) continue;
    if (cycles[i] < first_cycle) return false;
    if (!source.IsTemp()) continue;
    const bool repeats_first =
        i == 1 && slot.sources[0].IsTemp() && RegisterOf(slot.sources[0]) == RegisterOf(source);
    if (repeats_first && !is_trans) continue;
    uint32_t& port = table[cycles[i]][source.channel];
    if (port != 0 && port != RegisterOf(source)) return false;
    port = RegisterOf(source);
  }
  return true;
}

// A bit for each swizzle worth trying: one of those that read the slot's registers alike.
uint8_t SwizzlesFor(const Slot& slot, bool is_trans) {
  if (slot.op == AluOp::kInterpXy || slot.op == AluOp::kInterpZw) return 1 << kInterpolationSwizzle;
  if (is_trans) return 0b1111;
  int registers = 0;
  for (int i = 0; i < slot.source_count; ++i) registers |= int{slot.sources[i].IsTemp()} << i;
  switch (registers) {
    case 0b000: return 0b000001;
    case 0b001: return 0b010101;
    case 0b010: return 0b001011;
    case 0b100: return 0b000111;
    default: return 0b111111;
  }
}

// Sets the swizzles of `slots` and updates the table only if it succeeds.
bool Search(Bundle& bundle, uint8_t slots, ReadPorts::Table& table) {
  if (slots == 0) return true;
  const int index = std::countr_zero(slots);
  Slot& slot = bundle.slots[index];
  const bool is_trans = index == hw::kTransSlot;
  for (const int swizzle : Bits(SwizzlesFor(slot, is_trans))) {
    ReadPorts::Table extended = table;
    if (Reserve(extended, slot, is_trans, swizzle) &&
        Search(bundle, slots & (slots - 1), extended)) {
      slot.bank_swizzle = swizzle;
      table = extended;
      return true;
    }
  }
  return false;
}

// Spares the search its worst case: no swizzle reads four registers in one channel.
bool IsAnyChannelOverbooked(const Bundle& bundle) {
  std::array<std::array<uint32_t, 3>, kChannels> registers = {};
  for (const int slot : bundle.Used()) {
    for (const Operand& source : bundle.slots[slot].Sources()) {
      if (!source.IsTemp()) continue;
      auto& seen = registers[source.channel];
      size_t i = 0;
      while (i < seen.size() && seen[i] != 0 && seen[i] != RegisterOf(source)) ++i;
      if (i == seen.size()) return true;
      seen[i] = RegisterOf(source);
    }
  }
  return false;
}

}  // namespace

bool ReadPorts::Fit(Bundle& bundle, uint8_t added) {
  if (Search(bundle, added, table_)) return true;
  if (added == bundle.used || IsAnyChannelOverbooked(bundle)) return false;
  Table fresh = {};
  if (!Search(bundle, bundle.used, fresh)) return false;
  table_ = fresh;
  return true;
}

bool HasLegalBankSwizzles(const Bundle& bundle) {
  ReadPorts::Table table = {};
  for (const int index : bundle.Used()) {
    const Slot& slot = bundle.slots[index];
    if (!Reserve(table, slot, index == hw::kTransSlot, slot.bank_swizzle)) return false;
  }
  return true;
}

}  // namespace wavediff::backend::r600
