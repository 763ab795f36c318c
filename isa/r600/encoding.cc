// Each layout is written once, as a list of fields that a Packer or an Unpacker visits.
#include "isa/r600/encoding.h"

#include <stdexcept>
#include <string>
#include <type_traits>

namespace wavediff::isa::r600 {
namespace {

struct Field {
  int word;
  int high;
  int low;
  constexpr int Width() const { return high - low + 1; }
  constexpr uint32_t Mask() const { return ~uint32_t{0} >> (32 - Width()); }
};

constexpr Field Bit(int word, int bit) { return {word, bit, bit}; }

template <size_t kWords>
class Packer {
 public:
  // The field holds the value less `bias`.
  template <typename T>
  void operator()(Field field, const T& value, uint32_t bias = 0) {
    uint32_t bits = 0;
    if constexpr (std::is_signed_v<T>) {
      const int half = 1 << (field.Width() - 1);
      if (value < -half || value >= half) Overflow(field);
      bits = static_cast<uint8_t>(value) & field.Mask();
    } else {
      bits = static_cast<uint32_t>(value) - bias;
      if (bits > field.Mask()) Overflow(field);
    }
    words[field.word] |= bits << field.low;
  }
  // The highest bit of the field stands apart from the others.
  void Split(Field field, Field top, uint8_t value, uint32_t bias) {
    (*this)(field, (value - bias) & field.Mask());
    (*this)(top, (value - bias) >> field.Width());
  }
  // What the layout has no field for must have the value that it implies.
  void Implied(bool value, bool implied) {
    if (value != implied) throw std::logic_error("an R600 instruction lacks a requested field");
  }

  std::array<uint32_t, kWords> words = {};

 private:
  [[noreturn]] static void Overflow(Field field) {
    throw std::logic_error("a value does not fit bits " + std::to_string(field.high) + ":" +
                           std::to_string(field.low) + " of R600 instruction word " +
                           std::to_string(field.word));
  }
};

template <size_t kWords>
class Unpacker {
 public:
  explicit Unpacker(std::array<uint32_t, kWords> words) : rest_(words) {}

  uint32_t Take(Field field) {
    const uint32_t bits = (rest_[field.word] >> field.low) & field.Mask();
    rest_[field.word] &= ~(field.Mask() << field.low);
    return bits;
  }
  template <typename T>
  void operator()(Field field, T& value, uint32_t bias = 0) {
    if constexpr (std::is_signed_v<T>) {
      const uint32_t sign = 1U << (field.Width() - 1);
      value = static_cast<T>((Take(field) ^ sign) - sign);
    } else {
      value = static_cast<T>(Take(field) + bias);
    }
  }
  void Split(Field field, Field top, uint8_t& value, uint32_t bias) {
    value = (Take(field) | Take(top) << field.Width()) + bias;
  }
  void Implied(bool& value, bool implied) { value = implied; }
  bool TookEveryBit() const { return rest_ == std::array<uint32_t, kWords>{}; }

 private:
  std::array<uint32_t, kWords> rest_;
};

bool IsR700(const Chip& chip) { return chip.encoding == Encoding::kR700; }

constexpr Field kAluClauseOpcode = {1, 29, 26};
constexpr Field kEndOfProgram = Bit(1, 21);
constexpr Field kOp2Opcode = {1, 17, 7};
constexpr Field kOp3Opcode = {1, 17, 13};
constexpr Field kFetchOpcode = {0, 4, 0};
Field CfOpcode(const Chip& chip) { return {1, 29, IsR700(chip) ? 23 : 22}; }
bool IsAluClause(Words64 words) { return ((words[1] >> 29) & 1) != 0; }
bool IsOp3(Words64 words) { return ((words[1] >> 15) & 7) != 0; }

void VisitSelects(auto& visit, int word, int low, auto& selects) {
  for (int i = 0; i < kChannels; ++i) visit({word, low + 3 * i + 2, low + 3 * i}, selects[i]);
}

void VisitKcache(auto& visit, auto& kcache) {
  visit({0, 25, 22}, kcache[0].bank);
  visit({0, 29, 26}, kcache[1].bank);
  visit({0, 31, 30}, kcache[0].mode);
  visit({1, 1, 0}, kcache[1].mode);
  visit({1, 9, 2}, kcache[0].line);
  visit({1, 17, 10}, kcache[1].line);
}

void VisitExport(auto& visit, auto& fields, const Chip& chip) {
  visit({0, 12, 0}, fields.base);
  visit({0, 14, 13}, fields.type);
  visit({0, 21, 15}, fields.gpr);
  visit(Bit(0, 22), fields.rel);
  visit({0, 29, 23}, fields.index_gpr);
  visit({0, 31, 30}, fields.element_size);
  VisitSelects(visit, 1, 0, fields.select);
  visit(IsR700(chip) ? Field{1, 20, 17} : Field{1, 19, 16}, fields.burst, 1);
}

void VisitPlainCf(auto& visit, auto& cf, const Chip& chip) {
  visit({0, IsR700(chip) ? 31 : 23, 0}, cf.address);
  visit({1, 2, 0}, cf.pop_count);
  visit({1, 7, 3}, cf.constant);
  visit({1, 9, 8}, cf.condition);
  if (IsR700(chip)) {
    visit.Split({1, 12, 10}, Bit(1, 19), cf.count, 1);
    visit({1, 18, 13}, cf.call_count);
  } else {
    visit({1, 15, 10}, cf.count, 1);
  }
}

void VisitCf(auto& visit, auto& cf, const Chip& chip) {
  visit(Bit(1, 30), cf.whole_quad_mode);
  visit(Bit(1, 31), cf.barrier);
  const CfForm form = FormOf(cf.op);
  switch (form) {
    case CfForm::kPlain:
    case CfForm::kFetchClause: VisitPlainCf(visit, cf, chip); break;
    case CfForm::kExport: VisitExport(visit, cf.exported, chip); break;
    case CfForm::kAluClause:
      visit({0, 21, 0}, cf.address);
      visit({1, 24, 18}, cf.count, 1);
      visit(Bit(1, 25), cf.alt_const);
      break;
    case CfForm::kAluPrefix: visit({0, 11, 4}, cf.kcache_index_modes); break;
  }
  if (form == CfForm::kAluClause || form == CfForm::kAluPrefix) {
    VisitKcache(visit, cf.kcache);
    visit.Implied(cf.end_of_program, false);
    visit.Implied(cf.valid_pixel_mode, false);
  } else {
    visit(kEndOfProgram, cf.end_of_program);
    visit(Bit(1, IsR700(chip) ? 22 : 20), cf.valid_pixel_mode);
  }
}

void VisitSource(auto& visit, int word, int low, auto& source) {
  visit({word, low + 8, low}, source.sel);
  visit(Bit(word, low + 9), source.rel);
  visit({word, low + 11, low + 10}, source.chan);
  visit(Bit(word, low + 12), source.neg);
}

void VisitAlu(auto& visit, auto& alu, bool op3) {
  VisitSource(visit, 0, 0, alu.src[0]);
  VisitSource(visit, 0, 13, alu.src[1]);
  visit({0, 28, 26}, alu.index_mode);
  visit({0, 30, 29}, alu.predicate);
  visit(Bit(0, 31), alu.last);
  if (op3) {
    VisitSource(visit, 1, 0, alu.src[2]);
    for (auto& source : alu.src) visit.Implied(source.abs, false);
    visit.Implied(alu.write, true);
    bool has_omod = alu.omod != OutputModifier::kNone;
    visit.Implied(has_omod, false);
  } else {
    visit(Bit(1, 0), alu.src[0].abs);
    visit(Bit(1, 1), alu.src[1].abs);
    visit(Bit(1, 2), alu.update_exec_mask);
    visit(Bit(1, 3), alu.update_predicate);
    visit(Bit(1, 4), alu.write);
    visit({1, 6, 5}, alu.omod);
  }
  visit({1, 20, 18}, alu.bank_swizzle);
  visit({1, 27, 21}, alu.dst_gpr);
  visit(Bit(1, 28), alu.dst_rel);
  visit({1, 30, 29}, alu.dst_chan);
  visit(Bit(1, 31), alu.clamp);
}

void VisitTextureFetch(auto& visit, auto& fetch, const Chip& chip) {
  auto& fields = fetch.texture;
  visit({0, IsR700(chip) ? 5 : 6, 5}, fields.modifier);
  visit(Bit(0, 24), fetch.alt_const);
  if (!IsR700(chip)) {
    visit({0, 26, 25}, fetch.resource_index_mode);
    visit({0, 28, 27}, fields.sampler_index_mode);
  }
  visit({1, 27, 21}, fields.lod_bias);
  for (int i = 0; i < kChannels; ++i) visit(Bit(1, 28 + i), fields.normalized[i]);
  for (int i = 0; i < 3; ++i) visit({2, 5 * i + 4, 5 * i}, fields.offset[i]);
  visit({2, 19, 15}, fields.sampler);
  VisitSelects(visit, 2, 20, fetch.src_select);
}

void VisitVertexFetch(auto& visit, auto& fetch, const Chip& chip) {
  auto& fields = fetch.vertex;
  visit({0, 6, 5}, fields.type);
  visit({0, 25, 24}, fetch.src_select[0]);
  visit({0, 31, 26}, fields.mega_fetch_count);
  visit(Bit(1, 21), fields.use_const_fields);
  visit({1, 27, 22}, fields.format);
  visit({1, 29, 28}, fields.number_format);
  visit(Bit(1, 30), fields.is_signed);
  visit(Bit(1, 31), fields.srf_mode);
  visit({2, 15, 0}, fields.offset);
  visit({2, 17, 16}, fields.endian_swap);
  visit(Bit(2, 18), fields.no_stride);
  visit(Bit(2, 19), fields.mega_fetch);
  visit(Bit(2, 20), fetch.alt_const);
  if (!IsR700(chip)) visit({2, 22, 21}, fetch.resource_index_mode);
}

void VisitFetch(auto& visit, auto& fetch, const Chip& chip) {
  visit(Bit(0, 7), fetch.whole_quad);
  visit({0, 15, 8}, fetch.resource);
  visit({0, 22, 16}, fetch.src_gpr);
  visit(Bit(0, 23), fetch.src_rel);
  visit({1, 6, 0}, fetch.dst_gpr);
  visit(Bit(1, 7), fetch.dst_rel);
  VisitSelects(visit, 1, 9, fetch.dst_select);
  if (IsVertexFetch(fetch.op)) {
    VisitVertexFetch(visit, fetch, chip);
  } else {
    VisitTextureFetch(visit, fetch, chip);
  }
}

uint32_t NumberOrThrow(auto op, const Chip& chip) {
  const std::optional<uint32_t> number = Number(op, chip);
  if (!number) throw std::logic_error(std::string(chip.name) + " lacks " + std::string(Name(op)));
  return *number;
}

}  // namespace

Words64 Encode(const CfInstruction& instruction, const Chip& chip) {
  Packer<2> packer;
  const CfForm form = FormOf(instruction.op);
  const bool alu_clause = form == CfForm::kAluClause || form == CfForm::kAluPrefix;
  packer(alu_clause ? kAluClauseOpcode : CfOpcode(chip), NumberOrThrow(instruction.op, chip));
  VisitCf(packer, instruction, chip);
  return packer.words;
}

Words64 Encode(const AluInstruction& instruction, const Chip& chip) {
  Packer<2> packer;
  const bool op3 = SourceCount(instruction.op) == 3;
  packer(op3 ? kOp3Opcode : kOp2Opcode, NumberOrThrow(instruction.op, chip));
  VisitAlu(packer, instruction, op3);
  return packer.words;
}

Words128 Encode(const FetchInstruction& instruction, const Chip& chip) {
  Packer<4> packer;
  packer(kFetchOpcode, NumberOrThrow(instruction.op, chip));
  VisitFetch(packer, instruction, chip);
  return packer.words;
}

std::optional<CfInstruction> DecodeCf(Words64 words, const Chip& chip) {
  Unpacker<2> unpacker(words);
  const bool alu_clause = IsAluClause(words);
  const std::optional<CfOp> op =
      CfOpNumbered(unpacker.Take(alu_clause ? kAluClauseOpcode : CfOpcode(chip)), alu_clause, chip);
  if (!op) return std::nullopt;
  CfInstruction instruction{.op = *op};
  VisitCf(unpacker, instruction, chip);
  if (!unpacker.TookEveryBit()) return std::nullopt;
  return instruction;
}

std::optional<AluInstruction> DecodeAlu(Words64 words, const Chip& chip) {
  Unpacker<2> unpacker(words);
  const bool op3 = IsOp3(words);
  const std::optional<AluOp> op =
      AluOpNumbered(unpacker.Take(op3 ? kOp3Opcode : kOp2Opcode), op3, chip);
  if (!op) return std::nullopt;
  AluInstruction instruction{.op = *op};
  VisitAlu(unpacker, instruction, op3);
  return instruction;
}

std::optional<FetchInstruction> DecodeFetch(Words128 words, const Chip& chip) {
  Unpacker<4> unpacker(words);
  const std::optional<FetchOp> op = FetchOpNumbered(unpacker.Take(kFetchOpcode), chip);
  if (!op) return std::nullopt;
  FetchInstruction instruction{.op = *op};
  VisitFetch(unpacker, instruction, chip);
  if (!unpacker.TookEveryBit()) return std::nullopt;
  return instruction;
}

bool MayEndProgram(Words64 words, const Chip& chip) {
  return !chip.has_cf_end && !IsAluClause(words) && Unpacker<2>(words).Take(kEndOfProgram) != 0;
}

bool IsBeyondAluOpcodes(Words64 words, const Chip& chip) {
  return !IsOp3(words) && Unpacker<2>(words).Take(kOp2Opcode) > HighestOp2Number(chip);
}

}  // namespace wavediff::isa::r600
