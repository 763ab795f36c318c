// Instruction selection: what the launch gives, interpolation, exports and results.
#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "backend/builtin/gcn/alu_opcodes.h"
#include "backend/builtin/gcn/selector.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Op;

constexpr ir::OpSet kNeedLiveMask = {Op::kSample,  Op::kQueryLod, Op::kDdxCoarse,   Op::kDdyCoarse,
                                     Op::kDdxFine, Op::kDdyFine,  Op::kQuadSwizzle, Op::kDiscard,
                                     Op::kDemote,  Op::kIsHelper};

// How many parameters are loaded at once, and from how many operations ahead.
constexpr size_t kParametersInFlight = 7;
constexpr size_t kParameterWindow = 24;

}  // namespace

// No register for a value that is no input.
LaunchInput Selector::PlaceOf(Value input) const {
  const ir::Instruction& instruction = source_[input];
  if (instruction.op == Op::kArgument) return {Physical(File::kVgpr, instruction.literal)};
  if (instruction.op != Op::kLaunch) return {};
  return target_.launch.Input(static_cast<ir::Launch>(instruction.literal), instruction.component);
}

Operand Selector::TakeLaunchRegister(Operand physical) {
  if (physical.IsSgpr() && physical.id < function_.reserved_sgprs) return physical;
  return out_.Copy(function_.NewRegister(physical.file, physical.size), physical).dst;
}

void Selector::TakeInputsFrom(File file) {
  for (const Value value : source_.blocks[0].code) {
    const Operand physical = PlaceOf(value).reg;
    if (physical.file == file) values_[value] = TakeLaunchRegister(physical);
  }
}

// Spill code may use launch registers as temporaries, so they are all read before anything else.
// The scalar ones go first, since exec may change before the vector ones.
void Selector::TakeInputs() {
  const LaunchLayout& launch = target_.launch;
  if (source_.stage == shader::Stage::kFragment &&
      (ir::ContainsAny(source_, kNeedLiveMask) ||
       std::ranges::count(target_.results_in_quads, true) != 0)) {
    function_.live = out_.Copy(out_.Mask(), kExec).With(kExact | kSideEffect).dst;
  }
  if (ir::ContainsAny(source_, {Op::kInterpolate, Op::kFlatInput})) {
    out_.Copy(kM0, launch.Input(ir::Launch::kPrimitiveMask).reg);
  } else if (source_.shared_bytes != 0 && chip_.lds_limited_by_m0) {
    out_.Copy(kM0, Constant(~0U));
  }
  descriptor_table_ = TakeLaunchRegister(launch.descriptor_table);
  TakeInputsFrom(File::kSgpr);
  if (ir::IsNgg(launch.abi.program)) {
    for (const uint32_t reg : {ir::kWaveVertices.reg, ir::kRingOffset.reg}) {
      system_sgprs_[reg] = TakeLaunchRegister(Physical(File::kSgpr, reg));
    }
    if (!function_.follows_a_part) PassPrimitivesThrough();
  }
  TakeInputsFrom(File::kVgpr);
  for (const Value value : source_.blocks[0].code) {
    const LaunchInput place = PlaceOf(value);
    if (place.bits != 32) values_[value] = Field(Get(value), place.first_bit, place.bits);
  }
}

Operand Selector::Field(Operand word, uint32_t first_bit, uint32_t bits) {
  if (word.IsSgpr()) return out_.Salu(Opcode::s_bfe_u32, word, Constant(first_bit | bits << 16));
  return out_.Valu(Opcode::v_bfe_u32, word, Constant(first_bit), Constant(bits));
}

Operand Selector::SystemField(ir::LaunchField field) {
  return Field(system_sgprs_[field.reg], field.first_bit, field.bits);
}

// An NGG wave makes its own exec: first the lanes that have a primitive, then those with a vertex.
void Selector::PassPrimitivesThrough() {
  out_.Emit(Opcode::s_mov_b64, kExec, kAllLanes);
  const Operand lane = LaneIndex();
  const Operand vertices = out_.Valu(Opcode::v_cmp_gt_u32, SystemField(ir::kWaveVertices), lane);
  const Operand primitives =
      out_.Valu(Opcode::v_cmp_gt_u32, SystemField(ir::kWavePrimitives), lane);
  out_.Emit(Opcode::s_mov_b64, kExec, primitives);
  const Operand primitive = TakeLaunchRegister(Physical(File::kVgpr, 0));
  Instruction& instruction = out_.Emit(Opcode::exp, {}, primitive).With(kDone | kSideEffect);
  instruction.target = ir::kPrimitive;
  instruction.mask = 1;
  out_.Emit(Opcode::s_mov_b64, kExec, vertices);
}

// Loads this input's parameter and those of the next few, each into its input's place in `values_`.
// A parameter is spread over its quad, so it is never copied or spilled. In divergent flow, the
// lanes that are off may hold a value in any ordinary register.
void Selector::LoadParameters(Value first) {
  const bool sets_aside = divergent_depth_ != 0 && !faults_.Has(Fault::kParamLoadOverLiveValue);
  const std::vector<Value>& code = source_.blocks[source_[first].block].code;
  const std::span<const Value> rest(std::ranges::find(code, first), code.end());
  uint8_t count = 0;
  for (const Value value : rest.first(std::min(rest.size(), kParameterWindow))) {
    const ir::Instruction& input = source_[value];
    if (input.op > Op::kFlatInput) break;
    if (input.op < Op::kInterpolate) continue;
    ++count;
    values_[value] = sets_aside ? function_.NewWholeWaveVgpr(count) : out_.Vgpr();
    function_.slots[Get(value).id].pinned = true;
    Instruction& load = out_.Emit(Opcode::lds_param_load, Get(value));
    load.target = static_cast<uint8_t>(input.literal);
    load.mask = input.component;
    if (count == (sets_aside ? kWholeWaveVgprs : kParametersInFlight)) break;
  }
}

Operand Selector::InterpolateLoaded(Value value) {
  if (Get(value).IsNone()) LoadParameters(value);
  Operand parameter = Get(value);
  if (source_[value].op == Op::kFlatInput) {
    Instruction& broadcast = out_.Emit(Opcode::v_mov_b32, out_.Vgpr(), parameter);
    broadcast.immediate = isa::gcn::QuadPermutation(0, 0, 0, 0);
    broadcast.mask = 0xf;
    if (!faults_.Has(Fault::kFlatInputFromInactiveLane)) broadcast.With(kFetchInactive);
    return broadcast.With(kDpp | kBoundControl).dst;
  }
  if (faults_.Has(Fault::kParamCopiedInExact)) parameter = out_.Copy(out_.Vgpr(), parameter).dst;
  const Operand i = out_.ToVgpr(Source(value, 0));
  const Operand j = out_.ToVgpr(Source(value, 1));
  const Operand partial =
      out_.Emit(Opcode::v_interp_p10_f32, out_.Vgpr(), parameter, i, parameter).dst;
  return out_.Emit(Opcode::v_interp_p2_f32_inreg, out_.Vgpr(), parameter, j, partial).dst;
}

Operand Selector::Interpolate(Value value) {
  if (chip_.has_parameter_loads) return InterpolateLoaded(value);
  const ir::Instruction& input = source_[value];
  const Operand result = out_.Vgpr();
  const auto step = [&](Opcode opcode, Operand barycentric) -> Instruction& {
    Instruction& instruction = out_.Emit(opcode, result, barycentric);
    instruction.target = static_cast<uint8_t>(input.literal);
    instruction.mask = input.component;
    return instruction;
  };
  if (input.op == Op::kFlatInput) {
    step(Opcode::v_interp_mov_f32, {}).immediate = isa::gcn::kInterpP0;
    return result;
  }
  const Operand i = out_.ToVgpr(Source(value, 0));
  const Operand j = out_.ToVgpr(Source(value, 1));
  step(Opcode::v_interp_p1_f32, i);
  step(Opcode::v_interp_p2_f32, j);
  return result;
}

void Selector::StoreToRing(std::span<const Value> parameters) {
  const Operand descriptor = out_.Sgpr(4);
  uint32_t part = 0;
  for (const uint32_t word : ir::RingDescriptor(target_.launch.abi.program)) {
    out_.Copy(descriptor.Part(part++), Constant(word));
  }
  const Operand offset =
      out_.Salu(Opcode::s_lshl_b32, SystemField(ir::kRingOffset), Constant(ir::kRingOffsetShift));
  const Operand first =
      out_.Salu(Opcode::s_mul_i32, SystemField(ir::kWaveInGroup), Constant(function_.wave_size));
  const Operand vertex = out_.Valu(*VectorOpcode(chip_, Op::kIAdd), first, LaneIndex());
  for (const Value value : parameters) {
    std::array<Operand, 4> words;
    for (size_t i = 0; i < words.size(); ++i) {
      words[i] = Source(value, i).IsNone() ? Constant(0) : Source(value, i);
    }
    const Operand data = out_.Tuple(words);
    Instruction& store = out_.Emit(Opcode::buffer_store_dwordx4, {}, vertex, descriptor, offset);
    store.src[isa::gcn::kDataSlot] = data;
    store.immediate =
        static_cast<int32_t>(ir::kRingParameterBytes * (source_[value].literal - ir::kParameter));
    store.With(kIndexInVgpr | kCoherent | kSideEffect);
  }
  if (chip_.ring_stores_need_wait) out_.Emit(Kind::kFence).immediate = ir::kFenceBuffers;
}

void Selector::Export(Value value) {
  Instruction instruction = Make(Opcode::exp);
  instruction.target = static_cast<uint8_t>(source_[value].literal);
  for (uint32_t channel = 0; channel < 4; ++channel) {
    const Operand word = Source(value, channel);
    if (word.IsNone()) continue;
    instruction.mask |= 1 << channel;
    instruction.src[channel] = out_.ToVgpr(word);
  }
  out_.Emit(instruction).With(kExact | kSideEffect);
}

void Selector::Return(Value value) {
  const std::vector<bool>& in_quads = target_.results_in_quads;
  const auto count = static_cast<uint32_t>(source_.operands(value).size());
  for (uint32_t n = 0; n < count; ++n) {
    if (Source(value, n).IsNone()) continue;
    Instruction& copy = out_.Copy(Physical(File::kVgpr, n), Source(value, n));
    if (n < in_quads.size() && in_quads[n]) copy.With(kNeedsQuads);
  }
}

void Selector::Finish() {
  const std::vector<Value> exports = ir::OrderedExports(source_, chip_);
  if (!exports.empty()) out_.set_line(source_[exports.front()].line);
  out_.Emit(Kind::kExit);
  if (function_.ending != Ending::kProgram) return;
  const auto is_parameter = [&](Value value) { return source_[value].literal >= ir::kParameter; };
  std::span<const Value> rest = exports;
  if (const size_t count = std::ranges::count_if(exports, is_parameter);
      chip_.has_attribute_ring && count != 0) {
    StoreToRing(rest.first(count));
    rest = rest.subspan(count);
  }
  // The done bit goes on the last colour or depth, or on the last position.
  const bool is_fragment = source_.stage == shader::Stage::kFragment;
  for (size_t i = 0; i < rest.size(); ++i) {
    Export(rest[i]);
    if (!is_parameter(rest[i]) && (i + 1 == rest.size() || is_parameter(rest[i + 1]))) {
      out_.last().With(is_fragment ? kDone | kValidMask : kDone);
    }
  }
  if (is_fragment && exports.empty()) out_.Emit(MakeNullExport(chip_));
  out_.Emit(Opcode::s_endpgm);
}

}  // namespace wavediff::backend::gcn
