#include "backend/builtin/gcn/mir.h"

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

Instruction MakeNullExport() {
  Instruction instruction = Make(Opcode::exp);
  instruction.target = isa::gcn::kTargetNull;
  return instruction.With(kDone | kValidMask | kExact | kSideEffect);
}

Operand Function::NewRegister(File file, uint8_t size) {
  const auto first = static_cast<uint32_t>(slots.size());
  for (int i = 0; i < size; ++i) slots.push_back({.first = first, .file = file, .size = size});
  return {.id = first, .file = file, .size = size};
}

bool IsLiteral(const isa::Chip& chip, Operand operand) {
  return operand.IsConstant() && !isa::gcn::IsInlineConstant(chip, operand.id);
}

}  // namespace wavediff::backend::gcn
