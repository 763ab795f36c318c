#include "oracle/r600/loaded_program.h"

#include <fmt/format.h>

#include <utility>

#include "isa/r600/disassemble.h"

namespace wavediff::oracle::r600 {

ConstantAddress ResolveConstant(const AluClause& clause, uint16_t sel) {
  const int index = hw::KcacheSetOf(sel);
  const hw::KcacheSet& set = clause.kcache[index];
  return {set.bank, uint32_t{set.line} * hw::kKcacheLineSize + sel - hw::kSelKcache[index]};
}

LoadedProgram::LoadedProgram(const isa::Program& source, hw::Code decoded)
    : program(source),
      chip(*source.chip),
      setup(source.r600),
      code(std::move(decoded)),
      alu_clauses(code.size()) {
  for (size_t i = 0; i < code.size(); ++i) {
    const hw::Step& step = code[i];
    AluClause& clause = alu_clauses[i];
    clause.kcache = {step.cf.kcache[0], step.cf.kcache[1]};
    if (i > 0 && code[i - 1].cf.op == CfOp::kAluExtended) {
      clause.kcache[2] = code[i - 1].cf.kcache[0];
      clause.kcache[3] = code[i - 1].cf.kcache[1];
    }
    clause.bundles.reserve(step.bundles.size());
    uint32_t unit = step.cf.address;
    for (const hw::Bundle& bundle : step.bundles) {
      clause.bundles.push_back({&bundle, unit, hw::AssignSlots(bundle, chip)});
      unit += hw::Units(bundle);
    }
  }
}

std::string LoadedProgram::Print(ByteOffset address) const {
  const uint32_t unit = isa::Bytes(address) / hw::kUnitBytes;
  if (unit < code.size()) return hw::Print(code[unit].cf);
  for (size_t i = 0; i < code.size(); ++i) {
    const uint32_t fetch = (unit - code[i].cf.address) / hw::kFetchUnits;
    if (fetch < code[i].fetches.size()) return hw::Print(code[i].fetches[fetch]);
    for (const PlacedBundle& placed : alu_clauses[i].bundles) {
      const uint32_t index = unit - placed.unit;
      if (index < placed.bundle->size) return hw::Print(*placed.bundle, index);
    }
  }
  return "?";
}

std::string LoadedProgram::Quote(ByteOffset address) const {
  return fmt::format("{:#06x} `{}`", isa::Bytes(address), Print(address));
}

bool ReadsNeighbours(FetchOp op) {
  return op == FetchOp::kGetGradientsH || op == FetchOp::kGetGradientsV || op == FetchOp::kGetLod ||
         op == FetchOp::kSample || op == FetchOp::kSampleLb;
}

uint32_t UsedOperands(const hw::FetchInstruction& fetch, bool cube) {
  constexpr uint32_t kX = 1, kXy = 3, kZ = 4, kW = 8;
  const uint32_t point = cube ? kXy | kZ : kXy;
  switch (fetch.op) {
    case FetchOp::kVfetch:
    case FetchOp::kSemfetch:
    case FetchOp::kGetTextureResinfo: return kX;
    case FetchOp::kGetGradientsH:
    case FetchOp::kGetGradientsV: {
      uint32_t used = 0;
      for (const uint8_t select : fetch.dst_select) used |= select < kChannels ? 1U << select : 0;
      return used;
    }
    case FetchOp::kGetLod:
    case FetchOp::kSetGradientsH:
    case FetchOp::kSetGradientsV: return kXy;
    case FetchOp::kLd:
    case FetchOp::kSampleL:
    case FetchOp::kSampleLb: return point | kW;
    default: return point;
  }
}

void Raise(const LoadedProgram& program, Verdict verdict, Suspect suspect, ByteOffset address,
           const char* rule, const std::string& text) {
  throw Stop{{.verdict = verdict,
              .suspect = suspect,
              .rule = rule,
              .address = address,
              .text = program.Quote(address) + " " + text}};
}

void RaiseInvalid(const LoadedProgram& program, ByteOffset address, const char* rule,
                  const std::string& text) {
  Raise(program, Verdict::kInvalidCode, Suspect::kOther, address, rule, text);
}

void RaiseUnsupported(const LoadedProgram& program, ByteOffset address, const char* feature) {
  Raise(program, Verdict::kUnsupported, Suspect::kOther, address, "not-modelled",
        fmt::format("uses {}, which the model lacks", feature));
}

}  // namespace wavediff::oracle::r600
