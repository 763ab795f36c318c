// Instruction selection: what the texture unit does, which takes in derivatives and helper queries.
#include <algorithm>

#include "backend/builtin/r600/selector.h"

namespace wavediff::backend::r600 {
namespace {

using hw::FetchOp;
using ir::Op;

// An offset is a signed field of five bits that counts half texels.
constexpr int32_t kMinOffset = -8;
constexpr int32_t kMaxOffset = 7;

FetchOp OpcodeOf(Op op, bool has_lod) {
  switch (op) {
    case Op::kSample: return has_lod ? FetchOp::kSampleLb : FetchOp::kSample;
    case Op::kSampleLod: return has_lod ? FetchOp::kSampleL : FetchOp::kSampleLz;
    case Op::kSampleGrad: return FetchOp::kSampleG;
    case Op::kGather: return FetchOp::kGather4;
    case Op::kFetch: return FetchOp::kLd;
    case Op::kQuerySize: return FetchOp::kGetTextureResinfo;
    default: return FetchOp::kGetLod;
  }
}

}  // namespace

Fetch Selector::DescribeTexture(Value value, bool has_lod) const {
  const ir::Instruction& texture = source_[value];
  Fetch fetch = {.fields = {.op = OpcodeOf(texture.op, has_lod)},
                 .reads_quad = ir::Info(texture.op).effect == ir::Effect::kQuad};
  if (texture.op == Op::kGather) {
    if (!chip_.has_gather) Refuse("textureGather");
    fetch.fields.texture.modifier = texture.component;
  }
  if (texture.op == Op::kFetch) fetch.fields.texture.normalized = {};
  if (texture.op == Op::kQueryLod) fetch.fields.dst_select = {1, 0, 2, 3};
  for (size_t axis = 0; axis < 2; ++axis) {
    const Value offset = source_.operand(value, ir::kOffsetSSlot + axis);
    if (offset == ir::kNoValue) continue;
    if (!source_.constant(offset)) Refuse("texel offsets that are not constant");
    const auto texels = static_cast<int32_t>(*source_.constant(offset));
    if (texels < kMinOffset || texels > kMaxOffset) Refuse("texel offsets outside -8 to 7");
    fetch.fields.texture.offset[axis] = static_cast<int8_t>(2 * texels);
  }
  return fetch;
}

Words Selector::SelectTexture(Value value) {
  const ir::Instruction& texture = source_[value];
  const auto slot = [&](ir::TextureSlot which) {
    const Value operand = source_.operand(value, which);
    return operand == ir::kNoValue ? Operand::Immediate(0) : Word(operand);
  };
  // The level or bias goes in w, which for a cube is where CUBE left the face.
  const bool is_cube = source_.operand(value, ir::kRSlot) != ir::kNoValue;
  const bool keeps_lod = !is_cube || !faults_.Has(Fault::kCubeLosesLod);
  const Operand lod = keeps_lod ? slot(ir::kLodSlot) : Operand::Immediate(0);

  std::array<Operand, kMaxSources> words = {
      slot(ir::kSSlot),    slot(ir::kTSlot),    slot(ir::kRSlot),    lod,
      slot(ir::kDsDxSlot), slot(ir::kDtDxSlot), slot(ir::kDsDySlot), slot(ir::kDtDySlot)};
  if (texture.op == Op::kQuerySize) words[0] = lod;
  const bool has_gradients = texture.op == Op::kSampleGrad;
  const std::span<Operand> sources =
      std::span(words).first(has_gradients ? kMaxSources : kChannels);
  build_.Pack(sources.first(kChannels));
  if (has_gradients) build_.Pack(sources.last(kChannels));

  Fetch fetch = DescribeTexture(value, !lod.IsImmediate(0));
  const size_t first_fetch = function_.fetches.size();
  const bool has_sampler = texture.op != Op::kFetch && texture.op != Op::kQuerySize;
  const Value image_index = source_.operand(value, ir::kImageIndexSlot);
  const Value sampler_index = source_.operand(value, ir::kSamplerIndexSlot);
  const Words result = ForEachElement(image_index, texture.resource, [&](uint32_t image) {
    fetch.fields.resource = DescriptorNumber(texture.resource, image);
    const auto sample = [&](uint32_t sampler) {
      if (has_sampler) fetch.fields.texture.sampler = DescriptorNumber(texture.sampler, sampler);
      return build_.AppendFetch(fetch, sources, used_words_[value]);
    };
    if (!has_sampler || sampler_index == image_index) return sample(image);
    return ForEachElement(sampler_index, texture.sampler, sample);
  });
  if (texture.probed) {
    function_.fetches[first_fetch].probes[0] = {.site = texture.site,
                                                .kind = isa::ProbeKind::kSample};
  }
  return result;
}

// `code` starts with a derivative. One fetch takes it and up to three more of its kind that follow.
void Selector::SelectDerivatives(std::span<const Value> code) {
  if (operands_[code[0]].IsTemp()) return;
  const Op op = source_[code[0]].op;
  const bool is_fine = op == Op::kDdxFine || op == Op::kDdyFine;
  const bool is_x = op == Op::kDdxCoarse || op == Op::kDdxFine;
  if (is_fine && !chip_.has_fine_derivatives) Refuse("fine derivatives");

  Fetch fetch = {.fields = {.op = is_x ? FetchOp::kGetGradientsH : FetchOp::kGetGradientsV,
                            .texture = {.modifier = is_fine}},
                 .reads_quad = true};
  Words words;
  words.fill(Operand::Immediate(0));
  size_t count = 0;
  for (; count < std::min(code.size(), words.size()); ++count) {
    const ir::Instruction& derivative = source_[code[count]];
    // An operand that has not been selected yet is an earlier derivative of this very fetch.
    if (derivative.op != op || Word(code[count], 0).kind == Operand::Kind::kNone) break;
    words[count] = Word(code[count], 0);
    if (!derivative.probed) continue;
    fetch.probes[count] = {.site = derivative.site,
                           .kind = isa::ProbeKind::kDerivative,
                           .axis = is_x ? isa::Axis::kX : isa::Axis::kY,
                           .component = derivative.component};
  }
  build_.Pack(words);
  const Words results = build_.AppendFetch(fetch, words, (1U << count) - 1);
  for (size_t i = 0; i < count; ++i) operands_[code[i]] = results[i];
}

// No instruction reads the valid mask. But a fetch in valid-pixel mode writes the valid lanes
// alone, so it can clear a flag that was set in all of them.
Operand Selector::SelectHelperQuery() {
  const Temp flag = build_.NewVariable();
  build_.AluTo(flag, AluOp::kMov, {Operand::Immediate(kTrue)});
  const Operand zero = Operand::Immediate(0);
  build_.Append({.form = Form::kFetch,
                 .source_count = kChannels,
                 .fetch = static_cast<uint32_t>(function_.fetches.size()),
                 .results = {flag},
                 .sources = {zero, zero, zero, zero}});
  function_.fetches.push_back(
      {.fields = {.op = FetchOp::kGetGradientsH, .dst_select = {hw::kSelectZero}},
       .is_helper_query = true});
  return Operand::Of(flag);
}

}  // namespace wavediff::backend::r600
