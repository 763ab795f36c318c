#include "isa/gcn/instruction.h"

#include <algorithm>
#include <bit>

#include "isa/gcn/layout.h"

namespace wavediff::isa::gcn {
namespace {

int ImageDataCount(const Instruction& instruction) {
  const int channels =
      Info(instruction.opcode).Has(kGather) ? 4 : std::max(1, std::popcount(instruction.mask));
  return instruction.d16 ? (channels + 1) / 2 : channels;
}

}  // namespace

Instruction SecondHalfOf(const Instruction& dual) {
  const auto& [opcode, dst, src] = dual.second;
  return {.opcode = opcode, .dst = dst, .src = {src[0], src[1], src[2]}};
}

Instruction MakeDual(Instruction first, const Instruction& second) {
  first.form = Form::kDual;
  first.second = {second.opcode, second.dst, {second.src[0], second.src[1], second.src[2]}};
  return first;
}

int ImageAddressCount(const Chip& chip, const Instruction& instruction) {
  if (instruction.opcode == Opcode::image_get_resinfo) return 1;
  const DimInfo dim = Info(instruction.da ? Dim::kCube : instruction.dim);
  const uint64_t traits = Info(instruction.opcode).traits;
  const auto dwords = [](int count, bool halves) { return halves ? (count + 1) / 2 : count; };
  const bool half_gradients = chip.has_image_dim ? (traits & kHalfGradients) != 0 : instruction.a16;
  return std::popcount(traits & (kTexelOffset | kBias | kDepthCompare)) +
         ((traits & kGradients) != 0 ? 2 * dwords(dim.axes, half_gradients) : 0) +
         dwords(dim.coordinates() + std::popcount(traits & (kLod | kLodClamp)), instruction.a16);
}

bool IsInlineConstant(const Chip& chip, uint32_t bits) {
  return InlineCode(chip, bits).has_value();
}

Operand Constant(const Chip& chip, uint32_t bits) {
  return {IsInlineConstant(chip, bits) ? OperandKind::kInline : OperandKind::kLiteral, bits};
}

int DstRegisterCount(Target target, const Instruction& instruction) {
  if (instruction.dst.IsNone()) return 0;
  const OpcodeInfo& info = Info(instruction.opcode);
  const int count =
      info.format == Format::kMimg ? ImageDataCount(instruction) : RegisterCount(target, info.dst);
  // It gives back only half of the registers that it takes.
  const bool halves = info.action == Action::kCompareSwap && info.format != Format::kDs;
  return halves ? (count + 1) / 2 : count;
}

int SrcRegisterCount(Target target, const Instruction& instruction, int slot) {
  if (instruction.src[slot].IsNone()) return 0;
  const OpcodeInfo& info = Info(instruction.opcode);
  if (info.format == Format::kMimg) {
    if (slot == kAddressSlot)
      return instruction.nsa ? 1 : ImageAddressCount(*target.chip, instruction);
    if (slot == kDataSlot) return ImageDataCount(instruction);
  } else if (slot == kAddressSlot) {
    if (instruction.addr64 || (instruction.offen && instruction.idxen)) return 2;
    if (info.format == Format::kGlobal && !instruction.src[1].IsNone()) return 1;
  }
  return RegisterCount(target, info.src[slot]);
}

}  // namespace wavediff::isa::gcn
