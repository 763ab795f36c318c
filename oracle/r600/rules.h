// The rules of the chip that can be checked without running the program.
#pragma once

#include "oracle/r600/loaded_program.h"

namespace wavediff::oracle::r600 {

// Throws Stop at the first instruction that breaks a rule or that the model lacks. In a program
// that passes, every register, operand and branch target is in range.
void CheckProgram(const LoadedProgram& program);

// The part of that for one ALU clause: slots, operands, constants and read ports.
void CheckAluClause(const LoadedProgram& program, const AluClause& clause);

// The part of that for one register.
void CheckRegister(const LoadedProgram& program, ByteOffset address, uint32_t gpr);

}  // namespace wavediff::oracle::r600
