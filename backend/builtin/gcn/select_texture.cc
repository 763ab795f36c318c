// Instruction selection: samples, gathers, fetches and image queries.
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
constexpr uint32_t kSecondOffsetShift = 8;

Opcode ImageOpcode(Op op, bool with_lod, bool with_offset) {
  switch (op) {
    case Op::kSample:
      if (with_lod) return with_offset ? image_sample_b_o : image_sample_b;
      return with_offset ? image_sample_o : image_sample;
    case Op::kSampleLod:
      if (with_lod) return with_offset ? image_sample_l_o : image_sample_l;
      return with_offset ? image_sample_lz_o : image_sample_lz;
    case Op::kSampleGrad: return with_offset ? image_sample_d_o : image_sample_d;
    case Op::kGather: return with_offset ? image_gather4_lz_o : image_gather4_lz;
    case Op::kFetch: return with_lod ? image_load_mip : image_load;
    case Op::kQuerySize: return image_get_resinfo;
    default: return image_get_lod;
  }
}

}  // namespace

Operand Selector::PackOffsets(Operand s, Operand t) {
  if (s.IsConstant() && t.IsConstant()) {
    return Constant((s.id & kOffsetBits) | (t.id & kOffsetBits) << kSecondOffsetShift);
  }
  const Operand low = out_.Valu(v_and_b32, Constant(kOffsetBits), s);
  const Operand high = out_.Valu(v_and_b32, Constant(kOffsetBits), t);
  return out_.Valu(v_or_b32, low, out_.Valu(v_lshlrev_b32, Constant(kSecondOffsetShift), high));
}

// The order is: offset, bias, gradients, coordinates, level. Where the chip can name addresses one
// by one, they go in two runs of registers, which spares most of the copies that one run takes.
std::array<Operand, 2> Selector::TextureAddress(Value value, bool with_lod) {
  const Op op = source_[value].op;
  std::array<Operand, ir::kTextureSlots> words;
  size_t count = 0;
  const auto add = [&](Operand word) {
    if (!word.IsNone()) words[count++] = word;
  };
  if (!Source(value, ir::kOffsetSSlot).IsNone()) {
    add(PackOffsets(Source(value, ir::kOffsetSSlot), Source(value, ir::kOffsetTSlot)));
  }
  if (with_lod && op == Op::kSample) add(Source(value, ir::kLodSlot));
  for (const ir::TextureSlot slot : {ir::kDsDxSlot, ir::kDtDxSlot, ir::kDsDySlot, ir::kDtDySlot,
                                     ir::kSSlot, ir::kTSlot, ir::kFaceSlot}) {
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
  if (split == 0 || pins) return {run(0, count)};
  return {run(0, split), run(split, count)};
}

Operand Selector::Texture(Value value) {
  const ir::Instruction& texture = source_[value];
  const Operand lod = Source(value, ir::kLodSlot);
  const bool with_lod = !lod.IsNone() && !lod.Is(Constant(0));
  const Opcode opcode =
      ImageOpcode(texture.op, with_lod, !Source(value, ir::kOffsetSSlot).IsNone());
  const bool gathers = texture.op == Op::kGather;
  const uint8_t channels = gathers ? 1 << texture.component : used_words_[value];
  const auto [address, more_address] = TextureAddress(value, with_lod);
  const Operand result = out_.Vgpr(gathers ? 4 : std::popcount(channels));

  const Access access = BeginAccess(value);
  Instruction& instruction = out_.Emit(opcode, result, address, access.resource, access.sampler);
  instruction.src[isa::gcn::kDataSlot] = more_address;
  instruction.mask = channels;
  if (source_.resources[texture.resource].shape == shader::TextureShape::kCube) {
    instruction.With(kLayered);
  }
  if (ir::Info(texture.op).effect == ir::Effect::kQuad) instruction.With(kNeedsQuads);
  Probe(value, isa::ProbeKind::kSample);
  EndAccess(access);
  return result;
}

}  // namespace wavediff::backend::gcn
