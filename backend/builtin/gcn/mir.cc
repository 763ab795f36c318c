#include "backend/builtin/gcn/mir.h"

#include <algorithm>

#include "backend/ir/abi.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using isa::gcn::Unit;

Kind KindOf(const isa::gcn::OpcodeInfo& info) {
  switch (info.unit) {
    case Unit::kScalarAlu: return Kind::kSalu;
    case Unit::kScalarMemory: return Kind::kSmem;
    case Unit::kVectorAlu:
    case Unit::kInterpolator: return Kind::kValu;
    case Unit::kParameterLoader: return Kind::kParameter;
    case Unit::kLds: return Kind::kLds;
    case Unit::kBuffer:
    case Unit::kImage: return Kind::kVmem;
    case Unit::kExport: return Kind::kExport;
    default: return info.Has(isa::gcn::kBranch) ? Kind::kBranch : Kind::kControl;
  }
}

}  // namespace

Instruction Make(Opcode opcode, Operand dst, Operand a, Operand b, Operand c) {
  const isa::gcn::OpcodeInfo& info = isa::gcn::Info(opcode);
  Instruction instruction{.kind = KindOf(info), .opcode = opcode, .dst = dst, .src = {a, b, c}};
  const auto flag_if = [](bool condition, uint32_t flag) { return condition ? flag : 0; };
  return instruction.With(flag_if(info.Has(isa::gcn::kReadsDst), kReadsDst) |
                          flag_if(info.Has(isa::gcn::kReadsScc), kReadsScc) |
                          flag_if(info.Has(isa::gcn::kWritesScc), kWritesScc) |
                          flag_if(info.Has(isa::gcn::kCarryOut), kClobbersVcc) |
                          flag_if(info.Has(isa::gcn::kWritesExec), kWritesExec) |
                          flag_if(dst.Overlaps(kExec), kWritesExec));
}

Instruction Make(Kind pseudo, Operand dst, Operand source) {
  Instruction instruction{.kind = pseudo, .dst = dst, .src = {source}};
  if (pseudo == Kind::kIfScc) instruction.With(kReadsScc);
  return instruction;
}

Instruction MakeBranch(Opcode opcode, uint32_t label, uint32_t flags) {
  Instruction branch = Make(opcode);
  branch.immediate = static_cast<int32_t>(label);
  return branch.With(flags);
}

Instruction MakeLabel(uint32_t label) {
  return {.kind = Kind::kLabel, .immediate = static_cast<int32_t>(label)};
}

Instruction MakeNullExport(const isa::Chip& chip) {
  Instruction instruction = Make(Opcode::exp);
  instruction.target = ir::EmptyExportTarget(chip);
  return instruction.With(kDone | kValidMask | kExact | kSideEffect);
}

Instruction MakeScratchAccess(const isa::Chip& chip, Operand dst, Operand data,
                              Operand vector_offset, Operand scalar_offset, uint32_t bytes) {
  using enum Opcode;
  const bool stores = !data.IsNone();
  Instruction access;
  if (chip.has_architected_scratch) {
    access =
        Make(stores ? scratch_store_dword : scratch_load_dword, dst, vector_offset, scalar_offset);
  } else {
    access = Make(stores ? buffer_store_dword : buffer_load_dword, dst, vector_offset,
                  kScratchDescriptor, scalar_offset.IsNone() ? Constant(0) : scalar_offset);
    if (!vector_offset.IsNone()) access.With(kOffsetInVgpr);
  }
  access.src[isa::gcn::kDataSlot] = data;
  access.immediate = static_cast<int32_t>(bytes);
  return access;
}

bool IsScratchAccess(const Instruction& instruction) {
  return instruction.Is(Opcode::scratch_store_dword) || instruction.Is(Opcode::scratch_load_dword);
}

Operand Function::NewWholeWaveVgpr(uint8_t number) {
  const Operand reg = NewRegister(File::kVgpr);
  slots[reg.id].whole_wave = number;
  return reg;
}

Operand Function::NewRegister(File file, uint8_t size) {
  const auto first = static_cast<uint32_t>(slots.size());
  for (int i = 0; i < size; ++i) slots.push_back({.first = first, .file = file, .size = size});
  return {.id = first, .file = file, .size = size};
}

bool IsLiteral(const isa::Chip& chip, Operand operand) {
  return operand.IsConstant() && !isa::gcn::IsInlineConstant(chip, operand.id);
}

bool FitOnConstantBus(const isa::Chip& chip, std::span<const Operand> sources) {
  int values = 0;
  int literals = 0;
  for (size_t i = 0; i < sources.size(); ++i) {
    const Operand source = sources[i];
    if (!source.IsSgpr() && !IsLiteral(chip, source)) continue;
    if (std::ranges::any_of(sources.first(i), [&](Operand other) { return other.Is(source); }))
      continue;
    ++values;
    literals += source.IsConstant() ? 1 : 0;
  }
  return values <= chip.constant_bus_values && literals <= 1;
}

}  // namespace wavediff::backend::gcn
