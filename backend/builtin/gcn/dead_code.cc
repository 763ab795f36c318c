// One sweep from the end, counting the readers of each virtual register.
#include <vector>

#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

bool MustStay(const Instruction& instruction) {
  const bool computes = instruction.kind <= Kind::kParameter || instruction.kind == Kind::kCopy;
  return !computes || instruction.Has(kSideEffect | kWritesExec) || instruction.dst.physical;
}

}  // namespace

void RemoveDeadCode(Function& function) {
  std::vector<Instruction>& code = function.code;
  std::vector<int> readers(function.slots.size());
  const auto count_reads = [&](const Instruction& instruction, int change) {
    for (const Operand source : instruction.src) {
      if (source.IsVirtual()) readers[function.slots[source.id].first] += change;
    }
  };
  for (const Instruction& instruction : code) count_reads(instruction, 1);

  auto kept = code.end();
  bool scc_is_read = false;
  for (auto at = code.end(); at != code.begin();) {
    const Instruction& instruction = *--at;
    const Operand dst = instruction.dst;
    if (!MustStay(instruction) && !(scc_is_read && instruction.Has(kWritesScc)) &&
        (dst.IsNone() || readers[function.slots[dst.id].first] == 0)) {
      count_reads(instruction, -1);
      continue;
    }
    scc_is_read = instruction.Has(kReadsScc) || (scc_is_read && !instruction.Has(kWritesScc));
    *--kept = instruction;
  }
  code.erase(code.begin(), kept);
}

}  // namespace wavediff::backend::gcn
