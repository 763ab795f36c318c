// Reads the ELF objects that LLVM writes for the amdgcn and r600 targets.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "isa/program.h"

namespace wavediff::backend::elf {

struct Relocation {
  uint32_t word = 0;  // In the function's code.
  std::string symbol;
};

struct ObjectFunction {
  std::string name;
  std::vector<uint32_t> code;
  std::vector<std::pair<uint32_t, uint32_t>> config;  // Registers and their values.
  std::vector<Relocation> relocations;
  std::vector<isa::LineEntry> lines;  // From the start of the function.
};

// In the order of their code. Throws base::BadInput for anything but a whole AMDGPU object.
std::vector<ObjectFunction> ReadObject(std::string_view bytes);

// Whether it has functions and their registers, as a compiler writes them, and not just code.
bool HasFunctions(std::string_view object);

// Puts all the code of the object in place of the program's. Throws as ReadObject.
void ReplaceCode(std::string_view object, isa::Program& program);

// Throws base::BadInput unless it is an object for this chip.
void RequireChip(std::string_view object, const isa::Chip& chip);

}  // namespace wavediff::backend::elf
