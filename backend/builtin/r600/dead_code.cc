// Removes what instruction selection folded into its users.
#include <vector>

#include "backend/builtin/r600/passes.h"

namespace wavediff::backend::r600 {
namespace {

bool HasEffect(const Instruction& instruction) {
  return instruction.form == Form::kMarker || instruction.EndsClause();
}

bool HasResult(const Instruction& instruction) {
  return instruction.results != std::array<Temp, kChannels>{};
}

}  // namespace

// Only variables carry values round a loop, and all of them are kept. So one walk back is enough.
void RemoveDeadCode(Function& function) {
  std::vector<uint8_t> is_read(function.temps.size());
  for (const Export& exported : function.exports) {
    for (const Operand& word : exported.words) is_read[word.temp()] = 1;
  }
  for (auto at = function.code.rbegin(); at != function.code.rend(); ++at) {
    for (Temp& result : at->results) {
      if (is_read[result] == 0 && !function.temps[result].is_variable) result = kNoTemp;
    }
    if (!HasResult(*at) && !HasEffect(*at)) continue;
    for (const Operand& source : at->Sources()) is_read[source.temp()] = 1;
  }
  std::erase_if(function.code, [](const Instruction& instruction) {
    return !HasResult(instruction) && !HasEffect(instruction);
  });
}

}  // namespace wavediff::backend::r600
