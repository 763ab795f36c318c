// One operation about to run, and the units that need nothing but its operands and the lanes.
#pragma once

#include "oracle/reference/program.h"
#include "oracle/reference/value.h"

namespace wavediff::oracle::reference {

// Results are never among the sources. What they hold outside `active` does not matter.
struct Step {
  const Op& op;
  const Reg* operands;
  Value* registers;
  LaneMask active;
  // False if only the best guess is wanted. Every source is then exact, and what a unit says about
  // the certainty of its results is ignored.
  bool judge;
  // The wave's count. A unit adds to it for work that the operands make unusually long.
  uint64_t& steps;

  Value& Result(int n = 0) const { return registers[static_cast<uint32_t>(operands[n])]; }
  const Value& Source(int n) const { return Result(op.results + n); }
  // The second source, or the first again if there is only one.
  const Value& LastSource() const { return Source(op.sources - 1); }
};

// Who else is there when lanes run an operation together.
struct Company {
  LaneMask helpers;
  // Lanes that may or may not be here, after a branch that could not be decided.
  LaneMask unsure;
  // After a fall-through in a switch, lanes need not run together with those that came directly.
  LaneMask split_quads;
  bool split = false;
};

void RunFloatOp(const Step& step);
void RunFloatFunction(const Step& step);
void RunWideOp(const Step& step);
void RunIntegerOp(const Step& step);
void RunCrossLaneOp(const Step& step, const Company& company);

// Applies the rules for floats to raw bits: NaN and infinity are undefined, and the next
// operation on a denormal may flush it.
void AdmitFloats(Value& value, LaneMask lanes);
// Of a lane whose guess is that half.
void AdmitHalf(Value& value, int lane, uint32_t half);
float HalfToFloat(uint32_t half);
uint32_t FloatToHalf(float value);
// Widens the result of a wide sum or product by this part of the size of its operands.
void WidenDouble(const Step& step, double error);
// As CombineIntegers.
uint64_t CombineWide(Opcode code, uint64_t a, uint64_t b);
// Of a reduction: 64 bits of an integer, or of a double.
uint64_t WideIdentity(Opcode code);
// a - b.
void SubtractFloats(Value& result, const Value& a, const Value& b, LaneMask lanes, bool judge);
// An associative integer operation: kIAdd, kIMultiply, kAnd, kOr, kXor, a minimum or a maximum.
uint32_t CombineIntegers(Opcode code, uint32_t a, uint32_t b);
// Of an integer operation on one or two operands. A range that leaves the signed word means any.
IntRange CombineRanges(Opcode code, IntRange a, IntRange b);

}  // namespace wavediff::oracle::reference
