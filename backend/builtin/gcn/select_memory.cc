// Instruction selection: descriptors, buffers, shared memory and private arrays.
#include <algorithm>
#include <array>
#include <utility>

#include "backend/builtin/gcn/alu_opcodes.h"
#include "backend/builtin/gcn/selector.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Op;
using enum isa::gcn::Opcode;

// By the number of words, from 1. There is no scalar load of three.
constexpr Opcode kScalarLoads[] = {s_buffer_load_dword, s_buffer_load_dwordx2,
                                   s_buffer_load_dwordx4, s_buffer_load_dwordx4};
constexpr Opcode kVectorLoads[] = {buffer_load_dword, buffer_load_dwordx2, buffer_load_dwordx3,
                                   buffer_load_dwordx4};
constexpr Opcode kStores[] = {buffer_store_dword, buffer_store_dwordx2, buffer_store_dwordx3,
                              buffer_store_dwordx4};
constexpr Opcode kFormatLoads[] = {buffer_load_format_x, buffer_load_format_xy,
                                   buffer_load_format_xyz, buffer_load_format_xyzw};

struct AtomicOpcodes {
  Opcode buffer;
  Opcode shared;
  Opcode shared_returning;
};
// By ir::Atomic.
constexpr AtomicOpcodes kAtomics[] = {
    {buffer_atomic_add, ds_add_u32, ds_add_rtn_u32},
    {buffer_atomic_smin, ds_min_i32, ds_min_rtn_i32},
    {buffer_atomic_umin, ds_min_u32, ds_min_rtn_u32},
    {buffer_atomic_smax, ds_max_i32, ds_max_rtn_i32},
    {buffer_atomic_umax, ds_max_u32, ds_max_rtn_u32},
    {buffer_atomic_and, ds_and_b32, ds_and_rtn_b32},
    {buffer_atomic_or, ds_or_b32, ds_or_rtn_b32},
    {buffer_atomic_xor, ds_xor_b32, ds_xor_rtn_b32},
    {buffer_atomic_swap, ds_write_b32, ds_wrxchg_rtn_b32},
    {buffer_atomic_cmpswap, ds_cmpst_b32, ds_cmpst_rtn_b32},
};

constexpr AtomicOpcodes kWideAtomics[] = {
    {buffer_atomic_add_x2, ds_add_u64, ds_add_rtn_u64},
    {buffer_atomic_smin_x2, ds_min_i64, ds_min_rtn_i64},
    {buffer_atomic_umin_x2, ds_min_u64, ds_min_rtn_u64},
    {buffer_atomic_smax_x2, ds_max_i64, ds_max_rtn_i64},
    {buffer_atomic_umax_x2, ds_max_u64, ds_max_rtn_u64},
    {buffer_atomic_and_x2, ds_and_b64, ds_and_rtn_b64},
    {buffer_atomic_or_x2, ds_or_b64, ds_or_rtn_b64},
    {buffer_atomic_xor_x2, ds_xor_b64, ds_xor_rtn_b64},
    {buffer_atomic_swap_x2, ds_write_b64, ds_wrxchg_rtn_b64},
    {buffer_atomic_cmpswap_x2, ds_cmpst_b64, ds_cmpst_rtn_b64},
};

// For the chips that lack ds_cmpst.
constexpr AtomicOpcodes kCompareAndStore[] = {
    {buffer_atomic_cmpswap, ds_cmpstore_b32, ds_cmpstore_rtn_b32},
    {buffer_atomic_cmpswap_x2, ds_cmpstore_b64, ds_cmpstore_rtn_b64}};

AtomicOpcodes OpcodesOf(const isa::Chip& chip, const ir::Instruction& atomic) {
  const AtomicOpcodes opcodes =
      (atomic.words > 1 ? kWideAtomics : kAtomics)[static_cast<size_t>(atomic.atomic)];
  return HasOpcode(chip, opcodes.shared) ? opcodes : kCompareAndStore[atomic.words - 1];
}

constexpr uint32_t kMaxSharedOffset = 0xffff;
constexpr uint32_t kDescriptorSizeWord = 2;

}  // namespace

// A descriptor must be in SGPRs, so lanes with different ones take turns.
bool Selector::NeedsWaterfall(Value value) const {
  if (!source_[value].non_uniform || faults_.Has(Fault::kWaterfallSkipped)) return false;
  return uniformity_.IsDivergent(source_.operand(value, 0)) ||
         (ir::IsTexture(source_[value].op) &&
          uniformity_.IsDivergent(source_.operand(value, ir::kSamplerIndexSlot)));
}

// The caller has its vector operands ready, and emits just the access before EndAccess.
Selector::Access Selector::BeginAccess(Value value) {
  const ir::Instruction& instruction = source_[value];
  const bool has_sampler = ir::HasSampler(instruction.op);
  const bool is_addressed = source_.resources[instruction.resource].addressed;
  const Value index = source_.operand(value, 0);
  const Value sampler_index = has_sampler ? source_.operand(value, ir::kSamplerIndexSlot) : index;
  Access access;
  if (!NeedsWaterfall(value)) {
    access.resource =
        is_addressed ? DescriptorAt(Get(index)) : Descriptor(instruction.resource, index);
    if (has_sampler) access.sampler = Descriptor(instruction.sampler, sampler_index);
    return access;
  }
  out_.Emit(Kind::kWaterfall);
  Operand turn = kAllLanes;
  const auto first_lanes = [&](Operand per_lane) {
    if (!per_lane.IsVgpr()) return per_lane;
    const Operand first = out_.ToScalar(per_lane);
    const Operand same = out_.Valu(v_cmp_eq_u32, first, per_lane);
    turn = turn.IsConstant() ? same : out_.Salu(s_and_b64, turn, same);
    return first;
  };
  const Operand element = first_lanes(Get(index));
  const Operand sampler = sampler_index == index ? element : first_lanes(Get(sampler_index));
  access.waiting = out_.Salu(s_and_saveexec_b64, turn);
  access.resource =
      is_addressed ? DescriptorAt(element) : LoadDescriptor(instruction.resource, element, true);
  if (has_sampler) access.sampler = LoadDescriptor(instruction.sampler, sampler, true);
  return access;
}

void Selector::EndAccess(const Access& access) {
  if (!access.waiting.IsNone()) out_.Emit(Kind::kEndWaterfall, access.waiting);
}

// The latest descriptors are used again. Keeping more would crowd the scalar registers.
Operand Selector::Descriptor(uint32_t resource, Value index) {
  const uint32_t limit = target_.options.register_limit;
  int budget = std::min(chip_.sgpr_count, limit != 0 ? static_cast<int>(limit) : 1000) * 2 / 5;
  for (auto cached = descriptors_.rbegin(); cached != descriptors_.rend() && budget > 0; ++cached) {
    if (cached->resource == resource && cached->index == index) return cached->descriptor;
    budget -= cached->descriptor.size;
  }
  // Where only helpers took a branch, exact code runs with no lane, and scalar loads go on anyway.
  const bool may_be_junk = !function_.live.IsNone() && divergent_depth_ != 0;
  const Operand descriptor = LoadDescriptor(resource, Get(index), may_be_junk);
  descriptors_.push_back({resource, index, descriptor});
  return descriptor;
}

Operand Selector::LoadDescriptor(uint32_t resource, Operand index, bool may_be_junk) {
  const ir::DescriptorRange& range = target_.launch.abi.descriptors[resource];
  const Operand stride = Constant(range.stride);
  Operand offset;
  if (index.IsNone() || index.IsConstant()) {
    offset = Constant(std::min(index.id, range.count - 1) * range.stride);
  } else if (may_be_junk) {
    const Operand element = out_.Salu(s_min_u32, out_.ToScalar(index), Constant(range.count - 1));
    offset = out_.Salu(s_mul_i32, element, stride);
  } else if (index.IsVgpr()) {
    offset = out_.Valu(v_mul_u32_u24, stride, index);
  } else {
    offset = out_.Salu(s_mul_i32, index, stride);
  }
  const bool is_image = range.kind == isa::DescriptorKind::kImage;
  return ScalarLoad(is_image ? s_load_dwordx8 : s_load_dwordx4, descriptor_table_, offset,
                    range.first);
}

// For all the 4 GiB whose addresses have this high word. No range check guards a stray lane then.
Operand Selector::DescriptorAt(Operand high_word) {
  const std::array words = {Constant(0),
                            out_.Salu(s_and_b32, out_.ToScalar(high_word), Constant(0xffff)),
                            Constant(~0U), Constant(ir::RawBufferFormat(chip_))};
  const Operand descriptor = out_.Sgpr(4);
  for (uint32_t i = 0; i < words.size(); ++i) out_.Copy(descriptor.Part(i), words[i]);
  return descriptor;
}

// Loads from `offset` + `bytes`. The offset is the same in all lanes, wherever it is held.
Operand Selector::ScalarLoad(Opcode opcode, Operand base, Operand offset, uint32_t bytes) {
  offset = out_.ToScalar(offset);
  if (offset.IsConstant()) bytes += std::exchange(offset, {}).id;
  const bool from_buffer = base.size == 4;
  const bool in_bytes =
      chip_.smem_offset_in_bytes != (from_buffer && faults_.Has(Fault::kSmemOffsetUnits));
  uint32_t field = in_bytes ? bytes : bytes / 4;
  const uint32_t field_limit = 1U << chip_.smem_offset_bits;
  if (from_buffer && faults_.Has(Fault::kSmemOffsetOverflow)) field %= field_limit;
  if (!offset.IsNone() && bytes != 0 && (!chip_.smem_sgpr_plus_immediate || field >= field_limit)) {
    offset = out_.Salu(s_add_i32, offset, Constant(bytes));
    field = 0;
  } else if (field >= field_limit && !chip_.smem_literal_offset) {
    offset = out_.ToSgpr(Constant(bytes));
    field = 0;
  }
  if (offset.IsNone() && opcode == s_buffer_load_dword && faults_.Has(Fault::kNullOffsetIsM0) &&
      !chip_.has_vccz_operand) {
    offset = kM0;
  }
  const Operand result =
      out_.Sgpr(isa::gcn::RegisterCount(function_.target(), isa::gcn::Info(opcode).dst));
  out_.Emit(opcode, result, base, offset).immediate = static_cast<int32_t>(field);
  return result;
}

// Nothing goes in the scalar offset, which the range check may leave out. There is room in the
// immediate for the rest of a split access.
Selector::BufferAddress Selector::AddressOf(Operand offset, uint32_t bytes) {
  if (offset.IsConstant()) bytes += std::exchange(offset, {}).id;
  BufferAddress address{.immediate = bytes};
  if (bytes > kMaxBufferOffset - 12) {
    address.immediate = 0;
    offset = offset.IsNone() ? Constant(bytes)
                             : out_.Valu(*VectorOpcode(chip_, Op::kIAdd), Constant(bytes), offset);
  }
  if (!offset.IsNone()) address.vector = out_.ToVgpr(offset);
  return address;
}

Instruction& Selector::EmitBufferAccess(Opcode opcode, Operand dst, Operand descriptor,
                                        BufferAddress address, Operand data) {
  Instruction& access = out_.Emit(opcode, dst, address.vector, descriptor, Constant(0));
  access.src[isa::gcn::kDataSlot] = data;
  access.immediate = static_cast<int32_t>(address.immediate);
  if (!address.vector.IsNone()) access.With(kOffsetInVgpr);
  if (!data.IsNone()) access.With(kSideEffect);
  return access;
}

// Some of an instruction's operands, in consecutive VGPRs.
Operand Selector::Data(Value value, size_t first, size_t count, bool is_overwritten) {
  std::array<Operand, 4> words;
  for (size_t i = 0; i < count; ++i) words[i] = Source(value, first + i);
  const std::span<const Operand> used = std::span(words).first(count);
  return is_overwritten ? out_.FreshTuple(used) : out_.Tuple(used);
}

Operand Selector::LoadBuffer(Value value) {
  const ir::Instruction& load = source_[value];
  if (uniformity_.IsScalar(value)) {
    const Operand descriptor = Descriptor(load.resource, source_.operand(value, 0));
    return ScalarLoad(kScalarLoads[load.words - 1], descriptor, Source(value, 1), load.literal);
  }
  const uint8_t words = load.words == 3 && !chip_.has_buffer_dwordx3 ? 4 : load.words;
  const BufferAddress address = AddressOf(Source(value, 1), load.literal);
  const Operand result = out_.Vgpr(words);
  const Access access = BeginAccess(value);
  const Opcode narrow = load.bits == 8 ? buffer_load_ubyte : buffer_load_ushort;
  EmitBufferAccess(load.bits < 32 ? narrow : kVectorLoads[words - 1], result, access.resource,
                   address);
  if (source_.resources[load.resource].addressed) out_.last().With(kNoStrayHelpers);
  // The vector cache of one compute unit does not see the stores of another.
  if (source_.resources[load.resource].coherent && !faults_.Has(Fault::kCoherentLoadCached)) {
    out_.last().With(kCoherent);
  }
  EndAccess(access);
  return result;
}

void Selector::StoreBuffer(Value value) {
  const ir::Instruction& store = source_[value];
  const Operand data = Data(value, 2, store.words, false);
  BufferAddress address = AddressOf(Source(value, 1), store.literal);
  const bool helpers_off = !(store.words == 1 && faults_.Has(Fault::kStoreInWqm));
  const uint32_t flags = (helpers_off ? kExact : Flag{}) |
                         (source_.resources[store.resource].coherent ? kCoherent : Flag{});
  const uint8_t first_size = store.words == 3 && !chip_.has_buffer_dwordx3 ? 2 : store.words;

  const Access access = BeginAccess(value);
  const bool is_byte = store.bits == 8 && !faults_.Has(Fault::kNarrowStoreTooWide);
  const Opcode narrow = is_byte ? buffer_store_byte : buffer_store_short;
  EmitBufferAccess(store.bits < 32 ? narrow : kStores[first_size - 1], {}, access.resource, address,
                   data.Part(0, first_size))
      .With(flags);
  Probe(value, isa::ProbeKind::kSideEffect);
  if (first_size < store.words) {
    address.immediate += 4 * first_size;
    EmitBufferAccess(buffer_store_dword, {}, access.resource, address, data.Part(first_size))
        .With(flags);
  }
  EndAccess(access);
}

// The old value comes back in the data registers.
Operand Selector::AtomicBuffer(Value value) {
  const ir::Instruction& atomic = source_[value];
  const bool returns = use_counts_[value] != 0;
  const Operand data = Data(value, 2, atomic.operand_count - 2, returns);
  const BufferAddress address = AddressOf(Source(value, 1), atomic.literal);

  const Access access = BeginAccess(value);
  EmitBufferAccess(OpcodesOf(chip_, atomic).buffer, returns ? data : Operand{}, access.resource,
                   address, data)
      .With(kExact | kCoherent | (returns ? kGlc : Flag{}));
  Probe(value, isa::ProbeKind::kSideEffect);
  EndAccess(access);
  return data.Part(0);
}

Operand Selector::BufferSize(Value value) {
  const Access access = BeginAccess(value);
  Operand size = access.resource.Part(kDescriptorSizeWord);
  if (!uniformity_.IsScalar(value)) size = out_.ToVgpr(size);
  EndAccess(access);
  return size;
}

Operand Selector::LoadAttribute(Value value) {
  const ir::Instruction& load = source_[value];
  const Operand vertex = out_.ToVgpr(Source(value, 0));
  const Operand descriptor = Descriptor(load.resource, ir::kNoValue);
  return out_
      .Emit(kFormatLoads[load.words - 1], out_.Vgpr(load.words), vertex, descriptor, Constant(0))
      .With(kIndexInVgpr)
      .dst;
}

Operand Selector::AccessShared(Value value) {
  const ir::Instruction& access = source_[value];
  Operand address = Source(value, 0);
  uint32_t bytes = access.literal;
  if (bytes > kMaxSharedOffset) {
    const Operand excess = Constant(std::exchange(bytes, 0));
    address = out_.Valu(*VectorOpcode(chip_, Op::kIAdd), excess, address);
  }
  Instruction instruction;
  if (access.op == Op::kLoadShared) {
    instruction = Make(ds_read_b32, out_.Vgpr());
  } else if (access.op == Op::kStoreShared) {
    instruction = Make(ds_write_b32).With(kSideEffect);
  } else {
    const AtomicOpcodes opcodes = OpcodesOf(chip_, access);
    instruction = use_counts_[value] != 0 ? Make(opcodes.shared_returning, out_.Vgpr(access.words))
                                          : Make(opcodes.shared);
    instruction.With(kSideEffect);
  }
  instruction.immediate = static_cast<int32_t>(bytes);
  instruction.src[0] = out_.ToVgpr(address);
  const bool reversed = Info(instruction.opcode).Has(isa::gcn::kComparandFirst);
  const uint32_t words = std::max<uint32_t>(access.words, 1);
  const uint32_t count = (access.operand_count - 1) / words;
  for (uint32_t i = 0; i < count; ++i) {
    instruction.src[reversed ? count - i : i + 1] = Data(value, 1 + i * words, words, false);
  }
  return out_.Emit(instruction).dst;
}

// A wave's own accesses to shared memory are in order, so a wave that is alone awaits nobody.
void Selector::Synchronize(Value value) {
  const auto [x, y, z] = source_.workgroup_size;
  const bool is_alone = std::cmp_less_equal(x * y * z, function_.wave_size);
  if (source_[value].op == Op::kFence) {
    const uint32_t memory = source_[value].literal & (is_alone ? ir::kFenceBuffers : ~0U);
    out_.Emit(Kind::kFence).immediate = static_cast<int32_t>(memory);
  } else if (!is_alone && chip_.has_split_barrier) {
    out_.Emit(s_barrier_signal, {}, Constant(static_cast<uint32_t>(isa::gcn::kWorkgroupBarrier)));
    out_.Emit(s_barrier_wait).immediate = isa::gcn::kWorkgroupBarrier;
  } else if (!is_alone) {
    out_.Emit(s_barrier);
  }
}

// Scratch has no range check, so a helper must not run this with an index that it never computed.
Operand Selector::AccessPrivate(Value value) {
  const ir::Instruction& access = source_[value];
  const Operand index = Source(value, 0);
  const Operand offset =
      index.IsConstant() ? Constant(4 * index.id) : out_.Valu(v_lshlrev_b32, Constant(2), index);
  const BufferAddress address =
      AddressOf(offset, array_offsets_[access.resource] + 4 * access.literal);
  const bool stores = access.op == Op::kStorePrivate;
  const Operand data = stores ? out_.ToVgpr(Source(value, 1)) : Operand{};
  Instruction& instruction = out_.Emit(MakeScratchAccess(
      chip_, stores ? Operand{} : out_.Vgpr(), data, address.vector, {}, address.immediate));
  if (stores) instruction.With(kSideEffect);
  instruction.array = access.resource + 1;
  if (!address.vector.IsNone()) instruction.With(kNoStrayHelpers);
  return instruction.dst;
}

}  // namespace wavediff::backend::gcn
