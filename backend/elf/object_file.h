// Reads the ELF objects that llc writes for the amdgcn and r600 targets.
#pragma once

#include <cstdint>
#include <span>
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

// Throws base::BadInput unless it is an object for this chip.
void RequireChip(std::string_view object, const isa::Chip& chip);

// The rows of a .debug_line section of DWARF 2 to 4, as far as they can be read.
std::vector<isa::LineEntry> ReadLineTable(std::span<const uint8_t> section);

}  // namespace wavediff::backend::elf
