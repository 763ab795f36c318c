// Instruction selection: the dispatch on IR operations.
#include "backend/builtin/gcn/select.h"

#include <bit>
#include <string>

#include "backend/builtin/gcn/selector.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Op;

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

void Selector::Select(Value value) {
  out_.set_line(source_[value].line);
  values_[value] = ResultOf(value);
  made_by_[value] = static_cast<uint32_t>(function_.code.size() - 1);
}

Operand Selector::ResultOf(Value value) {
  const ir::Instruction& instruction = source_[value];
  if (ir::IsAlu(instruction.op)) return Alu(value);
  if (ir::IsSized(instruction.op)) return Double(value);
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
    case Op::kExport: break;  // Finish puts them in order.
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
                    .follows_a_part = source.part > ir::Part::kProlog,
                    .array_count = static_cast<uint32_t>(source.arrays.size()),
                    .scratch_wave_offset = launch.scratch_wave_offset};
  if (source.part != ir::Part::kWhole) {
    function.reserved_sgprs = launch.abi.program.gcn.sgprs;
  } else if (!launch.scratch_wave_offset.IsNone() && !target.chip.has_architected_scratch) {
    function.reserved_sgprs = kScratchDescriptor.size;
  }
  function.code.reserve(2 * source.bound() + 16);
  function.slots.reserve(3 * source.bound() + 16);
  Selector(source, uniformity, target, function).Run();
  return function;
}

}  // namespace wavediff::backend::gcn
