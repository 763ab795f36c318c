#include "isa/gcn/disassemble.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <span>

#include "isa/gcn/decode.h"
#include "isa/gcn/print.h"

namespace wavediff::isa::gcn {
namespace {

struct Located {
  uint32_t dword = 0;
  Decoded decoded;
};

std::vector<Located> DecodeAll(const Program& program) {
  std::vector<Located> all;
  const std::span<const uint32_t> code = program.code;
  for (uint32_t dword = 0; dword < code.size(); dword += all.back().decoded.dwords) {
    all.push_back({dword, Decode(*program.chip, code.subspan(dword))});
  }
  return all;
}

// The dword that a branch goes to, if an instruction starts there.
std::optional<uint32_t> TargetOf(const Located& branch, std::span<const Located> all) {
  const Instruction& instruction = branch.decoded.instruction;
  if (branch.decoded.status != DecodeStatus::kOk || !Info(instruction.opcode).Has(kBranch)) {
    return std::nullopt;
  }
  const uint32_t target = branch.dword + 1 + instruction.immediate;
  if (!std::ranges::binary_search(all, target, {}, &Located::dword)) return std::nullopt;
  return target;
}

std::string Label(uint32_t dword) { return fmt::format(".L{:04x}", dword * 4); }

std::string RawDwords(const Program& program, const Located& each) {
  const auto words = std::span(program.code).subspan(each.dword, each.decoded.dwords);
  return fmt::format(".long {:#010x} ; {}", fmt::join(words, ", "), each.decoded.problem);
}

}  // namespace

std::vector<AssemblyLine> Disassemble(const Program& program) {
  const std::vector<Located> all = DecodeAll(program);
  std::vector<bool> is_target(program.code.size());
  for (const Located& each : all) {
    if (const auto target = TargetOf(each, all)) is_target[*target] = true;
  }

  std::vector<AssemblyLine> lines;
  for (const Located& each : all) {
    const ByteOffset address{each.dword * 4};
    const Instruction& instruction = each.decoded.instruction;
    if (std::ranges::count(program.part_starts, address) != 0) {
      lines.push_back({address, "; next shader part"});
    }
    if (is_target[each.dword]) lines.push_back({address, Label(each.dword) + ":"});
    if (each.decoded.status != DecodeStatus::kOk) {
      lines.push_back({address, RawDwords(program, each)});
    } else if (const auto target = TargetOf(each, all)) {
      lines.push_back({address, fmt::format("{} {}", Mnemonic(*program.chip, instruction.opcode),
                                            Label(*target))});
    } else {
      lines.push_back({address, Print(program.target(), instruction)});
    }
  }
  return lines;
}

}  // namespace wavediff::isa::gcn
