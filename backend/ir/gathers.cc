// Some chips gather integers as they would sample the nearest texel: the block of four starts half
// a texel further on than a filter's does. Moving the coordinates back by as much undoes that.
#include <algorithm>
#include <array>

#include "backend/ir/passes.h"
#include "backend/ir/rewriter.h"

namespace wavediff::backend::ir {
namespace {

bool GathersIntegers(const Function& function, const Instruction& instruction) {
  return instruction.op == Op::kGather &&
         function.resources[instruction.resource].scalar != shader::Scalar::kFloat;
}

class GatherShifter : public Rewriter {
 public:
  using Rewriter::Rewriter;

 private:
  using Slots = std::array<Value, kTextureSlots>;

  // A cube's coordinates are those of its face by now, and offsets are added in whole texels.
  Value Copy(Value value) override {
    const Instruction& gather = source_[value];
    if (!GathersIntegers(source_, gather)) return Rewriter::Copy(value);
    Slots slots = {};
    std::ranges::transform(source_.operands(value), slots.begin(),
                           [&](Value operand) { return Mapped(operand); });
    b_.set_line(gather.line);
    b_.set_precise(false);
    const std::array<Value, 2> size = SizeOf(gather, slots[kImageIndexSlot]);
    for (const int axis : {0, 1}) {
      const Value texel = b_(Op::kRcp, b_(Op::kUToF, size[axis]));
      slots[kSSlot + axis] =
          b_(Op::kFAdd, slots[kSSlot + axis], b_(Op::kFMul, texel, b_.Float(-0.5)));
    }
    return b_.Emit(gather, slots);
  }

  std::array<Value, 2> SizeOf(const Instruction& gather, Value image_index) {
    Slots slots = {};
    slots[kImageIndexSlot] = image_index;
    slots[kLodSlot] = b_.Word(0);
    const Value size =
        b_.Emit({.op = Op::kQuerySize,
                 .words = 4,
                 .non_uniform = gather.non_uniform && !b_.function().constant(image_index),
                 .resource = gather.resource},
                slots);
    return {b_.Extract(size, 0), b_.Extract(size, 1)};
  }
};

}  // namespace

std::optional<Function> ShiftIntegerGathers(const Function& function, const isa::Chip& chip) {
  const auto gathers = [&](const Instruction& i) { return GathersIntegers(function, i); };
  if (!chip.integer_gather_is_shifted || std::ranges::none_of(function.instructions, gathers)) {
    return std::nullopt;
  }
  Function shifted = EmptyCopy(function);
  Builder builder(shifted);
  GatherShifter(function, builder).Run();
  return shifted;
}

}  // namespace wavediff::backend::ir
