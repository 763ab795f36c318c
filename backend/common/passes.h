// What a compiler can show of its passes, so that a finding can be blamed on one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::backend {

struct DumpLine {
  std::string family;  // By FamilyOf. That of a pseudo instruction is what it will become.
  std::string text;    // The same for as long as no pass changes the instruction.
};

// The machine code after one pass.
struct PassDump {
  std::string pass;
  std::vector<DumpLine> code;
  bool moves_blocks = false;  // So a new order says nothing about the order at run time.
};

// The mnemonic in a line of assembly; empty for a label or a comment.
std::string_view MnemonicIn(std::string_view line);

// A mnemonic without its types and sizes, in lower case: "s_and", "buffer_load". Every move is
// "mov".
std::string FamilyOf(std::string_view mnemonic);

// In a dump, such a move is a family of its own.
inline constexpr std::string_view kMoveToExec = "mov-exec";

// The builtin compiler's passes that it can do without, in the order in which they run.
enum class OptionalPass : uint8_t {
  kSimplification,
  kValueNumbering,
  kIfConversion,
  kSinking,
  kLoadHoisting,
  kExecAndRemoval,
  kPeephole,
  kResultForwarding,
};

class SkippedPasses {
 public:
  constexpr void Add(OptionalPass pass) { bits_ |= 1U << static_cast<int>(pass); }
  constexpr bool Has(OptionalPass pass) const { return (bits_ >> static_cast<int>(pass) & 1) != 0; }
  constexpr bool operator==(const SkippedPasses&) const = default;

 private:
  uint32_t bits_ = 0;
};

}  // namespace wavediff::backend
