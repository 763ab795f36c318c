// From allocated code to bytes, with the side tables that lead back to the source.
#include "isa/gcn/encode.h"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "backend/builtin/gcn/passes.h"
#include "backend/common/options.h"

namespace wavediff::backend::gcn {
namespace {

namespace hw = isa::gcn;

hw::Operand Convert(const isa::Chip& chip, Operand operand) {
  hw::Operand converted;
  switch (operand.file) {
    case File::kNone: return converted;
    case File::kConstant: return hw::Constant(chip, operand.id);
    case File::kSgpr: converted = hw::S(operand.id); break;
    case File::kVgpr: converted = hw::V(operand.id); break;
  }
  converted.neg = operand.neg;
  converted.abs = operand.abs;
  return converted;
}

void SetVectorAluFields(const isa::Chip& chip, const Instruction& from, hw::Instruction& to) {
  if (hw::Info(from.opcode).format == hw::Format::kVintrp) {
    to.attribute = from.target;
    to.channel = from.mask;
    return;
  }
  to.clamp = from.Has(kClamp);
  if (from.Has(kClobbersVcc)) to.carry = hw::Sgpr::kVcc;
  if (from.Has(kDpp)) {
    to.form = hw::Form::kDpp;
    to.dpp = {.control = static_cast<uint16_t>(std::exchange(to.immediate, 0)),
              .row_mask = from.mask,
              .bound_ctrl = from.Has(kBoundControl)};
  } else if (hw::ShortFormatOf(chip, from.opcode) != hw::ShortFormat::kNone &&
             !hw::FitsShortForm(chip, to)) {
    to.form = hw::Form::kVop3;
  }
}

hw::Instruction Convert(const isa::Chip& chip, const Instruction& from) {
  hw::Instruction to{.opcode = from.opcode, .dst = Convert(chip, from.dst)};
  for (size_t i = 0; i < from.src.size(); ++i) to.src[i] = Convert(chip, from.src[i]);
  if (from.kind != Kind::kBranch) to.immediate = from.immediate;
  if (from.kind == Kind::kValu) {
    SetVectorAluFields(chip, from, to);
  } else if (from.kind == Kind::kVmem) {
    to.offen = from.Has(kOffsetInVgpr);
    to.idxen = from.Has(kIndexInVgpr);
    to.glc = from.Has(kGlc);
    to.da = from.Has(kLayered);
    to.mask = from.mask;
    to.unorm = from.mask != 0 && from.src[hw::kSamplerSlot].IsNone();
  } else if (from.kind == Kind::kExport) {
    to.target = from.target;
    to.mask = from.mask;
    to.done = from.Has(kDone);
    to.valid_mask = from.Has(kValidMask);
  }
  return to;
}

void AddToSideTables(const Function& function, const Instruction& instruction,
                     isa::Program& program) {
  const auto address = static_cast<isa::ByteOffset>(4 * program.code.size());
  if (program.lines.empty() || program.lines.back().line != instruction.line) {
    program.lines.push_back({address, instruction.line});
  }
  if (instruction.probe == 0) return;
  program.probes.push_back(function.probes[instruction.probe - 1]);
  program.probes.back().address = address;
}

}  // namespace

void Encode(const Function& function, isa::Program& program) {
  std::vector<uint32_t>& code = program.code;
  code.reserve(code.size() + 2 * function.code.size());
  std::vector<size_t> label_positions(function.label_count);
  std::vector<std::pair<size_t, int32_t>> branches;
  for (const Instruction& instruction : function.code) {
    if (instruction.kind == Kind::kLabel) {
      label_positions[instruction.immediate] = code.size();
      continue;
    }
    if (instruction.kind == Kind::kBranch)
      branches.emplace_back(code.size(), instruction.immediate);
    AddToSideTables(function, instruction, program);
    try {
      hw::Encode(*function.chip, Convert(*function.chip, instruction), code);
    } catch (const std::invalid_argument& error) {
      throw InternalError("cannot encode " + std::string(hw::Info(instruction.opcode).name) + ": " +
                          error.what());
    }
  }
  // A branch's low half counts dwords from the instruction after it.
  for (const auto& [position, label] : branches) {
    const auto distance = static_cast<ptrdiff_t>(label_positions[label] - (position + 1));
    if (distance != static_cast<int16_t>(distance)) throw InternalError("a branch is out of reach");
    code[position] |= static_cast<uint16_t>(distance);
  }
}

}  // namespace wavediff::backend::gcn
