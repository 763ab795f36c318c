// Instruction selection: a part's inputs and outputs, and the dispatch on IR operations.
#include "backend/builtin/gcn/select.h"

#include <algorithm>
#include <bit>
#include <string>

#include "backend/builtin/gcn/selector.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Op;

constexpr ir::OpSet kNeedLiveMask = {Op::kSample,  Op::kQueryLod, Op::kDdxCoarse,   Op::kDdyCoarse,
                                     Op::kDdxFine, Op::kDdyFine,  Op::kQuadSwizzle, Op::kDiscard,
                                     Op::kDemote,  Op::kIsHelper};

Ending EndingOf(ir::Part part) {
  if (part == ir::Part::kProlog) return Ending::kIntoMain;
  return part == ir::Part::kMain ? Ending::kIntoEpilog : Ending::kProgram;
}

}  // namespace

Selector::Selector(const ir::Function& source, const Uniformity& uniformity, const Target& target,
                   Function& function)
    : source_(source),
      uniformity_(uniformity),
      target_(target),
      chip_(target.chip),
      faults_(target.options.faults),
      function_(function),
      out_(function),
      use_counts_(ir::CountUses(source)),
      used_words_(ir::UsedWords(source)),
      values_(source.bound()),
      made_by_(source.bound()) {}

void Selector::Run() {
  for (Value value = 1; value < source_.bound(); ++value) {
    const ir::Instruction& constant = source_[value];
    if (constant.op != Op::kConstant) continue;
    const bool is_true = constant.type == ir::Type::kBool && constant.literal != 0;
    values_[value] = is_true ? kAllLanes : Constant(constant.literal);
  }
  array_offsets_.reserve(source_.arrays.size());
  for (const uint32_t words : source_.arrays) {
    array_offsets_.push_back(function_.scratch_bytes);
    function_.scratch_bytes += 4 * words;
  }
  TakeInputs();
  SelectBlocks({0, static_cast<BlockId>(source_.blocks.size() - 1)});
  Finish();
}

Operand Selector::TakeLaunchRegister(Operand physical) {
  if (physical.IsSgpr() && physical.id < function_.reserved_sgprs) return physical;
  return out_.Copy(function_.NewRegister(physical.file, physical.size), physical).dst;
}

// Spill code may use launch registers as temporaries, so they are all read before anything else.
// The scalar ones go first, since a switch of mode may come before the vector ones.
void Selector::TakeInputs() {
  const LaunchLayout& launch = target_.launch;
  if (source_.stage == shader::Stage::kFragment &&
      (ir::ContainsAny(source_, kNeedLiveMask) ||
       std::ranges::count(target_.results_in_quads, true) != 0)) {
    function_.live = out_.Copy(out_.Mask(), kExec).With(kExact | kSideEffect).dst;
  }
  if (ir::ContainsAny(source_, {Op::kInterpolate, Op::kFlatInput})) {
    out_.Copy(kM0, launch.Input(ir::Launch::kPrimitiveMask));
  } else if (source_.shared_bytes != 0 && chip_.lds_limited_by_m0) {
    out_.Copy(kM0, Constant(~0U));
  }
  descriptor_table_ = TakeLaunchRegister(launch.descriptor_table);
  for (const File file : {File::kSgpr, File::kVgpr}) {
    for (const Value value : source_.blocks[0].code) {
      const ir::Instruction& input = source_[value];
      if (input.op != Op::kLaunch && input.op != Op::kArgument) continue;
      const Operand physical =
          input.op == Op::kArgument
              ? Physical(File::kVgpr, input.literal)
              : launch.Input(static_cast<ir::Launch>(input.literal), input.component);
      if (physical.file == file) values_[value] = TakeLaunchRegister(physical);
    }
  }
}

void Selector::Select(Value value) {
  out_.set_line(source_[value].line);
  values_[value] = ResultOf(value);
  made_by_[value] = static_cast<uint32_t>(function_.code.size() - 1);
}

Operand Selector::ResultOf(Value value) {
  const ir::Instruction& instruction = source_[value];
  if (ir::IsAlu(instruction.op)) return Alu(value);
  if (ir::IsTexture(instruction.op)) return Texture(value);
  if (ir::IsDerivative(instruction.op)) return Derivative(value);
  if (instruction.op >= Op::kLaneIndex && instruction.op <= Op::kExclusiveScan) {
    return Subgroup(value);
  }
  switch (instruction.op) {
    case Op::kLaunch:
    case Op::kArgument: return Get(value);
    case Op::kExtract: return Extract(value);
    case Op::kInterpolate:
    case Op::kFlatInput: return Interpolate(value);
    case Op::kLoadAttribute: return LoadAttribute(value);
    case Op::kLoadBuffer: return LoadBuffer(value);
    case Op::kAtomicBuffer: return AtomicBuffer(value);
    case Op::kBufferSize: return BufferSize(value);
    case Op::kLoadShared:
    case Op::kStoreShared:
    case Op::kAtomicShared: return AccessShared(value);
    case Op::kLoadPrivate:
    case Op::kStorePrivate: return AccessPrivate(value);
    case Op::kIsHelper: return out_.Salu(Opcode::s_not_b64, function_.live);
    case Op::kStoreBuffer: StoreBuffer(value); break;
    case Op::kFence:
    case Op::kBarrier: Synchronize(value); break;
    case Op::kDiscard: out_.Emit(Kind::kDiscard, Source(value, 0)); break;
    case Op::kDemote: out_.Emit(Kind::kDemote, Source(value, 0)); break;
    case Op::kExport: Export(value); break;
    case Op::kReturn: Return(value); break;
    default: throw InternalError("cannot select " + std::string(ir::Info(instruction.op).name));
  }
  return {};
}

// An image instruction packs the channels that it is asked for. A gather always gives four.
Operand Selector::Extract(Value value) const {
  const Value tuple = source_.operand(value, 0);
  const uint32_t word = source_[value].component;
  const bool packed = ir::IsTexture(source_[tuple].op) && source_[tuple].op != Op::kGather;
  return Get(tuple).Part(packed ? std::popcount(used_words_[tuple] & ((1U << word) - 1)) : word);
}

Operand Selector::Interpolate(Value value) {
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

void Selector::Export(Value value) {
  if (!has_exit_) out_.Emit(Kind::kExit);
  has_exit_ = true;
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
  if (!has_exit_) out_.Emit(Kind::kExit);
  if (function_.ending != Ending::kProgram) return;
  // The done bit goes on the last colour or depth, or on the last position.
  const bool is_fragment = source_.stage == shader::Stage::kFragment;
  auto last = function_.code.rbegin();
  while (last->kind != Kind::kExit &&
         (last->kind != Kind::kExport || last->target >= isa::gcn::kTargetParameter)) {
    ++last;
  }
  if (last->kind == Kind::kExport) {
    last->With(is_fragment ? kDone | kValidMask : kDone);
  } else if (is_fragment) {
    out_.Emit(MakeNullExport());
  }
  out_.Emit(Opcode::s_endpgm);
}

// Applies to the instruction that was emitted last.
void Selector::Probe(Value value, isa::ProbeKind kind, isa::Axis axis) {
  const ir::Instruction& instruction = source_[value];
  if (!instruction.probed) return;
  const uint8_t component = kind == isa::ProbeKind::kDerivative ? instruction.component : 0;
  function_.probes.push_back(
      {.site = instruction.site, .kind = kind, .axis = axis, .component = component});
  out_.last().probe = static_cast<uint32_t>(function_.probes.size());
}

Function SelectInstructions(const ir::Function& source, const Uniformity& uniformity,
                            const Target& target) {
  const LaunchLayout& launch = target.launch;
  Function function{.chip = &target.chip,
                    .wave_size = target.wave_size,
                    .faults = target.options.faults,
                    .ending = EndingOf(source.part),
                    .array_count = static_cast<uint32_t>(source.arrays.size()),
                    .scratch_wave_offset = launch.scratch_wave_offset};
  if (source.part != ir::Part::kWhole) {
    function.reserved_sgprs = launch.abi.program.gcn.sgprs;
  } else if (!launch.scratch_wave_offset.IsNone()) {
    function.reserved_sgprs = kScratchDescriptor.size;
  }
  function.code.reserve(2 * source.bound() + 16);
  function.slots.reserve(3 * source.bound() + 16);
  Selector(source, uniformity, target, function).Run();
  return function;
}

}  // namespace wavediff::backend::gcn
