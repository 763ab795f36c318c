// Where v_cmpx writes only exec, it takes the place of a compare and the AND with exec after it.
// The new exec is then the compare's result too, for whatever else reads that.
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backend/builtin/gcn/alu_opcodes.h"
#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

using enum isa::gcn::Opcode;

// How many of the instructions narrow exec to the mask, in one of the two ways that an if does.
size_t CountNarrowing(std::span<const Instruction> code, Operand mask) {
  if (!code.empty() && code[0].Is(s_and_saveexec_b64) && code[0].src[0].Is(mask)) return 1;
  const bool parks = code.size() >= 2 && code[0].Is(s_andn2_b64) && code[0].Has(kParksLanes) &&
                     code[0].src[1].Is(mask);
  return parks ? 2 : 0;
}

}  // namespace

void CompareIntoExec(Function& function) {
  if (!function.chip->cmpx_writes_only_exec) return;
  const std::span<const Instruction> code = function.code;
  std::vector<uint32_t> readers(function.slots.size());
  for (const Instruction& instruction : code) {
    for (const Operand source : instruction.src) {
      if (source.IsVirtual()) ++readers[source.id];
    }
  }
  const Operand result = function.faults.Has(Fault::kCmpxResultFromVcc) ? kVcc : kExec;
  std::vector<Instruction> out;
  out.reserve(code.size() + code.size() / 8);
  for (size_t i = 0; i < code.size(); ++i) {
    const Instruction& compare = code[i];
    const std::optional<Opcode> opcode = ExecCompareOpcode(compare.opcode);
    const size_t narrowing = opcode ? CountNarrowing(code.subspan(i + 1), compare.dst) : 0;
    if (!opcode || narrowing == 0) {
      out.push_back(compare);
      continue;
    }
    const auto emit = [&](const Instruction& instruction) -> Instruction& {
      out.emplace_back(instruction).line = compare.line;
      return out.back();
    };
    const Operand saved = code[i + 1].dst;
    const Operand before = narrowing == 1 ? saved : function.NewMask();
    emit(Make(s_mov_b64, before, kExec));
    emit(Make(*opcode, kExec, compare.src[0], compare.src[1]));
    if (readers[compare.dst.id] > 1) emit(Make(s_mov_b64, compare.dst, result));
    if (narrowing == 2) emit(Make(s_andn2_b64, saved, before, kExec)).With(kParksLanes);
    i += narrowing;
  }
  function.code = std::move(out);
}

}  // namespace wavediff::backend::gcn
