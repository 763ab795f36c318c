#include "backend/builtin/r600/translate.h"

#include <algorithm>

#include "backend/common/options.h"

namespace wavediff::backend::r600 {
namespace {

uint16_t UniformSelect(const Operand& uniform, const KcacheSets& kcache) {
  for (int set = 0; set < kKcacheSets; ++set) {
    if (Covers(kcache[set], uniform.bank(), uniform.vector() / hw::kKcacheLineSize)) {
      return hw::kSelKcache[set] + uniform.vector() - kcache[set].line * hw::kKcacheLineSize;
    }
  }
  throw InternalError("a clause reads a uniform that it has not locked");
}

class BundleTranslator {
 public:
  BundleTranslator(const Function& function, const KcacheSets& kcache, hw::Bundle& output)
      : function_(function), kcache_(kcache), output_(output) {}

  void Add(const Slot& slot) {
    hw::AluInstruction& alu = output_.instructions[output_.size++];
    alu.op = slot.op;
    for (int i = 0; i < slot.source_count; ++i) alu.src[i] = Source(slot.sources[i]);
    alu.dst_chan = slot.channel;
    alu.write = slot.result != kNoTemp;
    if (alu.write) {
      alu.dst_gpr = function_.temps[slot.result].gpr + slot.element;
      alu.dst_rel = slot.relative;
    }
    alu.clamp = slot.clamp;
    alu.omod = slot.omod;
    alu.bank_swizzle = slot.bank_swizzle;
    alu.update_exec_mask = alu.update_predicate = hw::IsPredicateSet(slot.op);
  }

 private:
  uint8_t Literal(uint32_t bits) {
    uint8_t index = 0;
    while (index < literal_count_ && output_.literals[index] != bits) ++index;
    if (index == literal_count_) output_.literals.at(literal_count_++) = bits;
    return index;
  }

  hw::AluSource Source(const Operand& operand) {
    hw::AluSource source = {
        .chan = operand.channel, .neg = operand.neg, .abs = operand.abs, .rel = operand.relative};
    switch (operand.kind) {
      case Operand::Kind::kTemp:
        source.sel = function_.temps[operand.value].gpr + operand.element;
        source.chan = function_.temps[operand.value].channel;
        break;
      case Operand::Kind::kImmediate:
        source.sel = InlineSelect(operand.value).value_or(hw::kSelLiteral);
        if (source.sel == hw::kSelLiteral) source.chan = Literal(operand.value);
        break;
      case Operand::Kind::kUniform: source.sel = UniformSelect(operand, kcache_); break;
      case Operand::Kind::kParameter: source.sel = hw::kSelParameter + operand.value; break;
      case Operand::Kind::kPrevious:
        source.sel = operand.channel == hw::kTransSlot ? hw::kSelPs : hw::kSelPv;
        source.chan = operand.channel % kChannels;
        break;
      case Operand::Kind::kNone: throw InternalError("an ALU instruction lacks an operand");
    }
    return source;
  }

  const Function& function_;
  const KcacheSets& kcache_;
  hw::Bundle& output_;
  uint8_t literal_count_ = 0;
};

// Sets the selects that read packed words, and gives the register that they are in.
uint8_t SelectWords(const Function& function, std::span<const Operand> words,
                    hw::Swizzle& selects) {
  uint8_t gpr = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].IsTemp()) {
      gpr = function.temps[words[i].value].gpr;
      selects[i] = function.temps[words[i].value].channel;
    } else if (words[i].kind == Operand::Kind::kNone) {
      selects[i] = hw::kSelectMasked;
    } else {
      selects[i] = words[i].IsImmediate(0) ? hw::kSelectZero : hw::kSelectOne;
    }
  }
  return gpr;
}

}  // namespace

hw::Bundle TranslateBundle(const Function& function, const Bundle& bundle, const KcacheSets& kcache,
                           Faults faults) {
  hw::Bundle output;
  BundleTranslator translator(function, kcache, output);
  for (const int slot : bundle.Used()) translator.Add(bundle.slots[slot]);

  if (output.instructions[0].op == AluOp::kDot4Ieee) {
    // All four slots name the register of the sum. Only the write mask keeps three from writing it.
    const std::span slots = std::span(output.instructions).first(kChannels);
    const uint8_t gpr = std::ranges::max(slots, {}, &hw::AluInstruction::dst_gpr).dst_gpr;
    for (hw::AluInstruction& slot : slots) slot.dst_gpr = gpr;
    if (faults.Has(Fault::kDot4WriteMask)) slots.back().write = true;
  }
  return output;
}

FetchSequence TranslateFetch(const Function& function, const Instruction& instruction) {
  const hw::FetchInstruction& fields = function.fetches[instruction.fetch].fields;
  const std::span<const Operand> sources = instruction.Sources();
  FetchSequence sequence;
  const auto add = [&](hw::FetchOp op, std::span<const Operand> words) -> hw::FetchInstruction& {
    hw::FetchInstruction& fetch = sequence.fetches[sequence.size++] = fields;
    fetch.op = op;
    if (!hw::IsVertexFetch(op)) fetch.src_select.fill(hw::kSelectZero);
    fetch.src_gpr = SelectWords(function, words, fetch.src_select);
    fetch.dst_select.fill(hw::kSelectMasked);
    return fetch;
  };

  if (sources.size() == kMaxSources) {
    add(hw::FetchOp::kSetGradientsH, sources.subspan(kChannels, 2));
    add(hw::FetchOp::kSetGradientsV, sources.last(2));
  }
  hw::FetchInstruction& fetch =
      add(fields.op, sources.first(std::min<size_t>(sources.size(), kChannels)));
  for (int word = 0; word < kChannels; ++word) {
    if (instruction.results[word] == kNoTemp) continue;
    const TempInfo& result = function.temps[instruction.results[word]];
    fetch.dst_gpr = result.gpr;
    fetch.dst_select[result.channel] = fields.dst_select[word];
  }
  return sequence;
}

hw::ExportFields TranslateExport(const Function& function, const Export& exported) {
  hw::ExportFields fields = {.type = exported.type, .base = exported.base};
  fields.gpr = SelectWords(function, exported.words, fields.select);
  return fields;
}

}  // namespace wavediff::backend::r600
