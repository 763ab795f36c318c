#include "backend/llvm/link.h"

#include <fmt/format.h>

#include <algorithm>

#include "backend/ir/abi.h"
#include "backend/llvm/emit/function_emitter.h"
#include "backend/llvm/emit/r600/emitter.h"
#include "base/errors.h"
#include "isa/gcn/encode.h"

namespace wavediff::backend::llvm {
namespace {

enum ConfigRegister : uint32_t {
  kPixelResources = 0xb028,
  kVertexResources = 0xb128,
  kGeometryResources = 0xb228,
  kComputeResources = 0xb848,
  kComputeScratchSize = 0xb860,
  kPixelInputsEnabled = 0x286cc,
  kPixelInputsPlaced = 0x286d0,
  kGraphicsScratchSize = 0x286e8,
};

void ApplyConfig(const elf::ObjectFunction& function, bool is_first, isa::Program& program) {
  isa::GcnSetup& setup = program.gcn;
  const isa::Chip& chip = *program.chip;
  setup.float_mode = FloatModeOf(function).value_or(setup.float_mode);
  const auto raise = [](uint32_t& field, uint32_t value) { field = std::max(field, value); };
  for (const auto& [reg, value] : function.config) {
    switch (reg) {
      case kPixelResources:
      case kVertexResources:
      case kGeometryResources:
      case kComputeResources:
        raise(setup.vgprs, ((value & 63) + 1) * program.target().vgpr_granule());
        // One count covers both files, and these registers do not say where it is split.
        if (chip.agpr_count != 0)
          setup.agprs = setup.vgprs = std::min<uint32_t>(setup.vgprs, chip.vgpr_count);
        raise(setup.sgprs, chip.allocates_all_sgprs
                               ? chip.sgpr_count
                               : std::min<uint32_t>(((value >> 6 & 15) + 1) * 8, chip.sgpr_count));
        if (reg == kComputeResources && chip.has_wgp_mode) {
          setup.wgp_mode = (value >> 29 & 1) != 0;
          setup.mem_ordered = (value >> 30 & 1) != 0;
        }
        break;
      case kComputeScratchSize:
      case kGraphicsScratchSize:
        raise(setup.scratch_bytes_per_lane,
              (value >> 12 & 0x3ffff) * chip.scratch_unit_bytes / program.wave_size);
        break;
      case kPixelInputsEnabled:
        if (is_first) setup.ps_input_ena = value;
        break;
      case kPixelInputsPlaced:
        if (is_first) setup.ps_input_addr = value;
        break;
      default: break;
    }
  }
}

uint32_t AddressOf(const std::string& symbol, const isa::Program& program) {
  if (symbol == "SCRATCH_RSRC_DWORD0") return static_cast<uint32_t>(ir::ScratchBase(program));
  if (symbol == "SCRATCH_RSRC_DWORD1") return ir::ScratchBase(program) >> 32;
  throw base::Unsupported(fmt::format("code that refers to the symbol '{}'", symbol));
}

// A part takes the scratch wave offset as its last argument, to hand it on. LLVM itself looks for
// the offset after the arguments, so a part that uses scratch needs a copy there.
void CopyScratchOffset(isa::Program& program) {
  const uint32_t offset = LaunchSgprs(program);
  isa::gcn::Encode(*program.chip,
                   {.opcode = isa::gcn::Opcode::s_mov_b32,
                    .dst = isa::gcn::S(offset + 1),
                    .src = {isa::gcn::S(offset)}},
                   program.code);
}

}  // namespace

std::optional<uint8_t> FloatModeOf(const elf::ObjectFunction& function) {
  for (const auto& [reg, value] : function.config) {
    if (reg == kComputeResources) return static_cast<uint8_t>(value >> 12);
  }
  return std::nullopt;
}

void Link(std::span<const elf::ObjectFunction> parts, isa::Program& program) {
  std::vector<uint32_t>& code = program.code;
  const auto here = [&] { return isa::ByteOffset(code.size() * 4); };
  for (const elf::ObjectFunction& part : parts) {
    const bool is_first = &part == parts.data();
    if (program.chip->family == isa::Family::kGcn) {
      ApplyConfig(part, is_first, program);
    } else {
      for (const auto& [reg, value] : part.config) r600::ApplyConfig(reg, value, program);
    }
    if (!is_first) program.part_starts.push_back(here());
    if (parts.size() > 1 && !part.relocations.empty()) CopyScratchOffset(program);
    if (!is_first && !program.lines.empty()) program.lines.push_back({here(), 0});
    for (const isa::LineEntry& entry : part.lines) {
      program.lines.push_back({isa::ByteOffset{Bytes(here()) + Bytes(entry.address)}, entry.line});
    }
    const size_t start = code.size();
    code.insert(code.end(), part.code.begin(), part.code.end());
    for (const elf::Relocation& relocation : part.relocations) {
      code[start + relocation.word] = AddressOf(relocation.symbol, program);
    }
  }
}

}  // namespace wavediff::backend::llvm
