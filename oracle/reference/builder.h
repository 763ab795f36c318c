// Appends ops to a Program, and at the end gives their operands registers.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "oracle/reference/program.h"

namespace wavediff::oracle::reference {

// The words of a value. They last as long as the Builder.
using Regs = std::span<const Reg>;

// The fields of an Op that its opcode gives a meaning to.
struct Immediates {
  uint32_t a = 0;
  uint32_t b = 0;
  bool flag = false;
};

class Builder {
 public:
  explicit Builder(Program& program) : program_(program) {}

  // What is emitted from now on stems from this SPIR-V instruction.
  void BeginInstruction(isa::Site site);

  std::span<Reg> NewRegs(size_t count);
  Reg Constant(uint32_t bits, bool is_float);
  Reg Int(uint32_t value) { return Constant(value, false); }
  Reg Float(float value);
  bool IsConstant(Reg reg) const;
  uint32_t ConstantBits(Reg reg) const;

  Regs EmitMany(Opcode code, size_t results, Regs sources, Immediates immediates = {});
  Reg Emit(Opcode code, std::initializer_list<Reg> sources, Immediates immediates = {});
  void EmitEffect(Opcode code, std::initializer_list<Reg> sources, Immediates immediates = {});

  // Variables are a stack of words, undefined at first.
  uint32_t NewVariables(uint32_t count);
  uint32_t variable_top() const { return variable_top_; }
  void ReleaseVariables(uint32_t top) { variable_top_ = top; }
  Reg Read(uint32_t variable);
  void Write(uint32_t variable, Reg value);
  void WriteIndexed(uint32_t first, Reg offset, uint32_t max_offset, Reg value);

  // Returns the region's depth, by which it is left.
  uint32_t OpenRegion();
  void CloseRegion(uint32_t falls_through_in = 0);
  uint32_t depth() const { return depth_; }
  void BeginLoop();
  void EndLoop();

  void Finish();

 private:
  // What a variable is known to hold, in code that no lane has joined since.
  struct Known {
    Reg value{};
    uint32_t stretch = 0;
  };

  void Append(Opcode code, Regs results, Regs sources, Immediates immediates);

  Program& program_;
  std::pmr::monotonic_buffer_resource arena_;
  size_t arena_words_ = 0;
  std::unordered_map<uint64_t, Reg> constants_;
  std::vector<Known> known_;
  std::vector<uint32_t> loops_;  // For each open loop, the temporaries made before it.
  isa::Site site_;
  uint32_t temporaries_ = 0;
  uint32_t variable_top_ = 0;
  uint32_t stretch_ = 1;
  uint32_t depth_ = 0;
  uint32_t steps_ = 0;  // Since the last op of control flow.
  uint32_t work_ = 0;   // Of the current instruction.
};

}  // namespace wavediff::oracle::reference
