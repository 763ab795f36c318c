#include "isa/gcn/instruction.h"

#include <algorithm>
#include <bit>

#include "isa/gcn/layout.h"

namespace wavediff::isa::gcn {
namespace {

int ImageDataCount(const Instruction& instruction) {
  if (Info(instruction.opcode).Has(kGather)) return 4;
  return std::max(1, std::popcount(instruction.mask));
}

int ImageAddressCount(const Instruction& instruction) {
  if (instruction.opcode == Opcode::image_get_resinfo) return 1;
  const uint64_t traits = Info(instruction.opcode).traits;
  const int gradients = (traits & kGradients) != 0 ? 4 : 0;
  const int rest = (instruction.da ? 3 : 2) + std::popcount(traits & (kLod | kLodClamp));
  return std::popcount(traits & (kTexelOffset | kBias | kDepthCompare)) +
         (instruction.a16 ? (gradients + rest + 1) / 2 : gradients + rest);
}

}  // namespace

bool IsInlineConstant(const Chip& chip, uint32_t bits) {
  return InlineCode(chip, bits).has_value();
}

Operand Constant(const Chip& chip, uint32_t bits) {
  return {IsInlineConstant(chip, bits) ? OperandKind::kInline : OperandKind::kLiteral, bits};
}

int DstRegisterCount(Target target, const Instruction& instruction) {
  if (instruction.dst.IsNone()) return 0;
  const OpcodeInfo& info = Info(instruction.opcode);
  if (info.format == Format::kMimg) return ImageDataCount(instruction);
  // A compare-and-swap takes two registers and gives one back.
  return info.Has(kAtomic) ? 1 : RegisterCount(target, info.dst);
}

int SrcRegisterCount(Target target, const Instruction& instruction, int slot) {
  if (instruction.src[slot].IsNone()) return 0;
  const OpcodeInfo& info = Info(instruction.opcode);
  if (info.format == Format::kMimg) {
    if (slot == kAddressSlot) return ImageAddressCount(instruction);
    if (slot == kDataSlot) return ImageDataCount(instruction);
  } else if (slot == kAddressSlot) {
    if (instruction.addr64 || (instruction.offen && instruction.idxen)) return 2;
    if (info.format == Format::kGlobal && !instruction.src[1].IsNone()) return 1;
  }
  return RegisterCount(target, info.src[slot]);
}

}  // namespace wavediff::isa::gcn
