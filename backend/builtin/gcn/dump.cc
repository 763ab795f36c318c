// The machine IR in the form in which a finding is traced back through the passes.
#include <algorithm>

#include "backend/builtin/gcn/passes.h"
#include "base/text.h"

namespace wavediff::backend::gcn {
namespace {

// Empty for what takes no place in the code.
std::string_view MnemonicOf(const Instruction& instruction) {
  switch (instruction.kind) {
    case Kind::kCopy: return "v_mov";
    case Kind::kIfLanes: return "s_and";
    case Kind::kEndIf:
    case Kind::kEndLoop: return "s_or";
    default: return instruction.kind < Kind::kCopy ? isa::gcn::Info(instruction.opcode).name : "";
  }
}

}  // namespace

PassDump Dump(const Function& function, std::string_view after) {
  PassDump dump{.pass = std::string(after)};
  std::ranges::replace(dump.pass, ' ', '-');
  dump.pass = base::Lowered(dump.pass);
  for (const Instruction& instruction : function.code) {
    std::string text(MnemonicOf(instruction));
    if (text.empty()) continue;
    std::string family = FamilyOf(text);
    if (family == "mov" && instruction.dst.Overlaps(kExec)) family = kMoveToExec;
    const auto& [a, b, c, d] = instruction.src;
    for (const Operand operand : {instruction.dst, a, b, c, d})
      text.append(" ").append(
          std::to_string(uint64_t{operand.id} * 4 + static_cast<int>(operand.file)));
    dump.code.push_back({std::move(family), std::move(text)});
  }
  return dump;
}

}  // namespace wavediff::backend::gcn
