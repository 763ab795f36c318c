// Appends machine instructions, moving operands to where the encodings and the constant bus allow.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "backend/builtin/gcn/mir.h"

namespace wavediff::backend::gcn {

class Emitter {
 public:
  explicit Emitter(Function& function) : function_(function), chip_(*function.chip) {}

  // These two apply to all that is emitted from now on.
  void set_line(uint32_t line) { line_ = line; }
  void set_flags(uint32_t flags) { flags_ = flags; }

  Operand Sgpr(uint8_t size = 1) { return function_.NewRegister(File::kSgpr, size); }
  Operand Vgpr(uint8_t size = 1) { return function_.NewRegister(File::kVgpr, size); }
  Operand Mask() { return function_.NewMask(); }
  Instruction& last() { return function_.code.back(); }

  // Operands are taken as they are. The reference lasts until the next instruction.
  Instruction& Emit(const Instruction& instruction);
  Instruction& Emit(Opcode opcode, Operand dst = {}, Operand a = {}, Operand b = {},
                    Operand c = {});
  Instruction& Emit(Kind pseudo, Operand source = {});
  Instruction& Copy(Operand dst, Operand source);

  // These return a new register, or none for a scalar compare.
  Operand Salu(Opcode opcode, Operand a, Operand b = {});
  Operand Valu(Opcode opcode, Operand a, Operand b = {}, Operand c = {});
  // With one rounding if FusesMultiplyAdd, and else with two.
  Operand MultiplyAdd(Operand a, Operand b, Operand c);
  bool FusesMultiplyAdd() const { return !HasOpcode(chip_, Opcode::v_mad_f32); }

  Operand ToVgpr(Operand operand);
  // For a value that is the same in all lanes. A constant stays one.
  Operand ToScalar(Operand operand);
  Operand ToSgpr(Operand operand, uint8_t size = 1);
  // Consecutive VGPRs that hold the words. FreshTuple never shares them with anything.
  Operand Tuple(std::span<const Operand> words);
  Operand FreshTuple(std::span<const Operand> words);

 private:
  struct Moved {
    Operand from;
    Operand to;
    size_t position = 0;
  };

  Operand NewResult(Opcode opcode, File file);
  Operand FitConstantBus(Instruction& instruction);
  bool CanHoldLiteral(const Instruction& instruction) const;

  Function& function_;
  const isa::Chip& chip_;
  uint32_t line_ = 0;
  uint32_t flags_ = 0;
  std::array<Moved, 8> moved_ = {};  // The latest scalars that were copied to VGPRs in this block.
  size_t next_moved_ = 0;
};

}  // namespace wavediff::backend::gcn
