#include "isa/r600/disassemble.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <string_view>

namespace wavediff::isa::r600 {
namespace {

constexpr std::string_view kSelectLetters = "xyzw01?_";

void Flag(std::string& text, bool set, std::string_view name) {
  if (set) text.append(" ").append(name);
}

void Value(std::string& text, std::string_view name, int value) {
  if (value != 0) text += fmt::format(" {}:{}", name, value);
}

std::string Register(int gpr, bool relative) {
  return relative ? fmt::format("R[{}+AR]", gpr) : fmt::format("R{}", gpr);
}

std::string Swizzled(int gpr, bool relative, const Swizzle& selects) {
  std::string text = Register(gpr, relative) + ".";
  for (const uint8_t select : selects) text += kSelectLetters[select & 7];
  return text;
}

// Nothing says whether a literal is a float, so what looks like an everyday one is shown as both.
std::string Literal(uint32_t bits) {
  const float size = std::fabs(std::bit_cast<float>(bits));
  if (size > 1e-9F && size < 1e10F) {
    return fmt::format("{:#010x}({})", bits, std::bit_cast<float>(bits));
  }
  return fmt::format("{:#x}", bits);
}

std::string Operand(const AluSource& source, const Bundle& bundle) {
  const char channel = kSelectLetters[source.chan & 3];
  if (source.sel < kGprCount) return Register(source.sel, source.rel) + '.' + channel;
  if (const int set = KcacheSetOf(source.sel); set >= 0) {
    return fmt::format("KC{}[{}{}].{}", set, source.sel - kSelKcache[set], source.rel ? "+AR" : "",
                       channel);
  }
  if (source.sel >= kSelParameter) {
    return fmt::format("Param{}.{}", source.sel - kSelParameter, channel);
  }
  switch (source.sel) {
    case kSelZero: return "0";
    case kSelOne: return "1.0";
    case kSelIntOne: return "1";
    case kSelIntMinusOne: return "-1";
    case kSelHalf: return "0.5";
    case kSelLiteral: return Literal(bundle.literals[source.chan & 3]);
    case kSelPv: return fmt::format("PV.{}", channel);
    case kSelPs: return "PS";
    default: return fmt::format("SEL{}.{}", source.sel, channel);
  }
}

void AppendKcache(std::string& text, const CfInstruction& cf) {
  const int first_set = cf.op == CfOp::kAluExtended ? 2 : 0;
  for (int i = 0; i < 2; ++i) {
    const KcacheSet& set = cf.kcache[i];
    if (set.mode == KcacheMode::kUnused) continue;
    const int first = set.line * kKcacheLineSize;
    const int size = set.mode == KcacheMode::kLock16 ? kKcacheLineSize : kKcacheSetSize;
    text += fmt::format(" KC{}=CB{}[{}..{}{}]", first_set + i, set.bank, first, first + size - 1,
                        set.mode == KcacheMode::kLockLoopIndex ? "+aL" : "");
  }
}

void AppendExport(std::string& text, const ExportFields& fields) {
  constexpr std::string_view kTypes[] = {"PIXEL", "POS", "PARAM", "TYPE3"};
  text += fmt::format(" {} {}, {}", kTypes[static_cast<int>(fields.type)], fields.base,
                      Swizzled(fields.gpr, fields.rel, fields.select));
  if (fields.burst > 1) Value(text, "burst", fields.burst);
}

bool HasTarget(CfOp op) {
  return Name(op).starts_with("LOOP_") || op == CfOp::kJump || op == CfOp::kElse ||
         op == CfOp::kCall;
}

void AppendBundle(std::vector<AssemblyLine>& lines, const Bundle& bundle, uint32_t unit,
                  const Chip& chip) {
  const std::array<uint8_t, kMaxSlots> slots = AssignSlots(bundle, chip);
  for (int i = 0; i < bundle.size; ++i) {
    lines.push_back({OffsetOfUnit(unit + i), fmt::format("  {} {}: {}", i == 0 ? '*' : ' ',
                                                         "xyzwt"[slots[i]], Print(bundle, i))});
  }
}

}  // namespace

std::string Print(const CfInstruction& cf) {
  std::string text(Name(cf.op));
  const uint64_t target = uint64_t{cf.address} * kUnitBytes;
  switch (FormOf(cf.op)) {
    case CfForm::kPlain:
      if (HasTarget(cf.op)) text += fmt::format(" {:#06x}", target);
      Value(text, "pop", cf.pop_count);
      break;
    case CfForm::kFetchClause:
    case CfForm::kAluClause: text += fmt::format(" {:#06x} count:{}", target, cf.count); break;
    case CfForm::kExport: AppendExport(text, cf.exported); break;
    case CfForm::kAluPrefix: Value(text, "index_modes", cf.kcache_index_modes); break;
  }
  AppendKcache(text, cf);
  Value(text, "cond", static_cast<int>(cf.condition));
  Flag(text, cf.whole_quad_mode, "WHOLE_QUAD");
  Flag(text, cf.valid_pixel_mode, "VALID_PIXEL");
  Flag(text, cf.end_of_program, "END_OF_PROGRAM");
  Flag(text, !cf.barrier && cf.op != CfOp::kNop, "NO_BARRIER");
  return text;
}

std::string Print(const FetchInstruction& fetch) {
  std::string text = fmt::format("{} {}, ", Name(fetch.op),
                                 Swizzled(fetch.dst_gpr, fetch.dst_rel, fetch.dst_select));
  if (IsVertexFetch(fetch.op)) {
    text += fmt::format("{}.{}, buffer:{}", Register(fetch.src_gpr, fetch.src_rel),
                        kSelectLetters[fetch.src_select[0] & 3], fetch.resource);
    Value(text, "offset", fetch.vertex.offset);
    if (!fetch.vertex.use_const_fields) Value(text, "format", fetch.vertex.format);
  } else {
    const TextureFields& fields = fetch.texture;
    text += Swizzled(fetch.src_gpr, fetch.src_rel, fetch.src_select);
    if (Name(fetch.op).find("_GRADIENTS_") == std::string_view::npos) {
      text += fmt::format(", resource:{} sampler:{}", fetch.resource, fields.sampler);
    }
    if (fields.offset != std::array<int8_t, 3>{}) {
      text += fmt::format(" offset:({},{})", fields.offset[0] / 2.0, fields.offset[1] / 2.0);
    }
    Value(text, "bias", fields.lod_bias);
    Value(text, "mod", fields.modifier);
    Flag(text, !fields.normalized[0] || !fields.normalized[1], "TEXELS");
  }
  Flag(text, fetch.whole_quad, "WHOLE_QUAD");
  return text;
}

std::string Print(const Bundle& bundle, int index) {
  const AluInstruction& alu = bundle.instructions[index];
  std::string text =
      fmt::format("{} {}.{}", Name(alu.op), alu.write ? Register(alu.dst_gpr, alu.dst_rel) : "_",
                  kSelectLetters[alu.dst_chan & 3]);
  for (int i = 0; i < SourceCount(alu.op); ++i) {
    const AluSource& source = alu.src[i];
    text += fmt::format(", {0}{1}{2}{1}", source.neg ? "-" : "", source.abs ? "|" : "",
                        Operand(source, bundle));
  }
  Flag(text, alu.omod == OutputModifier::kTimes2, "*2");
  Flag(text, alu.omod == OutputModifier::kTimes4, "*4");
  Flag(text, alu.omod == OutputModifier::kHalf, "/2");
  Flag(text, alu.clamp, "CLAMP");
  Flag(text, alu.update_exec_mask, "UPDATE_EXEC_MASK");
  Flag(text, alu.update_predicate, "UPDATE_PRED");
  Flag(text, alu.predicate == PredicateSelect::kIfFalse, "IF_FALSE");
  Flag(text, alu.predicate == PredicateSelect::kIfTrue, "IF_TRUE");
  Value(text, "bank_swizzle", alu.bank_swizzle);
  return text;
}

std::vector<AssemblyLine> Disassemble(const Program& program) {
  const Decoded decoded = Decode(program.code, *program.chip);
  std::vector<AssemblyLine> lines;
  for (uint32_t index = 0; index < decoded.code.size(); ++index) {
    const Step& step = decoded.code[index];
    lines.push_back({OffsetOfUnit(index), Print(step.cf)});
    uint32_t unit = step.cf.address;
    for (const FetchInstruction& fetch : step.fetches) {
      lines.push_back({OffsetOfUnit(unit), "    " + Print(fetch)});
      unit += kFetchUnits;
    }
    for (const Bundle& bundle : step.bundles) {
      AppendBundle(lines, bundle, unit, *program.chip);
      unit += Units(bundle);
    }
  }
  if (decoded.error) lines.push_back({decoded.error->address, "; " + decoded.error->text});
  return lines;
}

}  // namespace wavediff::isa::r600
