// Appends instructions to a function, within what one instruction of the chip can read.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "backend/builtin/r600/function.h"

namespace wavediff::backend::r600 {

using Words = std::array<Operand, kChannels>;

class Builder {
 public:
  explicit Builder(Function& function) : function_(function) {}

  void set_line(uint32_t line) { line_ = line; }

  Temp NewTemp(uint8_t channel = kAnyChannel) { return function_.NewTemp({.channel = channel}); }
  Temp NewVariable();
  GroupId NewGroup();
  // Channels in rotation, so that values made together can share a bundle or a register.
  uint8_t NextChannel() { return next_channel_++ % kChannels; }
  // False if the temp is in another group, or its channel is taken in this one.
  bool Join(Temp temp, GroupId group);

  // Constants past a bundle's budget, and absolute values that OP3 cannot take, are first moved to
  // registers.
  void Append(Instruction instruction);
  // The ALU instruction that computes the operand, or null.
  const Instruction* DefinitionOf(const Operand& operand) const;

  void AluTo(Temp result, AluOp op, std::initializer_list<Operand> sources);
  Operand Alu(AluOp op, std::initializer_list<Operand> sources);
  Operand Move(const Operand& source) { return Alu(AluOp::kMov, {source}); }
  Operand InRegister(const Operand& source) { return source.IsTemp() ? source : Move(source); }
  void Mark(Marker marker);

  // Brings the words into one register, but for 0.0 and 1.0, which have selects of their own. A
  // word is copied only if it cannot be computed there.
  void Pack(std::span<Operand> words);
  // Gives the results for which `wanted` has a bit. The sources are packed.
  Words AppendFetch(const Fetch& fetch, std::span<const Operand> sources, uint8_t wanted);

 private:
  GroupId ChooseGroup(std::span<const Operand> words);

  Function& function_;
  std::vector<uint32_t> definitions_;  // By temp: one more than an index into the code, or 0.
  uint32_t line_ = 0;
  uint8_t next_channel_ = 0;
};

}  // namespace wavediff::backend::r600
