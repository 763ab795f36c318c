// Tables of what opcodes compute, as text. No value in them comes from a machine.
//
//   form s32 s33 : OP s40, s32, s33 : s40 scc    Where operands go : code : where results are
//   with 1 2 | -1 3                              Operands that the rows below share
//   s_add_u32 3 0 | 2 1                          An opcode, and its results for each of those
//   s_add_u32/89 7 0 = 7 0 | 0 0 = 0 0           Only on some chips, and with its own operands
//
// OP stands for the opcode. A value is an integer, or a 32-bit float if it has a point or is `inf`
// or `nan`. Among results `nan` is any NaN, `?` is anything, and `3.0~1e-6` has an absolute
// tolerance. A result is read in lane 5, or in lane n if its place ends in `@n`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::oracle {

struct CaseValue {
  std::string place;
  std::string text;
  int lane = 5;

  uint64_t Bits() const;
  // Adds a test failure unless `actual`, which has 32 bits or is `wide`, is this value.
  void Expect(uint64_t actual, bool wide = false) const;
};

struct OpcodeCase {
  std::string where;  // The file, the line and the cell.
  std::string opcode;
  std::string chips;  // A character for each; empty for all that have the opcode.
  std::string code;
  std::vector<CaseValue> operands;
  std::vector<CaseValue> results;

  bool IsFor(char chip) const { return chips.empty() || chips.find(chip) != std::string::npos; }
  std::string CodeWith(std::string_view mnemonic) const;
};

// From every file of a folder. Throws std::runtime_error, which names the file and the line.
std::vector<OpcodeCase> ReadOpcodeCases(const std::string& folder);

std::vector<std::string_view> SplitAt(std::string_view text, std::string_view separator);

}  // namespace wavediff::oracle
