// Instruction selection: inputs and exports.
#include <algorithm>
#include <tuple>

#include "backend/builtin/r600/selector.h"

namespace wavediff::backend::r600 {
namespace {

using hw::ExportType;
using ir::Launch;
using ir::Op;
using isa::R600Input;
using Kind = isa::R600InputKind;

constexpr auto kFlat = static_cast<uint8_t>(shader::Interpolation::kFlat);
constexpr uint8_t kInstanceChannel = 3;

// Tells inputs apart, and sorts them into the order of their registers.
auto Key(const R600Input& input) {
  return std::tuple(input.kind != Kind::kBarycentrics, input.kind, input.location,
                    input.interpolation);
}

bool IsBarycentric(const ir::Instruction& instruction) {
  return instruction.op == Op::kLaunch && instruction.literal < shader::kBarycentricKinds;
}

R600Input LaunchInput(const ir::Instruction& launch) {
  const auto channel = static_cast<uint8_t>(1 << launch.component);
  switch (static_cast<Launch>(launch.literal)) {
    case Launch::kPosition: return {.kind = Kind::kPosition, .channel_mask = channel};
    case Launch::kFrontFace: return {.kind = Kind::kFrontFace, .channel_mask = 1};
    case Launch::kVertexId: return {.kind = Kind::kVertexIds, .channel_mask = 1};
    case Launch::kInstanceId:
      return {.kind = Kind::kVertexIds, .channel_mask = 1 << kInstanceChannel};
    default: break;
  }
  if (!IsBarycentric(launch)) return {.channel_mask = 0};
  return {.kind = Kind::kBarycentrics,
          .channel_mask = 3,
          .interpolation = static_cast<uint8_t>(launch.literal)};
}

// x and y, or z and w, of a location. It takes all four slots: j goes to x and z, and i to y and w.
Instruction InterpolateHalf(uint32_t location, const Operand& i, const Operand& j,
                            const std::array<Temp, kChannels>& results) {
  const bool is_xy = results[0] != kNoTemp || results[1] != kNoTemp;
  Instruction interpolate = {.form = Form::kVector,
                             .op = is_xy ? AluOp::kInterpXy : AluOp::kInterpZw,
                             .source_count = kMaxSources,
                             .results = results};
  for (uint8_t slot = 0; slot < kChannels; ++slot) {
    interpolate.sources[2 * slot] = slot % 2 == 0 ? j : i;
    interpolate.sources[2 * slot + 1] = Operand::Parameter(location, slot);
  }
  return interpolate;
}

}  // namespace

// The channels that the value reads of an input. None, if it is not there from the start.
R600Input Selector::InputOf(Value value) const {
  const ir::Instruction& instruction = source_[value];
  R600Input varying = {.channel_mask = static_cast<uint8_t>(1 << instruction.component),
                       .location = static_cast<uint8_t>(instruction.literal),
                       .interpolation = kFlat};
  switch (instruction.op) {
    case Op::kLaunch:
      if (IsBarycentric(instruction) && !chip_.has_interp_instructions) return {.channel_mask = 0};
      return LaunchInput(instruction);
    case Op::kFlatInput: return varying;
    case Op::kInterpolate: {
      const ir::Instruction& i = source_[source_.operand(value, 0)];
      if (!IsBarycentric(i)) return {.channel_mask = 0};
      varying.interpolation = static_cast<uint8_t>(i.literal);
      return varying;
    }
    case Op::kLoadAttribute:
      return {.kind = Kind::kAttribute,
              .channel_mask = used_words_[value],
              .location = static_cast<uint8_t>(source_.resources[instruction.resource].binding)};
    default: return {.channel_mask = 0};
  }
}

// Every input is in a register, or is interpolated into one, before the shader's own code starts.
void Selector::DeclareInputs() {
  if (function_.stage == isa::HardwareStage::kVertex) {
    inputs_.push_back({.where = {.kind = Kind::kVertexIds, .channel_mask = 1}});
  }
  for (Value value = 1; value < source_.bound(); ++value) {
    if (source_[value].op < Op::kLaunch || source_[value].op > Op::kLoadAttribute) continue;
    const R600Input where = InputOf(value);
    if (where.channel_mask == 0) continue;
    auto input = std::ranges::find_if(
        inputs_, [&](const Input& known) { return Key(known.where) >= Key(where); });
    if (input == inputs_.end() || Key(input->where) != Key(where)) {
      input = inputs_.insert(input, {.where = where});
    }
    input->where.channel_mask |= where.channel_mask;
  }

  uint8_t gprs = 0;
  int pairs = 0;
  GroupId group = kNoGroup;
  for (Input& input : inputs_) {
    if (input.where.kind == Kind::kVarying && chip_.has_interp_instructions) {
      Interpolate(input);
      continue;
    }
    // Two pairs of barycentrics share a register.
    if (input.where.kind == Kind::kBarycentrics && pairs++ % 2 == 1) {
      input.where.channel_mask <<= 2;
    } else {
      if (gprs == kUsableGprs) Refuse("more inputs than registers");
      group = build_.NewGroup();
      function_.groups[group].input_gpr = gprs++;
    }
    DeliverInput(input, group);
  }
}

void Selector::DeliverInput(Input& input, GroupId group) {
  input.where.gpr = *function_.groups[group].input_gpr;
  function_.setup.inputs.push_back(input.where);
  for (uint8_t channel = 0; channel < kChannels; ++channel) {
    if ((input.where.channel_mask >> channel & 1) == 0) continue;
    const Temp temp = build_.NewTemp(channel);
    build_.Join(temp, group);
    function_.inputs.push_back(temp);
    const bool is_pair = input.where.kind == Kind::kBarycentrics;
    input.words[is_pair ? channel % 2 : channel] = Operand::Of(temp);
  }
}

// All four channels: RemoveDeadCode drops those that nothing reads.
void Selector::Interpolate(Input& input) {
  const R600Input& where = input.where;
  for (uint8_t channel = 0; channel < kChannels; ++channel) {
    input.words[channel] = Operand::Of(build_.NewTemp(channel));
    if (where.interpolation != kFlat) continue;
    build_.AluTo(input.words[channel].value, AluOp::kInterpLoadP0,
                 {Operand::Parameter(where.location, channel)});
  }
  if (where.interpolation == kFlat) return;

  const Words& ij = InputWords({.kind = Kind::kBarycentrics, .interpolation = where.interpolation});
  const auto [x, y, z, w] = input.words;
  build_.Append(InterpolateHalf(where.location, ij[0], ij[1], {x.value, y.value}));
  build_.Append(
      InterpolateHalf(where.location, ij[0], ij[1], {kNoTemp, kNoTemp, z.value, w.value}));
}

Operand Selector::InterpolateAtOffset(Value value) {
  if (!chip_.has_interp_instructions) Refuse("interpolation at an offset");
  // INTERP has one bank swizzle, which reads i and j in the same cycle: their channels must differ.
  std::array<Operand, 2> ij;
  for (uint8_t k = 0; k < 2; ++k) {
    ij[k] = Operand::Of(build_.NewTemp(k));
    build_.AluTo(ij[k].value, AluOp::kMov, {Word(value, k)});
  }
  const uint8_t channel = source_[value].component;
  std::array<Temp, kChannels> results = {};
  results[channel] = build_.NewTemp(channel);
  build_.Append(InterpolateHalf(source_[value].literal, ij[0], ij[1], results));
  return Operand::Of(results[channel]);
}

const Words& Selector::InputWords(const R600Input& where) const {
  return std::ranges::find_if(inputs_,
                              [&](const Input& input) { return Key(input.where) == Key(where); })
      ->words;
}

Operand Selector::SelectInput(Value value) {
  const ir::Instruction& instruction = source_[value];
  const R600Input where = InputOf(value);
  if (where.channel_mask == 0 && instruction.op == Op::kInterpolate) {
    return InterpolateAtOffset(value);
  }
  // The ids include the base vertex and instance, and only INTERP needs barycentrics.
  if (where.channel_mask == 0) return Operand::Immediate(0);
  const Words& words = InputWords(where);
  switch (where.kind) {
    case Kind::kFrontFace: return build_.Alu(AluOp::kSetgtDx10, {words[0], Operand::Immediate(0)});
    case Kind::kVertexIds: return words[where.channel_mask == 1 ? 0 : kInstanceChannel];
    default: return words[instruction.component];
  }
}

void Selector::SelectExport(Value value) {
  const uint32_t target = source_[value].literal;
  Export exported = {.line = line_};
  if (target >= ir::kParameter) {
    exported.type = ExportType::kParameter;
    exported.base = target - ir::kParameter;
  } else if (target >= ir::kPosition) {
    exported.type = ExportType::kPosition;
    exported.base = target == ir::kPosition ? hw::kPositionBase : hw::kPointSizeBase;
  } else {
    exported.base = target == ir::kDepth ? hw::kDepthBase : target - ir::kColor;
  }
  for (size_t i = 0; i < exported.words.size(); ++i) exported.words[i] = Word(value, i);
  build_.Pack(exported.words);
  function_.exports.push_back(exported);
}

// The chip waits for a pixel export, or for a position and a parameter, even if they are empty.
void Selector::CompleteExports() {
  const bool is_vertex = function_.stage == isa::HardwareStage::kVertex;
  const ExportType last = is_vertex ? ExportType::kParameter : ExportType::kPixel;
  if (function_.exports.empty() || function_.exports.back().type != last) {
    function_.exports.push_back({.type = last});
  }
}

}  // namespace wavediff::backend::r600
