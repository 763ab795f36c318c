#include "isa/r600/code.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "isa/r600/encoding.h"

namespace wavediff::isa::r600 {
namespace {

bool HasClause(const CfInstruction& cf) {
  return FormOf(cf.op) == CfForm::kAluClause || FormOf(cf.op) == CfForm::kFetchClause;
}

uint32_t ClauseUnits(const CfInstruction& cf) {
  return FormOf(cf.op) == CfForm::kFetchClause ? cf.count * kFetchUnits : cf.count;
}

class Decoder {
 public:
  Decoder(std::span<const uint32_t> words, const Chip& chip)
      : words_(words), units_(words.size() / 2), chip_(chip) {}

  Decoded Run() && {
    if (ReadList()) {
      for (Step& step : result_.code) {
        if (!ReadClause(step)) break;
      }
    }
    return std::move(result_);
  }

 private:
  Words64 At(uint32_t unit) const { return {words_[2 * unit], words_[2 * unit + 1]}; }

  bool Fail(uint32_t unit, const char* rule, std::string text) {
    result_.error = DecodeError{false, rule, OffsetOfUnit(unit), std::move(text)};
    return false;
  }

  // Decoding goes on past what the tables lack, since a later error may prove the code wrong.
  void NoteUnknown(uint32_t unit, const char* rule, std::string_view kind) {
    if (result_.error) return;
    result_.error = {true, rule, OffsetOfUnit(unit),
                     fmt::format("the {} instruction {:08x} {:08x} is not in the tables of {}",
                                 kind, At(unit)[0], At(unit)[1], chip_.name)};
  }

  bool ReadList() {
    bool ended = false;
    bool may_have_ended = false;
    uint32_t first_clause = units_;
    for (uint32_t unit = 0; unit < first_clause; ++unit) {
      const std::optional<CfInstruction> cf = DecodeCf(At(unit), chip_);
      if (!cf && ended) break;
      if (!cf) {
        NoteUnknown(unit, "unknown-cf-instruction", "control-flow");
        may_have_ended = may_have_ended || MayEndProgram(At(unit), chip_);
        result_.code.emplace_back();
        continue;
      }
      result_.code.push_back({.cf = *cf});
      ended = ended || EndsProgram(*cf, chip_);
      if (!HasClause(*cf)) continue;
      if (cf->address <= unit || uint64_t{cf->address} + ClauseUnits(*cf) > units_) {
        return Fail(unit, "clause-out-of-place",
                    fmt::format("the clause of {} (units {} to {}) does not lie between the "
                                "control-flow list and the end of the code",
                                Name(cf->op), cf->address, cf->address + ClauseUnits(*cf) - 1));
      }
      first_clause = std::min(first_clause, cf->address);
    }
    return ended || may_have_ended ||
           Fail(first_clause, "no-end-of-program",
                "the control-flow list runs into a clause, or off the code, with no end");
  }

  bool ReadClause(Step& step) {
    if (!HasClause(step.cf)) return true;
    const uint32_t end = step.cf.address + ClauseUnits(step.cf);
    // Clauses that share no words cannot outgrow the code, so this bounds the work.
    clause_units_ += ClauseUnits(step.cf);
    if (clause_units_ > units_) return Fail(step.cf.address, "clauses-overlap", "clauses overlap");
    if (FormOf(step.cf.op) == CfForm::kFetchClause) return ReadFetches(step, end);
    step.bundles.reserve(step.cf.count / 2 + 1);
    for (uint32_t unit = step.cf.address; unit < end;) {
      Bundle bundle;
      if (!ReadBundle(unit, end, bundle)) return result_.error->unknown;
      step.bundles.push_back(bundle);
    }
    return true;
  }

  bool ReadFetches(Step& step, uint32_t end) {
    step.fetches.reserve(step.cf.count);
    for (uint32_t unit = step.cf.address; unit < end; unit += kFetchUnits) {
      const std::optional<FetchInstruction> fetch =
          DecodeFetch({At(unit)[0], At(unit)[1], At(unit + 1)[0], At(unit + 1)[1]}, chip_);
      if (!fetch) {
        NoteUnknown(unit, "unknown-fetch-instruction", "fetch");
        break;
      }
      step.fetches.push_back(*fetch);
    }
    return true;
  }

  bool ReadBundle(uint32_t& unit, uint32_t end, Bundle& bundle) {
    const uint32_t start = unit;
    for (bool last = false; !last; ++unit) {
      if (unit == end) return Fail(start, "bundle-past-clause", "the clause ends inside a bundle");
      if (bundle.size == kMaxSlots) {
        return Fail(start, "bundle-too-long", "a bundle has more than five instructions");
      }
      const std::optional<AluInstruction> alu = DecodeAlu(At(unit), chip_);
      if (!alu && IsBeyondAluOpcodes(At(unit), chip_)) {
        return Fail(unit, "no-such-opcode",
                    fmt::format("the ALU instruction {:08x} {:08x} has an opcode that {} lacks",
                                At(unit)[0], At(unit)[1], chip_.name));
      }
      if (!alu) {
        NoteUnknown(unit, "unknown-alu-instruction", "ALU");
        return false;
      }
      bundle.Add(*alu);
      last = alu->last;
    }
    const int literals = LiteralWords(bundle);
    if (unit + literals / 2 > end) {
      return Fail(start, "literal-past-clause", "the clause ends before a bundle's literals do");
    }
    std::copy_n(words_.begin() + 2 * unit, literals, bundle.literals.begin());
    unit += literals / 2;
    return true;
  }

  std::span<const uint32_t> words_;
  uint32_t units_;
  const Chip& chip_;
  uint64_t clause_units_ = 0;
  Decoded result_;
};

}  // namespace

int LiteralWords(const Bundle& bundle) {
  int words = 0;
  for (const AluInstruction& alu : bundle.Instructions()) {
    for (int i = 0; i < SourceCount(alu.op); ++i) {
      if (alu.src[i].sel == kSelLiteral) words = std::max(words, alu.src[i].chan < 2 ? 2 : 4);
    }
  }
  return words;
}

std::array<uint8_t, kMaxSlots> AssignSlots(const Bundle& bundle, const Chip& chip) {
  std::array<uint8_t, kMaxSlots> slots = {};
  int first_free = 0;
  for (int i = 0; i < bundle.size; ++i) {
    const AluInstruction& alu = bundle.instructions[i];
    const bool trans = SlotsOf(alu.op, chip) == SlotClass::kTrans || alu.dst_chan < first_free;
    slots[i] = trans ? kTransSlot : alu.dst_chan;
    first_free = slots[i] + 1;
  }
  return slots;
}

void LayOut(Code& code) {
  // Fetch clauses go first, since each must start at a multiple of 16 bytes.
  uint32_t next = (code.size() + 1) & ~size_t{1};
  for (Step& step : code) {
    if (FormOf(step.cf.op) != CfForm::kFetchClause) continue;
    step.cf.address = next;
    step.cf.count = std::min<size_t>(step.fetches.size(), UINT8_MAX);
    next += step.fetches.size() * kFetchUnits;
  }
  for (Step& step : code) {
    if (FormOf(step.cf.op) != CfForm::kAluClause) continue;
    step.cf.address = next;
    for (Bundle& bundle : step.bundles) {
      for (int i = 0; i < bundle.size; ++i) bundle.instructions[i].last = i + 1 == bundle.size;
      next += Units(bundle);
    }
    step.cf.count = std::min<uint32_t>(next - step.cf.address, UINT8_MAX);
  }
}

std::vector<uint32_t> Encode(const Code& code, const Chip& chip) {
  std::vector<uint32_t> words;
  size_t next = 0;
  const auto put = [&](std::span<const uint32_t> part) {
    if (words.size() < next + part.size()) words.resize(next + part.size());
    std::ranges::copy(part, words.begin() + next);
    next += part.size();
  };
  for (const Step& step : code) put(Encode(step.cf, chip));
  for (const Step& step : code) {
    next = 2 * size_t{step.cf.address};
    for (const FetchInstruction& fetch : step.fetches) put(Encode(fetch, chip));
    for (const Bundle& bundle : step.bundles) {
      for (const AluInstruction& alu : bundle.Instructions()) put(Encode(alu, chip));
      put(std::span(bundle.literals).first(LiteralWords(bundle)));
    }
  }
  return words;
}

Decoded Decode(std::span<const uint32_t> words, const Chip& chip) {
  return Decoder(words, chip).Run();
}

}  // namespace wavediff::isa::r600
