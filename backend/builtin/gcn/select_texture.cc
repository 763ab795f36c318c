// Instruction selection: samples, gathers, queries and the texels of images.
#include <algorithm>
#include <array>
#include <bit>

#include "backend/builtin/gcn/selector.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Op;
using enum isa::gcn::Opcode;

constexpr uint32_t kOffsetBits = 0x3f;
constexpr uint32_t kOffsetSpacing = 8;

// By ir::Atomic.
constexpr Opcode kAtomics[] = {image_atomic_add,    image_atomic_smin, image_atomic_umin,
                               image_atomic_smax,   image_atomic_umax, image_atomic_and,
                               image_atomic_or,     image_atomic_xor,  image_atomic_swap,
                               image_atomic_cmpswap};

// Plain, with an offset, with a depth, and with both.
std::array<Opcode, 4> Variants(Op op, bool with_lod) {
  switch (op) {
    case Op::kSample:
      if (with_lod) return {image_sample_b, image_sample_b_o, image_sample_c_b, image_sample_c_b_o};
      return {image_sample, image_sample_o, image_sample_c, image_sample_c_o};
    case Op::kSampleLod:
      if (with_lod) return {image_sample_l, image_sample_l_o, image_sample_c_l, image_sample_c_l_o};
      return {image_sample_lz, image_sample_lz_o, image_sample_c_lz, image_sample_c_lz_o};
    case Op::kSampleGrad:
      return {image_sample_d, image_sample_d_o, image_sample_c_d, image_sample_c_d_o};
    case Op::kGather:
      return {image_gather4_lz, image_gather4_lz_o, image_gather4_c_lz, image_gather4_c_lz_o};
    case Op::kFetch: return {with_lod ? image_load_mip : image_load};
    case Op::kStoreImage: return {image_store};
    case Op::kQuerySize: return {image_get_resinfo};
    default: return {image_get_lod};
  }
}

}  // namespace

Operand Selector::PackOffsets(Value value) {
  Operand packed = Constant(0);
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const Operand offset = Source(value, ir::kOffsetSSlot + axis);
    if (offset.IsNone()) break;
    if (offset.IsConstant() && packed.IsConstant()) {
      packed.id |= (offset.id & kOffsetBits) << axis * kOffsetSpacing;
      continue;
    }
    const Operand field = out_.Valu(v_and_b32, Constant(kOffsetBits), offset);
    packed = out_.Valu(v_or_b32, packed,
                       out_.Valu(v_lshlrev_b32, Constant(axis * kOffsetSpacing), field));
  }
  return packed;
}

// The order is: offset, bias, depth, gradients, coordinates, level. Where the chip can name
// addresses one by one, they go in two runs of registers, which spares most of the copies that one
// run takes.
std::array<Operand, 2> Selector::TextureAddress(Value value, bool with_lod) {
  const Op op = source_[value].op;
  std::array<Operand, ir::kTextureSlots> words;
  size_t count = 0;
  const auto add = [&](Operand word) {
    if (!word.IsNone()) words[count++] = word;
  };
  if (!Source(value, ir::kOffsetSSlot).IsNone()) add(PackOffsets(value));
  if (with_lod && op == Op::kSample) add(Source(value, ir::kLodSlot));
  for (const ir::TextureSlot slot :
       {ir::kDepthSlot, ir::kDsDxSlot, ir::kDtDxSlot, ir::kDrDxSlot, ir::kDsDySlot, ir::kDtDySlot,
        ir::kDrDySlot, ir::kSSlot, ir::kTSlot, ir::kRSlot, ir::kSampleSlot}) {
    add(Source(value, slot));
  }
  if (with_lod && op != Op::kSample) add(Source(value, ir::kLodSlot));
  if (count == 0) add(Constant(0));  // A query of level 0.

  // Each turn of a waterfall loop reads the coordinates of neighbours that are off.
  const bool pins = ir::Info(op).effect == ir::Effect::kQuad && NeedsWaterfall(value);
  const auto run = [&](size_t first, size_t end) {
    const std::span<const Operand> part = std::span(words).subspan(first, end - first);
    if (!pins) return out_.Tuple(part);
    const Operand tuple = out_.FreshTuple(part);
    function_.slots[tuple.id].pinned = true;
    return tuple;
  };
  const size_t split = std::min<size_t>(count / 2, chip_.sample_address_fields - 1);
  if (split == 0 || pins || ir::Info(op).effect == ir::Effect::kWrites) return {run(0, count)};
  return {run(0, split), run(split, count)};
}

Operand Selector::Texture(Value value) {
  const ir::Instruction& texture = source_[value];
  const Operand lod = Source(value, ir::kLodSlot);
  const bool with_lod = !lod.IsNone() && !lod.Is(Constant(0));
  const auto has = [&](ir::TextureSlot slot) { return Source(value, slot).IsNone() ? 0 : 1; };
  const bool is_atomic = texture.op == Op::kAtomicImage;
  const Opcode opcode =
      is_atomic ? kAtomics[static_cast<size_t>(texture.atomic)]
                : Variants(texture.op, with_lod)[has(ir::kOffsetSSlot) + 2 * has(ir::kDepthSlot)];
  const bool writes = ir::Info(texture.op).effect == ir::Effect::kWrites;
  const bool gathers = texture.op == Op::kGather;
  uint8_t channels = gathers ? 1 << texture.component : used_words_[value];
  auto [address, data] = TextureAddress(value, with_lod);
  Operand result;
  if (writes) {
    channels = !is_atomic ? 0xf : texture.atomic == ir::Atomic::kCompareExchange ? 3 : 1;
    data = Data(value, ir::kTexelSlot, std::popcount(channels), used_words_[value] != 0);
    if (used_words_[value] != 0) result = data;
  } else {
    result = out_.Vgpr(gathers ? 4 : std::popcount(channels));
  }
  isa::gcn::Dim dim = ir::DimOf(source_, value);
  if (dim == isa::gcn::Dim::k2DArray && faults_.Has(Fault::kLayerNotDeclared))
    dim = isa::gcn::Dim::k2D;

  const Access access = BeginAccess(value);
  Instruction& instruction = out_.Emit(opcode, result, address, access.resource, access.sampler);
  instruction.src[isa::gcn::kDataSlot] = data;
  instruction.mask = channels;
  instruction.target = static_cast<uint8_t>(dim);
  if (ir::Info(texture.op).effect == ir::Effect::kQuad) instruction.With(kNeedsQuads);
  if (is_atomic || source_.resources[texture.resource].coherent) instruction.With(kCoherent);
  if (writes) instruction.With(kSideEffect | (result.IsNone() ? Flag{} : kGlc));
  if (writes && (is_atomic || !faults_.Has(Fault::kImageStoreInWqm))) instruction.With(kExact);
  Probe(value, writes ? isa::ProbeKind::kSideEffect : isa::ProbeKind::kSample);
  EndAccess(access);
  return result;
}

}  // namespace wavediff::backend::gcn
