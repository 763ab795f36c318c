// Scalars that are not 32 bits wide. While an instruction is translated, each is a Reg that stands
// for its words, so that one formula serves every width.
//
// A narrow integer is a word with zeros above it, and a half is a float whose range is rounded out
// to halves. A plain Reg that meets a sized one is converted to its width, an integer with its
// sign.
#pragma once

#include <functional>
#include <vector>

#include "oracle/reference/builder.h"

namespace wavediff::oracle::reference {

class Sizes {
 public:
  Sizes(const shader::Module& module, Builder& builder) : module_(module), builder_(builder) {}

  // The scalars of a scalar, vector or matrix, and back to the words of any type.
  Regs Scalars(Regs words, const shader::Type& type);
  Regs Words(Regs scalars, const shader::Type& type);

  // As Builder::Emit.
  Reg Emit(Opcode code, Regs sources, Immediates immediates = {});

  uint32_t BitsOf(Reg scalar) const { return IsSized(scalar) ? Of(scalar).bits : 32; }
  Reg ResizeInteger(Reg x, uint32_t bits, bool is_signed);
  Reg ResizeFloat(Reg x, uint32_t bits);
  Reg ToFloat(Reg x, uint32_t bits, bool is_signed);
  Reg ToInteger(Reg x, uint32_t bits, bool is_signed);
  // The same bits. `untouched`: no operation has changed the sign of a zero.
  Regs Reinterpret(Regs words, const shader::Type& from, const shader::Type& to, bool untouched);
  // As kReduce. `own_bit` gives a word of the mask that has only the lane's own bit.
  Reg Reduce(Reg x, Immediates how, const std::function<Reg(uint32_t word)>& own_bit);

 private:
  struct Sized {
    uint32_t bits = 32;
    bool is_float = false;
    Reg low{};
    Reg high{};  // Of 64 bits.
  };

  static bool IsSized(Reg reg);
  const Sized& Of(Reg reg) const;
  Reg Make(Sized sized);
  Sized Open(Reg x, bool is_float) const { return IsSized(x) ? Of(x) : Sized{32, is_float, x}; }
  Sized Like(Reg x, uint32_t bits, bool is_float);
  Reg Plain(Opcode code, Reg a, uint32_t b) { return builder_.Emit(code, {a, builder_.Int(b)}); }
  Reg Masked(Reg x, uint32_t bits) { return Plain(Opcode::kAnd, x, (1U << bits) - 1); }
  Reg Extended(Reg x, uint32_t bits);
  Reg Half(Reg x, Immediates error = {});
  Reg Wide(Opcode code, Regs words, Immediates immediates, bool is_float);
  Reg OnWords(Opcode code, Regs sources, Immediates immediates, Sized widest);
  Reg OnNarrow(Opcode code, Reg a, Reg b, uint32_t bits);
  Reg OnHalves(Opcode code, Regs words, Immediates immediates);
  void AppendWords(Regs& scalars, const shader::Type& type, std::vector<Reg>& words);

  const shader::Module& module_;
  Builder& builder_;
  std::vector<Sized> sized_;
};

}  // namespace wavediff::oracle::reference
