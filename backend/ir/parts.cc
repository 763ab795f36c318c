#include "backend/ir/parts.h"

#include <algorithm>

namespace wavediff::backend::ir {
namespace {

Value LaunchValue(Builder& b, const shader::PipelineState& state, Launch launch, uint32_t word) {
  if (launch > Launch::kLinearCentroid) return b.Input(launch, word);
  const bool linear = launch >= Launch::kLinearSample;
  if (state.force_per_sample) {
    return b.Input(linear ? Launch::kLinearSample : Launch::kPerspectiveSample, word);
  }
  const Value given = b.Input(launch, word);
  const bool centroid = launch == Launch::kPerspectiveCentroid || launch == Launch::kLinearCentroid;
  if (!centroid || !state.centroid_flag) return given;
  const Value fully_covered = b(Op::kSLt, b.Input(Launch::kPrimitiveMask), b.Word(0));
  const Value center = b.Input(linear ? Launch::kLinearCenter : Launch::kPerspectiveCenter, word);
  return b(Op::kSelect, fully_covered, center, given);
}

Value Varying(Builder& b, const shader::PipelineState& state, const LaneInput& input) {
  Instruction read{.op = Op::kFlatInput, .component = input.component, .literal = input.index};
  if (input.interpolation == shader::Interpolation::kFlat) return b.Emit(read, {});
  const auto barycentrics = static_cast<Launch>(input.interpolation);
  read.op = Op::kInterpolate;
  return b.Emit(read,
                {LaunchValue(b, state, barycentrics, 0), LaunchValue(b, state, barycentrics, 1)});
}

// The channels of a location are asked for one after another, and share one load.
Value Attribute(Builder& b, const LaneInput& input) {
  const Function& function = b.function();
  const std::vector<Value>& code = function.blocks.back().code;
  Value load = kNoValue;
  if (!code.empty() && function[code.back()].op == Op::kExtract) {
    load = function.operand(code.back(), 0);
  }
  if (function[load].op != Op::kLoadAttribute || function[load].resource != input.index) {
    const Value id = b.Input(Launch::kVertexId);
    const Value vertex = b(Op::kIAdd, id, b.Input(Launch::kBaseVertex));
    load = b.Emit({.op = Op::kLoadAttribute, .words = 4, .resource = input.index}, {vertex});
  }
  return b.Extract(load, input.component);
}

Function EmptyPart(const Function& header, Part part) {
  return {.stage = header.stage,
          .part = part,
          .float_controls = header.float_controls,
          .resources = header.resources};
}

}  // namespace

Value EmitLaneInput(Builder& b, const shader::PipelineState& state, const LaneInput& input) {
  switch (input.kind) {
    case LaneInput::Kind::kLaunch:
      return LaunchValue(b, state, static_cast<Launch>(input.index), input.component);
    case LaneInput::Kind::kVarying: return Varying(b, state, input);
    case LaneInput::Kind::kAttribute: return Attribute(b, input);
  }
  return kNoValue;
}

void EmitStipple(Builder& b, const shader::PipelineState& state) {
  if (!state.polygon_stipple || b.function().stage != shader::Stage::kFragment) return;
  const std::vector<Resource>& resources = b.function().resources;
  const auto pattern = std::ranges::find(resources, isa::DescriptorKind::kStipple, &Resource::kind);
  const Value x = b(Op::kFToS, b.Input(Launch::kPosition, 0));
  const Value y = b(Op::kFToS, b.Input(Launch::kPosition, 1));
  const Value offset = b(Op::kShl, b(Op::kAnd, y, b.Word(31)), b.Word(2));
  const Instruction load{.op = Op::kLoadBuffer,
                         .words = 1,
                         .alignment = 4,
                         .resource = static_cast<uint16_t>(pattern - resources.begin())};
  const Value row = b.Extract(b.Emit(load, {b.Word(0), offset}), 0);
  const Value bit = b(Op::kAnd, b(Op::kUShr, row, x), b.Word(1));
  b(Op::kDemote, b(Op::kIEq, bit, b.Word(0)));
}

void EmitExports(Builder& b, std::span<const LaneOutput> outputs, std::span<const Value> values) {
  for (size_t i = 0; i < outputs.size();) {
    const uint8_t target = outputs[i].target;
    std::array<Value, 4> channels = {};
    for (; i < outputs.size() && outputs[i].target == target; ++i) {
      channels[outputs[i].component] = values[i];
    }
    b.Emit({.op = Op::kExport, .literal = target}, channels);
  }
}

Function BuildProlog(const Function& header, const shader::PipelineState& state,
                     std::span<const LaneInput> inputs) {
  Function prolog = EmptyPart(header, Part::kProlog);
  Builder b(prolog);
  EmitStipple(b, state);
  std::vector<Value> results;
  results.reserve(inputs.size());
  for (const LaneInput& input : inputs) results.push_back(EmitLaneInput(b, state, input));
  b.Emit({.op = Op::kReturn}, results);
  return prolog;
}

Function BuildEpilog(const Function& header, std::span<const LaneOutput> outputs) {
  Function epilog = EmptyPart(header, Part::kEpilog);
  epilog.argument_count = outputs.size();
  Builder b(epilog);
  std::vector<Value> values(outputs.size());
  for (uint32_t i = 0; i < values.size(); ++i) {
    values[i] = b.Emit({.op = Op::kArgument, .literal = i}, {});
  }
  EmitExports(b, outputs, values);
  return epilog;
}

}  // namespace wavediff::backend::ir
