#include "backend/builtin/r600/packer.h"

#include <algorithm>

#include "backend/common/options.h"

namespace wavediff::backend::r600 {
namespace {

constexpr uint8_t kVectorSlots = 0b01111;
constexpr uint8_t kXyzSlots = 0b00111;
constexpr uint8_t kTransBit = 1 << hw::kTransSlot;

// What the address register must hold for the instruction.
Temp IndexOf(const Instruction& instruction) {
  const bool is_element =
      instruction.form == Form::kLoadElement || instruction.form == Form::kStoreElement;
  return is_element ? instruction.sources[1].temp() : kNoTemp;
}

}  // namespace

Packer::Packer(Function& function, const isa::Chip& chip, Faults faults)
    : function_(function),
      chip_(chip),
      faults_(faults),
      all_slots_(chip.has_trans_slot ? kVectorSlots | kTransBit : kVectorSlots),
      reads_left_(function.temps.size()) {
  for (const Instruction& instruction : function.code) {
    for (const Operand& source : instruction.Sources()) ++reads_left_[source.temp()];
  }
  for (const TempInfo& info : function.temps) {
    if (info.array_length != 0) live_[info.channel] += info.array_length;
  }
  for (const Temp input : function.inputs) ++live_[function.temps[input].channel];
}

void Packer::Start(Bundle& bundle) {
  bundle_ = &bundle;
  ports_ = {};
}

void Packer::Account(const Instruction& instruction) {
  for (const Operand& source : instruction.Sources()) {
    if (!source.IsTemp() || --reads_left_[source.value] != 0) continue;
    const TempInfo& info = function_.temps[source.value];
    if (!info.is_variable) --live_[info.channel];
  }
  for (const Temp result : instruction.results) {
    const TempInfo& info = function_.temps[result];
    if (result != kNoTemp && !info.is_variable) ++live_[info.channel];
  }
}

uint8_t Packer::ChannelsFor(Temp result) const {
  const TempInfo& info = function_.temps[result];
  if (info.channel != kAnyChannel) return 1 << info.channel;
  uint8_t channels = 0;
  for (int channel = 0; channel < kChannels; ++channel) {
    if (function_.groups[info.group].members[channel] == kNoTemp) channels |= 1 << channel;
  }
  return channels;
}

// The fullest channel decides how many registers the shader takes, so prefer the emptiest.
int Packer::PickChannel(Temp result, uint8_t channels) const {
  const uint8_t preferred = function_.temps[result].preferred_channel;
  if (preferred != kAnyChannel && Bits(channels).Has(preferred)) return preferred;
  int best = Bits(channels).First();
  for (const int channel : Bits(channels)) {
    if (live_[channel] < live_[best]) best = channel;
  }
  return best;
}

void Packer::Bind(Temp result, uint8_t channel) {
  TempInfo& info = function_.temps[result];
  info.channel = channel;
  if (info.group != kNoGroup) function_.groups[info.group].members[channel] = result;
}

Slot& Packer::Fill(int index, const Instruction& instruction, std::span<const Operand> sources) {
  Slot& slot = bundle_->slots[index];
  slot = {.op = instruction.op,
          .source_count = static_cast<uint8_t>(sources.size()),
          .channel = static_cast<uint8_t>(index),
          .clamp = instruction.clamp,
          .omod = instruction.omod,
          .line = instruction.line};
  for (size_t i = 0; i < sources.size(); ++i) {
    slot.sources[i] = sources[i];
    if (sources[i].IsTemp()) slot.sources[i].channel = function_.temps[sources[i].value].channel;
  }
  return slot;
}

// No field names a slot. An instruction goes to that of its result's channel, and to t only if that
// one is taken or it runs nowhere else.
uint8_t Packer::PlaceScalar(const Instruction& instruction) {
  const hw::SlotClass slots = hw::SlotsOf(instruction.op, chip_);
  if (slots == hw::SlotClass::kFour) return PlaceReplicated(instruction, kVectorSlots);
  if (slots == hw::SlotClass::kThreePlus) return PlaceReplicated(instruction, kXyzSlots);

  const Temp result = instruction.results[0];
  const uint8_t channels = ChannelsFor(result);
  const uint8_t vacant = slots == hw::SlotClass::kTrans ? 0 : channels & ~bundle_->used;
  if (vacant == 0 && (slots == hw::SlotClass::kVector || bundle_->Has(hw::kTransSlot))) return 0;
  const int channel = PickChannel(result, vacant != 0 ? vacant : channels);
  const int index = vacant != 0 ? channel : hw::kTransSlot;

  const size_t count = instruction.form == Form::kScalar ? instruction.source_count : 1;
  Slot& slot = Fill(index, instruction, instruction.Sources().first(count));
  slot.channel = channel;
  slot.result = result;
  if (instruction.form == Form::kLoadElement) {
    slot.sources[0].element = instruction.element;
    slot.sources[0].relative = IndexOf(instruction) != kNoTemp;
  } else if (instruction.form == Form::kStoreElement) {
    slot.element = instruction.element;
    slot.relative = IndexOf(instruction) != kNoTemp;
  }
  return 1 << index;
}

// Cayman has no t slot. What ran there stands in several vector slots, of which one writes.
uint8_t Packer::PlaceReplicated(const Instruction& instruction, uint8_t slots) {
  const Temp result = instruction.results[0];
  const uint8_t channels = ChannelsFor(result) & ~bundle_->used;
  if ((bundle_->used & slots) != 0 || channels == 0) return 0;
  const int channel = PickChannel(result, channels);
  slots |= 1 << channel;
  for (const int index : Bits(slots)) Fill(index, instruction, instruction.Sources());
  bundle_->slots[channel].result = result;
  return slots;
}

uint8_t Packer::PlaceFour(const Instruction& instruction) {
  if ((bundle_->used & kVectorSlots) != 0) return 0;
  for (int index = 0; index < kChannels; ++index) {
    Slot& slot = Fill(index, instruction, instruction.Sources().subspan(2 * index, 2));
    if (instruction.form == Form::kVector) slot.result = instruction.results[index];
  }
  if (instruction.form == Form::kReduction) {
    const Temp sum = instruction.results[0];
    bundle_->slots[PickChannel(sum, ChannelsFor(sum))].result = sum;
    for (int i = 0; i < 2 && faults_.Has(Fault::kDot4SlotModifier); ++i) {
      bundle_->slots[1].sources[i].neg = bundle_->slots[0].sources[i].neg;
      bundle_->slots[1].sources[i].abs = bundle_->slots[0].sources[i].abs;
    }
  }
  return kVectorSlots;
}

uint8_t Packer::PlaceExchange(const Instruction& instruction) {
  uint8_t slots = 0;
  for (int i = 0; i < instruction.source_count; ++i) {
    const int index = function_.temps[instruction.results[i]].channel;
    if (bundle_->Has(index)) return 0;
    Fill(index, instruction, instruction.Sources().subspan(i, 1)).result = instruction.results[i];
    slots |= 1 << index;
  }
  return slots;
}

uint8_t Packer::Place(const Instruction& instruction) {
  switch (instruction.form) {
    case Form::kScalar:
    case Form::kLoadElement:
    case Form::kStoreElement: return PlaceScalar(instruction);
    case Form::kReduction:
    case Form::kVector: return PlaceFour(instruction);
    case Form::kExchange: return PlaceExchange(instruction);
    case Form::kCopy:
    case Form::kFetch:
    case Form::kMarker: break;
  }
  throw InternalError("only ALU instructions go in a bundle");
}

bool Packer::TryAdd(const Instruction& instruction) {
  const Temp index = IndexOf(instruction);
  if (index != kNoTemp && bundle_->index != kNoTemp && bundle_->index != index) return false;
  ConstantBudget constants = bundle_->constants;
  for (const Operand& source : instruction.Sources()) {
    if (!constants.Take(source)) return false;
  }
  const uint8_t added = Place(instruction);
  if (added == 0) return false;

  bundle_->used |= added;
  if (!ports_.Fit(*bundle_, added) && !faults_.Has(Fault::kBankSwizzleUnchecked)) {
    bundle_->used &= ~added;
    return false;
  }
  bundle_->constants = constants;
  if (index != kNoTemp) bundle_->index = index;
  for (const int slot : Bits(added)) {
    const Temp result = bundle_->slots[slot].result;
    if (result != kNoTemp) Bind(result, bundle_->slots[slot].channel);
  }
  Account(instruction);
  return true;
}

// Once no channel has two reads more than another, some bank swizzle fits.
void Packer::RelieveReadPorts(Instruction& instruction) {
  const std::span<Operand> sources = instruction.Sources();
  std::array<int, kChannels> reads = {};
  std::array<Temp, kChannels> last = {};
  for (auto source = sources.begin(); source != sources.end(); ++source) {
    const auto is_same = [&](const Operand& other) { return other.temp() == source->temp(); };
    if (!source->IsTemp() || std::any_of(sources.begin(), source, is_same)) continue;
    const uint8_t channel = function_.temps[source->value].channel;
    ++reads[channel];
    last[channel] = source->value;
  }
  const auto [fewest, most] = std::ranges::minmax_element(reads);
  if (*most - *fewest < 2) throw InternalError("an instruction does not fit an empty bundle");

  const Temp moved = last[most - reads.begin()];
  const Temp copy = function_.NewTemp({.channel = static_cast<uint8_t>(fewest - reads.begin())});
  reads_left_.push_back(0);
  ++reads_left_[moved];
  for (Operand& source : sources) {
    if (source.temp() != moved) continue;
    source.value = copy;
    --reads_left_[moved];
    ++reads_left_[copy];
  }
  TryAdd({.op = AluOp::kMov,
          .source_count = 1,
          .line = instruction.line,
          .results = {copy},
          .sources = {Operand::Of(moved)}});
}

}  // namespace wavediff::backend::r600
