// MUBUF, MTBUF, FLAT, global and scratch instructions.
#include <fmt/format.h>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/descriptors.h"
#include "oracle/amdgpu/memory_ops.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::gcn::kAddressSlot;
using isa::gcn::kDataSlot;

// The scratch of all the waves in flight. Reading another wave's is harmless; writing it is not.
// A wave's offset in it is one SGPR.
constexpr uint64_t kScratchRingBytes = uint64_t{1} << 32;
constexpr uint64_t kAttributeRingBytes = uint64_t{1} << 32;

class BufferAccess {
 public:
  BufferAccess(Context& context, Wave& wave, const Step& step)
      : context_(context),
        wave_(wave),
        step_(step),
        in_(step.instruction),
        op_(MemoryOpOf(step.opcode())),
        is_flat_(step.info->format != Format::kMubuf && step.info->format != Format::kMtbuf),
        is_scratch_(step.info->format == Format::kScratch) {
    elements_ = step.reads[kDataSlot].count / (op_.action == Action::kCompareSwap ? 2 : 1);
    if (!op_.Writes()) elements_ = step.writes[kDstSlot].count;
    if (has_halves_) elements_ = 2 * elements_ - (op_.keeps_other_half ? 1 : 0);
    if (is_flat_) return;
    const isa::DescriptorLayout layout = context.chip().descriptor_layout;
    buffer_ = UnpackBuffer(layout, &wave.sgprs[in_.src[isa::gcn::kResourceSlot].value]);
    scalar_offset_ = wave.Scalar(in_.src[isa::gcn::kScalarOffsetSlot]);
    if (step.info->format == Format::kMtbuf) {
      SetFormat(layout, in_.data_format, in_.number_format, buffer_);
      buffer_.selects = kSelectXyzw;
    }
  }

  void Run() {
    const LaneMask exec = wave_.exec();
    if (buffer_.swizzled && scalar_offset_ != 0 && context_.chip().swizzle_covers_scalar_offset &&
        exec.Any()) {
      RaiseUnsupported(context_.code, step_, "a scalar offset into a swizzled buffer");
    }
    const int channels = op_.is_formatted && exec.Any() ? Channels() : elements_;
    const Registers dst = step_.writes[kDstSlot];
    for (const int lane : exec) {
      // A load may overwrite its own address, so nothing is written until all is read.
      shader::Vec4Bits words = {};
      if (step_.Has(Trait::kAtomic)) {
        words = Atomic(lane);
      } else {
        for (int element = 0; element < channels; ++element)
          words[element] = Transfer(lane, element, channels);
      }
      for (int i = 0; i < dst.count; ++i) {
        uint32_t& cell = wave_.vgprs[dst.first + i][lane];
        cell = has_halves_        ? TwoChannels(words, 2 * i, cell)
               : op_.is_formatted ? SelectChannel(words, i)
                                  : Deposit(op_, cell, words[i]);
      }
    }
  }

 private:
  int Channels() const {
    switch (buffer_.data_format) {
      case kFormatInvalid: return 0;
      case kFormat32: return 1;
      case kFormat32x2: return 2;
      case kFormat32x3: return 3;
      case kFormat32x4: return 4;
      default: break;
    }
    if (context_.memory.Find(buffer_.base).region == nullptr) {
      RaiseBadAccess(context_.code, step_, wave_.exec(), "junk-descriptor",
                     "has a descriptor that points to unmapped memory");
    }
    RaiseUnsupported(context_.code, step_, "a buffer format whose channels are not 32 bits");
  }

  uint32_t SelectChannel(const shader::Vec4Bits& words, int channel) const {
    const uint32_t select = buffer_.selects >> (3 * channel) & 7;
    if (select >= 4) return words[select - 4];
    if (select != 1) return 0;
    return buffer_.number_format == kNumberFloat ? AsBits(1) : 1;
  }

  shader::Scalar ChannelType() const {
    return buffer_.number_format == kNumberFloat  ? shader::Scalar::kFloat
           : buffer_.number_format == kNumberSint ? shader::Scalar::kInt
                                                  : shader::Scalar::kUint;
  }

  uint32_t TwoChannels(const shader::Vec4Bits& words, int first, uint32_t old) const {
    const auto half = [&](int n) {
      return NarrowedChannel(SelectChannel(words, n), ChannelType());
    };
    return half(first) | (first + 1 < elements_ ? half(first + 1) << 16 : old & 0xffff0000);
  }

  uint32_t Stored(int element, int lane) const {
    if (!has_halves_) return Source(kDataSlot, element, lane);
    return WidenedChannel(Source(kDataSlot, element / 2, lane) >> element % 2 * 16, ChannelType());
  }

  uint32_t Source(int slot, int offset, int lane) const {
    return wave_.vgprs[in_.src[slot].value + offset][lane];
  }
  uint64_t WideAddress(int lane) const {
    return Source(kAddressSlot, 0, lane) | uint64_t{Source(kAddressSlot, 1, lane)} << 32;
  }

  // Each dword of a lane's scratch lies in a row with those of the other lanes.
  uint64_t InRowsOfScratch(int lane, int64_t offset) const {
    const isa::Chip& chip = context_.chip();
    const uint64_t base = !chip.has_global             ? scratch_address_ + wave_.scratch_offset
                          : chip.flat_scratch_in_sgprs ? wave_.Pair(chip.sgpr_count)
                                                       : wave_.flat_scratch;
    return (base & AddressSpace::kLow48Bits) + (offset & ~3) * wave_.size + lane * 4 + (offset & 3);
  }

  uint64_t ScratchAddress(int lane, int64_t offset) const {
    const bool is_signed = context_.chip().scratch_registers_are_signed;
    for (const uint32_t part :
         {wave_.Scalar(in_.src[1]),
          in_.src[kAddressSlot].IsNone() ? 0 : Source(kAddressSlot, 0, lane)}) {
      offset += is_signed ? int64_t{static_cast<int32_t>(part)} : int64_t{part};
    }
    return InRowsOfScratch(lane, offset);
  }

  // Nothing if the descriptor's range check fails.
  std::optional<uint64_t> AddressOf(int lane, int element, int channels) const {
    const int64_t constant = in_.immediate + element * 4;
    if (is_scratch_) return ScratchAddress(lane, constant);
    if (is_flat_) {
      if (step_.info->format == Format::kFlat &&
          Source(kAddressSlot, 1, lane) == isa::kPrivateAperture)
        return InRowsOfScratch(lane, Source(kAddressSlot, 0, lane) + constant);
      if (in_.src[1].IsNone()) return WideAddress(lane) + constant;
      return wave_.Pair(in_.src[1].value) + Source(kAddressSlot, 0, lane) + constant;
    }
    if (buffer_.data_format == kFormatInvalid && !buffer_.adds_lane) return std::nullopt;
    const uint64_t base = buffer_.base + scalar_offset_;
    if (in_.addr64) return base + WideAddress(lane) + constant;

    const uint32_t offset = constant + (in_.offen ? Source(kAddressSlot, in_.idxen, lane) : 0);
    const uint64_t index =
        uint64_t{in_.idxen ? Source(kAddressSlot, 0, lane) : 0} + (buffer_.adds_lane ? lane : 0);
    // A formatted access is checked as a whole, and the others dword by dword.
    const uint32_t last = op_.is_formatted ? offset + (channels - 1 - element) * 4 : offset;
    if (!buffer_.adds_lane && !InRange(index, last)) return std::nullopt;
    if (!buffer_.swizzled) return base + index * buffer_.stride + offset;
    const uint32_t lanes = buffer_.index_stride;
    const uint32_t bytes = buffer_.element_bytes;
    const uint64_t row = (index >> std::countr_zero(lanes)) * buffer_.stride + (offset & -bytes);
    return base + row * lanes + (index & (lanes - 1)) * bytes + (offset & (bytes - 1));
  }

  bool InRange(uint64_t index, uint64_t offset) const {
    switch (buffer_.range_check) {
      case RangeCheck::kIndexAndOffset:
        return index < buffer_.records && offset + op_.bytes <= buffer_.stride;
      case RangeCheck::kIndex: return index < buffer_.records;
      case RangeCheck::kEmpty: return buffer_.records != 0;
      case RangeCheck::kBytes: return offset + op_.bytes + scalar_offset_ <= buffer_.records;
      case RangeCheck::kByStride: break;
    }
    // Whether the scalar offset counts is not agreed on. Counting it never faults.
    if (buffer_.stride != 0 && !context_.chip().indexed_buffer_size_in_bytes) {
      return index < buffer_.records;
    }
    return index * buffer_.stride + offset + scalar_offset_ < buffer_.records;
  }

  // One element of one lane.
  struct Place {
    MemoryOp op;
    uint64_t address = 0;
    int lane = 0;
    int element = 0;
  };

  void Note(Space space, const Place& at, uint32_t buffer = 0, uint32_t word = 0) {
    context_.Note({space, static_cast<uint8_t>(at.lane), static_cast<uint8_t>(at.element), buffer,
                   word, at.op.BytesAt(at.address)});
  }

  std::optional<Place> PlaceOf(int lane, int element, int channels) {
    const std::optional<uint64_t> address = AddressOf(lane, element, channels);
    const Place place = {op_, address.value_or(0), lane, element};
    if (!address) Note(Space::kOutOfRange, place);
    return address ? std::optional(place) : std::nullopt;
  }

  // Drivers have the chips with flat instructions take any alignment, but not in scratch.
  uint32_t Transfer(int lane, int element, int channels) {
    std::optional<Place> place = PlaceOf(lane, element, channels);
    if (!place) return 0;
    if (!context_.chip().has_flat || is_scratch_ || buffer_.swizzled)
      place->address &= -uint64_t{op_.bytes};
    // A channel of the format that is not given gets zero, or on the chips with scopes the first.
    const bool is_given = element < elements_;
    const uint32_t data = op_.Writes() && (is_given || context_.chip().has_scopes)
                              ? Stored(is_given ? element : 0, lane)
                              : 0;
    return ByBytes(op_, place->address, data, [&](MemoryOp op, uint64_t address, uint32_t part) {
      const Place at = {op, address, lane, element};
      if (!op.Writes()) return Load(at);
      if (context_.chip().has_attribute_ring && address - ring_address_ < kAttributeRingBytes) {
        StoreParameter(at, part);
      } else {
        uint32_t& word = Writable(at);
        word = Insert(op, word, address, part);
      }
      return 0U;
    });
  }

  shader::Vec4Bits Atomic(int lane) {
    std::array<uint32_t*, 2> cells = {};
    for (int element = elements_; element-- > 0;) {
      const std::optional<Place> place = PlaceOf(lane, element, elements_);
      if (!place) return {};
      cells[element] = &Writable(*place);
    }
    if (elements_ > 1 && cells[1] != cells[0] + 1)
      RaiseUnsupported(context_.code, step_, "a wide atomic on swizzled memory");
    const Row* data = &wave_.vgprs[in_.src[kDataSlot].value];
    const uint64_t old = Update(op_.action, std::span(cells[0], elements_), data,
                                data + (op_.action == Action::kCompareSwap ? elements_ : 0), lane);
    return {static_cast<uint32_t>(old), static_cast<uint32_t>(old >> 32)};
  }

  uint32_t Load(const Place& at) {
    const uint32_t* cell = nullptr;
    if (at.address - scratch_address_ < kScratchRingBytes) {
      cell = InScratch(at);
    } else if (IsShared(at)) {
      cell = InLds(at);
    } else {
      const auto [region, word] = context_.memory.Find(at.address);
      if (region == nullptr) Fault(at.address, at.lane, "where nothing is mapped");
      if (word < region->size) cell = &region->words[word];
      Note(cell != nullptr ? region->space : Space::kOutOfRange, at, region->buffer, word);
    }
    return Extract(at.op, cell != nullptr ? *cell : GarbageAt(at.address), at.address);
  }

  uint32_t& Writable(const Place& at) {
    if (at.address - scratch_address_ < kScratchRingBytes) {
      uint32_t* cell = InScratch(at);
      if (cell == nullptr) Fault(at.address, at.lane, "which is outside its wave's scratch");
      wave_.last_scratch_store = {wave_.scoreboard.TicketOfNext(step_), step_.index};
      return *cell;
    }
    if (IsShared(at)) {
      uint32_t* cell = InLds(at);
      if (cell == nullptr) Fault(at.address, at.lane, "which is outside its workgroup's LDS");
      return *cell;
    }
    const auto [region, word] = context_.memory.Find(at.address);
    if (region == nullptr) Fault(at.address, at.lane, "where nothing is mapped");
    if (region->writable_words == nullptr || word >= region->size) {
      Fault(at.address, at.lane, "which is in no buffer");
    }
    Note(region->space, at, region->buffer, word);
    context_.NoteStore(wave_, step_, at.lane);
    return region->writable_words[word];
  }

  bool IsShared(const Place& at) const {
    return step_.info->format == Format::kFlat && at.address >> 32 == isa::kSharedAperture;
  }

  uint32_t* InLds(const Place& at) {
    const uint32_t word = static_cast<uint32_t>(at.address) / 4;
    const bool inside = word < context_.lds.size();
    Note(inside ? Space::kLds : Space::kOutOfRange, at, 0, word);
    return inside ? &context_.lds[word] : nullptr;
  }

  // Null outside the wave's own.
  uint32_t* InScratch(const Place& at) {
    const uint64_t word = (at.address - scratch_address_ - wave_.scratch_offset) / 4;
    if (wave_.scratch.empty()) Fault(at.address, at.lane, "but the program has no scratch");
    const bool inside = word < wave_.scratch.size();
    Note(inside ? Space::kScratch : Space::kOutOfRange, at, 0, inside ? word : 0);
    return inside ? &wave_.scratch[word] : nullptr;
  }

  void StoreParameter(const Place& at, uint32_t value) {
    if (at.op.bytes != 4) RaiseUnsupported(context_.code, step_, "this use of the attribute ring");
    const uint64_t offset = at.address - ring_address_;
    if (!StoreToRing(context_, wave_, step_, {offset, value})) {
      Fault(at.address, at.lane, "which is outside its group's part of the attribute ring");
    }
    Note(Space::kAttributeRing, at, 0, (offset - wave_.ring_offset) / 4);
  }

  uint32_t GarbageAt(uint64_t address) const {
    return Garbage(context_.options.garbage_seed, static_cast<uint32_t>(address));
  }

  [[noreturn]] void Fault(uint64_t address, int lane, std::string_view why) const {
    const std::string_view rule =
        is_scratch_ || buffer_.base == scratch_address_      ? "outside-scratch"
        : is_flat_ || in_.addr64                             ? "junk-pointer"
        : buffer_.base - ring_address_ < kAttributeRingBytes ? "outside-attribute-ring"
                                                             : "junk-descriptor";
    RaiseBadAccess(context_.code, step_, LaneMask::Lane(lane), rule,
                   fmt::format("in lane {} {} {:#x}, {}", lane,
                               op_.Writes() ? "stores to" : "loads from", address, why));
  }

  Context& context_;
  Wave& wave_;
  const Step& step_;
  const Instruction& in_;
  const uint64_t scratch_address_ = context_.code.program().gcn.scratch_address;
  const uint64_t ring_address_ = context_.code.program().gcn.ring_address;
  const bool has_halves_ = step_.Has(Trait::kHalfChannels);
  MemoryOp op_;
  bool is_flat_;  // It has no descriptor.
  bool is_scratch_;
  int elements_ = 0;
  BufferDescriptor buffer_;
  uint32_t scalar_offset_ = 0;
};

}  // namespace

void RunBuffer(Context& context, Wave& wave, const Step& step) {
  // The vector cache holds no values here: caches.cc judges whether a load could miss a store.
  if (step.Does(Action::kInvalidate) || step.Does(Action::kWriteBack)) return;
  BufferAccess(context, wave, step).Run();
}

}  // namespace wavediff::oracle::amdgpu
