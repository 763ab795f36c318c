#include "backend/common/passes.h"

#include "base/text.h"

namespace wavediff::backend {

// A line is `[*] [SLOT:] MNEMONIC OPERAND...`.
std::string_view MnemonicIn(std::string_view line) {
  for (const std::string_view word : base::SplitWords(line.substr(0, line.find(';')))) {
    if (word != "*" && !word.ends_with(':')) return word;
  }
  return {};
}

std::string FamilyOf(std::string_view mnemonic) {
  const size_t first = mnemonic.find('_');
  const std::string family = base::Lowered(
      mnemonic.substr(0, first == mnemonic.npos ? first : mnemonic.find('_', first + 1)));
  if (family.starts_with("pred_")) return "pred";
  return family == "v_mov" || family == "s_mov" ? "mov" : family;
}

}  // namespace wavediff::backend
