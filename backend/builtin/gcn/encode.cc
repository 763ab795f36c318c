// From allocated code to bytes, with the side tables that lead back to the source.
#include "isa/gcn/encode.h"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "backend/builtin/gcn/alu_opcodes.h"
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
  if (InterpolatesFromVgprs(from)) {
    to.wait_exp = static_cast<uint8_t>(std::exchange(to.immediate, 0));
    return;
  }
  to.clamp = from.Has(kClamp);
  if (from.Has(kClobbersVcc)) to.carry = hw::Sgpr::kVcc;
  if (from.Has(kDpp)) {
    to.form = hw::Form::kDpp;
    to.dpp = {.control = static_cast<uint16_t>(std::exchange(to.immediate, 0)),
              .row_mask = from.mask,
              .bound_ctrl = from.Has(kBoundControl),
              .fetch_inactive = from.Has(kFetchInactive)};
  } else if (hw::ShortFormatOf(chip, from.opcode) != hw::ShortFormat::kNone &&
             !hw::FitsShortForm(chip, to)) {
    to.form = hw::Form::kVop3;
  }
}

void SetImageFields(const isa::Chip& chip, const Instruction& from, hw::Instruction& to) {
  to.mask = from.mask;
  const auto dim = static_cast<hw::Dim>(from.target);
  to.da = dim >= hw::Dim::kCube && dim != hw::Dim::k2DMsaa && !chip.has_image_dim;
  if (chip.has_image_dim) to.dim = dim;
  // Only a sample has the bit on a chip with scopes.
  to.unorm = from.src[hw::kSamplerSlot].IsNone() && !chip.has_scopes;
  if (from.Has(kSideEffect)) return;
  const Operand first = from.src[hw::kAddressSlot];
  const Operand second = from.src[hw::kDataSlot];
  to.src[hw::kDataSlot] = {};
  to.nsa = !second.IsNone() && second.id != first.id + first.size;
  for (uint32_t i = 1; to.nsa && i < first.size + second.size; ++i) {
    to.more_addresses[i - 1] = i < first.size ? first.id + i : second.id + i - first.size;
  }
}

void SetBufferFields(const isa::Chip& chip, const Instruction& from, hw::Instruction& to) {
  to.offen = from.Has(kOffsetInVgpr);
  to.idxen = from.Has(kIndexInVgpr);
  if (from.src[hw::kScalarOffsetSlot].IsConstant() && !chip.has_constant_scalar_offset) {
    to.src[hw::kScalarOffsetSlot] = hw::Sgpr::kNull;
  }
}

void SetCacheFields(const isa::Chip& chip, const Instruction& from, hw::Instruction& to) {
  to.glc = from.Has(kGlc);
  if (!from.Has(kCoherent)) return;
  // Without scopes, stores and atomics pass the near caches anyway.
  if (chip.has_scopes) {
    to.scope = hw::Scope::kDevice;
  } else if (!from.Has(kSideEffect)) {
    to.glc = true;
    to.dlc = chip.glc_stops_at_gl1;
  }
}

Opcode OpcodeFor(const Function& function, const Instruction& instruction) {
  if (function.target().mask_registers() > 1) return instruction.opcode;
  // An odd register would not even encode as a pair.
  const bool stays_wide = function.faults.Has(Fault::kWave32MaskAsPair) &&
                          instruction.Is(Opcode::s_mov_b64) && instruction.src[0].Is(kExec) &&
                          instruction.dst.id % 2 == 0;
  return stays_wide ? instruction.opcode : Wave32Opcode(instruction.opcode);
}

hw::Instruction Convert(const Function& function, const Instruction& from) {
  const isa::Chip& chip = *function.chip;
  hw::Instruction to{.opcode = OpcodeFor(function, from), .dst = Convert(chip, from.dst)};
  for (size_t i = 0; i < from.src.size(); ++i) to.src[i] = Convert(chip, from.src[i]);
  if (from.kind != Kind::kBranch) to.immediate = from.immediate;
  if (from.kind == Kind::kValu) {
    SetVectorAluFields(chip, from, to);
  } else if (from.kind == Kind::kVmem) {
    from.mask != 0 ? SetImageFields(chip, from, to) : SetBufferFields(chip, from, to);
    SetCacheFields(chip, from, to);
  } else if (from.kind == Kind::kParameter) {
    to.attribute = from.target;
    to.channel = from.mask;
    to.wait_vdst = static_cast<uint8_t>(std::exchange(to.immediate, 0));
    to.waits_for_vm_vsrc = from.Has(kAwaitsSources);
  } else if (from.kind == Kind::kExport) {
    to.target = from.target;
    to.mask = from.mask;
    to.done = from.Has(kDone);
    to.valid_mask = from.Has(kValidMask) && chip.has_export_flags;
  } else if (from.Is(Opcode::s_waitcnt_vscnt)) {
    to.src[0] = hw::Sgpr::kNull;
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
  for (size_t i = 0; i < function.code.size(); ++i) {
    const Instruction& instruction = function.code[i];
    if (instruction.kind == Kind::kLabel) {
      label_positions[instruction.immediate] = code.size();
      continue;
    }
    if (instruction.kind == Kind::kBranch)
      branches.emplace_back(code.size(), instruction.immediate);
    AddToSideTables(function, instruction, program);
    hw::Instruction converted = Convert(function, instruction);
    if (instruction.Has(kPaired))
      converted = MakeDual(converted, Convert(function, function.code[++i]));
    try {
      hw::Encode(*function.chip, converted, code);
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
